"""Stage three: train the classifier on cached features, then calibrate it on the validation split."""

import random

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from torch import nn
from torch.nn import functional

from readroom.chest.checklist import PRESENT_FROM, Calibration
from readroom.chest.observations import OBSERVATIONS
from readroom.chest.vocabulary import PAD
from readroom.training.chest.auc import mean, observation_aucs, truth_table
from readroom.training.chest.classifier import Classifier
from readroom.training.chest.study_table import StudyTable
from readroom.training.loop import Stage, Trainer, shuffled_batches

BATCH = 32
MINED_TOPIC_WEIGHT = 0.7
ONE_VIEW_CHANCE = 0.25
NO_INDICATION_CHANCE = 0.3
LOWEST_THRESHOLD = 0.1
SKILLED_AUC = 0.85
SKILLED_CASES = 10
RULE_OUT_PROBABILITY = 0.05


class ClassifierObjective(nn.Module):
    def __init__(self, classifier: Classifier) -> None:
        super().__init__()
        self.classifier = classifier

    def forward(self, states: torch.Tensor, **inputs: torch.Tensor) -> torch.Tensor:
        _, probabilities, _ = self.classifier(**inputs)
        losses = functional.nll_loss((probabilities + 1e-7).log().transpose(1, 2), states, reduction="none")
        return losses[:, : len(OBSERVATIONS)].mean() + MINED_TOPIC_WEIGHT * losses[:, len(OBSERVATIONS) :].mean()


def train_classifier(
    trainer: Trainer, classifier: Classifier, training: StudyTable, validation: StudyTable, epochs: int
) -> None:
    shares = functional.one_hot(training.states, classifier.state_bias.shape[1]).float().mean(0)
    classifier.state_bias.data.copy_((shares + 1e-3).log())

    def collate(rows: list[int]) -> dict[str, torch.Tensor]:
        views = [int(random.random() < ONE_VIEW_CHANCE) for _ in rows]
        indication = training.indications[rows]
        indication[torch.rand(len(rows)) < NO_INDICATION_CHANCE, 1:] = PAD
        return {
            "features": training.features[rows, views],
            "film_logits": training.film_logits[rows, views],
            "indication": indication[:, : int((indication != PAD).sum(1).max())],
            "states": training.states[rows],
        }

    stage = Stage(
        "classifier",
        epochs,
        lambda rng: shuffled_batches(range(len(training.cases)), BATCH, rng),
        collate,
        [{"params": list(classifier.parameters()), "lr": 1e-3, "weight_decay": 0.05}],
        lambda: mean(observation_aucs(validation.cases, classify(classifier, validation)[2].numpy()).values()),
    )
    trainer.fit(ClassifierObjective(classifier), stage)


@torch.no_grad()
def classify(classifier: Classifier, table: StudyTable) -> list[torch.Tensor]:
    inputs = {name: tensor.to(classifier.adjacency.device).split(BATCH) for name, tensor in table.inputs().items()}
    outputs = [classifier(**dict(zip(inputs, batch, strict=True))) for batch in zip(*inputs.values(), strict=True)]
    return [torch.cat(parts).cpu() for parts in zip(*outputs, strict=True)]


def calibrate(classifier: Classifier, validation: StudyTable) -> dict[str, Calibration]:
    """Platt scaling. Rare findings have too few cases for their own slope, so all share one."""
    logits = classify(classifier, validation)[2].numpy()
    truth = truth_table(validation.cases)
    which = np.tile(np.eye(len(OBSERVATIONS)), (len(logits), 1))
    fit = LogisticRegression().fit(np.column_stack([logits.ravel(), which]), truth.ravel())
    slope, intercepts = float(fit.coef_[0, 0]), fit.coef_[0, 1:] + fit.intercept_[0]
    probabilities = 1 / (1 + np.exp(-(slope * logits + intercepts)))
    aucs = observation_aucs(validation.cases, logits)
    return {
        name: Calibration(
            slope,
            float(intercepts[column]),
            _best_threshold(probabilities[:, column]),
            RULE_OUT_PROBABILITY * bool(aucs.get(name, 0) >= SKILLED_AUC and truth[:, column].sum() >= SKILLED_CASES),
        )
        for column, name in enumerate(OBSERVATIONS)
    }


def _best_threshold(probabilities: NDArray[np.float64]) -> float:
    """Half the best F1 that the probabilities themselves promise, which is steadier than tuning on a few cases."""
    ranked = np.sort(probabilities)[::-1]
    expected_f1 = 2 * ranked.cumsum() / (np.arange(1, len(ranked) + 1) + ranked.sum())
    return float(np.clip(expected_f1.max() / 2, LOWEST_THRESHOLD, PRESENT_FROM))
