"""A report as it leaves Readroom, and the words that every format says of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from readroom import __version__
from readroom.chest.draft import UNREVIEWED, Draft, Field
from readroom.chest.working_report import WorkingReport
from readroom.handoff.characters import legible, one_line
from readroom.review import Review
from readroom.study import Identity, Study

TITLE = "Chest X-ray report"
TO_CONFIRM = "Each [bracketed] sentence is still to be confirmed."
UNREAD_FILMS = "The model has not read every film, so the draft is not of the whole study."

Piece = tuple[str, bool]
"""Some text, and whether it is still to confirm."""


def has_unread_films(study: Study, draft: Draft) -> bool:
    """Whether a film has joined the study since the draft was made."""
    return len(draft.reading.views) < len(study.films)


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
class Report:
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

    @classmethod
    def of(cls, study: Study, work: WorkingReport | Draft, review: Review | None = None) -> "Report":
        draft, fields = (work, work.to_confirm) if isinstance(work, Draft) else (work.draft, work.open_fields())
        written = work.sections["findings"], work.sections["impression"]
        return cls(
            study.id,
            study.identity,
            study.indication,
            *written,
            review,
            tuple(fields),
            draft.warnings,
            draft.reading.pack,
            has_unread_films(study, draft),
        )

    @property
    def standing(self) -> Standing:
        if self.review is None:
            return Standing.PRELIMINARY
        return Standing.AMENDED if self.review.amends else Standing.FINAL

    @property
    def status(self) -> str:
        """The line that every format leads with."""
        if self.review is None:
            return f"PRELIMINARY. {UNREVIEWED}"
        time = self.review.time.isoformat(" ", "minutes")
        signed = f"Reviewed by {one_line(self.review.reviewer)} on {time[:10]} at {time[11:16]} (UTC{time[16:]})."
        return f"AMENDED. Replaces the earlier report. {signed}" if self.review.amends else f"FINAL. {signed}"

    @property
    def cautions(self) -> list[str]:
        partial = [UNREAD_FILMS] * self.lacks_films
        if self.review:
            return partial
        warnings = (f"Warning: {one_line(warning)}" for warning in self.warnings)
        return [*partial, *[TO_CONFIRM] * bool(self.to_confirm), *warnings]

    @property
    def provenance(self) -> str:
        pack = f" (model pack {one_line(self.pack)})" if self.pack else ""
        return f"Drafted with Readroom {__version__}{pack}, which is not cleared or validated for clinical use."

    @property
    def particulars(self) -> dict[str, str]:
        """Whom and what it is of, by label. What is unknown is left out."""
        who = self.identity
        labelled = {
            "Patient": who.patient_name,
            "Patient ID": who.patient_id,
            "Born": who.birth_date,
            "Age": "" if who.age_years is None else f"{who.age_years or 'Under 1'}",
            "Sex": who.sex.capitalize(),
            "Study date": who.date,
            "Accession": who.accession,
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
        unnamed = [f"Study: {self.particulars['Study']}"] if "Study" in self.particulars else []
        return [self.status, *self.cautions, *unnamed, self.provenance]

    @property
    def sections(self) -> list[Section]:
        """Those that have any text, with the sentences to confirm in brackets."""
        written = {"indication": self.indication, "findings": self.findings, "impression": self.impression}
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
