"""Offsets as other tools count them, and the spans and ids that formats need."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from readroom.document import Document, Entity
from readroom.intake.text import unix_newlines

OUTSIDE_BMP = re.compile("[\U00010000-\U0010ffff]")


def with_unix_newlines(document: Document) -> Document:
    if "\r" not in document.text:
        return document
    text, moved = unix_newlines(document.text), from_crlf(document.text)
    entities = []
    for entity in document.entities:
        start, end = moved(entity.start), moved(entity.end)
        entities.append(replace(entity, start=start, end=end, text=text[start:end]))
    return replace(document, text=text, entities=tuple(entities))


def from_crlf(text: str) -> Callable[[int], int]:
    """Maps an offset into this text to one into the same text with `\\n` for its line ends."""
    returns = [found.start() for found in re.finditer("\r\n", text)]
    return lambda offset: offset - bisect_left(returns, offset)


def from_utf16(text: str) -> Callable[[int], int]:
    """Maps an offset in UTF-16 units to one in code points, or to -1 if it falls inside a character."""
    seconds = [found.start() + number for number, found in enumerate(OUTSIDE_BMP.finditer(text), start=1)]
    inside = set(seconds)
    return lambda offset: -1 if offset in inside else offset - bisect_left(seconds, offset)


def flattened(document: Document) -> Document:
    """Entities in the order of the text. Of two that overlap, the earlier or longer stays, with its relations."""
    entities: list[Entity] = []
    for entity in sorted(document.entities, key=lambda entity: (entity.start, -entity.end)):
        if not entities or entity.start >= entities[-1].end:
            entities.append(entity)
    ids = {entity.id for entity in entities}
    relations = tuple(relation for relation in document.relations if {relation.source, relation.target} <= ids)
    return replace(document, entities=tuple(entities), relations=relations)


def t_ids(document: Document) -> dict[str, str]:
    """JaMIE and brat need T and a number. Ids that have that form are kept."""
    kept = all(re.fullmatch("T[0-9]+", entity.id) for entity in document.entities)
    return {entity.id: entity.id if kept else f"T{n}" for n, entity in enumerate(document.entities, start=1)}
