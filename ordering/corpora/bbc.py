"""BBC News, 2004 and 2005: the openings of its articles, and their paragraphs."""

import re
from dataclasses import dataclass

from ordering.corpora import duplicates
from ordering.corpora.archives import read_members
from ordering.corpora.cleaning import content_id, is_finished, space_sentences, tidy, with_full_stop, words_of
from ordering.corpora.corpus import Text
from ordering.corpora.sources import BBC, reading
from ordering.readers.full_stops import split_corpus_text

_MEMBERS = r"(?:business|entertainment|politics|sport|tech)/\d+\.txt"
_WINDOWS = {"bbc": (0, 5), "bbc-control": (1, 6), "bbc-seven": (0, 7)}
_CONTINUATION = re.compile(r"[a-z]+\b|[:,;(]|- [a-z]")


@dataclass(frozen=True, slots=True)
class Article:
    file: str
    headline: str
    paragraphs: tuple[tuple[str, ...], ...]

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(sentence for paragraph in self.paragraphs for sentence in paragraph)


def read_bbc() -> dict[str, list[Text]]:
    with reading(BBC) as archive:
        articles = [clean_article(file, raw) for file, raw in read_members(archive, _MEMBERS).items()]
    twins = duplicates.near_duplicates([" ".join(article.sentences) for article in articles])
    twins += duplicates.same_key([" ".join(words_of(article.headline)) for article in articles])
    kept = [articles[index] for index in duplicates.distinct(len(articles), twins)]
    corpora = {name: _windows(kept, *window) for name, window in _WINDOWS.items()}
    corpora["bbc-duplicates"] = _windows(articles, *_WINDOWS["bbc"])
    corpora["bbc-paragraphs"] = [
        Text(content_id("bbc", [article.file, *paragraph]), paragraph, group=_article_id(article))
        for article in kept
        for paragraph in article.paragraphs
        if len(paragraph) >= 2
    ]
    return corpora


def clean_article(file: str, raw: str) -> Article:
    headline, *lines = [tidy(line).replace("''", '"') for line in raw.split("\n") if line.strip()] or [""]
    paragraphs = map(_paragraph, lines, [*lines[1:], ""])
    return Article(file, headline, tuple(filter(None, paragraphs)))


def _paragraph(line: str, following: str) -> tuple[str, ...]:
    """Return the whole sentences of a line. Where the crawl lost a name, it broke the line in mid-sentence."""
    if _is_list(line):
        return ()
    sentences = split_corpus_text(space_sentences(line.removesuffix(' "')))
    if _CONTINUATION.match(line):
        del sentences[0]
    if sentences and not is_finished(last := sentences[-1]):
        is_caption = len(sentences) == 1 or len(last.split()) < 8
        if is_caption or last.endswith(":") or _CONTINUATION.match(following):
            del sentences[-1]
    return tuple(map(with_full_stop, sentences))


def _is_list(line: str) -> bool:
    """Return whether the line is a bullet, or nearly all names, as a team sheet is."""
    words = line.split()
    names_only = 4 * sum(word.islower() for word in words) < len(words) and not line.startswith('"')
    return line.startswith("- ") or names_only


def _article_id(article: Article) -> str:
    return content_id("bbc", [article.file])


def _windows(articles: list[Article], start: int, stop: int) -> list[Text]:
    return [
        Text(_article_id(article), article.sentences[start:stop])
        for article in articles
        if len(article.sentences) >= stop
    ]
