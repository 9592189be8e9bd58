"""A person's edits. Each returns a new document, marks what it touched as theirs, and makes no entities overlap."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import TypeVar

from readroom.document import DATE_RELATION, PERSON, Document, Entity, Relation
from readroom.errors import InputError
from readroom.labels import CORRECTION, LABEL_NAMES, TEMPORAL_RELATIONS, modality_of, usual_modality

Annotation = TypeVar("Annotation", Entity, Relation)


def add_entity(document: Document, start: int, end: int, label: str) -> Document:
    """Label a span, less the white space at its ends.

    An entity already there with this span or this label is reshaped, and so keeps its relations. Others give way.
    """
    start, end = trim_span(document.text, start, end)
    met = [entity for entity in document.entities if overlaps(entity, start, end)]
    if same := next((entity for entity in met if (entity.start, entity.end) == (start, end)), None):
        return relabel_entity(document, same.id, label)
    if alike := next((entity for entity in met if entity.label == label), None):
        return resize_entity(document, alike.id, start, end)
    text = document.text[start:end]
    id = next(free_ids(document.entities_by_id()))
    return _fit(document, Entity(id, label, start, end, text, usual_modality(label, text)), met)


def resize_entity(document: Document, id: str, start: int, end: int) -> Document:
    """Neighbours give way. Entities that were imported overlapping this one stay as they are."""
    old = _entity(document, id)
    start, end = trim_span(document.text, start, end)
    met = [one for one in document.entities if overlaps(one, start, end) and not overlaps(one, old.start, old.end)]
    return _fit(document, replace(old, start=start, end=end, text=document.text[start:end]), met)


def relabel_entity(document: Document, id: str, label: str) -> Document:
    """A modality that the new label cannot have is exchanged for its usual one. Other attributes stay."""
    entity = _entity(document, id)
    old, new, attributes = modality_of(entity.label), modality_of(label), dict(entity.attributes)
    if old and label in LABEL_NAMES and not (new and new.attribute == old.attribute):
        attributes.pop(old.attribute, None)
    if label != entity.label:
        attributes = usual_modality(label, entity.text) | attributes
    return _put(document, replace(entity, label=label, attributes=attributes))


def set_modality(document: Document, id: str, value: str) -> Document:
    """An empty value removes it."""
    label = _entity(document, id).label
    modality = modality_of(label)
    if modality is None or value not in ("", *modality.values):
        raise InputError(f"The label {label} has no modality '{value}'.")
    return _set_attribute(document, id, modality.attribute, value)


def set_date_relation(document: Document, id: str, relation: str) -> Document:
    """Relate an entity to the date on which the document was written. An empty relation removes it."""
    if relation not in ("", *TEMPORAL_RELATIONS):
        raise InputError(f"'{relation}' is not a temporal relation.")
    return _set_attribute(document, id, DATE_RELATION, relation)


def set_correction(document: Document, id: str, spelling: str) -> Document:
    """Record what a typo was meant to say. The text stays as written."""
    return _set_attribute(document, id, CORRECTION, spelling.strip())


def add_relation(document: Document, source: str, target: str, label: str) -> Document:
    if source == target:
        raise InputError("An entity cannot be related to itself.")
    others = (one for one in document.relations if (one.source, one.target, one.label) != (source, target, label))
    return replace(document, relations=(*others, _theirs(Relation(label, source, target))))


def retype_relation(document: Document, relation: Relation, label: str) -> Document:
    return add_relation(delete_annotations(document, [relation]), relation.source, relation.target, label)


def reverse_relation(document: Document, relation: Relation) -> Document:
    return add_relation(delete_annotations(document, [relation]), relation.target, relation.source, relation.label)


def delete_annotations(document: Document, annotations: Iterable[str | Relation]) -> Document:
    """Entities are named by id, and take their relations with them."""
    ids, relations = _sort_out(annotations)
    return replace(
        document,
        entities=tuple(entity for entity in document.entities if entity.id not in ids),
        relations=tuple(
            one
            for one in document.relations
            if one.source not in ids and one.target not in ids and one not in relations
        ),
    )


def confirm_annotations(document: Document, annotations: Iterable[str | Relation]) -> Document:
    """Make the model's annotations the person's own, so that running it again keeps them."""
    ids, relations = _sort_out(annotations)
    return replace(
        document,
        entities=tuple(_theirs(entity) if entity.id in ids else entity for entity in document.entities),
        relations=tuple(_theirs(one) if one in relations else one for one in document.relations),
    )


def trim_span(text: str, start: int, end: int) -> tuple[int, int]:
    words = text[start:end] if 0 <= start < end <= len(text) else ""
    if not words.strip():
        raise InputError("An entity needs some of the document's text.")
    return end - len(words.lstrip()), start + len(words.rstrip())


def overlaps(entity: Entity, start: int, end: int) -> bool:
    return entity.start < end and start < entity.end


def free_ids(taken: Collection[str]) -> Iterator[str]:
    return (id for number in count(len(taken) + 1) if (id := f"T{number}") not in taken)


def _sort_out(annotations: Iterable[str | Relation]) -> tuple[set[str], set[Relation]]:
    given = set(annotations)
    return {one for one in given if isinstance(one, str)}, {one for one in given if isinstance(one, Relation)}


def _theirs(annotation: Annotation) -> Annotation:
    return replace(annotation, origin=PERSON, confidence=1.0)


def _entity(document: Document, id: str) -> Entity:
    for entity in document.entities:
        if entity.id == id:
            return entity
    raise InputError(f"The document has no entity {id}.")


def _set_attribute(document: Document, id: str, name: str, value: str) -> Document:
    entity = _entity(document, id)
    attributes = entity.attributes | {name: value}
    if not value:
        del attributes[name]
    return _put(document, replace(entity, attributes=attributes))


def _put(document: Document, *changed: Entity) -> Document:
    entities = document.entities_by_id() | {entity.id: _theirs(entity) for entity in changed}
    return replace(document, entities=tuple(sorted(entities.values(), key=lambda entity: entity.start)))


def _fit(document: Document, entity: Entity, in_the_way: list[Entity]) -> Document:
    """What is in the way keeps its longer remainder, or goes if it has none."""
    text, shortened, covered = document.text, [], []
    for other in in_the_way:
        sides = (other.start, entity.start), (entity.end, other.end)
        start, end = max(sides, key=lambda side: len(text[side[0] : side[1]].strip()))
        if text[start:end].strip():
            start, end = trim_span(text, start, end)
            shortened.append(replace(other, start=start, end=end, text=text[start:end]))
        else:
            covered.append(other.id)
    return _put(delete_annotations(document, covered) if covered else document, entity, *shortened)
