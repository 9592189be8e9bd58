"""What the validation split says of each finding: its scale, its thresholds, and whether its place can be told."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from readroom.chest.calibration import (
    LUNG_GROUPS,
    MAYBE_PORTABLE,
    PORTABLE,
    PRESENT_FROM,
    Calibration,
    Outcomes,
    best_threshold,
    fitted_urgency,
    probabilities_of,
    rescaled,
)
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.places import SIDES, ZONES, Evidence
from readroom.chest.proposal import AIR_SPACE, propose
from readroom.chest.qualifiers import Side
from readroom.chest.scheme import Urgency, chest_scheme
from readroom.chest.settings import ChestSettings, Gate
from readroom.chest.views import View
from readroom.training.chest.auc import mean, truth_table
from readroom.training.chest.corpus import OF_THE_WHOLE_FILM, READ_BY_RADIOLOGIST, Case, Cohort, learned_findings
from readroom.training.chest.study_table import StudyTable

FEWEST_TRIALS = 10
RULE_OUT_PROBABILITY = 0.05
NORMALS_CLEARED = {True: 0.85, False: 0.7}
"""The share of each hospital's normal studies to clear, with a lateral film and without."""
LOOSEST_SHARE = 0.92
NORMALS_WITH_AIR_SPACE = 0.095
FEWEST_NORMALS = 30
SIDE_CAUTION = 1.0
SIDE_PRECISION = 0.9
ZONE_PRECISION = 0.92
BILATERAL_PRECISION = 0.65
MIRROR_MARGIN = 2.5

_Studies = list[dict[str, float]]
"""The probabilities of each."""


@dataclass(frozen=True)
class Validation:
    """The validation studies, with the classifier's logits."""

    table: StudyTable
    logits: NDArray[np.float64]

    @property
    def cases(self) -> list[Case]:
        return self.table.cases

    @cached_property
    def scores(self) -> list[dict[str, float]]:
        rows = zip(self.logits.tolist(), self.table.portable.tolist(), strict=True)
        return [dict(zip(learned_findings(), row, strict=True)) | {PORTABLE: portable} for row, portable in rows]

    def outcomes(self, name: str) -> Outcomes:
        """Return the cases that set a finding's scale: studies with reports, and portable films with sound labels.

        The other collections were picked by disease, and would make every probability too high.
        """
        least = READ_BY_RADIOLOGIST if name in OF_THE_WHOLE_FILM else 1
        rows = [
            row
            for row, case in enumerate(self.cases)
            if (case.trust_in(name) if case.has_report else PORTABLE in case.labels and case.trust_in(name) >= least)
        ]
        return Outcomes(
            self.logits[rows, learned_findings().index(name)],
            self.table.portable.double().numpy()[rows],
            truth_table(self.cases, [name])[rows, 0],
        )


def calibrated(settings: ChestSettings, validation: Validation) -> ChestSettings:
    """Return `settings` with every scale and threshold fitted."""
    outcomes = {name: validation.outcomes(name) for name in learned_findings()}
    # Rare findings have too few cases for a slope of their own, so each starts from that of all.
    pooled = Outcomes(*map(np.concatenate, zip(*(vars(one).values() for one in outcomes.values()), strict=True)))
    start = replace(rescaled(Calibration(), pooled), portable=0)
    calibrations = {}
    for name, found in outcomes.items():
        finding, scale = chest_scheme().findings[name], rescaled(start, found)
        usual = found.probabilities(scale)[found.portable < 0.5]
        calibrations[name] = replace(
            scale,
            # No radiologist writes "possible scoliosis".
            uncertain_from=best_threshold(usual) if finding.chexpert else PRESENT_FROM,
            rules_out_below=0 if finding.urgency == Urgency.CRITICAL else RULE_OUT_PROBABILITY,
        )
    settings = replace(settings, calibration=calibrations, urgent=_fit_urgency(calibrations, validation))
    settings = with_all_clear(settings, zip(validation.cases, validation.scores, strict=True))
    return _with_mirroring(_with_places(settings, validation), validation.table)


def _with_mirroring(settings: ChestSettings, table: StudyTable) -> ChestSettings:
    """No validation film may be called mirrored. In bed, a turned patient's heart can lie on the right."""
    mirrored, is_fixed = table.mirrored.numpy(), table.portable.numpy() < MAYBE_PORTABLE
    return replace(
        settings,
        mirrored_from=float(mirrored[is_fixed].max(initial=0)) + MIRROR_MARGIN,
        portable_mirrored_from=float(mirrored.max(initial=0)) + MIRROR_MARGIN,
    )


def with_all_clear(settings: ChestSettings, scored: Iterable[tuple[Case, dict[str, float]]]) -> ChestSettings:
    """Fit the gates, and the threshold of air-space disease, to each hospital's normal studies."""
    groups: dict[tuple[str, bool], _Studies] = defaultdict(list)
    for case, scores in scored:
        if case.cohort == Cohort.NORMAL and View.FRONTAL in case.views:
            groups[case.hospital, View.LATERAL in case.views].append(probabilities_of(scores, settings.calibration))
    if not (normals := {group: found for group, found in groups.items() if len(found) >= FEWEST_NORMALS}):
        return settings
    air_space = max(_quantile(found, AIR_SPACE, 1 - NORMALS_WITH_AIR_SPACE) for found in normals.values())
    scale = replace(settings.calibration[AIR_SPACE], uncertain_from=min(air_space, PRESENT_FROM))
    settings = replace(settings, calibration=settings.calibration | {AIR_SPACE: scale})
    gates = {
        views: _strictest_gate(settings, [found for group, found in normals.items() if group[1] == views], share)
        for views, share in NORMALS_CLEARED.items()
        if any(has_lateral == views for _, has_lateral in normals)
    }
    either = next(iter(gates.values()))
    return replace(settings, one_view_gate=gates.get(False, either), two_view_gate=gates.get(True, either))


def _strictest_gate(settings: ChestSettings, hospitals: list[_Studies], cleared: float) -> Gate:
    """The strictest that still clears this share of each hospital's normal studies."""

    def clears_enough(gate: Gate) -> bool:
        tried = replace(settings, one_view_gate=gate)
        return all(
            mean(propose(one, {}, tried)[NO_FINDING].state == State.PRESENT for one in normals) >= cleared
            for normals in hospitals
        )

    pooled = [one for normals in hospitals for one in normals]
    gates = [
        Gate(_quantile(pooled, NO_FINDING, 1 - share), _quantile(pooled, UNNAMED, share))
        for share in np.arange(cleared, LOOSEST_SHARE, 0.005)
    ]
    return next(filter(clears_enough, gates), gates[-1])


def _quantile(studies: _Studies, name: str, share: float) -> float:
    return float(np.quantile([one[name] for one in studies], share))


def _fit_urgency(calibrations: dict[str, Calibration], validation: Validation) -> Calibration:
    rows = [
        row
        for row, case in enumerate(validation.cases)
        if case.has_report or (PORTABLE in case.labels and case.trust_in(AIR_SPACE) >= READ_BY_RADIOLOGIST)
    ]
    return fitted_urgency(
        calibrations, [validation.scores[row] for row in rows], [validation.cases[row].labels for row in rows]
    )


def coded_side(case: Case, name: str) -> Side:
    """Return the side that a case's labels give a finding, if they give one."""
    sides = [side for side in SIDES if f"{name}/{side}" in case.labels]
    return Side.BILATERAL if len(sides) > 1 else sides[0] if sides else Side.NONE


def _with_places(settings: ChestSettings, validation: Validation) -> ChestSettings:
    """The loosest margins at which a proposed finding's side and zone are nearly always those that were coded."""
    findings = chest_scheme().findings
    names = [name for name in learned_findings() if findings[name].chexpert and findings[name].group in LUNG_GROUPS]
    placed = [
        (case, name, coded_side(case, name), Evidence(amounts[learned_findings().index(name)]))
        for case, scores, amounts in zip(
            validation.cases, validation.scores, validation.table.evidence.numpy(), strict=True
        )
        for found in [probabilities_of(scores, settings.calibration)]
        for name in names
        if coded_side(case, name) and amounts.any() and found[name] >= settings.calibration[name].uncertain_from
    ]
    one_sided = [
        (one.one_sidedness(SIDE_CAUTION), one.stronger_side == side) for *_, side, one in placed if side in SIDES
    ]
    both = [(one.weaker, side == Side.BILATERAL) for *_, side, one in placed]
    zones = [
        (share, f"{name}/{zone}" in case.labels)
        for case, name, side, one in placed
        for zone, share in [one.strongest_zone(side)]
        if any(f"{name}/{coded}" in case.labels for coded in ZONES)
    ]
    margins = {
        "sided_from": _loosest(one_sided, SIDE_PRECISION),
        "side_caution": SIDE_CAUTION,
        "bilateral_from": _loosest(both, BILATERAL_PRECISION),
        "zoned_from": _loosest(zones, ZONE_PRECISION),
    }
    placing = {name: replace(settings.calibration[name], **margins) for name in (*names, UNNAMED)}
    return replace(settings, calibration=settings.calibration | placing)


def _loosest(trials: Sequence[tuple[float, bool]], precision: float) -> float | None:
    """The least confidence from which enough trials are right."""
    ranked = sorted(trials, reverse=True)
    right = np.cumsum([is_right for _, is_right in ranked]) / np.arange(1, len(ranked) + 1)
    enough = [ranked[at][0] for at in range(FEWEST_TRIALS, len(ranked)) if right[at] >= precision]
    return min(enough, default=None)
