"""What a file is: by its content where the format has a signature, since names are lost and mistyped."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from pathlib import Path
from zipfile import ZipFile

from readroom.errors import InputError, Message
from readroom.intake.faults import NothingToRead, explaining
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
    HL7 = auto()


_SUFFIXES = {
    Kind.DICOM: (".dcm", ".dicom"),
    Kind.PICTURE: (".jpg", ".jpeg", ".png"),
    Kind.TEXT: (".txt", ".text", ".md"),
    Kind.WORD: (".docx",),
    Kind.PDF: (".pdf",),
    Kind.CSV: (".csv", ".tsv"),
    Kind.WORKBOOK: (".xlsx", ".xlsm", ".xls"),
    Kind.RECORDS: (".jsonl", ".json"),
    Kind.HL7: (".hl7",),
}
KIND_BY_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes}
SUFFIXES = tuple(KIND_BY_SUFFIX)
TABLE_SUFFIXES = _SUFFIXES[Kind.CSV] + _SUFFIXES[Kind.WORKBOOK]
_UNREAD = Message("Readroom reads DICOM, JPG, PNG, TXT, DOCX, PDF, CSV, XLSX, JSON and HL7, and this is none of them.")
_HL7 = re.compile(rb"[\s\xef\xbb\xbf\xff\xfe]*(FHS|BHS|MSH)[^\w\s]{4}")
_WORKSPACE_NAME = re.compile(r"\.readroom\b")
_WORKSPACE_SIDE_FILES = ("-lock", "-wal", "-shm", "-journal", "-writing")
_held_open: list[list[os.stat_result]] = []
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = (b"{\\rtf", b"GIF8", b"II*\0", b"MM\0*", b"\x1f\x8b", b"\x7fELF", b"MZ\x90")


@contextmanager
def holding_open(workspace: Path) -> Iterator[None]:
    """Have `is_workspace_file` know an open workspace's files under any other name, such as a hard link."""
    paths = (Path(f"{workspace}{ending}") for ending in ("", *_WORKSPACE_SIDE_FILES))
    _held_open.append(files := [path.stat() for path in paths if path.exists()])
    try:
        yield
    finally:
        _held_open.remove(files)


def is_workspace_file(path: Path) -> bool:
    """Tell a workspace and its side files without opening them, since closing one drops SQLite's locks on it."""
    with suppress(OSError):
        status = path.stat()
        if status.st_ino and any(os.path.samestat(status, held) for files in list(_held_open) for held in files):
            return True
    real = path
    with suppress(OSError):  # Not every drive on Windows can say where a path leads.
        real = Path(os.path.realpath(path))
    if _WORKSPACE_NAME.search(real.name) and real.suffix.lower() not in KIND_BY_SUFFIX and not os.path.isdir(real):
        return True
    databases = {str(real).removesuffix(ending) for ending in ("", *_WORKSPACE_SIDE_FILES)}
    databases |= {str(real.parent).removesuffix("-inbox")} if real.parent.name.endswith("-inbox") else set()
    return any(os.path.lexists(database + ending) for database in databases for ending in ("-lock", "-shm"))


def kind_of(path: Path) -> Kind:
    """Return what a file is, or raise an `InputError` that says why Readroom cannot read it."""
    head = _head(path)
    suffix = path.suffix.lower()
    named = KIND_BY_SUFFIX.get(suffix)
    if head[128:132] == b"DICM" or head.startswith((b"\x08\x00", b"\x02\x00", b"\x00\x08\x00", b"DICM\x02\x00")):
        return Kind.DICOM
    if _HL7.match(head.replace(b"\0", b"")):
        return Kind.HL7
    if head.startswith((b"\xff\xd8\xff", b"\x89PNG")):
        return Kind.PICTURE
    if head.lstrip().startswith(b"%PDF-") or (named == Kind.PDF and b"%PDF-" in head):
        return Kind.PDF
    if head.startswith(b"PK\x03\x04"):
        return _zipped_kind(path)
    if head.startswith(_OLD_OFFICE):
        if named == Kind.WORKBOOK:
            return Kind.WORKBOOK
        raise InputError(
            "It is an old or password-protected Office file. Save it as DOCX or XLSX, with no password.",
            code="protected_file",
        )
    if b"MSH|^~" in head.replace(b"\0", b"") and named in (None, Kind.TEXT, Kind.HL7):
        return Kind.HL7
    if head.startswith(_OTHER_FORMATS) or (suffix and not named):
        raise InputError(_UNREAD, code="unsupported_format")
    if named in (Kind.WORD, Kind.PDF, Kind.WORKBOOK, Kind.HL7):
        cause = Message("It is named {suffix}, but its content is not in that format.", suffix=suffix)
        advice = [Message("If Excel opens it, save it from there as XLSX.")] * (named == Kind.WORKBOOK)
        raise InputError(Message.joined([cause, *advice]), code="unsupported_format")
    return named or Kind.TEXT


def _head(path: Path) -> bytes:
    with explaining(Message("The name is not valid.")):
        if is_workspace_file(path):
            raise NothingToRead("It is part of a Readroom workspace, not an image or a report.", code="nothing_to_read")
        if os.path.isdir(path):
            os.listdir(path)
            raise InputError("The folder has no files that Readroom reads.", code="empty_file")
        size = path.stat().st_size
        if not size:
            raise InputError("The file is empty.", code="empty_file")
        check_size(size, LARGEST_FILE_MB)
        with path.open("rb") as file:
            return file.read(1024)


def _zipped_kind(path: Path) -> Kind:
    with explaining(Message("It is a DOCX, XLSX or ZIP file that is damaged or cut short.")), ZipFile(path) as archive:
        names = archive.namelist()
    if any(map(MAIN_PART.fullmatch, names)):
        return Kind.WORD
    if "xl/workbook.xml" in names:
        return Kind.WORKBOOK
    is_archive = path.suffix.lower() == ".zip"
    raise InputError(
        Message("It is a ZIP archive. Unpack it, and open the folder.") if is_archive else _UNREAD,
        code="unsupported_format",
    )
