"""The text layer of a PDF."""

import re
import threading
import unicodedata
from itertools import pairwise
from typing import Any

from readroom.errors import InputError, Message
from readroom.intake.details import by_patient
from readroom.intake.faults import explaining
from readroom.intake.inputs import Notify
from readroom.intake.limits import LONGEST_TEXT, MOST_PAGES, check_count, too_long
from readroom.intake.text import unix_newlines

_PDFIUM = threading.Lock()
"""PDFium is not thread-safe."""
_NARROWEST_PAGE = 50
_FULL_LINE = 0.75
_JAPANESE = "[\u3001-\u30ff\u4e00-\u9fff]"
_ITEM = re.compile(r"\s*(\d+[.)）]\s|[a-z][.)]\s|[-•・【●■]|[^:：]{1,30}[:：])")
_UNFINISHED = re.compile(r"(,|\b(a|an|and|are|at|by|for|in|is|no|of|or|the|to|with|mild|moderate|severe))$", re.I)
_UNREADABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\ufffd\uffff]")
# Fonts draw these pairs with one glyph, and many PDFs map it back to the ligature or the radical.
_LOOK_ALIKES = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")


def pdf_text(content: bytes, notify: Notify) -> str:
    return _tidied(_whole_text(content, notify))


def pdf_reports(content: bytes, notify: Notify) -> list[str]:
    """Return a PDF's text, apart for each patient whose pages it holds."""
    return list(map(_tidied, by_patient(_whole_text(content, notify))))


def _whole_text(content: bytes, notify: Notify) -> str:
    pages = [_without_number(page, number) for number, page in enumerate(_pages(content), start=1)]
    text = "\f".join(filter(None, pages))
    if not text:
        raise InputError(
            "The PDF has no text layer: it is a scan or a picture. Export the report as text.", code="not_text"
        )
    if len(_UNREADABLE.findall(text)) > len(text) / 10:
        raise InputError(
            "The PDF's fonts do not say which letters they draw. Export the report as text.", code="not_text"
        )
    if blank := [str(number) for number, page in enumerate(pages, start=1) if not page]:
        notify(Message("These pages have no text layer and were not read: {numbers}.", numbers=", ".join(blank)))
    return text


def _tidied(text: str) -> str:
    text = text.replace("\f", "\n")
    # PDFium marks a hyphen at the end of a line with one of these, and joins the lines.
    text = _UNREADABLE.sub("\ufffd", re.sub("[\x02\ufffe]", "-", text))
    text = _LOOK_ALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _unwrap([line.rstrip() for line in unix_newlines(text).split("\n")])


def _pages(content: bytes) -> list[str]:
    import pypdfium2

    with _PDFIUM, explaining(Message("The PDF is damaged or cut short.")):
        try:
            pdf = pypdfium2.PdfDocument(content)
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise InputError("The PDF needs a password. Save a copy without one.", code="protected_file") from None
            raise
        with pdf:
            check_count(len(pdf), MOST_PAGES, Message("pages"))
            pages, length = [], 0
            for page in pdf:
                layer = page.get_textpage()
                if (length := length + layer.count_chars()) > LONGEST_TEXT:
                    raise too_long()
                pages.append(_page_text(layer))
                page.close()
            return pages


def _page_text(layer: Any) -> str:
    """PDFium gives a space for some line breaks, so each space is checked against its neighbours' places."""
    from pypdfium2.raw import FPDFText_GetUnicode

    letters = [chr(FPDFText_GetUnicode(layer.raw, index)) for index in range(layer.count_chars())]
    for gap in re.finditer(r"(?<=\S) +(?=\S)", "".join(letters)):
        left, bottom, _, _ = layer.get_charbox(gap.start() - 1)
        _, _, next_right, next_top = layer.get_charbox(gap.end())
        if next_top < bottom and next_right < left:
            letters[gap.start() : gap.end()] = ["\n"] + [""] * (len(gap[0]) - 1)
    return "".join(letters).encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()


def _without_number(page: str, number: int) -> str:
    """A page number would land in the middle of a sentence, and be read as a value."""
    folio = rf"(page |- ?)?{number}( ?(of|/) ?\d+| ?-)?"
    return re.sub(rf"(?i)\A{folio} *\r?\n|\r?\n{folio}\Z", "", page)


def _unwrap(lines: list[str]) -> str:
    """Joins lines that the page's width broke in mid-sentence, since the models read a line break as a full stop."""
    widths = [len(line) + len(re.findall(_JAPANESE, line)) for line in lines]
    full = max(_NARROWEST_PAGE, _FULL_LINE * sorted(widths)[len(widths) * 9 // 10])
    breaks = (_break(*pair) if width >= full else "\n" for pair, width in zip(pairwise(lines), widths, strict=False))
    return lines[0] + "".join(gap + line for gap, line in zip(breaks, lines[1:], strict=True))


def _break(line: str, following: str) -> str:
    if not following or line[-1] in ".:;!?。：．" or _ITEM.match(following):
        return "\n"
    if re.search(_JAPANESE, line[-1] + following[0]):
        return ""
    return " " if following[0].islower() or following[0].isdigit() or _UNFINISHED.search(line[-12:]) else "\n"
