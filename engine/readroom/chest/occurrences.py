"""Saying more of a finding that is already set, without losing what was said of it elsewhere."""

from dataclasses import replace

from readroom.chest.attachment import agree
from readroom.chest.observations import State
from readroom.chest.qualifiers import Change, Choice, Qualifiers, Side


def combined(chosen: Choice, said: Choice, corrects: bool = True) -> Choice:
    """Return a finding with what has since been said of it, which adds to the same occurrence or starts another.

    If it `corrects`, another degree, tip or change takes the place of the earlier one.
    """
    parts = _by_side(chosen)
    for new in _by_side(said):
        keys = () if corrects else ("degree", "tip", "change", "uncertain")
        same = [
            place
            for place, old in enumerate(parts)
            if is_same(old, new) and all(agree(old.qualifiers, new.qualifiers, key) for key in keys)
        ]
        for place in same:
            parts[place] = replace(replace(parts[place], uncertain=False), **new.qualifiers)
        parts += [] if same else [new]
    return _joined(parts)


def is_same(one: Qualifiers, other: Qualifiers) -> bool:
    """Say whether two occurrences of a finding can be one. Those that differ in place, size or look cannot."""
    keys = ["zone", "place", "size", "levels", "detail", *["side"] * (Side.BILATERAL not in (one.side, other.side))]
    return all(agree(one.qualifiers, other.qualifiers, key) for key in keys)


def is_covered(standing: Qualifiers, resolved: Qualifiers) -> bool:
    """Say whether all of a finding can be what has resolved. What is new or worse, or may be elsewhere, cannot."""
    return all(
        is_same(one, resolved) and one.change not in (Change.NEW, Change.WORSE) and (one.zone or not resolved.zone)
        for one in standing.occurrences
    )


def without_side(chosen: Choice, side: Side) -> Choice | None:
    """Return what is left of a finding that is denied on one side, or None if nothing is."""
    parts = [one for one in _by_side(chosen) if one.side != side]
    return _joined(parts) if parts else None


def _by_side(choice: Choice) -> list[Qualifiers]:
    return [
        replace(one, side=side, uncertain=one.uncertain or choice.state == State.UNCERTAIN)
        for one in choice.occurrences
        for side in ((Side.RIGHT, Side.LEFT) if one.side == Side.BILATERAL else (one.side,))
    ]


def _joined(parts: list[Qualifiers]) -> Choice:
    """Two that are the same on each side are one bilateral one."""
    joined: list[Qualifiers] = []
    for one in sorted(parts, key=lambda one: one.uncertain):
        twin = replace(one, side=Side.RIGHT if one.side == Side.LEFT else Side.LEFT)
        if one.side and twin in joined:
            joined[joined.index(twin)] = replace(one, side=Side.BILATERAL)
        else:
            joined.append(one)
    state = State.UNCERTAIN if joined[0].uncertain else State.PRESENT
    first, *others = (replace(one, uncertain=one.uncertain and state == State.PRESENT) for one in joined)
    return Choice(state, **first.qualifiers, also=tuple(others))
