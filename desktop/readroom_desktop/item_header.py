"""Above every page: whose study or which text this is, and how it stands."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from readroom.document import Document
from readroom.job import Job
from readroom.study import Study
from readroom.workspace.records import Row, Status
from readroom_desktop import dialogs
from readroom_desktop.job_table import JOBS, Tool
from readroom_desktop.session.open_item import OpenItem
from readroom_desktop.session.session import Session
from readroom_desktop.translation import tr
from readroom_desktop.widgets import (
    ElidedLabel,
    column,
    label,
    plain_tip,
    plain_title,
    quiet_button,
    restyle,
    row,
)
from readroom_desktop.wording import JOB_SUBJECTS, brief, dotted, status_title, study_time, time_of

OTHER_ITEMS_IN_SIGHT = 2
MOST_OTHER_ITEMS = 40
WIDEST_TITLE, MARGINS = 380, 40
_TEXT_JOBS = {job.value: look.purpose for job, look in JOBS.items() if Tool.CHANGE_JOB in look.tools}
_NOT_REVIEWED = {
    Status.MACHINE: tr("Machine draft, not reviewed"),
    Status.IMPORTED: tr("Imported, not reviewed"),
    Status.EDITED: tr("Edited, not reviewed"),
}


class ItemHeader(QWidget):
    """Names the current item, and leads to the patient's others."""

    def __init__(self, session: Session, amend: QAction) -> None:
        super().__init__()
        self._session = session
        self._opened: OpenItem | None = None
        self._others: list[Row] = []
        self.title, self.facts, self.standing = ElidedLabel("title"), ElidedLabel("muted"), label(role="caution")
        self.title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.job = dialogs.choice(_TEXT_JOBS)
        self.job.setAccessibleName(tr("Job"))
        self.job.setProperty("role", "compact")
        self.job.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # After a click, arrows and letters would change the job.
        self.job.activated.connect(self._change_job)
        self.others = [quiet_button("", partial(self._open_other, place)) for place in range(OTHER_ITEMS_IN_SIGHT)]
        self.more = quiet_button("", self._offer_others)
        self.amend = quiet_button("", amend.trigger)
        self.amend.setToolTip(amend.toolTip())
        self._top, self._identity = (
            row(self.title, None, *self.others, self.more, self.job, self.standing, self.amend),
            "",
        )
        self._lines = column(self._top, self.facts, margin=6, spacing=4)
        self.setLayout(self._lines)
        self.setContentsMargins(6, 0, 6, 0)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        session.events.changed.connect(self._show_current)
        session.events.edited.connect(self._show_current)
        session.events.list_changed.connect(self._find_others)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_facts()

    def _place_facts(self) -> None:
        """They get a line of their own where the name and buttons would hide any that identify the study."""
        beside = [
            part for part in (*self.others, self.more, self.job, self.standing, self.amend) if not part.isHidden()
        ]
        taken = self.title.width() + sum(part.sizeHint().width() + self._top.spacing() for part in beside)
        fits = self.facts.fontMetrics().horizontalAdvance(f"{self._identity} · …") < self.width() - taken - MARGINS
        if fits != (self._top.indexOf(self.facts) >= 0):
            (self._lines if fits else self._top).removeWidget(self.facts)
            (self._top if fits else self._lines).insertWidget(1, self.facts, int(fits))

    def _show_current(self) -> None:
        opened, before = self._session.current, self._opened
        self._opened = opened
        if opened is not before:
            self._show_others([])
            self._find_others()
        self._identity = dotted(*_identity(opened)) if opened else ""
        title, facts = (opened.row.title, dotted(self._identity, *_facts(opened))) if opened else ("", "")
        for part, text in ((self.title, title), (self.facts, facts)):
            part.setText(text)
            part.setToolTip(plain_tip(text))
        self.title.ensurePolished()
        self.title.setFixedWidth(min(self.title.fontMetrics().horizontalAdvance(title) + 6, WIDEST_TITLE))
        if opened:
            self._show_standing(opened)
        self._place_facts()

    def _show_standing(self, opened: OpenItem) -> None:
        row, review = opened.row, opened.review
        self.job.setVisible(row.job in _TEXT_JOBS and not review)
        self.job.setCurrentIndex(self.job.findData(str(row.job)))
        self.amend.setVisible(bool(review))
        if review and row.job:
            signed = tr("Amended by {name}, {time}") if review.amends else JOBS[row.job].signed_by
            self.standing.setText(signed.format(name=review.reviewer, time=time_of(review)))
            self.amend.setText(JOBS[row.job].amend_title)
        elif row.addendum or not row.job:
            self.standing.setText(status_title(row))
        else:
            self.standing.setText(_NOT_REVIEWED.get(row.status, status_title(row)))
        restyle(self.standing, "role", "" if review else "caution")

    def _change_job(self) -> None:
        if self._opened and (job := Job(self.job.currentData())) != self._opened.row.job:
            self._session.set_job(job)

    def _find_others(self) -> None:
        def found(rows: list[Row]) -> None:
            if opened and opened is self._opened:
                self._show_others([other for other in rows if other.key != opened.key])

        if (opened := self._opened) and opened.row.patient_id:
            self._session.read(partial(self._session.workspace.worklist.same_patient, opened.row), found)

    def _show_others(self, others: list[Row]) -> None:
        """The earlier ones first, from the latest back."""
        date = self._opened.row.date if self._opened else ""
        self._others = sorted(others, key=lambda other: other.date > date)[:MOST_OTHER_ITEMS]
        for place, control in enumerate(self.others):
            control.setVisible(place < len(others))
            if place < len(others):
                control.setText(self._caption(self._others[place]))
                control.setToolTip(plain_tip(_describe(self._others[place])))
        self.more.setVisible(len(others) > OTHER_ITEMS_IN_SIGHT)
        self.more.setText(f"+{len(self._others) - OTHER_ITEMS_IN_SIGHT}")
        self._place_facts()

    def _caption(self, other: Row) -> str:
        day, today = other.date[:10], self._opened.row.date[:10] if self._opened else ""
        if self._opened and other.id == self._opened.row.id and other.reader != self._opened.row.reader:
            return brief(tr(other.reader)) or tr("Not reviewed")  # Another version of this text.
        if not (day and today) or day == today:
            return tr("Also {date}").format(date=day) if day else tr("Also undated")
        if not other.job and other.status == Status.IMPORTED:
            return tr("Report of {date}").format(date=day)
        return (tr("Earlier {date}") if day < today else tr("Later {date}")).format(date=day)

    def _open_other(self, place: int) -> None:
        self._session.select(self._others[place].key)

    def _offer_others(self) -> None:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for other in self._others:
            menu.addAction(plain_title(_describe(other)), partial(self._session.select, other.key))
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))


def _describe(row: Row) -> str:
    return dotted(row.date[:10], row.job and JOB_SUBJECTS[row.job], row.title, status_title(row))


def _identity(opened: OpenItem) -> list[str]:
    row, source = opened.row, opened.source
    years = source.identity.age_years if isinstance(source, Study) else None
    sex = source.identity.sex if isinstance(source, Study) else getattr(source, "details", {}).get("sex", "")
    age = "" if years is None else tr("Age {years}").format(years=years)
    return [
        row.patient_id and tr("ID {id}").format(id=row.patient_id),
        tr("Born {date}").format(date=row.birth_date) if row.birth_date else age,
        {"female": tr("Female"), "male": tr("Male")}.get(sex, ""),
        study_time(row),
        row.accession and tr("Accession {number}").format(number=row.accession),
    ]


def _facts(opened: OpenItem) -> list[str]:
    row, source = opened.row, opened.source
    model = row.pack and tr("Model {name}").format(name=row.pack)
    if isinstance(source, Document):
        score = "" if row.quality is None else tr("Score {score}").format(score=row.quality)
        return [
            row.exam_type,
            score,
            row.reader,
            row.sonographer,
            row.patient_name and row.id,
            source.details.get("encoding", ""),
            model,
        ]
    lacks_details = row.job and not any(_identity(opened))
    return [tr("No patient details in these files") if lacks_details else row.location, model]
