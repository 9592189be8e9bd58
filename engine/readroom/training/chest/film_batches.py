"""Films as the encoder trains on them: painted, mirrored and reframed, with targets that follow."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch

from readroom.chest.film_reader import MIRRORED
from readroom.chest.observations import NO_FINDING, OBSERVATIONS, SUPPORT_DEVICES
from readroom.chest.pixels import FILM_SIZE, film_area, model_input
from readroom.intake.pixels import read_pixels
from readroom.training.chest import painted
from readroom.training.chest.augment import expose, reframe
from readroom.training.chest.corpus import NIH_COVERS, Case, film_at

EXTRA_LABEL_WEIGHT = 0.4
MIRROR_CHANCE = 0.35
NODULE_CHANCE = 0.1
CATHETER_CHANCE = 0.08
CACHED_FILMS = 40_000
SOURCES = ("reports", "nih-pa", "nih-ap")

CaseFilm = tuple[Case, int]


@dataclass(frozen=True)
class _Example:
    case: Case
    view: str
    film: torch.Tensor
    labels: frozenset[str]
    outline: torch.Tensor
    """Where `outlined` lies, or all zero."""
    outlined: str = NO_FINDING


def load_films(paths: Sequence[Path]) -> torch.Tensor:
    return torch.from_numpy(np.stack([_load_film(path) for path in paths])).float() / 255


@lru_cache(CACHED_FILMS)
def _load_film(path: Path) -> np.ndarray:
    pixels = read_pixels(film_at(path))
    return model_input(pixels[film_area(pixels)])


def source_number(case: Case) -> int:
    return SOURCES.index(case.source) if case.source in SOURCES else 0


def collate(films: list[CaseFilm], labels: list[str]) -> dict[str, torch.Tensor]:
    examples = [_mirrored(_painted(_example(case, index))) for case, index in films]
    reframed = reframe(torch.stack([torch.stack([one.film, one.outline]) for one in examples]))
    return {
        "films": expose(reframed[:, 0]),
        "targets": torch.tensor([[label in one.labels for label in labels] for one in examples]).float(),
        "weights": torch.tensor([[_weight(one, label) for label in labels] for one in examples]),
        "halves": torch.tensor([[_halves(one, name) for name in OBSERVATIONS] for one in examples]).float(),
        "sources": torch.tensor([source_number(one.case) for one in examples]),
        "box_masks": reframed[:, 1],
        "box_labels": torch.tensor([labels.index(one.outlined) for one in examples]),
    }


def _example(case: Case, index: int) -> _Example:
    example = _Example(
        case, case.views[index], load_films([case.images[index]])[0], case.labels, torch.zeros(FILM_SIZE, FILM_SIZE)
    )
    if not case.boxes:
        return example
    box = random.choice(case.boxes)
    top, bottom, left, right = (int(edge * FILM_SIZE) for edge in (box.y, box.y + box.height, box.x, box.x + box.width))
    example.outline[top : bottom + 1, left : right + 1] = 1
    return replace(example, outlined=box.observation)


def _painted(example: _Example) -> _Example:
    chance = random.random() if example.view == "frontal" and not example.case.boxes else 1
    if chance < NODULE_CHANCE and "lung_lesion" not in example.labels:
        name, shadow, labels = "lung_lesion", painted.nodules(example.film), example.labels - {NO_FINDING}
    elif NODULE_CHANCE <= chance < NODULE_CHANCE + CATHETER_CHANCE and source_number(example.case) == 0:
        name, shadow, labels = SUPPORT_DEVICES, painted.catheter(), example.labels
    else:
        return example
    outline = (shadow > 0.02).float()
    return replace(example, film=example.film + shadow, labels=labels | {name}, outline=outline, outlined=name)


def _mirrored(example: _Example) -> _Example:
    if random.random() >= MIRROR_CHANCE:
        return example
    film, outline = example.film.flip(1), example.outline.flip(1)
    return replace(example, film=film, outline=outline, labels=example.labels | {MIRRORED})


def _halves(example: _Example, name: str) -> list[bool]:
    """Whether the picture's left and right halves show the finding. Both are false if its side is not known."""
    sides = ("left", "right") if MIRRORED in example.labels else ("right", "left")
    return [example.view == "frontal" and f"{name}/{side}" in example.labels for side in sides]


def _weight(example: _Example, label: str) -> float:
    """Zero where the collection does not record the label, or the view cannot show it."""
    if label == MIRRORED:
        return EXTRA_LABEL_WEIGHT * (example.view == "frontal")
    if source_number(example.case):
        recorded = label.startswith("nih/") or label in NIH_COVERS
    else:
        recorded = label in OBSERVATIONS or (label.startswith("mesh/") and example.case.source == "openi")
    return recorded * (1.0 if label in OBSERVATIONS else EXTRA_LABEL_WEIGHT) * (2.0 if label in example.labels else 1.0)
