"""DICOM's lookup tables and windows (PS3.3 C.11.1 and C.11.2), as functions of a pixel's value."""

import math
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray
from pydicom import Dataset

from readroom.intake.dicom import numbers, text, texts
from readroom.intake.display import Window


@dataclass(frozen=True)
class Lut:
    """pydicom's own functions overflow on an 8-bit table, and refuse a 12-bit modality table."""

    first: int
    entries: NDArray[np.uint16]
    bits: int

    def __call__(self, values: NDArray[np.float64]) -> NDArray[np.uint16]:
        return self.entries.take(np.rint(values).astype(np.intp) - self.first, mode="clip")

    @property
    def white(self) -> int:
        """Some devices declare 16 bits and fill 12, or the reverse."""
        used = int(self.entries.max()).bit_length()
        return (1 << (self.bits if 0 <= self.bits - used <= 1 else used)) - 1


def read_lut(tags: Dataset, keyword: str) -> Lut | None:
    """The sequence's first table, if it is whole and not constant."""
    try:
        item = tags[keyword][0]
        count, first, bits = item.LUTDescriptor
        count, data = count % 0x10000 or 0x10000, item.LUTData
        if isinstance(data, bytes):
            word = "<u2" if tags.file_meta.TransferSyntaxUID.is_little_endian else ">u2"
            data = np.frombuffer(data, "u1" if bits == 8 and len(data) <= count + 1 else word)
        entries = np.asarray(data)[:count].astype(np.uint16)
    except (AttributeError, LookupError, TypeError, ValueError):
        return None
    if first >= 0x8000 and tags.get("PixelRepresentation"):
        first -= 0x10000
    return Lut(first, entries, bits) if len(entries) == count and np.ptp(entries) else None


def read_windows(tags: Dataset) -> list[Window]:
    """In the modality's units."""
    pairs = list(zip(numbers(tags, "WindowCenter"), numbers(tags, "WindowWidth"), strict=False))
    names = texts(tags, "WindowCenterWidthExplanation")[: len(pairs)]
    # The default function, LINEAR, counts whole values.
    whole = text(tags, "VOILUTFunction") not in ("LINEAR_EXACT", "SIGMOID")
    return [
        Window(name or f"Window {number}", center - whole / 2, max(width - whole, 1e-6))
        for number, ((center, width), name) in enumerate(zip_longest(pairs, names), start=1)
        if math.isfinite(center + width) and (width >= 1 if whole else width > 0)
    ]
