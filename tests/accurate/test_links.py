"""Which links are read as pairs, and what the pair graph computes."""

import numpy as np
import pytest

from ordering.methods.accurate.inputs import lay_out, read_base
from ordering.methods.accurate.links import LinkReader, Probe, load_probe
from ordering.methods.accurate.runtime import PairRuntime
from ordering.methods.calibration import UNFITTED, scores_of
from ordering.methods.fine_tuning.base import ACCURATE_BASES
from ordering.pretrained.runtime import quantize
from ordering.search.pins import NO_PINS, Pins
from ordering.search.solve import solve
from tests.accurate.test_network import passage
from tests.neural.test_network import without_rounding


class Knowing:
    """Stands in for the encoder: sentence n is followed by sentence n + 1."""

    def __init__(self):
        self.read = []

    def pooled(self, texts):
        self.read += [(u[0], v[0]) for pairs in texts for u, v in pairs]
        return [[np.array([3.0 if v[0] == u[0] + 1 else -3.0]) for u, v in pairs] for pairs in texts]


def checked(draft, pins=NO_PINS):
    """Return the best order, and the links that were read, if the network mildly prefers the draft."""
    places, encoder = np.argsort(draft), Knowing()
    gaps = places - places[:, None]
    terms = {
        "precedes": np.clip(gaps, -3, 3) / 1.5,
        "follows": -abs(gaps - 1) / 2,
        "first": -places,
        "last": places,
    }
    reader = LinkReader(Probe(b"", np.array([1.0, 0.0]), np.array([0.4, -0.3])), encoder)
    [joined] = reader.with_links([[[at] for at in range(len(draft))]], [terms], [pins])
    return list(solve(scores_of(joined, UNFITTED), pins)[0].order), encoder.read


def test_the_pairs_correct_a_draft():
    assert checked([0, 2, 1, 3, 4])[0] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("size", [2, 5, 12, 24])
def test_the_links_read_grow_with_the_length_and_none_is_read_twice(size):
    _, read = checked(range(size))
    assert size // 2 <= len(set(read)) == len(read) <= 2 * size + 2


def test_no_link_that_the_pins_forbid_or_force_is_read():
    order, read = checked([0, 1, 3, 2, 4, 5], Pins(chains=((0, 1, 3, 4, 5),), blocks=((4, 5),)))
    assert order == [0, 1, 2, 3, 4, 5]
    assert {link for link in read if 2 not in link} <= {(0, 1), (1, 3), (3, 4)}


def test_the_probe_counts_for_less_in_a_long_text_unless_it_was_stored_without_a_limit(tmp_path):
    def weight(size):
        terms = {name: np.zeros((size, size)) for name in ("precedes", "follows")}
        terms |= {name: np.zeros(size) for name in ("first", "last")}
        reader = LinkReader(load_probe(tmp_path), Knowing())
        return reader.with_links([[[at] for at in range(size)]], [terms], [NO_PINS])[0]["follows"][0, 0]

    Probe(b"", np.array([1.0, 0.0]), np.array([0.0, 1.0])).save(tmp_path)
    assert weight(3) == weight(4) == 2 * weight(9) > 0
    np.savez(tmp_path / "pairs.npz", weights=[1.0, 0.0], guess=[0.0, 1.0])
    assert weight(3) == weight(9)


def test_the_pair_graph_computes_what_the_unchanged_layer_does_in_torch(torch, albert):
    from ordering.methods.accurate.graph import pair_graph
    from ordering.methods.accurate.network import Network, initial_weights

    shape, _, weights = read_base(ACCURATE_BASES.named(str(albert)))
    given, rounded = quantize(weights), {name: torch.tensor(each) for name, each in weights.items()}
    for name in weights:
        if (matrix := given[name.replace(".", "_")]).dtype == np.int8:
            rounded[name] = torch.tensor(matrix * given[name.replace(".", "_").replace("weight", "scale")]).T
    network = Network(shape, rounded | initial_weights(shape, 0), torch.float32)
    network._heads = lambda pooled, maps, summary, sizes: network._linear("pooler", summary).tanh()
    pairs = [passage(seed, 2) for seed in range(4)]
    found = PairRuntime(without_rounding(pair_graph(shape, weights)), weights, 2).pooled([pairs])[0]
    assert found == pytest.approx(network.terms([lay_out(each, 2) for each in pairs]).numpy(), abs=1e-4)
