"""A report as the radiologist has it: the latest draft, their choices, and their own words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from readroom.chest.checklist import Checklist, steer
from readroom.chest.conflicts import Conflict, find_conflicts
from readroom.chest.draft import Draft, Field, fields_in
from readroom.chest.edits import merge_edits, steadied, subjects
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
        if choices:  # They have been reading it, so only what has changed is reworded.
            changed = self._changed_in(draft.observations)
            findings, impression = (
                steadied(self.draft.sections[name], text, changed) for name, text in draft.sections.items()
            )
            draft = replace(draft, findings=findings, impression=impression)
        self.sections = {
            name: merge_edits([earlier[name] for earlier in self.machine_texts], self.sections[name], text)
            for name, text in draft.sections.items()
        }
        if draft.sections != self.machine_texts[-1]:
            self.machine_texts.append(draft.sections)
        self.draft, self.choices = draft, choices

    def confirm(self, choices: Mapping[str, str]) -> bool:
        """Take choices that agree with the draft, which needs no model. If any does not, it takes none."""
        together = self.choices | dict(choices)
        checklist = steer(self.draft.reading.proposed, together)
        if self._changed_in(checklist):
            return False
        self.take_draft(replace(self.draft, observations=checklist), together)
        return True

    def open_fields(self) -> list[Field]:
        """The machine's sentences still to confirm. Changing or deleting one closes it; typing beside it does not."""
        return [
            found
            for name, text in self.sections.items()
            for written in [{sentence for earlier in self.machine_texts for sentence in sentences(earlier[name])}]
            for found in fields_in(name, text, self.draft.observations)
            if any(one in text[found.start : found.end] and found.observation in subjects(one) for one in written)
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

    def conflict_messages(self) -> list[str]:
        return list(dict.fromkeys(conflict.message for conflict in self.conflicts()))

    def _changed_in(self, checklist: Checklist) -> set[str]:
        return {name for name, item in self.draft.observations.items() if item.choice != checklist[name].choice}
