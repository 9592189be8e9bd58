"""Annotated text: the one shape that every job, view and format shares.

Offsets count code points into `Document.text`, end exclusive.
"""

import re
from dataclasses import dataclass, field
from types import UnionType
from typing import Any

from readroom.errors import InputError

MODEL, PERSON = "model", "person"
DATE_RELATION = "DCT-Rel"
"""The attribute that holds an entity's temporal relation to the document's date."""
DETAILS = ("reader", "sonographer", "date", "signed", "exam_type", "sex", "patient_id", "patient_name")
"""What a table's other columns can say of a report. `date` (of the study) and `signed` are ISO 8601."""
NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")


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
        fields = Fields(record, "The document")
        text = fields.string("text")
        entities = tuple(_entity(item, text, number) for number, item in enumerate(fields.each("entities"), start=1))
        relations = tuple(
            Relation(item.name("label"), item.id("source"), item.id("target"), *_provenance(item))
            for item in fields.each("relations")
        )
        return cls(fields.id("id"), text, entities, relations)


class Fields:
    """A JSON object whose values are checked as they are read. A message names the key and never quotes the value."""

    def __init__(self, record: Any, subject: str) -> None:
        if not isinstance(record, dict):
            raise InputError(f"{subject} is not a JSON object.")
        self._record, self._subject = record, subject

    def get(self, key: str, kind: type | UnionType, expected: str, default: Any = ...) -> Any:
        """With a default, the key may be missing or null."""
        value = self._record.get(key)
        if value is None and default is not ...:
            return default
        if key not in self._record:
            raise InputError(f'{self._subject} lacks the key "{key}".')
        if isinstance(value, bool) or not isinstance(value, kind):
            raise self.fault(key, f"must be {expected}")
        if isinstance(value, str) and NOT_TEXT.search(value):
            raise self.fault(key, "holds binary data, not text")
        return value

    def fault(self, key: str, cause: str) -> InputError:
        return InputError(f'{self._subject}\'s "{key}" {cause}.')

    def string(self, key: str, default: Any = ...) -> str:
        return str(self.get(key, str, "a string", default))

    def name(self, key: str) -> str:
        if not self.string(key).strip():
            raise self.fault(key, "is empty")
        return self.string(key)

    def id(self, key: str, default: Any = ...) -> str:
        return str(self.get(key, str | int, "a string or a whole number", default))

    def offset(self, key: str) -> int:
        return int(self.get(key, int, "a whole number"))

    def strings(self, key: str) -> dict[str, str]:
        values = Fields(self.get(key, dict, "an object", {}), self._subject)
        if any(not name or NOT_TEXT.search(name) for name in values._record):
            raise self.fault(key, "has a name that is empty or is not text")
        return {name: values.string(name) for name, value in values._record.items() if value is not None}

    def each(self, key: str) -> list["Fields"]:
        subject = "Entity" if key == "entities" else "Relation"
        return [Fields(item, f"{subject} {n}") for n, item in enumerate(self.get(key, list, "a list", ()), start=1)]


def _entity(item: Fields, text: str, number: int) -> Entity:
    start, end = item.offset("start"), item.offset("end")
    return Entity(
        item.id("id", f"T{number}"),
        item.name("label"),
        start,
        end,
        item.string("text", text[start:end]),
        item.strings("attributes"),
        *_provenance(item),
    )


def _provenance(item: Fields) -> tuple[str, float | None]:
    confidence = item.get("confidence", int | float, "a number from 0 to 1", None)
    if confidence is not None and not 0 <= confidence <= 1:
        raise item.fault("confidence", "must be a number from 0 to 1")
    return item.string("origin", ""), confidence
