"""The two schemas' names, and the other spellings that tools give them. An unknown name stays as it is."""

import re
from collections.abc import Iterable
from dataclasses import replace

from readroom.document import DATE_RELATION, Document, Entity
from readroom.job import Job
from readroom.labels import CORRECTION, LABEL_SETS, TIME

_JAPANESE, _ECHO = LABEL_SETS[Job.ANNOTATE], LABEL_SETS[Job.AUDIT]
MODALITIES = {label.modality.attribute: label.modality.values for label in _JAPANESE.labels if label.modality}
BRAT_NAMES = {
    "d": "Disease",
    "a": "Anatomical",
    "f": "Feature",
    "c": "Change",
    TIME: "TIMEX3",
    "t-test": "TestTest",
    "t-key": "TestKey",
    "t-val": "TestVal",
    "m-key": "MedicineKey",
    "m-val": "MedicineVal",
    "r": "Remedy",
    "cc": "ClinicalContext",
    "p": "Pending",
}
JAPANESE_RELATIONS, ECHO_RELATIONS = _JAPANESE.relations, _ECHO.relations
ECHO_LABELS = [label.name for label in _ECHO.labels]
# As version 8 of the PRISM guideline names them.
_V8_RELATIONS = {
    "region": "subRegion",
    "feature": "featureSbj",
    "change": "changeSbj",
    "compare": "changeRef",
    "value": "keyValue",
    "on": "timeOn",
    "before": "timeBefore",
    "after": "timeAfter",
    "start": "timeBegin",
    "finish": "timeEnd",
}


def _key(name: str) -> str:
    return re.sub("[-_ ]", "", name.lower())


def _by_key(names: Iterable[str]) -> dict[str, str]:
    return {_key(name): name for name in names}


_LABELS = _by_key([*BRAT_NAMES, *ECHO_LABELS])
_RELATIONS = _by_key([*JAPANESE_RELATIONS, *ECHO_RELATIONS])
_RELATIONS |= {_key(later): name for name, later in _V8_RELATIONS.items()}
_ATTRIBUTES = _by_key([*MODALITIES, DATE_RELATION, CORRECTION])
_MODALITY_BY_VALUE = {value: (name, value) for name, values in MODALITIES.items() for value in values}
_MODALITY_BY_VALUE["cc"] = "type", "med"  # JaMIE's earlier name for it.


def known_label(label: str) -> str | None:
    return _LABELS.get(_key(label))


def modality_named(value: str, label: str) -> tuple[str, str] | None:
    """The attribute that a bare value such as `negative` or `DATE` belongs to, and our spelling of the value."""
    found = _MODALITY_BY_VALUE.get(value.lower())
    return found if found and (found[0] != "type" or known_label(label) == TIME) else None


def modality_attribute(entity: Entity) -> str | None:
    """The name of the attribute that its bare value is enough to restore."""
    pairs = entity.attributes.items()
    return next((name for name, value in pairs if modality_named(value, entity.label) == (name, value)), None)


def jamie_label(entity: Entity) -> str:
    return entity.label.upper() if entity.label == TIME else entity.label


def jamie_attributes(entity: Entity) -> dict[str, str]:
    """In JaMIE's order and spelling: modality first, and the type of a time in capitals."""
    ranked = sorted(entity.attributes.items(), key=lambda pair: (pair[0] not in MODALITIES, pair[0] != DATE_RELATION))
    values = dict(ranked)
    if entity.label == TIME and values.get("type") in MODALITIES["type"]:
        values["type"] = values["type"].upper()
    return values


def respelled(document: Document) -> Document:
    entities = tuple(
        replace(entity, label=known_label(entity.label) or entity.label, attributes=_attributes(entity))
        for entity in document.entities
    )
    relations = tuple(replace(relation, label=_relation(relation.label)) for relation in document.relations)
    return replace(document, entities=entities, relations=relations)


def _relation(label: str) -> str:
    return _RELATIONS.get(_key(label), label)


def _attributes(entity: Entity) -> dict[str, str]:
    values = {}
    for written, value in entity.attributes.items():
        name = _ATTRIBUTES.get(_key(written), written)
        modality = modality_named(value, entity.label)
        if modality and modality[0] == name:
            value = modality[1]
        values[name] = _relation(value) if name == DATE_RELATION else value
    return values
