"""A named person's sign-off. Without one, every output is a machine's proposal."""

from dataclasses import dataclass
from datetime import datetime

from readroom.errors import InputError


@dataclass(frozen=True)
class Review:
    reviewer: str
    time: datetime
    """With its time zone."""
    amends: bool = False
    """Whether it replaces an earlier reviewed version."""

    def __post_init__(self) -> None:
        if not self.reviewer.strip():
            raise InputError("A review needs the reviewer's name.")
