"""JaMIE XML: the text with inline entity tags, then one element for each relation. It has no root element."""

import re
from functools import partial
from html import escape

from readroom.document import Document, Entity
from readroom.errors import InputError

TEMPORAL_RELATIONS = frozenset({"on", "before", "after", "start", "finish"})
_escaped = partial(escape, quote=False)
_FORBIDDEN_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_jamie_xml(document: Document) -> str:
    text = _FORBIDDEN_IN_XML.sub(" ", document.text)
    entities = sorted(document.entities, key=lambda entity: entity.start)
    ids = {entity.id: f"T{number}" for number, entity in enumerate(entities, start=1)}
    parts = []
    position = 0
    for entity in entities:
        if entity.start < position:
            raise InputError(f"JaMIE XML cannot hold entity {entity.id}, which overlaps another.")
        parts += [
            _escaped(text[position : entity.start]),
            _element(entity, ids[entity.id], text[entity.start : entity.end]),
        ]
        position = entity.end
    parts += [_escaped(text[position:]), "\n\n"]
    for number, relation in enumerate(document.relations, start=1):
        tag = "trel" if relation.label in TEMPORAL_RELATIONS else "brel"
        ends = {"arg1": ids[relation.source], "arg2": ids[relation.target]}
        attributes = _attributes({"rid": f"R{number}", **ends, "reltype": relation.label})
        parts.append(f"<{tag}{attributes} />\n")
    return "".join(parts)


def jamie_losses(document: Document) -> str:
    """What writing this document changes, or an empty string."""
    count = len(_FORBIDDEN_IN_XML.findall(document.text))
    return f"XML cannot hold control characters, so spaces stand for the {count} in this text." if count else ""


def _element(entity: Entity, id: str, text: str) -> str:
    tag = "TIMEX3" if entity.label == "timex3" else entity.label
    values = {name: value.upper() if name == "type" else value for name, value in entity.attributes.items()}
    return f'<{tag} tid="{id}"{_attributes(values)}>{_escaped(text)}</{tag}>'


def _attributes(values: dict[str, str]) -> str:
    from xml.sax.saxutils import quoteattr  # It imports urllib, which would slow every start-up.

    return "".join(f" {name}={quoteattr(value)}" for name, value in values.items())
