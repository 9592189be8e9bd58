"""The catalogue of chest findings, read from `schemes/chest.toml` and from a site's own file."""

import os
import re
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

import readroom_resources
from readroom.errors import InputError
from readroom.scheme import as_type, read_scheme, read_toml

SITE_FINDINGS = "READROOM_CHEST_FINDINGS"
"""The environment variable that names a site's file. Its entries add to the bundled ones, or change their keys."""

_EXCEPT = "except|besides|save|(?:apart|aside) from|other than"


class Urgency(StrEnum):
    INCIDENTAL = "incidental"
    """Does not prevent an all-clear."""
    MINOR = "minor"
    """Prevents an all-clear, but can stand beside the words "no acute abnormality"."""
    ACUTE = "acute"
    """Must be in the impression."""
    CRITICAL = "critical"
    """Must also be told to someone."""

    @property
    def rank(self) -> int:
        return list(Urgency).index(self)

    @property
    def is_serious(self) -> bool:
        return self in (Urgency.ACUTE, Urgency.CRITICAL)


class Degree(StrEnum):
    NONE = ""
    TRACE = "trace"
    SMALL = "small"
    MILD = "mild"
    MODERATE = "moderate"
    LARGE = "large"
    SEVERE = "severe"


class Attribute(StrEnum):
    SIDE = "side"
    ZONE = "zone"
    SIZE = "size"
    RIB = "rib"
    VERTEBRA = "vertebra"


class _Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Group(_Entry, frozen=True):
    title: str


class Tip(_Entry, frozen=True):
    """A place where a tube or line can end."""

    title: str
    wording: str
    spellings: tuple[str, ...]


class Detail(_Entry, frozen=True):
    """A word for how a finding looks, or for what it is in. Its key is the word itself."""

    title: str
    anatomy: bool = False
    several: bool = False
    harmless: bool = False
    """Whether it makes a mere appearance minor, as "streaky" does an opacity."""
    spellings: tuple[str, ...] = ()
    mesh: tuple[str, ...] = ()


class FollowUp(_Entry, frozen=True):
    wording: str
    source: str


class Finding(_Entry, frozen=True):
    """One entry of the catalogue. `docs/extending.md` explains each key."""

    name: str
    title: str
    group: str
    urgency: Urgency
    parent: str = ""
    """The coarser finding that this one also sets."""
    implies: tuple[str, ...] = ()
    """Any others that it sets."""
    chexpert: int = 0
    """Its place among CheXpert's fourteen observations, from 1."""
    learned: bool = False
    """Whether `readroom train chest` gives the image model an output for it."""
    always_stated: bool = False
    lung_disease: bool = False
    is_descriptive: bool = msgspec.field(default=False, name="descriptive")
    """Whether it is only an appearance, which any diagnosis in the lungs accounts for."""
    minor_if_unchanged: bool = False
    explained_by: tuple[str, ...] = ()
    """Diagnoses that can stand for it in an impression."""
    attributes: frozenset[Attribute] = frozenset()
    degrees: tuple[Degree, ...] = ()
    details: tuple[str, ...] = ()
    tips: tuple[str, ...] = ()
    wrong_tips: tuple[str, ...] = ()
    course: str = ""
    """For a device, the words for where it may lie, besides its tips. Any other place reopens a normal impression."""
    noun: str = ""
    plural: str = ""
    """Empty for what cannot be counted, and equal to the noun for what is always plural."""
    located: tuple[str, str] | None = None
    """The noun and plural after a zone or lobe, if they differ."""
    located_before: str = ""
    """The word of its noun that the side and the place go before, if not the first."""
    normal: str = ""
    """The sentence that denies it when nothing else in its group is found."""
    fill_in: str = ""
    also_written: tuple[str, ...] = ()
    """Words besides its noun that the generator may use for it."""
    spellings: tuple[str, ...] = ()
    normal_spellings: tuple[tuple[str, str], ...] = ()
    """A subject and what is said of it, which together deny the finding without naming it."""
    overrides: tuple[str, ...] = ()
    """Findings whose spellings yield to this one's where they share a word."""
    signs: tuple[str, ...] = ()
    """Spellings of what it looks like. They do not state it, but an impression that does accounts for them."""
    paired: bool = False
    """Whether each side has at most one, so that its plural means both sides."""
    short: tuple[str, ...] = ()
    follow_up: str = ""
    mesh: tuple[str, ...] = ()
    nih: tuple[str, ...] = ()

    @property
    def singular(self) -> str:
        return self.noun or self.title[:1].lower() + self.title[1:]

    @property
    def is_incidental(self) -> bool:
        return self.urgency == Urgency.INCIDENTAL

    @property
    def has_side(self) -> bool:
        return Attribute.SIDE in self.attributes

    @property
    def has_zone(self) -> bool:
        return Attribute.ZONE in self.attributes

    @property
    def has_size(self) -> bool:
        return Attribute.SIZE in self.attributes


class ChestScheme(_Entry, frozen=True, eq=False):
    words: dict[str, str]
    groups: dict[str, Group]
    tips: dict[str, Tip]
    details: dict[str, Detail]
    follow_ups: dict[str, FollowUp]
    findings: dict[str, Finding]
    """In the order of a report."""

    def __post_init__(self) -> None:
        for name, finding in self.findings.items():
            others = finding.implies + finding.overrides + finding.explained_by
            named: list[tuple[str, Any]] = [(finding.group, self.groups), (finding.parent, self.findings)]
            named += [(finding.follow_up, self.follow_ups), *((other, self.findings) for other in others)]
            named += [(tip, self.tips) for tip in finding.tips + finding.wrong_tips]
            named += [(detail, self.details) for detail in finding.details]
            if unknown := [word for word, known in named if word and word not in known]:
                raise ValueError(f"findings.{name} names {unknown[0]}, which is not defined")

    def finding(self, name: str) -> Finding:
        """Return the named finding. A stored report may hold one that its site has since removed."""
        title = name.replace("_", " ").capitalize()
        return self.findings.get(name) or Finding(name=name, title=title, group="", urgency=Urgency.MINOR)

    def family(self, name: str) -> set[str]:
        """Return a finding's name with those of its parent and its finer findings."""
        finer = {other for other, finding in self.findings.items() if finding.parent == name}
        return {name, self.finding(name).parent or name} | finer

    def pattern(self, *spellings: str) -> re.Pattern[str]:
        """Compile spellings into one pattern. Each gap is a group, so that its words can be told from the rest."""
        gap = rf"((?: (?!(?:with|and|or|but|no(?! longer)|without|normal|{_EXCEPT})\b)[\w/'-]+){{0,5}}?) "
        wide_gap = rf"((?:,? (?!(?:with|but|no|without|normal|{_EXCEPT})\b)[\w/'-]+){{0,7}}?,?) "
        joined = re.sub(r"<(\w+)>", lambda word: f"(?:{self.words[word[1]]})", "|".join(spellings))
        joined = joined.replace(" ~ ", gap).replace(" ~~ ", wide_gap)
        return re.compile(rf"(?<!\w)(?:{joined})(?!\w)", re.IGNORECASE)


class Template(_Entry, frozen=True):
    """A report to start from."""

    title: str
    technique: str
    findings: str
    impression: str

    @property
    def sections(self) -> dict[str, str]:
        return {"technique": self.technique, "findings": self.findings, "impression": self.impression}


def bundled_templates() -> list[Template]:
    return list(read_scheme(readroom_resources.SCHEMES / "chest_templates.toml", dict[str, Template]).values())


def chest_scheme() -> ChestScheme:
    """Return the bundled catalogue, with the site's changes if there are any."""
    return _read(os.environ.get(SITE_FINDINGS, ""))


@cache
def _read(site_file: str) -> ChestScheme:
    path = readroom_resources.SCHEMES / "chest.toml"
    tables = read_toml(path)
    if site_file:
        path = Path(site_file)
        for table, entries in as_type(read_toml(path), dict[str, dict[str, dict[str, Any]]], path.name).items():
            for name, keys in entries.items():
                tables[table] = tables.get(table, {}) | {name: tables.get(table, {}).get(name, {}) | keys}
    ranks = {group: rank for rank, group in enumerate(tables["groups"])}
    findings = [
        as_type(keys | {"name": name}, Finding, f"{path.name}, findings.{name}")
        for name, keys in tables["findings"].items()
    ]
    findings.sort(key=lambda finding: ranks.get(finding.group, 0))
    scheme = as_type(tables | {"findings": {finding.name: finding for finding in findings}}, ChestScheme, path.name)
    for finding in findings if site_file else ():
        try:
            scheme.pattern(*finding.spellings, *(part for pair in finding.normal_spellings for part in pair))
        except (re.error, KeyError) as error:
            raise InputError(
                "{file}: a spelling of {name} is not a valid pattern ({fault}).",
                code="invalid_scheme",
                file=path.name,
                name=finding.name,
                fault=str(error),
            ) from error
    return scheme
