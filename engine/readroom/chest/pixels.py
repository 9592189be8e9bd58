"""Films as the encoder sees them."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

FILM_SIZE = 256
FEATURES = 1024


def model_input(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Squash the whole film to a square, as the training films were."""
    return np.asarray(Image.fromarray(pixels).resize((FILM_SIZE, FILM_SIZE), Image.Resampling.LANCZOS))
