"""Any range of pixel values as 256 greys."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def to_grey_levels(values: NDArray[Any]) -> NDArray[np.uint8]:
    low, high = float(values.min()), float(values.max())
    return ((values.astype(np.float32) - low) * (255 / (high - low or 1))).round().astype(np.uint8)
