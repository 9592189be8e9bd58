"""Connects the study page to the session."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from readroom.chest.intentions import Intention
from readroom.chest.signing_check import never_there, on_another_study, overruled, unanswered
from readroom.chest.topic_graph import KnowledgeGraph
from readroom.chest.working_report import WorkingReport
from readroom.document import Document
from readroom.errors import InputError, PackError
from readroom.intake.display import DisplayImage
from readroom.job import Job
from readroom.runtime.pack import Pack
from readroom.study import Identity, Study
from readroom.workspace.records import Item
from readroom_desktop import dialogs
from readroom_desktop.presenter import Presenter
from readroom_desktop.session.open_item import OpenItem
from readroom_desktop.session.session import Session
from readroom_desktop.session.worker import Task
from readroom_desktop.study import viewer
from readroom_desktop.study.page import KEYS, StudyPage
from readroom_desktop.study.prior_view import Prior
from readroom_desktop.translation import tr

SECONDS_TO_NOTICE = 1.0


class StudyPresenter(Presenter):
    """Shows a study, and passes what the radiologist does to it on to the session."""

    def __init__(self, session: Session, films: viewer.Viewer | None = None) -> None:
        self._session = session
        self._shown: OpenItem | None = None
        self._pack_folder: str | None = None
        self._left_typing: dict[int, tuple[str, int]] = {}
        """By item, the section and the place in it."""
        self._left_unsigned: dict[int, tuple[Identity, list[Intention]]] = {}
        """By item, what was put in for it. It may have been meant for another study of the same patient."""
        self.keys = {tr("Chest report"): KEYS, tr("Films"): viewer.KEYS}
        self.page = page = StudyPage(films)
        page.set_personal_texts(session.setting("personal_texts", {}))
        page.personal_texts_changed.connect(lambda texts: session.set_setting("personal_texts", texts))
        page.report_pane.menu.editing.connect(lambda form: form.keeping(session, "personal_texts"))
        page.editor_wanted.connect(self.focus_editor)
        page.edited.connect(session.report_edited)
        page.choices_made.connect(session.choose)
        page.indication.textEdited.connect(lambda text: session.set_indication(text, is_finished=False))
        page.indication_changed.connect(lambda text: session.set_indication(text))
        page.topics_wanted.connect(session.want_topics)
        page.invert_wanted.connect(session.invert_film)
        page.report_pane.refused.connect(self._refuse)
        page.viewer.set_detached(session.setting("films_detached", False))
        page.viewer.detached_changed.connect(partial(session.set_setting, "films_detached"))
        session.events.list_changed.connect(self._find_prior)
        session.events.leaving.connect(self._leave)
        session.events.topics_ready.connect(page.show_topics)
        session.events.leaving.connect(page.indication.editingFinished.emit)

    def show(self, opened: OpenItem) -> QWidget:
        study, page = opened.source, self.page
        assert isinstance(study, Study)
        self._follow_pack()
        page.set_read_only(not opened.is_editable or opened.item.is_locked)
        if not opened.pending_choices and opened.stop_cause:
            page.report_pane.forget_choices()
        page.show_study(opened, study, opened.images, opened.report, opened.key)
        page.viewer.wall.mark_earlier_than(opened.successors.later_day)
        page.indication.setReadOnly(bool(opened.report) and (not opened.is_editable or opened.item.is_locked))
        if opened is not self._shown:
            self._shown = opened
            if expected := self._session.films.priors.pop(opened.key, None):
                self._show_prior(opened, expected)  # The films are then laid out only once.
            self._find_prior()
        return page

    def clear(self) -> None:
        self._shown, self._left_typing, self._left_unsigned = None, {}, {}
        self.page.show_study(None, Study("", ()), [], None)
        self.page.set_personal_texts(self._session.setting("personal_texts", {}))

    def focus_subject(self) -> None:
        """A study that was left in mid-sentence is taken up there, since the next keys are meant for that."""
        page, place = self.page, self._left_typing.pop(self._shown.key, None) if self._shown else None
        if place and not page.quick_entry.text() and not (editor := page.editors[place[0]]).isReadOnly():
            editor.select(*[min(place[1], len(editor.toPlainText()))] * 2)
            editor.setFocus()
        else:
            page.take_keys()

    def focus_editor(self) -> None:
        findings = self.page.editors["findings"]
        findings.moveCursor(QTextCursor.MoveOperation.End)
        findings.take_keys()

    def start_amending(self) -> None:
        self.page.take_keys()
        self._session.hint(tr("The addendum is open. Press Tab, or click in the report, to change it."))

    def take_typing(self, text: str) -> bool:
        return self.page.take_typing(text)

    def finish_typing(self) -> None:
        self.page.indication.editingFinished.emit()
        self.page.note_insertions()

    def note_dropped(self, text: str) -> None:
        self.page.insertions.note_keys(text)

    def is_ready_to_sign(self, opened: OpenItem) -> bool:
        say = self._refuse
        if not opened.item.signed:
            self.page.name_comparison()
        seen = opened.report and dict(opened.report.sections)
        self.page.report_pane.enter_line()
        self.page.report_pane.end_sentences()
        if opened.row.due or opened.item.has_unread_films or opened.source != opened.item.source:
            say(tr("Not signed: the model must first read the study again."))
        elif (
            opened.pending_choices
            or time.monotonic() - self.page.report_pane.rewritten_at < SECONDS_TO_NOTICE
            or (opened.report and opened.report.sections != seen)
        ):
            say(why := tr("Not signed: what you typed has changed the report. Read it, and sign again."))
            dialogs.tell(self.page, why)  # The cursor is in the text, which would take the next patient's findings.
        elif self.page.quick_entry.text().strip():
            say(tr("The quick-entry line holds words that are not in the report. Enter or clear them."))
            self.page.quick_entry.setFocus()
        elif opened.report and opened.report.open_fields():
            say(
                tr("Not signed: there are amber sentences. Enter confirms one, and F6 says that there is nothing else.")
            )
            self.page.report_pane.go_to_first_field()
        else:
            return True
        return False

    def accept_as_normal(self) -> bool:
        return self.page.report_pane.accept_as_normal()

    def questions(self, item: Item) -> Sequence[str]:
        """A claim of the model's that is asked about has its heat map shown behind the question."""
        assert isinstance(item.work, WorkingReport)
        if claims := overruled(item.work):
            self.page.show_evidence(next(iter(claims)))
        patient = item.source.identity.patient_id if isinstance(item.source, Study) else ""
        others = [left for key, left in self._left_unsigned.items() if key != item.key and not item.signed]
        elsewhere = [
            question
            for who, intentions in others
            if patient and who.patient_id == patient
            for question in on_another_study(item.work, intentions, who.date)
        ]
        prior = self.page.tabs.prior.prior
        unfounded = never_there(item.work, prior.text if prior else None)
        answered = item.signed and item.signed.work
        if isinstance(answered, WorkingReport):
            unfounded = [one for one in unfounded if one not in never_there(answered, prior.text if prior else None)]
        passed_over = unanswered(item.work, prior.text) if prior and not item.signed else []
        return [*super().questions(item), *elsewhere, *unfounded, *passed_over]

    def show_objection(self) -> None:
        pane = self.page.report_pane
        if pane.conflicts.isHidden() and not pane.critical.isHidden():
            pane.critical.told.setFocus()
        pane.go_to_first_conflict()

    def _refuse(self, why: str) -> None:
        """The status bar alone is easily missed by someone who expects the next patient."""
        self._session.hint(why)
        self.page.report_pane.show_refusal(why)

    def _leave(self) -> None:
        self.page.prior_keys.end_run()
        pane, opened = self.page.report_pane, self._shown
        place = pane.walk.section, pane.editors[pane.walk.section].selection[1]
        if opened and opened is self._session.current and opened.report and opened.report.is_mid_sentence(*place):
            self._left_typing[opened.key] = place
        pane.finish_typing()
        self.page.note_insertions(is_leaving=True)
        if opened and opened is self._session.current and opened.report and isinstance(opened.source, Study):
            intentions = [] if opened.item.is_locked else opened.report.intentions
            self._left_unsigned[opened.key] = opened.source.identity, intentions

    def _follow_pack(self) -> None:
        """Rank findings by the chosen pack's graph. A pack that cannot be opened is reported when it reads a study."""
        folder = self._session.setting("packs", {}).get(Job.DRAFT, "")
        if folder != self._pack_folder:
            self._pack_folder = folder
            with suppress(PackError):
                graph = KnowledgeGraph.of(Pack.open(Job.DRAFT, folder))
                self.page.rank = lambda checklist: [name for name, _ in graph.related(checklist)]

    def _find_prior(self) -> None:
        opened = self._shown
        if opened and opened is self._session.current and self._session.is_open:
            self._session.read(
                partial(self._session.workspace.latest_prior, opened.row), partial(self._show_prior, opened)
            )

    def _show_prior(self, opened: OpenItem, items: list[Item]) -> None:
        if opened is not self._shown:
            return
        prior = Prior(items[0].row.when[0], next(filter(None, map(_report_text, items)), "")) if items else None
        study = next((item.source for item in items if isinstance(item.source, Study)), None)
        if prior != self.page.tabs.prior.prior:
            self.page.show_prior(prior)

        def hang(films: list[DisplayImage | InputError]) -> None:
            if opened is self._shown:
                images = [None if isinstance(film, InputError) else film for film in films]
                self.page.viewer.wall.show_prior(study, images)

        hung = tuple(view.film for view in self.page.viewer.wall.prior_views)
        if hung == (study.films if study else ()):
            return
        if study and (ready := self._session.films.take(study)):
            hang(ready)
        else:
            task = Task(lambda _: self._session.films.read(study) if study else [], hang, self._session.report_failure)
            self._session.run_task(task)


def _report_text(item: Item) -> str:
    """Return an imported or a signed report. A draft that nobody signed is no report."""
    if isinstance(item.source, Document):
        return item.source.text
    work = item.signed and item.signed.work
    if not isinstance(work, WorkingReport):
        return ""
    return f"Findings: {work.sections['findings']}\n\nImpression:\n{work.sections['impression']}"
