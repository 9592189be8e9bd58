"""Dates as people write them, to ISO 8601."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988, "昭和": 1925, "s": 1925}
_EXCEL_EPOCH = datetime(1899, 12, 30)
_LONGEST = 60
_LAST_SHORT_YEAR = 68

_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)(?!\d)"
_MONTH_AND_DAY = r" ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)(?!\d)"
_EITHER_ORDER = re.compile(rf"(?<!\d)(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)[-/.] ?{_YEAR}")
_FORMS = (
    re.compile(rf"(?<!\d)(?P<year>\d{{4}}){_MONTH_AND_DAY}"),
    re.compile(r"^(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)"),
    re.compile(rf"^(?P<era>{'|'.join(_ERAS)}) ?(?P<year>\d\d?){_MONTH_AND_DAY}"),
    re.compile(rf"(?<!\d){_DAY}(?: of |[-/. ]*){_MONTH}[-/, ]*{_YEAR}"),
    re.compile(rf"{_MONTH}[-/ ]*{_DAY}[-/, ]+{_YEAR}"),
    _EITHER_ORDER,
)
_CLOCK = re.compile(r"(\d\d?)[:時](\d\d)(?:[:分](\d\d))?(?:\.\d+)? ?([ap](?=\.?m))?")
_PACKED_CLOCK = re.compile(r"[t ]?(\d\d)(\d\d)(\d\d)?()")


def day_order(written: Iterable[str]) -> str | None:
    """The order that a column's dates prove, or None."""
    found = [match for value in written if (match := _search(_plain(value))) and match.re is _EITHER_ORDER]
    day_first = any(int(match["first"]) > 12 >= int(match["second"]) for match in found)
    month_first = any(int(match["second"]) > 12 >= int(match["first"]) for match in found)
    if day_first != month_first:
        return DAY_FIRST if day_first else MONTH_FIRST
    # No country puts the month first with full stops.
    return DAY_FIRST if found and not day_first and all(match["mark"] == "." for match in found) else None


def to_iso(written: str, order: str | None) -> str:
    """Empty if it is no date, or could be either of two. The time is the one on the clock: a zone is dropped."""
    value = _plain(written)
    if re.fullmatch(r"[2-7]\d{4}(\.\d+)?", value):
        moment = _EXCEL_EPOCH + timedelta(seconds=round(float(value) * 86_400))
        return moment.isoformat() if "." in value else moment.date().isoformat()
    if not (match := _search(value)):
        return ""
    try:
        day = _day(match.groupdict(), order)
        rest = value[match.end() :]
        if not (clock := _PACKED_CLOCK.match(rest) or _CLOCK.search(rest)):
            return day.date().isoformat()
        half = clock[4] or ("p" if "午後" in rest else "")
        hour = int(clock[1]) % 12 + 12 * (half == "p") if half else int(clock[1])
        return day.replace(hour=hour, minute=int(clock[2]), second=int(clock[3] or 0)).isoformat()
    except ValueError:
        return ""


def _plain(written: str) -> str:
    return unicodedata.normalize("NFKC", written[:_LONGEST]).strip().lower().replace("元年", "1年")


def _search(value: str) -> re.Match[str] | None:
    return next(filter(None, (form.search(value) for form in _FORMS)), None)


def _day(parts: dict[str, str], order: str | None) -> datetime:
    year = int(parts["year"])
    if "era" in parts:
        year += _ERAS[parts["era"]]
    elif len(parts["year"]) == 2:
        year += 2000 if year <= _LAST_SHORT_YEAR else 1900
    if "first" not in parts:
        month = _MONTHS.index(parts["name"]) + 1 if "name" in parts else int(parts["month"])
        return datetime(year, month, int(parts["day"]))
    first, second = int(parts["first"]), int(parts["second"])
    if order is None and first != second and max(first, second) <= 12:
        raise ValueError("Either number could be the month.")
    day_first = order == DAY_FIRST if order else first > 12
    return datetime(year, second, first) if day_first else datetime(year, first, second)
