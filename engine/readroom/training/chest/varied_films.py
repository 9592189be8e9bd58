"""Films as the encoder trains on them: painted, processed, mirrored and reframed, with targets that follow."""

import random
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from readroom.chest.calibration import with_summaries
from readroom.chest.film_reader import MIRRORED
from readroom.chest.observations import NO_FINDING, SUPPORT_DEVICES, UNNAMED
from readroom.chest.pixels import FILM_SIZE, film_area, model_input
from readroom.chest.proposal import AIR_SPACE
from readroom.chest.views import View
from readroom.intake.pixels import read_pixels
from readroom.training.chest import painted
from readroom.training.chest.augment import process, random_frames, reframe
from readroom.training.chest.corpus import OF_THE_WHOLE_FILM, Case, Cohort, film_at, learned_findings
from readroom.training.chest.film_encoder import GRID_SIZE
from readroom.training.chest.lung_finder import LungFinder

PAINTERS: dict[str, tuple[Callable[[torch.Tensor, torch.Tensor], torch.Tensor], float]] = {
    AIR_SPACE: (painted.opacities, 0.14),
    "lung_lesion": (painted.nodules, 0.07),
    "pneumothorax": (painted.pneumothorax, 0.04),
    SUPPORT_DEVICES: (lambda _film, _lungs: painted.catheter(), 0.05),
    "calcified_granuloma": (painted.granulomas, 0.09),
    "surgical_hardware": (painted.clips, 0.09),
    "scoliosis": (painted.scoliosis, 0.06),
    "elevated_hemidiaphragm": (painted.raised_diaphragm, 0.04),
}
"""Each finding's painter, and its chance on a film that is known to lack the finding."""
PAINTED = ("", *PAINTERS)
MIRROR_CHANCE = 0.35
OTHER_LABEL_WEIGHT = 0.4
POSITIVE_WEIGHT = 2.0
# In fractions of the film's height. They overlap, because the lungs' place varies.
_ZONES = {"upper": (0, 0.45), "middle": (0.25, 0.68), "lower": (0.42, 1)}

CaseFilm = tuple[int, int]
"""The number of a case, and of one of its images."""
Batch = dict[str, torch.Tensor]


def load_films(paths: Sequence[Path], trims: bool = True) -> torch.Tensor:
    """Return pictures as the encoder is given them in use."""
    pictures = (read_pixels(film_at(path)) for path in paths)
    return torch.from_numpy(np.stack([model_input(one[film_area(one)] if trims else one) for one in pictures])) / 255


def plain_films(cases: Sequence[Case], picks: Sequence[CaseFilm]) -> Batch:
    """Return the films unchanged."""
    return {
        "films": load_films([cases[case].images[image] for case, image in picks]),
        "picks": torch.tensor(picks),
        "frames": torch.eye(2, 3).repeat(len(picks), 1, 1),
        "painted": torch.zeros(len(picks), dtype=torch.long),
        "outlines": torch.zeros(len(picks), GRID_SIZE, GRID_SIZE, dtype=torch.bool),
    }


def varied_films(cases: Sequence[Case], picks: Sequence[CaseFilm], finder: LungFinder | None = None) -> Batch:
    """Return the films as other hospitals might have made them. With `finder`, some are also painted or mirrored."""
    batch = plain_films(cases, picks)
    films, frames, shadows = batch["films"], random_frames(len(picks)), torch.zeros_like(batch["films"])
    for row, (number, image) in enumerate(picks if finder else ()):
        case = cases[number]
        frames[row, 0] *= -1 if random.random() < MIRROR_CHANCE else 1
        if finder and case.views[image] == View.FRONTAL and (finding := _finding_to_paint(case)):
            batch["painted"][row], shadows[row] = PAINTED.index(finding), _shadow(finding, films[row], finder)
    outlines = functional.adaptive_avg_pool2d(reframe(shadows.abs()[:, None], frames)[:, 0], GRID_SIZE)
    return batch | {
        "films": reframe(process(films + shadows)[:, None], frames)[:, 0],
        "frames": frames,
        "outlines": outlines > outlines.amax((1, 2), keepdim=True) / 6,
    }


def _finding_to_paint(case: Case) -> str:
    """Disease goes only onto sound lungs, and anything else only into a collection that also shows films without it."""
    chances = [chance for _, chance in PAINTERS.values()]
    finding = random.choices(PAINTED, [1 - sum(chances), *chances])[0]
    lacked = UNNAMED if finding == SUPPORT_DEVICES or UNNAMED in with_summaries({finding}) else finding
    return finding if finding in learned_findings() and case.trust_in(lacked) and lacked not in case.labels else ""


@torch.no_grad()
def _shadow(finding: str, film: torch.Tensor, finder: LungFinder) -> torch.Tensor:
    logits = finder(film[None].to(finder.usual.device)).cpu()
    lungs = functional.interpolate(logits, FILM_SIZE, mode="bilinear")[0].amax(0).sigmoid()
    return PAINTERS[finding][0](film, lungs)


def targets(cases: Sequence[Case], batch: Batch, labels: Sequence[str], findings: int) -> Batch:
    """Return what the encoder should say of a batch. The first `findings` labels also have places."""
    # Where each cell of the grid lay on the film before it was reframed.
    size = [len(batch["frames"]), 1, GRID_SIZE, GRID_SIZE]
    across, down = ((functional.affine_grid(batch["frames"], size, align_corners=False) + 1) / 2).unbind(3)
    rows = [
        _targets(cases[case], image, {name: part[row] for name, part in batch.items()}, across[row], down[row], labels)
        for row, (case, image) in enumerate(batch["picks"].tolist())
    ]
    stacked = {name: torch.stack([row[name] for row in rows]) for name in rows[0]}
    stacked["weights"][:, findings:] *= OTHER_LABEL_WEIGHT
    return stacked | {
        "regions": stacked["regions"][:, :findings],
        "sides": stacked["sides"][:, :findings],
        "halves": torch.stack([across < 0.5, across >= 0.5], 1),
    }


def _targets(
    case: Case,
    image: int,
    film: Mapping[str, torch.Tensor],
    across: torch.Tensor,
    down: torch.Tensor,
    labels: Sequence[str],
) -> Batch:
    is_frontal = case.views[image] == View.FRONTAL
    true, trust = set(case.labels), {label: case.trust_in(label) for label in labels} | {MIRRORED: float(is_frontal)}
    regions = _regions(case, across, down) if is_frontal else {}
    if name := PAINTED[int(film["painted"])]:
        added = with_summaries({name}) - {NO_FINDING}
        true |= added | {f"{one}/{_side(x)}" for one in added for x in across[film["outlines"]].tolist()}
        regions |= dict.fromkeys(added, film["outlines"])
        if UNNAMED in added:
            true.discard(NO_FINDING)
            trust = {label: float(label == MIRRORED and is_frontal) for label in trust} | {NO_FINDING: 1}
        trust |= dict.fromkeys(added, 0.5)
    if film["frames"][0, 0] < 0:
        true.add(MIRRORED)
    is_rare = [(label in true) != (label == NO_FINDING) for label in labels]
    if case.cohort == Cohort.NORMAL and not case.has_report and NO_FINDING in true:
        # Half the films of these collections are abnormal, which must not make their look a sign of disease.
        is_rare = [label in OF_THE_WHOLE_FILM for label in labels]
    nowhere = torch.zeros_like(film["outlines"])
    return {
        "truth": torch.tensor([float(label in true) for label in labels]),
        "weights": torch.tensor([trust[label] for label in labels]) * POSITIVE_WEIGHT ** torch.tensor(is_rare),
        "regions": torch.stack([regions.get(label, nowhere) for label in labels]),
        "sides": torch.tensor(
            [[is_frontal and f"{label}/{side}" in true for side in ("right", "left")] for label in labels]
        ).float(),
    }


def _side(across: float) -> str:
    return "right" if across < 0.5 else "left"


def _regions(case: Case, across: torch.Tensor, down: torch.Tensor) -> dict[str, torch.Tensor]:
    """The cells that each finding lies within, by its boxes or else by its zones."""
    regions: dict[str, torch.Tensor] = {}
    for name, _, zone in (label.partition("/") for label in case.labels):
        if zone in _ZONES:
            regions[name] = ((down >= _ZONES[zone][0]) & (down <= _ZONES[zone][1])) | regions.get(name, False)
    for box in case.boxes:
        inside = (across - box.x - box.width / 2).abs() <= (box.width + 1 / GRID_SIZE) / 2
        inside &= (down - box.y - box.height / 2).abs() <= (box.height + 1 / GRID_SIZE) / 2
        for name in with_summaries({box.finding}):
            regions[name] = inside | regions.get(name, False)
    return regions
