"""Annotations under a label scheme: what a new one starts with, how one reads on a tag, and what a scheme forbids."""

import re
from collections.abc import Callable, Iterator

from readroom.document import DATE_RELATION, DISPUTED, MODEL, Document, Entity, Relation, scheme_of
from readroom.errors import Message
from readroom.job import Job
from readroom.label_scheme import ECHOGRAPH, PRISM, LabelScheme, bundled_scheme

LABEL_SETS = {Job.ANNOTATE: bundled_scheme(PRISM), Job.AUDIT: bundled_scheme(ECHOGRAPH)}
"""The bundled label scheme of each job that annotates text."""
TIME = "timex3"
"""A scheme that has this label gets dates, the timeline and relations to the document's date."""
TEMPORAL_RELATIONS = ("on", "start", "after", "before", "finish")
CORRECTION = "correction"
"""The attribute that holds the intended spelling of a typo."""
UNSURE_BELOW = 0.7

_TIME_CUES = {
    "age": "[歳才齢]",
    "med": "術|入院|初診|来院|投与|治療",
    "set": r"\d回|毎|連日",
    "duration": "間$",
    "time": r"午前|午後|\d時|現在",
}


def usual_attributes(scheme: LabelScheme, label: str, text: str) -> dict[str, str]:
    """Return the attributes that a new entity starts with. A time's words suggest its type."""
    suggested = [kind for kind, cue in _TIME_CUES.items() if label == TIME and re.search(cue, text)]
    return {
        attribute.name: next((kind for kind in suggested if kind in attribute.values), attribute.usual)
        for attribute in scheme.attributes_of(label)
        if attribute.usual and label not in attribute.optional_for
    }


def tag_text(annotation: Entity | Relation, scheme: LabelScheme, term: Callable[[str], str] = str) -> str:
    """Return the label, the attributes in brief, and the model's confidence where it is low.

    `term` words a relation or a modality. An entity's label stays as the corpus spells it.
    """
    parts = [annotation.label if isinstance(annotation, Entity) else term(annotation.label)]
    if isinstance(annotation, Entity):
        marks = (("+", scheme.affirmed), ("−", scheme.negated), ("?", scheme.doubted))
        for name, value in sorted(annotation.attributes.items(), key=lambda one: one[0] in (DATE_RELATION, CORRECTION)):
            special = {DATE_RELATION: f"DCT:{term(value)}", CORRECTION: "sic"}.get(name)
            parts.append(special or next((mark for mark, values in marks if value in values), term(value)[:12]))
    if annotation.origin == MODEL and annotation.confidence is not None and annotation.confidence < UNSURE_BELOW:
        parts.append(f"{annotation.confidence:.0%}")
    if annotation.origin in DISPUTED:
        parts.append(f"[{annotation.origin}]")
    return " ".join(" ".join(parts).split())


def scheme_faults(document: Document) -> list[Message]:
    """Return a sentence for each annotation that the document's scheme forbids. Such a document cannot be signed."""
    return [message for _, message in forbidden_annotations(document)]


def forbidden_annotations(document: Document) -> Iterator[tuple[Entity | Relation, Message]]:
    """Yield each annotation that a strict scheme forbids, with the reason."""
    scheme, entities = scheme_of(document), document.entities_by_id()
    if not scheme.strict:
        return
    declared = {attribute.name: attribute for attribute in scheme.attributes}
    for entity in document.entities:
        if entity.label not in scheme.by_name:
            yield entity, Message("The scheme has no label {label} ({text}).", label=entity.label, text=entity.text)
            continue
        for name, value in entity.attributes.items():
            if name in declared and not (entity.label in declared[name].labels and value in declared[name].values):
                reason = Message(
                    "The scheme does not let {label} have {name} {value} ({text}).",
                    label=entity.label,
                    name=name,
                    value=value,
                    text=entity.text,
                )
                yield entity, reason
    for relation in document.relations:
        source, target = entities[relation.source], entities[relation.target]
        if relation.label not in scheme.suggest_relations(source.label, target.label):
            reason = Message(
                "The scheme does not let {relation} run from {source} to {target} ({words}).",
                relation=relation.label,
                source=source.label,
                target=target.label,
                words=f"{source.text} → {target.text}",
            )
            yield relation, reason
