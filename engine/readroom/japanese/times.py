"""Reads Japanese time expressions as positions, in days, on whichever axis each counts along."""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from readroom.japanese.events import ADMISSION, BIRTH, DELIVERY, OPERATION, START, event_name
from readroom.japanese.written_dates import MONTH_NAMES, with_plain_dashes

CALENDAR, YEAR_X, NO_YEAR, PRESENT, AGE = "calendar", "year X", "no year", "present", "age"
"""Axes. Any other is a clinical event, such as 術 or 入院."""
_STAND_IN_YEAR = 2000
_LIKELY_YEARS = range(1801, 2200)
_MOMENT = 0.01
_LATELY = 62
"""So many days are a short step in a story, and the recent past of a note."""
_ERAS = {"明": 1867, "大": 1911, "昭": 1925, "平": 1988, "令": 2018, "T": 1911, "S": 1925, "H": 1988, "R": 2018}
_DAYS = {"年": 365.25, "歳": 365.25, "才": 365.25, "月": 30.44, "週": 7, "日": 1, "時間": 1 / 24, "分": 1 / 1440}
_NEAR = {
    "一昨昨日": "-3日", "一昨日": "-2日", "一昨夜": "-2日", "おととい": "-2日", "きのう": "-1日",
    "けさ": "0日", "きょう": "0日", "あした": "1日", "あさって": "2日", "明晩": "1日", "今週": "0週",
    "昨日": "-1日", "昨朝": "-1日", "昨夕": "-1日", "昨晩": "-1日", "昨夜": "-1日",
    "本日": "0日", "今日": "0日", "今朝": "0日", "今夕": "0日", "今晩": "0日", "今夜": "0日",
    "明日": "1日", "明朝": "1日", "明後日": "2日", "先々週": "-2週", "先週": "-1週", "来週": "1週", "再来週": "2週",
    "先々月": "-2月", "先月": "-1月", "今月": "0月", "来月": "1月", "再来月": "2月",
    "一昨年": "-2年", "昨年": "-1年", "去年": "-1年", "今年": "0年", "本年": "0年", "来年": "1年", "再来年": "2年",
}  # fmt: skip
"""Words that count from the present, each with how far."""
_NEXT = {
    "前々日": "-2日", "前日": "-1日", "同日": "0日", "当日": "0日", "即日": "0日", "翌日": "1日", "翌朝": "1日",
    "翌々日": "2日", "翌週": "1週", "前週": "-1週", "前夜": "-1日", "同夜": "0日", "その日": "0日", "次の日": "1日",
    "前の日": "-1日", "その年": "0年", "前月": "-1月", "同月": "0月", "翌月": "1月", "翌々月": "2月",
    "前年": "-1年", "同年": "0年", "翌年": "1年", "翌々年": "2年",
}  # fmt: skip
"""Words that count from the time before them in the text."""
_UNDATED = {"前回": -_MOMENT, "今回": 0, "現在": _MOMENT, "現時点": _MOMENT, "今後": 3 * _MOMENT}
_WEEKDAYS = "月火水木金土日"
_PART_OF_MONTH = {"初旬": 3, "上旬": 5, "中旬": 15, "下旬": 25, "末": 28}
_SINGLE_EVENTS = (OPERATION, ADMISSION, "退院", "初診", "来院", "発症")
"""Unlike 施行 or 投与, each usually means one and the same event throughout a text."""
_FROM_DAY_ZERO = (OPERATION, BIRTH, DELIVERY, "移植")
"""The day after one of these is its first day. Of any other event, the day itself is."""

_KANJI_NUMBER = re.compile("[〇一二三四五六七八九十百千]+(?=[年月日週歳かカケヵヶ箇病])")
_AMOUNT = re.compile(r"(\d{1,4}(?:\.\d+)?|数|半)(?:[~〜-]\d+)?[かカヵケヶ箇]?(時間|[年歳才月週日分])間?(半)?")
_LENGTH = rf"約?(?P<length>(?:{_AMOUNT.pattern})+)(?:ほど|程度?|以上)?"
_AGO_OR_LATER = re.compile(rf"(?:その)?{_LENGTH}(?P<side>前|後|来)")
_CLINICAL = re.compile(
    rf"(?P<event>\D+?)(?P<near>直?[前後]|中|時|{'|'.join(_NEXT)})?(?:第?{_LENGTH}(?P<side>前|後|目)?(?:現在)?)?(?:より|から)?"
)
_DATE = re.compile(
    rf"(?P<counted>{'|'.join(word for word in _NEAR | _NEXT if word[-1] in '年月')}|[同翌])?の?"
    r"(?:(?P<era>[明大昭平令TSHR])[治正和成.]?)?"
    r"(?:(?:(?P<x>\d{0,3}X+)(?P<shift>[-+]\d{1,2})?|(?P<year>\d{1,4}))年の?)?"
    r"(?:(?P<month>\d{1,2})月の?)?"
    rf"(?:(?P<day>\d{{1,2}})日|(?P<last>末日)|(?P<part>{'|'.join(_PART_OF_MONTH)}))?(?![前後目間来かヶ]|\d++(?![時:]))"
)
_WEEKDAY = re.compile(rf"(?P<week>先々|先|今|来|再来|翌|前)週の?(?P<day>[{_WEEKDAYS}])曜")
_ANY_YEAR = r"([明大昭平令TSHR][治正和成.]?\d\d?|\d{4})"
TO_THE_YEAR, TO_THE_MONTH, TO_THE_DAY = 4, 7, 10
"""How much of a date is known, in characters of its ISO form."""


class Position(NamedTuple):
    axis: str
    days: float
    to_the_day: bool = False
    known: int = TO_THE_DAY
    """How much of its date the text gives, if it is on the calendar. With 0, its place is a guess."""

    def plus(self, days: float) -> "Position":
        to_the_day = self.to_the_day and days == int(days)
        return Position(self.axis, self.days + days, to_the_day, self.known * to_the_day)

    def moved(self, length: str, sign: int = 1) -> "Position":
        """Count a length such as 3日 or -2月 from here. Months give only a month, and years only a year."""
        days = (-sign if length.startswith("-") else sign) * _days(length)
        if not re.search("[年月]", length):
            return self.plus(days)
        known = TO_THE_MONTH if "月" in length else TO_THE_YEAR
        if len(self.iso) >= known and not re.search("[週日半.]", length):
            here = date.fromordinal(round(self.days))
            year, month = _months_on(here, round(days / _DAYS["月"]))
            if year in _LIKELY_YEARS:
                return Position(self.axis, date(year, month, min(here.day, 28)).toordinal(), known=known)
        return Position(self.axis, self.days + days, known=0)

    @property
    def date(self) -> date | None:
        """Its day on the calendar, if that is known."""
        return date.fromisoformat(self.iso) if len(self.iso) == TO_THE_DAY else None

    @property
    def iso(self) -> str:
        """As much of its date as is known, such as `2024-02`."""
        is_dated = self.axis == CALENDAR and 1 <= self.days <= date.max.toordinal()
        return date.fromordinal(round(self.days)).isoformat()[: self.known] if is_dated else ""


class Setting(NamedTuple):
    """What the text around a time says of it."""

    previous: Position | None = None
    """The time that 翌日 or 3日後 counts from."""
    tense: int = 0
    """1 for a plan, -1 for what had already happened, or 0 if the text does not say."""
    visit: Position | None = None
    """The visit whose history is being told, which 3日前 counts from."""
    event: Callable[[str], Position | None] = lambda _: None
    """Gives the time of an event, by its name."""
    runs_on: bool = False
    """Whether it is in one sentence with the time before it."""


class TimeReader:
    """Give it a text's times in order: 同年, 翌日 and a bare 10日 depend on what came before."""

    def __init__(self, written: date | None = None, born: date | None = None, discharged: date | None = None) -> None:
        self.today = Position(CALENDAR, written.toordinal(), True) if written else Position(PRESENT, 0, True)
        self._era, self._born, self._discharged = 0, born, discharged
        self._age: float | None = None
        self.return_to_present()

    def return_to_present(self) -> Position | None:
        """Forget the dates that were read, and return the day of writing if it is known."""
        present = self._present
        self._axis, self._last = (CALENDAR, present) if present else (NO_YEAR, date(_STAND_IN_YEAR, 1, 1))
        self._narrating = self._is_on_a_day = False
        self._has_year = bool(present)
        """Whether a date with no year of its own surely follows on from the last."""
        return self.today if self.today.date else None

    @property
    def _present(self) -> date | None:
        """The day near which a date with no year lies. A discharge can settle that, but not when 昨日 was."""
        return self.today.date or self._discharged

    @property
    def document_date(self) -> Position:
        return self.today.plus(2 * _MOMENT)

    @property
    def is_at_present(self) -> bool:
        """Whether the last date that was read, if any, is the day of writing."""
        return self._axis == CALENDAR and self.today.date == self._last

    def begin_day(self, day: date) -> None:
        """In a diary, 本日 and 昨日 count from the date that heads the entry."""
        self.today = Position(CALENDAR, day.toordinal(), True)

    def go_on_from(self, text: str, given: Position) -> None:
        """Take a person's date for a time. If its words name a month or a day, later dates follow on from it."""
        if (found := _DATE.match(_plain(text))) and (found["month"] or found["day"]):
            self._axis, self._last = CALENDAR, date.fromordinal(round(given.days))
            self._narrating, self._has_year, self._is_on_a_day = True, True, given.to_the_day

    def ahead_from(self, previous: Position | None) -> Position:
        """A plan for 3ヶ月後 counts from the present, unless the time before it is also yet to come."""
        is_ahead = previous and previous.axis == self.today.axis and previous.days >= self.today.days + 1
        return previous if previous and is_ahead else self.today

    def read(self, text: str, setting: Setting = Setting()) -> Position | None:  # noqa: B008
        """Return the position of a time, if its words can be read."""
        is_linked, text, previous = text.startswith("その"), _plain(text), setting.previous
        if re.match(r"\d+(\.\d+)?[歳才]", text):
            age = _days(text)
            self._age = age if self._age is None else self._age  # The first age given is the patient's own.
            since = age - self._age
            if self._born and self.today.axis != CALENDAR:
                # The patient's own age lasts until the text was written, so it follows what happened at that age.
                return Position(CALENDAR, self._born.toordinal() + age + (182 if since else 364), known=0)
            return Position(self.today.axis, self.today.days + since, known=0) if since <= 0 else Position(AGE, age)
        if found := _AGO_OR_LATER.match(text):
            if found["side"] == "後":
                return previous and self._reached(_vague_if(text, previous.moved(found["length"])))
            # In a story of another day, 3日前 may count from that day.
            is_today = not self._is_on_a_day or self._last.toordinal() == self.today.days
            base = previous if is_linked else setting.visit
            base = base or self.today._replace(known=self.today.known * is_today)
            return _vague_if(text, base.moved(found["length"], -1))
        if (found := _DATE.match(text)) and any(found[part] for part in ("x", "year", "month", "day", "part")):
            return self._date(found, setting)
        if (found := _WEEKDAY.match(text)) and (base := previous if found["week"] in "翌前" else self.today):
            week = base.moved((_NEAR | _NEXT)[f"{found['week']}週"])
            return week.plus(_WEEKDAYS.index(found["day"]) - week.date.weekday()) if week.date else week
        if word := next(filter(text.startswith, _NEAR), ""):
            return _vague_if(text, self.today.moved(_NEAR[word]))
        if word := next(filter(text.startswith, _NEXT), ""):
            return previous and self._reached(_vague_if(text, previous.moved(_NEXT[word])))
        if word := next(filter(text.startswith, _UNDATED), ""):
            return self.today.plus(_UNDATED[word])
        return _clinical(found, setting) if (found := _CLINICAL.fullmatch(text)) else None

    def _reached(self, position: Position) -> Position:
        """After 翌年, 同年 is the year that the story has come to."""
        if self._narrating and position.iso[:TO_THE_YEAR] > f"{self._last.year}":
            self._last = date.fromordinal(round(position.days))
        return position

    def _date(self, found: re.Match[str], setting: Setting) -> Position | None:
        axis, last, counted = self._axis, self._last, found["counted"] or ""
        if counted in _NEAR:
            axis, last = (CALENDAR, self.today.date) if self.today.date else (NO_YEAR, last.replace(_STAND_IN_YEAR))
        step = (_NEAR | _NEXT).get(counted, "0月")
        year, month = _months_on(last, int(step[:-1]) * (12 if step[-1] == "年" else 1))
        if found["x"] or found["year"] or step[-1] == "年":
            month = 12 if found["part"] == "末" else 1
        month = int(found["month"] or month)
        day = int(found["day"] or _PART_OF_MONTH.get(found["part"], 1))
        if found["x"]:
            axis, year = YEAR_X, _STAND_IN_YEAR + int(found["shift"] or 0)
        elif found["year"]:
            self._era = _ERAS.get(found["era"], self._era)
            axis, year = CALENDAR, int(found["year"])
            if year < 100 and not self._era and not (self._has_year and abs(2000 + year - last.year) <= 1):
                return None
            year += (self._era or 2000) * (year < 100)
        elif counted in ("", "翌"):
            year, month = self._following_on(month, day, found, setting.tense)
            if found["month"] and found["day"] and not counted and setting.tense < 1 and axis != YEAR_X:
                axis, year = self._old_or_recent(year, month, day, setting.runs_on)
        if year not in _LIKELY_YEARS:
            return None
        try:
            self._last = date(year, month, monthrange(year, month)[1] if found["last"] else day)
        except ValueError:
            return None
        self._axis, self._narrating = axis, True
        vagueness = 0 if found["day"] or found["last"] else 1 if found["month"] or found["part"] else 2
        self._is_on_a_day = not vagueness
        is_sure = self._has_year or bool(found["year"] or counted)
        # After a bare 平成25年, a month and day are more likely of the present than of that year.
        self._has_year = is_sure and (vagueness < 2 or self.today.iso[:TO_THE_YEAR] == f"{year}")
        known = (TO_THE_DAY, TO_THE_MONTH, TO_THE_YEAR)[vagueness] * is_sure
        return Position(axis, self._last.toordinal() - vagueness * _MOMENT, not vagueness, known)

    def _following_on(self, month: int, day: int, found: re.Match[str], tense: int) -> tuple[int, int]:
        """The year and month of a date that leaves them to the story."""
        last, tense = self._last, 1 if found["counted"] else tense
        today = self._present
        is_from_today = self._axis == CALENDAR and today == last
        if today and self._axis == CALENDAR and last > today and found["month"] and not found["counted"]:
            # Plans are not told in order, so each counts from the present.
            last, is_from_today, tense = today, True, tense or int(month < today.month - 3)
        if not (self._narrating or is_from_today):
            return last.year, month
        if not found["month"]:
            if day > last.day:
                return _months_on(last, -(tense < 0 and is_from_today))
            return _months_on(last, day < last.day and tense >= is_from_today)
        ahead = month - last.month + (day - last.day) / 32 * bool(found["day"])
        # How many months back the twelve that it can lie in begin. A writer names the year unless the step is short.
        reach = {-1: 11, 0: 9, 1: 0}[tense] if is_from_today else {-1: 9, 0: 2.9, 1: 0}[tense]
        is_year_before = ahead >= 12 - reach if is_from_today else ahead > (6 if tense < 0 else 10)
        return last.year + (ahead < -reach) - (is_year_before and tense < 1), month

    def _old_or_recent(self, year: int, month: int, day: int, runs_on: bool) -> tuple[str, int]:
        """The axis and year of a date that could follow on from an old one, or could have just passed.

        After a history's month or year it has just passed. Where either would fit, its year is no longer sure.
        """
        if not (present := self._present):
            return self._axis, year
        recent = present.year - ((month, day) > (present.month, present.day))

        def since(other: date, year: int) -> float:
            return (12 * (year - other.year) + month - other.month) * _DAYS["月"] + day - other.day

        is_told = self._axis == CALENDAR and self._has_year
        if since(present, recent) < -_LATELY or (is_told and year >= recent):
            return self._axis, year
        is_a_step = 0 <= since(self._last, year) <= _LATELY
        if is_told and (is_a_step or self._is_on_a_day):
            self._has_year = is_a_step and self._is_on_a_day
            return CALENDAR, year
        # A doubt about the date before is one about this date too.
        self._has_year = not runs_on and (self._has_year or not self._is_on_a_day)
        return (CALENDAR, recent) if self._has_year else (self._axis, year)


def is_from_present(text: str) -> bool:
    """Return whether a time is a word such as 昨日, which shows that the story has come to the present."""
    return _plain(text).startswith(tuple(word for word, length in _NEAR.items() if length.endswith("日")))


def is_later_count(first: str, second: str) -> bool:
    """Return whether both times are lengths such as 3日後, and the second is the longer."""
    one, other = (_AGO_OR_LATER.match(_plain(text)) for text in (first, second))
    if not (one and other and one["side"] == other["side"] == "後") or second.startswith("その"):
        return False
    return _days(one["length"]) < _days(other["length"])


def _clinical(found: re.Match[str], setting: Setting) -> Position | None:
    event, near, length = event_name(found["event"]), found["near"] or "", found["length"]
    if event == "DAY":
        event = next((name for name in ("移植", START, ADMISSION) if setting.event(name)), event)
    base = (setting.previous if event in ("施行", "実施") else setting.event(event)) or Position(event, 0, True)
    if length:
        is_ordinal = not near and found["side"] == "目" and length.endswith("日") and event not in _FROM_DAY_ZERO
        sign = -1 if "前" in near or found["side"] == "前" else 1
        return _vague_if(found[0], base.plus(-1).moved(length) if is_ordinal else base.moved(length, sign))
    if not (near and (event in _SINGLE_EVENTS or base.axis != event)):
        return None
    days = 0 if near in "中時" else -_MOMENT if "前" in near else _MOMENT
    return _vague_if(found[0], base.moved(_NEXT[near]) if near in _NEXT else base.plus(days))


def _months_on(day: date, months: int) -> tuple[int, int]:
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return year, month + 1


def _vague_if(text: str, position: Position) -> Position:
    """数日前 and 先週 have a place among the other times, but name no day."""
    is_vague = re.search(r"[数半約頃~〜]|\d-\d|ほど|程|以上|[先々来翌今前]週|(中|[年月日]間)$", text)
    return position._replace(known=0) if is_vague else position


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    """One spelling for the many that mean the same."""
    text = with_plain_dashes(unicodedata.normalize("NFKC", text[:40]).upper()).replace("\n", "")
    text = re.sub(r"^(?:[前次今初]回|最終)[のは]?(?=[\d令平RH])", "", text)
    if (name := re.search("|".join(MONTH_NAMES), text)) and (year := re.search(r"\d{4}", text)):
        number = re.search(r"(?<!\d)\d\d?(?!\d)", text)
        return f"{year[0]}年{MONTH_NAMES.index(name[0]) + 1}月" + (f"{number[0]}日" if number else "")
    if found := re.fullmatch(r"(\d\d?)/(\d\d?)/(\d{4})", text):
        # 3/4/2024 is March in one country and April in another.
        month, day = sorted(map(int, found.groups()[:2]))
        return f"{found[3]}年{month}月{day}日" if day > 12 or day == month else f"{found[3]}年"
    text = re.sub(rf"^{_ANY_YEAR}[\s.](?=\d\d?/)", r"\1/", re.sub(r"(?<=\d)[\sT]+\d\d?(?::\d\d|時).*", "", text))
    text = _KANJI_NUMBER.sub(_digits, re.sub(r"\s|^西暦|^その(?=[前翌当])", "", re.sub(r"元(?=\s?[年./])", "1", text)))
    text = re.sub(r"(?<=[年\d])\([^()]*\)(?=[年\d]|$)|\(\D*\)$", "", re.sub(r"(?<=[X\d])ー", "-", text))
    text = text.replace("半年", "6ヶ月").replace("ひと月", "1ヶ月").replace("元日", "1月1日")
    text = re.sub("大晦日|大みそか", "12月31日", text).replace("年明け", "翌1月").replace("晩前", "日前")
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1/\2/\3", text)
    text = re.sub(r"^(?:(?:19|20)\d\d|[SHR]\d\d?)(?=頃|$)", r"\g<0>年", text)
    # 05/3/1 may be of an era's fifth year, but 24/3/1 is of this century.
    text = re.sub(r"^['’](?=[0-4]\d)|^(?=(?:1[3-9]|2\d)([./])\d\d?\1\d)", "20", text)
    text = re.sub(rf"^{_ANY_YEAR}[./・年-](\d\d?)[./・-](\d\d?)(?![\d月])日?", r"\1年\2月\3日", text)
    text = re.sub(rf"^{_ANY_YEAR}[./-](\d\d?)(?:月|(?![\d./年-]))", r"\1年\2月", text)
    text = re.sub(r"^(\D{0,3}?)(\d\d?)/(\d\d?)(?![\d/])", r"\1\2月\3日", text)
    text = re.sub(r"^(1[0-2]|0?[1-9])\.(\d\d?)$", r"\1月\2日", text)
    text = re.sub(r"^日齢(\d+)日?$", r"生後\1日", re.sub(r"^DAY\+?(\d+)$", r"DAY\1日目", text))
    text = re.sub(r"^(?:(\d+)POD|POD[#-]?(\d+)|術後第?(\d+)病日目?)$", r"術後\1\2\3日", text)
    return re.sub(r"^(?:入院後?)?第?(\d+)病日目?$", r"入院\1日目", text)


def _digits(found: re.Match[str]) -> str:
    total, rest = 0, found[0].translate(str.maketrans("〇一二三四五六七八九", "0123456789"))
    for mark, worth in (("千", 1000), ("百", 100), ("十", 10)):
        count, has_mark, rest = rest.rpartition(mark)
        if has_mark:
            total += worth * int(count if count.isdecimal() else 1)
    return str(total + int(rest or 0))


def _days(text: str) -> float:
    amounts = {"数": 3, "半": 0.5}
    return sum(
        ((amounts.get(number) or float(number)) + 0.5 * bool(half)) * _DAYS[unit]
        for number, unit, half in _AMOUNT.findall(text)
    )
