"""Running the model again without losing a person's work, and finding where the model most needs one."""

from dataclasses import replace

from readroom.document import MODEL, Document, Entity, Relation
from readroom.editing.index import DocumentIndex
from readroom.editing.operations import free_ids
from readroom.editing.spans import Span
from readroom.errors import InputError

Link = tuple[str, Span, Span]
"""A relation by its label and spans, since ids differ from run to run."""


def keep_persons_work(machine_before: Document | None, edited: Document, fresh: Document) -> Document:
    """What a person added, changed or imported stays, what they deleted stays out, and the rest comes from `fresh`.

    `machine_before` is the model's own last output, as it gave it. Without it, deletions cannot be known.
    """
    before = machine_before or Document(edited.id, edited.text)
    if not before.text == edited.text == fresh.text:
        raise InputError("The model was run on another text than the one that was edited.")
    kept = _kept_entities(edited)
    taken = _taken_entities(before, edited, fresh, kept)
    entities = tuple(sorted([*kept, *taken], key=lambda entity: entity.start))
    relations = _relations(before, edited, fresh, entities)
    return Document(edited.id, edited.text, entities, relations, fresh.details | edited.details)


def least_confidence(document: Document) -> float:
    """Of the annotations that are still the model's; 1 when there are none."""
    return min((one.confidence or 0.0 for one in unconfirmed(document)), default=1.0)


def unconfirmed(document: Document) -> list[Entity | Relation]:
    """The annotations that are still the model's, and have a confidence."""
    annotations: list[Entity | Relation] = [*document.entities, *document.relations]
    return [one for one in annotations if one.origin == MODEL and one.confidence is not None]


def _span(entity: Entity) -> Span:
    return entity.start, entity.end


def _links(document: Document) -> list[tuple[Link, Relation]]:
    spans = {entity.id: _span(entity) for entity in document.entities}
    return [((one.label, spans[one.source], spans[one.target]), one) for one in document.relations]


def _kept_entities(edited: Document) -> list[Entity]:
    ends = {id for one in edited.relations if one.origin != MODEL for id in (one.source, one.target)}
    return [entity for entity in edited.entities if entity.origin != MODEL or entity.id in ends]


def _taken_entities(before: Document, edited: Document, fresh: Document, kept: list[Entity]) -> list[Entity]:
    present, occupied = DocumentIndex(edited), DocumentIndex(Document("", edited.text, tuple(kept)))
    gone = tuple(entity for entity in before.entities if not present.overlapping(*_span(entity)))
    deleted = DocumentIndex(Document("", edited.text, gone))
    wanted = [
        entity
        for entity in fresh.entities
        if not occupied.overlapping(*_span(entity))
        and not any(
            old.label == entity.label or _span(old) == _span(entity) for old in deleted.overlapping(*_span(entity))
        )
    ]
    # An entity that is found again keeps its id, and no other takes an id that was in use.
    old_ids = {_span(entity): entity.id for entity in edited.entities}
    spare = free_ids(present.by_id | fresh.entities_by_id())
    return [
        replace(entity, id=old_ids.pop(_span(entity), "") or (next(spare) if entity.id in present.by_id else entity.id))
        for entity in wanted
    ]


def _relations(
    before: Document, edited: Document, fresh: Document, entities: tuple[Entity, ...]
) -> tuple[Relation, ...]:
    ids = {_span(entity): entity.id for entity in entities}
    alive, theirs = {entity.id for entity in entities}, {entity.id for entity in entities if entity.origin != MODEL}
    given, present = {link for link, _ in _links(before)}, _links(edited)
    # The model's relation to an entity that a person reshaped is one that it cannot give again.
    kept = [
        (link, one)
        for link, one in present
        if one.origin != MODEL or (link not in given and (ends := {one.source, one.target}) & theirs and ends <= alive)
    ]
    standing = {link for link, _ in present}
    barred = (given - standing) | {link for link, _ in kept}
    settled = {frozenset(link[1:]) for link, one in kept if one.origin != MODEL}
    taken = [
        replace(one, source=ids[link[1]], target=ids[link[2]])
        for link, one in _links(fresh)
        if link[1] in ids
        and link[2] in ids
        and link not in barred
        and (link in standing or frozenset(link[1:]) not in settled)
    ]
    return (*taken, *(one for _, one in kept))
