"""Which side and zone of the lungs a finding's heat map points to."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from readroom.chest.qualifiers import Side, Zone

LUNG_MAP_SIZE = 64
SIDES = (Side.RIGHT, Side.LEFT)
"""As they lie across an upright frontal film."""
ZONES = (Zone.UPPER, Zone.MIDDLE, Zone.LOWER)
_LUNG_ENDS = (0.01, 0.99)


@dataclass(frozen=True, eq=False)
class Evidence:
    """How much of one finding's map lies in each zone of each lung."""

    amounts: NDArray[np.float64]
    """Side, zone."""

    @property
    def stronger_side(self) -> Side:
        return SIDES[int(self.amounts.sum(1).argmax())]

    @property
    def weaker(self) -> float:
        """The log odds of the finding on the side that shows it less."""
        return float(np.log(self.amounts.sum(1).min()))

    def one_sidedness(self, caution: float) -> float:
        """Return how far the stronger side leads, less `caution` times the log odds on the other."""
        return float(np.log(self.amounts.sum(1).max())) - (1 + caution) * self.weaker

    def strongest_zone(self, side: Side) -> tuple[Zone, float]:
        """Return the zone with most evidence on a side, or on both, and its share of the evidence there."""
        amounts = self.amounts[SIDES.index(side)] if side in SIDES else self.amounts.sum(0)
        return ZONES[int(amounts.argmax())], float(amounts.max() / amounts.sum())


def evidence_by_place(maps: NDArray[np.float32], lungs: NDArray[np.float32]) -> list[Evidence]:
    """Divide each map of an upright frontal film at the gap between the lungs, and by thirds of each lung's height."""
    lungs = (lungs > 0.5) + 1e-4 * usual_lungs()
    centres = [np.average(_edges(LUNG_MAP_SIZE)[1:] - 0.5 / LUNG_MAP_SIZE, weights=lung.sum(0)) for lung in lungs]
    columns = _shares(maps.shape[2], [float(np.mean(centres))])
    rows = []
    for lung in lungs:
        top, bottom = np.interp(_LUNG_ENDS, lung.sum(1).cumsum() / lung.sum(), _edges(LUNG_MAP_SIZE)[1:])
        rows.append(_shares(maps.shape[1], np.linspace(top, bottom, len(ZONES) + 1)[1:-1].tolist()))
    amounts = np.einsum("frc,szr,sc->fsz", np.exp(maps.astype(np.float64)), np.array(rows), columns, optimize=True)
    return [Evidence(one / maps[0].size + 1e-12) for one in amounts]


@cache
def usual_lungs() -> NDArray[np.float32]:
    """Return masks of the two lungs where most films have them. They are shared, and must not be changed."""
    across, down = np.meshgrid(*[np.linspace(0, 1, LUNG_MAP_SIZE)] * 2)
    return np.array([np.hypot((across - x) / 0.15, (down - 0.45) / 0.32) < 1 for x in (0.3, 0.7)], np.float32)


def _edges(cells: int) -> NDArray[np.float64]:
    return np.linspace(0, 1, cells + 1, dtype=np.float64)


def _shares(cells: int, cuts: list[float]) -> NDArray[np.float64]:
    """The share of each cell that lies in each band between the cuts."""
    before = (np.array([0, *cuts, 1])[:, None] - _edges(cells)[:-1]) * cells
    shares: NDArray[np.float64] = np.diff(before.clip(0, 1), axis=0)
    return shares
