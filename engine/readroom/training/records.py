"""Reading the JSON Lines files of a training folder."""

import json
from pathlib import Path
from typing import Any

from readroom.errors import InputError


def read_records(path: Path) -> list[dict[str, Any]]:
    try:
        return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    except ValueError as error:
        raise InputError(f"{path} is not JSON Lines: {error}.") from error
