import pytest


@pytest.fixture
def data(tmp_path, monkeypatch):
    """An empty data folder and an empty cache."""
    folder = tmp_path / "data"
    folder.mkdir()
    monkeypatch.setenv("ORDERING_DATA", str(folder))
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "home"))
    return folder


@pytest.fixture
def no_downloads(monkeypatch):
    def refuse(url, target, *, sha256):
        pytest.fail(f"tried to download {url}")

    monkeypatch.setattr("wrappers.common.downloads.download", refuse)
