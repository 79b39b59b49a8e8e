"""Install hints, for the records that each installer leaves, and `ordering tools` on neural's base."""

import json
import shlex
import sys
from importlib import metadata

import pytest

from tests.cli.running import run
from tests.corenlp.helpers import output_of
from tests.neural import tiny
from wrappers.common import extras

PIP = [sys.executable, "-m", "pip", "install"]


@pytest.fixture
def hint(tmp_path, monkeypatch):
    """The words before the command, and the command, for a copy that came from `origin`."""

    def installed_from(origin, *, has_pip=True):
        information = tmp_path / "sentence-ordering" / "sentence_ordering-1.dist-info"
        information.mkdir(parents=True)
        if origin:
            (information / "direct_url.json").write_text(json.dumps(origin))
        monkeypatch.setattr(metadata, "distributions", lambda name: [metadata.Distribution.at(information)])
        monkeypatch.setattr(extras, "has_pip", lambda: has_pip)
        words, _, command = extras.how_to_add("documents").partition("run: ")
        return words, shlex.split(command)

    return installed_from


@pytest.fixture
def clone(tmp_path):
    (tmp_path / "Zoë's clone").mkdir()
    return tmp_path / "Zoë's clone"


def test_an_editable_install_stays_editable(hint, clone):
    origin = {"url": clone.as_uri(), "dir_info": {"editable": True}}
    assert hint(origin) == ("", [*PIP, "--editable", f"{clone}[documents]"])


def test_a_git_url_keeps_its_commit(hint):
    origin = {"url": "https://example.org/o.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    assert hint(origin) == ("", [*PIP, "sentence-ordering[documents] @ git+https://example.org/o.git@abc"])


def test_an_environment_without_pip(hint, clone):
    found = hint({"url": clone.as_uri()}, has_pip=False)
    assert found == ("", ["uv", "pip", "install", "--python", sys.executable, f"{clone}[documents]"])


@pytest.mark.parametrize("origin", [None, {"url": "file:///deleted/sentence_ordering-1-py3-none-any.whl"}])
def test_a_source_that_is_unknown_or_gone_is_never_replaced_by_our_name(hint, origin):
    assert hint(origin) == ("in a clone of sentence-ordering, ", [*PIP, ".[documents]"])


def test_a_hint_leaves_setuptools_importable():
    """Older releases of torch import it."""
    code = "from wrappers.common.extras import how_to_add; how_to_add('neural'); import setuptools; print('imported')"
    assert output_of(code) == "imported"


def test_tools_finds_the_base_without_fetching_and_installs_it_without_java(tmp_path):
    tiny.need_libraries()
    bare = {"PATH": "", "JAVA_HOME": None, "CORENLP_HOME": None, "ORDERING_HOME": str(tmp_path / "home")}
    bare |= {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1", "ORDERING_NEURAL_BASE": None}

    def row(**variables):
        return next(line for line in run("tools", **variables).stdout.splitlines() if "neural's base" in line)

    assert row(**bare).startswith("  missing")
    both = run("tools", "install", status=3, **bare).stderr
    assert "CoreNLP could not be installed" in both
    assert "neural's base could not be installed" in both

    from ordering.pretrained.download import MINILM

    repository, commit = MINILM.split("@")
    cached = tiny.write_base(
        tmp_path / "hub" / f"models--{repository.replace('/', '--')}" / "snapshots" / commit
    )
    assert row(**bare).split() == ["found", "neural's", "base", str(cached)]
    assert run("tools", "install", status=3, **bare).stdout == "Ready: neural's base\n"
