import hashlib
from contextlib import nullcontext

import pytest

from tests.corenlp.helpers import dead_address
from wrappers.common import downloads
from wrappers.common.downloads import download
from wrappers.common.errors import ToolNotFound

CONTENT = b"0123456789" * 60_000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def target(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "files").mkdir()
    (tmp_path / "files" / "data").write_bytes(b"old")
    return tmp_path / "files" / "data"


def assert_fails(url, target, cause, sha256=None):
    with pytest.raises(ToolNotFound, match=cause) as raised:
        download(url, target, sha256=sha256)
    assert str(raised.value).startswith(f"cannot download {url}: ")
    assert [(path.name, path.read_bytes()) for path in target.parent.iterdir()] == [("data", b"old")]


@pytest.mark.parametrize("sha256", [SHA256, None])
def test_a_download_prints_nothing(serve, target, capfd, sha256):
    nested = target.parent / "new" / "folder" / "data"
    download(serve(lambda _: CONTENT).url, nested, sha256=sha256)
    assert nested.read_bytes() == CONTENT
    assert capfd.readouterr() == ("", "")


def test_progress_adds_up_to_the_size(serve, target, monkeypatch):
    totals, steps = [], []
    monkeypatch.setattr(
        downloads, "progress", lambda _, total, unit: totals.append(total) or nullcontext(steps.append)
    )
    download(serve(lambda _: CONTENT).url, target, sha256=SHA256)
    assert totals == [sum(steps)] == [len(CONTENT)]


def test_a_wrong_checksum(serve, target):
    assert_fails(serve(lambda _: CONTENT).url, target, f"expected 0+ but got {SHA256}", "0" * 64)


def test_a_refusal(serve, target):
    assert_fails(serve(lambda _: (403, b"No")).url, target, "the server answered 403 Forbidden$")


def test_no_server(target):
    with dead_address() as address:
        assert_fails(address, target, "Connection refused$")


def test_a_transfer_that_is_cut_short(serve, target):
    server = serve(lambda _: CONTENT)
    server.claimed_length = len(CONTENT) + 1
    assert_fails(server.url, target, "IncompleteRead")


def test_a_silent_server(serve, target, monkeypatch):
    monkeypatch.setattr(downloads, "_SECONDS_OF_SILENCE", 0.05)
    server = serve(lambda _: server.released.wait() and None)
    assert_fails(server.url, target, "timed out$")
