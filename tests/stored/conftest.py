import json
import shutil
from pathlib import Path

import pytest

from tests.methods.homes import home
from tests.methods.tiny_language_model import need_transformers
from tests.needs import need
from tests.neural import tiny

__all__ = ["home"]

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/recorded.json"))
MODELS = [path.parent for release in RELEASES for path in sorted(release.glob("*/model.json"))]


def recorded(release):
    return json.loads((release / "recorded.json").read_bytes())


def every_model(test):
    return pytest.mark.parametrize("folder", MODELS, ids=lambda path: f"{path.parent.name}/{path.name}")(test)


@pytest.fixture
def as_stored(home, monkeypatch):
    """A function that gives a fixture model its release's cache and base. Annotating anything anew fails."""

    def prepare(folder):
        if folder.name in ("neural", "accurate"):
            tiny.need_libraries()
        if folder.name == "language-model":
            need_transformers()
            monkeypatch.chdir(folder.parent)  # its setting names a folder there
        need(
            "liblinear" not in folder.name or shutil.which("liblinear-predict"), "LIBLINEAR is not installed"
        )
        shutil.copy(folder.parent / "annotations.sqlite", home)
        monkeypatch.setenv("ORDERING_NEURAL_BASE", str(folder.parent / "neural-base"))
        monkeypatch.setenv("ORDERING_ACCURATE_BASE", str(folder.parent / "accurate-base"))
        # The cache is keyed by CoreNLP's version, and must outlive our pin.
        version = recorded(folder.parent)["corenlp"]
        monkeypatch.setattr("wrappers.corenlp.session.corenlp_version", lambda: version)
        monkeypatch.setattr(
            "wrappers.corenlp.CoreNLP.start", lambda _: pytest.fail("the stored cache missed")
        )

    return prepare
