"""One history of a report, whichever part of the page changed it."""

from collections import deque
from dataclasses import dataclass

from readroom.chest.read_back import Changes
from readroom.chest.working_report import WorkingReport

MOST_STEPS = 500


@dataclass(frozen=True)
class Step:
    """A report as it stood before something was done to it."""

    report: WorkingReport
    asked: Changes
    """The choices that its draft had not yet answered."""
    section: str
    cursor: int


class UndoHistory:
    def __init__(self) -> None:
        self.past: deque[Step] = deque(maxlen=MOST_STEPS)
        self.future: deque[Step] = deque()
        self._run: object = None

    def continues(self, run: object, next_run: object) -> bool:
        """Say whether an edit goes on from the last one, as a word's next letter does, and note what would go on."""
        goes_on, self._run = run is not None and run == self._run, next_run
        self.future.clear()
        return goes_on

    def step(self, now: Step, is_back: bool) -> Step | None:
        """Return the nearest step back or forward in which the report differs from `now`."""
        source, target = (self.past, self.future) if is_back else (self.future, self.past)
        self._run = None
        while source:
            if _content(step := source.pop()) != _content(now):
                target.append(now)
                return step
        return None


def _content(step: Step) -> object:
    return step.report.sections, step.report.choices | dict(step.asked), step.report.unentered
