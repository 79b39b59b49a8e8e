"""What every method in the registry must do. Each is trained once, on part of the sample."""

import json
import math
import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

import ordering
from ordering.corpora.registry import load_corpus
from ordering.methods.registry import BUILTIN_METHODS
from ordering.methods.spec import Spec
from tests.methods.homes import home_in
from tests.methods.tiny_language_model import write_language_model
from tests.needs import need
from tests.neural import tiny

EXAMPLE = "examples.own_method:PointingBack"
DEBATE = {"lexicon": "sample", "cost": 0.01}
SETTINGS = {"yanase2015": DEBATE, "ranking": DEBATE, "tan2013": {"cost": 0.01}}
# The entity grid has no term for the opening, and the tiny neural base knows none of these words.
NO_REASON_FOR_THE_OPENING = {"entity-grid", "neural"}

SAMPLE = [{"sentences": list(text.sentences), "motion": text.motion} for text in load_corpus("sample").texts]
TRAINING, UNSEEN = SAMPLE[:24], SAMPLE[-4:]
MOTION, SENTENCES = UNSEEN[0]["motion"], UNSEEN[0]["sentences"][:5]
LONG = [sentence for text in UNSEEN for sentence in text["sentences"]][:18]  # too long for exact search
SHORT_AND_LONG = [
    SENTENCES[:1],
    SENTENCES[:2],
    SENTENCES[:3],
    SENTENCES,
    [*SENTENCES, SENTENCES[1], SENTENCES[1]],
    [SENTENCES[0]] * 3,
    LONG,
]
TEXTS = [
    *({"sentences": each, "motion": MOTION} for each in SHORT_AND_LONG),
    {"sentences": SENTENCES},
    *UNSEEN,
]


@pytest.fixture(scope="module", params=[*BUILTIN_METHODS, EXAMPLE])
def trained(request, tmp_path_factory):
    name, folder = request.param, tmp_path_factory.mktemp("method")
    settings = SETTINGS.get(name)
    if name == "neural":
        tiny.need_libraries("torch", "onnx")
        settings = {"base": tiny.write_base(folder / "base"), "epochs": 1}
    if name == "accurate":
        tiny.need_libraries("torch", "onnx")
        settings = {"base": tiny.write_albert(folder / "base"), "epochs": 1}
    if name == "language-model":
        settings = {name: write_language_model(folder / "tiny")}
    need(name != "lite" or find_spec("lightgbm"), "LightGBM is not installed")
    with home_in(folder / "home") as home:
        if Spec.parse(name).kind.annotations:
            request.getfixturevalue("annotations")(home)
        model = ordering.train(TRAINING, name, folder / "model", settings=settings, held_out=False)
        with model:
            yield SimpleNamespace(name=name, model=model, home=home, results=list(model.order_many(TEXTS)))


@pytest.fixture(autouse=True)
def home(trained):
    """The model's own cache stays in force."""
    return trained.home


def assert_same(found, expected):
    assert [each.order for each in found] == [each.order for each in expected]
    assert [each.score for each in found] == pytest.approx([each.score for each in expected], abs=1e-4)


def test_the_output_is_a_permutation_of_the_same_objects(trained):
    objects = [[SimpleNamespace(body=sentence) for sentence in text["sentences"]] for text in TEXTS]
    texts = [text | {"sentences": given} for text, given in zip(TEXTS, objects, strict=True)]
    results = list(trained.model.order_many(texts, key=lambda each: each.body))
    assert_same(results, trained.results)
    for given, result in zip(objects, results, strict=True):
        assert sorted(result.order) == list(range(len(given)))
        assert all(found is given[index] for found, index in zip(result.sentences, result.order, strict=True))


def test_the_input_order_changes_no_output_text(trained):
    shuffles = (lambda each: each[::-1], sorted, lambda each: each[1::2] + each[::2])
    texts = [text | {"sentences": shuffle(text["sentences"])} for shuffle in shuffles for text in TEXTS]
    found = [result.sentences for result in trained.model.order_many(texts)]
    assert found == [result.sentences for result in trained.results] * len(shuffles)


def test_a_model_moved_and_loaded_gives_the_same_answers(trained, tmp_path):
    shutil.copytree(trained.model.folder, tmp_path / "moved", ignore=shutil.ignore_patterns("*.log"))
    with ordering.load(tmp_path / "moved") as loaded:
        assert list(loaded.order_many(TEXTS)) == trained.results
    manifest = json.loads((tmp_path / "moved" / "model.json").read_bytes())
    assert manifest["format"] == 1
    assert f"method:{trained.name}" in manifest["signature"]


def test_pins_and_chains_hold_against_the_model(trained):
    texts, checks = [], []
    for text, free in zip(TEXTS, trained.results, strict=True):
        if len(free.order) >= 3:
            a, b, *_, z = free.order
            for pins, holds in (
                ({"first": z}, lambda order, z=z: order[0] == z),
                ({"last": a}, lambda order, a=a: order[-1] == a),
                ({"before": [(z, a)]}, lambda order, a=a, z=z: order.index(z) < order.index(a)),
                (
                    {"chains": [[z, b, a]]},
                    lambda order, run=(z, b, a): tuple(sorted(run, key=order.index)) == run,
                ),
            ):
                texts.append(text | pins)
                checks.append(holds)
    for text, holds, result in zip(texts, checks, trained.model.order_many(texts), strict=True):
        assert sorted(result.order) == list(range(len(text["sentences"])))
        assert holds(result.order), text


def test_top_k_and_explanations(trained):
    picked, kind = [0, 1, 3, 6], Spec.parse(trained.name).kind
    results = list(trained.model.order_many([TEXTS[place] for place in picked], top=4, explain=True))
    assert_same(results, [trained.results[place] for place in picked])
    for result in results[2:]:
        ranked = [result, *result.alternatives]
        assert len({tuple(each.order) for each in ranked}) == 4
        assert [each.score for each in ranked] == sorted((each.score for each in ranked), reverse=True)
    for result in results:
        assert result.explanation.calibrated == kind._calibrated
        assert len(result.explanation.reasons) == len(result.order)
        for reason in result.explanation.reasons:
            assert 0 <= reason.probability <= 1 + 1e-9
            assert all(math.isfinite(weight) for _, weight in reason.features)
    explains = kind._reasons is not ordering.Method._reasons and trained.name not in NO_REASON_FOR_THE_OPENING
    assert bool(results[2].explanation.reasons[0].features) == explains


def test_a_text_gets_the_same_answer_alone_in_a_batch_and_from_threads(trained):
    with ThreadPoolExecutor(3) as pool:
        alone = list(pool.map(lambda text: trained.model.order(**text), TEXTS[-3:]))
    assert_same(alone, trained.results[-3:])
