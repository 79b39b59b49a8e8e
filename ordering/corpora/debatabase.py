"""Debatabase, from the ArguAna Counterargs crawl: the points, and their rebuttals."""

import re
from dataclasses import replace
from itertools import takewhile

from ordering.corpora import duplicates
from ordering.corpora.archives import read_members
from ordering.corpora.citation_markers import without_item_label, without_markers
from ordering.corpora.cleaning import content_id, is_finished, space_sentences, tidy, with_full_stop
from ordering.corpora.corpus import Text
from ordering.corpora.motions import motion_groups, one_spelling
from ordering.corpora.references import cites, without_references
from ordering.corpora.sources import ARGUANA, reading
from ordering.readers.full_stops import split_corpus_text

_MEMBERS = r"02-extracted-arguments/.+/(?:thesis|(?:pro|con)/\w+-(?:point|counter))\.txt"
_LONGEST_TITLE = 400  # characters; a few points have no title
_POINTER = re.compile(r"\((?:[Aa]lso see|[Ss]ee|Refer to) [^()]*\)\.?|\((?:[A-Z]\S* ?)+\)\.?|Page \d+\.?")
_END_OF_POINT = {"improve this", "COUNTERPOINT"}  # page furniture; what follows is another text


def read_debatabase() -> dict[str, list[Text]]:
    with reading(ARGUANA) as archive:
        points, rebuttals = _texts(read_members(archive, _MEMBERS))
    texts = points + rebuttals
    twins = duplicates.near_duplicates([" ".join(text.sentences) for text in texts])
    groups = motion_groups(texts, twins)
    kept = duplicates.distinct(len(texts), twins)
    grouped = [replace(text, group=groups[text.motion]) for text in texts]
    return {
        "debatabase": [grouped[index] for index in kept if index < len(points)],
        "debatabase-rebuttals": [grouped[index] for index in kept if index >= len(points)],
    }


def clean_point(raw: str) -> tuple[str | None, tuple[str, ...]]:
    """Return a point's title, which is not part of the speech, and its sentences."""
    title, _, body = raw.strip().partition("\n")
    if title.startswith("COUNTERPOINT"):  # the rebuttal stands where the title should
        return None, clean_body(body)
    if len(title) > _LONGEST_TITLE:
        return None, clean_body(raw)
    return tidy(title), clean_body(body)


def clean_body(raw: str) -> tuple[str, ...]:
    """Return the sentences of a rebuttal, or of a point without its title."""
    lines = takewhile(lambda line: line not in _END_OF_POINT, filter(None, map(tidy, raw.split("\n"))))
    prose = [without_markers(without_item_label(line)) for line in without_references(list(lines))]
    sentences = (
        without_item_label(sentence)
        for paragraph in _rejoined(prose)
        if not _is_heading(paragraph)
        for sentence in split_corpus_text(space_sentences(paragraph))
    )
    return tuple(with_full_stop(sentence) for sentence in sentences if _is_speech(sentence))


def _rejoined(lines: list[str]) -> list[str]:
    """Join lines that were broken in the middle of a sentence."""
    paragraphs: list[str] = []
    for line in filter(None, lines):
        unfinished = paragraphs and not is_finished(paragraphs[-1])
        if unfinished and (line[0].islower() or paragraphs[-1][-1] == ","):
            paragraphs[-1] += f" {line}"
        else:
            paragraphs.append(line)
    return paragraphs


def _is_heading(paragraph: str) -> bool:
    return len(paragraph.split()) <= 8 and not is_finished(paragraph) and not re.search(r"\. |:$", paragraph)


def _is_speech(sentence: str) -> bool:
    return bool(re.search("[a-z]{2}", sentence)) and not cites(sentence) and not _POINTER.fullmatch(sentence)


def _texts(members: dict[str, str]) -> tuple[list[Text], list[Text]]:
    motions = one_spelling(
        {path.removesuffix("/thesis.txt"): tidy(raw) for path, raw in members.items() if "/thesis." in path}
    )
    points: list[Text] = []
    rebuttals: list[Text] = []
    seen = set()
    for path, raw in members.items():
        debate, side, _ = path.rsplit("/", 2)
        if path.endswith("thesis.txt") or debate not in motions or (motions[debate], raw) in seen:
            continue
        motion = motions[debate]
        seen.add((motion, raw))
        is_point = path.endswith("-point.txt")
        title, sentences = clean_point(raw) if is_point else (None, clean_body(raw))
        if not is_point:
            side = "con" if side == "pro" else "pro"  # a rebuttal argues for the other side
        if len(sentences) >= 2:
            identifier = content_id("point" if is_point else "rebuttal", sentences)
            text = Text(identifier, sentences, motion, title, side)
            (points if is_point else rebuttals).append(text)
    return points, rebuttals
