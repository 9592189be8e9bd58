"""Changing an annotated text while keeping its annotations in place."""

from collections.abc import Mapping
from dataclasses import replace

from readroom.document import Document


def replace_entities(document: Document, texts: Mapping[str, str]) -> Document:
    """Give the entities named by id in `texts` new wording."""
    text = ""
    entities = []
    position = 0
    for entity in sorted(document.entities, key=lambda entity: entity.start):
        text += document.text[position : entity.start]
        wording = texts.get(entity.id, entity.text)
        entities.append(replace(entity, start=len(text), end=len(text) + len(wording), text=wording))
        text += wording
        position = entity.end
    return replace(document, text=text + document.text[position:], entities=tuple(entities))


def respell(document: Document, text: str) -> Document:
    """Swap in a text whose characters correspond one to one."""
    entities = tuple(replace(entity, text=text[entity.start : entity.end]) for entity in document.entities)
    return replace(document, text=text, entities=entities)
