"""An echo report's graph, as the scores and the statements both read it."""

from readroom.document import Document, Entity


def centres(document: Document) -> list[Entity]:
    """The entities with no outgoing relation."""
    sources = {relation.source for relation in document.relations}
    return [entity for entity in document.entities if entity.id not in sources]


def incoming(document: Document) -> dict[str, list[Entity]]:
    """For each entity's id, the entities that point at it."""
    entities = document.entities_by_id()
    pointing: dict[str, list[Entity]] = {id: [] for id in entities}
    for relation in document.relations:
        pointing[relation.target].append(entities[relation.source])
    return pointing


def wording(entity: Entity) -> str:
    return " ".join(entity.text.lower().split())
