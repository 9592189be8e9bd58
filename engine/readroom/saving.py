"""Writing a file whole or not at all."""

import os
import re
import shutil
import unicodedata
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from readroom.errors import InputError

LONGEST_NAME_BYTES = 200
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


class AlreadyExists(InputError):
    """Saving would replace a file. Ask, and try again with `overwrite`."""


def check_free(paths: Iterable[Path]) -> None:
    """For files that belong together, before any of them is written."""
    for path in paths:
        if os.path.lexists(path):
            raise AlreadyExists(f"{path} already exists.")


def save_text(path: Path, text: str, overwrite: bool = False) -> None:
    save_bytes(path, text.encode(), overwrite)


def save_bytes(path: Path, content: bytes, overwrite: bool = False) -> None:
    partial = path.parent / f".{uuid.uuid4().hex}.partial"
    try:
        # If a file stands in the folder's place, the next step says so more clearly.
        with suppress(FileExistsError):
            path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("xb") as file:
            if overwrite and path.is_file():
                # A private file stays private. FAT keeps no permissions.
                with suppress(OSError):
                    shutil.copymode(path, partial)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        (os.replace if overwrite else _move_to_free_name)(partial, path)
        _flush_folder(path.parent)
    except FileExistsError as error:
        raise AlreadyExists(f"{path} already exists.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def _move_to_free_name(partial: Path, path: Path) -> None:
    """The file system itself refuses a name in use, so one of two racing writers always fails."""
    try:
        os.link(partial, path)
    except OSError:
        # FAT and many network shares have no hard links. There an empty file claims the name first.
        path.touch(exist_ok=False)
        try:
            os.replace(partial, path)
        except OSError:
            path.unlink()
            raise


def _flush_folder(folder: Path) -> None:
    """Makes the new name survive a power cut. Windows and some shares cannot flush a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def file_stem(id: str) -> str:
    """An input's id as a file name that is valid everywhere and stays inside its folder."""
    stem = re.sub(r'[\x00-\x1f\x7f-\x9f\ud800-\udfff<>:"/\\|?*]', "_", id).lstrip(". ")
    stem = stem.encode()[:LONGEST_NAME_BYTES].decode(errors="ignore").rstrip(". ")
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem or "document"


class FileStems:
    """Names for one batch. Inputs that share an id get numbered ones, so none replaces another."""

    def __init__(self) -> None:
        self._last_number: dict[str, int] = {}

    def take(self, id: str) -> str:
        stem = name = file_stem(id)
        while _as_compared(name) in self._last_number:
            self._last_number[_as_compared(stem)] += 1
            name = f"{stem}-{self._last_number[_as_compared(stem)]}"
        self._last_number[_as_compared(name)] = 1
        return name


def _as_compared(name: str) -> str:
    """Windows and macOS ignore case in a file's name, and macOS how its accents are composed."""
    return unicodedata.normalize("NFD", name).casefold()
