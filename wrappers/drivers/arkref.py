"""The original ARKref (github.com/brendano/arkref), run through files from a folder that the user has built."""

import hashlib
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wrappers.common.errors import ToolFailed, ToolNotFound
from wrappers.common.files import sha256_of
from wrappers.common.process import last_words, run_tool
from wrappers.common.scratch import scratch_folder
from wrappers.corenlp.java import find_java

MOST_DOCUMENTS = 200  # in one call, whose command line names each, and may not pass 32 kB on Windows

_JAR = "arkref.jar"
_PROPERTIES = Path("config", "arkref.properties")
_MODEL_SETTING = re.compile(r"^[ \t]*supersenseModelFile[ \t]*[=:][ \t]*(.*?)\s*$", re.MULTILINE)
# Otherwise it sends the text to whatever listens on two local ports, and trusts the answer.
_NO_SERVERS = "\n\nparserServerPort = -1\nsupersenseServerPort = -1\n"
# With a missing or damaged model it carries on and exits 0, so each call also parses this.
_PROBE = "The teacher bought a house."
_NO_SUPERSENSE = "0"
# A % crashes its output, which is also not escaped. Its tokenizer is older than curly quotes.
_REPLACEMENTS = str.maketrans({"%": " percent ", "<": "(", ">": ")", "‘": "`", "’": "'", "“": '"', "”": '"'})
_MENTION = re.compile(r'<mention mentionid="\d+" entityid="([\d_]+)">')
_SECONDS_TO_START = 120
_SECONDS_FOR_A_DOCUMENT = 30


@dataclass(frozen=True, slots=True)
class Parse:
    """A sentence's lines in ARKref's .parse and .sst files."""

    tree: str
    supersenses: str

    @property
    def failed(self) -> bool:
        """Then the sentence has no mentions."""
        return not self.tree.startswith("PARSE\t")


def is_arkref(folder: Path) -> bool:
    """Return whether this is a copy of ARKref, built or not."""
    return os.path.isfile(folder / _PROPERTIES) or os.path.isfile(folder / _JAR)  # noqa: PTH113 - never raises


class ARKref:
    """Safe to share among threads. Nothing is written to its folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        if not (self._folder / _JAR).is_file():
            raise ToolNotFound(f"{folder} has no {_JAR}. Build ARKref with the build.sh in that folder.")
        try:
            self._properties = (self._folder / _PROPERTIES).read_text(encoding="latin-1")
        except OSError as error:
            raise ToolNotFound(
                f"cannot read {folder / _PROPERTIES}: {error.strerror}. Restore it from ARKref's repository."
            ) from error
        models = [self._folder / name for name in _MODEL_SETTING.findall(self._properties)]
        self._model = models[-1] if models and models[-1].is_file() else None

    @property
    def has_supersenses(self) -> bool:
        """Without that model, ARKref runs on but misses many links to people."""
        return self._model is not None

    def identity(self) -> str:
        return f"ARKref {self._checksum} {'with' if self.has_supersenses else 'without'} its supersense model"

    def parse(self, sentences: Sequence[str]) -> list[Parse]:
        """Parse and tag each sentence alone, which is the slow half of ARKref's work."""
        documents = [{".sent": [_plain(sentence)]} for sentence in [*sentences, _PROBE]]
        outputs, complaint = self._run(documents, ".parse", ".sst")
        *parses, probe = [Parse(tree, supersenses) for [tree], [supersenses] in outputs]
        if probe.failed:
            raise ToolFailed(
                f"ARKref cannot parse. Check the parserGrammarFile of {self._folder}. {complaint}"
            )
        tags = {token.rpartition("/")[2] for token in probe.supersenses.split()}
        if self.has_supersenses and tags <= {_NO_SUPERSENSE}:
            raise ToolFailed(
                f"ARKref cannot load {self._model}. Replace that file, or remove it to run without."
            )
        return parses

    def resolve(self, documents: Sequence[Sequence[Parse]]) -> list[list[list[str]]]:
        """Return the entity of each mention, by document and sentence. An entity's name holds in one document."""
        supplied = [
            {".parse": [parse.tree for parse in parses], ".sst": [parse.supersenses for parse in parses]}
            for parses in documents
        ]
        outputs, _ = self._run(supplied, ".tagged")
        return [[_MENTION.findall(line) for line in tagged] for [tagged] in outputs]

    @cached_property
    def _checksum(self) -> str:
        parts = [sha256_of(path) for path in (self._folder / _JAR, self._model) if path]
        return hashlib.sha256(" ".join([*parts, self._properties]).encode()).hexdigest()[:12]

    @cached_property
    def _java(self) -> Path:
        try:
            return find_java().path
        except ToolNotFound as error:
            raise ToolNotFound(f"ARKref runs on the same Java as CoreNLP. {error}") from error

    def _run(
        self, documents: Sequence[Mapping[str, Sequence[str]]], *wanted: str
    ) -> tuple[list[list[list[str]]], str]:
        """Run ARKref on documents given as lines by suffix. Return their `wanted` files' lines, and the log's end."""
        if not documents:
            return [], ""
        with scratch_folder() as scratch:  # a fresh one, because ARKref reuses any .parse that it finds
            if ".txt" in str(scratch) or ".sent" in str(scratch):
                raise ToolFailed(
                    f"ARKref cuts .txt and .sent out of paths such as {scratch}. Set TMPDIR to another folder."
                )
            stems = [scratch / str(number) for number in range(len(documents))]
            properties, log = scratch / "properties", scratch / "log"
            _write(properties, self._properties + _NO_SERVERS, "latin-1")
            for stem, files in zip(stems, documents, strict=True):
                for suffix, lines in files.items():
                    _write(stem.with_suffix(suffix), "".join(f"{line}\n" for line in lines), "utf-8")
            java = [str(self._java), "-Xmx1g", "-Dfile.encoding=UTF-8", "-cp", f"{_JAR}{os.pathsep}lib/*"]
            run_tool(
                [*java, "arkref.analysis.ARKref", "-propertiesFile", properties, "-input", *stems],
                log=log,
                stdout=scratch / "stdout",
                cwd=self._folder,
                timeout=_SECONDS_TO_START + _SECONDS_FOR_A_DOCUMENT * len(documents),
                scratch=scratch,
            )
            lengths = [len(next(iter(files.values()))) for files in documents]
            return [
                [_read(stem.with_suffix(suffix), length, log) for suffix in wanted]
                for stem, length in zip(stems, lengths, strict=True)
            ], last_words(log)


def _plain(sentence: str) -> str:
    printable = "".join(c if c.isprintable() else " " for c in sentence.translate(_REPLACEMENTS))
    return " ".join(printable.split()) or "."


def _write(path: Path, text: str, encoding: str) -> None:
    try:
        path.write_text(text, encoding=encoding, newline="\n")
    except OSError as error:
        raise ToolFailed(f"cannot write {path}: {error.strerror}. Set TMPDIR to another folder.") from error


def _read(path: Path, length: int, log: Path) -> list[str]:
    """Return the lines of an output file, after checking their number: ARKref exits 0 after several faults."""
    text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    *lines, unfinished = text.split("\n")
    if unfinished or len(lines) != length:
        raise ToolFailed(
            f"ARKref left {len(lines)} lines in a {path.suffix} file that needs {length}. {last_words(log)}"
        )
    return lines
