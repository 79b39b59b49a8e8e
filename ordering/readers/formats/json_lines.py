"""Find the records in JSON Lines, which is streamed, or in a JSON array or indented objects."""

import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, chain, islice

from ordering.errors import BadRecord, InputError, ReadError
from ordering.limits import MAX_NESTING
from ordering.readers.decoding import Line
from ordering.readers.input_file import InputFile
from ordering.readers.quotable import SOURCE_FIELDS, field_sentences
from ordering.readers.record_parser import RecordParser, is_absent, sentence_text, shown
from ordering.record import Record

Maker = Callable[[object, int], Record]  # from a parsed value and its line; raises InputError

_JUNK_LINES = 9  # such as a program's banner, before the first record
_OPENING = re.compile(
    r"""\s*(?:\{\s*+(?:["'“]|\w+\s*:|\}?\s*$)"""  # an object
    r"""|\[\s*+(?:[{"]|\[\s*+(?:[{"]|$)|\]?\s*$))"""  # an array, but not "[Applause]" or "[1]"
)
_RECORD = re.compile(r'\s*\{.*"(?:sentences|text)"\s*:', re.IGNORECASE)
_ARRAY_OF_RECORDS = re.compile(r'\[(?!\s*")')  # as against a bare list of sentences
_BETWEEN = re.compile(r"[\s,\ufeff]*")
_ID = re.compile(r'\{\s*"id"\s*:\s*("[^"\\\ufffd]*"|-?(?:0|[1-9]\d{0,17}))\s*[,}]', re.IGNORECASE | re.ASCII)
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Return the pairs as a dict. Raise ValueError for a repeated key, of which Python would keep only the last."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {json.dumps(key)} is given twice")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=unique_keys, strict=False)  # allows a typed tab in a string


def is_json(first: str, following: Iterator[str], *, quoting: bool) -> bool:
    """Return whether a file with these lines is meant as JSON, even if it is broken."""
    if quoting:  # prose can open with a bracket and a quotation mark, or show a record as an example
        return bool(_OPENING.match(first)) and not first.replace(" ", "").startswith('["')
    return bool(_OPENING.match(first)) or any(
        map(_RECORD.match, chain([first], islice(following, _JUNK_LINES)))
    )


def read_records(file: InputFile) -> tuple[str, Iterator[Record | BadRecord]]:
    if file.one_text:
        cause = 'each JSON record is a text of its own; drop --one-text, or merge their "sentences"'
        raise ReadError(file.name, cause)
    return read_json(file, _source_record if file.quoting else RecordParser(file.name).parse)


def read_json(file: InputFile, make: Maker) -> tuple[str, Iterator[Record | BadRecord]]:
    """Return a description, and what `make` gives for each value of the file."""
    lines = file.lines()
    filled = (line for line in lines if not _BETWEEN.fullmatch(line.text))
    head = list(islice(filled, 1))
    opening = head[0].text.strip() if head else "null"
    whole = bool(_ARRAY_OF_RECORDS.match(opening) and _OPENING.match(opening))
    if not whole and _is_unfinished(opening):
        # Either an indented object or JSON Lines whose first record is cut short: the next line tells.
        head += islice(filled, 1)
        whole = not (head[-1].text.startswith("{") and head[-1].text.rstrip().endswith("}"))
    if whole:
        file.hold()
        return "read as JSON", _Document([*head, *lines], make).records()
    return "read as JSON Lines", (
        record for line in chain(head, filled) for record in _line_records(line, make)
    )


def _is_unfinished(text: str) -> bool:
    try:
        _DECODER.decode(text)
    except json.JSONDecodeError as error:
        return error.pos == len(text)
    except (ValueError, RecursionError):
        pass
    return False


def _line_records(line: Line, make: Maker) -> Iterator[Record | BadRecord]:
    """Yield the line's record, or several where files that lack a final line end were concatenated."""
    text = line.text
    if line.fault:
        yield BadRecord(_salvaged_id(text.lstrip()), line.number, line.fault)
        return
    start = _skip(text, 0)
    while start < len(text):
        try:
            value, end = _DECODER.raw_decode(text, start)
            following = _skip(text, end)
            if following < len(text) and not (isinstance(value, dict) and text[following] == "{"):
                raise json.JSONDecodeError("Extra data", text, following)
        except (ValueError, RecursionError) as error:
            place = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
            yield BadRecord(_salvaged_id(text, start), line.number, _complaint(error, place))
            return
        yield _record(value, text[start:end], line.number, make)
        start = following


class _Document:
    """JSON that spans lines, parsed one record at a time so that a broken one costs only itself."""

    def __init__(self, lines: list[Line], make: Maker) -> None:
        self._lines, self._make = lines, make
        self._text = "\n".join(line.text for line in lines)
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines[:-1])]

    def records(self) -> Iterator[Record | BadRecord]:
        text, position, in_array = self._text, 0, False
        while (position := _skip(text, position)) < len(text):
            if text[position] == "]" if in_array else _ARRAY_OF_RECORDS.match(text, position):
                in_array = not in_array
                position += 1
                continue
            record, end = self._parse(position)
            yield record
            if end is None:
                return
            position = end
        if in_array:
            cause = 'the array has no closing "]", so the file may have been cut short'
            yield BadRecord(None, self._lines[self._row(len(text.rstrip()))].number, cause)

    def _parse(self, start: int) -> tuple[Record | BadRecord, int | None]:
        """Return the record at `start`, and where to go on, if anywhere."""
        row = self._row(start)
        number = self._lines[row].number
        try:
            value, end = _DECODER.raw_decode(self._text, start)
        except (ValueError, RecursionError) as error:
            place = ""
            if isinstance(error, json.JSONDecodeError):
                place = f" at line {self._lines[self._row(error.pos)].number}, column {error.colno}"
            resume = self._next_record(row)
            cause = _complaint(error, place) + ("; nothing after it was read" if resume is None else "")
            return BadRecord(_salvaged_id(self._text, start), number, cause), resume
        source = self._text[start:end]
        for line in self._lines[row : self._row(end) + 1]:
            if line.fault and "\ufffd" in source:
                return BadRecord(_salvaged_id(source), line.number, line.fault), end
        return _record(value, source, number, self._make), end

    def _next_record(self, row: int) -> int | None:
        """Return the next object that opens a line and is indented no deeper than the broken one."""
        broken = self._lines[row].text
        depth = len(broken) - len(broken.lstrip(" \t["))
        opening = re.compile(rf"\n[ \t]{{0,{depth}}}(?:\}},\s*)?(?=\{{)")
        found = opening.search(self._text, self._starts[row])
        return found.end() if found else None

    def _row(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1


def _skip(text: str, position: int) -> int:
    between = _BETWEEN.match(text, position)
    return between.end() if between else position


def _record(value: object, source: str, line: int, make: Maker) -> Record | BadRecord:
    if _SURROGATE.search(source):
        try:
            json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            half = json.dumps(error.object[error.start])
            cause = f"{half} is half of a character, perhaps an emoji that was cut; remove it"
            return BadRecord(_salvaged_id(source), line, cause)
    try:
        if source.count("[") + source.count("{") > MAX_NESTING and _is_too_deep(value):
            raise InputError(f"a value is nested more than {MAX_NESTING} levels deep; flatten it")
        return make(value, line)
    except InputError as error:
        ids = (
            [item for key, item in value.items() if key.strip().lower() == "id"]
            if isinstance(value, dict)
            else []
        )
        return BadRecord(ids[0] if ids and not _is_too_deep(ids) else None, line, str(error))


def _is_too_deep(value: object) -> bool:
    """Python can parse JSON that is nested too deeply for it to print again."""
    level = [value]
    for _ in range(MAX_NESTING + 1):
        nested = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, list | dict)
        )
        level = list(chain.from_iterable(nested))
    return any(isinstance(each, list | dict) for each in level)


def _source_record(value: object, line: int) -> Record:
    """Return a record to quote from. It may have no sentences, and keys such as "first" mean nothing here."""
    given = value if isinstance(value, dict) else {"sentences" if isinstance(value, list) else "text": value}
    fields = {key.strip().lower(): item for key, item in given.items()}
    name = next((fields[key] for key in ("id", "_id", "doc_id") if not is_absent(fields.get(key))), None)
    keys = [key for key in ("sentences", "sentence", "text", *SOURCE_FIELDS) if key in fields]
    if not keys:
        raise InputError(f'the record needs "sentences" or "text"; its keys are {shown(list(given))}')
    key = next((key for key in keys if not is_absent(fields[key]) and fields[key] not in ("", [])), None)
    content = [] if key is None else fields[key]
    if not isinstance(content, str | list):
        raise InputError(f'"{key}" must be a string or a list, not {shown(content)}')
    items = [content] if isinstance(content, str) else content
    texts = [text for index, item in enumerate(items) if (text := sentence_text(item, index)).strip()]
    is_split = key == "sentences" and isinstance(content, list)
    return Record(
        tuple(texts if is_split else chain.from_iterable(map(field_sentences, texts))), (), line, name
    )


def _salvaged_id(text: str, start: int = 0) -> object | None:
    """Return the id of a record that cannot be parsed, if it comes first and is intact."""
    found = _ID.match(text, start)
    return _DECODER.decode(found[1]) if found else None


def _complaint(error: Exception, place: str) -> str:
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply"
    reason = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else str(error)
    return f"not valid JSON{place}: {reason[0].lower()}{reason[1:]}"
