"""What a picture is, and how a study's views combine."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

LATERAL_WEIGHT = 0.6


class View(StrEnum):
    """Member order is the order of the film encoder's view axis."""

    FRONTAL = "frontal"
    LATERAL = "lateral"
    MISORIENTED = "misoriented"
    OTHER = "other"


VIEWS = tuple(View)


def pool_views(
    features: NDArray[np.float32], logits: NDArray[np.float32], views: list[View]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """One study's features, by view pooling (Su et al., 2015), and its label logits."""
    weights = [LATERAL_WEIGHT if view == View.LATERAL else 1.0 for view in views]
    return features.max(0), np.average(logits, 0, weights).astype(np.float32)


def reorientations(film: NDArray[np.uint8]) -> dict[str, NDArray[np.uint8]]:
    """Every way that a film can be turned or inverted, keyed by what would have been wrong with it."""
    turned = {
        "": film,
        "turned right": np.rot90(film),
        "upside down": np.rot90(film, 2),
        "turned left": np.rot90(film, 3),
    }
    inverted = {f"{fault} and inverted".removeprefix(" and "): 255 - pixels for fault, pixels in turned.items()}
    return {fault: pixels for fault, pixels in (turned | inverted).items() if fault}
