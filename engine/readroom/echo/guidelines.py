"""A lab's limits and checklists, read from TOML."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from readroom.echo.audit import EXAM_TYPES, FULL_MARKS
from readroom.echo.grades import GRADES, Grade
from readroom.echo.limits import LEVELS, Limits, Range, Scheme
from readroom.echo.quantities import QUANTITIES
from readroom.echo.settings import Settings
from readroom.errors import InputError
from readroom.saving import save_bytes
from readroom_resources import GUIDELINES

SCORED = (
    "number_vs_grade",
    "body_vs_conclusion",
    "present_and_absent",
    "said_twice",
    "arithmetic",
    "implausible",
    "wrong_unit",
    "critical_not_communicated",
)
LARGEST_FILE = 1_000_000


@dataclass(frozen=True)
class Requirement:
    name: str
    title: str
    exams: tuple[str, ...]
    points: int
    sites: frozenset[str]
    by_site: bool
    facts: tuple[str, ...]
    words: re.Pattern[str] | None
    when: str


@dataclass(frozen=True)
class Critical:
    guideline: str
    findings: dict[str, Grade]
    values: dict[str, Range]
    communicated: re.Pattern[str] | None


@dataclass(frozen=True)
class Guidelines:
    name: str
    version: str
    points: dict[str, int]
    limits: dict[str, Limits]
    critical: Critical
    checklist: tuple[Requirement, ...]
    checklist_guideline: str
    signed_within_hours: float
    timeliness_guideline: str

    @classmethod
    def load(cls, path: Path | str | None = None) -> "Guidelines":
        """The bundled ones unless `path` is given."""
        return _bundled() if path is None else _read(Path(path))

    @staticmethod
    def save_copy(path: Path | str, overwrite: bool = False) -> None:
        """Writes the bundled file, comments and all, for a lab to edit."""
        save_bytes(Path(path), GUIDELINES.read_bytes(), overwrite)

    @property
    def title(self) -> str:
        return f"{self.name}, version {self.version}"

    @cached_property
    def plausible(self) -> dict[str, Range]:
        return {quantity: limits.plausible for quantity, limits in self.limits.items()}


@cache
def _bundled() -> Guidelines:
    return _read(GUIDELINES)


def _read(path: Path) -> Guidelines:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError("It is over 1 MB.")
        return _guidelines(Settings(tomllib.loads(path.read_bytes().decode("utf-8-sig"))))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path.name}: Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path.name} is not valid TOML: {error}.") from error
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def _guidelines(file: Settings) -> Guidelines:
    file.allow("name", "version", "points", "timeliness", "quantities", "critical", "checklist")
    points, timeliness = file.table("points").allow(*SCORED), file.table("timeliness")
    quantities = file.table("quantities").allow(*QUANTITIES)
    checklist = file.table("checklist").allow("guideline", "elements")
    elements = checklist.table("elements")
    return Guidelines(
        file.text("name"),
        str(file.get("version", (str, int, float), "text")),
        {rule: _points(points, rule) for rule in SCORED},
        {quantity: _limits(quantities, quantity) for quantity in QUANTITIES},
        _critical(file.table("critical").allow("guideline", "communicated", "findings", "values")),
        tuple(_requirement(name, elements.table(name)) for name in elements.values),
        checklist.text("guideline"),
        timeliness.number("signed_within_hours"),
        timeliness.text("guideline"),
    )


def _points(table: Settings, key: str) -> int:
    points: int = table.get(key, (int,), "a whole number")
    if not 0 <= points <= FULL_MARKS:
        raise table.error(key, f"must be from 0 to {FULL_MARKS}")
    return points


def _limits(quantities: Settings, quantity: str) -> Limits:
    table = quantities.table(quantity).allow("plausible", "margin", "finding", "bands", "decisive", "rough", "like")
    if like := table.text("like", ""):
        table = Settings(quantities.table(like).values | table.values, table.path)
    schemes = tuple(map(_scheme, table.tables("bands")))
    finding, decisive, rough = table.text("finding", ""), table.flag("decisive", False), table.flag("rough", False)
    return Limits(table.range("plausible"), table.number("margin"), finding, schemes, decisive, rough)


def _scheme(line: Settings) -> Scheme:
    line.allow("guideline", "sex", "confirmed", *LEVELS)
    bands = {name: line.range(name) for name in LEVELS if name in line.values}
    return Scheme(
        line.text("guideline"), bands, line.choice("sex", ("male", "female"), ""), line.flag("confirmed", True)
    )


def _critical(table: Settings) -> Critical:
    findings, values = table.table("findings"), table.table("values").allow(*QUANTITIES)
    return Critical(
        table.text("guideline"),
        {name: GRADES[findings.choice(name, tuple(GRADES)[1:])] for name in findings.values},
        {quantity: values.range(quantity) for quantity in values.values},
        _any_of(table.texts("communicated")),
    )


def _requirement(name: str, table: Settings) -> Requirement:
    table.allow("title", "exams", "points", "sites", "by_site", "facts", "words", "when")
    if not name.isidentifier():
        raise InputError(f"The checklist element {name!r} must be named with letters, digits and _ alone.")
    exams = table.texts("exams")
    if not set(exams) <= set(EXAM_TYPES):
        raise table.error("exams", f"may hold only {', '.join(EXAM_TYPES)}")
    return Requirement(
        name,
        table.text("title", name.replace("_", " ").capitalize()),
        exams,
        _points(table, "points"),
        frozenset(table.texts("sites")),
        table.flag("by_site", True),
        table.texts("facts"),
        _any_of(table.texts("words")),
        table.text("when", ""),
    )


def _any_of(phrases: tuple[str, ...]) -> re.Pattern[str] | None:
    """Matches lower-case text."""
    escaped = [r"\s+".join(map(re.escape, phrase.lower().split())).replace(r"\*", r"\w*") for phrase in phrases]
    return re.compile(rf"(?<![a-z])(?:{'|'.join(escaped)})(?![a-z])") if escaped else None
