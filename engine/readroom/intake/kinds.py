"""What a file is: by its content where the format has a signature, since names are lost and mistyped."""

import os
from enum import Enum, auto
from pathlib import Path
from zipfile import ZipFile

from readroom.errors import InputError
from readroom.intake.faults import explaining
from readroom.intake.limits import LARGEST_FILE_MB, check_size
from readroom.intake.word import MAIN_PART


class Kind(Enum):
    DICOM = auto()
    PICTURE = auto()
    TEXT = auto()
    WORD = auto()
    PDF = auto()
    CSV = auto()
    WORKBOOK = auto()
    RECORDS = auto()


class NothingToRead(InputError):
    """A sound file with no image or report in it. In a folder it is passed over."""


_SUFFIXES = {
    Kind.DICOM: (".dcm", ".dicom"),
    Kind.PICTURE: (".jpg", ".jpeg", ".png"),
    Kind.TEXT: (".txt", ".text", ".md"),
    Kind.WORD: (".docx",),
    Kind.PDF: (".pdf",),
    Kind.CSV: (".csv", ".tsv"),
    Kind.WORKBOOK: (".xlsx", ".xlsm", ".xls"),
    Kind.RECORDS: (".jsonl", ".json"),
}
KIND_BY_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes}
SUFFIXES = tuple(KIND_BY_SUFFIX)
TABLE_SUFFIXES = _SUFFIXES[Kind.CSV] + _SUFFIXES[Kind.WORKBOOK]
_UNREAD = "Readroom reads DICOM, JPG, PNG, TXT, DOCX, PDF, CSV, XLSX and JSON, and this is none of them."
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = (b"{\\rtf", b"GIF8", b"II*\0", b"MM\0*", b"\x1f\x8b", b"\x7fELF", b"MZ\x90")


def kind_of(path: Path) -> Kind:
    head = _head(path)
    suffix = path.suffix.lower()
    named = KIND_BY_SUFFIX.get(suffix)
    if head[128:132] == b"DICM" or head.startswith((b"\x08\x00", b"\x02\x00", b"\x00\x08\x00", b"DICM\x02\x00")):
        return Kind.DICOM
    if head.startswith((b"\xff\xd8\xff", b"\x89PNG")):
        return Kind.PICTURE
    if head.lstrip().startswith(b"%PDF-") or (named == Kind.PDF and b"%PDF-" in head):
        return Kind.PDF
    if head.startswith(b"PK\x03\x04"):
        return _zipped_kind(path)
    if head.startswith(_OLD_OFFICE):
        if named == Kind.WORKBOOK:
            return Kind.WORKBOOK
        raise InputError("It is an old or password-protected Office file. Save it as DOCX or XLSX, with no password.")
    if head.startswith(_OTHER_FORMATS) or (suffix and not named):
        raise InputError(_UNREAD)
    if named in (Kind.WORD, Kind.PDF, Kind.WORKBOOK):
        raise InputError(f"It is named {suffix}, but its content is not in that format.")
    return named or Kind.TEXT


def _head(path: Path) -> bytes:
    with explaining("The name is not valid."):
        if os.path.isdir(path):
            os.listdir(path)
            raise InputError("The folder has no files that Readroom reads.")
        size = path.stat().st_size
        if not size:
            raise InputError("The file is empty.")
        check_size(size, LARGEST_FILE_MB)
        with path.open("rb") as file:
            return file.read(1024)


def _zipped_kind(path: Path) -> Kind:
    with explaining("It is a DOCX, XLSX or ZIP file that is damaged or cut short."), ZipFile(path) as archive:
        names = archive.namelist()
    if any(map(MAIN_PART.fullmatch, names)):
        return Kind.WORD
    if "xl/workbook.xml" in names:
        return Kind.WORKBOOK
    raise InputError("It is a ZIP archive. Unpack it, and open the folder." if path.suffix == ".zip" else _UNREAD)
