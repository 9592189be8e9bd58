"""The part of the knowledge graph that bears on one study."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from readroom.chest.checklist import Checklist
from readroom.chest.observations import FINDINGS, display_name

FEWEST_CENTRES = 3


@dataclass(frozen=True)
class Topic:
    name: str
    title: str
    probability: float
    """That the finding is present or, for a mined term, that the report would affirm it."""
    is_active: bool
    is_observation: bool


@dataclass(frozen=True)
class TopicGraph:
    topics: tuple[Topic, ...]
    edges: tuple[tuple[str, str], ...]
    """From a central finding to each topic that training reports most often mention with it."""


def topic_graph(
    checklist: Checklist, affirmed: Mapping[str, float], related: Mapping[str, Sequence[str]]
) -> TopicGraph:
    """Centred on the positive findings, or on the likeliest ones if there are few."""
    active = [name for name in FINDINGS if checklist[name].state.is_positive]
    likeliest = sorted(FINDINGS, key=lambda name: (name not in active, -checklist[name].probability))
    centres = likeliest[: max(len(active), FEWEST_CENTRES)]
    edges = tuple((name, neighbour) for name in centres for neighbour in related[name])

    def topic(name: str) -> Topic:
        if name in checklist:
            return Topic(name, display_name(name), checklist[name].probability, name in active, True)
        return Topic(name, name, affirmed[name], affirmed[name] >= 0.5, False)

    return TopicGraph(tuple(map(topic, dict.fromkeys([*centres, *(end for _, end in edges)]))), edges)
