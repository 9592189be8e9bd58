"""What can be said of a finding beyond its state, and the words of a radiologist's choice."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from typing import Any, Self

from readroom.chest.levels import in_order, levels_of, parse_levels
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.scheme import Degree, Finding, Urgency, chest_scheme
from readroom.errors import InputError, Message


class Side(StrEnum):
    NONE = ""
    LEFT = "left"
    RIGHT = "right"
    BILATERAL = "bilateral"

    def joined(self, other: "Side") -> "Side":
        """Return the side that covers both."""
        return self or other if self == other or not (self and other) else Side.BILATERAL


class Zone(StrEnum):
    NONE = ""
    UPPER = "upper"
    MIDDLE = "middle"
    LOWER = "lower"


class Place(StrEnum):
    """A lobe, or another place that is finer than a zone."""

    NONE = ""
    APEX = "apex"
    UPPER_LOBE = "upper_lobe"
    MIDDLE_LOBE = "middle_lobe"
    LINGULA = "lingula"
    HILUM = "hilum"
    LOWER_LOBE = "lower_lobe"
    BASE = "base"
    RETROCARDIAC = "retrocardiac"

    @property
    def zone(self) -> Zone:
        if self in (Place.APEX, Place.UPPER_LOBE):
            return Zone.UPPER
        if self in (Place.MIDDLE_LOBE, Place.LINGULA, Place.HILUM):
            return Zone.MIDDLE
        return Zone.LOWER if self else Zone.NONE


class Change(StrEnum):
    """Since the prior study. What has resolved is absent, and anything else is positive."""

    NONE = ""
    NEW = "new"
    UNCHANGED = "unchanged"
    IMPROVED = "improved"
    WORSE = "worse"
    RESOLVED = "resolved"


MULTIPLE = "multiple"
PUT_THERE = ("devices", "surgery")
"""The groups whose findings are no worse for being new."""
_ALIKE = {
    Degree.TRACE: (Degree.SMALL, Degree.MILD),
    Degree.SMALL: (Degree.MILD,),
    Degree.MILD: (Degree.SMALL,),
    Degree.LARGE: (Degree.SEVERE,),
    Degree.SEVERE: (Degree.LARGE,),
}
_SIZE = re.compile(r"(\d{1,3}(?:\.\d+)?)([mc])m")


@dataclass(frozen=True, kw_only=True)
class Qualifiers:
    """Where a finding is, and how much of it there is."""

    side: Side = Side.NONE
    degree: Degree = Degree.NONE
    zone: Zone = Zone.NONE
    place: Place = Place.NONE
    size: float = 0
    """In millimetres."""
    multiple: bool = False
    tip: str = ""
    """A key of the scheme's tips."""
    detail: str = ""
    """Keys of the scheme's details, with spaces between them."""
    levels: tuple[str, ...] = ()
    """Ribs such as `5th`, or vertebrae such as `T8`."""
    change: Change = Change.NONE
    uncertain: bool = False
    """For a further occurrence that is in doubt, although the first is not."""
    also: tuple["Qualifiers", ...] = ()
    """Further occurrences, such as a second effusion of another size on the other side."""

    def __deepcopy__(self, _: object) -> Self:
        """It never changes, and a report is copied at every step to undo or to save."""
        return self

    @property
    def qualifiers(self) -> dict[str, Any]:
        """Those that are set, by name."""
        return {name: value for name in Qualifiers.__annotations__ if (value := getattr(self, name))}

    @property
    def details(self) -> list[str]:
        return self.detail.split()

    @property
    def occurrences(self) -> tuple["Qualifiers", ...]:
        first = {name: value for name, value in self.qualifiers.items() if name != "also"}
        return (Qualifiers(**first), *self.also)

    @property
    def sides(self) -> Side:
        """The side that covers every occurrence. One in doubt does not make a sure one bilateral."""
        side = Side(self.side)
        for other in self.also:
            side = side if other.uncertain and side else side.joined(other.side)
        return side

    def urgency(self, finding: Finding) -> Urgency:
        """Return the finding's urgency, as a wrong tip, a change for the worse or its degree raises it."""
        if any(one.tip in finding.wrong_tips for one in (self, *self.also)):
            return Urgency.CRITICAL
        if finding.urgency.is_serious or finding.group in PUT_THERE:
            return finding.urgency
        is_big = self.degree in (Degree.LARGE, Degree.SEVERE) or (finding.is_descriptive and self.size > 0)
        is_grave = is_big and not finding.is_incidental
        is_raised = self.change in (Change.NEW, Change.WORSE) or (is_grave and self.change != Change.UNCHANGED)
        return Urgency.ACUTE if is_raised else finding.urgency

    def to_json(self) -> dict[str, Any]:
        record = {name: str(value) if isinstance(value, str) else value for name, value in self.qualifiers.items()}
        record |= {"side": str(self.sides)} if self.sides else {}
        record |= {"levels": list(self.levels)} if self.levels else {}
        return record | ({"also": [one.to_json() for one in self.also]} if self.also else {})

    def _words(self) -> list[str]:
        size = f"{self.size:g}mm" if self.size else ""
        words = (
            self.side,
            self.degree,
            self.place or self.zone,
            size,
            MULTIPLE * self.multiple,
            self.tip,
            *self.details,
            *self.levels,
            self.change,
            State.UNCERTAIN * self.uncertain,
        )
        return [str(word) for word in words if word]


@dataclass(frozen=True)
class Choice(Qualifiers):
    """What the radiologist says of one finding."""

    state: State

    def __str__(self) -> str:
        """Return the words that `parse_choice` reads."""
        return ";".join([",".join([self.state.value, *self._words()]), *(",".join(one._words()) for one in self.also)])


def nearest_degree(finding: Finding, degree: Degree) -> Degree:
    """Return the finding's own word for a degree: a mild effusion is a small one."""
    return next((one for one in (degree, *_ALIKE.get(degree, ())) if one in finding.degrees), Degree.NONE)


def joined_details(details: Collection[str]) -> str:
    return " ".join(detail for detail in chest_scheme().details if detail in details)


def parse_choices(choices: Mapping[str, Choice | str]) -> dict[str, Choice]:
    """Return choices that may have been given as words."""
    return {name: parse_choice(name, one) if isinstance(one, str) else one for name, one in choices.items()}


def parse_choice(observation: str, words: str) -> Choice:
    """Read a state and its qualifiers, in any order. A qualifier alone means present, and ";" starts an occurrence."""
    findings = chest_scheme().findings
    if observation not in findings:
        raise InputError(
            "There is no observation {name}. The nearest are {names}.",
            code="unknown_finding",
            name=observation,
            names=", ".join(get_close_matches(observation, findings, 3, 0)),
        )
    first, *others = (_parse(findings[observation], part) for part in words.split(";"))
    state = first.pop("state", State.ABSENT if first.get("change") == Change.RESOLVED else State.PRESENT)
    doubts = [one.pop("state", state) == State.UNCERTAIN != state for one in others]
    also = tuple(Qualifiers(**one, uncertain=is_doubted) for one, is_doubted in zip(others, doubts, strict=True))
    choice = Choice(state, **first, also=also)
    if choice.change == Change.RESOLVED and state != State.ABSENT:
        raise InputError("A finding that has resolved is absent.", code="invalid_choice")
    if choice.qualifiers and not state.is_positive and choice.change != Change.RESOLVED:
        raise InputError(
            "Only a finding that is present or uncertain can have a side or degree.", code="invalid_choice"
        )
    if observation == NO_FINDING and choice != Choice(State.PRESENT):
        raise InputError(
            "no_finding can only be set to present. To deny it, set the finding that you see.", code="invalid_choice"
        )
    if observation == UNNAMED and state.is_positive:
        raise InputError(
            "unnamed_abnormality can only be dismissed. Set it to absent, or set the finding that you see.",
            code="invalid_choice",
        )
    return choice


def _parse(finding: Finding, words: str) -> dict[str, Any]:
    options: dict[str, tuple[str, Any]] = {state: ("state", state) for state in State}
    options |= {side: ("side", side) for side in Side if finding.has_side}
    options |= {degree: ("degree", degree) for degree in finding.degrees}
    options |= {zone: ("zone", zone) for zone in Zone if finding.has_zone}
    options |= {place: ("place", place) for place in Place if finding.has_zone}
    options |= {MULTIPLE: (MULTIPLE, True)} if finding.plural else {}
    options |= {tip: ("tip", tip) for tip in finding.tips + finding.wrong_tips}
    options |= {change: ("change", change) for change in Change}
    options.pop("", None)
    given: dict[str, Any] = {}
    for typed in re.findall(r"[^\s,:/+]+", words) or [words]:
        word = nearest_degree(finding, Degree(typed)) if typed in list(Degree) else typed
        if finding.has_size and (size := _SIZE.fullmatch(word)):
            kind, value = "size", round(float(size[1]) * (10 if size[2] == "c" else 1), 1)
        elif (levels := parse_levels(word)) and set(levels) <= set(levels_of(finding)):
            given["levels"] = in_order([*given.get("levels", ()), *levels])
            continue
        elif word in finding.details:
            given["detail"] = joined_details([*given.get("detail", "").split(), word])
            continue
        elif word in options:
            kind, value = options[word]
        else:
            raise InputError(
                '{finding} cannot be "{word}". Choose from {options}.',
                code="invalid_choice",
                finding=Message(finding.title),
                word=typed,
                options=", ".join([*options, *finding.details, *levels_of(finding)]),
            )
        if given.setdefault(kind, value) != value:
            raise InputError(
                "{finding} can have only one {kind}.", code="invalid_choice", finding=Message(finding.title), kind=kind
            )
    return given | ({"zone": given["place"].zone} if "place" in given else {})
