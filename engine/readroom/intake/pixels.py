"""A film's pixels as they should be seen: 8-bit grey, upright, bone white. Viewer and model share them."""

import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from readroom.errors import InputError
from readroom.intake.grey import to_grey_levels
from readroom.intake.limits import check_pixel_count, too_many_pixels
from readroom.study import CHANGED, Film, file_stamp


def read_pixels(film: Film) -> NDArray[np.uint8]:
    try:
        if film.stamp and film.path.exists() and file_stamp(film.path) != film.stamp:
            raise InputError(CHANGED)
        if not film.is_dicom:
            return _read_picture(film.path)
        from readroom.intake.dicom import read_dicom_pixels  # pydicom is slow to import.

        return read_dicom_pixels(film)
    except InputError as error:
        raise InputError(f"{film.path.name}: {error}") from error


def _read_picture(path: Path) -> NDArray[np.uint8]:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=["JPEG", "PNG"]) as picture:
            check_pixel_count(picture.width * picture.height)
            upright = ImageOps.exif_transpose(picture)
            # Pillow's own conversion clips 16-bit grey to white.
            return _deep_grey(np.asarray(upright)) if upright.mode[0] == "I" else np.asarray(upright.convert("L"))
    except Image.DecompressionBombError as error:
        raise too_many_pixels() from error
    except (OSError, SyntaxError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "It is not a whole JPG or PNG image"
        raise InputError(f"{cause}.") from error


def _deep_grey(values: NDArray[np.integer]) -> NDArray[np.uint8]:
    """A label burnt in at full white must not darken a film that uses only 12 of the 16 bits."""
    brightest = values.max(where=values < 0xFFFF, initial=1)
    return to_grey_levels(values.clip(max=brightest) if brightest < 0x8000 else values)
