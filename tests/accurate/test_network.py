"""The torch network and the ONNX graph, with random weights, and the examples that train them."""

import numpy as np
import pytest

from ordering.errors import ResourceError
from ordering.methods.accurate.inputs import LONGEST_PASSAGE, lay_out, read_base
from ordering.methods.accurate.runtime import Runtime
from ordering.methods.accurate.training_examples import STRANGE, Example, epoch_batches
from ordering.methods.fine_tuning.base import ACCURATE_BASES
from ordering.pretrained.runtime import quantize
from tests.neural import tiny
from tests.neural.test_network import without_rounding


def passage(seed, size):
    random = np.random.default_rng(seed)
    return [np.array([*random.integers(5, len(tiny.PIECES), random.integers(9)), 3]) for _ in range(size)]


@pytest.fixture(scope="module")
def parts(torch, albert):
    from ordering.methods.accurate.network import initial_weights

    shape, _, weights = read_base(ACCURATE_BASES.named(str(albert)))
    random = np.random.default_rng(0)
    weights |= {name: weight.numpy() for name, weight in initial_weights(shape, 0).items()}
    # Weights that start equal would hide a mix-up between them.
    return shape, {
        name: each + random.normal(0, 0.05, each.shape).astype("f") for name, each in weights.items()
    }


def test_the_graph_computes_what_torch_does_though_one_packs_passages_and_the_other_pads_them(torch, parts):
    from ordering.methods.accurate.graph import network_graph
    from ordering.methods.accurate.network import Network

    shape, weights = parts
    given, rounded = quantize(weights), {name: torch.tensor(each) for name, each in weights.items()}
    for name in weights:
        if (matrix := given[name.replace(".", "_")]).dtype == np.int8:
            rounded[name] = torch.tensor(matrix * given[name.replace(".", "_").replace("weight", "scale")]).T
    passages, graph = [passage(seed, size) for seed, size in enumerate([2, 6, 2, 3])], network_graph(*parts)
    wanted = Network(shape, rounded, torch.float32).terms([lay_out(each, 2) for each in passages])
    for runs, share in ((without_rounding(graph), 1e-4), (graph, 0.1)):
        for row, found in enumerate(Runtime(runs, weights, 2).terms([passages])[0]):
            for name, term in found.items():
                expected = wanted[name][row].numpy()[tuple(map(slice, term.shape))]
                assert np.abs(term - expected).max() <= share * wanted[name].abs().max(), name


def test_padding_adds_nothing_to_the_loss(torch, parts):
    from ordering.methods.accurate.loss import loss
    from ordering.methods.accurate.network import Network

    shape, weights = parts
    network = Network(shape, {name: torch.tensor(each) for name, each in weights.items()}, torch.float32)
    places = [[1, 0], [2, STRANGE, 0, 1], [4, 3, 7, 5, 6, 8]]
    examples = [Example(passage(len(each), len(each)), np.array(each)) for each in places]

    def of(batch):
        return loss(network.terms([lay_out(each.passage, 2) for each in batch]), batch).item()

    assert of(examples) == pytest.approx(sum(of([each]) for each in examples), rel=1e-4)


def test_a_pair_is_laid_out_as_in_pretraining():
    layout = lay_out([np.array([7, 8, 3]), np.array([9, 3])], 2)
    assert layout.tokens.tolist() == [2, 7, 8, 3, 9, 3]
    assert layout.token_types.tolist() == [0, 0, 0, 0, 1, 1]
    assert layout.starts.tolist() == [1, 4]


def test_long_sentences_lose_their_middle_so_that_a_passage_fits():
    layout = lay_out([np.arange(900)] * 12, 2)
    assert len(layout.tokens) <= LONGEST_PASSAGE
    assert layout.tokens[[1, -1]].tolist() == [0, 899]


def test_training_never_shows_the_true_order_more_than_chance_would():
    texts = [[np.array([number, place, 3]) for place in range(5)] for number in range(3000)]
    examples = [each for batch in epoch_batches(texts, 560, np.random.default_rng(0)) for each in batch]
    for size in (2, 5, 6):
        places = [each.places[each.places < STRANGE] for each in examples if len(each.places) == size]
        assert np.mean([each[0] < each[-1] for each in places]) == pytest.approx(0.5, abs=0.07)
    for each in examples:
        numbers, places, _ = np.transpose(each.passage)
        native = each.places < STRANGE
        assert places[native].tolist() == each.places[native].tolist()
        assert set(numbers[native]).isdisjoint(numbers[~native])


def test_another_kind_of_encoder_is_refused(albert, tmp_path):
    with pytest.raises(ResourceError, match=r"model_type is bert, not albert.*intact ALBERT"):
        read_base(ACCURATE_BASES.named(str(tiny.write_base(tmp_path))))
