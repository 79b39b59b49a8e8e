"""PDFs for the tests: written by hand, by pdflatex and by Chromium."""

import shutil
import subprocess

from tests.browser import chromium_page
from tests.needs import need

FONTS = {"plain": "Helvetica", "bold": "Helvetica-Bold", "mono": "Courier"}
PICTURE = b"q 400 0 0 600 100 100 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q"


def row(text, y, *, x=72, size=11, font="plain"):
    return b"BT /%s %g Tf %g %g Td <%s> Tj ET\n" % (
        font.encode(),
        size,
        x,
        y,
        text.encode("cp1252").hex().encode(),
    )


def rows(*texts, top=720, **style):
    """One below another. An empty text leaves a gap."""
    return b"".join(row(text, top - 14 * index, **style) for index, text in enumerate(texts) if text)


def by_hand(*pages, producer="tests", trailer=""):
    """Each page is its drawing instructions."""
    fonts = " ".join(
        f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for key, name in FONTS.items()
    )
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 612 792] >>",
        f"<< /Producer ({producer}) >>",
    ]
    for page in pages:
        objects += [
            f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R /Resources << /Font << {fonts} >> >> >>",
            f"<< /Length {len(page)} >>\nstream\n{page.decode()}\nendstream",
        ]
    body, places = "%PDF-1.4\n", ""
    for number, source in enumerate(objects, 1):
        places += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{source}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{body}xref\n0 {size}\n0000000000 65535 f \n{places}"
        f"trailer\n<< /Size {size} /Root 1 0 R /Info 3 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF\n"
    ).encode()


def by_latex(source, folder):
    need(shutil.which("pdflatex"), "pdflatex is not on PATH")
    (folder / "paper.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return (folder / "paper.pdf").read_bytes()


def by_chromium(*pages):
    """With the browser's own page header and footer."""
    margin = dict.fromkeys(["top", "bottom", "left", "right"], "2cm")
    printed = []
    with chromium_page() as page:
        for html in pages:
            page.set_content(html)
            printed.append(page.pdf(format="A5", margin=margin, display_header_footer=True))
    return printed
