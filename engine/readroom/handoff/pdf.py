"""What every PDF shares: its fonts, its styles, text that stays text, and each page's head and foot.

ReportLab is slow to import, so import this module only when a PDF is wanted.
"""

import io
import re
from collections.abc import Sequence
from html import escape
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate, Paragraph

from readroom import __version__
from readroom.handoff.characters import legible, one_line
from readroom.handoff.fonts import EM, subset_font, width
from readroom.handoff.palette import ACCENT, INK, MUTED, RULE
from readroom.japanese.script import japanese_share

FONT, BOLD = "NotoSans", "NotoSans-Bold"
"""Either draws any text, in paragraphs, tables and charts alike. Japanese has one weight."""
MARGIN = 20 * mm
WIDTH = A4[0] - 2 * MARGIN
"""Of the page between its margins."""
_FURNITURE_SIZE = 8


class _Font(TTFont):
    def __init__(self, name: str, bold: bool) -> None:
        super().__init__(name, io.BytesIO(subset_font(name, [0, *b"Hg"], bold)), asciiReadable=False)
        self._bold = bold
        face: Any = self.face
        face.bbox = [-EM, -EM // 2, 6 * EM, 3 * EM // 2]
        face.charToGlyph = range(0x110000)
        face.getCharWidth = lambda code: width(chr(code), bold)
        face.makeSubset = lambda codes: subset_font(name, codes, bold)

    def stringWidth(self, text: Any, size: float, encoding: str = "utf8") -> float:
        return sum(width(character, self._bold) for character in text) * size / EM

    def addObjects(self, doc: Any) -> None:
        """ReportLab maps a glyph to its code point where PDF wants UTF-16, so 𠮷 would be copied as another letter."""
        super().addObjects(doc)
        for name, stream in doc.idToObject.items():
            if name.startswith("toUnicodeCMap:"):
                stream.content = re.sub(r"(?<=<)[0-9A-F]{5,6}(?=>)", _utf16, stream.content)


def _utf16(code_point: re.Match[str]) -> str:
    return chr(int(code_point[0], 16)).encode("utf-16-be").hex()


pdfmetrics.registerFont(_Font(FONT, bold=False))
pdfmetrics.registerFont(_Font(BOLD, bold=True))
pdfmetrics.registerFontFamily(FONT, normal=FONT, bold=BOLD, boldItalic=BOLD)

BODY = ParagraphStyle("body", fontName=FONT, fontSize=10.5, leading=16, textColor=HexColor(INK))
SMALL = ParagraphStyle("small", BODY, fontSize=8, leading=11, textColor=HexColor(MUTED))
TITLE = ParagraphStyle("title", BODY, fontName=BOLD, fontSize=19, leading=24, textColor=HexColor(ACCENT), spaceAfter=10)
HEADING = ParagraphStyle("heading", TITLE, fontSize=10, leading=14, spaceBefore=16, spaceAfter=3, keepWithNext=True)


def escaped(text: str) -> str:
    """Users' text as a Paragraph's markup."""
    return escape(legible(text), quote=False).replace("\n", "<br/>")


def paragraph(text: str, style: ParagraphStyle = BODY) -> Paragraph:
    return marked_up(escaped(text), style)


def marked_up(markup: str, style: ParagraphStyle = BODY) -> Paragraph:
    """Japanese has no spaces to break its lines at, and needs rules of its own."""
    return Paragraph(markup, ParagraphStyle("japanese", style, wordWrap="CJK") if japanese_share(markup) else style)


def build_pdf(story: Sequence[Flowable], title: str, head: str = "", foot: str = "") -> bytes:
    """A4 pages, numbered. So that a loose sheet explains itself, `foot` is on each, and `head` on all but the first."""
    file = io.BytesIO()

    def furnish(canvas: Canvas, _: BaseDocTemplate) -> None:
        canvas.saveState()
        canvas.setFont(FONT, _FURNITURE_SIZE)
        canvas.setFillColor(HexColor(MUTED))
        canvas.setStrokeColor(HexColor(RULE))
        canvas.setLineWidth(0.5)
        if canvas.getPageNumber() > 1:
            canvas.drawString(MARGIN, A4[1] - 13 * mm, _shortened(head, WIDTH))
        canvas.line(MARGIN, 16 * mm, MARGIN + WIDTH, 16 * mm)
        canvas.drawString(MARGIN, 12 * mm, _shortened(foot, WIDTH - 24 * mm))
        canvas.restoreState()

    frame = Frame(MARGIN, MARGIN, WIDTH, A4[1] - 2 * MARGIN, 0, 0, 0, 0)
    BaseDocTemplate(
        file,
        pagesize=A4,
        pageTemplates=[PageTemplate(frames=[frame], onPageEnd=furnish)],
        title=one_line(title),
        author="",
        subject="",
        creator=f"Readroom {__version__}",
        initialFontName=FONT,
    ).build(list(story), canvasmaker=_NumberedCanvas)
    return file.getvalue()


class _NumberedCanvas(Canvas):
    """Each page points to a form with its number, which is drawn once the last page is known."""

    def showPage(self) -> None:
        self.doForm(f"number{self.getPageNumber()}")
        super().showPage()

    def save(self) -> None:
        pages = self.getPageNumber() - 1
        for page in range(1, pages + 1):
            self.beginForm(f"number{page}")
            self.setFont(FONT, _FURNITURE_SIZE)
            self.setFillColor(HexColor(MUTED))
            self.drawRightString(MARGIN + WIDTH, 12 * mm, f"Page {page} of {pages}")
            self.endForm()
        super().save()


def _shortened(text: str, room: float) -> str:
    line, used = one_line(text), 0.0
    for index, character in enumerate(line):
        used += width(character, False) * _FURNITURE_SIZE / EM
        if used > room:
            return f"{line[: index - 1]}…"
    return line
