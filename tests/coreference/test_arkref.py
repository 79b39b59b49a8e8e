"""Those that run the original need ORDERING_ARKREF to name its folder."""

import logging
import os
import select
import shutil
import socket
import tempfile
from pathlib import Path

import pytest

from ordering.annotation.coreference.registry import open_resolver
from tests.coreference.sentences import FIRST, SECOND, both_ways, saying
from wrappers.common.errors import ToolFailed, ToolNotFound
from wrappers.drivers import arkref

TREE = arkref.Parse("PARSE\t0\t(ROOT (NP (NN fog)))", "fog/0")


@pytest.fixture
def original(tmp_path):
    """A copy that a test may damage, without the supersense model."""
    if not os.environ.get("ORDERING_ARKREF"):
        pytest.skip("ORDERING_ARKREF does not name the folder of the original ARKref")
    source, copy = Path(os.environ["ORDERING_ARKREF"]), tmp_path / "ark ref.txt"
    for part in ("config", "lib"):
        shutil.copytree(
            source / part, copy / part, ignore=shutil.ignore_patterns("superSense*", "*Factored*")
        )
    shutil.copy(source / "arkref.jar", copy)
    return copy


@pytest.fixture
def shell(tmp_path):
    """A folder that looks like ARKref's, and cannot run."""
    folder = tmp_path / "arkref"
    (folder / "config").mkdir(parents=True)
    (folder / "config" / "arkref.properties").write_text("supersenseModelFile = config/model.gz\r\n")
    (folder / "arkref.jar").write_text("not a jar")
    return folder


def configure(folder, settings):
    with (folder / "config" / "arkref.properties").open("a") as properties:
        properties.write(f"\n{settings}\n")


def test_the_original_links_one_way_and_asks_no_server(original, caplog, monkeypatch, tmp_path):
    (tmp_path / "with space").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "with space"))
    awkward = [
        saying("The café’s prices rose\nby 5% \ud83d."),
        saying("They fell <again>."),
        saying("word " * 200),
    ]
    with socket.create_server(("127.0.0.1", 0)) as listener, caplog.at_level(logging.INFO):
        port = listener.getsockname()[1]
        configure(original, f"parserServerPort = {port}\nsupersenseServerPort = {port}")
        files = sorted(original.rglob("*"))
        pair, odd = open_resolver(str(original)).count([[FIRST, SECOND], awkward])
        assert select.select([listener], [], [], 0)[0] == []
    assert (pair[0, 1].tolist(), pair[1, 0].tolist()) == ([1, 2], [0, 0])
    assert odd[:, :, 0].tolist() == [[0, 1, 0], [0, 0, 0], [0, 0, 0]]
    assert "ARKref will take about" in caplog.text
    assert "cannot parse: 1 of 5" in caplog.text
    assert sorted(original.rglob("*")) == files

    monkeypatch.delattr(arkref, "run_tool")
    assert both_ways(open_resolver(str(original)), SECOND, FIRST) == ([0, 0], [1, 2])


def test_a_missing_grammar_is_an_error(original):
    configure(original, "parserGrammarFile = lib/absent.gz")
    with pytest.raises(ToolFailed, match="ARKref cannot parse"):
        arkref.ARKref(original).parse(["Fog fell."])


def test_a_damaged_supersense_model_is_an_error(original):
    (original / "model.gz").write_text("not a model")
    configure(original, "supersenseModelFile = model.gz")
    with pytest.raises(ToolFailed, match=r"cannot load .*model\.gz"):
        arkref.ARKref(original).parse(["Fog fell."])


def test_the_identity_tells_of_the_supersense_model_and_not_of_the_folder(shell, tmp_path, caplog):
    without = open_resolver(str(shell)).identity()
    assert without.endswith(" without its supersense model")
    assert "supersense model is not in" in caplog.text
    assert open_resolver(str(shutil.copytree(shell, tmp_path / "moved"))).identity() == without
    (shell / "config" / "model.gz").write_text("model")
    assert open_resolver(str(shell)).identity().endswith(" with its supersense model")


@pytest.mark.parametrize(
    ("lost", "advice"), [("arkref.jar", "Build ARKref"), ("config/arkref.properties", "Restore it")]
)
def test_an_incomplete_folder_says_what_to_do(shell, lost, advice):
    (shell / lost).unlink()
    with pytest.raises(ToolNotFound, match=advice):
        open_resolver(str(shell))


@pytest.mark.parametrize("name", ["my.txt", "my.sentences"])
def test_a_temporary_folder_that_arkref_would_misread_is_refused(shell, tmp_path, monkeypatch, name):
    (tmp_path / name).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / name))
    with pytest.raises(ToolFailed, match="Set TMPDIR"):
        arkref.ARKref(shell).resolve([[TREE, TREE]])


@pytest.mark.parametrize("output", [None, "fog\n", "fog\nfog\nfo"])
def test_success_without_whole_output_is_an_error(shell, monkeypatch, output):
    def exit_quietly(command, **_):
        if output is not None:
            command[-1].with_suffix(".tagged").write_text(output)

    monkeypatch.setattr(arkref.ARKref, "_java", "java")
    monkeypatch.setattr(arkref, "run_tool", exit_quietly)
    with pytest.raises(ToolFailed, match=r"\.tagged file that needs 2"):
        arkref.ARKref(shell).resolve([[TREE, TREE]])
