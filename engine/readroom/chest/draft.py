"""A drafted report, with the checklist that it was written from."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from readroom.chest.checklist import Checklist
from readroom.chest.mentions import find_mentions
from readroom.chest.reading import Reading

UNREVIEWED = "Machine draft, not reviewed. Not for clinical use."


@dataclass(frozen=True)
class Field:
    """A sentence that the radiologist must confirm, or a blank that they must fill, which has no observation."""

    observation: str
    section: str
    start: int
    end: int


@dataclass(frozen=True)
class Draft:
    """A report as the machine wrote it, from the model's reading and the radiologist's choices."""

    reading: Reading
    observations: Checklist
    findings: str
    impression: str
    warnings: tuple[str, ...]

    def __deepcopy__(self, _: object) -> "Draft":
        """It never changes, and a report is copied at every step to undo."""
        return self

    @property
    def id(self) -> str:
        return self.reading.id

    @property
    def sections(self) -> dict[str, str]:
        return {"findings": self.findings, "impression": self.impression}

    @property
    def to_confirm(self) -> list[Field]:
        return [found for name, text in self.sections.items() for found in fields_in(name, text, self.observations)]

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            **self.sections,
            "observations": {
                name: {"probability": item.probability and round(item.probability, 4), "state": item.state.value}
                | item.to_json()
                for name, item in self.observations.items()
            },
            "to_confirm": [asdict(found) for found in self.to_confirm],
            **self.reading.to_json(),
            "warnings": list(self.warnings),
            "status": "machine_draft",
            "pack": self.reading.pack,
        }


def confirmations_needed(fields: Sequence[Field]) -> int:
    """Count the sentences to confirm. One that only repeats what an earlier one says is confirmed with it."""
    first = {field.observation or field: field for field in reversed(fields)}
    return len({(field.section, field.start) for field in first.values()})


def fields_in(section: str, text: str, checklist: Checklist) -> list[Field]:
    """Return the sentences of `text` that state an observation which needs confirming."""
    return [
        Field(mention.observation, section, mention.start, mention.end)
        for mention in find_mentions(text)
        if (item := checklist.get(mention.observation))
        and item.needs_confirming
        and item.state.is_positive == mention.state.is_positive
    ]
