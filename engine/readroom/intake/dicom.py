"""DICOM files: their place in a study, and their pixels."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pydicom
from numpy.typing import NDArray
from pydicom.pixels import apply_color_lut, apply_modality_lut, apply_voi_lut, get_decoder, pixel_array

from readroom.errors import InputError
from readroom.intake.grey import to_grey_levels
from readroom.intake.limits import check_pixel_count
from readroom.study import CHANGED, Film, Identity, Study, file_stamp

INDICATION_TAGS = ("ReasonForStudy", "ReasonForTheRequestedProcedure", "AdditionalPatientHistory")
COMPRESSIONS = {
    "JPEG": pydicom.uid.JPEGBaseline8Bit,
    "JPEG Lossless": pydicom.uid.JPEGLosslessSV1,
    "JPEG-LS": pydicom.uid.JPEGLSLossless,
    "JPEG 2000": pydicom.uid.JPEG2000,
    "RLE": pydicom.uid.RLELossless,
}


def available_decoders() -> dict[str, bool]:
    return {name: get_decoder(syntax).is_available for name, syntax in COMPRESSIONS.items()}


def read_header(id: str, path: Path) -> Study:
    """The one-film study that this file describes."""
    with _explaining("Its DICOM header is damaged."):
        tags = pydicom.dcmread(path, stop_before_pixels=True, force=True)
        if "Rows" not in tags:
            raise InputError("It is not a DICOM image.")

        def text(keyword: str) -> str:
            return str(tags.get(keyword) or "").strip()

        identity = Identity(
            text("StudyInstanceUID"),
            text("PatientID"),
            text("PatientName").replace("^", " ").replace("=", " / ").strip(),
            text("AccessionNumber"),
            re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text("StudyDate")),
            _age_years(text("PatientAge"), text("PatientBirthDate"), text("StudyDate")),
        )
        indication = next(filter(None, map(text, INDICATION_TAGS)), "")
        film = Film(path, True, text("Modality"), text("ViewPosition"), text("SOPInstanceUID"), file_stamp(path))
        return Study(id, (film,), indication, identity)


def _age_years(age: str, born: str, examined: str) -> int | None:
    if stated := re.fullmatch(r"(\d+)([DWMY])", age):
        return int(stated[1]) // {"D": 365, "W": 52, "M": 12, "Y": 1}[stated[2]]
    # Anonymisers often set both dates to the same day.
    dated = re.fullmatch(r"\d{16}", born + examined) and born < examined
    return (int(examined) - int(born)) // 10_000 if dated else None


def read_dicom_pixels(film: Film) -> NDArray[np.uint8]:
    """The first frame after the modality LUT, the first window, and inversion, in that order (PS3.4 N.2)."""
    with _explaining("It cannot be read as DICOM."):
        tags = pydicom.dcmread(film.path, force=True)
        if film.instance_uid and film.instance_uid != tags.get("SOPInstanceUID"):
            raise InputError(CHANGED)
        check_pixel_count(tags.Rows * tags.Columns)
        if "TransferSyntaxUID" not in tags.file_meta:
            implicit, _ = tags.original_encoding
            syntax = pydicom.uid.ImplicitVRLittleEndian if implicit else pydicom.uid.ExplicitVRLittleEndian
            tags.file_meta.TransferSyntaxUID = syntax
    with _explaining(f"Its pixels ({tags.file_meta.TransferSyntaxUID.name}) are cut short or cannot be decoded."):
        stored = pixel_array(tags, index=0)
        if tags.PhotometricInterpretation == "PALETTE COLOR":
            stored = apply_color_lut(stored, tags)
        if stored.ndim == 3:
            return to_grey_levels(stored.mean(2))
        if stored.itemsize > 2:
            return _present(stored, tags)
        # Presenting each possible value once is far quicker than presenting each pixel.
        lowest = int(stored.min())
        greys = _present(np.arange(lowest, int(stored.max()) + 1).astype(stored.dtype), tags)
        return greys[stored.astype(np.int32) - lowest]


def _present(stored: NDArray[np.integer], tags: pydicom.Dataset) -> NDArray[np.uint8]:
    values = apply_modality_lut(stored, tags)
    if "VOILUTSequence" in tags:
        values = values.astype(np.int32)
    has_window = np.ravel(tags.get("WindowWidth") or 0)[0] >= 1
    greys = to_grey_levels(apply_voi_lut(values, tags) if has_window or tags.get("VOILUTSequence") else values)
    # MONOCHROME1 and an INVERSE shape describe the same inversion.
    inverted = tags.PhotometricInterpretation == "MONOCHROME1" or tags.get("PresentationLUTShape") == "INVERSE"
    return 255 - greys if inverted else greys


@contextmanager
def _explaining(cause: str) -> Iterator[None]:
    """pydicom's warnings and errors quote tag values, which are patient data, so none is passed on."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{error.strerror}." if isinstance(error, OSError) and error.strerror else cause) from None
