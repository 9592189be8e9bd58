"""Runs the film encoder on a study, keeping only its chest radiographs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from readroom.chest.heat_maps import Box, HeatMaps
from readroom.chest.observations import OBSERVATIONS
from readroom.chest.pixels import film_area, model_input
from readroom.chest.views import CORRECTIONS, VIEWS, Correction, View
from readroom.errors import InputError
from readroom.runtime.network import Graph
from readroom.study import Film

RADIOGRAPH_MODALITIES = frozenset({"", "CR", "DX", "RG", "SC", "OT"})
CHEST_VIEWS = (View.FRONTAL, View.LATERAL)
MIRRORED = "mirrored"
FLATTEST_FILM = 3.0
SURE_OF_CORRECTION = 0.8


@dataclass(frozen=True)
class EncodedFilm:
    view: View
    features: NDArray[np.float32]
    logits: NDArray[np.float32]
    maps: NDArray[np.float32]
    """Of the film the right way round."""
    chest_probability: float
    correction: Correction
    box: Box = (0, 0, 1, 1)

    @property
    def heat_maps(self) -> HeatMaps:
        return HeatMaps(np.rot90(self.maps, -self.correction.turns, (1, 2)).copy(), self.box)


def encode_films(
    encoder: Graph, films: Sequence[Film], pixels: Sequence[NDArray[np.uint8]]
) -> tuple[list[EncodedFilm], list[str]]:
    """Each film's encoding, and a warning for each that was corrected or is not a chest radiograph."""
    squares, boxes = zip(*map(_square, pixels), strict=True)
    first_look = _encode(encoder, squares, [Correction()] * len(squares))
    encoded, warnings = [], []
    for film, square, box, result in zip(films, squares, boxes, first_look, strict=True):
        if film.modality not in RADIOGRAPH_MODALITIES or square.std() < FLATTEST_FILM:
            result = replace(result, view=View.OTHER)
        elif result.view == View.MISORIENTED:
            result = _corrected(encoder, square) or replace(result, view=View.OTHER)
        if result.view == View.OTHER:
            warnings.append(f"{film.path.name} was left out: it does not look like a chest radiograph.")
        elif fault := result.correction.fault:
            warnings.append(f"{film.path.name} looks {fault}. The model read it the right way round.")
        encoded.append(replace(result, box=box))
    if not any(result.view in CHEST_VIEWS for result in encoded):
        names = ", ".join(film.path.name for film in films)
        raise InputError(f"{names}: This is not a chest radiograph, so no report was drafted.")
    return encoded, warnings


def _square(pixels: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], Box]:
    rows, columns = film_area(pixels)
    film, (height, width) = pixels[rows, columns], pixels.shape
    return model_input(film), (columns.start / width, rows.start / height, film.shape[1] / width, len(film) / height)


def _encode(
    encoder: Graph, squares: Sequence[NDArray[np.uint8]], corrections: Sequence[Correction]
) -> list[EncodedFilm]:
    features, logits, views, maps = encoder(films=np.stack(squares).astype(np.float32) / 255)
    chest = views[:, [VIEWS.index(view) for view in CHEST_VIEWS]].sum(1)
    observed = maps[:, : len(OBSERVATIONS)]
    return [
        EncodedFilm(
            VIEWS[views[row].argmax()], features[row], logits[row], observed[row], float(chest[row]), correction
        )
        for row, correction in enumerate(corrections)
    ]


def _corrected(encoder: Graph, square: NDArray[np.uint8]) -> EncodedFilm | None:
    options = _encode(encoder, [correction.apply(square) for correction in CORRECTIONS], CORRECTIONS)
    best = max(options, key=lambda film: film.chest_probability)
    return best if best.chest_probability >= SURE_OF_CORRECTION else None
