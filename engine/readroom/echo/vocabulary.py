"""The quantities and words of `schemes/echo_terms.toml`, and their names for people."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property, lru_cache

from msgspec import Struct

from readroom import assertion
from readroom.errors import Message
from readroom.scheme import read_scheme
from readroom_resources import SCHEMES

QUALIFIERS = ("indexed", "systolic", "diastolic", "mean", "peak", "mid")
_UNGRADED = {"normal": Message("normal"), "implausible": Message("implausible")}
_RANGES = {
    "mild": Message("in the mild range"),
    "moderate": Message("in the moderate range"),
    "severe": Message("in the severe range"),
    "abnormal": Message("in the abnormal range"),
}
_FALLS = {
    "mild": Message("mildly reduced"),
    "moderate": Message("moderately reduced"),
    "severe": Message("severely reduced"),
    "abnormal": Message("reduced"),
}
_RISES = {
    "mild": Message("mildly increased"),
    "moderate": Message("moderately increased"),
    "severe": Message("severely increased"),
    "abnormal": Message("increased"),
}
USUAL_SCALES = {"mm": (1, 10), "m/s": (1, 0.01), "cm/s": (1, 100), "cm": (1, 100)}


class Quantity(Struct, frozen=True, forbid_unknown_fields=True):
    """Something that an audit reports a value of, in one fixed unit. Its limits are in the guidelines."""

    title: str
    unit: str
    measures: tuple[str, ...] = ()
    spellings: str = ""
    scales: tuple[float, ...] = ()

    @property
    def likely_scales(self) -> tuple[float, ...]:
        """What a figure without a unit may need multiplying by, likeliest first."""
        return self.scales or USUAL_SCALES.get(self.unit, (1,))


class Name(Struct, frozen=True, forbid_unknown_fields=True):
    """What people call a finding or a site."""

    title: str


class Mark(StrEnum):
    """What a rule can say of a term. The file explains each."""

    PAST = "past"
    UNSURE = "unsure"
    DATED = "dated"
    IGNORED = "ignored"
    PARTIAL = "partial"
    LANDMARK = "landmark"
    NAME_ONLY = "name_only"
    CHANGED = "changed"
    UNGRADED = "ungraded"
    STAGED = "staged"
    BOTH_WALLS = "both_walls"


class Role(StrEnum):
    """What some terms give another: a number's name, or a finding's site or grade."""

    NAME = "name"
    SITE = "site"
    GRADE = "grade"


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """A pattern over a sentence's terms, and what it gives those in its square brackets."""

    name: str
    needs: str
    pattern: str
    mark: Mark | None = None
    tie: Role | None = None
    is_weak: bool = False


class SentenceRule(Struct, frozen=True, forbid_unknown_fields=True):
    """A pattern over a report's sentences, and what it does to the terms of those in its square brackets."""

    name: str
    needs: str
    pattern: str
    mark: Mark | None = None
    rename: str = ""


class Unit(Struct, frozen=True, forbid_unknown_fields=True):
    """A unit's spellings, with the unit that they are converted to and the factor."""

    spellings: str
    unit: str
    factor: float = 1


class Subject(Struct, frozen=True, forbid_unknown_fields=True):
    """What a finding's or property's word states at each site. The file explains each key."""

    at: dict[str, str] = {}
    name: str = ""
    assumed: str = ""
    like: str = ""
    worse: str = ""
    is_placed: bool = False
    is_graded: bool = True


@dataclass(frozen=True)
class Vocabulary:
    """The whole file, which explains each of its tables."""

    unreported: tuple[str, ...]
    units: tuple[Unit, ...]
    measure_of_unit: dict[str, str]
    written_as: dict[str, tuple[str, ...]]
    quantities: dict[str, Quantity]
    names: dict[str, Name]
    words: dict[str, dict[str, str]]
    label_words: dict[str, dict[str, str]]
    lists: dict[str, str]
    patterns: dict[str, str]
    phrases: dict[str, str]
    sites: dict[str, tuple[str, ...]]
    subjects: dict[str, Subject]
    if_normal: dict[str, dict[str, str]]
    if_present: dict[str, dict[str, str]]
    classes: dict[str, str]
    shapes: dict[str, str]
    columns: dict[str, str]
    sentence_rules: tuple[SentenceRule, ...]
    rules: tuple[Rule, ...]
    assertions: tuple[assertion.Rule, ...]

    @cached_property
    def by_measure(self) -> dict[str, dict[str, str]]:
        """Each quantity's name by its measure, then by its site and qualifiers. An unreported one's is empty."""
        named = dict.fromkeys(self.unreported, "")
        for name, quantity in self.quantities.items():
            named |= dict.fromkeys((*quantity.measures, *([name] if quantity.spellings else ())), name)
        found: dict[str, dict[str, str]] = {}
        for key, name in named.items():
            measure, _, site = key.partition(" ")
            found.setdefault(measure, {})[site] = name
        return found

    def quantity_at(self, measure: str, site: str, mods: Collection[str]) -> str | None:
        """Return the quantity that a measure is at a site: empty if it is not reported, and None if there is none."""
        table, stated = self.by_measure.get(measure, {}), [mod for mod in QUALIFIERS if mod in mods]
        keys = " ".join((site, *stated[:2])), *(f"{site} {mod}" for mod in stated), site, ""
        return next((table[key] for key in keys if key in table), None)


VOCABULARY = read_scheme(SCHEMES / "echo_terms.toml", Vocabulary)
QUANTITIES = VOCABULARY.quantities


@cache
def pattern(name: str) -> re.Pattern[str]:
    """Return one of the file's regular expressions."""
    if name in VOCABULARY.phrases:
        return re.compile(VOCABULARY.phrases[name])
    return re.compile(expanded(VOCABULARY.patterns[name]), re.IGNORECASE)


def expanded(written: str) -> str:
    """Return a regular expression with each <name> replaced by the file's pattern of that name."""
    return re.sub(r"(?<!\?P)<(\w+)>", lambda other: f"(?:{expanded(VOCABULARY.patterns[other[1]])})", written)


def lowered(text: str) -> str:
    """Return a text in lower case, with every offset kept."""
    return text.replace("İ", "I").lower()


@lru_cache(maxsize=2000)
def heading_of(name: str) -> Message:
    """Return a quantity's, finding's or site's name, for the start of a line."""
    known = QUANTITIES.get(name) or VOCABULARY.names.get(name)
    words = " ".join(map(title_of, name.split("_"))) if "_" in name and not known else name
    title = known.title if known else capitalised(words)
    return Message(title)


@lru_cache(maxsize=2000)
def title_of(name: str) -> Message:
    """Return a quantity's, finding's or site's name, for use inside a sentence."""
    title = heading_of(name)
    lowered = title[:1].lower() + title[1:]  # Still a template: its translation is found under the capital.
    return title if title[1:2].isupper() or title[1:2] == "/" else Message(lowered)


def band_title(finding: str, band: str) -> Message:
    """Return a band of the limits in the words of a report, such as "moderately reduced"."""
    if finding.endswith(("_stenosis", "_regurgitation", "_effusion", "diastolic_dysfunction")):
        titles = _RANGES
    else:
        titles = _FALLS if finding.endswith(("_dysfunction", "_strain")) else _RISES
    return titles.get(band) or _UNGRADED.get(band, Message(""))


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
