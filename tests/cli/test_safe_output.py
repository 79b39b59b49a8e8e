import json
import os
import pty
import subprocess
from pathlib import Path

import pytest

from tests.cli.running import _command, _options, refusal, run, running, send, wait_until
from tests.needs import need

RED = "Gambling causes \x1b[31mpoverty and \x9b debt."
COMMANDS = [
    ["order", "in.txt"],
    ["order", "in.txt", "--format", "jsonl"],
    ["speech", "Ban gambling", "--side", "for", "--sources", "in.txt", "--extractor", "patterns"],
]


@pytest.fixture(autouse=True)
def source(in_an_empty_folder):
    Path("in.txt").write_text(f"{RED}\nGambling leads to crime and addiction.\n", encoding="utf-8")


def on_a_terminal(arguments):
    ours, theirs = pty.openpty()
    subprocess.run(_command(arguments), stdout=theirs, stderr=theirs, check=False, **_options({}))
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as screen:
        return screen.read(65536).decode()


@pytest.mark.parametrize("arguments", COMMANDS)
def test_control_codes_are_shown_on_a_terminal_and_kept_elsewhere(arguments):
    screen = on_a_terminal(arguments)
    assert r"\u001b[31mpoverty and \u009b debt." in screen
    assert not {"\x1b", "\x9b"} & set(screen)
    piped = run(*arguments).stdout
    assert RED in (json.loads(piped)["sentences"] if "jsonl" in arguments else piped)


def test_messages_show_them_too():
    assert r"no\u001b[2J: there is no such file" in on_a_terminal(["order", "no\x1b[2J"])


def test_a_second_run_with_the_same_output_is_refused():
    with running("order", "-o", "out.jsonl") as first:
        send(first, [{"sentences": ["It rained.", "We left."]}])
        wait_until(Path("out.jsonl.partial").exists)
        for arguments in ([*COMMANDS[1], "--resume"], COMMANDS[2]):
            assert "another run is writing out.jsonl" in refusal(*arguments, "-o", "out.jsonl")
        first.stdin.close()
        assert first.wait() == 0
    assert len(Path("out.jsonl").read_text().splitlines()) == 1
    assert sorted(each.name for each in Path().iterdir()) == ["in.txt", "out.jsonl"]


@pytest.mark.parametrize("arguments", COMMANDS[1:])
def test_a_full_disk_names_the_path(arguments):
    need(Path("/dev/full").exists(), "there is no /dev/full")
    Path("out").symlink_to("/dev/full")
    assert "out: No space left on device" in refusal(*arguments, "-o", "out")


def test_a_cache_that_cannot_be_written_does_not_stop_a_speech():
    done = run(*COMMANDS[2], ORDERING_HOME=str(Path("in.txt/cache").absolute()))
    assert "crime and addiction" in done.stdout
    assert "indexed anew for each run" in done.stderr
