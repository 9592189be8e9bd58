"""Finds the line breaks in Japanese text that only wrap a line, and so end nothing.

Report systems cut lines at a fixed width, even inside a word: 認め/ません. Other writers end a line instead of a
sentence, and joining those would hand one finding the next one's denial. So a break is joined only on evidence: that
the words cannot stop or start there, or that the line fills the width at which the text is wrapped.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from unicodedata import east_asian_width, normalize

NARROWEST = 12
"""The fewest characters at which a text is taken to be wrapped."""
WIDE = 28
"""A heading is shorter than this, so one unfinished line of this length is enough to show wrapped prose."""
SLACK = 2
"""The characters by which lines may miss the width, unless they are seen to be cut exactly."""
EXACT_FROM = 0.75
"""The share of the unfinished lines near the width that must fill it to show that."""

_KANJI, _KATAKANA = "々一-鿿", "ァ-ヺー"
_STOP = re.compile(r"(?:[。!?]|(?<!\b[A-Za-z])\.)[)」』]?$")
_ENDS_A_STATEMENT = re.compile(
    r"(?:な[しい]|あ[りる]|[有無]り?|無し|ま[すせ]ん?|です|[しれっめ]た|[いすれめ]る|ず|疑[いう]|予定|[陰陽]性|良好|正常|こと|[)\]】」>:+-])$"
)
_CANNOT_END = re.compile(r"(?:(?<![こも])[とのは]|[がをにでもへやなて、,(「・~〜]|から|より|および|及び)$")
_CANNOT_START = re.compile(
    r"[、,。.)」ー~〜%]|認[めむ]|見られ|疑[いうわ]|指摘[でしさ]|否定[でさ的]|示唆|考え|[症炎性影瘤化的腫像状変移節塞折瘍法剤感][はをがものにと、,。]"
    r"|(?![こそあど][のれ]|また|まず|しかし|なお|ただ|さらに|したがって|そして|そこで|よって|いずれ|あきらか|わずか|やや|ほぼ|もと"
    r"|もやもや|[おご][^りけいよ]|うっ|うつ|めまい|しびれ|しこり|ふらつ|むく|むせ|かゆ|かぜ|だる|つわり|けいれん|せん妄|すり[ガが]|びまん"
    r"|びらん|てんかん|くも膜|るい|がん|ぶどう|いびき|たこつぼ|まだ|ときどき|とくに|いつも|ほか|すぐ|すで)[ぁ-ん]"
)
_LONE_CHARACTER = re.compile(rf"[ぁ-ん、,。][{_KANJI}]\n|[{_KANJI}]\n[{_KANJI}][はをがも]|[{_KATAKANA}]\n[{_KATAKANA}]")
_HEADING = re.compile(r"[【〔#■□●○◎◆◇※*<\[]")
_NUMBERED = re.compile(r"\(?\d{1,2}[.)](?!\d)|[SOAP][):]")
_ITEM = re.compile(r"[・-]|[^\s、,。:]{1,8}:(?!\d\d)")
_INNER_STOP = re.compile(r"(?:。|(?<=[^!-~])\.)(?=.)")
_OPEN = re.compile(r"(?:\([^()]*|[、,])$")
# What goes to the next line whole: a Latin word, a number, or a character and marks that may not begin a line.
_UNBROKEN = re.compile(r"[(（「]?(?:[!-~]+|.)[、。，．)）」ーぁぃぅぇぉっゃゅょァィゥェォッャュョ・：%％]*")
_BROKEN = re.compile(r"[A-Za-z]{2}|\d\d|.[、。，．]")


@dataclass(frozen=True)
class _Line:
    raw: str
    start: int
    end: int
    """These two leave out the blanks at either end."""
    words: str

    @property
    def has_stopped(self) -> bool:
        return bool(_STOP.search(self.words[-3:]))

    @property
    def has_inner_stop(self) -> bool:
        return bool(_INNER_STOP.search(self.words))

    @property
    def may_be_finished(self) -> bool:
        return self.has_stopped or bool(_ENDS_A_STATEMENT.search(self.words[-3:]))


def wrapping_breaks(text: str) -> list[tuple[int, int, str]]:
    """Return the start and end of each break that only wraps a line, with what stands for it: a space or nothing."""
    lines = []
    for found in re.finditer(r"^.*$", text, re.MULTILINE):
        raw = found[0]
        start, end = found.end() - len(raw.lstrip()), found.start() + len(raw.rstrip())
        lines.append(_Line(raw, start, end, normalize("NFKC", raw.strip())))
    pairs = {number: pair for number, pair in enumerate(pairwise(lines)) if _may_continue(*pair)}
    unfinished = [number for number in pairs if not lines[number].may_be_finished]
    full, alike = max((_full_lines(lines, unfinished, measure) for measure in (len, _columns)), key=lambda one: one[1])
    # Whether each line, or one that it runs on to, has a full stop.
    is_prose = [False] * (len(lines) + 1)
    for number, line in reversed(list(enumerate(lines))):
        runs_on = number in full or (number in pairs and _words_run_on(*pairs[number], False, False))
        is_prose[number] = line.has_inner_stop or line.has_stopped or (runs_on and is_prose[number + 1])
    joined = {number for number, pair in pairs.items() if _words_run_on(*pair, number in full, is_prose[number + 1])}
    if alike > 2 or (alike == 2 and joined & full):
        in_prose = {number for number in pairs if is_prose[number + 1] and not _ITEM.match(lines[number + 1].words)}
        joined |= full & in_prose.union(unfinished)
    breaks = []
    for number in sorted(joined):
        line, after = pairs[number]
        had_space = after.start - line.end > 1 or number not in full
        breaks.append((line.end, after.start, " " * (had_space and (line.words[-1] + after.words[0]).isascii())))
    return breaks


def _columns(text: str) -> int:
    return sum(1 + (east_asian_width(character) in "WFA") for character in text)


def _full_lines(lines: list[_Line], unfinished: list[int], measure: Callable[[str], int]) -> tuple[set[int], int]:
    """The numbers of the lines that fill the width, and how many unfinished lines agree on that width."""
    unit, sizes = measure("あ"), [measure(line.raw) for line in lines]
    widths = Counter(sizes[number] for number in unfinished if sizes[number] >= NARROWEST * unit)
    width = max(widths, key=lambda size: (widths[size], size), default=0)
    if not width or sum(size > width + SLACK * unit for size in sizes) >= widths[width]:
        return set(), 0
    near = sum(count for size, count in widths.items() if abs(size - width) <= SLACK * unit)
    is_exact = widths[width] > 2 and widths[width] >= EXACT_FROM * near
    cuts_anywhere = is_exact and any(
        sizes[number] == width and _BROKEN.match(lines[number].raw[-1] + lines[number + 1].raw) for number in unfinished
    )
    moved = [0 if cuts_anywhere or not (kept := _UNBROKEN.match(line.raw)) else measure(kept[0]) for line in lines[1:]]
    full = {
        number
        for number, more in enumerate(moved)
        if -SLACK * unit <= width - sizes[number] <= max(more - 1, 0 if is_exact else SLACK * unit)
    }
    return full, max(widths[width], min(2, len(full.intersection(unfinished))))


def _may_continue(line: _Line, after: _Line) -> bool:
    if re.fullmatch(r"\d\.\d", line.words[-2:] + after.words[:1]):
        return True
    # The 2) after (T is no item's number.
    is_heading = _HEADING.match(after.words) or (_NUMBERED.match(after.words) and not _OPEN.search(line.words[-30:]))
    return bool(line.words and after.words) and not (line.has_stopped or is_heading)


def _words_run_on(line: _Line, after: _Line, is_full: bool, is_prose: bool) -> bool:
    ending, following = line.words[-3:], after.words[:12]
    if _ITEM.match(following) or line.has_stopped:
        return False
    if _CANNOT_START.match(following):
        return True
    # A writer who put a full stop earlier in the line would have put one at its end.
    lacks_stop = is_prose and len(line.words) >= NARROWEST and line.has_inner_stop
    is_cut = is_prose and is_full and (len(line.words) >= WIDE or _LONE_CHARACTER.search(f"{ending}\n{following[:2]}"))
    return not line.may_be_finished and bool(_CANNOT_END.search(ending) or lacks_stop or is_cut)
