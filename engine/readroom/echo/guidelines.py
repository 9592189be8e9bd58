"""The limits and checklists that reports are audited against: the bundled defaults, under a lab's own changes."""

import re
import tomllib
from collections.abc import Container, Iterable
from datetime import date
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import tomlkit
from msgspec import Meta, Struct, field

from readroom.echo.audit import FULL_MARKS
from readroom.echo.limits import Limits, Range, check_range
from readroom.echo.vocabulary import QUANTITIES
from readroom.errors import InputError, Message
from readroom.saving import save_bytes
from readroom.scheme import as_type, read_scheme_text, read_toml
from readroom_resources import GUIDELINES

FIRST_FORMAT_QUANTITIES = 62
"""A file of the first format has no `format`, and had to list all of these."""

Points = Annotated[int, Meta(ge=0, le=FULL_MARKS)]
Severity = Literal["trace", "mild", "mild-moderate", "moderate", "moderate-severe", "severe", "present"]
ChecklistName = Literal["TTE", "TEE", "stress", "limited", "pediatric"]
CHECKLISTS = get_args(ChecklistName)
Tables = dict[str, Any]
Changes = dict[tuple[str, ...], Any]
"""New values, each under the keys that lead to its setting."""


class Requirement(Struct, frozen=True, forbid_unknown_fields=True):
    """An element that a report of some exam types must cover. The bundled file explains the settings."""

    points: Points
    title: str = ""
    exams: tuple[ChecklistName, ...] = ()
    sites: frozenset[str] = frozenset()
    by_site: bool = True
    facts: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    when: str = ""


class Checklist(Struct, frozen=True, forbid_unknown_fields=True):
    guideline: str
    elements: dict[Annotated[str, Meta(pattern=r"^\w+$")], Requirement]

    def title(self, name: str) -> Message:
        """Return an element's name for people."""
        return Message((name in self.elements and self.elements[name].title) or name.replace("_", " ").capitalize())


class Critical(Struct, frozen=True, forbid_unknown_fields=True):
    """What should reach the referring clinician at once, and the words that say it did."""

    guideline: str
    findings: dict[str, Severity]
    values: dict[str, Range]
    communicated: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name, ends in self.values.items():
            check_range(name, ends)


class Deadlines(Struct, frozen=True, forbid_unknown_fields=True):
    guideline: str
    signed_within_hours: Annotated[float, Meta(ge=0, le=100_000)]
    outpatient_hours: Annotated[float, Meta(ge=0, le=100_000)] = 48
    holidays: tuple[date, ...] = ()


class Guidelines(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """The limits, checklists, critical findings and points that an audit applies."""

    name: str
    version: str | int | float
    points: dict[str, Points]
    timeliness: Deadlines
    limits: dict[str, Limits] = field(name="quantities")
    critical: Critical
    checklist: Checklist
    format: Literal[2]
    labels: dict[str, str] = {}

    @classmethod
    def load(cls, path: Path | str | None = None) -> "Guidelines":
        """Return the bundled guidelines, with the changes in a lab's file if `path` is given."""
        return _bundled() if path is None else _with_changes(read_toml(path), Path(path).name)

    @staticmethod
    def save_copy(path: Path | str, overwrite: bool = False) -> None:
        """Write the bundled file, comments and all, for a lab to edit and cut down to its changes."""
        save_bytes(Path(path), GUIDELINES.read_bytes(), overwrite, shared=True)

    @staticmethod
    def save_changes(path: Path, changes: Changes, replace: bool = False) -> None:
        """Put changes into a lab's file, which keeps its other settings and comments unless `replace` is true.

        A version that is a whole number goes up by one. Nothing is written if the result would not load.
        """
        if not replace:
            # It may have been spoilt since it was read, and this names the fault.
            read_toml(path)
        file = tomlkit.parse("format = 2\nversion = 0\n" if replace else read_scheme_text(path))
        for (*tables, key), value in changes.items():
            table: Any = file
            for name in tables:
                table = table.setdefault(name, {})
            table[key] = value
        if (version := str(file.get("version", 1))).isdecimal():
            file["version"] = str(int(version) + 1)
        text = tomlkit.dumps(file)
        _with_changes(tomllib.loads(text), path.name)
        save_bytes(path, text.encode(), overwrite=True, shared=True)

    @property
    def title(self) -> str:
        return f"{self.name}, version {self.version}"

    def quantity_labelled(self, label: str) -> str | None:
        """Return the quantity that the lab has given a table's label: empty for none, and None if it has not said."""
        return self._by_label.get(_spelling(label))

    @cached_property
    def _by_label(self) -> dict[str, str]:
        return {_spelling(label): quantity for label, quantity in self.labels.items()}

    @cached_property
    def plausible(self) -> dict[str, Range]:
        return {quantity: limits.plausible for quantity, limits in self.limits.items()}


def has_any(phrases: tuple[str, ...], text: str) -> bool:
    """Return whether a lower-case text has any of the phrases. A * stands for any ending."""
    return any(word in text and re.search(pattern, text) for word, pattern in _searches(phrases))


@lru_cache(maxsize=500)
def _searches(phrases: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each phrase's first word is far quicker to look for than its pattern."""
    found = []
    for words in filter(None, (phrase.lower().split() for phrase in phrases)):
        escaped = r"\s+".join(map(re.escape, words)).replace(r"\*", r"\w*")
        found.append((words[0].partition("*")[0], rf"(?<![a-z]){escaped}(?![a-z])"))
    return found


def _spelling(label: str) -> str:
    return "".join(label.lower().split())


@cache
def _bundled() -> Guidelines:
    return _checked(read_toml(GUIDELINES), GUIDELINES.name)


def _with_changes(changes: Tables, file: str) -> Guidelines:
    defaults = read_toml(GUIDELINES)
    quantities = changes.get("quantities")
    if "format" not in changes and isinstance(quantities, dict) and len(quantities) >= FIRST_FORMAT_QUANTITIES:
        # It is a full copy, so what it leaves out of these tables was deleted on purpose.
        defaults["quantities"] = {
            name: table for name, table in defaults["quantities"].items() if name not in quantities
        }
        defaults["critical"] |= {"findings": {}, "values": {}, "communicated": []}
        defaults["checklist"]["elements"] = {}
    # An audit must not record a lab's limits under the name of the defaults.
    return _checked(_merged(defaults | {"name": Path(file).stem, "version": "1"}, changes), file)


def _merged(defaults: Tables, changes: Tables) -> Tables:
    """Tables merge entry by entry, and anything else is replaced."""
    merged = dict(defaults)
    for key, change in changes.items():
        if isinstance(change, dict) and isinstance(merged.get(key), dict):
            merged[key] = _merged(merged[key], change)
        else:
            merged[key] = change
    return merged


def _checked(tables: Tables, file: str) -> Guidelines:
    for outer, inner in (("critical", "findings"), ("critical", "values"), ("checklist", "elements")):
        entries = _entries(tables, f"{outer}.{inner}", object, file)
        tables[outer][inner] = {name: entry for name, entry in entries.items() if entry is not False}
    quantities = _entries(tables, "quantities", Tables, file)
    _require_known(quantities, QUANTITIES, file)
    for name, table in quantities.items():
        if isinstance(like := table.get("like"), str) and like in quantities:
            tables["quantities"][name] = quantities[like] | table
    # msgspec leaves a table's keys out of its messages, so the entries are first checked one by one.
    limits = _entries(tables, "quantities", Limits, file)
    _entries(tables, "checklist.elements", Requirement, file)
    values = _entries(tables, "critical.values", Range, file)
    _entries(tables, "critical.findings", Severity, file)
    rules = _entries(tables, "points", Points, file)
    labelled = _entries(tables, "labels", str, file).values()
    _require_known(filter(None, (*values, *labelled, *(one.like for one in limits.values()))), QUANTITIES, file)
    _require_known(rules, read_toml(GUIDELINES)["points"], file)
    if missing := [name for name in QUANTITIES if name not in limits]:
        raise InputError("{name} has no limits for {quantity}.", code="invalid_scheme", name=file, quantity=missing[0])
    return as_type(tables, Guidelines, file)


def _require_known(names: Iterable[str], known: Container[str], file: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(
                "{name}: {setting} is not a known setting.", code="invalid_scheme", name=file, setting=name
            )


def _entries(tables: Tables, place: str, kind: Any, file: str) -> Tables:
    for key in place.split("."):
        tables = as_type(tables.get(key), Tables, f"{file} ({place})")
    return {name: as_type(entry, kind, f"{file} ({place}.{name})") for name, entry in tables.items()}
