import io

import ordering
from ordering import Record
from ordering.readers.sources import read_documents

A, B, C = "Cars are loud, and they smell.", "The café’s terrace is empty.", "“Enough,” said the owner."
D, E = "Zoos save species.", "They also teach children."


def read(data, name="input", kind="auto", **options):
    data = data.encode() if isinstance(data, str) else data
    return ordering.read(io.BytesIO(data), name=name, input=kind, errors="return", **options)


def records(data, name="input", **options):
    return list(read(data, name, **options))


def texts(data, name="input", **options):
    """Each text's sentences, or the BadRecord in its place."""
    return [list(r.sentences) if isinstance(r, Record) else r for r in records(data, name, **options)]


def documents(folder, name, data):
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return list(read_documents(folder / name))


def quoted(folder, name, data):
    """The sentences of a file that is read as a source."""
    return [sentence.text for document in documents(folder, name, data) for sentence in document.sentences]
