"""The page for the current item. Each is built late, so the window opens sooner."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QAbstractButton, QPlainTextEdit, QStackedWidget, QWidget

from readroom.document import Document, Entity
from readroom.errors import Message
from readroom.job import Job
from readroom.labels import forbidden_annotations
from readroom_desktop.presenter import Presenter
from readroom_desktop.session.open_item import ItemState, OpenItem
from readroom_desktop.session.session import Session
from readroom_desktop.text.editor import Selection
from readroom_desktop.text.terms import dictionary_in_use, read_dictionary_early
from readroom_desktop.text.wording import key_titles
from readroom_desktop.translation import tr

if TYPE_CHECKING:
    from readroom_desktop.audit.comparison_page import ComparisonPage
    from readroom_desktop.audit.panel import AuditPanel
    from readroom_desktop.study.page import StudyPage
    from readroom_desktop.study.presenter import StudyPresenter
    from readroom_desktop.study.viewer import Viewer
    from readroom_desktop.text.corpus_dialog import CorpusDialog
    from readroom_desktop.text.page import TextPage

BUILD_AFTER_MS, BETWEEN_STEPS_MS = 300, 10
_PARTS = {
    Job.DRAFT: ("study.film_wall", "study.report_pane", "study.presenter"),
    Job.ANNOTATE: ("text.text_view", "text.page"),
    Job.AUDIT: ("audit.flags_pane", "audit.panel"),
}
"""Modules that together would take too long to import in one step."""


class Pages(QStackedWidget):
    """Shows the current item through its job's presenter."""

    review_wanted = Signal()
    step_wanted = Signal(int)
    comparison_wanted = Signal()
    graph_export_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.is_comparing = session, False
        self._builders: dict[Job, Callable[[], Presenter]] = {
            Job.DRAFT: lambda: self._study_presenter,
            Job.ANNOTATE: partial(_TextPresenter, self),
            Job.AUDIT: partial(_AuditPresenter, self),
        }
        self._presenters: dict[Job, Presenter] = {}
        self.plain = QPlainTextEdit(readOnly=True)
        """For an item with no job: a prior's report, or nothing."""
        self.addWidget(self.plain)
        session.events.changed.connect(self._show_current)

    @property
    def presenter(self) -> Presenter | None:
        """That of the current item's job."""
        opened = self.session.current
        return self._presenter_of(opened.row.job) if opened and opened.row.job else None

    @property
    def study(self) -> "StudyPage":
        return self._study_presenter.page

    @cached_property
    def text(self) -> "TextPage":
        from readroom_desktop.text.page import TextPage

        page = TextPage()
        page.edited.connect(self.session.document_edited)
        # A dialog left open over another kind of page would give its edit to that page's item.
        self.session.events.leaving.connect(page.menus.close)
        page.graph_export_wanted.connect(self.graph_export_wanted)
        page.review_wanted.connect(self.review_wanted)
        page.step_wanted.connect(self.step_wanted)
        self.addWidget(page)
        return page

    @cached_property
    def audit(self) -> "AuditPanel":
        from readroom_desktop.audit.panel import AuditPanel

        panel = AuditPanel(self.session, self.text)
        panel.comparison_wanted.connect(self.comparison_wanted)
        return panel

    @cached_property
    def comparison(self) -> "ComparisonPage":
        from readroom_desktop.audit.comparison_page import ComparisonPage

        page = ComparisonPage(self.session)
        self.addWidget(page)
        return page

    def set_comparing(self, is_comparing: bool) -> None:
        """Choose whether an echo report is shown beside its reference."""
        self.is_comparing = is_comparing
        self._show_current()

    def build_when_idle(self) -> None:
        """Build every page in short steps, between which the window answers."""
        steps = self._building()

        def step() -> None:
            if next(steps, None):
                QTimer.singleShot(BETWEEN_STEPS_MS, self, step)

        QTimer.singleShot(BUILD_AFTER_MS, self, step)

    def clear(self) -> None:
        """Empty every page. A hidden one still holds the last item that it showed."""
        for presenter in self._presenters.values():
            presenter.clear()
        self._show_current()

    @cached_property
    def _viewer(self) -> "Viewer":
        from readroom_desktop.study.viewer import Viewer

        return Viewer()

    @cached_property
    def _study_presenter(self) -> "StudyPresenter":
        from readroom_desktop.study.presenter import StudyPresenter

        presenter = StudyPresenter(self.session, self._viewer)
        self.addWidget(presenter.page)
        return presenter

    def _presenter_of(self, job: Job) -> Presenter:
        if job not in self._presenters:
            self._presenters[job] = self._builders[job]()
        return self._presenters[job]

    def _building(self) -> Iterator[object]:
        for job in self._builders:
            yield from (import_module(f"readroom_desktop.{name}") for name in _PARTS[job])
            yield self._viewer  # It is a third of the study page.
            yield self._presenter_of(job)
            for page in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
                page.ensurePolished()
                yield page

    def _show_current(self) -> None:
        opened, presenter = self.session.current, self.presenter
        source = opened.source if opened and not presenter else None
        if (text := source.text if isinstance(source, Document) else "") != self.plain.toPlainText():
            self.plain.setPlainText(text)
        self.setCurrentWidget(presenter.show(opened) if opened and presenter else self.plain)


class _TextPresenter(Presenter):
    """Shows a Japanese text with its annotations."""

    job, is_compact = Job.ANNOTATE, False

    def __init__(self, pages: Pages) -> None:
        self._pages, self._page, self._session = pages, pages.text, pages.session
        self._side_panel: QWidget | None = None
        self.keys = {tr("Text"): key_titles()}
        self._looks: dict[str, tuple[QAbstractButton, bool]] = {
            f"all_arcs_{self.job}": (self._page.all_arcs, not self.is_compact),
            f"compact_{self.job}": (self._page.compact, self.is_compact),
        }
        for setting, (control, _) in self._looks.items():
            control.toggled.connect(partial(self._keep_look, setting))
        self._sought: tuple[int, str] | None = None
        if self.job == Job.ANNOTATE:
            self._page.corpus_wanted.connect(lambda: self.corpus.open())
            self._page.editor.dictionary = partial(dictionary_in_use, self._session)
            read_dictionary_early(self._session)
            self._session.events.leaving.connect(self._page.editor.finish_edit)

    @cached_property
    def corpus(self) -> "CorpusDialog":
        from readroom_desktop.text.corpus_dialog import CorpusDialog

        dialog = CorpusDialog(self._pages, self._session)
        dialog.search.chosen.connect(self._go_to)
        return dialog

    def show(self, opened: OpenItem) -> QWidget:
        document = opened.work or opened.source
        assert isinstance(document, Document)
        is_signed = opened.state == ItemState.SIGNED
        self._page.editor.explain_lock(tr("Reviewed, and locked. Press Ctrl+E to change it.") if is_signed else "")
        self._page.show_document(opened, document, self.job, opened.is_editable)
        if (sought := self._sought) and sought[0] == opened.key:
            self._sought = None
            self._page.select([sought[1]])
        self._page.set_side_panel(self._side_panel)
        for setting, (control, default) in self._looks.items():
            control.setChecked(self._session.setting(setting, default))
        return self._page

    def clear(self) -> None:
        self._page.show_document(None, Document("", ""), self.job, False)

    def focus_subject(self) -> None:
        (self._pages.currentWidget() or self._page).setFocus()

    def seek(self, search: str) -> None:
        self._page.find_bar.follow(search if self._pages.currentWidget() is self._page else "")

    def is_ready_to_sign(self, opened: OpenItem) -> bool:
        editor = self._page.editor
        editor.finish_edit()
        if isinstance(opened.work, Document) and (obstacles := opened.item.rules.obstacles(opened.snapshot())):
            self._session.hint(Message("Not marked as reviewed. {cause}", cause=obstacles[0]))
            for one, _ in islice(forbidden_annotations(opened.work), 1):
                editor.select(Selection.of(one.id if isinstance(one, Entity) else one), reveal=True)
            return False
        return True

    def _go_to(self, key: int, id: str) -> None:
        self.corpus.accept()
        self._sought = (key, id) if id else None
        if (opened := self._session.current) and opened.key == key:
            self.show(opened)
        self._session.select(key)

    def _keep_look(self, setting: str, is_on: bool) -> None:
        if self._pages.presenter is self:
            self._session.set_setting(setting, is_on)


class _AuditPresenter(_TextPresenter):
    """Shows an echo report beside its flags, or beside its reference."""

    job, is_compact = Job.AUDIT, True

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self._side_panel = self._panel = pages.audit
        self.keys = {tr("Flags"): self._panel.KEYS, **self.keys}
        self._session.events.changed.connect(self._leave)

    def show(self, opened: OpenItem) -> QWidget:
        if self._pages.is_comparing:
            self._pages.comparison.show_entry(opened)
            return self._pages.comparison
        page = super().show(opened)
        self._panel.show_entry(opened)
        return page

    def clear(self) -> None:
        super().clear()
        self._panel.show_entry(None)
        self._panel.flags.forget_reasons()
        if "comparison" in vars(self._pages):  # Otherwise it has not been built.
            self._pages.comparison.show_entry(None)

    def focus_subject(self) -> None:
        (self._pages.comparison if self._pages.is_comparing else self._panel).take_focus()

    def is_ready_to_sign(self, opened: OpenItem) -> bool:
        return super().is_ready_to_sign(opened) and self._panel.may_sign(opened)

    def _leave(self) -> None:
        """The panel shades the text page, which the other job shares."""
        if self._pages.presenter is not self and self._pages.currentWidget() is self._page:
            self._panel.show_entry(None)
