"""The copy of a Japanese text that the rules read."""

from functools import lru_cache

from readroom.extraction.normalise import Normalised, normalise


@lru_cache(maxsize=2)
def read_copy(text: str) -> Normalised:
    """Return the text in one spelling and unwrapped. It is kept, since each edit of a long text asks for it again."""
    return normalise(text, unwrap=True)
