"""EchoGraph F1 (Chao et al., 2025) and RadGraph F1 between two reports' graphs."""

from dataclasses import dataclass
from typing import Any

from readroom.document import Document, Entity
from readroom.echo.graph import centres, incoming, wording
from readroom.echo.statements import differing_statements

MEASUREMENT_WEIGHT = 5


@dataclass(frozen=True)
class Unit:
    """An entity with no outgoing relation, together with the entities that point at it."""

    members: tuple[Entity, ...]
    label: str

    @property
    def key(self) -> tuple[str, ...]:
        return (*sorted(map(wording, self.members)), self.label)

    @property
    def weight(self) -> int:
        return MEASUREMENT_WEIGHT if any(member.label == "MEAS" for member in self.members) else 1


@dataclass(frozen=True)
class Difference:
    significant: bool
    message: str
    reference: tuple[str, ...] = ()
    """The ids of the entities that say it in the reference. Empty if the reference is silent."""
    candidate: tuple[str, ...] = ()


@dataclass(frozen=True)
class Comparison:
    id: str
    echograph_f1: float
    radgraph_f1: dict[str, float]
    only_in_reference: tuple[str, ...]
    only_in_candidate: tuple[str, ...]
    clinical_score: float = 1.0
    differences: tuple[Difference, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "echograph_f1": round(self.echograph_f1, 4),
            "radgraph_f1": {form: round(value, 4) for form, value in self.radgraph_f1.items()},
            "only_in_reference": list(self.only_in_reference),
            "only_in_candidate": list(self.only_in_candidate),
        }


def compare_graphs(reference: Document, candidate: Document) -> Comparison:
    wanted, given = _units(reference), _units(candidate)
    # The smaller of the two weights keeps the score symmetric and within 0 to 1.
    shared = sum(min(wanted[key].weight, given[key].weight) for key in wanted.keys() & given.keys())
    total = sum(unit.weight for unit in (*wanted.values(), *given.values()))
    wanted_items, given_items = _radgraph_items(reference), _radgraph_items(candidate)
    return Comparison(
        candidate.id,
        2 * shared / max(total, 1),
        {form: _f1(items, given_items[form]) for form, items in wanted_items.items()},
        *differing_statements(reference, candidate),
    )


def _units(document: Document) -> dict[tuple[str, ...], Unit]:
    pointing = incoming(document)
    units = (Unit((centre, *pointing[centre.id]), centre.label) for centre in centres(document))
    return {unit.key: unit for unit in units}


def _radgraph_items(document: Document) -> dict[str, set[tuple[object, ...]]]:
    named = {entity.id: (wording(entity), entity.label) for entity in document.entities}
    sources = {relation.source for relation in document.relations}
    edges = {(*named[link.source], link.label, named[link.target][0]) for link in document.relations}
    return {
        "simple": set(named.values()),
        "partial": {(*name, id in sources) for id, name in named.items()},
        "complete": {*edges, *(name for id, name in named.items() if id not in sources)},
    }


def _f1(wanted: set[tuple[object, ...]], given: set[tuple[object, ...]]) -> float:
    return 2 * len(wanted & given) / max(len(wanted) + len(given), 1)
