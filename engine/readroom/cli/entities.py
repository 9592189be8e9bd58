"""An annotated document, for people."""

from collections import defaultdict

from readroom.api import Document
from readroom.cli.batch import printable


def describe_entities(document: Document) -> str:
    entities = document.entities_by_id()
    outgoing = defaultdict(list)
    for relation in document.relations:
        outgoing[relation.source].append(f"{relation.label}: {entities[relation.target].text}")
    lines = [
        f"== {document.id} ==",
        f"{len(entities)} entities, {len(document.relations)} relations. Machine-made, not reviewed.",
    ]
    for entity in document.entities:
        modality = "".join(f" ({value})" for value in entity.attributes.values())
        links = f"  -> {'; '.join(outgoing[entity.id])}" if outgoing[entity.id] else ""
        lines.append(f"{entity.label:<8}{entity.text}{modality}{links}")
    return "\n".join(map(printable, lines)) + "\n"
