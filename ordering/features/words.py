"""Extracts what features count from a sentence: its words, word classes, halves and dependencies."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from ordering.paragraph import Sentence

WordClass = Literal["noun", "verb", "modifier"]
Terms = Callable[[Sentence], list[str]]

# The three classes j of overlap_j (Yanase et al. section 4.2; Tan et al. section 3.2).
TAG_PREFIXES: dict[WordClass, tuple[str, ...]] = {"noun": ("NN",), "verb": ("VB",), "modifier": ("JJ", "RB")}


def word_positions(sentence: Sentence) -> tuple[int, ...]:
    """Return the positions of the tokens that are not punctuation."""
    return _word_positions(sentence.words)


@lru_cache(maxsize=1024)  # every feature of a text asks again
def _word_positions(tokens: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(at for at, token in enumerate(tokens) if token.isalnum() or any(map(str.isalnum, token)))


def lower_words(sentence: Sentence) -> list[str]:
    return [sentence.words[position].lower() for position in word_positions(sentence)]


def word_lemmas(sentence: Sentence) -> list[str]:
    return [sentence.lemmas[position] for position in word_positions(sentence)]


def class_lemmas(sentence: Sentence, word_class: WordClass) -> list[str]:
    prefixes = TAG_PREFIXES[word_class]
    return [
        lemma for lemma, tag in zip(sentence.lemmas, sentence.tags, strict=True) if tag.startswith(prefixes)
    ]


def dependencies(sentence: Sentence) -> list[str]:
    """Return "head relation dependent" for each arc that leaves a verb or a noun (Lapata 2003)."""
    return [
        f"{sentence.lemmas[head]} {relation} {lemma}"
        for lemma, head, relation in zip(sentence.lemmas, sentence.heads, sentence.relations, strict=True)
        if head >= 0 and relation != "punct" and sentence.tags[head].startswith(("NN", "VB"))
    ]


def halves(sentence: Sentence) -> tuple[Sentence, Sentence]:
    """Return former(s) and latter(s), cut at the most central comma, or else at the middle word."""
    words = word_positions(sentence)
    if not words:
        return sentence, sentence
    commas = [position for position in range(words[0], words[-1]) if sentence.words[position] == ","]
    centre = (words[0] + words[-1]) / 2
    cut = min(commas, key=lambda comma: abs(comma - centre)) if commas else words[len(words) // 2]
    return _part(sentence, slice(cut)), _part(sentence, slice(cut, None))


def _part(sentence: Sentence, span: slice) -> Sentence:
    words = sentence.words[span]
    return Sentence(" ".join(words), words, sentence.lemmas[span], sentence.tags[span])
