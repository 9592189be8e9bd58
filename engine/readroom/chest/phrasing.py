"""Plain sentences for a finding. They carry a side or degree, and say whatever the generator left unsaid."""

from readroom.chest.observations import NO_FINDING, State
from readroom.chest.qualifiers import Choice

ALL_CLEAR = "No acute cardiopulmonary abnormality."
# Each name, with its plural if it is countable.
NAMES = {
    "enlarged_cardiomediastinum": ("mediastinal widening", ""),
    "cardiomegaly": ("cardiomegaly", ""),
    "lung_opacity": ("lung opacity", "lung opacities"),
    "lung_lesion": ("pulmonary nodule or mass", "pulmonary nodules or masses"),
    "edema": ("pulmonary edema", ""),
    "consolidation": ("consolidation", ""),
    "pneumonia": ("pneumonia", ""),
    "atelectasis": ("atelectasis", ""),
    "pneumothorax": ("pneumothorax", "pneumothoraces"),
    "pleural_effusion": ("pleural effusion", "pleural effusions"),
    "pleural_other": ("pleural thickening", ""),
    "fracture": ("fracture", "fractures"),
    "support_devices": ("support device", "support devices"),
}
_SIDE_BEFORE_ORGAN = frozenset({"lung_opacity", "lung_lesion", "pneumothorax", "pleural_effusion", "pleural_other"})


def plain_sentence(observation: str, choice: Choice, in_impression: bool) -> str:
    if observation == NO_FINDING:
        return ALL_CLEAR
    singular, plural = NAMES[observation]
    several = bool(plural) and choice.side == "bilateral"
    side = (
        choice.side if choice.side in ("", "bilateral") or observation in _SIDE_BEFORE_ORGAN else f"{choice.side}-sided"
    )
    name = " ".join(filter(None, (choice.degree, side, plural if several else singular)))
    if choice.state == State.ABSENT:
        return f"No {name}."
    if choice.state == State.UNCERTAIN:
        return f"Possible {name}."
    if in_impression:
        return f"{name.capitalize()}."
    return f"There {'are' if several else 'is a' if plural else 'is'} {name}."
