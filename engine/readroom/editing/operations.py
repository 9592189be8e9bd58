"""A person's edits. Each returns a new document, marks what it touched as theirs, and makes no entities overlap."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from itertools import count, islice
from typing import TypeVar

from readroom.document import DATE_RELATION, DISPUTED, PERSON, Deletion, Document, Entity, Relation, Span, scheme_of
from readroom.errors import InputError
from readroom.labels import CORRECTION, TEMPORAL_RELATIONS, usual_attributes

Annotation = TypeVar("Annotation", Entity, Relation)
# A particle joins only words that do not run on in hiragana, and a comma inside a number or brackets joins nothing.
_AND = re.compile(
    r"(?:、|(?<!\d)[，,]|[，,](?!\d)|・|とか(?![ぁ-ん])|および|及び|ならびに|並びに|または|あるいは|\band\b|(?<![ぁ-ん])(?:と(?!し[てた]|の|な[っるり]|とも|もに|い[うっ])|や(?!や))|(?<![やこも])[とや](?![ぁ-ん]))+"
    r"(?![^(（]*[)）])"
)
_DATE = re.compile(r"(\d{4})(?:[-/.年](\d\d?)(?:[-/.月](\d\d?))?)?[年月日]?")
_CODES = {"ICD-10": r"[A-Z]\d\d(?:\.?[\d-]{1,2})?", "ATC": r"[A-Z]\d\d[A-Z]{2}\d\d"}


def add_entity(document: Document, start: int, end: int, label: str) -> Document:
    """Label a span, less the white space at its ends.

    An entity already there with this span or this label is reshaped, and so keeps its relations. Others give way.
    """
    start, end = trim_span(document.text, start, end)
    met = [entity for entity in document.entities if overlaps(entity, start, end)]
    if same := next((entity for entity in met if entity.span == (start, end)), None):
        return relabel_entity(document, same.id, label)
    if alike := next((entity for entity in met if entity.label == label), None):
        return resize_entity(document, alike.id, start, end)
    text = document.text[start:end]
    id = next(free_ids(document.entities_by_id()))
    return _fit(document, Entity(id, label, start, end, text, usual_attributes(scheme_of(document), label, text)), met)


def resize_entity(document: Document, id: str, start: int, end: int) -> Document:
    """Give an entity another span. Neighbours give way, except those that were imported overlapping it."""
    old = _entity(document, id)
    start, end = trim_span(document.text, start, end)
    met = [one for one in document.entities if overlaps(one, start, end) and not overlaps(one, old.start, old.end)]
    return _fit(document, _moved(old, document.text, start, end), met)


def relabel_entity(document: Document, id: str, label: str) -> Document:
    """Give an entity another label. The scheme's attributes that it cannot have give way to its usual ones."""
    entity, scheme = _entity(document, id), scheme_of(document)
    if label == entity.label:
        return _put(document, entity)
    old = scheme.attributes_of(entity.label) if label in scheme.by_name else []
    unfit = {attribute.name for attribute in old if label not in attribute.labels}
    attributes = {name: value for name, value in entity.attributes.items() if name not in unfit}
    attributes = usual_attributes(scheme, label, entity.text) | attributes
    return _put(document, replace(entity, label=label, attributes=attributes, normal={}))


def set_modality(document: Document, id: str, value: str) -> Document:
    """Set an entity's modality, such as `negative`. An empty value removes it."""
    label = _entity(document, id).label
    modality = scheme_of(document).modality_of(label)
    if modality is None or value not in ("", *modality.values):
        raise InputError("The label {label} has no modality '{value}'.", code="invalid_edit", label=label, value=value)
    return set_attribute(document, id, modality.name, value)


def set_date_relation(document: Document, id: str, relation: str) -> Document:
    """Relate an entity to the date on which the document was written. An empty relation removes it."""
    if relation not in ("", *TEMPORAL_RELATIONS):
        raise InputError("'{relation}' is not a temporal relation.", code="invalid_edit", relation=relation)
    return set_attribute(document, id, DATE_RELATION, relation)


def set_correction(document: Document, id: str, spelling: str) -> Document:
    """Record what a typo was meant to say. The text stays as written."""
    return set_attribute(document, id, CORRECTION, spelling.strip())


def set_attribute(document: Document, id: str, name: str, value: str) -> Document:
    """Set any attribute of an entity. An empty value removes it."""
    entity = _entity(document, id)
    attributes = entity.attributes | {name: value}
    if not value:
        del attributes[name]
    return _put(document, replace(entity, attributes=attributes))


def add_relation(document: Document, source: str, target: str, label: str) -> Document:
    """Relate one entity to another, each named by its id."""
    if source == target:
        raise InputError("An entity cannot be related to itself.", code="invalid_edit")
    others = (one for one in document.relations if (one.source, one.target, one.label) != (source, target, label))
    return replace(document, relations=(*others, _theirs(Relation(label, source, target))))


def retype_relation(document: Document, relation: Relation, label: str) -> Document:
    """Give a relation another type."""
    return add_relation(delete_annotations(document, [relation]), relation.source, relation.target, label)


def reverse_relation(document: Document, relation: Relation) -> Document:
    """Make a relation run the other way."""
    return add_relation(delete_annotations(document, [relation]), relation.target, relation.source, relation.label)


def delete_annotations(document: Document, annotations: Iterable[str | Relation]) -> Document:
    """Delete relations, and entities by their ids with their relations. The document remembers what went."""
    ids, relations = _sort_out(annotations)
    ends, links = document.entities_by_id(), [one for one in document.relations if relations and one in relations]
    gone = [Deletion(entity.label, entity.span) for entity in document.entities if entity.id in ids]
    gone += [Deletion(one.label, ends[one.source].span, ends[one.target].span) for one in links]
    return replace(
        document,
        entities=tuple(entity for entity in document.entities if entity.id not in ids),
        relations=tuple(
            one
            for one in document.relations
            if one.source not in ids and one.target not in ids and not (links and one in relations)
        ),
        deleted=tuple(dict.fromkeys([*document.deleted, *gone])),
    )


def confirm_annotations(document: Document, annotations: Iterable[str | Relation]) -> Document:
    """Make the model's annotations the person's own, so that running it again keeps them."""
    ids, relations = _sort_out(annotations)
    confirmed = replace(
        document,
        entities=tuple(_theirs(entity) if entity.id in ids else entity for entity in document.entities),
        relations=tuple(_theirs(one) if one in relations else one for one in document.relations),
    )
    return _settled(confirmed, [entity for entity in document.entities if entity.id in ids])


def list_items(document: Document, entity: Entity) -> list[Span]:
    """Return the span of each item in an entity such as 発熱と咳嗽. One that is no list has a single item."""
    edges = [
        entity.start,
        *(entity.start + edge for one in _AND.finditer(entity.text) for edge in one.span()),
        entity.end,
    ]
    return [span for span in zip(edges[::2], edges[1::2], strict=True) if document.text[slice(*span)].strip()]


def split_entity(document: Document, id: str) -> Document:
    """Make an entity of each item in a list such as 発熱と咳嗽. Each keeps the label, attributes and relations."""
    entity = _entity(document, id)
    spans = list_items(document, entity)
    if len(spans) < 2:
        raise InputError("It is not a list, such as 発熱と咳嗽.", code="invalid_edit")
    ids = [id, *islice(free_ids(document.entities_by_id()), len(spans) - 1)]
    parts = (_moved(entity, document.text, *trim_span(document.text, *span)) for span in spans)
    document = _put(document, *(replace(part, id=new) for part, new in zip(parts, ids, strict=True)))
    relations = [one for one in document.relations if id not in (one.source, one.target)]
    relations += [
        replace(one, source=new) if one.source == id else replace(one, target=new)
        for one in document.relations
        if id in (one.source, one.target)
        for new in ids
    ]
    return replace(document, relations=tuple(relations))


def set_normal(document: Document, id: str, normal: Mapping[str, str]) -> Document:
    """Give an entity its `date`, or its `system`, `code` and `name`. With none of them, it is marked as having none."""
    return _put(document, replace(_entity(document, id), normal=checked_normal(normal) | {"origin": PERSON}))


def code_system(code: str) -> str:
    """Return ICD-10 or ATC for a code of that shape, whatever its case and width, and otherwise nothing."""
    code = unicodedata.normalize("NFKC", code).strip().upper()
    return next((system for system, shape in _CODES.items() if re.fullmatch(shape, code)), "")


def checked_normal(normal: Mapping[str, str]) -> dict[str, str]:
    """Return the fields that are not empty. A date may be typed as ２０２４／２／１５ or 2024年2月15日."""
    given = {key: value.strip() for key, value in normal.items() if value.strip()}
    if "code" in given:
        code = given["code"] = unicodedata.normalize("NFKC", given["code"])
        if (system := code_system(code)) and given.setdefault("system", system) == system:
            given["code"] = code.upper()
    if "date" in given:
        typed = _DATE.fullmatch(unicodedata.normalize("NFKC", given["date"]))
        if not typed:
            raise InputError("Write a date as 2024-02-15, 2024-02 or 2024.", code="invalid_edit")
        parts = [int(part) for part in typed.groups() if part]
        try:
            given["date"] = date(*[*parts, 1, 1][:3]).isoformat()[: 1 + 3 * len(parts)]
        except ValueError:
            raise InputError("The calendar has no such date.", code="invalid_edit") from None
    return given


def trim_span(text: str, start: int, end: int) -> tuple[int, int]:
    words = text[start:end] if 0 <= start < end <= len(text) else ""
    if not words.strip():
        raise InputError("An entity needs some of the document's text.", code="invalid_edit")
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
    raise InputError("The document has no entity {id}.", code="not_found", id=id)


def _moved(entity: Entity, text: str, start: int, end: int) -> Entity:
    """Other words no longer have the date or code of the old ones."""
    normal = entity.normal if entity.span == (start, end) else {}
    return replace(entity, start=start, end=end, text=text[start:end], normal=normal)


def _put(document: Document, *changed: Entity) -> Document:
    entities = document.entities_by_id() | {entity.id: _theirs(entity) for entity in changed}
    ordered = tuple(sorted(entities.values(), key=lambda entity: entity.start))
    return _settled(replace(document, entities=ordered), changed)


def _settled(document: Document, chosen: Iterable[Entity]) -> Document:
    """Choosing one annotator's entity deletes the other's that overlap it, and takes over their relations."""
    winners = {
        rival.id: entity.id
        for entity in chosen
        if entity.origin in DISPUTED
        for rival in document.entities
        if rival.origin in DISPUTED and rival.origin != entity.origin and overlaps(rival, *entity.span)
    }
    if not winners:
        return document
    relations: dict[tuple[str, str, str], Relation] = {}
    for one in document.relations:
        source, target = winners.get(one.source, one.source), winners.get(one.target, one.target)
        moved = replace(one, source=source, target=target)
        # If both annotators now have the relation, they agree on it.
        is_agreed = relations.get((one.label, source, target), one).origin != one.origin
        if source != target or one.source == one.target:
            relations[one.label, source, target] = _theirs(moved) if is_agreed else moved
    entities = tuple(entity for entity in document.entities if entity.id not in winners)
    return replace(document, entities=entities, relations=tuple(relations.values()))


def _fit(document: Document, entity: Entity, in_the_way: list[Entity]) -> Document:
    """What is in the way keeps its longer remainder, or goes if it has none."""
    text, shortened, covered = document.text, [], []
    for other in in_the_way:
        sides = (other.start, entity.start), (entity.end, other.end)
        start, end = max(sides, key=lambda side: len(text[side[0] : side[1]].strip()))
        if text[start:end].strip():
            shortened.append(_moved(other, text, *trim_span(text, start, end)))
        else:
            covered.append(other.id)
    return _put(delete_annotations(document, covered) if covered else document, entity, *shortened)
