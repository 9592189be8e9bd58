"""One quantity's limits, and the grades that they allow a value."""

from dataclasses import dataclass
from math import inf

from readroom.echo.grades import SEVERE, Grade

Range = tuple[float, float]
LEVELS = {"normal": (0, 0), "mild": (1, 1), "moderate": (2, 2), "severe": (SEVERE, SEVERE), "abnormal": (1, SEVERE)}
UNCONFIRMED = "limit not confirmed by a source"


@dataclass(frozen=True)
class Scheme:
    guideline: str
    bands: dict[str, Range]
    """By a key of `LEVELS`."""
    sex: str = ""
    confirmed: bool = True

    def citation(self, sex: str) -> str:
        notes = [note for note in (sex and self.sex, "" if self.confirmed else UNCONFIRMED) if note]
        return f"{self.guideline} ({'; '.join(notes)})" if notes else self.guideline


@dataclass(frozen=True)
class Limits:
    plausible: Range
    margin: float
    finding: str = ""
    schemes: tuple[Scheme, ...] = ()
    decisive: bool = False
    rough: bool = False

    def schemes_for(self, sex: str) -> list[Scheme]:
        """Where the sex is unknown, both sexes' limits apply."""
        return [scheme for scheme in self.schemes if not sex or scheme.sex in ("", sex)]

    def band(self, value: float, sex: str) -> str:
        """The first scheme's name for the value, or nothing if the quantity is not graded."""
        if not self.plausible[0] <= value <= self.plausible[1]:
            return "implausible"
        bands = next((scheme.bands for scheme in self.schemes_for(sex)), {})
        return min(bands, key=lambda name: _apart((value, value), bands[name]), default="")

    def allowed(self, low: float | None, high: float | None, sex: str, margins: int = 1) -> Grade | None:
        """Every grade that some scheme gives the value, within so many margins."""
        if low is not None and high is not None:
            # "45-50%" reaches 50, but is not an ejection fraction of 50.
            low, high = low + (high - low) / 4, high - (high - low) / 4
        value = (-inf if low is None else low, inf if high is None else high)
        distances = [
            (_apart(value, band), LEVELS[name])
            for scheme in self.schemes_for(sex)
            for name, band in scheme.bands.items()
        ]
        if not distances:
            return None
        reach = max(self.margin * margins, min(distances)[0]) + 1e-9
        levels = [level for distance, level in distances if distance <= reach]
        return Grade("", min(low for low, _ in levels), max(high for _, high in levels))


def _apart(first: Range, second: Range) -> float:
    return max(first[0] - second[1], second[0] - first[1], 0)
