"""Texts of publishers that no bundled model was trained on. Settings are chosen on even ones and tested on odd."""

from ordering.corpora.registry import load_corpus
from ordering.corpora.shuffling import drawn

GENRES = {
    "arguments": "microtexts",
    "news": "bbc",
    "stories": "rocstories",
    "procedures": "open-prose-recipes",
    "guides": "open-prose-18f",
}
_SHORTEST, _LONGEST = 3, 8  # sentences; a longer text keeps its beginning


def unseen_texts(
    name: str, count: int, *, tuning: bool = False, shortest: int = _SHORTEST
) -> list[list[str]]:
    """Return up to `count` texts of the corpus, in their true order."""
    corpus = load_corpus(name)
    if corpus.splits:
        texts = [
            text for text in corpus.texts if text.id in corpus.splits["validation" if tuning else "test"]
        ]
    else:
        texts = list(corpus.texts[not tuning :: 2])
    usable = {text.id: list(text.sentences[:_LONGEST]) for text in texts if len(text.sentences) >= shortest}
    return [usable[each] for each in drawn(usable, 0)[:count]]
