"""Entities and scores in words."""

from readroom.api import LABEL_NAMES, Document, Entity


def label_name(label: str) -> str:
    return LABEL_NAMES.get(label, label)


def entity_caption(entity: Entity) -> str:
    return " · ".join([label_name(entity.label), *entity.attributes.values()])


def describe_entity(document: Document, id: str) -> str:
    entities = document.entities_by_id()
    entity = entities[id]
    links = [
        f"{entities[link.source].text} → {entities[link.target].text} ({link.label})"
        for link in document.relations
        if id in (link.source, link.target)
    ]
    heading = f"{entity.text}: {entity_caption(entity)}, characters {entity.start}–{entity.end}"
    return " ".join(".  ".join([heading, *links]).split("\n"))
