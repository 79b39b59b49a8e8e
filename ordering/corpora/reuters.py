"""Reuters-21578: the first three to eight sentences of each story, since most paragraphs hold only one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from ordering.corpora import duplicates
from ordering.corpora.archives import read_members
from ordering.corpora.cleaning import content_id, is_finished, tidy
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.sources import REUTERS, reading
from ordering.readers.full_stops import split_corpus_text

_FEWEST, _MOST = 3, 8
_STORY_NUMBERS = range(1, 21_579)  # NEWID, which numbers the stories in the order of the wire

# No XML parser accepts these files, which refer to control characters.
_STORY = re.compile(r'NEWID="(\d+)">(?:[^<]++|<(?!BODY>|/REUTERS>))*+<BODY>(.*?)</BODY>', re.DOTALL)
_SIGN_OFF = re.compile(r"(?:\s(?:reuters?|more))?\s*(?:&#3;)?\s*\Z", re.IGNORECASE)
_INDENT = re.compile(r"\n(?= {2})")
_COLUMNS = re.compile(r"\S {3,}\S.*\S {2,}\S|\d\w*\s+(?:[a-z]+\s+){0,2}vs\s|^NOTE\b")
_TICKER = re.compile(
    r" ?<[A-Z0-9.& ]{1,10}(?:[a-z]{1,3}\.[A-Z]+|\.[a-z]+)?>| ?(?:\(|\[)[A-Z]{2,5}\.[A-Z]{1,2}\b[)\]]?"
)
# The wire service's software put a capital after every full stop, as in "the U.S. And Japan".
_FALSE_CAPITAL = re.compile(
    r"(?<=[A-Z]\.[A-Z]\. )(?:And|Or|Of|To|From|With|For|At|On|By|Over|That|Which|Than|Is|Are|Was"
    r"|Were|Has|Have|Had|Does|Did|Will|Would|Should|Could|Can|May|Might|Must)\b"
    r"|(?<=The U\.[SK]\. )(?:Also|Now|Still|In|As)\b"
)
_NOT_PROSE = re.compile(r"[^A-Z\d\"'(]|[^a-z]*$|Reuter\W*$|\(?Correct(?:s|ing) ")


def read_reuters() -> dict[str, list[Text]]:
    with reading(REUTERS) as archive:
        files = read_members(archive, r"reut2-\d+\.sgm").values()
    texts = [
        Text(_story_id(number), sentences)
        for file in files
        for number, body in _STORY.findall(file)
        if len(sentences := clean_story(body)) >= _FEWEST
    ]
    twins = duplicates.near_duplicates([" ".join(text.sentences) for text in texts])
    return {
        "reuters": [texts[index] for index in duplicates.distinct(len(texts), twins)],
        "reuters-duplicates": texts,
    }


def first_stories(distinct: Corpus, repeated: Corpus, count: int) -> tuple[Corpus, Corpus]:
    """Return the wire's first `count` distinct stories, and the same stretch of the wire with its repeats.

    A corpus lists its texts by a hash, so a slice of it would part most repeated stories from their twins.
    """
    numbers = {_story_id(str(number)): number for number in _STORY_NUMBERS}
    last = sorted(numbers[text.id] for text in distinct.texts)[:count][-1]

    def up_to_last(corpus: Corpus) -> Corpus:
        return replace(corpus, texts=tuple(text for text in corpus.texts if numbers[text.id] <= last))

    return up_to_last(distinct), up_to_last(repeated)


def _story_id(number: str) -> str:
    return content_id("reuters", [number])


def clean_story(body: str) -> tuple[str, ...]:
    """Return a story's first sentences, up to any table, heading or note, so that they have no gap."""
    sentences = _sentences(body[:-30] + _SIGN_OFF.sub("", body[-30:]))
    return tuple(islice(takewhile(lambda sentence: not _NOT_PROSE.match(sentence), sentences), _MOST))


def _sentences(body: str) -> Iterator[str]:
    for wrapped in _INDENT.split(body):
        # A ticker follows a company's first mention only, which would mark the opening sentence.
        paragraph = re.sub("[<>]", "", _TICKER.sub("", tidy(wrapped)))
        if _COLUMNS.search(wrapped.strip()) or not is_finished(paragraph):
            return
        paragraph = _FALSE_CAPITAL.sub(lambda word: word[0].lower(), paragraph)
        yield from split_corpus_text(paragraph)
