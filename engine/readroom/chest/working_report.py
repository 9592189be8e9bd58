"""A report as the radiologist has it: the latest draft, their choices, and their own words."""

from dataclasses import dataclass, field

from readroom.chest.conflicts import Conflict, find_conflicts
from readroom.chest.draft import Draft, Field, fields_in
from readroom.chest.edits import merge_edits
from readroom.chest.mentions import read_states, sentences
from readroom.chest.observations import PNEUMOTHORAX, State


@dataclass(eq=False)
class WorkingReport:
    draft: Draft
    sections: dict[str, str]
    """The findings and the impression as they stand in the editor."""
    machine_texts: list[dict[str, str]]
    """Every draft so far, to tell the machine's sentences from the radiologist's."""
    choices: dict[str, str] = field(default_factory=dict)
    """Those that `draft` was written with."""

    @classmethod
    def of(cls, draft: Draft) -> "WorkingReport":
        return cls(draft, draft.sections, [draft.sections])

    @property
    def is_edited(self) -> bool:
        return bool(self.choices) or self.sections != self.draft.sections

    def take_draft(self, draft: Draft, choices: dict[str, str]) -> None:
        """Rewrite the machine's sentences, and leave the radiologist's."""
        self.sections = {
            name: merge_edits([earlier[name] for earlier in self.machine_texts], self.sections[name], text)
            for name, text in draft.sections.items()
        }
        self.machine_texts.append(draft.sections)
        self.draft, self.choices = draft, choices

    def open_fields(self) -> list[Field]:
        """The machine's sentences that are still to confirm. Rewriting or deleting one closes it."""
        return [
            found
            for name, text in self.sections.items()
            for written in [{sentence for earlier in self.machine_texts for sentence in sentences(earlier[name])}]
            for found in fields_in(name, text, self.draft.observations)
            if text[found.start : found.end] in written
        ]

    def conflicts(self) -> list[Conflict]:
        conflicts = find_conflicts(self.sections, self.draft.observations)
        listed = self.draft.observations[PNEUMOTHORAX]
        # Retyping "No effusion or pneumothorax" must not drop the question unasked.
        unsaid = read_states("\n".join(self.sections.values()))[PNEUMOTHORAX] == State.UNMENTIONED
        if unsaid and listed.needs_confirming and listed.state == State.ABSENT:
            message = "The text no longer speaks of pneumothorax, which you have not confirmed is absent."
            conflicts.append(Conflict(PNEUMOTHORAX, message, choice=State.ABSENT.value))
        return conflicts
