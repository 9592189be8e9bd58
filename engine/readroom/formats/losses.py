"""What an export loses, found by reading it back and comparing, so that no loss goes unsaid."""

from collections import Counter, defaultdict

from readroom.document import MODEL, Document, Entity, Relation
from readroom.errors import InputError
from readroom.formats.catalogue import Format
from readroom.formats.offsets import OUTSIDE_BMP, flattened
from readroom.formats.source import Source, corpus_details
from readroom.intake.inputs import Failure

Losses = Counter[tuple[str, str]]
"""Counts each sentence, given as its parts before and after the count."""
_LEFT_OUT = "left out"


def statements(losses: Losses) -> list[str]:
    return [f"{before} ({count:,} {after})." for (before, after), count in losses.items() if count]


def find_losses(document: Document, format: Format, content: str, name: str) -> Losses:
    """`content` is the document as written, and `name` its file's name without the suffix."""
    if not format.read:
        return Losses()
    (back,) = format.read(Source(name, name + format.suffix, content, document.text))
    if isinstance(back, Failure):
        raise InputError(f"{format.title} cannot hold this document. {back.error}")
    changed = sum(ours != theirs for ours, theirs in zip(document.text, back.text, strict=True))
    found = Losses({("control characters", "became spaces"): changed})
    if format.name == "brat" and document.text.startswith("\ufeff"):
        found["a text's first U+FEFF", "will be read as a byte order mark"] += 1
    found += _annotation_losses(document, back)
    for key, value in corpus_details(document).items():
        found[f"a document's {key}", _LEFT_OUT] += back.details.get(key) != value
    losses = Losses({(f"{format.title} cannot hold {what}", fate): n for (what, fate), n in found.items() if n})
    if back.id != document.id:
        losses["A document's id holds a character that the format cannot", "changed"] += 1
    if format.name == "doccano" and OUTSIDE_BMP.search(document.text):
        advice = 'Offsets count code points, so turn on "Count grapheme clusters as one character" in doccano'
        losses[advice, "with characters outside the BMP"] += 1
    return losses


def _annotation_losses(document: Document, back: Document) -> Losses:
    found = Losses()
    flat = flattened(document).entities_by_id()
    twins = _twins(document, back)
    for entity in document.entities:
        if not (twin := twins.get(entity.id)):
            found["some entities" if entity.id in flat else "entities that overlap another", _LEFT_OUT] += 1
            continue
        if twin.label != entity.label:
            found[f"the label {entity.label!r}", f"became {twin.label!r}"] += 1
        found["entity ids", "renumbered"] += twin.id != entity.id
        for name in entity.attributes | twin.attributes:
            if twin.attributes.get(name) != entity.attributes.get(name):
                found[f"the attribute {name!r}", "changed" if name in twin.attributes else _LEFT_OUT] += 1
        found.update(_provenance_losses(entity, twin))
    written = defaultdict(list)
    for relation in reversed(back.relations):
        written[relation.label, relation.source, relation.target].append(relation)
    for relation in document.relations:
        if relation.source not in twins or relation.target not in twins:
            found["the relations of those entities", _LEFT_OUT] += 1
        elif same := written[relation.label, twins[relation.source].id, twins[relation.target].id]:
            found.update(_provenance_losses(relation, same.pop()))
        elif relation.source == relation.target:
            found["relations from an entity to itself", _LEFT_OUT] += 1
        else:
            found[(f"the relation {relation.label!r}", "lost") if back.relations else ("relations", _LEFT_OUT)] += 1
    return found


def _twins(document: Document, back: Document) -> dict[str, Entity]:
    """Each entity that was written, as it was read back. Those that share a span keep their order."""
    by_span = defaultdict(list)
    for entity in reversed(back.entities):
        by_span[entity.start, entity.end].append(entity)
    return {entity.id: same.pop() for entity in document.entities if (same := by_span[entity.start, entity.end])}


def _provenance_losses(ours: Entity | Relation, theirs: Entity | Relation) -> list[tuple[str, str]]:
    """An annotation that does not say who made it counts as a person's, so only a model's loses its origin."""
    lost = [("confidences", _LEFT_OUT)] if ours.confidence != theirs.confidence else []
    if ours.origin == MODEL != theirs.origin:
        lost.append(("who made an annotation", "by a model will be read as a person's"))
    return lost
