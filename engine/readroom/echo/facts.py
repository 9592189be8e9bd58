"""Finding echo reports by what they mean, as with "EF < 35" or "severe aortic stenosis"."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from readroom.echo.audit import Audit, Finding, Measurement, is_unsigned
from readroom.echo.grades import GRADES, PRESENT
from readroom.echo.vocabulary import QUANTITIES, VOCABULARY, heading_of
from readroom.errors import InputError, Message

Fact = tuple[str, float]
"""A quantity with its value, or a finding with the least severity that its grade allows."""
UNSIGNED = "unsigned"
"""The name of the fact that a report is still preliminary."""

# "Under 35" is kept as a hair less than 35, so that it passes `< 35` and fails `>= 35`.
_HAIR = 1e-6
_COMPARISON = re.compile(r"(.+?)\s*(<=|>=|<|>|=)\s*(-?\d+(?:\.\d+)?)\s*(\S*)")
_IN_WORDS = {"<": "under|below|less than", ">": "over|above|(?:more|greater) than", "<=": "at most", ">=": "at least"}
_CONVERSIONS = {("cm", "mm"): 10, ("mm", "cm"): 0.1, ("cm/s", "m/s"): 0.01, ("m/s", "cm/s"): 100}
_VALVE_FINDINGS = ("_stenosis", "_regurgitation")


class Condition(NamedTuple):
    """One test of a report's facts, with the words that say how it was understood."""

    name: str
    operator: str
    value: float
    title: Message


def facts_of(audit: Audit, dismissed: Mapping[str, str]) -> list[Fact]:
    """Return what a report measures and is sure of, less what a dismissal shows to be misread."""
    measured = [(one.quantity, figure_of(one)) for one in audit.sound_measurements(dismissed)]
    found = [(one.name, GRADES[one.grade].low) for one in standing_findings(audit, dismissed) if not one.uncertain]
    return list(dict.fromkeys(measured + found + [(UNSIGNED, 1)] * is_unsigned(audit.details)))


def standing_findings(audit: Audit, dismissed: Mapping[str, str]) -> list[Finding]:
    """Return the findings, less those of a flag that was dismissed as misread."""
    misread = {id for flag in audit.flags if "misread" in dismissed.get(flag.key, "").lower() for id in flag.entities}
    return [finding for finding in audit.findings if finding.entity not in misread]


def figure_of(measurement: Measurement) -> float:
    """Return one number for a measurement. A range gives its middle."""
    low, high = measurement.low, measurement.high
    if low is None:
        return (high or 0) - _HAIR
    return low + _HAIR if high is None else (low + high) / 2


def read_conditions(typed: str) -> list[Condition]:
    """Read conditions that are joined by commas or "and". Raise `InputError` rather than guess at one."""
    plain = unicodedata.normalize("NFKC", typed).casefold().replace("≤", "<=").replace("≥", ">=")
    for operator, words in _IN_WORDS.items():
        plain = re.sub(rf"\b(?:{words})(?= -?\d)", operator, plain)
    parts = filter(None, map(str.strip, re.split(r"[,;]|\band\b", plain)))
    return [_comparison(*found.groups()) if (found := _COMPARISON.fullmatch(part)) else _graded(part) for part in parts]


def _comparison(words: str, operator: str, number: str, unit: str) -> Condition:
    if not (name := _spellings(are_quantities=True).get(_spelled(words))):
        raise InputError('Readroom knows no measurement called "{words}".', code="invalid_option", words=words)
    own = QUANTITIES[name].unit
    if not (scale := 1 if unit in ("", own.casefold()) else _CONVERSIONS.get((unit, own))):
        raise InputError("{name} cannot be given in {unit}.", code="invalid_option", name=heading_of(name), unit=unit)
    value = round(float(number) * scale, 4)
    return Condition(name, operator, value, Message.joined([heading_of(name), f"{operator} {value:g} {own}".strip()]))


def _graded(words: str) -> Condition:
    first, _, rest = words.partition(" ")
    grade = GRADES.get("none" if first == "no" else first)
    if not (name := _spellings(are_quantities=False).get(_spelled(rest if grade else words))):
        raise InputError(
            'Readroom knows no finding called "{words}". Write a measurement as "EF < 35".',
            code="invalid_option",
            words=words,
        )
    title = heading_of(name)
    if grade is None or grade == PRESENT:
        return Condition(name, ">", 0, title)
    if not grade.abnormal:
        return Condition(name, "=", 0, Message("{finding}: ruled out", finding=title))
    return Condition(
        name, ">=", grade.low, Message("{finding}: {grade} or worse", finding=title, grade=Message(grade.name))
    )


@cache
def _spellings(are_quantities: bool) -> dict[frozenset[str], str]:
    """Where two share a spelling, the first in the scheme has it, so EF is the left ventricle's."""
    spellings: dict[frozenset[str], str] = {}
    for name in QUANTITIES if are_quantities else VOCABULARY.names:
        known = [name, heading_of(name)]
        if are_quantities:
            measures = [words.split() for words in QUANTITIES[name].measures]
            known += map(" ".join, measures)
            # A name that is a site and a measure run together, as LVEF is, also answers to the measure.
            known += (words[0] for words in measures if name == "".join(reversed(words)))
        elif name.endswith(_VALVE_FINDINGS):
            known.append("".join(word[0] for word in name.split("_")))
        for words in known:
            spellings.setdefault(_spelled(words), name)
    return spellings


def _spelled(words: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z0-9']+", words.casefold()))
