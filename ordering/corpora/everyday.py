"""Model-written stories, arguments, procedures and guides, which are installed with the package."""

from ordering.corpora.cleaning import content_id
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.sample import SAMPLE_FOLDER


def read_everyday(name: str) -> Corpus:
    texts = {}
    for path in sorted((SAMPLE_FOLDER / "everyday").glob("*.txt")):
        for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
            sentences = tuple(block.strip().splitlines())
            identifier = content_id(path.stem, sentences)
            texts[identifier] = Text(identifier, sentences, group=identifier)
    return Corpus(name, tuple(texts.values()))
