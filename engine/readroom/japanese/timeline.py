"""Orders a document's times, and hangs its events on them."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import pairwise

from readroom.document import DATE_RELATION, DISPUTED, MODEL, PERSON, Document, Entity, Relation, scheme_of
from readroom.japanese.copy import read_copy
from readroom.japanese.events import ADMISSION, Events, Placed
from readroom.japanese.times import CALENDAR, TO_THE_DAY, Position, Setting, TimeReader, is_from_present, is_later_count
from readroom.labels import CORRECTION, TEMPORAL_RELATIONS, TIME
from readroom.turns import give_way

_BORN_BEFORE, _BORN_AFTER = re.compile(r"生年月日\W*\Z"), re.compile(r"\s?(?:生(?!検)|出生)")
_WRITTEN_BEFORE = re.compile(
    r"(?:(?<![前次]回)(?<![前次]回の)(?:検査|撮影|撮像|受診|診察|記載|記録|記入|作成|報告)(?:年月)?日時?\W*"
    r"|(?<!\w)日付\W*|本日[(（ ]?)\Z"
)
_DISCHARGED_BEFORE = re.compile(r"(?<!前回)(?<!前回の)退院(?:年月)?日\W*\Z")
_STAY_BEFORE = re.compile(r"(?<!前回)(?<!前回の)入院期間\W*\Z")
_BEFORE_A_HEADING = re.compile(r"\s*(?:(?!.*(?:前回|比較|入院|退院|発症|手術|既往)).{1,12}\s)?[【■\[]?")
_AFTER_A_HEADING = re.compile(
    r"(?:\s?[(（].[)）])?[】\]]?(?:(?:[ \u3000][^。\n]{,14})?\r?\n"
    r"|[\s、，]?(?:外来|再診|回診|訪問|記録|記載|本日|現在))"
)
_CLAUSE = r"(?:(?![。\n]|し、|り、)\D){,30}?"
_PLAN = re.compile(rf"{_CLAUSE}(?:予定|予約|ください|下さい|お願い)(?!通り|どおり|であっ|だっ|し?ていた)")
_EARLIER = re.compile(
    rf"頃?(?:から|より){_CLAUSE}(?:あ[りるっ]|続|てい[るた]|自覚|出現)|{_CLAUSE}(?:ていた|ており|と比)"
)
_ONSET = re.compile(rf"頃?(?:から|より){_CLAUSE}(?:あり|続き|続いたため|自覚し|出現し)(?!て[いお])")
"""This looks back from a visit or from the present. Anywhere else it is the story's next step."""
_EARLIER_BEFORE, _PLAN_BEFORE = re.compile(r"(?:前回|比較|既往)\D{,6}\Z"), re.compile(r"(?:次回|予定|予約)\D{,6}\Z")
_VISIT = re.compile(r"(?!頃?(?:から|より))[^。\n\d]{,20}?(?:受診|来院|初診|搬送|入院|紹介|外来)")
_HOUR = re.compile(
    r"(?:午[前後]|早?[朝夕昼夜]方?間?|未明|深夜|夜中|日中|[朝昼夕]食[前後時]|の|\d\d?(?:時(?:\d\d?分|半)?|:\d\d)|頃|ごろ)+"
)
_PAST_HISTORY, _NEXT_SECTION = re.compile("既往|家族歴|手術歴|生活歴"), re.compile("現病歴|主訴|現症|経過|所見")
_GOES_ON = re.compile("その|さらに|更に")
_LOOKS_BACK = re.compile(r"(?:その)?前々?[日夜](?:から|より)?|(?!その)\D+の\d+日前")
"""After such a glance back, the story goes on from where it was."""
_LONGEST_HISTORY = 400
_UNCONFIRMED = (MODEL, *DISPUTED)
_STILL_SO = re.compile(rf"頃?(?:から|より){_CLAUSE}(?:てい(?:る|ます)|あ(?:る|ります)|続く)[。.]")
_MOVES_ON = re.compile(f"{_GOES_ON.pattern}|(?:の|から|より)\\Z")
_EVENT_BEFORE = re.compile(r"(?:術|[入退来]院|受診|初診|発症|受傷|開始|移植)(?:日)?(?:の|から|より)\Z")


@dataclass(eq=False)
class Moment:
    times: list[Entity] = field(default_factory=list)
    """The expressions that name it. The document's date has none."""
    events: list[tuple[str, Entity]] = field(default_factory=list)
    """Each with its temporal relation to this moment."""
    day: date | None = None
    """Where the text gives it, or it can be counted."""
    is_ordered: bool = False
    """False when only its place in the text put it where it is."""
    iso: str = ""
    """Its date, which may be only a month or a year."""


@dataclass(frozen=True)
class Timeline:
    moments: list[Moment]
    undated: list[Entity]
    """Events with no temporal relation."""


def lay_out_timeline(document: Document) -> Timeline:
    """Order a document's times, each with its events.

    What the times say and the relations between them set the order. The order of the text settles the rest.
    """
    events = {label.name for label in scheme_of(document).labels if label.event}
    ordered = sorted(document.entities, key=lambda entity: entity.start)
    links = _temporal_links(document)
    reader, positions = _read_times(document, links)

    written = Moment(day=reader.today.date, iso=reader.today.iso)
    placed = {reader.document_date[:3]: written}
    moments: dict[str, Moment] = {}
    for time in (entity for entity in ordered if entity.label == TIME):
        position = positions.get(time.id)
        moments[time.id] = (
            placed.setdefault(position[:3], Moment(day=position.date, iso=position.iso)) if position else Moment()
        )
        moments[time.id].times.append(time)

    earlier: dict[Moment, list[Moment]] = defaultdict(list)
    for one, other in pairwise(sorted(placed)):
        if one[0] == other[0]:
            earlier[placed[other]].append(placed[one])
    undated, uses_date = [], written.day is not None
    for entity in ordered:
        ties = [(relation.label, moments[relation.target]) for relation in links.get(entity.id, ())]
        if entity.attributes.get(DATE_RELATION) in TEMPORAL_RELATIONS:
            ties.append((entity.attributes[DATE_RELATION], written))
            uses_date = True
        if not ties and entity.label in events:
            undated.append(entity)
        for label, moment in ties:
            if entity.label != TIME:
                moment.events.append((label, entity))
                continue
            own = moments[entity.id]
            first, second = (own, moment) if label in ("before", "finish") else (moment, own)
            if not _comparable(positions, first, second):
                earlier[second].append(first)
    for moment, others in earlier.items():
        for tied in (moment, *others):
            tied.is_ordered = True
    for moment in placed.values():
        moment.is_ordered |= moment.day is not None
    order = _in_order([*moments.values(), written], earlier)
    return Timeline([moment for moment in order if moment.times or uses_date], undated)


def read_dates(document: Document) -> dict[str, str]:
    """Return the ISO date of each time that has one, by its id. It may be only a month or a year."""
    _, positions = _read_times(document, _temporal_links(document))
    return {id: position.iso for id, position in positions.items() if position.iso}


def written_date(document: Document) -> str:
    """Return the ISO date on which a document was written, from its details or a heading such as 記載日, if any."""
    given = document.details.get("date", "")[:10]
    if given:
        return given
    times = sorted((one for one in document.entities if one.label == TIME), key=lambda one: one.start)
    day = next(filter(None, (_day_of_writing(document.text, time) for time in times)), None)
    return day.isoformat() if day else ""


def _day_of_writing(text: str, time: Entity) -> date | None:
    is_headed = _WRITTEN_BEFORE.search(text[max(0, time.start - 12) : time.start])
    return position.date if is_headed and (position := TimeReader().read(time.text)) else None


def _temporal_links(document: Document) -> dict[str, list[Relation]]:
    entities, links = document.entities_by_id(), defaultdict(list)
    for relation in document.relations:
        if relation.label in TEMPORAL_RELATIONS and entities[relation.target].label == TIME:
            links[relation.source].append(relation)
    return links


def _read_times(document: Document, links: dict[str, list[Relation]]) -> tuple[TimeReader, dict[str, Position]]:
    """A date of birth stands apart from the story, and a date that a person gave is not read."""
    text = document.text
    times = sorted((one for one in document.entities if one.label == TIME), key=lambda one: one.start)
    written, born, fixed = _day(document.details.get("date", "")), None, {}
    for time in times:
        before = text[max(0, time.start - 12) : time.start]
        if _BORN_BEFORE.search(before) or _BORN_AFTER.match(text, time.end - time.text.endswith("生")):
            if position := _given(time) or TimeReader().read(time.text):
                born, fixed[time.id] = born or position.date, position
        elif not (written or _given(time)):
            written = _day_of_writing(text, time)
    reader = TimeReader(written, born, _day_of_discharge(text, times))
    story = _Story(document, links, reader)
    story.read(fixed, set() if written else _diary_headings(text, times))
    return reader, story.positions


def _given(time: Entity) -> Position | None:
    iso = time.normal.get("date", "") if time.normal.get("origin") == PERSON else ""
    day = _day(f"{iso}-01-01")
    return Position(CALENDAR, day.toordinal(), len(iso) == TO_THE_DAY, len(iso)) if day else None


def _day_of_discharge(text: str, times: list[Entity]) -> date | None:
    """The day after the heading 退院日, or the end of the range after 入院期間."""
    for number, time in enumerate(times):
        before, reader, ends = text[max(0, time.start - 12) : time.start], TimeReader(), times[number : number + 2]
        if _DISCHARGED_BEFORE.search(before):
            ends = [time]
        elif not (_STAY_BEFORE.search(before) and re.fullmatch(r"\s*(?:\W|から)\s*", text[time.end : ends[-1].start])):
            continue
        *_, last = (reader.read(one.text, Setting(tense=1)) for one in ends)
        return last.date if last else None
    return None


def _diary_headings(text: str, times: list[Entity]) -> set[str]:
    """The ids of the times that head an entry, in a text whose first line is such a heading."""

    def is_heading(time: Entity, start: int) -> bool:
        return bool(_BEFORE_A_HEADING.fullmatch(text, start, time.start) and _AFTER_A_HEADING.match(text, time.end))

    if not times or not is_heading(times[0], 0):
        return set()
    return {times[0].id, *(one.id for one in times if text[one.start - 1] in "\n【■[" and is_heading(one, one.start))}


def _is_a_step(time: Entity, words: str) -> bool:
    """A length, a frequency or an hour does not move the story to another day."""
    return time.attributes.get("type") not in ("duration", "set") and not _HOUR.fullmatch(words)


def _day(iso: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(iso[:10])
    return None


class _Story:
    """Reads a document's times in order, each in the light of the words around it."""

    def __init__(self, document: Document, links: dict[str, list[Relation]], reader: TimeReader) -> None:
        self.positions: dict[str, Position] = {}
        self._links, self._reader, self._entities = links, reader, document.entities_by_id()
        copy = read_copy(document.text)
        placed = sorted((Placed(*copy.place(*one.span), one) for one in document.entities), key=lambda one: one[:2])
        self._text = copy.text
        times = [one for one in placed if one.entity.label == TIME]
        self._times = [one for one in times if _is_a_step(one.entity, copy.text[one.start : one.end])]
        self._events = Events(copy.text, times, [one for one in placed if one.entity.label != TIME], self._linked)

    def read(self, fixed: dict[str, Position], headings: set[str]) -> None:
        """Fill in `positions`. Those that are `fixed` are not read, and each of the `headings` begins a new day."""
        previous = self._reader.today if self._reader.today.date else None
        bases: dict[str, Position | None] = {}
        for number, (start, _, time) in enumerate(self._times):
            give_way()
            if self._leaves_past_history(number):
                previous = self._reader.return_to_present()
            words, tense = time.attributes.get(CORRECTION, time.text), self._tense(number)
            if event := words[0].isdigit() and _EVENT_BEFORE.search(self._text, max(0, start - 6), start):
                words = event[0].replace("日", "") + words if words[-1] in "前後目" else words
            event_time = partial(self._event, before=start)
            if self._follows_history(number):
                previous = event_time(ADMISSION) or Position(ADMISSION, 0, True)
            if number and (shared := self._shared_base(number, bases)):
                previous = shared
            elif (tense > 0 or time.attributes.get(DATE_RELATION) == "after") and self._is_ahead(start, words):
                previous = self._reader.ahead_from(previous)
            bases[time.id] = previous = self._linked_base(time, previous)
            runs_on = number > 0 and not re.search("[。．\n]", self._text[self._times[number - 1].end : start])
            setting = Setting(previous, tense, self._visit(number), event_time, runs_on)
            if given := time.id not in fixed and _given(time):
                self._reader.go_on_from(words, given)
            if previous := given or fixed.get(time.id) or self._reader.read(words, setting):
                self.positions[time.id] = previous
                if time.id in headings and previous.date:
                    self._reader.begin_day(previous.date)
            if _LOOKS_BACK.fullmatch(words) and setting.previous and setting.previous.date:
                previous = setting.previous
        self._drop_overruled()

    def _is_ahead(self, start: int, words: str) -> bool:
        """Whether a count such as 3日後 can be from the present. その3日後 never is."""
        return words.endswith("後") and not _GOES_ON.search(self._text[max(0, start - 3) : start + 3])

    def _linked_base(self, time: Entity, previous: Position | None) -> Position | None:
        """What a time is related `after`. An unconfirmed link counts only where the story has reached no date."""
        is_dated = previous and previous.iso
        links = (one for one in self._links.get(time.id, ()) if one.label == "after")
        trusted = (one for one in links if not (is_dated and one.origin in _UNCONFIRMED))
        surest = max(trusted, key=lambda one: one.confidence or 1, default=None)
        return self.positions.get(surest.target) if surest else previous

    def _shared_base(self, number: int, bases: dict[str, Position | None]) -> Position | None:
        """In 3か月後に採血、半年後にCT, the growing lengths count from one day."""
        last, time = self._times[number - 1 : number + 1]
        between, base = self._text[last.end : time.start], bases.get(last.entity.id)
        # A list of plans can run over several sentences, but a story moves on with each.
        is_one_list = base == self._reader.today or not re.search("[。\n]", between)
        is_series = is_one_list and not _MOVES_ON.search(between) and is_later_count(last.entity.text, time.entity.text)
        return base if is_series else None

    def _linked(self, entity: Entity) -> Entity | None:
        return next((self._entities[one.target] for one in self._links.get(entity.id, ()) if one.label == "on"), None)

    def _event(self, name: str, before: int) -> Position | None:
        time = self._events.time_of(name, before)
        position = time and self.positions.get(time.id)
        return position if position and (position.to_the_day or position.iso) else None

    def _tense(self, number: int) -> int:
        start, end, time = self._times[number]
        before = self._text[max(0, start - 8) : start]
        if _PLAN_BEFORE.search(before) or _PLAN.match(self._text, end):
            return 1
        is_at_a_visit = self._reader.is_at_present or not number or self._is_a_visit(number - 1)
        is_next_step = _ONSET.match(self._text, end) and not is_at_a_visit
        if _EARLIER_BEFORE.search(before) or (_EARLIER.match(self._text, end) and not is_next_step):
            return -1
        # The model's word is on the document's date, and so says nothing of a step within a story.
        return {"before": -1, "after": 1}.get(time.attributes.get(DATE_RELATION, ""), 0) * self._reader.is_at_present

    def _is_a_visit(self, number: int) -> bool:
        return bool(_VISIT.match(self._text, self._times[number].end))

    def _leaves_past_history(self, number: int) -> bool:
        """The years of a past history say nothing of a month and day in the section after it."""
        last = self._times[number - 1].end if number else 0
        section = _NEXT_SECTION.search(self._text, last, self._times[number].start)
        if not (number and section):
            return False
        before = self._text[max(0, last - _LONGEST_HISTORY) : last]
        return bool(_PAST_HISTORY.search(_NEXT_SECTION.split(before)[-1]))

    def _follows_history(self, number: int) -> bool:
        """After 3日前から発熱, an admission of no stated time begins a new day for 同日 and 翌日."""
        if not number or not (last := self._times[number - 1]).entity.text.endswith("前"):
            return False
        return ADMISSION in self._text[last.end : self._times[number].start]

    def _visit(self, number: int) -> Position | None:
        """The dated visit that a time such as 3日前 leads up to, or that the sentence before it told of."""
        time = self._times[number]
        if "前" not in time.entity.text:
            return None
        if self._reader.today.date and _STILL_SO.match(self._text, time.end):
            return self._reader.today
        if number + 1 < len(self._times):
            after = self._times[number + 1]
            in_sentence = not re.search("[。\n]", self._text[time.end : after.start])
            if in_sentence and is_from_present(after.entity.text):
                return self._reader.today
            if in_sentence and _VISIT.match(self._text, after.end):
                position = TimeReader().read(after.entity.text)
                return position if position and position.iso else None
        if number and _VISIT.match(self._text, (last := self._times[number - 1]).end):
            position, between = self.positions.get(last.entity.id), self._text[last.end : time.start]
            if not (position and position.iso) or between.count("。") > 1 or self._leaves_past_history(number):
                return None
            # A later visit in the same sentence is the one that it leads up to.
            is_own = not _VISIT.search(re.split("[。\n]", self._text[time.end + 2 : time.end + 99])[0])
            today = self._reader.today.date
            # With a day of writing as well, it could count from either.
            return position._replace(known=0) if today and today != position.date else position if is_own else None
        return None

    def _drop_overruled(self) -> None:
        """A person's before or after overrules the reading of a date. The model's does not."""
        positions = self.positions
        for relation in (
            one for time in list(positions) for one in self._links.get(time, ()) if one.origin not in _UNCONFIRMED
        ):
            own, other = positions.get(relation.source), positions.get(relation.target)
            side = {"before": -1, "after": 1}.get(relation.label)
            if side and own and other and own.axis == other.axis and side * (own.days - other.days) <= 0:
                del positions[relation.source]


def _comparable(positions: dict[str, Position], *moments: Moment) -> bool:
    one, other = (positions.get(moment.times[0].id) if moment.times else None for moment in moments)
    return bool(one and other and one.axis == other.axis)


def _in_order(mentioned: list[Moment], earlier: dict[Moment, list[Moment]]) -> list[Moment]:
    """Each moment as it is mentioned, after whatever must precede it. A circle is cut where it closes."""
    order, seen = [], set()
    stack = [(moment, False) for moment in reversed(mentioned)]
    while stack:
        moment, ready = stack.pop()
        if ready:
            order.append(moment)
        elif moment not in seen:
            seen.add(moment)
            stack += [(moment, True), *((other, False) for other in reversed(earlier.get(moment, ())))]
    return order
