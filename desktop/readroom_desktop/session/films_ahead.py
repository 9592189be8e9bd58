"""Decodes the next study and its prior while the radiologist is still on this one."""

from collections.abc import Callable, Sequence
from functools import partial

from readroom.errors import InputError
from readroom.intake.display import DisplayImage
from readroom.intake.pixels import read_each_film
from readroom.job import Progress
from readroom.study import Film, Study
from readroom.workspace.records import Item, Row
from readroom.workspace.workspace import Workspace
from readroom_desktop.session.worker import Loop, Task, Worker, nothing

MOST_FILMS = 3
"""A larger study is not worth its memory."""

_Decoded = list[DisplayImage | InputError]


class FilmsAhead:
    """Holds decoded films until they are asked for, or until others are expected."""

    def __init__(self, workspace: Workspace, loop: Loop) -> None:
        self.worker = Worker(loop)
        self._workspace = workspace
        self._ready: dict[tuple[Film, ...], _Decoded] = {}
        self.priors: dict[int, list[Item]] = {}
        """What the expected study's prior was, by that study's key."""

    def expect(self, find: Callable[[], Sequence[Row]]) -> None:
        """Decode the first study that `find` returns. A failure is left for when that study is opened."""
        self.forget()
        self.worker.start(Task(partial(self._decode, find, self._ready, self.priors), nothing, nothing))

    def forget(self) -> None:
        self.worker.cancel_all()
        self._ready, self.priors = {}, {}

    def take(self, study: Study) -> _Decoded | None:
        """Return a study's films at once, if they have been decoded."""
        return self._ready.pop(study.films, None)

    def read(self, study: Study) -> _Decoded:
        """Return a study's films, decoding them unless that has been done. Any thread may call it."""
        return self.take(study) or read_each_film(study)

    def _decode(
        self,
        find: Callable[[], Sequence[Row]],
        ready: dict[tuple[Film, ...], _Decoded],
        priors: dict[int, list[Item]],
        progress: Progress,
    ) -> None:
        for row in find()[:1]:
            today, priors[row.key] = self._workspace.items.get(row.key), self._workspace.latest_prior(row)
            if today.work:
                today.rules.objections(today)  # The reader keeps the sentences that it has read.
            for item in (today, *priors[row.key]):
                progress(0)
                if isinstance(study := item.source, Study) and len(study.films) <= MOST_FILMS:
                    films = read_each_film(study)
                    if not any(isinstance(film, InputError) for film in films):
                        ready[study.films] = films
