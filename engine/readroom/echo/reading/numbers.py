"""Numbers as reports write them: ranges, decimal commas, spelled-out units, and grades such as 2+ or II/IV."""

import re
from dataclasses import dataclass
from functools import lru_cache

from readroom.echo.grades import Grade, numbered
from readroom.echo.reading.spelling import FIGURES, SPELLED, read_figure
from readroom.echo.vocabulary import VOCABULARY, expanded

_UNITS = [(expanded(one.spellings), one.unit, one.factor) for one in VOCABULARY.units]
UNIT = "(?:" + "|".join(spelling for spelling, _, _ in _UNITS) + ")(?![a-z])"
_NUMBER = rf"(?:(?<!\^)\d{{1,5}}(?:\.\d{{1,15}}|,\d{{1,2}}(?!\d))?|(?<![\w.])\.\d{{1,3}}|{SPELLED})"
_UNIT_IN_LABEL = re.compile(rf"(?:[(\[](?!h\b)|, ?(?!mg))({UNIT})[)\]]?[ \t:=|]+$", re.IGNORECASE)
_DASH = "[-‐‑–—−]"
VALUE = (
    rf"(?P<between>between\s{{1,12}})?(?P<first>{_NUMBER})(?P<upwards>\+(?= ?%))?"
    rf"(?:\s{{0,12}}(?P<unit>{UNIT}))?"
    rf"(?:[ \t]{{0,2}}(?P<join>{_DASH}{{1,2}}|(?<=\d)~"
    rf"|\s{{0,12}}to\s{{1,12}}(?![\d.]{{1,5}}%?{_DASH}\d)"
    rf"|(?(between)and |[x×])|by |or (?=\d\d ?%)|\+ ?/? ?-|±)[ \t]{{0,2}}{_DASH}?"
    rf"(?P<second>{_NUMBER})(?:\s{{0,12}}(?P<last_unit>{UNIT}))?)?"
    r"(?: or (?:(?P<or_more>more|greater|higher|above|better)|(?P<or_less>less|lower|below))\b)?"
)
DATE = r"(?:\d{1,4}(?:/\d\d?/|\.\d\d?\.|-\d\d?-|-[A-Za-z]{3}-)\d{2,4}|(?:\d\d?[/.])?(?:19|20)\d\d(?! ?[%mc]))\b"
_STEP = r"(?a:iv|i{1,3}|[0-4]|one|two|three|four)"
_PLUS = r"\+| plus"
NUMERAL = (
    rf"(?P<called>(?:grade|stage|degree):?\s{{1,3}}|(?<![\w%)] )(?<![\w%)])\+(?=\d))?"
    rf"(?<![\w.,/])(?P<step>{_STEP})(?P<plus>{_PLUS})?"
    rf"(?: ?(?:{_DASH}|to) ?(?P<last_step>{_STEP})(?P<last_plus>{_PLUS})?)?"
    r"(?: ?(?:/|over|out of|of) ?(?P<scale>(?a:iv|vi|iii|[34]))\+?)?(?![\w/]|[.,]\d)"
    # A bare figure is a value.
    r"(?(called)|(?(plus)|(?(last_plus)|(?(scale)|(?<=[iv])))))"
)
_STEPS = FIGURES | {"i": 1, "ii": 2, "iii": 3, "iv": 4, "vi": 4}


@dataclass(slots=True)
class Number:
    """A value or range in the unit that its spelling converts to. An open end is None."""

    low: float | None
    high: float | None
    unit: str
    factor: float = 1
    """What the written figures were multiplied by."""
    extent: bool = False
    """Whether it gives two dimensions of a thing, as in 14 x 5 mm."""
    falls: bool = False
    """Whether the larger end was written first."""

    def take_unit(self, unit: str, factor: float) -> None:
        """Give a bare figure the unit that was written elsewhere."""
        self.unit, self.factor = unit, factor
        self.low, self.high = (None if end is None else end * factor for end in (self.low, self.high))


def read_number(match: re.Match[str]) -> Number:
    label = _UNIT_IN_LABEL.search(match.string, max(match.start() - 30, 0), match.start())
    unit, factor = read_unit((match["last_unit"] or match["unit"] or (label[1] if label else "")).lower())
    first = second = read_figure(match["first"]) * (read_unit(match["unit"].lower())[1] if match["unit"] else factor)
    join = (match["join"] or "").strip().lower()
    if join:
        second = read_figure(match["second"]) * factor
    if join.startswith(("+", "±")):
        # The tolerance is the method's, and the figure before it is the result.
        second = first
    low = None if match["or_less"] else min(first, second)
    high = None if match["or_more"] or match["upwards"] else max(first, second)
    return Number(low, high, unit, factor, join in ("x", "×", "by"), first > second)


def read_numeral(match: re.Match[str]) -> Grade:
    first, last, scale = (
        int(_STEPS.get(step.lower(), step))
        for step in (match["step"], match["last_step"] or match["step"], match["scale"] or "4")
    )
    return numbered(first, last, scale)


@lru_cache(maxsize=1000)
def read_unit(written: str) -> tuple[str, float]:
    """Return the unit that a spelling converts to, and the factor."""
    return next(((unit, factor) for spelling, unit, factor in _UNITS if re.fullmatch(spelling, written)), ("", 1))
