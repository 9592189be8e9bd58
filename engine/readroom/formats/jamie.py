"""JaMIE XML: the text with inline entity tags, then one element for each relation. It has no root element."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from readroom.document import Document
from readroom.errors import InputError
from readroom.formats.inline import RELATION_TAGS, is_wrapper, read_tagged, tagged
from readroom.formats.markup import FORBIDDEN_IN_XML, attributes, parse, split_prologue
from readroom.formats.offsets import flattened, t_ids
from readroom.formats.source import Source
from readroom.formats.spelling import jamie_attributes, jamie_label, known_label
from readroom.intake.inputs import Failure
from readroom.labels import TEMPORAL_RELATIONS

_TAG = re.compile(r"""<(/?)([^\W\d][\w.-]*+)((?:\s++[\w.-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'))*+)\s*+(/?)>""")
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);)")
_BROKEN_TAG = re.compile(r"<[\w.-]+\s+(?:tid|rid|arg1)\s*=")


def to_jamie_xml(document: Document) -> str:
    """Refuses entities that overlap, since it has no way to say that it left one out."""
    kept = flattened(document).entities_by_id()
    if lost := next((entity for entity in document.entities if entity.id not in kept), None):
        raise InputError(f"JaMIE XML cannot hold entity {lost.id}, which overlaps another.")
    return write_jamie(document)


def write_jamie(document: Document) -> str:
    document = flattened(document)
    ids = t_ids(document)
    parts = [tagged(document, lambda entity: (jamie_label(entity), jamie_attributes(entity)), ids), "\n\n"]
    for number, relation in enumerate(document.relations, start=1):
        tag = "trel" if relation.label in TEMPORAL_RELATIONS else "brel"
        ends = {"arg1": ids[relation.source], "arg2": ids[relation.target]}
        parts.append(f"<{tag}{attributes({'rid': f'R{number}', **ends, 'reltype': relation.label})} />\n")
    return "".join(parts)


def read_jamie(source: Source) -> Iterator[Document | Failure]:
    yield source.attempt(source.id, "", _document, source)


def _document(source: Source) -> Document:
    content, controls = FORBIDDEN_IN_XML.subn(" ", source.content)
    prologue, body = split_prologue(content)
    try:
        root = parse(prologue, body)
    except InputError:
        root = parse(prologue, _repaired(body))
    notes = Counter({"Control characters, which XML cannot hold, became spaces": controls})
    return read_tagged(source.id, _unwrapped(root), ("\n\n", "\n"), notes)


def _unwrapped(root: Element) -> Element:
    """Other programs add a root element."""
    while len(root) == 1 and is_wrapper(root[0]) and not f"{root.text or ''}{root[0].tail or ''}".strip():
        root = root[0]
        if len(root) and not any("tid" in element.attrib or known_label(element.tag) for element in root.iter()):
            raise InputError("It is XML, but neither JaMIE's nor MedTxt's.")
        root.text = (root.text or "").removeprefix("\n")
    return root


def _repaired(body: str) -> str:
    """JaMIE escapes nothing, so whatever is not plainly one of its tags is text."""
    tags = list(_TAG.finditer(body))
    has_ids = any("tid" in tag[3] for tag in tags)
    closed: set[int] = set()
    next_closes: dict[str, bool] = {}
    for tag in reversed(tags):
        if next_closes.get(tag[2]):
            closed.add(tag.start())
        next_closes[tag[2]] = bool(tag[1])
    parts = []
    position = 0
    opened: Counter[str] = Counter()
    for tag in tags:
        closing, name, values, empty = tag.groups()
        known = bool(known_label(name))
        if closing:
            real = opened[name] > 0 or (known and not has_ids)
        elif name.lower() in RELATION_TAGS:
            real = "arg1" in values
        else:
            real = "tid" in values or (known and (bool(values) or not has_ids)) or (tag.start() in closed and not empty)
        if real:
            opened[name] += -1 if closing else not empty
            parts += [_as_text(body[position : tag.start()]), tag[0]]
            position = tag.end()
    return _BARE_AMPERSAND.sub("&amp;", "".join([*parts, _as_text(body[position:])]))


def _as_text(text: str) -> str:
    """A tag that is cut short is left for the parser to report."""
    return text if _BROKEN_TAG.search(text) else text.replace("<", "&lt;").replace(">", "&gt;")
