"""What a report says, in words. Unlike EchoGraph's units, a statement keeps every qualifier and negation."""

from readroom.document import Document
from readroom.echo.graph import centres, incoming, wording

_MARKS = {"OBS-DA": " (absent)", "OBS-UC": " (uncertain)"}


def differing_statements(first: Document, second: Document) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What only `first` says, and what only `second` does."""
    in_first, in_second = _statements(first), _statements(second)
    return (
        tuple(words for key, words in in_first.items() if key not in in_second),
        tuple(words for key, words in in_second.items() if key not in in_first),
    )


def _statements(document: Document) -> dict[frozenset[tuple[str, str]], str]:
    """One for each centre, holding all that leads to it."""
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
