import tempfile

import pytest

from tests.wrappers.support import CHOICES, need_liblinear
from wrappers.drivers import toolchain


@pytest.fixture(autouse=True)
def scratch(tmp_path_factory, monkeypatch):
    """A private folder for temporary files, which every test must leave empty; and no chosen learner."""
    for name in ("ORDERING_RANKER", "ORDERING_CLASSIFIER", "ORDERING_TOOL_TIMEOUT"):
        monkeypatch.delenv(name, raising=False)
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield folder
    assert list(folder.iterdir()) == []


@pytest.fixture(params=CHOICES)
def choice(request):
    if request.param == "liblinear":
        need_liblinear()
    return request.param


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """The `third_party/bin` of an empty checkout, which does not exist yet."""
    (tmp_path / "pyproject.toml").touch()
    monkeypatch.setattr(toolchain, "_ROOT", tmp_path)
    return tmp_path / "third_party" / "bin"
