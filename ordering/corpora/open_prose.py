"""Open prose: openly licensed paragraphs of nine genres, in a file for each publisher."""

import lzma

import msgspec

from ordering.corpora.cleaning import with_full_stop
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.sources import Source, locate_all, reading

# Each file's name, and the GitHub repository that its text comes from.
_REPOSITORIES = {
    "18f": "18F/18f.gsa.gov",
    "acl-abstracts": "marcschulder/acl-anthology",
    "books-children": "standardebooks",
    "books-essay": "standardebooks",
    "books-fiction": "standardebooks",
    "cookery-books": "GITenberg",
    "digitalgov": "GSA/digitalgov.gov",
    "elife": "elifesciences/elife-articles",
    "medquad": "abachaa/MedQuAD",
    "office-support": "MicrosoftDocs/OfficeDocs-Support",
    "pm-releases": "wragge/pm-transcripts",
    "pm-speeches": "wragge/pm-transcripts",
    "pratham-stories": "global-asp/pb-source",
    "recipes": "ronaldl29/public-domain-recipes",
    "state-of-the-union": "statsmaths/sotu",
    "wikinews": "vanatteveldt/wikinews",
}
FILES = {
    name: Source(
        f"Open prose ({name})",
        f"open-prose/{name}.jsonl.xz",
        f"https://github.com/{repository}",
        by_hand="Make it, as docs/data.md describes, from",
    )
    for name, repository in _REPOSITORIES.items()
}
HELD_OUT = ("18f", "recipes")  # no bundled model is trained on these


class _Paragraph(msgspec.Struct):
    id: str
    document: str
    sentences: list[str]


def read_open_prose(name: str) -> Corpus:
    """Return the corpus `open-prose`, or `open-prose-FILE` for one held-out file."""
    files = list(FILES) if name == "open-prose" else [name.removeprefix("open-prose-")]
    locate_all([FILES[file] for file in files])
    return Corpus(name, tuple(text for file in files for text in read_file(file)))


def read_file(name: str) -> list[Text]:
    with reading(FILES[name]) as path:
        paragraphs = msgspec.json.Decoder(_Paragraph).decode_lines(lzma.decompress(path.read_bytes()))
    return [
        Text(each.id, tuple(map(with_full_stop, each.sentences)), group=each.document) for each in paragraphs
    ]
