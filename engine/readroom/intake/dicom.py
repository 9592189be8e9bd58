"""Opens a DICOM file however it was saved."""

import io
import zlib
from pathlib import Path
from typing import BinaryIO

import pydicom
from pydicom import Dataset, uid
from pydicom.filereader import read_dataset
from pydicom.multival import MultiValue
from pydicom.pixels import get_decoder

from readroom.intake.decoders import plugin_for
from readroom.intake.limits import LARGEST_FILE_MB, check_size

COMPRESSIONS = {
    "JPEG": uid.JPEGBaseline8Bit,
    "JPEG Lossless": uid.JPEGLosslessSV1,
    "JPEG-LS": uid.JPEGLSLossless,
    "JPEG 2000": uid.JPEG2000,
    "RLE": uid.RLELossless,
}
_PREAMBLE = 128
_SYNTAX_BY_ENCODING = {(True, True): uid.ImplicitVRLittleEndian, (False, False): uid.ExplicitVRBigEndian}


def available_decoders() -> dict[str, bool]:
    return {name: plugin_for(syntax) in get_decoder(syntax).available_plugins for name, syntax in COMPRESSIONS.items()}


def open_dicom(path: Path, with_pixels: bool) -> Dataset:
    with path.open("rb") as file:
        head = file.read(1024)
        file.seek(0)
        source: BinaryIO = io.BytesIO(bytes(_PREAMBLE) + file.read()) if head.startswith(b"DICM") else file
        if uid.DeflatedExplicitVRLittleEndian.encode() in head:
            _check_inflated_size(source)
        tags = pydicom.dcmread(source, stop_before_pixels=not with_pixels, force=True)
    if not tags.file_meta.get("TransferSyntaxUID"):
        implicit, little = map(bool, tags.original_encoding)
        tags.file_meta.TransferSyntaxUID = _SYNTAX_BY_ENCODING.get((implicit, little), uid.ExplicitVRLittleEndian)
    return tags


def _check_inflated_size(file: BinaryIO) -> None:
    """pydicom inflates a deflated file whole, however large that makes it."""
    file.seek(_PREAMBLE + 4)
    read_dataset(file, False, True, stop_when=lambda tag, *_: tag.group != 2)
    inflater, size = zlib.decompressobj(-zlib.MAX_WBITS), 0
    while packed := file.read(1 << 14):
        size += len(inflater.decompress(packed))
        check_size(size, LARGEST_FILE_MB, "Unpacked, the file")
    file.seek(0)


def texts(tags: Dataset, keyword: str) -> list[str]:
    """Each of a tag's values."""
    value = tags.get(keyword)
    return [str(one).strip() for one in (value if isinstance(value, MultiValue | list) else [value]) if one is not None]


def text(tags: Dataset, keyword: str) -> str:
    return "\\".join(texts(tags, keyword))


def numbers(tags: Dataset, keyword: str) -> list[float]:
    """A malformed number reads as a missing one."""
    try:
        return [float(one.replace(",", ".")) for one in texts(tags, keyword)]
    except ValueError:
        return []


def meaning(tags: Dataset, keyword: str) -> str:
    """The words for a code sequence."""
    return ", ".join(filter(None, (text(code, "CodeMeaning") for code in tags.get(keyword) or ())))


def person(tags: Dataset, keyword: str) -> str:
    """A name with its alphabetic, ideographic and phonetic groups."""
    groups = (" ".join(group.replace("^", " ").split()) for group in text(tags, keyword).split("="))
    return " / ".join(filter(None, groups))
