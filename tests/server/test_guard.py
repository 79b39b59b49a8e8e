"""Who is let in."""

import pytest

from tests.cli.running import refusal
from tests.server.serving import serving

RECORD = {"sentences": ["Cars are loud."]}


@pytest.fixture(scope="module")
def server():
    with serving() as found:
        yield found


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8765", "127.0.0.1:1", "[::1]:8765"])
def test_a_loopback_name_is_let_in_from_its_own_page(server, host):
    assert server.call("/v1/order", RECORD, Host=host, Origin=f"http://{host.lower()}").status == 200


@pytest.mark.parametrize(
    "host", ["site.example", "localhost.example", "127.0.0.1.example", "a.example@localhost", "["]
)
def test_any_other_name_is_refused(server, host):
    answer = server.call("/", Host=host)
    assert (answer.status, answer.json["field"]) == (403, "Host")


@pytest.mark.parametrize("origin", ["http://site.example", "null", "http://127.0.0.1:1", ""])
def test_another_sites_page_is_refused(server, origin):
    answer = server.call("/v1/order", RECORD, Origin=origin)
    assert (answer.status, answer.json["field"]) == (403, "Origin")


def test_the_page_is_served_under_a_strict_policy(server):
    answer = server.call("/")
    assert (answer.status, answer.headers.get_content_type()) == (200, "text/html")
    policy = answer.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


def test_listening_beyond_loopback_needs_the_printed_token():
    with serving("--host", "0.0.0.0") as server:
        token = server.address.partition("?token=")[2]
        assert len(token) >= 32
        for headers in ({}, {"Authorization": f"Bearer {token[:-1]}é"}, {"Cookie": "ordering-token="}):
            assert server.call("/v1/order", RECORD, **headers).status == 401
        assert [server.call(path).status for path in ("/", "/?token=x", "/healthz")] == [401, 401, 200]
        assert (
            server.call("/v1/order", RECORD, Authorization=f"Bearer {token}", Host="box.example").status
            == 200
        )
        cookie = server.call(f"/?token={token}").headers["Set-Cookie"]
        assert "HttpOnly" in cookie
        assert server.call("/", Cookie=cookie.partition(";")[0]).status == 200
        assert server.call("/", Cookie=cookie.partition(";")[0], Origin="http://site.example").status == 403


def test_a_weak_token_and_a_taken_port_are_named(server):
    assert "at least 16" in refusal("serve", "--port", "0", ORDERING_TOKEN="secret")
    assert "already in use" in refusal("serve", "--port", server.port)
