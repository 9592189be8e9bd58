"""Finds the files under some paths and reads each as what it is."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from readroom.errors import InputError, explain
from readroom.intake.inputs import Failure, Input
from readroom.intake.jsonl import read_jsonl
from readroom.intake.limits import LARGEST_FILE_MB, LONGEST_TEXT, too_long
from readroom.intake.text import decode, plain_document
from readroom.job import Progress, no_progress
from readroom.study import Film, Identity, Study, file_stamp, join_studies

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png")
DICOM_SUFFIXES = (".dcm", ".dicom")
TEXT_SUFFIXES = (".txt", ".text", ".md")
SUFFIXES = (*DICOM_SUFFIXES, *PICTURE_SUFFIXES, *TEXT_SUFFIXES, ".jsonl")
_HOUSEKEEPING = frozenset({"dicomdir", "thumbs.db", "desktop.ini", "__macosx"})


def read_inputs(
    paths: Iterable[Path | str], encoding: str | None = None, progress: Progress = no_progress
) -> list[Input]:
    """Every input under `paths`, in order. DICOM files group by study. Pixels are read later, when needed."""
    files = [found for path in paths for found in _files(Path(path))]
    inputs: list[Input] = []
    places: dict[Identity, tuple[int, Study]] = {}
    for done, (id, path) in enumerate(files):
        progress(done / len(files))
        try:
            found = _read_file(id, path, encoding)
        except Exception as error:
            found = Failure(id, f"{path.name}: {explain(error)}")
        if isinstance(found, Study) and found.identity.study_uid:
            place, first = places.get(found.identity, (len(inputs), found))
            places[found.identity] = place, join_studies([first, found])
            inputs[place : place + 1] = [places[found.identity][1]]
        else:
            inputs += found if isinstance(found, list) else [found]
    return inputs


def _files(path: Path) -> Iterator[tuple[str, Path]]:
    """Each file with its id: its path below the folder that was given, without a known suffix."""
    below = sorted(_walk(path)) if os.path.isdir(path) else []
    for file in below or [path]:
        name = file.relative_to(path) if below else Path(path.name)
        yield (name.with_suffix("") if name.suffix.lower() in SUFFIXES else name).as_posix(), file


def _walk(folder: Path) -> list[Path]:
    def wanted(name: str) -> bool:
        return not name.startswith(".") and name.lower() not in _HOUSEKEEPING

    found: list[Path] = []
    # A folder that cannot be listed is kept, to fail in its turn with the cause.
    for parent, folders, names in os.walk(folder, onerror=lambda error: found.append(Path(error.filename))):
        folders[:] = filter(wanted, folders)
        found.extend(Path(parent, name) for name in names if wanted(name))
    return found


def _read_file(id: str, path: Path, encoding: str | None) -> Input | list[Input]:
    kind = _kind(path)
    if kind in ("dicom", "picture"):
        return _image_study(id, path, kind)
    if kind == "jsonl":
        return list(read_jsonl(path, encoding, _listed_image)) or Failure(id, f"{path.name}: The file is empty.")
    if path.stat().st_size > 4 * LONGEST_TEXT:
        raise too_long()
    return plain_document(id, decode(path.read_bytes(), encoding))


def _listed_image(id: str, path: Path) -> Study:
    try:
        return _image_study(id, path, _kind(path))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def _image_study(id: str, path: Path, kind: str) -> Study:
    if kind != "dicom":
        return Study(id, (Film(path, stamp=file_stamp(path)),))
    from readroom.intake.dicom import read_header  # pydicom is slow to import.

    return read_header(id, path)


def _kind(path: Path) -> str:
    """By content where the format has a signature, since hospital CDs drop extensions."""
    try:
        if os.path.isdir(path):
            os.listdir(path)
            raise InputError("The folder has no files.")
        size = path.stat().st_size
        if not size:
            raise InputError("The file is empty.")
        if size > LARGEST_FILE_MB * 1_000_000:
            raise InputError(f"The file is over the limit of {LARGEST_FILE_MB} MB.")
        with path.open("rb") as file:
            head = file.read(132)
    except (OSError, ValueError) as error:
        raise InputError(f"{getattr(error, 'strerror', 'The name is not valid')}.") from error
    suffix = path.suffix.lower()
    if head[128:] == b"DICM" or head.startswith((b"\x08\x00", b"\x02\x00")):
        return "dicom"
    if head.startswith((b"\xff\xd8\xff", b"\x89PNG")) or suffix in PICTURE_SUFFIXES:
        return "picture"
    if suffix in DICOM_SUFFIXES:
        return "dicom"
    if suffix == ".jsonl":
        return "jsonl"
    if suffix in ("", *TEXT_SUFFIXES) and not head.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf")):
        return "text"
    raise InputError(
        "Readroom reads DICOM, JPG, PNG, plain text (.txt) and JSON Lines (.jsonl), and this is none of them."
    )
