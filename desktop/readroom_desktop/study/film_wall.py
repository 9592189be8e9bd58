"""Hangs a study's films: frontal beside lateral, or each beside the same view of the prior."""

from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from readroom.chest.views import View
from readroom.intake.display import DisplayImage
from readroom.study import Identity, Study, same_patient
from readroom_desktop import theme
from readroom_desktop.study.film_captions import identity_lines, prior_heading, view_of
from readroom_desktop.study.film_mouse import FilmSurface
from readroom_desktop.study.film_view import FilmView
from readroom_desktop.study.heat_layer import HeatLayer
from readroom_desktop.study.rulers import SavedRuler
from readroom_desktop.translation import tr
from readroom_desktop.widgets import column

ROWS_AT_ONCE = 2
_Row = Sequence[FilmView]


class FilmWall(QWidget):
    """Decides which films are up, and holds the keyboard for them even when `surface` is on another monitor."""

    changed = Signal()
    """The active film, or the layout."""
    measurements_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.views: list[FilmView] = []
        """In the study's order."""
        self.prior_views: list[FilmView] = []
        self.is_enlarged, self.shows_prior, self.is_linked = False, True, True
        self._who = Identity()
        self._picked: FilmView | None = None
        self._shown: list[_Row] = []
        self._measurements: dict[str, list[SavedRuler]] = {}
        self.surface = FilmSurface()
        self._grid = QGridLayout(self.surface)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(2)
        self._holder = column(self.surface)
        self.setLayout(self._holder)
        self.setAccessibleName(tr("Films"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.surface.clicked.connect(self._take_click)
        self.surface.zoomed.connect(self._pick)
        self.surface.double_clicked.connect(self.toggle_enlarged)
        self.surface.stepped.connect(self._step_from)
        self.surface.measured.connect(self.note_measurements)

    @property
    def active(self) -> FilmView | None:
        """The film that keys and buttons act on."""
        hung = self._hung()
        return self._picked if self._picked in hung else next(iter(hung), None)

    @property
    def is_comparing(self) -> bool:
        return self.shows_prior and bool(self.prior_views)

    def clear(self) -> None:
        """Take down the study with its prior and its measurements."""
        self._discard(self.views + self.prior_views)
        self.views, self.prior_views, self._measurements = [], [], {}
        self._who, self._picked, self.is_enlarged = Identity(), None, False

    def show_films(self, study: Study, images: Sequence[DisplayImage | None], seen: Sequence[View]) -> None:
        """Hang today's study. A film that is already up keeps its zoom, window and rulers."""
        before = self._as_hung()
        if study.identity != self._who:
            self.prior_views = self._views_of(None, (), (), self.prior_views)
        self._who, self.views = study.identity, self._views_of(study, images, seen, self.views)
        if not before or self._as_hung() != before:  # Each edit of the report shows the study again.
            self._arrange()

    def show_prior(
        self, prior: Study | None, images: Sequence[DisplayImage | None] = (), seen: Sequence[View] = ()
    ) -> None:
        """Hang an earlier study beside today's, or take it down. Another patient's, which came late, is not hung."""
        if prior is None or same_patient(self._who, prior.identity):
            self.prior_views = self._views_of(prior, images, seen, self.prior_views)
            for view in self.prior_views:
                view.heading = prior_heading(prior.identity.date if prior else "", self._who.date)
            self._arrange()

    def mark_earlier_than(self, day: str) -> None:
        """Mark the study's own films as a prior's, if the patient has a later study on this day."""
        for view in self.views:
            if view.heading != (heading := day and prior_heading(self._who.date, day)):
                view.heading = heading
                view.update()

    def show_heat(self, layers: Sequence[HeatLayer | None]) -> None:
        for view, layer in zip_longest(self.views, layers):
            if view.heat is not layer:
                view.heat = layer
                view.update()

    def measurements(self) -> dict[str, list[SavedRuler]]:
        """Return the rulers of every film, as plain values that JSON can hold."""
        return dict(self._measurements)

    def set_measurements(self, measurements: Mapping[str, Sequence[SavedRuler]]) -> None:
        """Put back what `measurements` returned. A ruler appears only on the very picture that it was drawn on."""
        restored = {film: list(rulers) for film, rulers in measurements.items()}
        if restored != self._measurements:
            self._measurements = restored
            for view in self.views + self.prior_views:
                view.rulers.restore(restored.get(view.key, ()))
                view.update()

    def note_measurements(self) -> None:
        """Take up a change to any film's rulers."""
        drawn = self._measurements | {view.key: view.rulers.saved() for view in self.views + self.prior_views}
        drawn = {film: rulers for film, rulers in drawn.items() if rulers}
        if drawn != self._measurements:
            self._measurements = drawn
            self.measurements_changed.emit()

    def step(self, films: int) -> None:
        if self.active:
            self._step_from(self.active, films)

    def toggle_enlarged(self) -> None:
        self.is_enlarged = not self.is_enlarged and self.can_enlarge
        self._arrange()

    @property
    def can_enlarge(self) -> bool:
        return len(self._rows() if self.is_comparing else self.views) > 1

    def toggle_prior(self) -> None:
        self.shows_prior = not self.shows_prior
        self._arrange()

    def toggle_link(self) -> None:
        self.is_linked = not self.is_linked
        self._arrange()

    def remember(self) -> Callable[[], None]:
        """Return a function that hangs the films again as they are now."""
        layout = self.is_enlarged, self.shows_prior, self.is_linked
        films = {view: view.remember() for view in self.views + self.prior_views}

        def restore() -> None:
            self.is_enlarged, self.shows_prior, self.is_linked = layout
            for view in films.keys() & {*self.views, *self.prior_views}:
                films[view]()
            self._arrange()

        return restore

    def take_back_surface(self) -> None:
        self._holder.addWidget(self.surface)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The letter of a tool that is switched off is no typing."""
        event.setAccepted(bool(event.text()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._outline()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._outline()

    def _as_hung(self) -> list[object]:
        return [(view, view.image, view.kind, view.identity) for view in self.views + self.prior_views]

    def _views_of(
        self, study: Study | None, images: Sequence[DisplayImage | None], seen: Sequence[View], up: Sequence[FilmView]
    ) -> list[FilmView]:
        spare, views = list(up), []
        for film in study.films if study else ():
            view = next((view for view in spare if view.film == film), None)
            if view:
                spare.remove(view)
            else:
                view = FilmView(film)
                view.rulers.restore(self._measurements.get(view.key, ()))
            views.append(view)
        self._discard(spare)
        # Lists of another length are from before a film was added, so they cannot be matched to the films.
        for number, view in enumerate(views):
            view.kind = view_of(view.film, seen[number] if len(seen) == len(views) else None)
            view.show_image(images[number] if len(images) == len(views) else None)
        for place, view in enumerate(_in_hanging_order(views), start=1):
            assert study
            order = tr("Film {number} of {count}").format(number=place, count=len(views))
            view.identity = identity_lines(study, view.film, view.kind) + ([order] if len(views) > 2 else [])
        return views

    def _rows(self) -> list[_Row]:
        """Beside a prior, each of today's films has a row, and the prior's films that match none come last."""
        today = _in_hanging_order(self.views)
        if not self.is_comparing:
            width = 1 if self.is_enlarged else 2
            return [today[start : start + width] for start in range(0, len(today), width)]
        spare, rows = _in_hanging_order(self.prior_views), []
        for view in today:
            alike = [one for one in spare if one.kind == view.kind]
            unknown = [one for one in spare if View.OTHER in (one.kind, view.kind)]
            rows.append([view, *(alike or unknown)[:1]])
            spare = [one for one in spare if one not in rows[-1]]
        return [*rows, *([view] for view in spare)]

    def _hung(self) -> list[FilmView]:
        return [view for row in self._rows() for view in row]

    def _step_from(self, view: FilmView, films: int) -> None:
        """Beside a prior, a step is to the next pair."""
        stops = self._rows() if self.is_comparing else [[one] for one in self._hung()]
        # The wheel goes on from the outlined film, or it could never leave the page.
        start = self.active if self.active and not self.is_comparing else view
        place = next(place for place, stop in enumerate(stops) if start in stop)
        self._pick(stops[min(max(place + films, 0), len(stops) - 1)][-1 if view in self.prior_views else 0])

    def _take_click(self, view: FilmView) -> None:
        self.window().activateWindow()
        self.setFocus()
        self._pick(view)

    def _pick(self, view: FilmView) -> None:
        self._picked = view
        self._arrange()

    def _arrange(self) -> None:
        rows, active = self._rows(), self.active
        own = [row for row in rows if row[0] in self.views]
        at_once = 1 if self.is_enlarged else ROWS_AT_ONCE
        pages = [own[start : start + at_once] for start in range(0, len(own), at_once)]
        pages += [[row] for row in rows[len(own) :]]
        shown = next((page for page in pages if any(active in row for row in page)), [])
        pairs = [row for row in rows if self.is_comparing and self.is_linked and len(row) == 2]
        partners = {row[side]: row[1 - side] for row in pairs for side in (0, 1)}
        for view in self.views + self.prior_views:
            view.partner = partners.get(view)
        if shown != self._shown:
            self._hang(shown)
        self._outline()
        self.changed.emit()

    def _hang(self, rows: list[_Row]) -> None:
        self.surface.end_drag()
        self._shown = rows
        places = {view: (down, across) for down, row in enumerate(rows) for across, view in enumerate(row)}
        for view in self.views + self.prior_views:
            self._grid.removeWidget(view)
            if view in places:
                self._grid.addWidget(view, *places[view])
            view.setVisible(view in places)

    def _outline(self) -> None:
        """A bright outline says that the keys now go to that film."""
        active, is_alone = self.active, sum(map(len, self._shown)) < 2
        for view in self.views + self.prior_views:
            colour = theme.ACCENT if self.hasFocus() else "" if is_alone else theme.OUTLINE
            view.outline = colour if view is active else ""
            view.update()

    def _discard(self, views: Sequence[FilmView]) -> None:
        for view in views:
            self.surface.end_drag()
            view.show_image(None)
            view.partner = None
            view.setParent(None)


def _in_hanging_order(views: Sequence[FilmView]) -> list[FilmView]:
    """Each frontal with a lateral after it, and whatever is neither at the end."""
    kinds = [view.kind for view in views]
    ranks = [(kind == View.OTHER, kinds[:n].count(kind), kind != View.FRONTAL) for n, kind in enumerate(kinds)]
    return [views[n] for n in sorted(range(len(views)), key=ranks.__getitem__)]
