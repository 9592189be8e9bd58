"""Finding stretches of a text."""

import re
import unicodedata

Span = tuple[int, int]
_FULL_WIDTH = 0xFEE0
_LAST_BREAKS = [re.compile(f".*{end}", re.DOTALL) for end in (r"\n", r"(?:[。．！？]|[.!?] )", r"[、，,\s]")]


def find_text(text: str, query: str) -> list[Span]:
    """Neither case nor the width of letters and digits matters."""
    pattern = "".join(map(_either_width, query))
    return [found.span() for found in re.finditer(pattern, text, re.IGNORECASE)] if query else []


def cut_text(text: str, start: int, end: int, longest: int) -> list[Span]:
    """Pieces that cover the span, ending where possible with a line, else a sentence, else a clause."""
    pieces = []
    while end - start > longest:
        breaks = (pattern.match(text, start + longest // 2, start + longest) for pattern in _LAST_BREAKS)
        cut = next((found.end() for found in breaks if found), start + longest)
        while cut > start + longest // 2 and unicodedata.category(text[cut]).startswith("M"):
            cut -= 1
        pieces.append((start, cut))
        start = cut
    return [*pieces, (start, end)]


def whole_words(text: str, start: int, end: int) -> Span:
    """Widen a span that starts or ends between two Latin letters."""

    def splits(offset: int) -> bool:
        return offset > 0 and re.fullmatch("[A-Za-zÀ-ÖØ-öø-ɏ]{2}", text[offset - 1 : offset + 1]) is not None

    while splits(start):
        start -= 1
    while splits(end):
        end += 1
    return start, end


def _either_width(character: str) -> str:
    if character.isspace():
        return r"\s"
    code = ord(character) - _FULL_WIDTH * ("！" <= character <= "～")
    return f"[{re.escape(chr(code))}{chr(code + _FULL_WIDTH)}]" if "!" <= chr(code) <= "~" else re.escape(character)
