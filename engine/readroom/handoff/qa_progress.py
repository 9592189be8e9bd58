"""How far people have got with a set of echo reports."""

from typing import NamedTuple


class ReviewProgress(NamedTuple):
    reviewed: dict[str, int]
    """Reports, by exam type."""
    waiting: int
    """Reports that the model, or changed guidelines, have yet to reach."""
    unscored: int
    """Reports that were refused, as for their language."""
    open: int
    """Flags, as are the rest."""
    accepted: int
    dismissed: int
