"""`--scheduler`, on a real scheduler and real worker processes on loopback."""

import json
import shutil
import signal
import socket
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import dask.config
import psutil
import pytest

import ordering
from benchmarks import loopback
from ordering.batch.cluster import connect
from ordering.corpora.registry import load_corpus
from tests.batch.methods import Tagged, Watched
from tests.cli.running import PATIENCE, as_lines, parsed, refusal, run, running, send, wait_until
from tests.cli.test_streams import answer_to
from tests.corenlp.conftest import QUICK_JVM
from tests.methods.homes import _link_corenlp, home_in
from tests.needs import ROOT
from wrappers.cluster import Remote, worker
from wrappers.cluster.connection import PATIENCE_SETTING

A, B, C = "All the shops are shut.", "But the inn is open.", "Come in out of the rain."
NO_JAVA = {"PATH": "", "JAVA_HOME": ""}
ABSENT = "raise ModuleNotFoundError('No module named ' + __name__)"
WORKER = {"PYTHONPATH": str(ROOT), "JAVA_TOOL_OPTIONS": QUICK_JVM, "OPENBLAS_NUM_THREADS": "1"}


def records(first, last):
    return [{"id": number, "sentences": [B, C, A]} for number in range(first, last)]


def shadowed(folder, source):
    """The variables under which both our packages are `source` instead."""
    for package in ("ordering", "wrappers"):
        (folder / "site" / package).mkdir(parents=True)
        (folder / "site" / package / "__init__.py").write_text(source)
    return {"PYTHONPATH": str(folder / "site")}


@contextmanager
def bare_scheduler(folder):
    """It lacks our package, and gives a task up at its second dead worker."""
    settings = {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1"}
    with loopback.scheduler(folder, shadowed(folder, ABSENT) | settings) as node:
        yield node


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """On a busy machine, a worker can take longer to start than Dask's default allows."""
    monkeypatch.setenv(PATIENCE_SETTING, f"{PATIENCE}s")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Two workers, each with the nanny that restarts it."""
    folder = tmp_path_factory.mktemp("cluster")
    with home_in(folder / "home"), bare_scheduler(folder / "scheduler") as scheduler, ExitStack() as stack:
        workers = [
            stack.enter_context(loopback.worker(scheduler.address, folder / name, env=WORKER))
            for name in "ab"
        ]
        for each in workers:
            _link_corenlp(each.folder / "home")
            each.wait_until_joined()
        yield scheduler, workers


@pytest.fixture
def workers(cluster):
    """Both are up, whatever an earlier test did to them."""
    scheduler, found = cluster
    with connect(scheduler.address) as connection:
        wait_until(lambda: connection.threads() == 2)
    return found


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    """A scheduler that each test gives its own workers."""
    with bare_scheduler(tmp_path_factory.mktemp("empty")) as node:
        yield node


@contextmanager
def lone_worker(scheduler, folder, variables):
    with loopback.worker(scheduler.address, folder, "--no-nanny", env=WORKER | variables) as node:
        yield node


@pytest.fixture
def watched(tmp_path):
    ordering.train([[A, B]], Watched, tmp_path / "model", held_out=False).close()
    return "--model", tmp_path / "model"


def test_everything_listens_on_loopback_alone(cluster):
    scheduler, workers = cluster
    processes = [process for node in (scheduler, *workers) for process in node.family()]
    sockets = [each for process in processes for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


def test_the_output_is_that_of_one_process(workers):
    command = ("order", "--top=2", "--explain")
    given = [{"id": text.id, "sentences": text.sentences} for text in load_corpus("sample").texts[:8]]
    given += [{"id": number, "sentences": ["It is alone."] * (number % 100 > 0)} for number in range(600)]
    Path("in.jsonl").write_text(as_lines(given))
    one = run(*command, "in.jsonl", status=1)
    many = run(*command, "in.jsonl", "--scheduler", workers[0].address, status=1)
    assert [each["id"] for each in parsed(many.stdout)] == [each["id"] for each in given]
    assert (many.stdout, many.stderr) == (one.stdout, one.stderr)


def test_workers_killed_in_mid_run_come_back_and_get_the_model_again(workers, watched, tmp_path):
    held = {"id": "held", "sentences": [A, f"Wait for {tmp_path / 'go'}"]}
    refused = {"id": "refused", "sentences": [A, "It is unscorable."]}
    given = [*records(0, 1), held, refused, *records(1, 40)]
    shutil.copytree(watched[1], "copy")
    (watched[1] / "diary.txt").write_text("This is no part of the model.")

    def waiting():
        assert process.poll() is None, process.stderr.read()
        return [(node, path) for node in workers for path in node.folder.glob("waiting-*")]

    with running("order", *watched, "--scheduler", workers[0].address) as process:
        first = answer_to(process, given[0])  # while the pipe is open
        shutil.rmtree(watched[1])
        send(process, [held])
        wait_until(waiting)
        [(busy, note)] = waiting()
        note.unlink()
        (idle,) = (node for node in workers if node is not busy)
        for each in idle.family()[1:]:  # so that no worker is left with the model
            if "spawn_main" in " ".join(each.cmdline()):
                each.kill()
        psutil.Process(int(note.name.removeprefix("waiting-"))).kill()
        wait_until(waiting)
        [(heir, _)] = waiting()
        folder, files = json.loads((heir.folder / "loaded.json").read_bytes())
        assert Path(folder).is_relative_to(heir.folder)
        assert files == ["deep", "model.json", "training-texts.txt"]
        (tmp_path / "go").touch()
        rest, _ = process.communicate(as_lines(given[2:]), PATIENCE)
    assert process.returncode == 1
    assert first["sentences"] == [C, B, A]
    assert [first, *parsed(rest)] == parsed(
        run("order", "--model=copy", given=as_lines(given), status=1).stdout
    )
    wait_until(lambda: not Path(folder).exists())


def test_ctrl_c_ends_quietly_and_the_workers_let_go(workers, watched):
    with running("score", *watched, "--scheduler", workers[0].address) as process:
        assert answer_to(process, records(0, 1)[0])["model_order"] == [1, 0, 2]
        assert "not calibrated" in process.stderr.readline()
        assert [path for node in workers for path in node.folder.glob("*/*/ordering-*")]
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130
        assert process.stderr.read().strip() == ""
    wait_until(lambda: not [path for node in workers for path in node.folder.glob("*/*/ordering-*")])


def test_a_text_that_kills_every_worker_costs_only_itself(workers, watched):
    given = [*records(0, 2), {"id": "fatal", "sentences": [A, "Die."]}, *records(2, 4)]
    done = run("order", *watched, "--scheduler", workers[0].address, given=as_lines(given), status=1)
    answers = parsed(done.stdout)
    assert "worker that tried this text died" in answers.pop(2)["error"]
    assert [(each["id"], each["sentences"]) for each in answers] == [
        (number, [C, B, A]) for number in range(4)
    ]


def test_the_input_is_read_only_as_fast_as_it_is_answered(workers):
    drawn = count()

    class Doubling:  # defined here, so that it travels whole
        @contextmanager
        def open(self, folder):
            yield lambda numbers: [2 * number for number in numbers]

    with connect(workers[0].address) as connection, Remote(connection, Doubling()) as remote:
        done = remote.map((number, [number]) for number in drawn)
        assert [next(done) for _ in range(20)] == [(number, [2 * number]) for number in range(20)]
        done.close()
    assert next(drawn) < 30


def test_workers_annotate_with_their_own_corenlp_into_the_clients_cache(workers, annotations, tmp_path):
    texts = [list(text.sentences) for text in load_corpus("sample").texts[:50]]
    Path("texts.jsonl").write_text(as_lines({"sentences": text} for text in texts))
    with home_in(tmp_path / "elsewhere") as elsewhere:
        annotations(elsewhere)
        ordering.train("texts.jsonl", Tagged, "here", held_out=False).close()
    train = ("train", "texts.jsonl", "--method", "tests.batch.methods:Tagged", "--no-held-out")
    run(*train, "-o", "there", "--scheduler", workers[0].address, **NO_JAVA)
    assert [each for node in workers for each in node.family() if each.name() == "java"] == []
    again = run(*train, "-o", "again", "--scheduler", workers[0].address, **NO_JAVA)
    assert "The cluster was not used" in again.stderr
    for folder in ("there", "again"):
        for name in ("seen.json", "model.json"):
            assert Path(folder, name).read_bytes() == Path("here", name).read_bytes()


def test_a_worker_closes_what_a_vanished_client_left_open(monkeypatch, tmp_path):
    class Service:
        @contextmanager
        def open(self, folder):
            yield lambda items: [str(folder)]

    monkeypatch.setattr(worker, "_IDLE_SECONDS", 0)
    (folder,) = worker.unpacked(
        worker.serve("run", worker.packed(Service()), worker.packed([1]), str(tmp_path))
    )
    assert Path(folder).parent == tmp_path
    wait_until(lambda: not Path(folder).exists())


def test_no_cluster_extra():
    Path("sitecustomize.py").write_text("import sys; sys.modules['distributed'] = None")
    message = refusal(
        "order", "--scheduler", "tcp://127.0.0.1:0", status=3, PYTHONPATH=f"{Path.cwd()}:{ROOT}"
    )
    assert "`cluster` extra" in message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--scheduler", ""], "address is empty"), (["--scheduler=x", "--jobs=2"], "only one")],
)
def test_bad_usage(arguments, cause):
    assert cause in refusal("order", *arguments)


def test_an_unreachable_scheduler():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # taken, but nothing listens
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        command = ("evaluate", "sample", "--method", "lapata", "--scheduler", address)
        assert f"{address} cannot be reached" in refusal(*command, status=3, **{PATIENCE_SETTING: "0.1s"})


def test_no_workers(empty):
    with (
        connect(empty.address) as connection,
        Remote(connection, None) as remote,
        dask.config.set({"distributed.comm.timeouts.connect": "0.5s"}),
        pytest.raises(ordering.ToolError, match=r"has had no workers for 0\.5 s"),
    ):
        list(remote.map([(1, [1])]))


def test_a_worker_with_another_version(empty, tmp_path):
    with lone_worker(empty, tmp_path / "old", shadowed(tmp_path, "__version__ = '0.0.1'")) as node:
        node.wait_until_joined()
        message = refusal("order", "--scheduler", empty.address, status=3)
    assert f"has sentence-ordering 0.0.1, and this is {ordering.__version__}" in message


def test_a_worker_without_the_package_that_joins_later(empty, tmp_path):
    with running("order", "--scheduler", empty.address) as process:
        send(process, records(0, 1))
        assert "for a Dask worker" in process.stderr.readline()
        with lone_worker(empty, tmp_path / "bare", shadowed(tmp_path, ABSENT)):
            assert process.wait(PATIENCE) == 3
        assert "does not have sentence-ordering" in process.stderr.read()


def test_a_worker_without_java_or_with_other_tools(empty, tmp_path):
    Path("jars").mkdir()
    for name in ("stanford-corenlp-4.0.0.jar", "stanford-corenlp-4.0.0-models.jar"):
        Path("jars", name).touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Tagged, "annotations", None)  # so that this test needs no Java at all
        ordering.train([[A, B]], Tagged, "model", held_out=False).close()
    Path("texts.jsonl").write_text(as_lines(records(0, 1)))
    order = ("order", "texts.jsonl", "--model=model", "--scheduler", empty.address)
    train = ("train", "texts.jsonl", "--method=lapata", "-o", "other", "--scheduler", empty.address)
    with lone_worker(empty, tmp_path / "worker", NO_JAVA):
        message = refusal(*order, status=3)
        assert "on the Dask worker tcp://127.0.0.1:" in message
        assert "CoreNLP needs Java" in message
        assert "now-corenlp:4.0.0" in refusal(*order, status=3, CORENLP_HOME="jars")
        assert "here it is CoreNLP 4.0.0" in refusal(*train, status=3, CORENLP_HOME="jars")


def test_a_scheduler_that_dies_leaves_a_job_to_resume(workers, watched, tmp_path):
    given = [*records(0, 3), {"sentences": [A, f"Wait for {tmp_path / 'go'}"]}, *records(3, 6)]
    job, notes = ("order", *watched, "-o", "out.jsonl"), Path("out.jsonl.partial.json")
    with (
        bare_scheduler(tmp_path / "doomed") as doomed,
        lone_worker(doomed, tmp_path / "worker", {}) as node,
        running(*job, "--scheduler", doomed.address) as process,
    ):
        send(process, given[:3])
        wait_until(lambda: notes.exists() and json.loads(notes.read_bytes())["records"] == 3)
        send(process, given[3:])
        wait_until(lambda: list(node.folder.glob("waiting-*")))
        doomed.process.kill()
        assert process.wait(PATIENCE) == 3
        *_, advice, error = process.stderr.read().splitlines()
    assert "--resume continues" in advice
    assert error.startswith(f"error: the Dask scheduler at {doomed.address} has stopped")
    (tmp_path / "go").touch()
    resumed = run(*job, "--resume", "--scheduler", workers[0].address, given=as_lines(given))
    assert resumed.stderr == "Resuming after 3 texts\n"
    assert Path("out.jsonl").read_text() == run("order", *watched, given=as_lines(given)).stdout
