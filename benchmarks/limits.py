"""How soon input past each limit is refused, under a cap on memory, and how time grows below the limits."""

import io
import json
import resource
import subprocess
import time
import zipfile
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import ordering
from benchmarks.measure import ORDERING, against
from benchmarks.models import texts_of
from ordering import limits

_CAP = 1 << 30
_W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_MEGABYTE = 1_000_000


def _repeated(path: Path, start: bytes, chunk: bytes, size: int) -> None:
    with path.open("wb") as stream:
        stream.write(start)
        for _ in range(size // _MEGABYTE):
            stream.write(chunk * (_MEGABYTE // len(chunk)))


def _bomb(path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", b" " * (limits.MAX_UNPACKED_BYTES + 1))


def _many_files(path: Path) -> None:
    path.mkdir()
    for number in range(limits.MAX_FILES + 1):
        (path / str(number)).touch()


_SPEECH = ["speech", "Ban cars", "--side", "for", "--extractor", "patterns", "--sources"]
_PINS = json.dumps({"sentences": ["A.", "B."], "before": [[0, 1]] * limits.MAX_PINNED})
_PAST: dict[str, tuple[list[str], Callable[[Path], object]]] = {
    "line.txt": (["order"], lambda path: _repeated(path, b"", b"word ", 300 * _MEGABYTE)),
    "line.jsonl": (["order"], lambda path: _repeated(path, b'{"text": "', b"word ", 300 * _MEGABYTE)),
    "file.csv": (["order"], lambda path: _repeated(path, b"sentence\n", b"It rains.\n", 260 * _MEGABYTE)),
    "unpacked.docx": (["order"], _bomb),
    "nested.html": (["order"], lambda path: path.write_text("<div>" * 100_000)),
    "nested.md": (["order"], lambda path: path.write_text("> " * 100_000 + "It rains.")),
    "pins.jsonl": (["order"], lambda path: path.write_text(_PINS)),
    "matrix.txt": (["search"], lambda path: _repeated(path, b"3000\n", b"1 " * 499 + b"1\n", 18 * _MEGABYTE)),
    "sources": (_SPEECH, _many_files),
}


def _word_file(paragraphs: Iterable[str]) -> bytes:
    import docx
    from docx.oxml import parse_xml

    document = docx.Document()
    end = document.element.body[-1]
    for paragraph in paragraphs:
        end.addprevious(parse_xml(f"<w:p {_W}><w:r><w:t>{paragraph}</w:t></w:r></w:p>"))
    document.save(stream := io.BytesIO())
    return stream.getvalue()


_WRITERS: dict[str, Callable[[list[str]], bytes]] = {
    "a.txt": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "one-line.txt": lambda paragraphs: " ".join(paragraphs).encode(),
    "a.md": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "a.html": lambda paragraphs: "<p>".join(paragraphs).encode(),
    "a.tsv": lambda paragraphs: "\n1\t".join(["n\ttext", *paragraphs]).encode(),
    "a.rtf": lambda paragraphs: ("{\\rtf1 " + "\\par ".join(paragraphs) + "}").encode(),
    "a.docx": _word_file,
}


def refusal_seconds(command: list[str]) -> float:
    started = time.perf_counter()
    done = subprocess.run(
        [*ORDERING, *command],
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (_CAP, _CAP)),
    )
    if done.returncode not in (1, 2) or not ("limit" in done.stderr or "nested" in done.stderr):
        raise click.ClickException(f"{command} was not refused for a limit: {done.stderr}")
    return time.perf_counter() - started


def reading_seconds(name: str, paragraphs: list[str]) -> float:
    data, seconds = _WRITERS[name](paragraphs), []
    for _ in range(3):
        started = time.perf_counter()
        list(ordering.read(io.BytesIO(data), name=name))
        seconds.append(time.perf_counter() - started)
    return min(seconds)


@click.command(help=__doc__)
def main() -> None:
    for name, (command, write) in _PAST.items():
        with TemporaryDirectory() as scratch:
            write(path := Path(scratch, name))
            click.echo(f"Refusing {name}: {against(refusal_seconds([*command, str(path)]), 2, 's')}")
    prose = (" ".join(text) for text in texts_of(5, 10_000))
    paragraphs = list(
        islice((each for each in prose if each.isascii() and set(each).isdisjoint("<&\\{}")), 200)
    )
    for name in _WRITERS:
        small, large = reading_seconds(name, paragraphs), reading_seconds(name, paragraphs * 10)
        click.echo(
            f"Ten times the input as {name}, in {large:.2f} s: {against(large / small, 12, 'times as long')}"
        )
    started = time.perf_counter()
    text = "\n".join(next(texts_of(20, 1))).encode()
    subprocess.run(
        [*ORDERING, "order", "--input", "lines", "--top", "1000"], input=text, capture_output=True, check=True
    )
    click.echo(f"--top 1000 on 20 sentences: {against(time.perf_counter() - started, 3, 's')}")


if __name__ == "__main__":
    main()
