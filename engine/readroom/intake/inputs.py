"""What intake yields."""

from collections.abc import Callable
from dataclasses import dataclass

from readroom.document import Document
from readroom.study import Study


@dataclass(frozen=True)
class Failure:
    """An input that could not be used. It takes the input's place, so a batch goes on."""

    id: str
    error: str

    def to_json(self) -> dict[str, str]:
        return {"id": self.id, "error": self.error}


Input = Study | Document | Failure

Notify = Callable[[str], None]
"""Receives a sentence about something that was left out without being a failure."""


def no_notice(_sentence: str) -> None:
    """The default `Notify`."""
