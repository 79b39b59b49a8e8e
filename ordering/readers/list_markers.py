"""Tell list markers from initials, figures and dashes that merely start a line."""

import re
from collections import Counter
from collections.abc import Sequence

from ordering.readers.line_breaks import ends_sentence, is_full, width_of

_ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
_LABEL = rf"(?:\d{{1,3}}|[a-z]|{_ROMAN})"
_STYLES = {
    "bullet": r"[•◦▪▫‣⁃∙·●○■□◆◇➢➤►☐\uf0a7\uf0b7\uf0d8]\s*|[-*+]\s+(?:\[[ x]\]\s+)?",
    "dash": r"[–—→>]\s+",
    "bracket": rf"\(?{_LABEL}\.?\)\s+|\[\d{{1,3}}\]\s+",
    "number": r"\d{1,3}(?:\.\d{1,2})*\.\s+",
    # The styles below could be part of a sentence, so it takes several of them to make a list.
    "tight": r"(?:-|\d{1,3}[.)]|\(\d{1,3}\))(?=[^\W\d]{2}|[^\W\d] |[\"“‘'])|\*(?=[^\W\d][^*]*$)|o\t",
    "label": r"#?\d{1,3}(?::\s+| [-–]\s+|\t\s*)|\d{4}\.\s+",
    "letter": rf"(?:[a-z]|{_ROMAN})\.\s+",
}
_SURE = ("bullet", "dash", "bracket", "number")
_MARKER = re.compile("|".join(f"(?P<{style}>{pattern})" for style, pattern in _STYLES.items()), re.IGNORECASE)


def list_items(blocks: Sequence[Sequence[str]]) -> list[list[str | None]]:
    """Return, for each line of each block, its text without the marker if it opens a list item, else None."""
    # The space lets an item that was left empty match too.
    matches = [[_MARKER.match(f"{line.strip()} ") for line in block] for block in blocks]
    found = [match for block in matches for match in block if match]
    trusted = {*_SURE, *_repeated_styles(found, sum(map(len, blocks)))}
    return [_items(block, row, trusted) for block, row in zip(blocks, matches, strict=True)]


def _repeated_styles(found: Sequence[re.Match[str]], lines: int) -> set[str]:
    def labels(style: str) -> list[str]:
        return [match[0].strip().strip(" .:-–#").lower() for match in found if match.lastgroup == style]

    letters = set(labels("letter"))
    numbers = labels("label")
    is_list = {
        "tight": len(labels("tight")) >= 2 and 2 * len(found) >= lines,
        # Years and scores do not start from 1.
        "label": len(numbers) >= 2 and ("1" in numbers or "01" in numbers or len(found) >= 1000),
        # Initials, as in "J. Doe", do not run from A.
        "letter": {"a", "b"} <= letters or "ii" in letters,
    }
    return {style for style, verdict in is_list.items() if verdict}


def _items(
    block: Sequence[str], matches: Sequence[re.Match[str] | None], trusted: set[str]
) -> list[str | None]:
    styles = [match.lastgroup if match else None for match in matches]
    counts = Counter(styles)
    width = width_of(block)
    items: list[str | None] = [None] * len(block)
    listed: set[str | None] = set()  # the styles accepted so far
    for index, match in enumerate(matches):
        if match is None or match.lastgroup not in trusted:
            continue
        style, text = match.lastgroup, match.string[match.end() :].strip()
        above = block[index - 1].rstrip()
        fresh = index == 0 or ends_sentence(above) or above.endswith(":")
        # Wrapping can leave a dash or a "12." at the start of a line, but only after a full, unfinished one.
        deliberate = not is_full(above, block[index], width) or styles[index + 1 : index + 2] == [style]
        set_in = block[index][:1].isspace() and text[:1].isupper()
        nested = bool(listed) and style == "bullet" and (deliberate or set_in)
        if style in listed or (counts[style] >= 2 and deliberate) or (text and (fresh or nested)):
            items[index] = text
            listed.add(style)
    return items
