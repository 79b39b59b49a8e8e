"""Fixtures for a private cache. One JVM annotates the samples for all the tests that need them."""

import shutil
from contextlib import contextmanager

import pytest
from filelock import FileLock

from ordering.annotation.annotator import Annotator
from ordering.corpora.registry import load_corpus
from tests.corenlp.conftest import QUICK_JVM
from tests.needs import need
from wrappers import corenlp
from wrappers.corenlp.install_folder import corenlp_folder

_INSTALLATION = corenlp_folder()  # found before any test moves the cache
_SETTINGS = ("ORDERING_DATA", "ORDERING_RANKER", "ORDERING_CLASSIFIER", "ORDERING_CORENLP_URL")


@contextmanager
def home_in(folder):
    folder.mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORDERING_HOME", str(folder))
        for name in _SETTINGS:
            patch.delenv(name, raising=False)
        yield folder


@pytest.fixture(autouse=True)
def home(tmp_path_factory):
    """An empty cache."""
    with home_in(tmp_path_factory.mktemp("home")) as folder:
        yield folder


@pytest.fixture(scope="session")
def annotations(pytestconfig):
    """A function that gives a cache CoreNLP and the samples' annotations, so that it starts no JVM for them."""
    with home_in(pytestconfig.cache.mkdir("annotated-samples")) as shared, FileLock(shared / "lock"):
        _link_corenlp(shared)
        need(corenlp.is_installed(), "CoreNLP is not installed; run `ordering tools install`")
        texts = [text for name in ("sample", "sample-news") for text in load_corpus(name).texts]
        wanted = [each for text in texts for each in (*text.sentences, text.motion) if each]
        with pytest.MonkeyPatch.context() as patch, Annotator("dependencies") as annotator:
            patch.setenv("JAVA_TOOL_OPTIONS", QUICK_JVM)
            annotator.annotate(wanted)

    def give_to(folder):
        _link_corenlp(folder)
        with FileLock(shared / "lock"):
            shutil.copy(shared / "annotations.sqlite", folder)

    return give_to


def _link_corenlp(folder):
    (folder / "corenlp").unlink(missing_ok=True)
    if _INSTALLATION.is_dir():
        (folder / "corenlp").symlink_to(_INSTALLATION)
