"""The sides and degrees that a finding can have, and the words of a radiologist's choice."""

import re
from dataclasses import dataclass

from readroom.chest.observations import FINDINGS, NO_FINDING, OBSERVATIONS, STATES, State, display_name
from readroom.errors import InputError

SIDES = ("left", "right", "bilateral")
SIDED = frozenset(FINDINGS) - {"enlarged_cardiomediastinum", "cardiomegaly", "edema"}
_SIZES, _SEVERITIES = ("small", "moderate", "large"), ("mild", "moderate", "severe")
DEGREES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(OBSERVATIONS, ()),
    **dict.fromkeys(("pleural_effusion", "pneumothorax"), ("trace", *_SIZES)),
    **dict.fromkeys(("lung_lesion", "lung_opacity"), ("small", "large")),
    **dict.fromkeys(("enlarged_cardiomediastinum", "cardiomegaly", "edema", "atelectasis"), _SEVERITIES),
    **dict.fromkeys(("consolidation", "pneumonia", "pleural_other"), _SEVERITIES),
}
_ALIKE = dict(zip(_SIZES + _SEVERITIES, _SEVERITIES + _SIZES, strict=True))


@dataclass(frozen=True)
class Choice:
    state: State
    side: str = ""
    degree: str = ""

    def __str__(self) -> str:
        """As `parse_choice` reads it."""
        return ",".join(filter(None, (self.state.value, self.side, self.degree)))


def parse_choice(observation: str, words: str) -> Choice:
    """A state, a side and a degree, in any order. A side or degree alone means present."""
    if observation not in OBSERVATIONS:
        raise InputError(f"There is no observation {observation}. Choose from {', '.join(FINDINGS)}.")
    allowed = {"state": STATES, "side": SIDES if observation in SIDED else (), "degree": DEGREES[observation]}
    given: dict[str, str] = {}
    for typed in re.findall(r"[^\s,:/+]+", words) or [words]:
        word = _ALIKE[typed] if _ALIKE.get(typed) in DEGREES[observation] else typed
        kind = next((kind for kind, options in allowed.items() if word in options), None)
        if kind is None:
            options = ", ".join(option for options in allowed.values() for option in options)
            raise InputError(f'{display_name(observation)} cannot be "{typed}". Choose from {options}.')
        if given.setdefault(kind, word) != word:
            raise InputError(f"{display_name(observation)} can have only one {kind}.")
    choice = Choice(State(given.pop("state", State.PRESENT)), **given)
    if given and not choice.state.is_positive:
        raise InputError("Only a finding that is present or uncertain can have a side or degree.")
    if observation == NO_FINDING and choice.state != State.PRESENT:
        raise InputError("no_finding can only be set to present. To deny it, set the finding that you see.")
    return choice
