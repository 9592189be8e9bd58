"""One thing that the user has opened, with its results and their edits. It knows nothing of Qt."""

from dataclasses import dataclass, field

from readroom.api import Comparison, Document, Draft, Input, Job, Study, merge_edits, report_text

JOB_TITLES = {Job.DRAFT: "Draft", Job.AUDIT: "Audit", Job.ANNOTATE: "Annotate"}


@dataclass(eq=False)
class Entry:
    source: Input
    job: Job | None
    """None for an input that could not be read."""
    error: str = ""

    draft: Draft | None = None
    choices: dict[str, str] = field(default_factory=dict)
    sections: dict[str, str] = field(default_factory=dict)
    """The report as it stands in the editor."""
    machine_texts: list[dict[str, str]] = field(default_factory=list)
    """Every draft so far, to tell the machine's sentences from the user's."""
    saved_report: str = ""
    read_indication: str | None = None
    """The indication that `draft` was read with, or None if the films must be read again."""
    pending_choices: dict[str, str] = field(default_factory=dict)
    """Choices that `draft` does not reflect yet."""

    document: Document | None = None
    reference: "Entry | None" = None
    comparison: Comparison | None = None

    @property
    def title(self) -> str:
        return (isinstance(self.source, Study) and self.source.identity.patient_name) or self.source.id

    @property
    def report(self) -> str:
        return report_text(**self.sections) if self.sections else ""

    @property
    def has_unsaved_work(self) -> bool:
        changed = self.draft is not None and bool(self.choices or self.sections != self.draft.sections)
        return changed and self.report != self.saved_report

    def take_draft(self, draft: Draft) -> None:
        self.sections = {
            name: merge_edits([earlier[name] for earlier in self.machine_texts], self.sections.get(name, ""), text)
            for name, text in draft.sections.items()
        }
        self.machine_texts.append(draft.sections)
        self.draft = draft
