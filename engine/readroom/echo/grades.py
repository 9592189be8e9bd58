"""Grades of severity. Each covers a stretch of one scale: 0 none, 0.5 trace, 1 mild, 2 moderate, 3 severe."""

from typing import NamedTuple

SEVERE = 3


class Grade(NamedTuple):
    name: str
    """As an audit's findings spell it."""
    low: float
    high: float

    def distance(self, other: "Grade") -> float:
        """0 if the two could describe the same thing."""
        return max(self.low - other.high, other.low - self.high, 0)

    @property
    def abnormal(self) -> bool:
        return self.low > 0


GRADES = {
    grade.name: grade
    for grade in (
        Grade("none", 0, 0),
        Grade("trace", 0.5, 0.5),
        Grade("mild", 1, 1),
        Grade("mild-moderate", 1, 2),
        Grade("moderate", 2, 2),
        Grade("moderate-severe", 2, 3),
        Grade("severe", 3, 3),
        Grade("present", 0.5, 3),
    )
}
NONE, PRESENT = GRADES["none"], GRADES["present"]
AT_MOST_MILD = Grade("none", 0, 1)
"""What "borderline" and "no significant" allow."""

# Labs disagree on the words for 2+ and 3+, so each covers both of its readings.
_NUMERALS = (NONE, Grade("mild", 0.5, 1), Grade("moderate", 1, 2), Grade("moderate-severe", 2, 3), GRADES["severe"])


def between(first: Grade, second: Grade) -> Grade:
    """The grade that "mild to moderate" names."""
    lower, upper = sorted((first, second), key=lambda grade: grade.low + grade.high)
    name = f"{lower.name}-{upper.name}"
    if name not in GRADES:
        name = "trace" if not lower.abnormal and upper.abnormal else upper.name
    return Grade(name, lower.low, upper.high)


def numbered(first: int, last: int, out_of: int) -> Grade:
    """A grade such as 2+ or II-III/IV."""
    if out_of == SEVERE:
        first, last = (number + (number == SEVERE) for number in (first, last))
    return _NUMERALS[first] if first == last else between(_NUMERALS[first], _NUMERALS[last])
