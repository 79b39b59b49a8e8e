"""The lifetime of the real JVM. Most of these only tokenize, so that no model has to load."""

import os
import shutil
import signal
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from ordering.annotation.annotator import PIPELINES
from tests.corenlp.helpers import eventually, is_running, linux_only, posix_only, python
from wrappers.common.errors import ToolFailed, ToolNotFound, ToolTimeout
from wrappers.corenlp import CoreNLP, Pipeline
from wrappers.corenlp.jars import find_jars

pytestmark = [posix_only, pytest.mark.usefixtures("installed")]
TOKENS = Pipeline(("tokenize",))
TEXTS = [f"Word {number}" for number in range(2000)]
OWNER = """
import os, signal, sys
from wrappers.corenlp import CoreNLP, Pipeline
signal.signal(signal.SIGINT, signal.default_int_handler)
session = CoreNLP(Pipeline(("tokenize",)))
session.start()
"""


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "it's temporary"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@linux_only
def test_it_listens_on_one_loopback_port_only(parser, url):
    sockets = {str(link.readlink()) for link in Path(f"/proc/{parser.pid}/fd").iterdir()}
    tables = [table for table in (Path("/proc/net/tcp"), Path("/proc/net/tcp6")) if table.exists()]
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    listening = [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets]
    assert listening == [f"0100007F:{urlsplit(url).port:04X}"]


def test_the_port_alone_gives_no_service(url):
    with pytest.raises(ToolFailed, match="answered 404"):
        CoreNLP(TOKENS, server=f"http://{urlsplit(url).netloc}").document("Hello")


def test_a_request_may_hold_several_sentences_with_offsets_as_python_counts(url):
    text = "🙂 Kim\x85left. She ran."
    document = CoreNLP(TOKENS, server=url).document(text)
    assert [
        [text[token.codepointOffsetBegin : token.codepointOffsetEnd] for token in sentence.token]
        for sentence in document.sentence
    ] == [["🙂", "Kim", "left", "."], ["She", "ran", "."]]


@pytest.mark.parametrize("fork", [False, True], ids=["alone", "with a forked copy"])
def test_it_ends_after_sigkill_of_its_parent(temporary, fork):
    code = f"{OWNER}\nif not {fork} or os.fork():\n    print(session.pid, flush=True)\nsys.stdin.read()"
    with python(code) as parent:
        pid = int(parent.stdout.readline())
        assert is_running(pid)
        parent.kill()
        assert eventually(lambda: not is_running(pid))
    assert list(temporary.iterdir()) == []


def test_ctrl_c_reaches_only_the_parent_which_stops_it(temporary):
    code = f"""{OWNER}
print(session.pid, flush=True)
while True:
    list(session.documents(map(str, range(1000))))
"""
    with python(code, start_new_session=True) as parent:
        pid = int(parent.stdout.readline())
        os.killpg(parent.pid, signal.SIGINT)
        _, errors = parent.communicate(timeout=60)
    assert errors.endswith("KeyboardInterrupt\n")
    assert "starting it again" not in errors
    assert not is_running(pid)
    assert list(temporary.iterdir()) == []


def test_killed_in_mid_run_it_is_restarted_once(temporary, caplog):
    with CoreNLP(TOKENS) as session:
        words, pids = {}, set()
        for text, document in session.documents(TEXTS[:300]):
            if not words:
                os.kill(session.pid, signal.SIGKILL)
            pids.add(session.pid)
            words[text] = [token.word for token in document.sentence[0].token]
        assert words == {text: text.split() for text in TEXTS[:300]}
        assert len(pids) == 2
        assert caplog.messages == ["CoreNLP stopped unexpectedly; starting it again"]

        def kill_each_server():
            killed = set()
            for _ in session.documents(TEXTS):
                if session.pid not in killed:
                    killed.add(session.pid)
                    os.kill(session.pid, signal.SIGKILL)

        with pytest.raises(ToolFailed, match="stopped unexpectedly: it was killed by signal 9"):
            kill_each_server()
        assert len(caplog.messages) == 2
        assert session.pid is None
    assert list(temporary.iterdir()) == []


def test_closing_in_mid_run_starts_no_other(temporary):
    session = CoreNLP(TOKENS)
    documents = session.documents(TEXTS)
    next(documents)
    session.close()
    with pytest.raises(ToolFailed, match="closed while it was annotating"):
        list(documents)
    assert list(temporary.iterdir()) == []


def test_a_hung_jvm_is_stopped():
    with CoreNLP(TOKENS) as session:
        session.start()
        pid = session.pid
        session._link.client._timeout = 0.1
        os.kill(pid, signal.SIGSTOP)
        with pytest.raises(ToolTimeout, match=r"stopped because it gave no answer within 0\.2 s"):
            session.document("Hello")
        assert not is_running(pid)


def test_the_servers_own_time_limit_is_reported(url):
    session = CoreNLP(replace(PIPELINES["dependencies"], timeout=0.001), server=url)
    session.start()
    session._link.client._timeout = 60  # so that ours does not come first
    with pytest.raises(ToolTimeout, match=r"it gave up after .* \(the text began 'the old dog"):
        session.document("the old dog and " * 25)


def test_running_out_of_memory_names_the_setting(temporary, monkeypatch):
    monkeypatch.setenv("ORDERING_CORENLP_HEAP", "64m")
    with pytest.raises(ToolFailed, match=r"ran out of memory with a heap of 64m\. Set ORDERING_CORENLP_HEAP"):
        CoreNLP(PIPELINES["tags"]).start()
    assert list(temporary.iterdir()) == []


def test_a_heap_without_a_unit_is_refused(monkeypatch):
    monkeypatch.setenv("ORDERING_CORENLP_HEAP", "4")
    with pytest.raises(ToolNotFound, match="cannot start with a heap of '4'"):
        CoreNLP(TOKENS).start()


def test_a_jvm_that_dies_at_once_is_quoted(temporary, monkeypatch, tmp_path):
    for name in ("stanford-corenlp-4.5.10.jar", "stanford-corenlp-4.5.10-models.jar"):
        zipfile.ZipFile(tmp_path / name, "w").close()
    monkeypatch.setenv("CORENLP_HOME", str(tmp_path))
    with pytest.raises(ToolFailed, match=r"(?s)did not start: it exited with status 1.*compilation failed"):
        CoreNLP(TOKENS).start()
    assert list(temporary.iterdir()) == []


def test_a_missing_model_is_found_at_the_start(temporary, monkeypatch, tmp_path):
    folder = tmp_path / "Kim's jars"
    folder.mkdir()
    for jar in find_jars():
        if "models" in jar.name:
            zipfile.ZipFile(folder / jar.name, "w").close()
        else:
            shutil.copy(jar, folder)
    monkeypatch.setenv("CORENLP_HOME", str(folder))
    with pytest.raises(ToolFailed, match=r"(?s)probably missing model file.*last words.*\.tagger"):
        CoreNLP(PIPELINES["tags"]).start()
    assert list(temporary.iterdir()) == []
