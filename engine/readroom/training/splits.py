"""Holding data out by group, the same way on every run."""

import hashlib
from collections.abc import Iterable

TEST_SHARE = 0.15
VALIDATION_SHARE = 0.08
FEWEST_GROUPS = 3


def ranked(groups: Iterable[str]) -> list[str]:
    """A fixed shuffle, which more data does not reorder."""
    return sorted(set(groups), key=lambda group: hashlib.sha256(group.encode()).digest())


def split_groups(groups: Iterable[str], validation_share: float = VALIDATION_SHARE) -> dict[str, str]:
    """`train`, `val` or `test` for each group, such as a patient or a case."""
    order = ranked(groups)
    tests = max(int(len(order) * TEST_SHARE), len(order) >= FEWEST_GROUPS)
    splits = ["test"] * tests + ["val"] * int(len(order) * validation_share)
    return dict(zip(order, splits + ["train"] * len(order), strict=False))
