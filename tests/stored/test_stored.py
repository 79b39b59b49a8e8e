"""Models and caches that earlier versions wrote load whole, and give the answers that they gave then."""

import hashlib
import json
import re
import shutil
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import ordering
from ordering.methods.lite import cues
from ordering.methods.spec import BUILTIN_METHODS, Spec
from ordering.storage.model_folder import read_manifest, write_manifest
from tests.stored.conftest import MODELS, RELEASES, every_model, recorded
from tests.stored.lite_features import fingerprints


def assert_as_recorded(folder):
    record = recorded(folder.parent)
    expected = record["answers"][folder.name]
    with ordering.load(folder) as model:
        found = list(model.order_many(record["texts"]))
    assert [each.order for each in found] == [each["order"] for each in expected]
    slack = {"neural": 5e-4, "accurate": 5e-3}.get(
        folder.name, 1e-4
    )  # integer sums round differently in each runtime
    # A score sums every feature's part, so it shows a change that happens to leave these orders alone.
    assert [each.score for each in found] == pytest.approx([each["score"] for each in expected], abs=slack)


def test_every_method_has_a_fixture():
    assert {folder.name for folder in MODELS} >= BUILTIN_METHODS.keys()
    for release in RELEASES:
        assert {folder.name for folder in MODELS if folder.parent == release} == recorded(release)[
            "answers"
        ].keys()


@every_model
def test_a_stored_model_gives_its_recorded_answers(folder, as_stored):
    as_stored(folder)
    assert_as_recorded(folder)


@pytest.mark.parametrize("name", ["yanase2015", "lapata"])
def test_new_defaults_do_not_reach_a_stored_model(name, as_stored, monkeypatch):
    spec = Spec.parse(name)
    changed = {
        key: replace(setting, default=setting.choices[-1]) if setting.choices else setting
        for key, setting in spec.declared.items()
    }
    monkeypatch.setattr(spec.kind, "_declared_settings", changed)
    as_stored(RELEASES[0] / name)
    assert_as_recorded(RELEASES[0] / name)


def test_a_neural_model_that_an_old_numpy_wrote_loads(as_stored, tmp_path):
    """Before 2.2, numpy took release 0.1.0's flag for one more array to store."""
    as_stored(RELEASES[0] / "neural")
    folder = shutil.copytree(RELEASES[0] / "neural", tmp_path / "neural")
    manifest = read_manifest(folder)
    with (
        zipfile.ZipFile(folder / "changes.npz", "a") as archive,
        archive.open("allow_pickle.npy", "w") as member,
    ):
        np.save(member, np.array(False))
    write_manifest(folder, manifest)
    shutil.copy(RELEASES[0] / "recorded.json", tmp_path)
    assert_as_recorded(folder)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_the_features_of_lite_keep_their_meaning(release):
    """A tiny forest reads few of them, but users' models read them all."""
    record = recorded(release)["lite features"]
    found = fingerprints(release / "lite", record["texts"])
    assert {name: found[name] for name in record["sums"]} == pytest.approx(record["sums"], rel=1e-4, abs=1e-3)


def test_the_word_lists_that_stored_lite_models_read_are_unchanged():
    """They are in the code, not in the model, and the recorded texts use only some of their words."""
    lists = [cues.OPENERS, cues.CUES, cues.DEMONSTRATIVES, cues.TITLES, cues.FUNCTION_WORDS]
    assert hashlib.sha256(json.dumps(lists, default=sorted).encode()).hexdigest()[:12] == "4895d966384a"


@every_model
def test_a_fixture_names_no_absolute_path(folder):
    for path in folder.glob("*.json"):
        assert not re.search(r'[":=]/\w+/', json.dumps(json.loads(path.read_bytes()))), path.name
    assert list(folder.glob("*.log")) == []
