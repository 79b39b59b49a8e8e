"""Places each sentence of a source under its headings."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ordering.readers.sections import Section, section_under, split_label

TYPED = 10  # the level of a heading that is only a short line, and so lies below all that are marked up


class Setting(NamedTuple):
    """Where a sentence stands in its document."""

    paragraph: int = 0  # a paragraph, a list item or a line of notes
    place: str | None = None  # such as "line 12"
    listed: bool = False
    heading: str | None = None  # the nearest that names a topic, unless that is the title
    section: Section | None = None  # from the nearest heading or label that announces one
    title: str | None = None


class Located(NamedTuple):
    text: str
    page: int | None = None
    setting: Setting = Setting()


class Heading(NamedTuple):
    text: str
    level: float  # a greater one lies deeper


def under_headings(parts: Iterable[Located | Heading]) -> Iterator[Located]:
    """Yield the sentences, each with its heading, section and title."""
    above: list[tuple[Heading, Section | None]] = []
    title: Heading | None = None
    label, labelled = None, -1
    listed = list(parts)
    for at, part in enumerate(listed):
        if isinstance(part, Heading):
            heading = _nested(part, listed[at + 1 : at + 2])
            section = section_under(heading.text)
            title = heading if at == 0 and section is None else title
            above = [*(each for each in above if each[0].level < heading.level), (heading, section)]
            continue
        if found := split_label(part.text)[0]:
            label, labelled = found, part.setting.paragraph
        sections = [section for _, section in above if section]
        sections += [label] if label and labelled == part.setting.paragraph else []
        topics = [each.text for each, section in above if section is None and each is not title]
        setting = part.setting._replace(
            heading=topics[-1] if topics else None, section=_innermost(sections), title=title and title.text
        )
        yield part._replace(setting=setting)


def _nested(heading: Heading, following: Sequence[Located | Heading]) -> Heading:
    """Return a typed heading one level up if another comes straight after it, as "Cost" does after "AGAINST"."""
    is_parent = heading.level == TYPED and any(isinstance(each, Heading) for each in following)
    return heading._replace(level=TYPED - 1) if is_parent and section_under(heading.text) else heading


def _innermost(sections: Sequence[Section]) -> Section | None:
    """Return the section in force. Below a side, "Risks" are that side's point, and a counterpoint the other's."""
    found = None
    for section in sections:
        if not found or found.kind not in ("for", "against"):
            found = section
        elif section.kind == "counterpoint":
            found = found._replace(kind="against" if found.kind == "for" else "for")
        elif section.kind not in ("benefits", "harms"):
            found = section
    return None if found and found.kind == "plain" else found
