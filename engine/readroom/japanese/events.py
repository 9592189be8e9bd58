"""Finds the operation or other event that a time such as 術後3日目 counts from, and that event's own time."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from readroom.document import Entity, Span

OPERATION, ADMISSION, BIRTH, DELIVERY, START = "術", "入院", "生", "産", "開始"
"""Names of events. Any other is named by its own words, such as 受傷 or ESD."""
_WORDINGS = {
    OPERATION: "術|切除|[摘剔]出|全摘|胆摘|郭清|移植|置換|帝王切開|オペ"
    "|(?<![A-Z])(?:OPE?|CABG|T[HK]A|[AM]V[RP]|TUR-?(?:BT|P))",
    ADMISSION: "入院",
    BIRTH: "出生|生まれ|生年月",
    DELIVERY: "分娩|出産|帝王切開",
    START: "開始|導入|初回投与",
    "発症": "発症|発病|出現",
    "受傷": "受傷|転倒|転落",
    "初診": "初診|初回受診",
    "来院": "来院|受診|搬送",
    "受診": "来院|受診|初診",
}
_NAMES = {
    OPERATION: "術|オペ|OPE?",
    BIRTH: "^出?生",
    DELIVERY: "分娩|産褥?",
    START: "開始|導入|投与|治療|療法|内服|服用",
    **{name: name for name in (ADMISSION, "退院", "入室", "移植", "発症", "受傷", "初診", "来院", "受診")},
}
_TAKES_PLACE = r"(?=\(|日|を?(?:施行|実施|行|受け|予定)|の予定|とな|と同|し|され|、|,|[。.\s]|\Z)"
_ANOTHER = re.compile("その後|後日|再度|追加|再発|改めて|[2二]回目|再(?:手術|入院)")
_SAME_DAY = re.compile(r"(?:(?!その後|後に|後、|のち|経て|待機)[^。\n]){0,60}")
_SINCE = re.compile("頃?(?:から|より|まで)")
_LEADS_TO_ITS_DATE = re.compile(r"(?:年?月?日時?(?:期間)?[\s:は]*|期間[\s:]*|\s?\()")
_ASIDE = re.compile(r"\([^()\n]{1,20}\)")


def event_name(words: str) -> str:
    """Return the one name for the many that an event goes by: 胃切除術 and オペ are both 術."""
    words = re.sub("(?<=.)(?:から|より|の|施行|実施)+$", "", words)
    return next((name for name, ending in _NAMES.items() if re.search(f"(?:{ending})$", words)), words)


class Placed(NamedTuple):
    """An entity, and where it lies in the text that was read."""

    start: int
    end: int
    entity: Entity


class Events:
    """The events of a text from `normalise`. `linked` gives the time that an entity is related `on`, if any."""

    def __init__(
        self, text: str, times: list[Placed], others: list[Placed], linked: Callable[[Entity], Entity | None]
    ) -> None:
        self._text, self._times, self._others, self._linked = text, times, others, linked
        self._mentions: dict[str, list[Span]] = {}

    def time_of(self, name: str, before: int) -> Entity | None:
        """Return the time of the last such event before an offset.

        A mention with no time is taken for the one before it, unless the story has moved on between them.
        """
        later = None
        for start, end in self._last_mentions(name, before):
            if later and (_ANOTHER.search(self._text, end, later[1]) or self._has_time(end, later[0])):
                return None
            if time := self._time_of_mention(start, end):
                return time
            later = start, end
        return None

    def _last_mentions(self, name: str, before: int) -> Iterator[Span]:
        if name not in self._mentions:
            self._mentions[name] = list(self._find(name))
        mentions = self._mentions[name]
        return (mentions[number] for number in reversed(range(bisect_left(mentions, (before, 0)))))

    def _find(self, name: str) -> Iterator[Span]:
        pattern = re.compile(f"(?i:{_WORDINGS.get(name) or re.escape(name)})(?:{_TAKES_PLACE}|(?=期間|術))")
        spans = [found.span() for found in pattern.finditer(self._text)]
        if name == OPERATION and not spans:
            # No list holds every operation's name, such as ラパコレ.
            spans = [one[:2] for one in self._others if one.entity.label == "r" and "施行" in self._following(one.end)]
        for start, end in spans:
            holder = _holder(self._others, start)
            if not _holder(self._times, start) and not (holder and "negated" in holder.attributes.values()):
                yield start, end

    def _following(self, end: int) -> str:
        return self._text[end : end + 3]

    def _has_time(self, start: int, end: int) -> bool:
        return bisect_left(self._times, (start,)) < bisect_left(self._times, (end,))

    def _time_of_mention(self, start: int, end: int) -> Entity | None:
        text, place = self._text, bisect_left(self._times, (start,))
        if place < len(self._times) and _LEADS_TO_ITS_DATE.fullmatch(text, end, self._times[place].start):
            return self._times[place].entity
        if (holder := _holder(self._others, start)) and (time := self._linked(holder)):
            return time
        if not place or not _SAME_DAY.fullmatch(
            _ASIDE.sub("", text[(last := self._times[place - 1]).end : start][:99])
        ):
            return None
        # In 3日前から発熱があり入院, it is the fever that has a time.
        is_history = _SINCE.match(text, last.end) and not re.fullmatch("開始|導入|発症|発病|出現", text[start:end])
        return None if is_history and start > last.end + 3 else last.entity


def _holder(placed: list[Placed], offset: int) -> Entity | None:
    place = bisect_left(placed, (offset + 1,))
    return placed[place - 1].entity if place and offset < placed[place - 1].end else None
