"""A cache of cleaned corpora, because cleaning the large ones takes several seconds."""

import logging
from collections.abc import Callable
from pathlib import Path

import msgspec

from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.sources import Source, how_to_get, locate, reading
from ordering.errors import ResourceError
from ordering.readers import full_stops
from ordering.storage.code_digest import code_digest
from wrappers.common.files import cache_home, sha256_of, write_text

_log = logging.getLogger(__name__)


def cleaned(name: str, source: Source, read: Callable[[], dict[str, list[Text]]]) -> Corpus:
    """Return one of the corpora that `read` makes from `source`. On a cache miss, all of them are stored."""
    key = _key(source)
    texts = _load(name, key)
    if texts is None:
        _log.info("Cleaning %s", source.title)
        # Sorted by id, the order of the texts says nothing about their topic or their place in an article.
        corpora = {each: sorted(members, key=lambda text: text.id) for each, members in read().items()}
        _store(corpora, key)
        texts = corpora[name]
    if not texts:
        raise ResourceError(
            f"{locate(source)} holds no usable text for {name}. Remove it. {how_to_get(source)}"
        )
    return Corpus(name, tuple(texts))


def _key(source: Source) -> str:
    """Return a hash of the archive, the splitter and this folder's code, which includes the cache's format."""
    code = [*Path(__file__).parent.glob("*.py"), Path(full_stops.__file__)]
    with reading(source) as archive:
        return sha256_of(archive) + code_digest(code, ["sentencex"])


def _path(name: str) -> Path:
    return cache_home() / "corpora" / f"{name}.json"


def _load(name: str, key: str) -> list[Text] | None:
    try:
        stored_key, texts = msgspec.json.decode(_path(name).read_bytes(), type=tuple[str, list[Text]])
    except (OSError, ValueError, msgspec.DecodeError) as error:
        _log.debug("No usable copy of %s in the cache: %s", name, error)
        return None
    return texts if stored_key == key else None


def _store(corpora: dict[str, list[Text]], key: str) -> None:
    try:
        for name, texts in corpora.items():
            _path(name).parent.mkdir(parents=True, exist_ok=True)
            write_text(_path(name), msgspec.json.encode((key, texts)).decode())
    except OSError as error:
        _log.warning("Cannot keep the cleaned corpus, so it will be cleaned again next time: %s", error)
