"""Runs the film encoder on a study, keeping only its chest radiographs."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from readroom.chest.heat_maps import Box, HeatMaps
from readroom.chest.pixels import film_area, model_input
from readroom.chest.places import usual_lungs
from readroom.chest.views import CORRECTIONS, VIEWS, Correction, View
from readroom.errors import InputError, Message
from readroom.runtime.network import Graph
from readroom.study import Film

RADIOGRAPH_MODALITIES = frozenset({"", "CR", "DX", "RG", "SC", "OT"})
CHEST_VIEWS = (View.FRONTAL, View.LATERAL)
MIRRORED = "mirrored"
LOOKS_MIRRORED = Message("The heart looks to be on the right. Check that the film is not mirrored.")
FLATTEST_FILM = 3.0
WORTH_TURNING = 0.1
SURE_OF_CORRECTION = 0.8


@dataclass(frozen=True)
class EncodedFilm:
    view: View
    features: NDArray[np.float32]
    logits: NDArray[np.float32]
    maps: NDArray[np.float32]
    """Of the film the right way round."""
    lungs: NDArray[np.float32]
    """A mask of the lung on each side of the picture."""
    chest_probability: float
    misoriented_probability: float
    correction: Correction
    box: Box = (0, 0, 1, 1)
    is_forced: bool = False
    """Whether it is taken for a frontal chest film only because the user said so."""

    def heat_maps(self, names: Sequence[str], rows: Sequence[int]) -> HeatMaps:
        """Return the maps in `rows` under their `names`, turned as the file's pixels are."""
        turned = np.rot90(self.maps[list(rows)], -self.correction.turns, (1, 2))
        return HeatMaps(turned.astype(np.float16), self.box, tuple(names))


def encode_films(
    encoder: Graph, films: Sequence[Film], pixels: Sequence[NDArray[np.uint8]], anyway: bool = False
) -> tuple[list[EncodedFilm], list[Message]]:
    """Return each film's encoding, and a warning for each that was corrected or is not a chest radiograph."""
    with ThreadPoolExecutor() as threads:
        squares, boxes = zip(*threads.map(_square, pixels), strict=True)
    first_look = _encode(encoder, squares, [Correction()] * len(squares))
    encoded = []
    for film, square, box, result in zip(films, squares, boxes, first_look, strict=True):
        if film.modality not in RADIOGRAPH_MODALITIES or square.std() < FLATTEST_FILM:
            result = replace(result, view=View.OTHER)
        elif result.view not in CHEST_VIEWS and result.misoriented_probability >= WORTH_TURNING:
            result = _corrected(encoder, square) or replace(result, view=View.OTHER)
        encoded.append(replace(result, box=box))
    if not any(result.view in CHEST_VIEWS for result in encoded):
        if not anyway:
            raise InputError(
                "{names}: This is not a chest radiograph, so no report was drafted.",
                code="not_a_chest",
                names=", ".join(film.path.name for film in films),
            )
        encoded = [replace(result, view=View.FRONTAL, is_forced=True) for result in encoded]
    return encoded, list(filter(None, map(_warning, films, encoded)))


def _warning(film: Film, result: EncodedFilm) -> Message | None:
    name = film.path.name
    if result.is_forced:
        return Message(
            "{name} does not look like a chest radiograph, and was read anyway. Distrust the draft.", name=name
        )
    if result.view == View.OTHER:
        return Message("{name} was left out: it does not look like a chest radiograph.", name=name)
    if fault := result.correction.fault:
        return Message("{name} looks {fault}. The model read it the right way round.", name=name, fault=fault)
    return None


def _square(pixels: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], Box]:
    rows, columns = film_area(pixels)
    film, (height, width) = pixels[rows, columns], pixels.shape
    return model_input(film), (columns.start / width, rows.start / height, film.shape[1] / width, len(film) / height)


def _encode(
    encoder: Graph, squares: Sequence[NDArray[np.uint8]], corrections: Sequence[Correction]
) -> list[EncodedFilm]:
    features, logits, views, maps, *found = encoder(films=np.stack(squares).astype(np.float32) / 255)
    chest = views[:, [VIEWS.index(view) for view in CHEST_VIEWS]].sum(1)
    # A pack of format 2 finds no lungs.
    lungs = found[0] if found else [usual_lungs()] * len(squares)
    return [
        EncodedFilm(
            VIEWS[views[row].argmax()],
            features[row],
            logits[row],
            maps[row],
            lungs[row],
            float(chest[row]),
            float(views[row, VIEWS.index(View.MISORIENTED)]),
            correction,
        )
        for row, correction in enumerate(corrections)
    ]


def _corrected(encoder: Graph, square: NDArray[np.uint8]) -> EncodedFilm | None:
    options = _encode(encoder, [correction.apply(square) for correction in CORRECTIONS], CORRECTIONS)
    best = max(options, key=lambda film: film.chest_probability)
    return best if best.chest_probability >= SURE_OF_CORRECTION else None
