"""The labels, modalities and relations of each job, and how an annotation reads on a tag."""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass

from readroom.document import DATE_RELATION, MODEL, Entity, Relation
from readroom.job import Job

TIME = "timex3"
TEMPORAL_RELATIONS = ("on", "start", "after", "before", "finish")
CORRECTION = "correction"
"""The attribute that holds the intended spelling of a typo."""
UNSURE_BELOW = 0.7


@dataclass(frozen=True)
class Modality:
    attribute: str
    values: tuple[str, ...]
    usual: str = ""
    """What a new entity starts with."""


@dataclass(frozen=True)
class Label:
    name: str
    title: str
    key: str
    colour: str
    modality: Modality | None = None


@dataclass(frozen=True)
class LabelSet:
    labels: tuple[Label, ...]
    usage: tuple[tuple[str, str, str], ...]
    """A relation, its usual sources and its usual targets. The likelier row comes first."""
    has_times: bool = False

    @property
    def relations(self) -> list[str]:
        return list(dict.fromkeys(relation for relation, _, _ in self.usage))

    def suggest_relations(self, source: str, target: str) -> list[str]:
        """The relations that usually run from one label to another, the likeliest first."""
        return [
            name for name, sources, targets in self.usage if source in sources.split() and target in targets.split()
        ]


_STATES = ("executed", "negated", "scheduled", "other")
_CERTAINTY = Modality("certainty", ("positive", "negative", "suspicious", "general"), "positive")
_STATE, _OPTIONAL_STATE = Modality("state", _STATES, "executed"), Modality("state", _STATES)
_TIME_TYPE = Modality("type", ("date", "time", "duration", "set", "age", "med", "misc"), "date")
_BLUE, _GREEN, _CORAL, _AMBER, _VIOLET = "#6cb4ee", "#7cc98f", "#f29188", "#e8bc5e", "#b79cf0"
_SPARE_COLOURS = ("#c9b38f", "#8fc9c0", "#c79fb5", "#a3b5d6", "#b3c49a", "#d6a992")
_TIMED = "d c f t-test t-key t-val m-key m-val r cc timex3"
_FINDINGS = "OBS-DP OBS-DA OBS-UC"

LABEL_SETS = {
    Job.ANNOTATE: LabelSet(
        (
            Label("d", "Disease", "D", _CORAL, _CERTAINTY),
            Label("a", "Anatomy", "A", _BLUE),
            Label("f", "Feature", "F", _GREEN),
            Label("c", "Change", "C", _AMBER),
            Label(TIME, "Time", "T", "#5fcfc6", _TIME_TYPE),
            Label("t-test", "Test", "E", _VIOLET, _STATE),
            Label("t-key", "Test item", "K", "#8f9ff5", _OPTIONAL_STATE),
            Label("t-val", "Test value", "V", "#c3cdfa"),
            Label("m-key", "Medicine", "M", "#ec8fc8", _STATE),
            Label("m-val", "Dose", "O", "#f5c3e2", _OPTIONAL_STATE),
            Label("r", "Remedy", "R", "#e59f62", _STATE),
            Label("cc", "Clinical context", "X", "#bccb6b", _STATE),
            Label("p", "Pending", "P", "#9aa7b5"),
        ),
        (
            ("region", "a d", "d a"),
            ("feature", "f", "d a c t-key r t-test m-key cc t-val"),
            ("change", "c", "d t-key m-key a r t-test"),
            ("value", "t-key t-test", "t-val d c f"),
            ("value", "m-key", "m-val t-val c"),
            *((name, _TIMED, TIME) for name in TEMPORAL_RELATIONS),
            ("compare", "c", "timex3 d t-test t-val m-key r"),
        ),
        has_times=True,
    ),
    Job.AUDIT: LabelSet(
        (
            Label("ANAT", "Anatomy", "A", _BLUE),
            Label("MEAS", "Measurement", "M", _VIOLET),
            Label("OBS-DP", "Present", "P", _CORAL),
            Label("OBS-DA", "Absent", "N", _GREEN),
            Label("OBS-UC", "Uncertain", "U", _AMBER),
        ),
        (
            ("Gauge", "MEAS", f"MEAS ANAT {_FINDINGS}"),
            ("Located at", _FINDINGS, "ANAT"),
            ("Modify", "ANAT", f"ANAT MEAS {_FINDINGS}"),
            ("Modify", _FINDINGS, f"MEAS {_FINDINGS}"),
            ("Modify", "MEAS", "MEAS"),
            ("Suggestive of", f"MEAS {_FINDINGS}", _FINDINGS),
        ),
    ),
}
_LABELS = {label.name: label for label_set in LABEL_SETS.values() for label in label_set.labels}
LABEL_NAMES = {name: label.title for name, label in _LABELS.items()}

_MARKS = {"positive": "+", "executed": "+", "negative": "−", "negated": "−", "suspicious": "?"}
_TIME_CUES = {
    "age": "[歳才齢]",
    "med": "術|入院|初診|来院|投与|治療",
    "set": r"\d回|毎|連日",
    "duration": "間$",
    "time": r"午前|午後|\d時|現在",
}


def modality_of(label: str) -> Modality | None:
    return _LABELS[label].modality if label in _LABELS else None


def usual_modality(label: str, text: str) -> dict[str, str]:
    """The attributes that a new entity starts with."""
    modality = modality_of(label)
    if not modality or not modality.usual:
        return {}
    cues = _TIME_CUES if label == TIME else {}
    return {modality.attribute: next((kind for kind, cue in cues.items() if re.search(cue, text)), modality.usual)}


def label_colour(label: str) -> str:
    """A label from another corpus gets a colour too, the same one every time."""
    if label in _LABELS:
        return _LABELS[label].colour
    return _SPARE_COLOURS[zlib.crc32(label.encode(errors="replace")) % len(_SPARE_COLOURS)]


def is_negated(entity: Entity) -> bool:
    return entity.label == "OBS-DA" or not {"negative", "negated"}.isdisjoint(entity.attributes.values())


def is_doubted(entity: Entity) -> bool:
    return entity.label == "OBS-UC" or "suspicious" in entity.attributes.values()


def tag_text(annotation: Entity | Relation, term: Callable[[str], str] = str) -> str:
    """The label, the attributes in brief, and the model's confidence where it is low.

    `term` words a relation or a modality. An entity's label stays as the corpus spells it.
    """
    parts = [annotation.label if isinstance(annotation, Entity) else term(annotation.label)]
    if isinstance(annotation, Entity):
        for name, value in annotation.attributes.items():
            special = {DATE_RELATION: f"DCT:{term(value)}", CORRECTION: "sic"}.get(name)
            parts.append(special or _MARKS.get(value) or term(value)[:12])
    if annotation.origin == MODEL and annotation.confidence is not None and annotation.confidence < UNSURE_BELOW:
        parts.append(f"{annotation.confidence:.0%}")
    return " ".join(" ".join(parts).split())
