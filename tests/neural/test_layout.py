"""The parts that need only numpy."""

import numpy as np
import pytest

from ordering.errors import ResourceError
from ordering.methods.fine_tuning.model_files import apply_changes, encode_changes
from ordering.methods.neural.inputs import Text, kept_indices, lay_out
from ordering.methods.neural.training_examples import epoch_batches
from ordering.methods.spec import Spec
from ordering.pretrained import libraries
from ordering.pretrained.runtime import quantize
from ordering.pretrained.session import thread_count


def tokens(*words):
    return np.array([101, *words, 102])


def test_a_layout_worked_by_hand():
    layout = lay_out(Text([tokens(7, 8), tokens(8)], tokens(7)))
    assert layout.tokens.tolist() == [101, 7, 8, 102, 101, 8, 102, 101, 7, 102]
    assert layout.token_positions.tolist() == [0, 1, 2, 3, 0, 1, 2, 0, 1, 2]
    assert layout.token_roles.tolist() == [4, 2, 3, 4, 4, 3, 4, 0, 0, 0]
    assert layout.members.tolist() == [[1] * 4 + [0] * 6, [0] * 4 + [1] * 3 + [0] * 3]
    assert layout.relations[:3].tolist() == [
        [0, 0, 0, 0, 4, 4, 4, 2, 2, 2],
        [0, 0, 0, 0, 1, 1, 1, 2, 3, 2],
        [0, 0, 0, 0, 1, 3, 1, 2, 2, 2],
    ]


def test_long_sentences_lose_their_middles():
    assert kept_indices(64, 7).tolist() == list(range(64))
    assert kept_indices(1000, 7).tolist() == [*range(48), *range(984, 1000)]
    assert len(lay_out(Text([np.arange(3000)] * 100, np.arange(3000))).tokens) == 101 * 20


def test_an_epoch_holds_one_true_excerpt_of_each_text():
    texts = [Text([tokens(text, place) for place in range(2 + text % 15)], tokens(0)) for text in range(300)]
    examples = [example for batch in epoch_batches(texts, np.random.default_rng(0)) for example in batch]
    assert sorted(example.sentences[0][1] for example in examples) == list(range(300))
    for example in examples:
        places = [sentence[2] for sentence in example.sentences]
        assert places == list(range(places[0], places[-1] + 1))
        assert example.opens == (places[0] == 0)
        assert example.closes == (places[-1] == len(texts[example.sentences[0][1]].sentences) - 1)
    assert {len(example.sentences) for example in examples} == set(range(2, 11))
    assert np.mean([example.motion is None for example in examples]) == pytest.approx(0.3, abs=0.08)


def test_changes_are_int8_and_lose_a_hundredth_of_their_variance():
    random = np.random.default_rng(0)
    base = {name: random.normal(size=(40, 500)).astype(np.float32) for name in ("tuned", "frozen")}
    change = random.normal(scale=0.01, size=(40, 500)).astype(np.float32)
    change[3] = 0
    trained = {"tuned": base["tuned"] + change, "new": np.full((2, 2), 0.123, np.float32)}
    changes = encode_changes(trained, base)
    assert {name: array.dtype.name for name, array in changes.items()} == {
        "tuned": "int8",
        "tuned.step": "float32",
        "new": "float32",
    }
    whole = apply_changes(base, changes)
    assert whole.keys() == {"tuned", "frozen", "new"}
    assert (whole["tuned"] - trained["tuned"]).var() / change.var() == pytest.approx(1 / 108, rel=0.05)
    assert np.array_equal(whole["new"], trained["new"])


def test_a_layers_matrices_become_seven_bit_columns():
    found = quantize({"layer0.up.weight": np.array([[63, -21], [0, 0], [1, -2]], np.float32)})
    assert found["layer0_up_weight"].tolist() == [[63, 0, 31], [-21, 0, -63]]
    assert found["layer0_up_scale"] == pytest.approx([1, 0, 2 / 63])


@pytest.mark.parametrize(
    ("named", "threads"), [("1", 1), ("3", 3), ("4,2", 4), ("0", 5), ("", 5), ("all", 5)]
)
def test_threads_follow_omp_num_threads(monkeypatch, named, threads):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(5), raising=False)
    monkeypatch.setenv("OMP_NUM_THREADS", named)
    assert thread_count() == threads


def test_missing_libraries_are_named_with_their_extra(monkeypatch, tmp_path):
    neural = Spec.parse("neural").create(None, 0)
    monkeypatch.setattr(
        libraries, "find_spec", lambda name: None if name in ("tokenizers", "torch") else name
    )
    with pytest.raises(ResourceError, match=r"^the model neural needs .*missing: tokenizers\); .*\[neural\]"):
        neural.load(tmp_path)
    with pytest.raises(
        ResourceError, match=r"^training neural needs .*: tokenizers, torch\); .*\[train-neural\]"
    ):
        neural.fit([], tmp_path)
