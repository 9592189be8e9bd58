"""Runs the film encoder on a study, keeping only its chest radiographs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from readroom.chest.pixels import model_input, without_canvas
from readroom.chest.views import VIEWS, View, reorientations
from readroom.errors import InputError
from readroom.runtime.network import Graph
from readroom.study import Film

RADIOGRAPH_MODALITIES = frozenset({"", "CR", "DX", "RG", "SC", "OT"})
CHEST_VIEWS = (View.FRONTAL, View.LATERAL)
FLATTEST_FILM = 3.0
SURE_OF_CORRECTION = 0.8


@dataclass(frozen=True)
class EncodedFilm:
    view: View
    features: NDArray[np.float32]
    logits: NDArray[np.float32]
    chest_probability: float
    fault: str = ""


def encode_films(
    encoder: Graph, films: Sequence[Film], pixels: Sequence[NDArray[np.uint8]]
) -> tuple[list[EncodedFilm], list[str]]:
    """Each film's encoding, and a warning for each that was corrected or is not a chest radiograph."""
    squares = [model_input(without_canvas(picture)) for picture in pixels]
    encoded, warnings = [], []
    for film, square, result in zip(films, squares, _encode(encoder, squares), strict=True):
        if film.modality not in RADIOGRAPH_MODALITIES or square.std() < FLATTEST_FILM:
            result = replace(result, view=View.OTHER)
        elif result.view == View.MISORIENTED:
            result = _corrected(encoder, square) or replace(result, view=View.OTHER)
        if result.view == View.OTHER:
            warnings.append(f"{film.path.name} was left out: it does not look like a chest radiograph.")
        elif result.fault:
            warnings.append(f"{film.path.name} looks {result.fault}. The model read it the right way round.")
        encoded.append(result)
    if not any(result.view in CHEST_VIEWS for result in encoded):
        names = ", ".join(film.path.name for film in films)
        raise InputError(f"{names}: This is not a chest radiograph, so no report was drafted.")
    return encoded, warnings


def _encode(encoder: Graph, squares: Sequence[NDArray[np.uint8]], faults: Sequence[str] = ()) -> list[EncodedFilm]:
    features, logits, views, _ = encoder(films=np.stack(squares).astype(np.float32) / 255)
    chest = views[:, [VIEWS.index(view) for view in CHEST_VIEWS]].sum(1)
    return [
        EncodedFilm(VIEWS[views[row].argmax()], features[row], logits[row], float(chest[row]), fault)
        for row, fault in enumerate(faults or [""] * len(squares))
    ]


def _corrected(encoder: Graph, square: NDArray[np.uint8]) -> EncodedFilm | None:
    options = reorientations(square)
    best = max(_encode(encoder, list(options.values()), list(options)), key=lambda film: film.chest_probability)
    return best if best.chest_probability >= SURE_OF_CORRECTION else None
