"""A chest report as it leaves Readroom: its identity, and the words that every format says of it."""

import json
import re
import uuid
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Self

from readroom import __version__
from readroom.chest.draft import UNREVIEWED, Draft, Field
from readroom.errors import InputError, Message
from readroom.handoff.characters import legible, one_line
from readroom.review import Change, Review
from readroom.saving import file_stem
from readroom.study import Film, Identity, Study, ViewPosition

if TYPE_CHECKING:  # It brings the editor's rules, which `readroom draft` has no use for.
    from readroom.chest.working_report import WorkingReport

TITLE = "Chest X-ray report"
TO_CONFIRM = "Each [bracketed] sentence is still to be confirmed."
UNREAD_FILMS = Message("The model has not read every film, so the draft is not of the whole study.")
TEXT_SECTIONS = ("indication", "technique", "comparison", "findings", "impression")
"""In the order in which they are printed."""
# Reports that have been sent are known by UUIDs made in this namespace, so it can never change.
_NAMESPACE = uuid.UUID("6f1d7c52-8a0e-4b57-9d43-1c2b7e95a3f8")
_BETWEEN_SENTENCES = re.compile(r"(?<=[^\d\s][.!?])\s+|(?<=。)|\n")
_VIEW_NAMES = {ViewPosition.PA: "PA", ViewPosition.AP: "AP", ViewPosition.LATERAL: "lateral"}
_LONGEST_LABEL_BYTES = 40

Piece = tuple[str, bool]
"""Some text, and whether it is still to confirm."""


def has_unread_films(study: Study, draft: Draft) -> bool:
    """Return whether a film has joined the study since the draft was made."""
    return len(draft.reading.views) < len(study.films)


def derived_uuid(*parts: object) -> uuid.UUID:
    """Return the UUID that these values always give."""
    return uuid.uuid5(_NAMESPACE, json.dumps(list(map(str, parts))))


class Standing(StrEnum):
    PRELIMINARY = "preliminary"
    FINAL = "final"
    AMENDED = "amended"


@dataclass(frozen=True)
class Section:
    name: str
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.pieces)


@dataclass(frozen=True)
class ChestReport:
    """One revision of a chest report, ready to be written in any of `REPORT_FORMATS`. Make it with `of`."""

    id: str
    identity: Identity
    indication: str
    findings: str
    impression: str
    review: Review | None = None
    to_confirm: tuple[Field, ...] = ()
    """Like the warnings, these are for the reviewer, so a reviewed report shows neither."""
    warnings: tuple[str, ...] = ()
    pack: str = ""
    lacks_films: bool = False
    films: tuple[Film, ...] = ()
    technique: str = ""
    comparison: str = ""
    by_hand: bool = False

    @classmethod
    def of(cls, study: Study, work: "WorkingReport | Draft", review: Review | None = None) -> Self:
        """Make the report of a study from a draft or its edited text. Without a review it is preliminary."""
        if (work if isinstance(work, Draft) else work.draft).reading.id != study.id:
            raise InputError("The draft is of another study than {id}.", code="wrong_input", id=study.id)
        return cls.of_stored(study, work, review)

    @classmethod
    def of_stored(cls, study: Study, work: "WorkingReport | Draft", review: Review | None) -> Self:
        """Make the report of work that is stored with its study, whose id may have changed since the draft."""
        draft, fields = (work, work.to_confirm) if isinstance(work, Draft) else (work.draft, work.open_fields())
        return cls(
            study.id,
            study.identity,
            study.indication,
            work.sections["findings"],
            work.sections["impression"],
            review,
            tuple(fields),
            draft.warnings,
            draft.reading.pack,
            has_unread_films(study, draft),
            study.films,
            work.sections.get("technique", ""),
            work.sections.get("comparison", ""),
            by_hand=not draft.reading.pack,
        )

    @property
    def study_key(self) -> uuid.UUID:
        """Stands in for a missing study UID or accession number. Adding a film or correcting a detail keeps it."""
        first = [(film.instance_uid, film.digest or film.instance_uid or str(film.path)) for film in self.films[:1]]
        return derived_uuid(self.identity.study_uid, *(first[0] if first else [self.id]))

    @property
    def uid(self) -> uuid.UUID:
        """This revision's identity. If no workspace has given it one, it follows from what the report says."""
        if self.review and self.review.uid:
            return uuid.UUID(self.review.uid)
        signature = (self.review.reviewer, self.review.time.timestamp()) if self.review else self.cautions
        said = [*self.particulars.items(), *((section.name, section.text) for section in self.sections)]
        return derived_uuid(self.study_key, len(self.films), *signature, *said)

    @property
    def predecessor(self) -> uuid.UUID | None:
        """The `uid` of the revision that this one replaces."""
        earlier = self.review and self.review.replaces
        return uuid.UUID(earlier.uid) if earlier and earlier.uid else None

    @property
    def addenda(self) -> list[Review]:
        """The signatures that amended the report, newest first."""
        found, review = [], self.review
        while review and review.amends:
            found.append(review)
            review = review.replaces
        return found

    @property
    def file_stem(self) -> str:
        """A file name that no other study and no other signed revision has. An id will not do: every CD has an IM1."""
        who = self.identity
        named = [part for part in (who.patient_id, who.accession or who.date) if part] or [self.id]
        details = who.issuer, who.patient_name, who.birth_date, who.sex, who.age_years, who.date, *named
        # Copies of one picture in two patients' folders differ in nothing else.
        places = [film.path for film in self.films[:1] if not film.is_dicom]
        mark = derived_uuid(self.study_key, *details, *places).hex[:10]
        addendum = [f"addendum{len(self.addenda)}"] if self.addenda else []
        return "-".join([*(file_stem(part, _LONGEST_LABEL_BYTES) for part in named), mark, *addendum])

    @property
    def standing(self) -> Standing:
        if self.review is None:
            return Standing.PRELIMINARY
        return Standing.AMENDED if self.review.amends else Standing.FINAL

    @property
    def issued(self) -> datetime:
        """When it was signed. A preliminary report is issued as it is written."""
        return self.review.time if self.review else datetime.now().astimezone()

    @property
    def status(self) -> str:
        """The line that every format leads with."""
        if self.review is None:
            return f"PRELIMINARY. {'Not signed. Not for clinical use.' if self.by_hand else UNREVIEWED}"
        signed = f"Reviewed by {_signature(self.review)}."
        return f"AMENDED. Replaces the earlier report. {signed}" if self.review.amends else f"FINAL. {signed}"

    @property
    def cautions(self) -> list[str]:
        partial: list[str] = [UNREAD_FILMS] * self.lacks_films
        if self.review:
            return partial
        warnings = (f"Warning: {one_line(warning)}" for warning in self.warnings)
        return [*partial, *[TO_CONFIRM] * bool(self.to_confirm), *warnings]

    @property
    def provenance(self) -> str:
        pack = f" (model pack {one_line(self.pack)})" if self.pack else ""
        # A signed report reads the same whichever release exports it.
        version = "" if self.review else f" {__version__}"
        made = f"Drafted with Readroom{version}{pack}, which is not cleared or validated for clinical use."
        replaces = f", replacing {self.predecessor}" if self.predecessor else ""
        return f"{made} Revision {self.uid}{replaces}." if self.review else made

    @property
    def particulars(self) -> dict[str, str]:
        """Whom and what it is of, by label. What is unknown is left out."""
        who = self.identity
        zone = f" (UTC{who.utc_offset[:3]}:{who.utc_offset[3:]})" if who.utc_offset else ""
        labelled = {
            "Patient": who.patient_name,
            "Patient ID": who.patient_id,
            "Born": who.birth_date,
            "Age": "" if who.age_years is None else f"{who.age_years or 'Under 1'}",
            "Sex": who.sex.capitalize(),
            "Study date": who.date,
            "Study time": who.time and who.time + zone,
            "Accession": ", ".join(who.accessions),
            "Referrer": _person(who.tags.get("ReferringPhysicianName", "")),
            "Institution": who.tags.get("InstitutionName", ""),
            "Technique": "" if self.technique.strip() else stated_views(self.films),
            "Study": "" if who.patient_name or who.patient_id else self.id,
        }
        return {label: line for label, value in labelled.items() if (line := one_line(value))}

    @property
    def heading(self) -> str:
        """One line that tells this report's pages from another's."""
        named, particulars = ("Patient ID", "Accession", "Study date", "Patient", "Study"), self.particulars
        return "  ·  ".join(f"{label}: {particulars[label]}" for label in named if label in particulars)

    @property
    def comments(self) -> list[str]:
        """The lines besides the sections, for a format that has fields of its own for the patient."""
        named, particulars = ("Study", "Institution", "Technique"), self.particulars
        unfiled = [f"{label}: {particulars[label]}" for label in named if label in particulars]
        return [self.status, *self.cautions, *unfiled, self.provenance]

    @property
    def sections(self) -> list[Section]:
        """Those that have any text, with the sentences to confirm in brackets. Any addenda come first."""
        written = {"addendum": "\n\n".join(filter(None, map(_addendum, self.addenda)))}
        written |= {name: getattr(self, name) for name in TEXT_SECTIONS}
        return [Section(name, tuple(self._pieces(name, text))) for name, text in written.items() if text.strip()]

    def _pieces(self, section: str, text: str) -> Iterator[Piece]:
        fields = () if self.review else self.to_confirm
        done = len(text) - len(text.lstrip())
        for start, end in sorted((field.start, field.end) for field in fields if field.section == section):
            # One sentence can be a field for several observations.
            if end > done:
                yield legible(text[done:start]), False
                yield f"[{legible(text[max(start, done) : end])}]", True
                done = end
        yield legible(text[done:].rstrip()), False


def _person(name: str) -> str:
    """DICOM puts a title such as Dr fourth, and parts a name's scripts with `=`."""
    groups = (f"{group}^^^".split("^") for group in name.split("="))
    return " / ".join(filter(None, (" ".join(filter(None, [one[3], *one[:3], *one[4:]])) for one in groups)))


def stated_views(films: tuple[Film, ...]) -> str:
    """The views that the files state. If one is silent, a list of the others would miscount the films."""
    counts = Counter(_VIEW_NAMES.get(film.view, film.view_position) for film in films)
    return ", ".join(name + f" ({count})" * (count > 1) for name, count in counts.items()) if all(counts) else ""


def _signature(review: Review) -> str:
    time = review.time.isoformat(" ", "minutes")
    return f"{one_line(review.reviewer)} on {time[:10]} at {time[11:16]} (UTC{time[16:]})"


def _addendum(review: Review) -> str:
    lines = [f"Reason: {one_line(review.reason)}"] if review.reason.strip() else []
    lines += [line for change in review.changes for line in _described(change)]
    if review.replaces:
        lines.append(f"It replaces the report signed by {_signature(review.replaces)}.")
    return "\n".join([f"By {_signature(review)}.", *lines]) if lines else ""


def _described(change: Change) -> list[str]:
    """A section's change is told by the sentences that went and came, and any other by its two values."""
    subject = change.subject.replace("_", " ").capitalize().replace(" id", " ID")
    if change.subject not in TEXT_SECTIONS:
        return [f"{subject}: was {one_line(change.before) or 'empty'}, now {one_line(change.after) or 'empty'}."]
    before, after = (
        list(filter(None, map(one_line, _BETWEEN_SENTENCES.split(text)))) for text in (change.before, change.after)
    )
    edits = {
        "withdrawn": [sentence for sentence in before if sentence not in after],
        "added": [sentence for sentence in after if sentence not in before],
    }
    told = [f'{subject}, {edit}: "{" ".join(sentences)}"' for edit, sentences in edits.items() if sentences]
    return told or [f"{subject}: rearranged."]
