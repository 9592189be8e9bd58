"""Annotated text: the one shape that every job, view and format shares.

Offsets count code points into `Document.text`, end exclusive.
"""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from readroom.errors import InputError
from readroom.label_scheme import BUNDLED, PRISM, LabelScheme, bundled_scheme
from readroom.turns import give_way

MODEL, PERSON = "model", "person"
DISPUTED = ("A", "B")
"""The origins of annotations that only one of two annotators made, until a person settles them."""
DATE_RELATION = "DCT-Rel"
"""The attribute that holds an entity's temporal relation to the document's date."""
DETAILS = ("reader", "sonographer", "date", "signed", "exam_type", "sex", "patient_id", "patient_name")
"""What a table's other columns can say of a report. `date` (of the study) and `signed` are ISO 8601."""
MASK = "■"
"""Stands for each letter of an identifier in an exported text."""
NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")

T = TypeVar("T")
Span = tuple[int, int]
Name = Annotated[str, Meta(pattern=r"\S")]
"""In a record that `as_record` checks, a string that is not blank."""


@dataclass(frozen=True)
class Entity:
    """A labelled stretch of a document's text."""

    id: str
    label: str
    start: int
    end: int
    text: str
    attributes: dict[str, str] = field(default_factory=dict)
    origin: str = ""
    """`model` or `person`. It is empty for an imported annotation that does not say, which counts as a person's."""
    confidence: float | None = None
    normal: dict[str, str] = field(default_factory=dict)
    """A time's `date`, or a term's `system`, `code` and `name`. One that a person gave also has their `origin`."""

    @property
    def span(self) -> Span:
        """Its start and end."""
        return self.start, self.end

    def to_json(self) -> dict[str, Any]:
        """Return the entity as JSON data, without the optional keys that it has no value for."""
        known = _known(self) | {"attributes": dict(self.attributes), "normal": dict(self.normal)}
        return {name: value for name, value in known.items() if value or name != "normal"}


@dataclass(frozen=True)
class Relation:
    """A directed link between two entities, named by their ids."""

    label: str
    source: str
    target: str
    origin: str = ""
    confidence: float | None = None

    def to_json(self) -> dict[str, Any]:
        """Return the relation as JSON data."""
        return _known(self)


@dataclass(frozen=True)
class Deletion:
    """An annotation that a person took out, so that running the model again does not bring it back."""

    label: str
    span: Span
    """The entity's, or that of a relation's source."""
    target: Span | None = None
    """The span of a relation's target."""


def _known(annotation: Entity | Relation | Deletion) -> dict[str, Any]:
    return {name: value for name, value in vars(annotation).items() if value not in ("", None)}


@dataclass(frozen=True)
class Document:
    """A text with its entities and relations. Editing one makes another."""

    id: str
    text: str
    entities: tuple[Entity, ...] = ()
    relations: tuple[Relation, ...] = ()
    details: dict[str, str] = field(default_factory=dict, compare=False)
    """What came with the text: the keys of `DETAILS` from a table's columns, `case`, and the file's `encoding`."""
    scheme: str | LabelScheme = field(default="", compare=False, kw_only=True)
    """A bundled scheme's name, or a user's scheme held whole. Read it with `scheme_of`."""
    deleted: tuple[Deletion, ...] = field(default=(), compare=False, kw_only=True)

    def __post_init__(self) -> None:
        give_way()
        for entity in self.entities:
            inside = 0 <= entity.start < entity.end <= len(self.text)
            if not inside or self.text[entity.start : entity.end] != entity.text:
                raise InputError(
                    "Entity {id} does not match the text at {start}-{end}.",
                    code="invalid_annotation",
                    id=entity.id,
                    start=entity.start,
                    end=entity.end,
                )
        ids = {entity.id for entity in self.entities}
        if len(ids) != len(self.entities):
            raise InputError("Two entities have the same id.", code="invalid_annotation")
        for relation in self.relations:
            if relation.source not in ids or relation.target not in ids:
                raise InputError(
                    "Relation {source} to {target} names a missing entity.",
                    code="invalid_annotation",
                    source=relation.source,
                    target=relation.target,
                )

    @property
    def own_scheme(self) -> LabelScheme | None:
        """The scheme that it follows, if that is a user's."""
        return self.scheme if isinstance(self.scheme, LabelScheme) else None

    def entities_by_id(self) -> dict[str, Entity]:
        """Return the entities, by id."""
        return {entity.id: entity for entity in self.entities}

    def to_json(self) -> dict[str, Any]:
        """Return the document as JSON data. It has `deleted` if anything was, and `scheme` if that is a user's."""
        optional = {"deleted": list(map(_known, self.deleted)), "scheme": self.own_scheme}
        return {
            "id": self.id,
            "text": self.text,
            "entities": [entity.to_json() for entity in self.entities],
            "relations": [relation.to_json() for relation in self.relations],
        } | {name: msgspec.json.decode(msgspec.json.encode(value)) for name, value in optional.items() if value}

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Document":
        """Make a document from JSON data, or raise an `InputError` that names the key at fault."""
        read = as_record(record, _DocumentRecord)
        entities = tuple(one.entity(read.text, number) for number, one in enumerate(read.entities or (), start=1))
        relations = tuple(
            Relation(one.label, str(one.source), str(one.target), one.origin or "", one.confidence)
            for one in read.relations or ()
        )
        deleted = tuple(read.deleted) if isinstance(read.deleted, list) else ()
        return cls(str(read.id), read.text, entities, relations, scheme=read.scheme or "", deleted=deleted)


def scheme_of(document: Document) -> LabelScheme:
    """Return the scheme that a document follows.

    If it does not say, that is the first bundled scheme to have one of its labels, or else PRISM.
    """
    if isinstance(document.scheme, LabelScheme):
        return document.scheme
    fitting = (name for one in document.entities for name in BUNDLED if one.label in bundled_scheme(name).by_name)
    return bundled_scheme(document.scheme if document.scheme in BUNDLED else next(fitting, PRISM))


def as_record(data: object, kind: type[T]) -> T:
    """Check JSON data against a type and convert it. A message names the key at fault, and never quotes a value."""
    try:
        record = msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        fault = str(error).replace("`$.", "`").rstrip(".")
        raise InputError("It has a mistake: {fault}.", code="invalid_record", fault=fault) from error
    except UnicodeError as error:
        raise InputError("It holds binary data, not text.", code="binary_data") from error
    if _holds_binary(record):
        raise InputError("It holds binary data, not text.", code="binary_data")
    return record


def _holds_binary(value: object) -> bool:
    if isinstance(value, Struct):
        value = msgspec.structs.astuple(value)
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return any(map(_holds_binary, value))
    return isinstance(value, str) and NOT_TEXT.search(value) is not None


class _AnnotationRecord(Struct, kw_only=True):
    label: Name
    origin: str | None = None
    confidence: Annotated[float, Meta(ge=0, le=1)] | None = None


class _EntityRecord(_AnnotationRecord, kw_only=True):
    start: int
    end: int
    id: str | int | None = None
    text: str | None = None
    attributes: dict[Name, str | None] | None = None
    normal: dict[Name, str] | None = None

    def entity(self, text: str, number: int) -> Entity:
        return Entity(
            f"T{number}" if self.id is None else str(self.id),
            self.label,
            self.start,
            self.end,
            text[self.start : self.end] if self.text is None else self.text,
            {name: value for name, value in (self.attributes or {}).items() if value is not None},
            self.origin or "",
            self.confidence,
            self.normal or {},
        )


class _RelationRecord(_AnnotationRecord, kw_only=True):
    source: str | int
    target: str | int


class _DocumentRecord(Struct):
    id: str | int
    text: str
    entities: list[_EntityRecord] | None = None
    relations: list[_RelationRecord] | None = None
    deleted: list[Deletion] | bool | None = None
    """Other tools use this name for a flag."""
    scheme: str | LabelScheme | None = None
