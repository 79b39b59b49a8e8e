"""Parsed sentences, written as `word/TAG/head/relation`, then `/ENTITY` if any. Heads count from 1; 0 is the root."""

import dataclasses

from ordering.paragraph import Sentence

LEMMAS = {"said": "say", "rains": "rain", "seems": "seem"}


def parsed(notation):
    tokens = [(*token.split("/"), "O")[:5] for token in notation.split()]
    words, tags, heads, relations, entities = zip(*tokens, strict=True)
    lemmas = tuple(LEMMAS.get(word, word.lower()) for word in words)
    return Sentence(
        " ".join(words), words, lemmas, tags, entities, tuple(int(h) - 1 for h in heads), relations
    )


def subject(*words, tag="NN", entity="O"):
    """The sentence "WORDS failed ." Its first word may be a determiner, and its last is the head."""
    head = len(words)
    modifier = f"NNP/{head}/compound/{entity}" if tag == "NNP" else f"JJ/{head}/amod"
    before = [
        f"{word}/DT/{head}/det" if word in ("A", "The") else f"{word}/{modifier}" for word in words[:-1]
    ]
    rest = f"{words[-1]}/{tag}/{head + 1}/nsubj/{entity} failed/VBD/0/root ././{head + 1}/punct"
    return parsed(" ".join([*before, rest]))


def pronoun(word):
    return subject(word, tag="PRP")


def person(name):
    return subject(*name.split(), tag="NNP", entity="PERSON")


def organisation(name):
    return subject(*name.split(), tag="NNP", entity="ORGANIZATION")


def place(name):
    return subject(*name.split(), tag="NNP", entity="LOCATION")


def thing(phrase):
    return subject(*phrase.split(), tag="NNS" if phrase.endswith("s") else "NN")


def both_ways(resolver, first, second):
    """Chains and words for "first then second", and for the reverse."""
    [counts] = resolver.count([[first, second]])
    return counts[0, 1].tolist(), counts[1, 0].tolist()


def saying(text):
    """The slow resolvers read only the text."""
    return dataclasses.replace(pronoun("It"), text=text)


FIRST = saying("Peter Holt is running a small bakery in Leeds.")
SECOND = saying("He was trained in Paris.")
