"""Opens a DICOM file however it was saved, and reads its tags as plain values."""

import io
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pydicom import Dataset, uid
from pydicom.charset import convert_encodings, default_encoding
from pydicom.filereader import read_dataset, read_partial
from pydicom.multival import MultiValue

from readroom.errors import InputError, Message
from readroom.intake.limits import LARGEST_FILE_MB, check_size
from readroom.intake.text import decode

UNDEFINED_LENGTH = 0xFFFFFFFF
_PREAMBLE = 128
_PIXEL_TAGS = (0x7FE00008, 0x7FE00009, 0x7FE00010)
_END_OF_FRAGMENTS = b"\xfe\xff\xdd\xe0\0\0\0\0"
_SYNTAX_BY_ENCODING = {(True, True): uid.ImplicitVRLittleEndian, (False, False): uid.ExplicitVRBigEndian}
_FREE_TEXT = ("PatientName", "ReferringPhysicianName", "InstitutionName", "StudyDescription", "ReasonForStudy")


class Header(NamedTuple):
    """A file's tags, with its pixels still encoded."""

    tags: Dataset
    pixels: memoryview
    is_whole: bool
    """Whether there are pixels, and the file does not end inside them."""


def open_dicom(path: Path) -> Dataset:
    """Read the whole of a file."""
    with path.open("rb") as file:
        return _read(file)[0]


def open_header(path: Path) -> Header:
    """Read a file's tags, which succeeds even if its pixels are cut short."""
    with path.open("rb") as file:
        tags, rest = _read(file, lambda tag: tag in _PIXEL_TAGS)
        element = rest.read(
            path.stat().st_size if rest is file else -1
        )  # With no size, a file's bytes are copied twice.
    is_implicit, is_little = tags.original_encoding
    start = 8 if is_implicit else 12
    length = int.from_bytes(element[start - 4 : start], "little" if is_little else "big")
    if length == UNDEFINED_LENGTH:
        end = element.rfind(_END_OF_FRAGMENTS)
        return Header(tags, memoryview(element)[start:end], end > 0)
    return Header(tags, memoryview(element)[start : start + length], 0 < length <= len(element) - start)


def surviving_tags(path: Path) -> Dataset:
    """Read a damaged header up to the last tag that is certain to be whole."""
    seen: list[int] = []
    with suppress(Exception), path.open("rb") as file:
        with suppress(Exception):
            _read(file, lambda tag: bool(seen.append(tag)))  # type: ignore[func-returns-value]
        if seen:
            return _read(file, lambda tag: tag == seen[-1])[0]
    return Dataset()


def _read(file: BinaryIO, stops_at: Callable[[int], bool] = lambda _: False) -> tuple[Dataset, BinaryIO]:
    """The tags, and the stream at the place where reading stopped."""
    file.seek(0)
    head = file.read(1024)
    file.seek(0)
    source = io.BytesIO(bytes(_PREAMBLE) + file.read()) if head.startswith(b"DICM") else file
    if uid.DeflatedExplicitVRLittleEndian.encode() in head:
        _check_inflated_size(source)
    tags = read_partial(source, lambda tag, *_: stops_at(tag), force=True)
    if not tags.file_meta.get("TransferSyntaxUID"):
        implicit, little = map(bool, tags.original_encoding)
        tags.file_meta.TransferSyntaxUID = _SYNTAX_BY_ENCODING.get((implicit, little), uid.ExplicitVRLittleEndian)
    return tags, tags.buffer or source  # type: ignore[return-value]


def _check_inflated_size(file: BinaryIO) -> None:
    """pydicom inflates a deflated file whole, however large that makes it."""
    file.seek(_PREAMBLE + 4)
    read_dataset(file, False, True, stop_when=lambda tag, *_: tag.group != 2)
    inflater, size = zlib.decompressobj(-zlib.MAX_WBITS), 0
    while packed := file.read(1 << 14):
        size += len(inflater.decompress(packed))
        check_size(size, LARGEST_FILE_MB, Message("Unpacked, the file"))
    file.seek(0)


def raw_bytes(tags: Dataset, keyword: str) -> bytes:
    """Return a tag's value as it is stored. That is possible only until the tag is first read as text."""
    value = getattr(tags.get_item(keyword), "value", None)
    return value.rstrip(b" \0") if isinstance(value, bytes) else b""


def guess_character_set(tags: Dataset) -> str:
    """If the header's text is not in the character set that it declares, guess the true one, and return its name.

    Call this before any text is read. It returns nothing for a file that needs no guess.
    """
    written = b"\n".join(raw_bytes(tags, keyword) for keyword in _FREE_TEXT)
    if not re.search(rb"[\x1b\x80-\xff]", written) or _is_declared(written, texts(tags, "SpecificCharacterSet")):
        return ""
    try:
        encoding = decode(written)[1]
    except InputError:
        encoding = "latin-1"
    # pydicom follows ISO 2022 escapes itself, from a list of the sets that may occur.
    encodings = convert_encodings(["", "ISO 2022 IR 87", "ISO 2022 IR 159"]) if b"\x1b" in written else [encoding]
    is_implicit, is_little = tags.original_encoding
    tags.set_original_encoding(is_implicit, is_little, encodings)
    return encoding


def _is_declared(written: bytes, terms: list[str]) -> bool:
    encodings = convert_encodings(terms)
    if len(encodings) > 1 or encodings == [default_encoding]:
        return len(encodings) > 1
    # Any bytes are valid Latin-1, but no text holds its control characters.
    return not re.search("[\x1b\x80-\x9f\ufffd]", written.decode(encodings[0], "replace"))


def texts(tags: Dataset, keyword: str) -> list[str]:
    """Return each of a tag's values."""
    value = tags.get(keyword)
    return [str(one).strip() for one in (value if isinstance(value, MultiValue | list) else [value]) if one is not None]


def text(tags: Dataset, keyword: str) -> str:
    return "\\".join(texts(tags, keyword))


def numbers(tags: Dataset, keyword: str) -> list[float]:
    """Return a tag's numbers. A malformed number reads as a missing one."""
    try:
        return [float(one.replace(",", ".")) for one in texts(tags, keyword)]
    except ValueError:
        return []


def meaning(tags: Dataset, keyword: str) -> str:
    """Return the words for a code sequence."""
    return ", ".join(filter(None, (text(code, "CodeMeaning") for code in tags.get(keyword) or ())))


def person(tags: Dataset, keyword: str) -> str:
    """Return a name with its alphabetic, ideographic and phonetic groups."""
    groups = (" ".join(group.replace("^", " ").split()) for group in text(tags, keyword).split("="))
    return " / ".join(filter(None, groups))


def class_of(tags: Dataset) -> uid.UID:
    """Return the SOP class, which says what kind of object a file holds."""
    return uid.UID(text(tags, "SOPClassUID") or text(getattr(tags, "file_meta", tags), "MediaStorageSOPClassUID"))
