"""Batches, a full queue, clients that leave, and stopping."""

import psutil
import pytest

from ordering.server.batching import MOST_WAITING
from tests.cli.running import PATIENCE, parsed, wait_until
from tests.server.serving import answer_of, serving

SLOW = {"sentences": ["Please wait.", "And so on."]}
SLOW_SPEECH = {
    "motion": "THW ban gambling",
    "side": "for",
    "extractor": "patterns",
    "model": "Gated",
    "sources": [{"text": "Gambling causes debt as families wait. Gambling increases debt in towns."}],
}


@pytest.fixture
def server(tmp_path):
    for name in ("gate", "log"):
        (tmp_path / name).touch()
    (tmp_path / "temporary").mkdir()
    variables = {
        "GATE_FOLDER": tmp_path,
        "ORDERING_HOME": tmp_path / "home",
        "TMPDIR": tmp_path / "temporary",
    }
    with serving("--model", "tests.server.gated:Gated", **{k: str(v) for k, v in variables.items()}) as found:
        yield found


def log(folder):
    return parsed((folder / "log").read_text())


def held(server, folder, path="/v1/order", body=SLOW):
    connection = server.send(path, body)
    wait_until(lambda: (folder / "log").read_text().endswith("\n"))
    return connection


def test_waiting_requests_are_batched_and_past_the_limit_refused(server, tmp_path):
    first = held(server, tmp_path)
    others = [server.send("/v1/order", [f"B {at}.", f"A {at}."]) for at in range(MOST_WAITING - 1)]
    wait_until(lambda: server.requests() == MOST_WAITING)
    refused = server.call("/v1/order", ["A."])
    assert (refused.status, refused.headers["Retry-After"]) == (503, "1")
    (tmp_path / "gate").unlink()
    assert answer_of(first).status == 200
    for at, connection in enumerate(others):
        assert answer_of(connection).json["sentences"] == [f"A {at}.", f"B {at}."]
    assert [len(each["texts"]) for each in log(tmp_path)] == [1, 64, 64, 64, 63]


def test_the_work_of_a_client_that_left_is_never_done(server, tmp_path):
    first, leaving = held(server, tmp_path), server.send("/v1/order", ["Unwanted.", "Very."])
    wait_until(lambda: server.requests() == 2)
    leaving.close()
    wait_until(lambda: server.requests() == 1)
    (tmp_path / "gate").unlink()
    assert answer_of(first).status == server.call("/v1/order", ["Wanted.", "Yes."]).status == 200
    assert [each["texts"] for each in log(tmp_path)] == [["And so on. Please wait."], ["Wanted. Yes."]]


def test_a_slow_speech_blocks_no_ordering_and_ends_with_its_client(server, tmp_path):
    speech = held(server, tmp_path, "/v1/speech", SLOW_SPEECH)
    assert server.call("/v1/order", ["B.", "A."]).json["order"] == [1, 0]
    assert list((tmp_path / "temporary").rglob("*.sqlite"))
    speech.close()
    wait_until(lambda: server.requests() == 0)
    assert not psutil.pid_exists(log(tmp_path)[0]["process"])
    assert list((tmp_path / "temporary").iterdir()) == []


@pytest.mark.parametrize(("path", "body"), [("/v1/order", SLOW), ("/v1/speech", SLOW_SPEECH)])
def test_sigterm_lets_a_running_request_finish(server, tmp_path, path, body):
    connection = held(server, tmp_path, path, body)
    server.process.terminate()
    sockets = psutil.Process(server.process.pid).net_connections
    wait_until(lambda: all(each.status != psutil.CONN_LISTEN for each in sockets()))
    (tmp_path / "gate").unlink()
    assert answer_of(connection).status == 200
    assert server.process.wait(PATIENCE) == 0
    assert server.process.communicate() == ("", "")
