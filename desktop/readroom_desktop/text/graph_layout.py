"""Places a document's entities: each connected group is a tree that grows rightwards from its hub."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from readroom.api import Document, Entity

MARGIN = 14


@dataclass(frozen=True)
class Spacing:
    node_width: Callable[[Entity], float]
    row_height: float
    column_gap: float


@dataclass(frozen=True)
class Place:
    left: float
    middle: float
    width: float


@dataclass(frozen=True)
class Group:
    places: dict[str, Place]
    width: float
    height: float


def lay_out_groups(document: Document, spacing: Spacing) -> list[Group]:
    entities = document.entities_by_id()
    neighbours: dict[str, list[str]] = defaultdict(list)
    pull: dict[str, int] = defaultdict(int)
    for relation in document.relations:
        neighbours[relation.source].append(relation.target)
        neighbours[relation.target].append(relation.source)
        pull[relation.source] += 2
        pull[relation.target] += 3
    groups: list[Group] = []
    seen: set[str] = set()
    for id in entities:
        if id not in seen:
            members = _tree(id, neighbours)
            seen.update(members)
            hub = max(members, key=lambda member: pull[member])
            group = _place(hub, _tree(hub, neighbours), entities, spacing)
            # A link within one column loops out to the right, and needs room there.
            loops = any(group.places[a].left == group.places[b].left for a in members for b in neighbours[a])
            groups.append(replace(group, width=group.width + 0.6 * spacing.column_gap * loops))
    return groups


def flow(groups: list[Group], width: float) -> Iterator[tuple[str, Place]]:
    """Set the groups out in text order, like words on a page."""
    left = top = bottom = float(MARGIN)
    for group in groups:
        if left > MARGIN and left + group.width > width - MARGIN:
            left, top = MARGIN, bottom + MARGIN
        for id, place in group.places.items():
            yield id, Place(left + place.left, top + place.middle, place.width)
        left, bottom = left + group.width + 2 * MARGIN, max(bottom, top + group.height)


def _tree(root: str, neighbours: dict[str, list[str]]) -> dict[str, list[str]]:
    """Each member's children, in breadth-first order."""
    children: dict[str, list[str]] = {root: []}
    waiting = deque([root])
    while waiting:
        parent = waiting.popleft()
        for neighbour in neighbours[parent]:
            if neighbour not in children:
                children[parent].append(neighbour)
                children[neighbour] = []
                waiting.append(neighbour)
    return children


def _place(hub: str, children: dict[str, list[str]], entities: dict[str, Entity], spacing: Spacing) -> Group:
    leaves: dict[str, int] = {}
    for id in reversed(children):
        leaves[id] = sum(leaves[child] for child in children[id]) or 1
    depths, first_rows = {hub: 0}, {hub: 0}
    for id, below in children.items():
        row = first_rows[id]
        for child in sorted(below, key=lambda member: entities[member].start):
            depths[child], first_rows[child] = depths[id] + 1, row
            row += leaves[child]
    widths = {id: spacing.node_width(entities[id]) for id in children}
    lefts = [0.0]
    for depth in range(max(depths.values()) + 1):
        lefts.append(lefts[-1] + max(widths[id] for id in children if depths[id] == depth) + spacing.column_gap)
    places = {
        id: Place(lefts[depths[id]], (first_rows[id] + leaves[id] / 2) * spacing.row_height, widths[id])
        for id in children
    }
    return Group(places, lefts[-1] - spacing.column_gap, leaves[hub] * spacing.row_height)
