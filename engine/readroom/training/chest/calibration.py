"""What the validation split says of each observation: its scale, its thresholds, and whether sides can be told."""

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from readroom.chest.checklist import PRESENT_FROM, Calibration
from readroom.chest.observations import OBSERVATIONS, PNEUMOTHORAX
from readroom.chest.qualifiers import SIDED
from readroom.training.chest.auc import observation_aucs, truth_table
from readroom.training.chest.study_table import StudyTable

LOWEST_THRESHOLD = 0.12
SKILLED_AUC = 0.85
SKILLED_CASES = 10
RULE_OUT_PROBABILITY = 0.05
SIDE_MARGINS = (1.0, 1.5, 2.0, 3.0)
SIDE_PRECISION = 0.85
# A device's side is that of its entry, and a fracture is too fine for the maps.
_TOLD_BY_MAP = SIDED - {"support_devices", "fracture"}


def calibrate(logits: NDArray[np.float32], validation: StudyTable) -> dict[str, Calibration]:
    """Platt scaling. Rare findings have too few cases for their own slope, so all share one."""
    truth = truth_table(validation.cases)
    which = np.tile(np.eye(len(OBSERVATIONS)), (len(logits), 1))
    fit = LogisticRegression(C=10, max_iter=1000).fit(np.column_stack([logits.ravel(), which]), truth.ravel())
    slope, intercepts = float(fit.coef_[0, 0]), fit.coef_[0, 1:] + fit.intercept_[0]
    probabilities = 1 / (1 + np.exp(-(slope * logits + intercepts)))
    aucs = observation_aucs(validation.cases, logits)
    side_margin = _side_margin(validation)

    def rules_out(name: str, cases: int) -> bool:
        return name != PNEUMOTHORAX and aucs.get(name, 0) >= SKILLED_AUC and cases >= SKILLED_CASES

    return {
        name: Calibration(
            slope,
            float(intercepts[column]),
            _best_threshold(probabilities[:, column]),
            RULE_OUT_PROBABILITY * rules_out(name, int(truth[:, column].sum())),
            side_margin if name in _TOLD_BY_MAP else None,
        )
        for column, name in enumerate(OBSERVATIONS)
    }


def _best_threshold(probabilities: NDArray[np.float64]) -> float:
    """Half the best F1 that the probabilities themselves promise, which is steadier than tuning on a few cases."""
    ranked = np.sort(probabilities)[::-1]
    expected_f1 = 2 * ranked.cumsum() / (np.arange(1, len(ranked) + 1) + ranked.sum())
    return float(np.clip(expected_f1.max() / 2, LOWEST_THRESHOLD, PRESENT_FROM))


def _side_margin(validation: StudyTable) -> float | None:
    """The least lead at which the side that leads is nearly always the only one that was coded."""
    names = sorted(_TOLD_BY_MAP)
    leads = validation.left_leads.numpy()[:, [OBSERVATIONS.index(name) for name in names]]
    left, right = (truth_table(validation.cases, [f"{name}/{side}" for name in names]) for side in ("left", "right"))
    is_right = np.where(leads > 0, left & ~right, right & ~left)
    for margin in SIDE_MARGINS:
        stated = is_right[(left | right) & (np.abs(leads) >= margin)]
        if len(stated) >= SKILLED_CASES and stated.mean() >= SIDE_PRECISION:
            return margin
    return None
