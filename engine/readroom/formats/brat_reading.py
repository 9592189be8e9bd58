"""Reads brat's stand-off format, including what the two schemas do not use."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from urllib.parse import unquote

from readroom.document import Document, Entity, Relation
from readroom.errors import InputError
from readroom.formats.brat import FLAG, NOTE, quoted_text
from readroom.formats.offsets import from_crlf, from_utf16
from readroom.formats.source import Source, note_details
from readroom.formats.spelling import BRAT_NAMES
from readroom.intake.inputs import Failure
from readroom.intake.text import unix_newlines

_LABELS = {name.lower(): label for label, name in BRAT_NAMES.items()}
_SPAN = re.compile(r"(T\S*)\t(\S+) ([0-9]{1,12} [0-9]{1,12}(?:;[0-9]{1,12} [0-9]{1,12})*) *(?:\t(.*))?")


@dataclass
class _Span:
    label: str
    fragments: list[tuple[int, int]]
    quoted: str | None
    attributes: dict[str, str] = field(default_factory=dict)


def read_brat(source: Source) -> Iterator[Document | Failure]:
    yield source.attempt(source.id, "", _document, source)


def _document(source: Source) -> Document:
    lines = [pair for pair in enumerate(unix_newlines(source.content).split("\n"), start=1) if pair[1].strip()]
    spans: dict[str, _Span] = {}
    for number, line in lines:
        if found := _SPAN.fullmatch(line):
            if found[1] in spans:
                raise InputError(f"Line {number} uses the id {found[1]} a second time.")
            fragments = sorted((int(start), int(end)) for start, end in map(str.split, found[3].split(";")))
            spans[found[1]] = _Span(_LABELS.get(found[2].lower(), unquote(found[2])), fragments, found[4])
        elif line.startswith("T"):
            raise InputError(f"Line {number} is not an id, a type with its offsets, and a text, separated by tabs.")
    notes: Counter[str] = Counter()
    relations = _read_links([pair for pair in lines if not pair[1].startswith("T")], spans, notes)
    text = unix_newlines(source.text)
    entities = []
    for (id, span), fragments in zip(spans.items(), _locate(spans, source.text, text), strict=True):
        start, end = fragments[0][0], max(end for _, end in fragments)
        if start == end:
            raise InputError(f"Entity {id} covers no text.")
        if any(text[left:right].strip() for (_, left), (right, _) in pairwise(fragments)):
            notes["Discontinuous entities now cover the text between their parts"] += 1
        entities.append(Entity(id, span.label, start, end, text[start:end], span.attributes))
    return Document(source.id, text, tuple(entities), tuple(relations), note_details(notes))


def _locate(spans: dict[str, _Span], saved: str, text: str) -> list[list[tuple[int, int]]]:
    """Tools differ on whether CRLF, a byte order mark and a character outside the BMP count. The quoted text tells."""
    crlf, saved_units = from_crlf(saved), from_utf16(saved)
    rules: list[Callable[[int], int]] = [crlf, int, lambda offset: crlf(saved_units(offset)), from_utf16(text)]
    best: list[list[tuple[int, int]]] = []
    for mark in (0, 1):
        for rule in rules:
            located = []
            for span in spans.values():
                fragments = [(rule(max(0, start - mark)), rule(end - mark)) for start, end in span.fragments]
                inside = all(0 <= start <= end <= len(text) for start, end in fragments)
                if not inside or (
                    span.quoted is not None and quoted_text(text, fragments).split() != span.quoted.split()
                ):
                    break
                located.append(fragments)
            else:
                return located
            best = max(best, located, key=len)
    raise InputError(f"Entity {list(spans)[len(best)]} does not match the .txt file, which may have changed since.")


def _read_links(lines: list[tuple[int, str]], spans: dict[str, _Span], notes: Counter[str]) -> list[Relation]:
    """Also gives the spans their attributes. An event stands for its trigger."""
    columns = ((number, [*line.split("\t", 2), "", ""]) for number, line in lines)
    rows = [(number, id, body, comment) for number, (id, body, comment, *_) in columns]
    triggers = {id: body.split(" ")[0].partition(":")[2] for _, id, body, _ in rows if id.startswith("E")}
    relation_ids = {id for _, id, _, _ in rows if id.startswith("R")}

    def entity(number: int, reference: str) -> str:
        id = reference.rpartition(":")[2]
        if triggers.get(id, id) not in spans:
            raise InputError(f"Line {number} names an entity that the file does not have.")
        return triggers.get(id, id)

    relations = []
    for number, id, body, comment in rows:
        kind, (name, *arguments) = id[:1], body.split() or [""]
        name = unquote(name)
        if kind == "R" and len(arguments) == 2:
            source, target = sorted(arguments) if arguments[0].startswith("Arg2:") else arguments
            relations.append(Relation(name, entity(number, source), entity(number, target)))
        elif kind == "E" and ":" in name:
            notes["Events became relations from each trigger to its arguments"] += 1
            trigger = entity(number, name)
            relations += [Relation(role.partition(":")[0], trigger, entity(number, role)) for role in arguments]
        elif kind == "*" and arguments:
            relations += [Relation(name, entity(number, a), entity(number, b)) for a, b in pairwise(arguments)]
        elif kind not in ("A", "M", "N", "#") or not arguments:
            raise InputError(f"Line {number} is not an annotation in brat's format.")
        elif arguments[0] in relation_ids or (kind == "#" and triggers.get(arguments[0], arguments[0]) not in spans):
            notes["Notes and attributes that belong to no entity were left out"] += 1
        else:
            values = spans[entity(number, arguments[0])].attributes
            name, value = (NOTE, comment) if kind == "#" else (name, unquote(" ".join(arguments[1:])) or FLAG)
            if values.setdefault(name, value) != value:
                notes["Second values of one entity's attribute were left out"] += 1
    return relations
