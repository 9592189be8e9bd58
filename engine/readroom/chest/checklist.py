"""A study's checklist: what the model proposed, as the radiologist's choices have changed it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from readroom.chest.observations import NO_FINDING, OBSERVATIONS, STATES, UNNAMED, State
from readroom.chest.qualifiers import Choice, Qualifiers, Side, parse_choices
from readroom.chest.scheme import Urgency, chest_scheme


@dataclass(frozen=True)
class Observation(Qualifiers):
    """One line of a checklist."""

    probability: float | None
    """The model's, or None for a finding that it does not look for."""
    state: State
    needs_confirming: bool
    implied: bool = field(default=False, kw_only=True)
    """Whether it is set only through a finer finding, which the report names in its place."""

    @property
    def choice(self) -> Choice:
        """The choice that confirms it as it stands."""
        return Choice(self.state, **self.qualifiers)


Checklist = dict[str, Observation]
"""By finding. One that it lacks is unmentioned."""
_UNSET = Observation(None, State.UNMENTIONED, False)


def blank_checklist() -> Checklist:
    """Return the proposal for a study that no model has read."""
    return dict.fromkeys(OBSERVATIONS, _UNSET)


def state_of(checklist: Checklist, name: str) -> State:
    return checklist[name].state if name in checklist else State.UNMENTIONED


def positives(checklist: Checklist) -> list[str]:
    """Return the findings that a report affirms by name, most urgent first."""
    scheme = chest_scheme()
    names = [name for name, item in checklist.items() if item.state.is_positive and not item.implied]
    return sorted(
        (name for name in names if name != NO_FINDING),
        key=lambda name: (-checklist[name].urgency(scheme.finding(name)).rank, checklist[name].state != State.PRESENT),
    )


def steer(proposed: Checklist, choices: Mapping[str, Choice | str]) -> Checklist:
    """Apply the radiologist's choices to the model's proposal, and work out what follows from them."""
    scheme, chosen = chest_scheme(), parse_choices(choices)
    checklist = {name: item for name, item in proposed.items() if not item.implied}
    if state_of(proposed, NO_FINDING) == State.ABSENT and not _against_all_clear(checklist):
        checklist[UNNAMED] = replace(checklist.get(UNNAMED, _UNSET), state=State.UNCERTAIN, needs_confirming=True)
    is_cleared = bool(chosen.pop(NO_FINDING, None))
    if is_cleared:
        expected = [name for name, finding in scheme.findings.items() if finding.always_stated]
        denied = [name for name in expected if state_of(checklist, name) == State.UNMENTIONED]
        chosen = dict.fromkeys([*denied, *_against_all_clear(checklist)], Choice(State.ABSENT)) | chosen
    for name, choice in chosen.items():
        checklist[name] = Observation(proposed.get(name, _UNSET).probability, choice.state, False, **choice.qualifiers)
    _set_parents(checklist, chosen)
    if UNNAMED in checklist and any(name in chosen for name in _against_all_clear(checklist)):
        checklist[UNNAMED] = _unstated(checklist[UNNAMED])
    _withdraw_denials(checklist, chosen)
    checklist[NO_FINDING] = _all_clear(proposed.get(NO_FINDING, _UNSET), checklist, is_cleared)
    return {name: checklist.get(name, _UNSET) for name in (*OBSERVATIONS, *checklist)}


def _against_all_clear(checklist: Checklist) -> list[str]:
    finding = chest_scheme().finding
    return [name for name in positives(checklist) if checklist[name].urgency(finding(name)) != Urgency.INCIDENTAL]


def _set_parents(checklist: Checklist, chosen: Collection[str]) -> None:
    """A finer finding sets its parent, and stands in for it in the text unless that would hide something."""
    scheme = chest_scheme()
    found = {name: scheme.finding(name) for name in positives(checklist)}
    for parent in dict.fromkeys(one for finding in found.values() for one in (finding.parent, *finding.implies) if one):
        finer = [name for name, finding in found.items() if parent in (finding.parent, *finding.implies)]
        is_milder = all(found[name].is_incidental for name in finer) and not scheme.finding(parent).is_incidental
        if parent not in found or not (parent in chosen or is_milder):
            state = max((checklist[name].state for name in finer), key=STATES.index)
            side = reduce(Side.joined, (checklist[name].sides for name in finer))
            side = side if scheme.finding(parent).has_side else Side.NONE
            checklist[parent] = Observation(
                checklist.get(parent, _UNSET).probability, state, False, side=side, implied=True
            )


def _withdraw_denials(checklist: Checklist, chosen: Collection[str]) -> None:
    """The model's denial of lung disease in general cannot stand beside one, named or not."""
    finding = chest_scheme().finding
    diseases = [name for name in positives(checklist) if finding(name).lung_disease]
    for name, item in checklist.items() if diseases else ():
        # Consolidation may be another word for an opacity or a pneumonia that the report has.
        is_alike = any(name in finding(one).explained_by or one in finding(name).explained_by for one in diseases)
        is_general = finding(name).normal or UNNAMED in diseases or is_alike
        if is_general and finding(name).lung_disease and item.state == State.ABSENT and name not in chosen:
            checklist[name] = _unstated(item)


def _all_clear(proposed: Observation, checklist: Checklist, is_chosen: bool) -> Observation:
    """An all-clear needs the model's own evidence or the radiologist's word. It never follows from silence."""
    if _against_all_clear(checklist):
        return Observation(proposed.probability, State.ABSENT, False)
    if is_chosen:
        return Observation(proposed.probability, State.PRESENT, False)
    if proposed.state in (State.PRESENT, State.UNMENTIONED):
        return proposed
    return Observation(proposed.probability, State.UNCERTAIN, True)


def _unstated(item: Observation) -> Observation:
    return Observation(item.probability, State.UNMENTIONED, False)
