"""A decoded film: its values at full depth for the viewer, and 256 greys for the model."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from readroom.errors import Message

POLARITY_IN_DOUBT = Message(
    "The file's tags disagree on whether bone is white. If it looks like a negative, invert it."
)
POLARITY_UNSTATED = Message("The file does not say whether bone is white. If it looks like a negative, invert it.")
FULL_RANGE = "Full range"
PRESET_PERCENTILES = {"Lung": (5, 65), "Mediastinum": (45, 98), "Bone": (25, 99.8)}
"""A radiograph's values have no unit, so a preset spans part of the film's own histogram."""
BLANK_SHARE = 1 / 8
"""A picture that spans less than this share of the greys looks blank."""
WHOLE = (slice(None), slice(None))
_OUTLIER_SPANS = 2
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

    def curve(self, size: int) -> NDArray[np.float64]:
        """Return the brightness, from 0 to 1, of each value below `size`."""
        return ((np.arange(size) - self.center) / self.width + 0.5).clip(0, 1)

    def table(self, size: int) -> NDArray[np.uint8]:
        """Return the grey of each value below `size`."""
        return to_greys(self.curve(size))


@dataclass(frozen=True, eq=False)
class DisplayImage:
    """A decoded film, with the ways in which it can be shown."""

    values: NDArray[np.uint16]
    """Upright, after the modality LUT and before any window. Bone is high, and padding or a shutter is black."""
    table: NDArray[np.uint8]
    """The grey that the file asks for at each value: `table[values]` is the default picture."""
    window: Window
    """The linear window nearest to `table`, from which a drag starts."""
    windows: tuple[Window, ...]
    """The file's own windows."""
    presets: tuple[Window, ...]
    """Lung, Mediastinum, Bone and Full range."""
    stretched: NDArray[np.uint8]
    """`table`, stretched so that how the film was saved does not matter."""
    notices: tuple[str, ...] = ()
    area: tuple[slice, slice] = WHOLE
    """The rows and columns that lie inside the padding and the shutter."""
    pixel_height: float = 1
    """As a multiple of a pixel's width."""
    overlay: NDArray[np.bool_] | None = None
    """Where the file's overlay planes draw, as for a side marker. The model does not see them."""

    @property
    def greys(self) -> NDArray[np.uint8]:
        """What the model gets: `area` of the picture through `stretched`. It is made anew each time."""
        return look_up(self.stretched, self.values[self.area])

    def render(self, window: Window | None = None) -> NDArray[np.uint8]:
        """Return the picture in 256 greys, through `window` or else as the file asks."""
        return look_up(window.table(len(self.table)) if window else self.table, self.marked_values())

    def marked_values(self) -> NDArray[np.uint16]:
        """Return `values` with the overlay drawn in white."""
        return self.values if self.overlay is None else np.where(self.overlay, self.values.max(), self.values)


def display_image(
    values: NDArray[np.uint16],
    curve: NDArray[np.float64] | None = None,
    windows: tuple[Window, ...] = (),
    notices: tuple[str, ...] = (),
    area: tuple[slice, slice] = WHOLE,
) -> DisplayImage:
    """Prepare a film for the viewer and the model.

    `curve` gives each value's brightness from 0 to 1. Without it, the default picture spans the anatomy's values.
    """
    anatomy, size = values[area], int(values.max()) + 1
    low, high = _anatomy_range(anatomy)
    spans = np.percentile(sample(anatomy), list(PRESET_PERCENTILES.values()))
    presets = tuple(Window.between(name, *span) for name, span in zip(PRESET_PERCENTILES, spans, strict=True))
    full = Window.between(FULL_RANGE, low, high)
    if curve is None:
        curve, window = full.curve(size), full
    else:
        window = next((one for one in windows if np.array_equal(one.curve(size), curve)), _nearest(to_greys(curve)))
    darkest, brightest = curve[low : high + 1].min(), curve[low : high + 1].max()
    # Stretching a blank picture would pass its noise off as anatomy.
    stretched = curve if brightest - darkest < BLANK_SHARE else (curve - darkest) / (brightest - darkest)
    return DisplayImage(values, to_greys(curve), window, windows, (*presets, full), to_greys(stretched), notices, area)


def usual_range(values: NDArray[np.uint16]) -> tuple[int, int]:
    """Return the values between which all but the darkest and the brightest hundredth of a film lie."""
    low, high = np.percentile(sample(values), [1, 99])
    return int(low), int(high)


def _anatomy_range(values: NDArray[np.uint16]) -> tuple[int, int]:
    """The lowest and highest values, without a burnt-in label or a dead pixel that lies far beyond all the others."""
    lowest, highest = int(values.min()), int(values.max())
    low, high = usual_range(values)
    least, most = low - _OUTLIER_SPANS * (high - low), high + _OUTLIER_SPANS * (high - low)
    if low == high or least <= lowest <= highest <= most:
        return lowest, highest
    return int(values.min(where=values >= least, initial=low)), int(values.max(where=values <= most, initial=high))


def _nearest(table: NDArray[np.uint8]) -> Window:
    changes = np.flatnonzero(np.diff(table))
    return Window.between("", *((changes[0], changes[-1] + 1) if len(changes) else (0, len(table) - 1)))


def sample(values: NDArray[np.uint16]) -> NDArray[np.uint16]:
    return values[:: len(values) // _SAMPLES + 1, :: values.shape[1] // _SAMPLES + 1]


def to_greys(shares: NDArray[np.floating[Any]]) -> NDArray[np.uint8]:
    return np.asarray(np.rint(shares.clip(0, 1) * 255), np.uint8)


def look_up(table: NDArray[Any], values: NDArray[np.uint16]) -> NDArray[Any]:
    """Return `table[values]`. It works in strips, because NumPy's 64-bit indices for a film would outgrow the cache."""
    found = np.empty(values.shape, table.dtype)
    rows = _PIXELS_IN_CACHE // values.shape[1] + 1
    for top in range(0, len(values), rows):
        table.take(values[top : top + rows], out=found[top : top + rows], mode="clip")
    return found
