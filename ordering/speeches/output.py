"""A speech as text, JSON Lines or a page."""

import json
from collections.abc import Iterator
from html import escape
from pathlib import Path

from ordering.escaping import on_one_line, one_line
from ordering.speeches.compose import Draft
from ordering.speeches.explanation import census_line, citation, dropped_by_reason, stages
from ordering.speeches.extraction import Evidence
from ordering.speeches.index import Quote

_STYLE = Path(__file__).parent / "data" / "page.css"
_DROPPED_SHOWN = 5  # for each reason, as text; the page has them all


def as_text(speech: Draft, explain: bool) -> str:
    lines = [_title(speech)]
    for point in speech.points:
        lines += ["", _heading(point.value)]
        for each in point.sentences:
            lines.append(f"{each.quote.text} [{citation(each.quote)}]")
            if explain:
                lines.append(f"    {each.reason}")
    lines += ["", *filter(None, [speech.shortfall]), f"Extractor: {speech.extractor}."]
    text = "".join(f"{on_one_line(line)}\n" for line in lines)
    return f"{text}\n{explanation(speech)}" if explain else text


def explanation(speech: Draft) -> str:
    lines = []
    for number, (title, details) in enumerate(stages(speech), 1):
        lines += [f"{number}. {title}", *(f"   {detail}" for detail in details)]
    for reason, quotes in dropped_by_reason(speech).items():
        lines += ["", f"Dropped, {reason}: {len(quotes):,}"]
        lines += [f"   {quote.text} [{citation(quote)}]" for quote in quotes[:_DROPPED_SHOWN]]
        if len(quotes) > _DROPPED_SHOWN:
            lines.append(f"   and {len(quotes) - _DROPPED_SHOWN:,} more, which --format html lists")
    return "".join(f"{on_one_line(line)}\n" for line in lines)


def as_records(speech: Draft, explain: bool) -> list[dict[str, object]]:
    def sentence(each: Evidence) -> dict[str, object]:
        cited = {"text": each.quote.text, "source": each.quote.source, "page": each.quote.page}
        return {**cited, "reason": each.reason} if explain else dict(cited)

    made_by = {"extractor": speech.extractor, "signature": speech.signature}
    return [
        {"value": point.value, "sentences": list(map(sentence, point.sentences)), **made_by}
        for point in speech.points
    ]


def as_jsonl(speech: Draft, explain: bool) -> str:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in as_records(speech, explain))


def as_html(speech: Draft, explain: bool) -> str:
    title = _escaped(_title(speech))
    head = [
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        f"<title>{title}</title>",
        f"<style>\n{_STYLE.read_text(encoding='utf-8')}</style>",
    ]
    body = [f"<h1>{title}</h1>", *_points(speech), *(_workings(speech) if explain else ()), *_footer(speech)]
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>',
        *head,
        "</head>\n<body>",
        *body,
        "</body>\n</html>\n",
    ]
    return "\n".join(parts)


def _points(speech: Draft) -> Iterator[str]:
    if speech.shortfall:
        yield _tag("p", speech.shortfall, "shortfall")
    for point in speech.points:
        cited = list(dict.fromkeys(citation(each.quote) for each in point.sentences))
        sentences = (
            _tag("span", each.quote.text, "quote") + f"<sup>{cited.index(citation(each.quote)) + 1}</sup>"
            for each in point.sentences
        )
        yield f"<section>\n{_tag('h2', _heading(point.value))}\n<p>{' '.join(sentences)}</p>"
        yield f'<ol class="sources">{"".join(_tag("li", each) for each in cited)}</ol>\n</section>'


def _workings(speech: Draft) -> Iterator[str]:
    yield "<aside>\n<h2>How it was made</h2>"
    for title, details in stages(speech):
        yield _tag("h3", title) + "".join(_tag("p", detail) for detail in details)
    kept = [_item(each.quote, f": {each.reason}") for point in speech.points for each in point.sentences]
    lists = {
        f"Dropped, {reason}": list(map(_item, quotes)) for reason, quotes in dropped_by_reason(speech).items()
    }
    for title, items in {"Quoted": kept, **lists}.items():
        yield f"<details>{_tag('summary', f'{title}: {len(items):,}')}<ul>{''.join(items)}</ul></details>"
    yield "</aside>"


def _footer(speech: Draft) -> Iterator[str]:
    yield "<footer>"
    yield _tag(
        "p", f"Every sentence is quoted word for word; check it in its source. Extractor: {speech.extractor}."
    )
    yield _tag("p", census_line(speech.census))
    yield _tag("p", speech.signature, "signature")
    yield "</footer>"


def _item(quote: Quote, note: str = "") -> str:
    return f"<li>{_escaped(quote.text)} {_tag('small', citation(quote) + note)}</li>"


def _tag(name: str, text: str, style: str = "") -> str:
    opening = f'{name} class="{style}"' if style else name
    return f"<{opening}>{_escaped(text)}</{name}>"


def _escaped(text: str) -> str:
    return escape(one_line(text))


def _title(speech: Draft) -> str:
    return f"{speech.side.capitalize()}: {speech.motion.text}"


def _heading(value: str) -> str:
    return value[:1].upper() + value[1:]
