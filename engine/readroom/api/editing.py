"""Reading and correcting annotations."""

from readroom.labels import LABEL_NAMES, is_doubted, is_negated

__all__ = ["LABEL_NAMES", "is_doubted", "is_negated"]
