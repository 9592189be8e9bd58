"""What a report says, in words. Unlike EchoGraph's units, a statement keeps every qualifier and negation."""

from collections import defaultdict

from readroom.document import Document, Entity

_MARKS = {"OBS-DA": " (absent)", "OBS-UC": " (uncertain)"}


def statements_only_in(report: Document, other: Document) -> tuple[str, ...]:
    others = _statements(other)
    return tuple(words for key, words in _statements(report).items() if key not in others)


def wording(entity: Entity) -> str:
    return " ".join(entity.text.lower().split())


def _statements(document: Document) -> dict[frozenset[tuple[str, str]], str]:
    """One for each entity with no outgoing relation, holding all that leads to it."""
    entities = document.entities_by_id()
    incoming = defaultdict(list)
    for relation in document.relations:
        incoming[relation.target].append(relation.source)
    sources = {relation.source for relation in document.relations}
    found = {}
    for centre in (id for id in entities if id not in sources):
        ids = [centre]
        for id in ids:
            ids.extend(source for source in incoming[id] if source not in ids)
        members = sorted((entities[id] for id in ids), key=lambda member: member.start)
        words = ", ".join(" ".join(member.text.split()) + _MARKS.get(member.label, "") for member in members)
        found[frozenset((wording(member), member.label) for member in members)] = words
    return found
