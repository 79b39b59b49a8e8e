"""Synonyms and sentiment words: WordNet with Hu and Liu's lists, or the sample's own small lists."""

import threading
import tomllib
import warnings
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ordering.corpora.sources import OPINION_LEXICON, WORDNET, locate
from ordering.errors import ResourceError
from wrappers.common.files import sha256_of

_SAMPLE = Path(__file__).parent / "data" / "sample-lexicon.toml"
_WORDNET_POS = {"noun": "n", "verb": "v"}
_nltk_lock = threading.RLock()  # nltk's readers seek in shared files


@dataclass(frozen=True, eq=False)
class Lexicon:
    identity: str
    positive: frozenset[str]
    negative: frozenset[str]
    synonyms: Callable[[str, str], frozenset[str]]  # of a lemma and its word class, without the lemma itself


def load_lexicon(name: str) -> Lexicon:
    with _nltk_lock:
        if name == "sample":
            return _sample_lexicon()
        return _full_lexicon(locate(WORDNET), locate(OPINION_LEXICON))


@cache
def _sample_lexicon() -> Lexicon:
    lists = tomllib.loads(_SAMPLE.read_text(encoding="utf-8"))
    related: dict[str, set[str]] = {}
    for words in lists["synonyms"]:
        for word in words:
            related.setdefault(word, set()).update(set(words) - {word})
    positive, negative = frozenset(lists["positive"]), frozenset(lists["negative"])
    return Lexicon("sample", positive, negative, lambda lemma, _: frozenset(related.get(lemma, ())))


@cache
def _full_lexicon(wordnet: Path, opinions: Path) -> Lexicon:
    @lru_cache(maxsize=200_000)
    def synonyms(lemma: str, word_class: str) -> frozenset[str]:
        with _nltk_lock:
            senses = _open_wordnet(wordnet).synsets(lemma, _WORDNET_POS[word_class])
        return frozenset(name.lower() for sense in senses for name in sense.lemma_names()) - {lemma}

    identity = f"wordnet-{sha256_of(wordnet)[:8]}+opinion-{sha256_of(opinions)[:8]}"
    positive, negative = _opinion_words(opinions, "positive"), _opinion_words(opinions, "negative")
    return Lexicon(identity, positive, negative, synonyms)


@cache
def _open_wordnet(archive: Path) -> Any:
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    class EnglishWordNet(WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "wordnet") -> None:
            """Skip the map for other languages, which takes seconds and looks in nltk's own folders."""

    nltk.data.path.append(str(archive.parent.parent))  # nltk opens files only below its search path
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", message="The multilingual functions")
            return EnglishWordNet(nltk.data.ZipFilePathPointer(str(archive), "wordnet/"), None)
    except (OSError, zipfile.BadZipFile) as error:
        raise ResourceError(
            f"{archive} is not a usable copy of WordNet ({error}); delete it and try again"
        ) from error


def _opinion_words(archive: Path, polarity: str) -> frozenset[str]:
    # Not through nltk, whose reader takes these UTF-8 files for Latin-2.
    try:
        with zipfile.ZipFile(archive) as files:
            lines = files.read(f"opinion_lexicon/{polarity}-words.txt").decode(errors="replace").splitlines()
    except (OSError, KeyError, zipfile.BadZipFile) as error:
        raise ResourceError(
            f"{archive} is not a usable opinion lexicon ({error}); delete it and try again"
        ) from error
    return frozenset(line.strip() for line in lines if line.strip() and not line.startswith(";"))
