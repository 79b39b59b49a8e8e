"""The torch network and the ONNX graph, with random weights."""

from dataclasses import replace

import numpy as np
import pytest

from ordering.methods.fine_tuning.base import NEURAL_BASES
from ordering.methods.neural.inputs import Text, lay_out, read_base
from ordering.methods.neural.runtime import Runtime
from ordering.methods.neural.training_examples import Example
from ordering.pretrained.runtime import quantize
from ordering.search.scores import Scores
from tests.neural import tiny


def random_text(seed, size, motion=True):
    random = np.random.default_rng(seed)
    parts = [
        np.array([2, *random.integers(5, len(tiny.PIECES), random.integers(12)), 3]) for _ in range(size + 1)
    ]
    return Text(parts[1:], parts[0] if motion else None)


@pytest.fixture(scope="module")
def network(torch, base_folder):
    from ordering.methods.neural.network import Network, initial_weights

    shape, _, pretrained = read_base(NEURAL_BASES.named(str(base_folder)))
    generator = torch.Generator().manual_seed(0)
    weights = {name: torch.tensor(array) for name, array in pretrained.items()}
    for name, weight in initial_weights(shape, 0).items():
        # Weights that start equal would hide a mix-up between them.
        noise = 0.1 if name.startswith("head.") else 1.0
        weights[name] = weight + noise * torch.randn(weight.shape, generator=generator)
    return Network(shape, weights)


def in_torch(network, *texts):
    """The scores of the first text."""
    from ordering.methods.neural.network import make_batch

    size = len(texts[0].sentences)
    terms = network.terms(make_batch(list(map(lay_out, texts)), "cpu"))
    return Scores(**{name: term[0].numpy()[(slice(size),) * (term.ndim - 1)] for name, term in terms.items()})


def assert_close(found, wanted, share):
    for name, term in wanted.terms().items():
        assert np.abs(found.terms()[name] - term).max() <= share * np.abs(term).max(), name


def without_rounding(graph):
    """Multiplies in float32, as rounding to eight bits would hide a small mistake."""
    import onnx

    model, nodes = onnx.load_from_string(graph), []
    for node in model.graph.node:
        if node.op_type != "DynamicQuantizeMatMul":
            nodes.append(node)
            continue
        (states, matrix, scale, *more), (out,) = node.input, node.output
        nodes += [
            onnx.helper.make_node("Cast", [matrix], [f"{out}1"], to=onnx.TensorProto.FLOAT),
            onnx.helper.make_node("Mul", [f"{out}1", scale], [f"{out}2"]),
            onnx.helper.make_node("MatMul", [states, f"{out}2"], [f"{out}3"]),
            onnx.helper.make_node("Sum", [f"{out}3", *more[1:]], [out]),
        ]
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    return model.SerializeToString()


@pytest.mark.parametrize("motion", [True, False])
def test_the_graph_computes_what_torch_does(torch, network, motion):
    from ordering.methods.neural.graph import network_graph

    weights = {name: weight.numpy() for name, weight in network.weights.items()}
    given, rounded = quantize(weights), dict(network.weights)
    for name in weights:
        if (matrix := given[name.replace(".", "_")]).dtype == np.int8:
            rounded[name] = torch.tensor(matrix * given[name.replace(".", "_").replace("weight", "scale")]).T
    text, shipped = random_text(0, 6, motion), network_graph(network.shape, weights)
    wanted = in_torch(replace(network, weights=rounded), text)
    assert_close(Scores(**Runtime(without_rounding(shipped), weights).terms([text])[0]), wanted, 1e-4)
    assert_close(Scores(**Runtime(shipped, weights).terms([text])[0]), wanted, 0.1)


def test_the_network_is_blind_to_input_order(network):
    """Training shows sentences in their true order, so this is all that keeps the answer from it."""
    text, order = random_text(1, 5), [3, 0, 4, 2, 1]
    shuffled = Text([text.sentences[at] for at in order], text.motion)
    assert_close(in_torch(network, shuffled), in_torch(network, text).reordered(order), 1e-4)


def test_padding_changes_nothing(network):
    text = random_text(2, 3)
    assert_close(in_torch(network, text, random_text(3, 9)), in_torch(network, text), 1e-4)


@pytest.mark.parametrize(
    ("opens", "closes", "ends"), [(True, True, 0.75), (True, False, 0.5), (False, False, 0)]
)
def test_the_loss_of_guessing(torch, opens, closes, ends):
    from ordering.methods.neural.loss import loss

    terms = {name: torch.zeros(1, 8, 8) for name in ("precedes", "follows")}
    terms |= {name: torch.zeros(1, 8) for name in ("first", "last")}
    found = loss(terms, [Example(random_text(0, 6).sentences, None, opens, closes)])
    assert found.item() == pytest.approx(3 * np.log(2) + np.log(5) + ends * np.log(6))
