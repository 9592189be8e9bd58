"""Two annotators' versions of the same texts: how far they agree, and the draft from which a third makes one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from readroom.document import DISPUTED, MASK, PERSON, Document, Entity, Relation, Span, scheme_of
from readroom.extraction.scores import entity_items, modality_items, relation_items, score
from readroom.study import is_placeholder

Pair = tuple[Document, Document]


@dataclass(frozen=True)
class Pairing:
    """Two corpora, joined."""

    pairs: list[Pair]
    only_first: list[Document]
    only_second: list[Document]


def pair_documents(first: Sequence[Document], second: Sequence[Document]) -> Pairing:
    """Join documents that have the same id and text, then only the same text, then the same but for masked letters.

    The later steps are for exports from two workspaces, which give one text different pseudonyms and mask its patient.
    Texts with different patient IDs are never joined.
    """
    partners: dict[int, int] = {}
    for by_id in (True, False):
        taken, free = set(partners.values()), defaultdict(list)
        for place, document in reversed(list(enumerate(second))):
            if place not in taken:
                free[document.id * by_id, document.text].append(place)
        for place, document in enumerate(first):
            same = [] if place in partners else free[document.id * by_id, document.text]
            at = next(
                (at for at in reversed(range(len(same))) if not _of_two_patients(document, second[same[at]])), None
            )
            if at is not None:
                partners[place] = same.pop(at)
    taken, by_length = set(partners.values()), defaultdict(list)
    for place, document in enumerate(second):
        if place not in taken:
            by_length[len(document.text)].append(place)
    for place, document in enumerate(first):
        left = [] if place in partners else by_length[len(document.text)]
        alike = [other for other in left if is_same_but_masked(document.text, second[other].text)]
        if alike := [other for other in alike if not _of_two_patients(document, second[other])]:
            partners[place] = alike[0]
            left.remove(alike[0])
    taken = set(partners.values())
    return Pairing(
        [(first[place], second[partners[place]]) for place in sorted(partners)],
        [document for place, document in enumerate(first) if place not in partners],
        [document for place, document in enumerate(second) if place not in taken],
    )


def known_patient(document: Document) -> str:
    """Return a text's patient ID, or nothing if that is a filler. Pseudonyms differ by workspace, so do not count."""
    id = document.details.get("patient_id", "")
    return "" if is_placeholder(id) else id.strip().lstrip("0")


def _of_two_patients(one: Document, other: Document) -> bool:
    return len({known_patient(one), known_patient(other)} - {""}) > 1


def is_same_but_masked(one: str, other: str) -> bool:
    """Return whether two texts differ only where an export has masked one of them."""
    if len(one) != len(other) or not (MASK in one or MASK in other):
        return False
    return all(first == second or MASK in (first, second) for first, second in zip(one, other, strict=True))


def agreement(pairs: Sequence[Pair]) -> dict[str, Any]:
    """Return F1 by exact span and label, in all and under `labels`, for entities, their modality and relations.

    Each has how many annotations `a` and `b` made. `kappa` is Cohen's, on the modality of the entities that both
    marked. A figure with nothing to measure is None.
    """
    first, second = [one for one, _ in pairs], [other for _, other in pairs]
    found: dict[str, Any] = {}
    for name, items in {"entities": entity_items, "modality": modality_items, "relations": relation_items}.items():
        forward, back = score(first, second, items), score(second, first, items)
        counts = {label: {"a": row["support"], "b": back[label]["support"]} for label, row in forward.items()}
        rows = {
            label: {"f1": round(forward[label]["f1"], 4) if any(count.values()) else None} | count
            for label, count in counts.items()
        }
        found[name] = rows.pop("all") | {"labels": rows}
    found["modality"]["kappa"] = _kappa(pairs)
    return found


def _kappa(pairs: Sequence[Pair]) -> float | None:
    choices = []
    for pair in pairs:
        one, other = ({item[:3]: item[3] for item in modality_items(document)} for document in pair)
        choices += [(one[place], other[place]) for place in one.keys() & other.keys() if one[place] or other[place]]
    if not choices:
        return None
    observed = sum(one == other for one, other in choices) / len(choices)
    first, second = (Counter(side) for side in zip(*choices, strict=True))
    by_chance = sum(count * second[value] for value, count in first.items()) / len(choices) ** 2
    return 1.0 if observed == 1 else round((observed - by_chance) / (1 - by_chance), 4)


def gold_draft(first: Document, second: Document) -> Document:
    """Return one document with all that either annotator marked. What only one marked has the origin `A` or `B`.

    A person then confirms or deletes each of those. Confirming an entity deletes the other's that overlap it.
    """
    text = min(first.text, second.text, key=lambda one: one.count(MASK))
    versions = [{_content(entity): entity for entity in document.entities} for document in (first, second)]
    entities: dict[object, Entity] = {}
    either = versions[0] | {content: entity for content, entity in versions[1].items() if content not in versions[0]}
    for content, entity in sorted(either.items(), key=lambda pair: pair[1].span):
        origin = _origin([content in version for version in versions])
        id, words = f"T{len(entities) + 1}", text[entity.start : entity.end]
        entities[content] = replace(entity, id=id, text=words, origin=origin, confidence=None)
    # A relation that both made between the same words is agreed, even while they differ on what those words are.
    links: list[dict[tuple[str, Span, Span], Relation]] = [{}, {}]
    for made, document in zip(links, (first, second), strict=True):
        ends = {entity.id: entities[_content(entity)] for entity in document.entities}
        for relation in document.relations:
            source, target = ends[relation.source], ends[relation.target]
            made[relation.label, source.span, target.span] = Relation(relation.label, source.id, target.id)
    relations = tuple(
        replace(relation, origin=_origin([link in made for made in links]))
        for link, relation in (links[1] | links[0]).items()
    )
    details: dict[str, str] = {
        key: first.details[key] for key in ("case", "split", "title", "date") if key in first.details
    }
    scheme = scheme_of(first if first.own_scheme else second).reference
    return Document(first.id, text, tuple(entities.values()), relations, details, scheme=scheme)


def _content(entity: Entity) -> object:
    """A code counts only where a person chose it, since the others follow from the words."""
    chosen = entity.normal if entity.normal.get("origin") == PERSON else {}
    return entity.label, entity.span, frozenset(entity.attributes.items()), frozenset(chosen.items())


def _origin(is_marked_by: list[bool]) -> str:
    return PERSON if all(is_marked_by) else DISPUTED[is_marked_by.index(True)]
