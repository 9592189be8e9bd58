"""CheXpert's fourteen observations and the states that each can take."""

from collections.abc import Mapping
from enum import StrEnum


class State(StrEnum):
    """Member order is the order of the networks' state axis."""

    UNMENTIONED = "unmentioned"
    ABSENT = "absent"
    UNCERTAIN = "uncertain"
    PRESENT = "present"

    @property
    def is_positive(self) -> bool:
        return self in (State.UNCERTAIN, State.PRESENT)


STATES = tuple(State)
NO_FINDING = "no_finding"
SUPPORT_DEVICES = "support_devices"
PNEUMOTHORAX = "pneumothorax"
OBSERVATIONS = (
    NO_FINDING,
    "enlarged_cardiomediastinum",
    "cardiomegaly",
    "lung_opacity",
    "lung_lesion",
    "edema",
    "consolidation",
    "pneumonia",
    "atelectasis",
    PNEUMOTHORAX,
    "pleural_effusion",
    "pleural_other",
    "fracture",
    SUPPORT_DEVICES,
)
FINDINGS = OBSERVATIONS[1:]
# As in CheXpert, a device alone still counts as "no finding".
PATHOLOGIES = frozenset(FINDINGS) - {SUPPORT_DEVICES}
LUNG_DISEASES = frozenset({"lung_opacity", "lung_lesion", "edema", "consolidation", "pneumonia", "atelectasis"})


def with_no_finding(positives: set[str]) -> set[str]:
    return positives if positives & PATHOLOGIES else positives | {NO_FINDING}


def no_finding_state(states: Mapping[str, State]) -> State:
    positives = {name for name in FINDINGS if states[name].is_positive}
    return State.PRESENT if NO_FINDING in with_no_finding(positives) else State.ABSENT


def display_name(observation: str) -> str:
    return observation.replace("_", " ").capitalize()
