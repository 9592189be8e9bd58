"""Where on a film the encoder saw each observation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from readroom.chest.observations import OBSERVATIONS

SMOOTH_SIZE = 64
Box = tuple[float, float, float, float]
"""Left, top, width and height, in fractions of the picture."""


@dataclass(frozen=True, eq=False)
class HeatMaps:
    """One film's maps, turned as its pixels are."""

    logits: NDArray[np.float32]
    """Observation, row, column."""
    box: Box
    """The part of the picture that they cover."""

    def heat(self, observation: str) -> NDArray[np.float32]:
        """A smooth square of values from 0 to 1, to stretch over `box`. The strongest place is always 1."""
        logits = Image.fromarray(self.logits[OBSERVATIONS.index(observation)].astype(np.float32))
        smooth = np.asarray(logits.resize((SMOOTH_SIZE, SMOOTH_SIZE), Image.Resampling.BICUBIC))
        heat: NDArray[np.float32] = np.exp(smooth - smooth.max())
        return heat

    def peak(self, observation: str) -> tuple[float, float]:
        """Across and down, in fractions of the picture."""
        row, column = divmod(int(self.heat(observation).argmax()), SMOOTH_SIZE)
        left, top, width, height = self.box
        return left + width * (column + 0.5) / SMOOTH_SIZE, top + height * (row + 0.5) / SMOOTH_SIZE


def left_leads(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    """By how much each map of an upright frontal film favours the patient's left, which is the picture's right."""
    right, left = (np.logaddexp.reduce(half.reshape(len(half), -1), 1) for half in np.split(logits, 2, axis=2))
    leads: NDArray[np.float32] = left - right
    return leads
