"""A speech as a Word file, with each quotation's source in a footnote."""

import io
from collections.abc import Sequence
from typing import Any
from xml.sax.saxutils import escape

from ordering.escaping import one_line
from ordering.pretrained.libraries import require
from ordering.speeches import wording
from ordering.speeches.draft import Draft
from ordering.speeches.formats.layout import Line, lay_out, legend, note_on

_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_SEPARATORS = {-1: "separator", 0: "continuationSeparator"}  # Word expects these two notes


def check_available() -> None:
    require("writing a Word file", "documents", ["docx"])


def as_docx(draft: Draft, *, explain: bool = False) -> bytes:
    check_available()
    from docx import Document
    from docx.enum.style import WD_STYLE_TYPE
    from docx.oxml.parser import parse_xml
    from docx.shared import Pt

    document = Document()
    document.core_properties.title = one_line(wording.title(draft))[:255]
    document.core_properties.author = document.core_properties.comments = ""
    styles: Any = document.styles
    styles.add_style("Footnote Text", WD_STYLE_TYPE.PARAGRAPH, builtin=True).font.size = Pt(9)
    styles["Footnote Text"].paragraph_format.space_after = Pt(0)
    styles.add_style("Footnote Reference", WD_STYLE_TYPE.CHARACTER, builtin=True).font.superscript = True
    document.add_heading(one_line(wording.title(draft)), 0)
    notes = []
    for line in lay_out(draft):
        if not isinstance(line, Line):
            document.add_heading(one_line(line.text), line.level)
            continue
        paragraph = document.add_paragraph()
        for at, each in enumerate(line.sentences):
            text = " " * bool(at) + one_line(wording.as_sentence(each.text))
            paragraph.add_run(text, None if each.source else "Emphasis")
            if each.source:
                notes.append(note_on(each, explain=explain))
                mark = parse_xml(f'<w:footnoteReference {_NAMESPACE} w:id="{len(notes)}"/>')
                paragraph.add_run(style="Footnote Reference").element.append(mark)
    for remark in filter(None, [draft.shortfall, legend(draft, "words in italics")]):
        document.add_paragraph(one_line(remark), "Caption")
    _add_footnotes(document, notes)
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def _add_footnotes(document: Any, notes: Sequence[str]) -> None:
    """Add the part that holds the notes, which python-docx has no call for."""
    from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
    from docx.opc.packuri import PackURI
    from docx.opc.part import Part

    separators = (
        f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
        for number, kind in _SEPARATORS.items()
    )
    written = (
        f'<w:footnote w:id="{number}"><w:p><w:pPr><w:pStyle w:val="FootnoteText"/></w:pPr>'
        '<w:r><w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr><w:footnoteRef/></w:r>'
        f'<w:r><w:t xml:space="preserve"> {escape(one_line(note))}</w:t></w:r></w:p></w:footnote>'
        for number, note in enumerate(notes, 1)
    )
    xml = f"<w:footnotes {_NAMESPACE}>{''.join([*separators, *written])}</w:footnotes>"
    part = Part(
        PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, xml.encode(), document.part.package
    )
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
