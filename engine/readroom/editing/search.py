"""Finding entities by their annotations, such as every affirmed 胸水."""

from dataclasses import dataclass

from readroom.document import Document, Entity, scheme_of
from readroom.editing.spans import find_text, on_one_line, unwrapped

CONTEXT = 20
"""How many characters on either side show an entity in its context."""


@dataclass(frozen=True)
class EntityQuery:
    """What to look for. An empty field fits every entity."""

    words: str = ""
    """Part of the entity's text or standard name, or the start of its code or date."""
    label: str = ""
    modality: str = ""


def find_entities(document: Document, query: EntityQuery) -> list[Entity]:
    """Return the entities that fit a query, in the order of the text."""
    scheme, words = scheme_of(document), "".join(query.words.split())

    def fits(entity: Entity) -> bool:
        normal = entity.normal
        spellings = "".join(entity.text.split()), normal.get("name", "")
        return (
            query.label in ("", entity.label)
            and query.modality in ("", scheme.modality(entity).partition("=")[2])
            and (
                normal.get("code", normal.get("date", "")).upper().startswith(words.upper())
                or any(find_text(spelling, words) for spelling in spellings)
            )
        )

    return sorted(filter(fits, document.entities), key=lambda entity: entity.start)


def context_of(text: str, entity: Entity) -> tuple[str, str]:
    """Return the words before an entity and after it, each on one line."""
    before = unwrapped(text, max(0, entity.start - CONTEXT), entity.start)
    return " ".join(before.split()), " ".join(unwrapped(text, entity.end, entity.end + CONTEXT).split())


def words_of(text: str, entity: Entity) -> str:
    """Return an entity's words on one line."""
    return on_one_line(unwrapped(text, *entity.span))
