"""Servers that misbehave, and the way to one that does not."""

import pytest

from ordering.annotation.annotator import Annotator
from tests.corenlp.helpers import dead_address, forward
from wrappers.common.errors import ToolFailed, ToolNotFound, ToolTimeout
from wrappers.corenlp import CoreNLP, Pipeline

TOKENS = Pipeline(("tokenize",))


def test_a_dead_server_is_named_without_its_password(installed):
    with dead_address() as address, pytest.raises(ToolFailed) as raised:
        Annotator("tags", server=address.replace("//", "//kim:secret@")).annotate(["Hello."])
    assert f"server at {address} is not working: Connection refused." in str(raised.value)
    assert "secret" not in str(raised.value)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (b"<html>\n<p>Sign in</p></html>", "not a CoreNLP document: '<html> <p>Sign in</p></html>'"),
        (b"", "not a CoreNLP document: an empty reply"),
        (b"\xff" * 50, "not a CoreNLP document"),
        (b"\x00", "annotates some other text"),
        (b"\x05\x0a\x03Bye", "annotates some other text"),
        ((503, b"Busy"), "answered 503: 'Busy'"),
        ((302, b""), "answered 302: an empty reply"),
        (None, "closed connection without response"),
    ],
)
def test_a_bad_reply_is_reported_and_not_cached(installed, serve, home, reply, message):
    with pytest.raises(ToolFailed, match=message):
        Annotator("tags", server=serve(lambda _: reply).url).annotate(["Hello."])
    assert not (home / "annotations.sqlite").exists()


def test_a_reply_that_is_cut_short_is_reported(installed, serve):
    server = serve(lambda _: b"\x09")
    server.claimed_length = 10
    with pytest.raises(ToolFailed, match="IncompleteRead"):
        CoreNLP(TOKENS, server=server.url).document("Hello")


def test_a_silent_server_times_out(installed, serve):
    server = serve(lambda _: server.released.wait() and None)
    with pytest.raises(ToolTimeout, match=r"no answer within 0\.1 s"):
        CoreNLP(Pipeline(("tokenize",), timeout=0.05), server=server.url).document("Hello")


def test_one_dropped_connection_is_tried_again(url, serve):
    server = serve(lambda body: forward(server, body, url) if len(server.bodies) > 1 else None)
    assert CoreNLP(TOKENS, server=server.url).document("Hello").sentence[0].token[0].word == "Hello"


def test_the_connection_is_kept(url, serve):
    server = serve(lambda body: forward(server, body, url))
    session = CoreNLP(TOKENS, server=server.url)
    assert [session.document(text).text for text in "abc"] == ["a", "b", "c"]
    assert len(server.ports) == 1


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_proxy_variables_do_not_divert_local_text(url, serve, monkeypatch, host):
    proxy = serve(lambda _: (502, b"diverted"))
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    assert CoreNLP(TOKENS, server=url.replace("127.0.0.1", host)).document("Private").text == "Private"
    assert proxy.bodies == []


@pytest.mark.parametrize("address", ["localhost:9000", "ftp://localhost", "http://localhost:nine", "http://"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(ToolNotFound, match="write it like http://localhost:9000"):
        Annotator("tags", server=address)


def test_a_property_that_the_server_would_garble_is_refused():
    with pytest.raises(ValueError, match=r"ssplit\.boundaryTokenRegex cannot hold"):
        Pipeline(("tokenize",), {"ssplit.boundaryTokenRegex": "[!?]+"})
