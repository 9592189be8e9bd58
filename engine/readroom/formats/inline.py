"""Text with inline entity tags, as JaMIE and MedTxt both write it."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from xml.etree.ElementTree import Element

from readroom.document import Document, Entity, Relation
from readroom.errors import InputError
from readroom.formats.markup import attributes, escaped, is_name
from readroom.formats.source import note_details
from readroom.formats.spelling import known_label

RELATION_TAGS = ("brel", "trel")
WRAPPERS = ("root", "doc", "document", "body", "text", "line", "sentence")
ANY_LABEL = "entity"
"""The tag of a label that cannot be a tag. Its `label` attribute holds the label."""
_RESERVED = frozenset({*RELATION_TAGS, *WRAPPERS, ANY_LABEL, "article", "articles"})


def tagged(document: Document, spell: Callable[[Entity], tuple[str, dict[str, str]]], ids: dict[str, str]) -> str:
    """The entities are flat and in order. `spell` gives one's label and attributes, and `ids` its tid, if any."""
    parts = []
    position = 0
    for entity in document.entities:
        tag, values = spell(entity)
        values = {name: value for name, value in values.items() if is_name(name) and name != "tid"}
        if not is_name(tag) or tag.lower() in _RESERVED:
            tag, values = ANY_LABEL, values | {"label": tag}
        values = ({"tid": ids[entity.id]} if ids else {}) | values
        parts += [escaped(document.text[position : entity.start]), f"<{tag}{attributes(values)}>"]
        parts += [escaped(entity.text), f"</{tag}>"]
        position = entity.end
    return "".join([*parts, escaped(document.text[position:])])


def is_wrapper(element: Element) -> bool:
    if "tid" in element.attrib or known_label(element.tag):
        return False
    return element.tag.lower() in WRAPPERS or len(element) > 0


@dataclass
class _Mark:
    tag: str
    values: dict[str, str]
    start: int
    end: int = 0


def read_tagged(id: str, parent: Element, endings: tuple[str, ...], notes: Counter[str]) -> Document:
    """The first of `endings` that ends the text is the format's own, and is cut off."""
    pieces: list[str] = []
    marks: list[_Mark] = []
    links: list[_Mark] = []
    length = 0

    def add(text: str | None) -> None:
        nonlocal length
        pieces.append(text or "")
        length += len(pieces[-1])

    def visit(element: Element) -> None:
        add(element.text)
        for child in element:
            mark = _Mark(child.tag, dict(child.attrib), length)
            if child.tag.lower() in RELATION_TAGS:
                links.append(mark)
                add((child.tail or "").lstrip(" \t").removeprefix("\n"))
                continue
            if not is_wrapper(child):
                marks.append(mark)
            visit(child)
            mark.end = length
            add(child.tail)

    visit(parent)
    text = "".join(pieces)
    spans = [mark for mark in marks if mark.start < mark.end]
    notes["Tags with no text in them were left out"] += len(marks) - len(spans)
    tail = text[max((mark.end for mark in spans), default=0) :]
    text = text.removesuffix(next(filter(tail.endswith, endings), ""))
    entities = [_entity(mark, text) for mark in spans]
    by_tid = defaultdict(list)
    if len({entity.id for entity in entities} - {""}) < len(entities):
        renumbered = [replace(entity, id=f"T{number}") for number, entity in enumerate(entities, start=1)]
    else:
        renumbered = entities
    for written, entity in zip(entities, renumbered, strict=True):
        by_tid[written.id].append(entity)
    relations = _relations(links, by_tid, text, notes)
    return Document(id, text, tuple(renumbered), relations, note_details(notes))


def _entity(mark: _Mark, text: str) -> Entity:
    label = (mark.values.pop("label", "") if mark.tag == ANY_LABEL else "") or mark.tag
    return Entity(mark.values.pop("tid", ""), label, mark.start, mark.end, text[mark.start : mark.end], mark.values)


def _relations(
    links: list[_Mark], by_tid: dict[str, list[Entity]], text: str, notes: Counter[str]
) -> tuple[Relation, ...]:
    line_ends = [place for place, character in enumerate(text) if character == "\n"] if links else []

    @cache
    def by_line(tid: str) -> dict[int, Entity]:
        return {bisect_left(line_ends, entity.start): entity for entity in by_tid[tid]}

    @cache
    def pairs(source: str, target: str) -> list[tuple[Entity, Entity]]:
        """JaMIE can give entities on different lines one id, and then means two on the same line."""
        sources, targets = by_line(source), by_line(target)
        return [(sources[line], targets[line]) for line in sorted(sources.keys() & targets.keys())]

    relations = []
    for number, link in enumerate(links, start=1):
        label, source, target = (link.values.get(name, "") for name in ("reltype", "arg1", "arg2"))
        if not (label and source and target):
            raise InputError(f"Relation {number} lacks its reltype, arg1 or arg2.")
        if missing := next((tid for tid in (source, target) if tid not in by_tid), None):
            raise InputError(f"Relation {number} names {missing}, and no entity has that tid.")
        choices = pairs(source, target) or [(by_tid[source][-1], by_tid[target][-1])]
        if len(pairs(source, target)) != 1 and len(by_tid[source]) * len(by_tid[target]) > 1:
            notes["Relations whose ids fit several entities were given to the last of them before the relation"] += 1
        first, second = choices[max(0, bisect_right(choices, link.start, key=lambda pair: pair[0].end) - 1)]
        relations.append(Relation(label, first.id, second.id))
    return tuple(relations)
