"""What a picture is, and how a study's views combine."""

from dataclasses import dataclass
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


@dataclass(frozen=True)
class Correction:
    """What puts a film right: quarter turns anticlockwise, and inversion."""

    turns: int = 0
    inverts: bool = False

    @property
    def fault(self) -> str:
        turned = ("", "turned right", "upside down", "turned left")[self.turns]
        return " and ".join(filter(None, (turned, "inverted" if self.inverts else "")))

    def apply(self, film: NDArray[np.uint8]) -> NDArray[np.uint8]:
        return np.rot90(255 - film if self.inverts else film, self.turns)


CORRECTIONS = tuple(Correction(turns, inverts) for inverts in (False, True) for turns in range(4) if turns or inverts)
