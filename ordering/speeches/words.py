"""Words: their base forms, and the lists that they are looked up in."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

_TOKEN = re.compile(r"(?:[^\W\d_]\.){2,}|[^\W_]+(?:'[^\W_]+)?|[^\w\s-]|(?<=\s)-+(?=\s)")
_IRREGULAR = {
    **{"children": "child", "women": "woman", "men": "man", "lives": "life", "criteria": "criterion"},
    **{"led": "lead", "lost": "lose", "made": "make", "given": "give", "gave": "give", "brought": "bring"},
    **{"built": "build", "kept": "keep", "held": "hold", "meant": "mean", "taught": "teach", "paid": "pay"},
    **{"forbidden": "forbid", "withdrawn": "withdraw", "broken": "break", "driven": "drive", "used": "use"},
    **{"using": "use", "dying": "die", "died": "die", "dies": "die", "fought": "fight", "taken": "take"},
}
# Each would otherwise become an unrelated word: "rights" is good news and "right" is not.
_WHOLE = frozenset(
    ["rights", "news", "means", "goods", "united", "housing", "willing", "hate", "rape", "care", "note"]
) | {"aide", "bare", "humane", "morale", "quite", "rationale", "severe", "vigilante"}
_BRITISH = re.compile(r"(?<=\w{3})is(?=e|ing|ation)|(?<=\w{3})our(?=s?$|abl|ed|ing|hood)")
_ENDING = re.compile(r"(?<=\w{3})(?:(?<![sui])s|(?<!e)ed|ing)$")
_SAME = 0.75  # of the words
_SHORT_FORMS = {"can't": "can", "won't": "will", "shan't": "shall"}


def tokens_of(text: str) -> list[str]:
    """Return the words and punctuation, without accents. A hyphen parts words, and "n't" becomes "not"."""
    plain = unicodedata.normalize("NFKD", text.replace("’", "'"))
    if not plain.isascii():
        plain = "".join(each for each in plain if unicodedata.category(each) not in ("Mn", "Cf"))
    tokens: list[str] = []
    for token in _TOKEN.findall(plain):
        if token.lower().endswith("n't"):
            tokens += [_SHORT_FORMS.get(token.lower(), token[:-3]), "not"]
        else:
            tokens.append(token.partition("'")[0].replace(".", "") or token)
    return tokens


@lru_cache(maxsize=1 << 16)
def base_of(word: str) -> str:
    """Return the form that all inflections share. Unlike a stem, it keeps "accountable" apart from "account"."""
    word = word.lower()
    word = _american(_IRREGULAR.get(word, word))
    if word in _WHOLE:
        return word
    word = re.sub(r"(?<=\w\w)ie[sd]$", "y", word)
    word = _ENDING.sub("", re.sub(r"(?<=\w{3}ing)s$", "", word))
    return re.sub(r"(?<=\w\w)(\w)\1$", r"\1", re.sub(r"(?<=\w{3})e$", "", word))


@lru_cache(maxsize=1 << 16)
def stem_of(word: str) -> str:
    """Return the stem, which joins derivations as the index does: "independent", "independence"."""
    if word.isupper() and len(word) <= 3:
        return word  # "US" is not "us"
    word = word.lower()
    return _stemmer()(_american(_IRREGULAR.get(word, word)))


@lru_cache(maxsize=1 << 14)
def stems_of(text: str) -> frozenset[str]:
    return frozenset(map(stem_of, tokens_of(text)))


@lru_cache(maxsize=1 << 14)
def content_of(text: str) -> frozenset[str]:
    """Return the stems of the words that are not function words."""
    tokens = tokens_of(text.lower())
    return frozenset(stem_of(token) for token in tokens if token.isalnum() and token not in FUNCTION_WORDS)


def repeats(text: str, other: str) -> bool:
    """Return whether two sentences have nearly the same words."""
    shorter, longer = sorted(map(content_of, (text, other)), key=len)
    # A short claim lies within many a longer sentence that says more.
    return len(shorter & longer) >= _SAME * len(shorter if len(shorter) >= 6 else longer)


def _american(word: str) -> str:
    return _BRITISH.sub(lambda found: "iz" if found[0] == "is" else "or", word)


def spellings_of(word: str) -> list[str]:
    """Return the forms to search for, where the index's stemmer would not join them."""
    word = word.lower()
    kin = [form for form, base in _IRREGULAR.items() if base == word] + [_IRREGULAR.get(word, word)]
    swaps = ((r"is(?=e|ing|ation)", "iz"), (r"iz(?=e|ing|ation)", "is"), (r"our\b", "or"), (r"or\b", "our"))
    return sorted({word, *kin, *(re.sub(rf"(?<=\w{{3}}){old}", new, word) for old, new in swaps)})


@cache
def _stemmer() -> Callable[[str], str]:
    from snowballstemmer.english_stemmer import EnglishStemmer  # nltk's takes seconds to import

    stem: Callable[[str], str] = EnglishStemmer().stemWord
    return stem


_LISTS = tomllib.loads((Path(__file__).parent / "data" / "words.toml").read_text(encoding="utf-8"))


def _bases(name: str) -> frozenset[str]:
    return frozenset(map(base_of, _LISTS[name].split()))


PROMOTE, SUPPRESS, FIGHTS, WRONGS = map(_bases, ("promote", "suppress", "fights", "wrongs"))
HURTS, SHIELDS, BETTERS, WORSENS = map(_bases, ("hurts", "shields", "betters", "worsens"))
CURBS, CURBING_VERBS, BACKING = map(_bases, ("curbs", "curbing_verbs", "backing"))
GOOD, BAD, TOPICAL, VAGUE = map(_bases, ("good", "bad", "topical", "vague"))
# These are looked up as written, in lower case.
NEGATIONS, FUNCTION_WORDS, AUXILIARIES = (
    frozenset(_LISTS[name].split()) for name in ("negations", "function_words", "auxiliaries")
)
