"""A speech as a page that needs no server or network."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from ordering.escaping import one_line
from ordering.speeches import wording
from ordering.speeches.draft import Draft, Workings
from ordering.speeches.formats.layout import Line, lay_out, legend, note_on

_STYLE = Path(__file__).parents[1] / "data" / "page.css"


def as_html(draft: Draft, workings: Workings | None) -> str:
    title = wording.title(draft)
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        _tag("title", title),
        f"<style>\n{_STYLE.read_text(encoding='utf-8')}</style>\n</head>\n<body>\n<main>",
        _tag("h1", title),
        *([_tag("p", draft.shortfall, "shortfall")] if draft.shortfall else []),
        *_speech(draft, explain=bool(workings)),
        "</main>",
        *(_workings(workings) if workings else ()),
        "<footer>",
        _tag("p", f"{legend(draft, 'words in italics')} Extractor: {draft.extractor}."),
        _tag("p", draft.signature, "signature"),
        "</footer>\n</body>\n</html>\n",
    ]
    return "\n".join(parts)


def _speech(draft: Draft, *, explain: bool) -> Iterator[str]:
    for line in lay_out(draft):
        if not isinstance(line, Line):
            yield _tag(f"h{line.level + 1}", line.text)
            continue
        notes: dict[str, int] = {}
        said = []
        for each in line.sentences:
            if each.source:
                number = notes.setdefault(note_on(each, explain=explain), len(notes) + 1)
                said.append(f"{_tag('span', wording.as_sentence(each.text), 'quote')}<sup>{number}</sup>")
            else:
                said.append(_tag("i", wording.as_sentence(each.text), "ours"))
        sources = f'<ol class="sources">{"".join(_tag("li", note) for note in notes)}</ol>' if notes else ""
        yield f"<section>\n<p>{' '.join(said)}</p>{sources}\n</section>"


def _workings(workings: Workings) -> Iterator[str]:
    yield f"<aside>\n<h2>How it was made</h2>{_tag('p', workings.census)}"
    for title, details in workings.stages:
        yield _tag("h3", title) + "".join(_tag("p", detail) for detail in details)
    for reason, dropped in workings.dropped.items():
        items = "".join(
            f"<li>{_tag('span', each.text)} {_tag('small', each.citation)}</li>" for each in dropped
        )
        yield f"<details>{_tag('summary', f'Dropped, {reason}: {len(dropped):,}')}<ul>{items}</ul></details>"
    yield "</aside>"


def _tag(name: str, text: str, style: str = "") -> str:
    opening = f'{name} class="{style}"' if style else name
    return f"<{opening}>{escape(one_line(text))}</{name}>"
