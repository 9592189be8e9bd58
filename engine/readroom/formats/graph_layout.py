"""Lays a document's relation graph out as trees that fit a width, for the window and for SVG alike.

No lines cross: where a relation would close a loop, or leaves its section, its far end is named again.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from readroom.document import Entity, Relation, Span
from readroom.editing.index import DocumentIndex
from readroom.editing.spans import cut_text, on_one_line
from readroom.label_scheme import LabelScheme
from readroom.labels import TEMPORAL_RELATIONS, TIME, tag_text

SECTION_LENGTH = 1500
MARGIN, PADDING, TRUNK, ARROW = 12, 5, 10, 6
Point = tuple[float, float]


@dataclass(frozen=True)
class Ruler:
    """The widths of an entity's words and of a tag's smaller type, and the height of a node."""

    text: Callable[[str], float]
    small: Callable[[str], float]
    height: float
    term: Callable[[str], str] = str
    """As `tag_text` takes it."""


class Node(NamedTuple):
    entity: Entity
    text: str
    tag: str
    """Empty where the entity is only named again."""
    tag_width: float
    width: float
    left: float = 0
    top: float = 0


class Edge(NamedTuple):
    relation: Relation
    line: list[Point]
    arrow: list[Point]
    caption: str
    caption_at: Point
    """The left end of its baseline."""


@dataclass
class Picture:
    nodes: list[Node] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    height: float = 0


@dataclass
class _Branch:
    node: Node
    relation: Relation | None = None
    caption: str = ""
    lead: float = 0
    """The length of the level line from the parent's trunk."""
    children: list["_Branch"] = field(default_factory=list)
    reach: float = 0
    """The width needed with every child beside its parent."""


def graph_sections(text: str) -> list[Span]:
    """Each is laid out alone, so the work for one screen does not grow with the document."""
    return cut_text(text, 0, len(text), SECTION_LENGTH)


def make_node(entity: Entity, scheme: LabelScheme, ruler: Ruler, room: float, repeat: bool = False) -> Node:
    tag = "" if repeat else tag_text(entity, scheme, ruler.term)
    tag_width = ruler.small(tag) + 2 * PADDING if tag else 0
    text = on_one_line(entity.text[:80])
    room, width = max(room - tag_width - 2 * PADDING, 2 * ruler.height), ruler.text(text)
    while width > room:
        text = text[: min(len(text) - 2, int(len(text) * room / width))] + "…"
        width = ruler.text(text)
    return Node(entity, text, tag, tag_width, tag_width + width + 2 * PADDING)


def lay_out_graph(index: DocumentIndex, section: Span, ruler: Ruler, width: float) -> Picture:
    """Connected entities form a tree. The trees follow in text order, like words on a page."""
    right = width - 2 * MARGIN
    waiting = deque(_trees(index, section, ruler, min(right - 110, 16 * ruler.height)))
    page = Picture()
    left = top = 0.0
    while waiting:
        tree, root, later = Picture(), waiting.popleft(), list[_Branch]()
        _place(root, 0, right, ruler, tree, later)
        waiting.extendleft(reversed(later))
        tree_width = max(node.left + node.width for node in tree.nodes)
        if left == 0 or left + tree_width > right:
            left, top = 0, page.height + MARGIN
        _paste(tree, page, left + MARGIN, top)
        left += tree_width + 1.5 * MARGIN
    return page


def _trees(index: DocumentIndex, section: Span, ruler: Ruler, room: float) -> list[_Branch]:
    members = {entity.id: entity for entity in index.starting_in(*section)}
    links = {
        id: [one for one in index.relations_of(id) if one.source in members]  # Drawn in its source's section.
        for id in members
    }

    def pull(id: str) -> tuple[bool, int, int]:
        entity, weight = members[id], sum(2 + (one.target == id) for one in links[id])
        return entity.label == TIME, weight, -entity.start

    branches: dict[str, _Branch] = {}
    grown: list[_Branch] = []
    drawn: set[Relation] = set()
    roots = []
    for hub in sorted(members, key=pull, reverse=True):
        if hub in branches:
            continue
        branches[hub] = root = _Branch(make_node(members[hub], index.scheme, ruler, room))
        grown.append(root)
        first = members[hub].start
        queue = deque((hub, one) for one in links[hub])
        while queue:
            near, relation = queue.popleft()
            far = relation.target if near == relation.source else relation.source
            if relation in drawn:
                continue
            drawn.add(relation)
            repeat = far in branches or far not in members
            if repeat:
                near, far = relation.source, relation.target
            caption = tag_text(relation, index.scheme, ruler.term)
            branch = _Branch(make_node(index.by_id[far], index.scheme, ruler, room, repeat), relation, caption)
            branch.lead = ruler.small(caption) + 2 * ARROW + 2 * PADDING
            branches[near].children.append(branch)
            grown.append(branch)
            if not repeat:
                branches[far], first = branch, min(first, members[far].start)
                # Other relations go first, so that what is named again is mostly a time.
                queue.extendleft((far, one) for one in links[far] if one.label not in TEMPORAL_RELATIONS)
                queue.extend((far, one) for one in links[far] if one.label in TEMPORAL_RELATIONS)
        roots.append((first, root))
    for branch in reversed(grown):
        branch.children.sort(key=lambda child: (not child.node.tag, child.node.entity.start))
        branch.reach = branch.node.width + max((TRUNK + one.lead + one.reach for one in branch.children), default=0)
    return [root for _, root in sorted(roots, key=lambda pair: pair[0])]


def _place(branch: _Branch, left: float, right: float, ruler: Ruler, tree: Picture, later: list[_Branch]) -> None:
    """Children go beside their parent if they fit, else under it, and else into a tree of their own."""
    node, top, half = branch.node, tree.height, ruler.height / 2
    beside = left + branch.reach <= right
    if not beside and left and any(left + TRUNK + one.lead + one.node.width > right for one in branch.children):
        later.append(branch)
        branch = replace(branch, children=[])
        node = node._replace(tag="", tag_width=0, width=node.width - node.tag_width)
    tree.nodes.append(node._replace(left=left, top=top))
    if not (beside and branch.children):
        tree.height += ruler.height + PADDING
    trunk = left + TRUNK + node.width * beside
    stem = [(trunk - TRUNK, top + half), (trunk, top + half)] if beside else [(trunk, top + ruler.height)]
    for child in branch.children:
        assert child.relation
        y, end = tree.height + half, trunk + child.lead
        tip, back = (end, end - ARROW) if child.relation.source == node.entity.id else (trunk + 1, trunk + 1 + ARROW)
        arrow = [(tip, y), (back, y - ARROW / 2), (back, y + ARROW / 2)]
        line = [*stem, (trunk, y), (end, y)]
        tree.edges.append(Edge(child.relation, line, arrow, child.caption, (trunk + ARROW + PADDING, y - 3)))
        _place(child, end, right, ruler, tree, later)


def _paste(tree: Picture, page: Picture, left: float, top: float) -> None:
    def moved(points: list[Point]) -> list[Point]:
        return [(x + left, y + top) for x, y in points]

    page.nodes += [node._replace(left=node.left + left, top=node.top + top) for node in tree.nodes]
    page.edges += [
        Edge(edge.relation, moved(edge.line), moved(edge.arrow), edge.caption, moved([edge.caption_at])[0])
        for edge in tree.edges
    ]
    page.height = max(page.height, top + tree.height)
