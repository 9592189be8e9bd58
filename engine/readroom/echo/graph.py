"""An echo report's graph, as the scores read it and in words."""

from readroom.document import Document, Entity

_MARKS = {"OBS-DA": " (absent)", "OBS-UC": " (uncertain)"}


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


def differing_statements(first: Document, second: Document) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What only `first` says, and what only `second` does."""
    in_first, in_second = _statements(first), _statements(second)
    return (
        tuple(words for key, words in in_first.items() if key not in in_second),
        tuple(words for key, words in in_second.items() if key not in in_first),
    )


def _statements(document: Document) -> dict[frozenset[tuple[str, str]], str]:
    """One for each centre. Unlike EchoGraph's unit, it holds all that leads to the centre, and every negation."""
    pointing = incoming(document)
    found = {}
    for centre in centres(document):
        members = [centre]
        for member in members:
            members.extend(source for source in pointing[member.id] if source not in members)
        members.sort(key=lambda member: member.start)
        words = ", ".join(" ".join(member.text.split()) + _MARKS.get(member.label, "") for member in members)
        found[frozenset((wording(member), member.label) for member in members)] = words
    return found
