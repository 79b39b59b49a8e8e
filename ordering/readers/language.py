"""A cheap test of whether a text is in English, good enough for a warning."""

import re
from collections.abc import Iterable
from itertools import islice, pairwise

_WORD = re.compile(r"[^\W\d_]+")
_LAST_LATIN = "\u024f"
_ENGLISH_WORDS = """
    the and of to that it for with are were be been this these those they their them he she his her we our you
    your not but or from by at on has have had would should could can will which who what when there than
    more if about its is was
"""
# Frequent words of other languages in the Latin alphabet, less those that English uses too.
_FOREIGN_WORDS = """
    le la les un une des du de et est sont que qui dans pour pas sur avec ce cette ces il ils elle nous au aux
    ne se leur mais très été être el los las una del es en por para como pero más muy su sus lo está y
    der das und ist nicht ein eine einen dem zu mit sich auf für von sie wir auch sind werden wird aber
    ich ihr ihre sein seine einer einem eines im zum zur vom beim bei nach aus über um durch gegen ohne oder wenn
    weil dass dann noch nur schon sehr mehr kein keine haben hatte waren wurde wurden kann muss soll sollte kam
    zuerst danach deshalb daher jedoch heute gestern niemand viele alle diese dieser wie als
    di che della è sono gli anche questo più nel si os uma não são da dos em ao mas também
    het een niet zijn voor ook dat op te zij wordt och att är inte som på av det og er ikke til af
    nie się jest że na jak był była bardzo dla je jsou ve bir bu için ile çok yang dan untuk tidak dengan ini itu
    ja ei ovat että az és hogy nem egy și în cu pe este của và là không
"""
_PARTICLES = frozenset(["de", "la", "le", "del", "della", "di", "da", "dos", "du", "el", "y"])
_ENGLISH = frozenset(_ENGLISH_WORDS.split())
_FOREIGN = frozenset(_FOREIGN_WORDS.split())


def _in_a_name(word: str, following: str) -> bool:
    return word in _PARTICLES and (following in _PARTICLES or following[:1].isupper())


def looks_english(sentences: Iterable[str]) -> bool:
    """Return False only on clear evidence of another language, so that notes, names and quotations pass."""
    split = [_WORD.findall(sentence[:500]) for sentence in islice(sentences, 20)]
    words, openers = [word for each in split for word in each], [each[0].lower() for each in split if each]
    letters = "".join(words)
    if not letters.isascii() and 2 * sum(letter > _LAST_LATIN for letter in letters) > len(letters):
        return False
    english = sum(word.lower() in _ENGLISH for word in words)
    # Capitalised words may be names: Los Angeles, Le Mans.
    plain = [
        word
        for word, following in pairwise([*words, ""])
        if word.islower() and not _in_a_name(word, following)
    ]
    foreign = [word for word in plain if word in _FOREIGN]
    # A sentence's first word is capitalised for another reason. With no English at all, two words are enough.
    foreign += [word for word in openers if word in _FOREIGN] if foreign else []
    if len(set(foreign)) >= (3 if english else 2) and len(foreign) > 2 * english:
        return False
    accented = sum(not word.isascii() for word in plain)
    return not (accented >= 4 and 5 * accented > len(plain) and accented > 4 * english)
