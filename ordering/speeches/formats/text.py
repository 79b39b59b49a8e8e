"""A speech as plain text, Markdown or JSON Lines."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from ordering.escaping import markdown, on_one_line
from ordering.speeches import wording
from ordering.speeches.draft import Draft, Paragraph, Sentence, Workings
from ordering.speeches.formats.layout import Line, lay_out, legend, note_on

_DROPPED_SHOWN = 5  # for each reason; the page has them all


def as_text(draft: Draft, workings: Workings | None) -> str:
    lines = [wording.title(draft)]
    for line in lay_out(draft):
        if isinstance(line, Line):
            lines += [""] * line.stands_apart
            for each in line.sentences:
                said = wording.as_sentence(each.text)
                lines.append(f"{said} [{each.citation}]" if each.source else f"+ {said}")
                lines += [f"    {each.reason}"] if workings and each.reason else []
        else:
            lines += ["", line.text]
    marked = any(each.startswith("+ ") for each in lines)
    lines += ["", *filter(None, [draft.shortfall, legend(draft, "lines marked +") if marked else None])]
    text = _joined([*lines, f"Extractor: {draft.extractor}."])
    return f"{text}\n{explanation(workings)}" if workings else text


def as_markdown(draft: Draft, workings: Workings | None) -> str:
    notes: dict[str, int] = {}

    def said(each: Sentence) -> str:
        text = markdown(wording.as_sentence(each.text))
        if not each.source:
            return f"*{text}*"
        return f"{text}[^{notes.setdefault(markdown(note_on(each, explain=bool(workings))), len(notes) + 1)}]"

    blocks = [f"# {markdown(wording.title(draft))}"]
    for line in lay_out(draft):
        if isinstance(line, Line):
            blocks.append(" ".join(map(said, line.sentences)))
        else:
            blocks.append(f"#{'#' * line.level} {markdown(line.text)}")
    blocks += ["---", *map(markdown, filter(None, [draft.shortfall, legend(draft, "words in italics")]))]
    if workings:
        blocks += [
            "## How it was made",
            "".join(f"    {line}\n" for line in explanation(workings).splitlines()),
        ]
    blocks += [f"[^{number}]: {note}" for note, number in notes.items()]
    return "\n\n".join(blocks) + "\n"


def explanation(workings: Workings) -> str:
    lines = []
    for number, (title, details) in enumerate(workings.stages, 1):
        lines += [f"{number}. {title}", *(f"   {detail}" for detail in details)]
    for reason, dropped in workings.dropped.items():
        lines += ["", f"Dropped, {reason}: {len(dropped):,}"]
        lines += [f"   {each.text} [{each.citation}]" for each in dropped[:_DROPPED_SHOWN]]
        if len(dropped) > _DROPPED_SHOWN:
            lines.append(f"   and {len(dropped) - _DROPPED_SHOWN:,} more, which --format html lists")
    return _joined(lines)


def as_records(draft: Draft, paragraphs: Sequence[Paragraph], *, explain: bool) -> Iterator[dict[str, Any]]:
    def sentence(each: Sentence) -> dict[str, object]:
        cited = {"text": each.text, "source": each.source, "page": each.page, "place": each.place}
        further = {"original": each.original, "reason": explain and each.reason}
        return {**cited, **{key: value for key, value in further.items() if value}}

    for each in paragraphs:
        yield {
            "value": each.value,
            "heading": each.heading,
            **({"rebuts": list(map(sentence, each.rebuts))} if each.rebuts else {}),
            "sentences": list(map(sentence, each.sentences)),
            "extractor": draft.extractor,
            "signature": draft.signature,
        }


def as_jsonl(draft: Draft, workings: Workings | None) -> str:
    records = as_records(draft, [*draft.paragraphs, *draft.rebuttal], explain=bool(workings))
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def _joined(lines: Sequence[str]) -> str:
    return "".join(f"{on_one_line(line)}\n" for line in lines)
