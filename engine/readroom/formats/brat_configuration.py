"""The annotation.conf and visual.conf that let brat edit a corpus."""

from collections import defaultdict

from readroom.document import DATE_RELATION, Document
from readroom.formats.brat import FLAG, attribute_words, entity_type, relation_type
from readroom.formats.spelling import BRAT_NAMES, ECHO_LABELS, ECHO_RELATIONS, JAPANESE_RELATIONS, MODALITIES
from readroom.labels import TEMPORAL_RELATIONS, label_colour, modality_of

_MODALITY_OWNERS = {
    name: [label for label in BRAT_NAMES if (modality := modality_of(label)) and modality.attribute == name]
    for name in MODALITIES
}
_SCHEMA_ATTRIBUTES = {
    name: (_MODALITY_OWNERS[name], [value.upper() if name == "type" else value for value in values])
    for name, values in MODALITIES.items()
} | {DATE_RELATION: (list(BRAT_NAMES), list(TEMPORAL_RELATIONS))}
_GLYPHS = {"negative": "(-)", "negated": "(-)", "suspicious": "(?)"}


class BratConfiguration:
    """Offers the whole of each schema that the documents use, and every other name in them."""

    def __init__(self) -> None:
        self._labels: set[str] = set()
        self._relations: set[str] = set()
        self._owners: dict[str, set[str]] = defaultdict(set)
        self._values: dict[str, set[str]] = defaultdict(set)

    def add(self, document: Document) -> None:
        self._relations.update(relation.label for relation in document.relations)
        for entity in document.entities:
            self._labels.add(entity.label)
            for name, value in attribute_words(entity).items():
                self._owners[name].add(entity.label)
                self._values[name].add(value)

    def files(self) -> dict[str, str]:
        echo = not self._labels.isdisjoint(ECHO_LABELS)
        japanese = not echo or not self._labels.isdisjoint(BRAT_NAMES)
        labels = _extended([*BRAT_NAMES] * japanese + [*ECHO_LABELS] * echo, self._labels)
        relations = _extended([*JAPANESE_RELATIONS] * japanese + [*ECHO_RELATIONS] * echo, self._relations)
        known = _SCHEMA_ATTRIBUTES if japanese else {}
        attributes, glyphs = [], []
        for name in _extended(list(known), set(self._values)):
            usual_owners, usual_values = known.get(name, ([], []))
            owners = "|".join(map(entity_type, _extended(usual_owners, self._owners.get(name, set()))))
            values = _extended(usual_values, self._values.get(name, set()))
            attributes.append(f"{name}\tArg:{owners}" + ("" if values == [FLAG] else f", Value:{'|'.join(values)}"))
            if name in known:
                glyphs.append(f"{name}\tglyph:{'|'.join(_GLYPHS.get(value, f'({value})') for value in values)}")
        annotation = {
            "entities": [entity_type(label) for label in labels],
            "relations": [f"{relation_type(label)}\tArg1:<ENTITY>, Arg2:<ENTITY>" for label in relations]
            + ["<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"],
            "events": [],
            "attributes": attributes,
        }
        colours = [f"{entity_type(label)}\tbgColor:{label_colour(label)}" for label in labels]
        visual = {
            "labels": [
                f"{BRAT_NAMES[label]} | {BRAT_NAMES[label]} | {label}" for label in labels if label in BRAT_NAMES
            ],
            "drawing": ["SPAN_DEFAULT\tfgColor:black, bgColor:#d9d9d9, borderColor:darken", *colours, *glyphs],
        }
        return {"annotation.conf": _sections(annotation), "visual.conf": _sections(visual)}


def _extended(usual: list[str], seen: set[str]) -> list[str]:
    return usual + sorted(seen.difference(usual))


def _sections(sections: dict[str, list[str]]) -> str:
    return "\n".join("".join(f"{line}\n" for line in [f"[{name}]", *lines]) for name, lines in sections.items())
