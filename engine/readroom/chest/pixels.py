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


def without_canvas(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Cut a film out of a wide plain surround, as in a screenshot. A narrow border is usual, and stays."""
    rows, columns = (np.flatnonzero(np.ptp(pixels, axis) > PLAIN_RANGE) for axis in (1, 0))
    if not (len(rows) and len(columns)):
        return pixels
    film = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return film if film.size < CANVAS_BELOW * pixels.size else pixels
