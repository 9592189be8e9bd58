"""Area under the ROC curve, for the observations that have enough cases to measure."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from readroom.chest.observations import OBSERVATIONS
from readroom.training.chest.corpus import Case

FEWEST_CASES = 5


def truth_table(cases: Sequence[Case], labels: Sequence[str] = OBSERVATIONS) -> NDArray[np.bool_]:
    return np.array([[label in case.labels for label in labels] for case in cases])


def observation_aucs(cases: Sequence[Case], scores: NDArray[np.floating]) -> dict[str, float]:
    truth = truth_table(cases)
    return {
        name: float(roc_auc_score(truth[:, column], scores[:, column]))
        for column, name in enumerate(OBSERVATIONS)
        if FEWEST_CASES <= truth[:, column].sum() < len(cases)
    }


def macro_auc(cases: Sequence[Case], scores: NDArray[np.floating]) -> float:
    return mean(observation_aucs(cases, scores).values())


def mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed) if listed else 0.0
