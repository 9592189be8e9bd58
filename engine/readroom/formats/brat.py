"""brat's stand-off format: the text in a `.txt`, and one line for each annotation in an `.ann` beside it."""

import re
from itertools import count, pairwise
from urllib.parse import quote

from readroom.document import Document, Entity
from readroom.formats.offsets import t_ids
from readroom.formats.spelling import BRAT_NAMES, ECHO_RELATIONS, jamie_attributes

FLAG, NOTE = "true", "note"
_LINE_BREAKS = "\n\r\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029"
# What would end a word in an .ann, or has a meaning in annotation.conf.
_SPECIAL = re.compile(r"[\s\x00-\x1f|,:<>!#\[\]]|%(?=[0-9A-Fa-f]{2})")


def word(name: str) -> str:
    return _SPECIAL.sub(lambda found: quote(found[0], safe=""), name)


def entity_type(label: str) -> str:
    return BRAT_NAMES.get(label, word(label))


def relation_type(label: str) -> str:
    return label.replace(" ", "_") if label in ECHO_RELATIONS else word(label)


def attribute_words(entity: Entity) -> dict[str, str]:
    """Its attributes as an .ann spells them, less a note, which has a line of another kind."""
    values = jamie_attributes(entity).items()
    return {word(name): word(value) for name, value in values if value and not (name == NOTE and _note(entity))}


def write_brat(document: Document) -> str:
    """The `.ann`. The `.txt` is the document's text."""
    ids, attribute_numbers, note_numbers = t_ids(document), count(1), count(1)
    lines = []
    for entity in document.entities:
        id, fragments = ids[entity.id], _fragments(entity)
        offsets = ";".join(f"{start} {end}" for start, end in fragments)
        lines.append(f"{id}\t{entity_type(entity.label)} {offsets}\t{quoted_text(document.text, fragments)}")
        for name, value in attribute_words(entity).items():
            lines.append(f"A{next(attribute_numbers)}\t{name} {id}" + ("" if value == FLAG else f" {value}"))
        if note := _note(entity):
            lines.append(f"#{next(note_numbers)}\tAnnotatorNotes {id}\t{note}")
    for number, link in enumerate(document.relations, start=1):
        lines.append(f"R{number}\t{relation_type(link.label)} Arg1:{ids[link.source]} Arg2:{ids[link.target]}")
    return "".join(f"{line}\n" for line in lines)


def _note(entity: Entity) -> str:
    note = entity.attributes.get(NOTE, "")
    return note if note.strip().splitlines() == [note] else ""


def _fragments(entity: Entity) -> list[tuple[int, int]]:
    """One for each line. An empty first or last one keeps a line break that is at the entity's edge."""
    breaks = [entity.start + found.start() for found in re.finditer(f"[{_LINE_BREAKS}]", entity.text)]
    lines = [(before + 1, after) for before, after in pairwise([entity.start - 1, *breaks, entity.end])]
    return [(start, end) for start, end in lines if start < end or start == entity.start or end == entity.end]


def quoted_text(text: str, fragments: list[tuple[int, int]]) -> str:
    return " ".join(text[start:end] for start, end in fragments)
