"""Stage one: fine-tune the film encoder on Open-I's codes and NIH's labels and boxes."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from readroom.chest.observations import NO_FINDING, OBSERVATIONS
from readroom.chest.pixels import FILM_SIZE, model_input
from readroom.intake.pixels import read_pixels
from readroom.study import Film
from readroom.training.chest.auc import mean, observation_aucs, truth_table
from readroom.training.chest.augment import expose, reframe
from readroom.training.chest.corpus import NIH_COVERS, Case, in_split
from readroom.training.chest.film_encoder import FilmEncoder
from readroom.training.loop import Stage, Trainer, shuffled_batches

BATCH = 16
FROZEN_PARTS = 6  # Through the first transition: edges and textures transfer as they are.
FEWEST_EXTRA_CASES = 25
EXTRA_LABEL_WEIGHT = 0.4
BOX_WEIGHT = 0.03
SOURCES = ("openi", "nih-pa", "nih-ap")

CaseFilm = tuple[Case, int]


def film_labels(cases: Sequence[Case]) -> list[str]:
    """The observations, then the sides and other headings that are common enough to learn from."""
    counts = Counter(label for case in cases for label in case.labels - set(OBSERVATIONS))
    return [*OBSERVATIONS, *sorted(label for label, count in counts.items() if count >= FEWEST_EXTRA_CASES)]


def load_films(paths: Sequence[Path]) -> torch.Tensor:
    return torch.from_numpy(np.stack([_load_film(path) for path in paths])).float() / 255


@cache
def _load_film(path: Path) -> np.ndarray:
    return model_input(read_pixels(Film(path)))


@torch.no_grad()
def encode(encoder: FilmEncoder, films: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Pooled features and label logits of each film."""
    device = encoder.label_maps.weight.device
    with torch.autocast(device.type, torch.bfloat16):
        outputs = [encoder(batch.to(device))[:2] for batch in films.split(8)]
    return torch.cat([features for features, _ in outputs]).cpu(), torch.cat([logits for _, logits in outputs]).cpu()


class EncoderObjective(nn.Module):
    def __init__(self, encoder: FilmEncoder, prevalence: torch.Tensor) -> None:
        super().__init__()
        self.encoder = encoder
        # Each collection has its own prevalence. Given that for free, the encoder
        # gains nothing from learning that portable films mean sick patients.
        odds = torch.logit(prevalence.clamp(0.005, 0.995))
        self.source_offsets = nn.Parameter(odds - odds[0])
        assert encoder.label_maps.bias is not None
        encoder.label_maps.bias.data.copy_(odds[0])
        encoder.features[:FROZEN_PARTS].requires_grad_(False)

    def train(self, mode: bool = True) -> "EncoderObjective":
        super().train(mode)
        self.encoder.features[:FROZEN_PARTS].eval()
        return self

    def forward(
        self,
        films: torch.Tensor,
        targets: torch.Tensor,
        weights: torch.Tensor,
        sources: torch.Tensor,
        box_masks: torch.Tensor,
        box_labels: torch.Tensor,
    ) -> torch.Tensor:
        _, logits, maps = self.encoder(films)
        logits = logits + self.source_offsets[sources] * (sources > 0)[:, None]
        label_loss = functional.binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum")
        attention = maps[torch.arange(len(maps)), box_labels].flatten(1).softmax(1)
        cover = functional.adaptive_avg_pool2d(box_masks, maps.shape[2:]).flatten(1).float()
        peak = cover.amax(1)
        inside = (attention * cover).sum(1) / peak.clamp(min=1e-3)
        box_loss = -((inside + 1e-4).log() * (peak > 0)).sum()
        loss: torch.Tensor = label_loss / len(OBSERVATIONS) + BOX_WEIGHT * box_loss
        return loss / len(films)


def train_encoder(trainer: Trainer, encoder: FilmEncoder, cases: list[Case], labels: list[str], epochs: int) -> None:
    training = in_split(cases, "train")
    by_source = [[case for case in training if case.source == source] or training for source in SOURCES]
    prevalence = torch.tensor(np.stack([truth_table(group, labels).mean(0) for group in by_source])).float()
    objective = EncoderObjective(encoder, prevalence).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    heads = [*encoder.label_maps.parameters(), objective.source_offsets]
    trunk = [parameter for parameter in encoder.features.parameters() if parameter.requires_grad]
    stage = Stage(
        "film-encoder",
        epochs,
        lambda rng: _plan_epoch(training, rng),
        lambda films: _collate(films, labels),
        [{"params": trunk, "lr": 2.5e-4, "weight_decay": 0.05}, {"params": heads, "lr": 1e-3}],
        lambda: _validate(encoder, in_split(cases, "val")),
    )
    trainer.fit(objective, stage)


def _plan_epoch(cases: list[Case], rng: random.Random) -> list[list[CaseFilm]]:
    """Normal and lateral films teach less for their cost, so an epoch takes only some."""
    films = [
        (case, index)
        for case in cases
        for index, view in enumerate(case.views)
        if rng.random() < (0.55 if NO_FINDING in case.labels else 1) * (0.6 if view == "lateral" else 1)
    ]
    return shuffled_batches(films, BATCH, rng)


def _collate(films: list[CaseFilm], labels: list[str]) -> dict[str, torch.Tensor]:
    cases = [case for case, _ in films]
    masks = torch.zeros(len(films), FILM_SIZE, FILM_SIZE)
    box_labels = torch.zeros(len(films), dtype=torch.long)
    for row, case in enumerate(cases):
        if case.boxes:
            box = random.choice(case.boxes)
            top, bottom, left, right = (
                int(edge * FILM_SIZE) for edge in (box.y, box.y + box.height, box.x, box.x + box.width)
            )
            masks[row, top : bottom + 1, left : right + 1] = 1
            box_labels[row] = labels.index(box.observation)
    reframed = reframe(torch.stack([load_films([case.images[index] for case, index in films]), masks], dim=1))
    return {
        "films": expose(reframed[:, 0]),
        "targets": torch.from_numpy(truth_table(cases, labels)).float(),
        "weights": torch.tensor(
            [[_weight(case, case.views[index], label) for label in labels] for case, index in films]
        ),
        "sources": torch.tensor([SOURCES.index(case.source) for case in cases]),
        "box_masks": reframed[:, 1],
        "box_labels": box_labels,
    }


def _weight(case: Case, view: str, label: str) -> float:
    """Zero where the collection does not record the label, or the view cannot show it."""
    nih_only = label.startswith("nih/")
    recorded = not nih_only if case.source == "openi" else nih_only or label in NIH_COVERS
    if not recorded or (view == "lateral" and label.endswith(("/left", "/right"))):
        return 0.0
    return (1.0 if label in OBSERVATIONS else EXTRA_LABEL_WEIGHT) * (2.0 if label in case.labels else 1.0)


def _validate(encoder: FilmEncoder, cases: list[Case]) -> float:
    scores = []
    for collection in ("openi", "nih"):
        group = [case for case in cases if case.source.startswith(collection)]
        if group:
            _, logits = encode(encoder, load_films([path for case in group for path in case.images]))
            studies = torch.stack([films.mean(0) for films in logits.split([len(case.images) for case in group])])
            scores.append(mean(observation_aucs(group, studies.numpy()).values()))
    return mean(scores)
