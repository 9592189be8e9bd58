"""The trained encoder's output for many films, kept on disk for the stages that follow it."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import torch
from tqdm import tqdm

from readroom.chest.calibration import PORTABLE
from readroom.chest.observations import NO_FINDING
from readroom.chest.views import View
from readroom.training.chest.corpus import Case, Cohort
from readroom.training.chest.film_encoder import FilmEncoder
from readroom.training.chest.varied_films import Batch, CaseFilm
from readroom.training.loop import Trainer, mixed_precision

FILMS_PER_FILE = 256
ENCODED_AT_ONCE = 8
_OUTPUTS = ("features", "logits", "maps")

Place = tuple[int, int]
"""The number of a file of the cache, and a row in it."""


class FilmCache:
    """Each film's features, logits and maps."""

    def __init__(self, trainer: Trainer, encoder: FilmEncoder) -> None:
        self._trainer, self._encoder = trainer, encoder.to(trainer.accelerator.device).eval()
        self._files: list[Batch] = []

    def add(self, name: str, picks: Sequence[CaseFilm], films: Callable[[Sequence[CaseFilm]], Batch]) -> list[Place]:
        """Encode `films(picks)`, unless an earlier run has. Return where each is kept."""
        places = []
        for start in tqdm(range(0, len(picks), FILMS_PER_FILE), f"encoding {name}"):
            some = picks[start : start + FILMS_PER_FILE]
            self._trainer.reseed(len(self._files))
            places += [(len(self._files), row) for row in range(len(some))]
            self._files.append(self._trainer.cached(f"{name}-{start}", partial(self._encoded, some, films)))
        return places

    def pick(self, place: Place) -> CaseFilm:
        case, image = self._files[place[0]]["picks"][place[1]].tolist()
        return case, image

    def read(self, places: Sequence[Place]) -> Iterator[tuple[torch.Tensor, ...]]:
        """Yield each film's features, logits and maps."""
        return (tuple(self._files[file][name][row].float() for name in _OUTPUTS) for file, row in places)

    def _encoded(self, picks: Sequence[CaseFilm], films: Callable[[Sequence[CaseFilm]], Batch]) -> Batch:
        outputs = zip(_OUTPUTS, encoded(self._encoder, picks, films), strict=True)
        return {name: output.half().contiguous() for name, output in outputs} | {"picks": torch.tensor(picks)}


@torch.no_grad()
def encoded(
    encoder: FilmEncoder, picks: Sequence[CaseFilm], films: Callable[[Sequence[CaseFilm]], Batch]
) -> list[torch.Tensor]:
    """Return the features, logits and maps of `films(picks)`."""
    device, outputs = encoder.signs.device, []
    for start in range(0, len(picks), ENCODED_AT_ONCE):
        pictures = films(picks[start : start + ENCODED_AT_ONCE])["films"].to(device)
        with mixed_precision(device):
            outputs.append([output.cpu() for output in encoder(pictures)])
    return [torch.cat(output) for output in zip(*outputs, strict=True)]


def every_film(cases: Sequence[Case], split: str) -> list[CaseFilm]:
    return [
        (number, image) for number, case in enumerate(cases) if case.split == split for image in range(len(case.images))
    ]


def telling_films(cases: Sequence[Case], rng: random.Random) -> list[CaseFilm]:
    """Return a sample of the training films, with more of those that teach more for their cost."""
    films = every_film(cases, "train")
    return [film for film in films for _ in range(int(_worth(cases[film[0]], film[1]) + rng.random()))]


def _worth(case: Case, image: int) -> float:
    """Return how many times an epoch should show a film. Laterals, normal studies and mined labels teach less."""
    share = 0.45 if case.views[image] == View.LATERAL else 1
    if case.lung_mask or case.cohort in (Cohort.OPACITY, Cohort.PNEUMONIA):
        return 1.6 * share
    if case.cohort == Cohort.NORMAL and not case.has_report:
        # They are scarce in collections that were picked by disease, above all on portable films.
        return 4 if PORTABLE in case.labels else 1.6
    return share * (1 if NO_FINDING not in case.labels else 0.7 if case.trust_in(NO_FINDING) >= 1 else 0.35)
