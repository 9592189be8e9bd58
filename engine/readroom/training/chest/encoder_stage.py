"""Stage one: fine-tune the film encoder on the studies' labels and sides, and on NIH's labels and boxes."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from readroom.chest.film_reader import MIRRORED
from readroom.chest.observations import NO_FINDING, OBSERVATIONS
from readroom.training.chest.auc import macro_auc, mean, truth_table
from readroom.training.chest.corpus import Case, in_split
from readroom.training.chest.film_batches import SOURCES, CaseFilm, collate, load_films, source_number
from readroom.training.chest.film_encoder import FilmEncoder
from readroom.training.loop import Stage, Trainer, shuffled_batches

BATCH = 16
ENCODED_AT_ONCE = 8
FROZEN_PARTS = 6  # Through the first transition: edges and textures transfer as they are.
FEWEST_EXTRA_CASES = 25
BOX_WEIGHT = 0.03
SIDE_WEIGHT = 0.05


def film_labels(cases: Sequence[Case]) -> list[str]:
    """The observations, whether the film is mirrored, and the other headings that are common enough to learn."""
    counts = Counter(label for case in cases for label in case.labels if label.startswith(("mesh/", "nih/")))
    return [*OBSERVATIONS, MIRRORED, *sorted(label for label, count in counts.items() if count >= FEWEST_EXTRA_CASES)]


@torch.no_grad()
def encode(encoder: FilmEncoder, batches: Iterable[torch.Tensor]) -> list[torch.Tensor]:
    """Pooled features, label logits and label maps of each film."""
    device = encoder.label_maps.weight.device
    with torch.autocast(device.type, torch.bfloat16):
        outputs = [[part.cpu() for part in encoder(batch.to(device))] for batch in batches]
    return [torch.cat(parts) for parts in zip(*outputs, strict=True)]


def films_of(cases: Sequence[Case]) -> Iterator[torch.Tensor]:
    paths = [path for case in cases for path in case.images]
    return (load_films(paths[start : start + ENCODED_AT_ONCE]) for start in range(0, len(paths), ENCODED_AT_ONCE))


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
        halves: torch.Tensor,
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
        # A coded side says which half of the map must hold the finding, and which must not.
        by_half = torch.stack([half.flatten(2) for half in maps[:, : len(OBSERVATIONS)].chunk(2, 3)], 2)
        half_logits = by_half.logsumexp(3) - math.log(by_half.shape[3])
        sided = halves.amax(2, keepdim=True)
        side_loss = functional.binary_cross_entropy_with_logits(half_logits, halves, sided, reduction="sum")
        loss: torch.Tensor = label_loss / len(OBSERVATIONS) + BOX_WEIGHT * box_loss + SIDE_WEIGHT * side_loss
        return loss / len(films)


def train_encoder(trainer: Trainer, encoder: FilmEncoder, cases: list[Case], labels: list[str], epochs: int) -> None:
    training = in_split(cases, "train")
    by_source = [[case for case in training if source_number(case) == n] or training for n in range(len(SOURCES))]
    prevalence = torch.tensor(np.stack([truth_table(group, labels).mean(0) for group in by_source])).float()
    objective = EncoderObjective(encoder, prevalence).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    heads = [*encoder.label_maps.parameters(), objective.source_offsets]
    trunk = [parameter for parameter in encoder.features.parameters() if parameter.requires_grad]
    stage = Stage(
        "film-encoder",
        epochs,
        lambda rng: _plan_epoch(training, rng),
        lambda films: collate(films, labels),
        [{"params": trunk, "lr": 2e-4, "weight_decay": 0.1}, {"params": heads, "lr": 1e-3}],
        lambda: _validate(encoder, in_split(cases, "val")),
        averaged_epochs=2.5,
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


def _validate(encoder: FilmEncoder, cases: list[Case]) -> float:
    scores = []
    for from_nih in (False, True):
        group = [case for case in cases if bool(source_number(case)) == from_nih]
        if group:
            _, logits, _ = encode(encoder, films_of(group))
            studies = torch.stack([films.mean(0) for films in logits.split([len(case.images) for case in group])])
            scores.append(macro_auc(group, studies.numpy()))
    return mean(scores)
