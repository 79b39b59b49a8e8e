"""Opens a corpus by name, or makes one from the user's own well-ordered texts."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.registry import CORPUS_NAMES, load_corpus
from ordering.errors import BadRecord, InputError
from ordering.readers.input_file import InputFile
from ordering.readers.record_parser import RecordParser
from ordering.readers.texts import read_file, read_folder
from ordering.record import Record
from ordering.storage.model_folder import fingerprint

CorpusSource = str | Path | Iterable[Record | Iterable[Any] | Mapping[str, Any]]

_PINS = ("first", "last", "before", "chains", "blocks")

_log = logging.getLogger(__name__)


def open_corpus(source: CorpusSource, encoding: str | None = None) -> Corpus:
    """Return the corpus. A string is a corpus name if there is one by that name, else a path."""
    if isinstance(source, str) and source in CORPUS_NAMES:
        return load_corpus(source)
    if isinstance(source, bytes | Mapping) or not isinstance(source, Path | Iterable):
        raise InputError(f"a corpus is a name, a path or a list of texts, not {type(source).__name__}")
    if not isinstance(source, str | Path):
        return _corpus("texts", "the list", _listed(source))
    path = Path(os.path.expanduser(source))  # noqa: PTH111 - Path's own raises for an unknown user
    if not path.exists():
        raise InputError(f"{source} is not a file, a folder or a corpus name ({', '.join(CORPUS_NAMES)})")
    read = _in_folder if path.is_dir() else _in_file
    return _corpus(f"./{path.resolve().name}", str(path), read(path, encoding))


def _listed(paragraphs: Iterable[Any]) -> Iterator[Text]:
    parser = RecordParser()
    for number, given in enumerate(paragraphs):
        if isinstance(given, Mapping):  # pins mean nothing in training
            given = {key: value for key, value in given.items() if key not in _PINS}
        try:
            record = given if isinstance(given, Record) else parser.parse(given)
        except InputError as error:
            raise InputError(f"text {number}: {error}") from error
        yield _text(record, number)


def _in_file(path: Path, encoding: str | None) -> Iterator[Text]:
    for number, record in enumerate(read_file(InputFile(path, str(path), encoding=encoding)), 1):
        if isinstance(record, BadRecord):
            raise InputError(f"{path}, {record}")
        yield _text(record, number)


def _in_folder(folder: Path, encoding: str | None) -> Iterator[Text]:
    numbers: Counter[Path] = Counter()
    for path, record in read_folder(folder, encoding):
        numbers[path] += 1
        if isinstance(record, BadRecord):
            _log.warning("skipped %s, %s", path, record)
        else:
            yield _text(record, numbers[path], f"{path.relative_to(folder).as_posix()}#")


def _text(record: Record, number: int, prefix: str = "") -> Text:
    return Text(f"{prefix}{number if record.id is None else record.id}", record.sentences, record.motion)


def _corpus(name: str, place: str, found: Iterable[Text]) -> Corpus:
    everything = list(found)
    texts = [text for text in everything if len(text.sentences) > 1]
    if not texts:
        raise InputError(f"{place} holds no text of two or more sentences")
    if len(texts) < len(everything):
        _log.warning("left out %d texts of one sentence, which have no order", len(everything) - len(texts))
    repeated, count = Counter(text.id for text in texts).most_common(1)[0]
    if count > 1:
        raise InputError(f"{place}: {count} texts have the id {repeated!r}; ids must differ")
    # Copies share a group, so that no text is tested on a model that was trained on its twin.
    return Corpus(name, tuple(replace(text, group=fingerprint(text.sentences)) for text in texts))
