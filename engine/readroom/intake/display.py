"""A decoded film: its values at full depth for the viewer, and 256 greys for the model."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

POLARITY_IN_DOUBT = "The file's tags disagree on whether bone is white. If it looks like a negative, invert it."
FULL_RANGE = "Full range"
PRESET_PERCENTILES = {"Lung": (5, 65), "Mediastinum": (45, 98), "Bone": (25, 99.8)}
"""A radiograph's values have no unit, so a preset spans part of the film's own histogram."""
BLANK_RANGE = 32
_SAMPLES = 256
_PIXELS_IN_CACHE = 1 << 17


@dataclass(frozen=True)
class Window:
    """A linear window, in the units of `DisplayImage.values`."""

    name: str
    center: float
    width: float

    @classmethod
    def between(cls, name: str, low: float, high: float) -> "Window":
        return cls(name, float(low + high) / 2, max(float(high - low), 1.0))

    def table(self, size: int) -> NDArray[np.uint8]:
        """The grey of each value below `size`."""
        return to_greys((np.arange(size) - self.center) / self.width + 0.5)


@dataclass(frozen=True, eq=False)
class DisplayImage:
    values: NDArray[np.uint16]
    """Upright, after the modality LUT and before any window. Bone is high."""
    table: NDArray[np.uint8]
    """The grey that the file asks for at each value: `table[values]` is the default picture."""
    window: Window
    """The linear window nearest to `table`, from which a drag starts."""
    windows: tuple[Window, ...]
    """The file's own windows."""
    presets: tuple[Window, ...]
    """Lung, Mediastinum, Bone and Full range."""
    greys: NDArray[np.uint8]
    """What the model gets: the default picture, stretched so that how the film was saved does not matter."""
    notices: tuple[str, ...] = ()

    def render(self, window: Window | None = None) -> NDArray[np.uint8]:
        return look_up(window.table(len(self.table)) if window else self.table, self.values)


def display_image(
    values: NDArray[np.uint16],
    table: NDArray[np.uint8] | None = None,
    windows: tuple[Window, ...] = (),
    notices: tuple[str, ...] = (),
) -> DisplayImage:
    """Without a `table`, the default picture spans the values' own range."""
    low, high = int(values.min()), int(values.max())
    full = Window.between(FULL_RANGE, low, high)
    spans = np.percentile(sample(values), list(PRESET_PERCENTILES.values()))
    presets = (*(Window.between(name, *span) for name, span in zip(PRESET_PERCENTILES, spans, strict=True)), full)
    if table is None:
        table, window = full.table(high + 1), full
    else:
        window = next((one for one in windows if np.array_equal(one.table(len(table)), table)), _nearest(table))
    darkest, brightest = int(table[low : high + 1].min()), int(table[low : high + 1].max())
    # Stretching a blank picture would pass its noise off as anatomy.
    blank = brightest - darkest < BLANK_RANGE
    stretched = table if blank else Window.between("", darkest, brightest).table(256)[table]
    return DisplayImage(values, table, window, windows, presets, look_up(stretched, values), notices)


def _nearest(table: NDArray[np.uint8]) -> Window:
    changes = np.flatnonzero(np.diff(table))
    return Window.between("", *((changes[0], changes[-1] + 1) if len(changes) else (0, len(table) - 1)))


def sample(values: NDArray[np.uint16]) -> NDArray[np.uint16]:
    return values[:: len(values) // _SAMPLES + 1, :: values.shape[1] // _SAMPLES + 1]


def to_greys(shares: NDArray[np.floating[Any]]) -> NDArray[np.uint8]:
    return np.asarray(np.rint(shares.clip(0, 1) * 255), np.uint8)


def look_up(table: NDArray[Any], values: NDArray[np.uint16]) -> NDArray[Any]:
    """`table[values]`, in strips: NumPy widens indices to 64 bits, which for a whole film would outgrow the cache."""
    found = np.empty(values.shape, table.dtype)
    rows = _PIXELS_IN_CACHE // values.shape[1] + 1
    for top in range(0, len(values), rows):
        table.take(values[top : top + rows], out=found[top : top + rows], mode="clip")
    return found
