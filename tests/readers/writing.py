"""Writes paragraphs of formatted text in each format. A paragraph is a list of (text, look)."""

import html
import io
import zipfile

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from tests.readers.printing import by_hand

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0"'
    for prefix in ("office", "text", "style", "table", "manifest")
)


def zipped(parts):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return stream.getvalue()


def word_file(body, styles="", strict=False):
    def related(kind, target):
        return (
            '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            f'<Relationship Id="r" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>'
        )

    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    math = "http://schemas.openxmlformats.org/officeDocument/2006/math"
    parts = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        f'<Override PartName="/word/document.xml" ContentType="{kind}.document.main+xml"/>'
        f'<Override PartName="/word/styles.xml" ContentType="{kind}.styles+xml"/></Types>',
        "_rels/.rels": related("officeDocument", "word/document.xml"),
        "word/_rels/document.xml.rels": related("styles", "styles.xml"),
        "word/document.xml": f'<w:document xmlns:w="{W}" xmlns:m="{math}"><w:body>{body}</w:body></w:document>',
        "word/styles.xml": f'<w:styles xmlns:w="{W}">{styles}</w:styles>',
    }
    for family in ("wordprocessingml", "officeDocument") if strict else ():
        usual = f"http://schemas.openxmlformats.org/{family}/2006/"
        parts = {
            name: xml.replace(usual, f"http://purl.oclc.org/ooxml/{family}/") for name, xml in parts.items()
        }
    return zipped(parts)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{html.escape(text)}</w:t></w:r>'


def as_docx(paragraphs, strict=False):
    looks = {
        "sup": '<w:vertAlign w:val="superscript"/>',
        "sub": '<w:vertAlign w:val="subscript"/>',
        "struck": "<w:strike/>",
        "hidden": "<w:vanish/>",
        "symbol": '<w:rFonts w:ascii="Symbol"/>',
    }
    body = "".join(
        f"<w:p>{''.join(run(text, looks.get(look, '')) for text, look in each)}</w:p>" for each in paragraphs
    )
    return word_file(body, strict=strict)


def open_document(body, styles=""):
    kind = "application/vnd.oasis.opendocument.text"
    return zipped(
        {
            "mimetype": kind,
            "META-INF/manifest.xml": f"<manifest:manifest {ODF}/>",
            "styles.xml": f"<office:document-styles {ODF}/>",
            "content.xml": f"<office:document-content {ODF}><office:automatic-styles>{styles}"
            f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
            "</office:document-content>",
        }
    )


def as_odt(paragraphs):
    looks = {
        "sup": 'style:text-position="super 58%"',
        "sub": 'style:text-position="-33% 58%"',
        "struck": 'style:text-line-through-style="solid"',
        "hidden": 'text:display="none"',
        "symbol": 'style:font-name="Symbol"',
    }
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text"><style:text-properties {given}/></style:style>'
        for name, given in looks.items()
    )
    spans = (
        "".join(f'<text:span text:style-name="{look}">{html.escape(text)}</text:span>' for text, look in each)
        for each in paragraphs
    )
    return open_document("".join(f"<text:p>{each}</text:p>" for each in spans), styles)


def rich_text(body):
    return rf"{{\rtf1\ansi\ansicpg1252{{\fonttbl{{\f0\fcharset0 Arial;}}{{\f1\fcharset2 Symbol;}}}}{body}}}".encode()


def as_rtf(paragraphs):
    looks = {
        "sup": r"\super",
        "sub": r"\sub",
        "struck": r"\strike",
        "hidden": r"\v",
        "symbol": r"\f1",
        "": r"\b",
    }

    def escaped(text):
        units = memoryview(text.encode("utf-16-le")).cast("h")
        return "".join(chr(unit) if 31 < unit < 123 and unit != 92 else rf"\u{unit}?" for unit in units)

    groups = ("".join(f"{{{looks[look]} {escaped(text)}}}" for text, look in each) for each in paragraphs)
    return rich_text("\\par\n".join(groups))


def tagged(paragraph, escape=html.escape):
    tags = {"struck": "del", "hidden": "span hidden", "symbol": "font face=Symbol", "": "span"}
    marked = ((tags.get(look, look), escape(text)) for text, look in paragraph)
    return "".join(f"<{tag}>{text}</{tag.split()[0]}>" for tag, text in marked)


def as_html(paragraphs):
    return "".join(f"<p>{tagged(each)}</p>" for each in paragraphs).encode()


def as_styled_html(paragraphs):
    """As an online editor exports it."""
    sheet = (
        ".sup{vertical-align:super}.sub{vertical-align:sub}p .struck{text-decoration:line-through}"
        "span{display:none}span[class]{display:inline}span.hidden{display:none}.symbol{font-family:Symbol}"
        "@media print{p{display:none}}"
    )
    spans = (
        "".join(f'<span class="{look}">{html.escape(text)}</span>' for text, look in each)
        for each in paragraphs
    )
    return f"<style>{sheet}</style><p>{'<p>'.join(spans)}".encode()


def as_markdown(paragraphs):
    return "\n\n".join(tagged(each) for each in paragraphs).encode()


def workbook(*sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def as_xlsx(paragraphs):
    looks = {
        "sup": {"vertAlign": "superscript"},
        "sub": {"vertAlign": "subscript"},
        "struck": {"strike": True},
        "symbol": {"rFont": "Symbol"},
        "": {},
    }
    cells = (
        CellRichText([TextBlock(InlineFont(**looks[look]), text) for text, look in each])
        for each in paragraphs
    )
    return workbook([["text"], *([cell] for cell in cells)])


def as_pdf(paragraphs):
    """In Courier, whose widths are known, with each paragraph on one long line."""
    page = b""
    for number, paragraph in enumerate(paragraphs):
        x, y = 10, 600 - 20 * number
        for text, look in paragraph:
            size, rise = {"sup": (4, 2.2), "sub": (4, -1.5)}.get(look, (6, 0))
            code = text.encode("cp1252").hex().encode()
            page += b"BT /mono %g Tf %g %g Td <%s> Tj ET\n" % (size, x, y + rise, code)
            if look == "struck":
                page += b"%g %g %g 0.3 re f\n" % (x, y + 1.6, 0.6 * size * len(text))
            x += 0.6 * size * len(text)
    return by_hand(page).replace(b"0 0 612 792", b"0 0 999 792")
