"""Finding stretches of a text."""

import re
import unicodedata
from bisect import bisect_left
from functools import lru_cache

from readroom.document import Span
from readroom.extraction.wrapping import wrapping_breaks

_FULL_WIDTH = 0xFEE0
_LONGEST_WORD = 100
_WORD = re.compile(
    r"[々\u2e80-\u2fdf\u3400-\u9fff\U00020000-\U0002ffff\U000e0100-\U000e01ef]+"
    r"|[ァ-ヺーｦ-ﾟ][ァ-ヺーｦ-ﾟ\u3099\u309a]*|[ぁ-ゖ\u3099\u309a]+"
    r"|(?:[0-9A-Za-zÀ-ɏ\u0300-\u036f０-９Ａ-Ｚａ-ｚ%％]|(?<=\d)[.,．](?=\d))+"
)
_LINE_BREAK = r"[^\S\n]{0,8}+\n[^\S\n]{0,8}+"
_BETWEEN_WORDS = re.compile(r"(?<=[a-z,])\r?\n(?=[!-~])|(?<=[!-~])(?:\r?\n(?=[a-z])|\s*[ \t]\s*(?=[!-~]))")
_LAST_BREAKS = [re.compile(f".*{end}", re.DOTALL) for end in (r"\n", r"(?:[。．！？]|[.!?] )", r"[、，,\s]")]
_wrapping_breaks = lru_cache(maxsize=8)(wrapping_breaks)


def find_text(text: str, query: str) -> list[Span]:
    """Neither case nor the width of letters and digits matters, nor a line break between two characters."""
    pattern = f"(?:{_LINE_BREAK})?".join(map(_either_width, query))
    return [found.span() for found in re.finditer(pattern, text, re.IGNORECASE)] if query else []


def on_one_line(words: str) -> str:
    """Return words as they read unwrapped. Only Latin words get a space for a line break: 腹部C/T has none."""
    spaced = _BETWEEN_WORDS.sub(" ", words)
    return " ".join("".join(line.strip() for line in spaced.split("\n")).split())


def unwrapped(text: str, start: int, end: int) -> str:
    """Return a stretch of a Japanese text without the breaks that only wrap its lines, even inside a Latin word."""
    words = text[start:end]
    if "\n" in words and not text.isascii():
        breaks = _wrapping_breaks(text)
        for at, after, stand_in in reversed(breaks[bisect_left(breaks, (start,)) : bisect_left(breaks, (end,))]):
            words = words[: at - start] + stand_in + words[after - start :]
    return words


def cut_text(text: str, start: int, end: int, longest: int) -> list[Span]:
    """Pieces that cover the span, ending where possible with a line, else a sentence, else a clause."""
    pieces = []
    while end - start > longest:
        breaks = (pattern.match(text, start + longest // 2, start + longest) for pattern in _LAST_BREAKS)
        cut = next((found.end() for found in breaks if found), start + longest)
        while cut > start + longest // 2 and _is_joined(text, cut):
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


def word_at(text: str, offset: int) -> Span | None:
    """The run of one script round a character: kanji, katakana, hiragana, or letters and digits."""
    near = _WORD.finditer(text, max(0, offset - _LONGEST_WORD), offset + _LONGEST_WORD)
    return next((found.span() for found in near if found.start() <= offset < found.end()), None)


def nudge_span(text: str, span: Span, start_step: int, end_step: int) -> Span:
    """Move either end by one whole character, passing over white space. A span that cannot move stays."""
    start, end = span[0] + start_step, span[1] + end_step
    while start_step and 0 <= start < end and (text[start].isspace() or _is_joined(text, start)):
        start += start_step
    while end_step and start < end <= len(text) and (text[end - 1].isspace() or _is_joined(text, end)):
        end += end_step
    return (start, end) if 0 <= start < end <= len(text) else span


def _is_joined(text: str, offset: int) -> bool:
    """Whether the character there is a mark on the one before."""
    return 0 < offset < len(text) and (unicodedata.category(text[offset])[0] == "M" or text[offset] in "ﾞﾟ")


def _either_width(character: str) -> str:
    if character.isspace():
        return r"\s"
    code = ord(character) - _FULL_WIDTH * ("！" <= character <= "～")
    return f"[{re.escape(chr(code))}{chr(code + _FULL_WIDTH)}]" if "!" <= chr(code) <= "~" else re.escape(character)
