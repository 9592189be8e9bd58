"""Films as the encoder sees them."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

FILM_SIZE = 256
FEATURES = 1024
PLAIN_RANGE = 3
CANVAS_BELOW = 0.65


def model_input(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Squash the whole film to a square, as the training films were."""
    return np.asarray(Image.fromarray(pixels).resize((FILM_SIZE, FILM_SIZE), Image.Resampling.LANCZOS))


def film_area(pixels: NDArray[np.uint8]) -> tuple[slice, slice]:
    """The rows and columns inside a wide plain surround, as in a screenshot. A narrow border is usual, and stays."""
    rows, columns = (np.flatnonzero(np.ptp(pixels, axis) > PLAIN_RANGE) for axis in (1, 0))
    if len(rows) and len(columns):
        area = slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)
        if pixels[area].size < CANVAS_BELOW * pixels.size:
            return area
    return slice(0, pixels.shape[0]), slice(0, pixels.shape[1])
