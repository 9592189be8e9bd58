"""JPG and PNG pixels."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from readroom.intake.display import DisplayImage, display_image
from readroom.intake.faults import explaining
from readroom.intake.limits import check_pixel_count, too_many_pixels

_AS_SAVED = np.arange(256, dtype=np.uint8)
_LOW_BYTES = {"RGB;16B": "RGB;16L", "RGBA;16B": "RGBA;16L"}


def read_picture(path: Path, inverted: bool) -> DisplayImage:
    with explaining("It is not a whole JPG or PNG image."):
        try:
            values, is_deep = _read_values(path)
        except Image.DecompressionBombError:
            raise too_many_pixels() from None
    if not is_deep:
        return display_image(255 - values if inverted else values, _AS_SAVED)
    # A label burnt in at full white must not darken a film that uses only 12 of the 16 bits.
    brightest = values.max(where=values < 0xFFFF, initial=1)
    values = values.clip(max=brightest) if brightest < 0x8000 else values
    return display_image(values.max() - values if inverted else values)


def _read_values(path: Path) -> tuple[NDArray[np.uint16], bool]:
    """The values, and whether they have more than 8 bits."""
    with Image.open(path, formats=["JPEG", "PNG"]) as picture:
        check_pixel_count(picture.width * picture.height)
        low_bytes = _LOW_BYTES.get(str(picture.tile[0].args))
        ImageOps.exif_transpose(picture, in_place=True)
        if picture.mode[0] == "I":
            # Pillow's own conversion clips 16-bit grey to white.
            return np.asarray(picture, np.uint16), True
        values = np.asarray(_on_black(picture), np.uint16)
    if not low_bytes:
        return values, False
    # Of 16-bit colour Pillow keeps the high bytes, which hold only 4 bits of a 12-bit film.
    with Image.open(path, formats=["PNG"]) as low:
        low.tile = [low.tile[0]._replace(args=low_bytes)]
        ImageOps.exif_transpose(low, in_place=True)
        low_values = np.asarray(low.convert("L"))
    opaque = np.asarray(picture.getchannel("A")) > 0 if picture.mode == "RGBA" else True
    return (values << 8 | low_values * opaque).astype(np.uint16), True


def _on_black(picture: Image.Image) -> Image.Image:
    """What lies under a transparent pixel is arbitrary, and often white."""
    if not picture.has_transparency_data:
        return picture.convert("L")
    clear, black = picture.convert("RGBA"), Image.new("L", picture.size)
    black.paste(clear.convert("L"), mask=clear)
    return black
