"""EchoGraph F1 (Chao et al., 2025) and RadGraph F1 between two reports' graphs."""

from dataclasses import dataclass

from readroom.document import Document, Entity
from readroom.echo.graph import centres, incoming, wording

PAPER, CODE = WEIGHTS = ("paper", "code")
MEASUREMENT_WEIGHT = 5


@dataclass(frozen=True)
class Unit:
    """An entity with no outgoing relation, together with the entities that point at it."""

    members: tuple[Entity, ...]
    label: str

    @property
    def key(self) -> tuple[str, ...]:
        return (*sorted(map(wording, self.members)), self.label)

    def weight(self, weights: str) -> int:
        """The paper adds weight once for any measurement, and the authors' released code once for each."""
        measurements = sum(member.label == "MEAS" for member in self.members)
        return 1 + (MEASUREMENT_WEIGHT - 1) * (measurements if weights == CODE else min(measurements, 1))


def echograph_f1(reference: Document, candidate: Document, weights: str = PAPER) -> float:
    wanted, given = _units(reference), _units(candidate)
    # The smaller of the two weights keeps the score symmetric and within 0 to 1, which the released code's is not.
    shared = sum(min(wanted[key].weight(weights), given[key].weight(weights)) for key in wanted.keys() & given.keys())
    total = sum(unit.weight(weights) for unit in (*wanted.values(), *given.values()))
    return 2 * shared / max(total, 1)


def radgraph_f1(reference: Document, candidate: Document) -> dict[str, float]:
    given = _radgraph_items(candidate)
    return {form: _f1(items, given[form]) for form, items in _radgraph_items(reference).items()}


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
