"""What the two schemas' labels mean, for display."""

from readroom.document import Entity

LABEL_NAMES = {
    "ANAT": "Anatomy",
    "MEAS": "Measurement",
    "OBS-DP": "Present",
    "OBS-DA": "Absent",
    "OBS-UC": "Uncertain",
    "d": "Disease",
    "a": "Anatomy",
    "f": "Feature",
    "c": "Change",
    "timex3": "Time",
    "t-test": "Test",
    "t-key": "Test item",
    "t-val": "Test value",
    "m-key": "Medicine",
    "m-val": "Dose",
    "r": "Remedy",
    "cc": "Clinical context",
    "p": "Pending",
}


def is_negated(entity: Entity) -> bool:
    return entity.label == "OBS-DA" or not {"negative", "negated"}.isdisjoint(entity.attributes.values())


def is_doubted(entity: Entity) -> bool:
    return entity.label == "OBS-UC" or "suspicious" in entity.attributes.values()
