"""The template language of `phrasing.toml`, which describes it: filling the slots, then reading off the labels."""

import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from readroom.document import Document, Entity, Relation

_LABELS = {"A": "ANAT", "M": "MEAS", "V": "MEAS", "P": "OBS-DP", "G": "OBS-DP", "N": "OBS-DA", "U": "OBS-UC"}
_INNERMOST_SLOT = re.compile(r"\{([^{}]*)\}")
_ARTICLE_BEFORE_VOWEL = re.compile(r"\ba(?= (?:\[\w+ )?(?:[aeiouAEIOU8]|1[18]\b))")
_ENTITY = re.compile(r"\[(?P<key>[A-Z]\d?) (?P<text>[^\]]+?)(?P<links>(?: (?:->|<-|=>)(?: [A-Z]\d?)+)*)\]")
_LINK = re.compile(r"(->|<-|=>)([\w ]+)")


def expand(template: str, words: Mapping[str, Sequence[str]], rng: random.Random) -> str:
    """Fill every slot, leaving the entity markup in place."""
    used: set[str] = set()

    def fill(slot: re.Match[str]) -> str:
        if "|" in slot[1]:
            return rng.choice(slot[1].split("|"))
        if ".." in slot[1]:
            low, high = slot[1].split("..")
            return f"{rng.uniform(float(low), float(high)):.{len(low.partition('.')[2])}f}"
        # Fresh words first, or a list would name the same wall twice.
        word = rng.choice([word for word in words[slot[1]] if word not in used] or words[slot[1]])
        used.add(word)
        return word

    while _INNERMOST_SLOT.search(template):
        template = _INNERMOST_SLOT.sub(fill, template)
    return _ARTICLE_BEFORE_VOWEL.sub("an", template)


def annotate(document_id: str, pieces: Iterable[str]) -> Document:
    """Join expanded templates into a document. A link reaches only the entities of its own piece."""
    text = ""
    entities: list[Entity] = []
    relations: list[Relation] = []
    for piece in pieces:
        marks: dict[str, re.Match[str]] = {}
        position = 0
        for mark in _ENTITY.finditer(piece):
            start = len(text) + mark.start() - position
            text += piece[position : mark.start()] + mark["text"]
            position = mark.end()
            entities.append(Entity(f"T{len(entities) + 1}", _LABELS[mark["key"][0]], start, len(text), mark["text"]))
            marks[entities[-1].id] = mark
        text += piece[position:]
        relations.extend(_relations(marks))
    return Document(document_id, text, tuple(entities), tuple(relations))


def _relations(marks: Mapping[str, re.Match[str]]) -> Iterator[Relation]:
    keys = {entity_id: mark["key"] for entity_id, mark in marks.items()}
    for entity_id, mark in marks.items():
        for arrow, linked_keys in _LINK.findall(mark["links"]):
            for other_id in (other_id for other_id, key in keys.items() if key in linked_keys.split()):
                source, target = (other_id, entity_id) if arrow == "<-" else (entity_id, other_id)
                yield Relation(_relation_label(arrow, keys[source], keys[target]), source, target)


def _relation_label(arrow: str, source_key: str, target_key: str) -> str:
    if arrow == "=>":
        return "Suggestive of"
    if source_key.startswith("V"):
        return "Gauge"
    if _LABELS[source_key[0]].startswith("OBS") and target_key.startswith("A"):
        return "Located at"
    return "Modify"
