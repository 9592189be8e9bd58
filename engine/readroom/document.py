"""Annotated text: the one shape that every job, view and format shares.

Offsets count code points into `Document.text`, end exclusive.
"""

from dataclasses import dataclass, field
from typing import Any

from readroom.errors import InputError

MODEL, PERSON = "model", "person"
DETAILS = ("reader", "sonographer", "date", "signed", "exam_type", "sex", "patient_id", "patient_name")
"""What a table's other columns can say of a report. `date` (of the study) and `signed` are ISO 8601."""


@dataclass(frozen=True)
class Entity:
    id: str
    label: str
    start: int
    end: int
    text: str
    attributes: dict[str, str] = field(default_factory=dict)
    origin: str = ""
    """`model` or `person`. It is empty for an imported annotation that does not say, which counts as a person's."""
    confidence: float | None = None

    def to_json(self) -> dict[str, Any]:
        return _known(self) | {"attributes": dict(self.attributes)}


@dataclass(frozen=True)
class Relation:
    """A directed link between two entities, named by their ids."""

    label: str
    source: str
    target: str
    origin: str = ""
    confidence: float | None = None

    def to_json(self) -> dict[str, Any]:
        return _known(self)


def _known(annotation: Entity | Relation) -> dict[str, Any]:
    return {name: value for name, value in vars(annotation).items() if value not in ("", None)}


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    entities: tuple[Entity, ...] = ()
    relations: tuple[Relation, ...] = ()
    details: dict[str, str] = field(default_factory=dict, compare=False)
    """What came with the text: the keys of `DETAILS` from a table's columns, `case`, and the file's `encoding`."""

    def __post_init__(self) -> None:
        for entity in self.entities:
            inside = 0 <= entity.start < entity.end <= len(self.text)
            if not inside or self.text[entity.start : entity.end] != entity.text:
                raise InputError(f"Entity {entity.id} does not match the text at {entity.start}-{entity.end}.")
        ids = {entity.id for entity in self.entities}
        if len(ids) != len(self.entities):
            raise InputError("Two entities have the same id.")
        for relation in self.relations:
            if not {relation.source, relation.target} <= ids:
                raise InputError(f"Relation {relation.source} to {relation.target} names a missing entity.")

    def entities_by_id(self) -> dict[str, Entity]:
        return {entity.id: entity for entity in self.entities}

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "text": self.text,
            "entities": [entity.to_json() for entity in self.entities],
            "relations": [relation.to_json() for relation in self.relations],
        }

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Document":
        try:
            text = record["text"]
            entities = tuple(
                Entity(
                    item["id"],
                    item["label"],
                    item["start"],
                    item["end"],
                    item.get("text", text[item["start"] : item["end"]]),
                    dict(item.get("attributes", {})),
                    item.get("origin", ""),
                    item.get("confidence"),
                )
                for item in record.get("entities", ())
            )
            relations = tuple(
                Relation(item["label"], item["source"], item["target"], item.get("origin", ""), item.get("confidence"))
                for item in record.get("relations", ())
            )
            return cls(str(record["id"]), text, entities, relations)
        except KeyError as error:
            raise InputError(f"An annotated document lacks the key {error}.") from error
        except TypeError as error:
            raise InputError("An annotated document has a value of the wrong type.") from error
