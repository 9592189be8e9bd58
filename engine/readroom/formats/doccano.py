"""doccano's JSON Lines. Its spans have no attributes, so modality joins the label, as in `d:negative`.

doccano keeps a record's other keys as metadata, so `readroom` holds the remaining attributes.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any
from unicodedata import name as character_name

from readroom.document import Document, Entity, Fields, Relation
from readroom.errors import InputError
from readroom.formats.offsets import OUTSIDE_BMP, from_utf16
from readroom.formats.source import corpus_details, note_details
from readroom.formats.spelling import known_label, modality_attribute, modality_named

SPAN_KEYS = ("entities", "label", "labels", "annotations")
_COLUMNS = ("start_offset", "end_offset", "label")
_CODE_POINTS = "code points"
Span = tuple[int, int]


def doccano_records(documents: Sequence[Document]) -> Iterator[dict[str, Any]]:
    # Some versions of doccano look a span's id up across the whole file.
    span_ids, relation_ids = count(1), count(1)
    for document in documents:
        ids = {entity.id: next(span_ids) for entity in document.entities}
        spans, others = [], {}
        for entity in document.entities:
            label, values = entity.label, dict(entity.attributes)
            if modality := modality_attribute(entity):
                label = f"{label}:{values.pop(modality)}"
            spans.append({"id": ids[entity.id], "label": label, "start_offset": entity.start, "end_offset": entity.end})
            if values:
                others[_key((entity.start, entity.end), entity.label)] = values
        relations = [
            {"id": next(relation_ids), "from_id": ids[link.source], "to_id": ids[link.target], "type": link.label}
            for link in document.relations
        ]
        kept: dict[str, Any] = {"attributes": others} if others else {}
        if OUTSIDE_BMP.search(document.text):
            kept["offsets"] = _CODE_POINTS
        record = {"id": document.id, "text": document.text, "entities": spans, "relations": relations}
        yield record | corpus_details(document) | ({"readroom": kept} if kept else {})


def is_doccano(record: dict[str, Any]) -> bool:
    return bool(_span_key(record)) or ("text" not in record and "data" in record)


def from_doccano(id: str, record: dict[str, Any]) -> Document:
    fields = Fields(record, "The document")
    text = fields.string("text" if "text" in record else "data")
    kept = Fields(record["readroom"] if isinstance(record.get("readroom"), dict) else {}, 'The "readroom" key')
    others = Fields(kept.get("attributes", dict, "an object", {}), 'The "readroom" key')
    items = [
        Fields(dict(zip(_COLUMNS, item, strict=False)) if isinstance(item, list) else item, f"Entity {number}")
        for number, item in enumerate(record.get(_span_key(record), ()), start=1)
    ]
    spans = [(item.offset("start_offset"), item.offset("end_offset")) for item in items]
    notes: Counter[str] = Counter()
    if kept.string("offsets", "") != _CODE_POINTS:
        # doccano's own exports have a list of comments.
        spans = _code_points(text, spans, "Comments" in record, notes)
    entities, ids = [], {}
    for number, (item, (start, end)) in enumerate(zip(items, spans, strict=True), start=1):
        if not 0 <= start < end <= len(text):
            raise InputError(f"Entity {number} is empty, or lies outside the text.")
        label, values = _unfolded(item.name("label"))
        values |= others.strings(_key((start, end), label))
        entities.append(Entity(f"T{number}", label, start, end, text[start:end], values))
        written = item.id("id", "")
        ids[written] = "" if written in ids else f"T{number}"
    relations = []
    for number, item in enumerate(fields.each("relations"), start=1):
        source, target = ids.get(item.id("from_id")), ids.get(item.id("to_id"))
        if not source or not target:
            raise InputError(f"Relation {number} names an id that no entity has, or that two have.")
        relations.append(Relation(item.name("type"), source, target))
    return Document(id, text, tuple(entities), tuple(relations), note_details(notes))


def _key(span: Span, label: str) -> str:
    return f"{span[0]} {span[1]} {label}"


def _span_key(record: dict[str, Any]) -> str:
    """The key that holds doccano's spans. It has changed from version to version."""
    for key in SPAN_KEYS:
        first = record[key][0] if isinstance(record.get(key), list) and record[key] else None
        if isinstance(first, list) or (isinstance(first, dict) and "start_offset" in first):
            return key
        if first is not None and key == "entities":
            break
    return ""


def _unfolded(label: str) -> tuple[str, dict[str, str]]:
    """Other people join modality to the schema's labels with other marks."""
    found = re.fullmatch(r"(.+)([-_:/|. ])([A-Za-z]+)", label, re.DOTALL)
    if found and (found[2] == ":" or known_label(found[1])) and (modality := modality_named(found[3], found[1])):
        return found[1], dict([modality])
    return label, {}


def _code_points(text: str, spans: list[Span], from_browser: bool, notes: Counter[str]) -> list[Span]:
    """doccano's editor counts UTF-16 units, a script counts code points, and a file does not say which it holds."""
    convert = from_utf16(text)
    converted = [(convert(start), convert(end)) for start, end in spans]
    if converted == spans:
        return spans
    as_units, as_points = _fit(text, converted), _fit(text, spans)
    units = as_units > as_points or (as_units == as_points and from_browser)
    if min(as_units, as_points) >= 0:
        unit = "UTF-16 units" if units else _CODE_POINTS
        note = f"Offsets were taken for {unit}, so check the entities after a character outside the BMP"
        notes[note] = sum(one != other for one, other in zip(spans, converted, strict=True))
    return converted if units else spans


def _fit(text: str, spans: list[Span]) -> int:
    """How many edges fall where a word meets another script, or -1 if a span is impossible."""
    if not all(0 <= start < end <= len(text) for start, end in spans):
        return -1

    def script(place: int) -> str:
        inside = 0 <= place < len(text) and text[place].isalnum()
        return character_name(text[place], "").partition(" ")[0] if inside else ""

    edges = [pair for start, end in spans for pair in ((start, start - 1), (end - 1, end))]
    return sum(script(inner) not in ("", script(outer)) for inner, outer in edges)
