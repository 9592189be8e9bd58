"""Writing a file whole or not at all."""

import re
import uuid
from contextlib import suppress
from pathlib import Path

from readroom.errors import InputError

LONGEST_NAME_BYTES = 200


def save_text(path: Path, text: str, overwrite: bool = False) -> None:
    save_bytes(path, text.encode(), overwrite)


def save_bytes(path: Path, content: bytes, overwrite: bool = False) -> None:
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        if path.exists() and not overwrite:
            raise InputError(f"{path} already exists.")
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error


def file_stem(id: str) -> str:
    """An input's id as a file name that is valid everywhere and stays inside its folder."""
    stem = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", id).strip(". ")
    return stem.encode(errors="replace")[:LONGEST_NAME_BYTES].decode(errors="ignore") or "document"
