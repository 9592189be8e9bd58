"""A lab's limits and checklists, read from TOML."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Guidelines:
    name: str = "Readroom defaults"
    version: str = "1"

    @classmethod
    def load(cls, path: Path | str | None = None) -> "Guidelines":
        return cls()
