"""An item's revisions, any of which can be restored, and its log."""

from functools import partial

from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QTabWidget, QWidget

from readroom.document import Document, scheme_of
from readroom.workspace.records import Item, Revision, Step, Work
from readroom_desktop.dialogs import Form, listed
from readroom_desktop.forms.addendum import SUBJECTS
from readroom_desktop.session.session import Session
from readroom_desktop.text.wording import label_title
from readroom_desktop.translation import tr
from readroom_desktop.widgets import splitter
from readroom_desktop.wording import STATUS_TITLES, dotted, local_time, time_of

MOST_CHANGES_SHOWN = 300


class HistoryForm(Form):
    """Shows each revision, and asks which to restore. A locked item's can only be read."""

    def __init__(
        self, parent: QWidget, session: Session, item: Item, revisions: list[Revision], log: list[Step]
    ) -> None:
        super().__init__(parent, tr("History of {name}").format(name=item.row.title), tr("Restore this revision"))
        self._session, self._item, self._revisions = session, item, revisions[::-1]
        self._wanted: int | None = None
        self.cancel.setText(tr("Close"))
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Revisions"))
        self.list.setSpacing(3)
        for revision in self._revisions:
            title = STATUS_TITLES[revision.kind]
            title = tr("{kind} (current)").format(kind=title) if revision.key == item.row.revision else title
            who = revision.reviewer or (revision.pack if revision.key == revision.base else revision.account)
            self.list.addItem(f"{title}\n{dotted(time_of(revision), who)}\n{revision.reason}".strip())
        self.preview = QPlainTextEdit(readOnly=True)
        lines = (f"{local_time(step.time)}   {step.account}   {tr(step.action)}   {step.detail}" for step in log[::-1])
        tabs = QTabWidget(documentMode=True)
        tabs.addTab(splitter({self.list: 290, self.preview: 510}), tr("Revisions"))
        tabs.addTab(QPlainTextEdit("\n".join(lines), readOnly=True), tr("Log"))
        self.lay_out(tabs)
        self.cancel.setDefault(True)
        self.resize(820, 500)
        self.go_ahead.setEnabled(False)
        self.list.currentRowChanged.connect(self._fetch)
        self.list.setCurrentRow(0)
        self.list.setFocus()

    @property
    def revision(self) -> Revision:
        return self._revisions[self.list.currentRow()]

    def done(self, result: int) -> None:
        self._wanted = None
        super().done(result)

    def _fetch(self) -> None:
        key = self._wanted = self.revision.key
        self.go_ahead.setEnabled(key != self._item.row.revision and not self._item.is_locked)
        history, current = self._session.workspace.history, self._item.work
        self._session.read(lambda: _describe(history.work(key), current), partial(self._show, key))

    def _show(self, key: int, text: str) -> None:
        if key == self._wanted:
            self.preview.setPlainText(text)


def _describe(work: Work, current: Work | None) -> str:
    if not isinstance(work, Document):
        parts = [f"{title}\n{text}" for name, title in SUBJECTS.items() if (text := work.sections.get(name))]
        return "\n\n".join(parts + [f"{tr('Shorthand that was not entered')}\n{work.unentered}"] * bool(work.unentered))
    then, now = _statements(work), _statements(current) if isinstance(current, Document) else {}
    counts = tr("Entities: {entities:,}. Relations: {relations:,}.")
    parts = [counts.format(entities=len(work.entities), relations=len(work.relations))]
    for heading, has, lacks in ((tr("Only in this revision:"), then, now), (tr("Only in the current one:"), now, then)):
        if lines := [line for place, line in has.items() if place not in lacks]:
            parts.append(f"{heading}\n{listed(lines, MOST_CHANGES_SHOWN)}")
    return "\n\n".join(parts)


def _statements(document: Document) -> dict[object, str]:
    """Each annotation in words, by what makes it the same in another revision."""
    entities, scheme, lines = document.entities_by_id(), scheme_of(document), dict[object, str]()
    for entity in document.entities:
        line = f"{entity.text} ({', '.join([label_title(scheme, entity.label), *map(tr, entity.attributes.values())])})"
        lines[entity.start, line] = line
    for relation in document.relations:
        source, target = entities[relation.source], entities[relation.target]
        lines[source.start, target.start, relation.label] = f"{source.text} → {target.text} ({tr(relation.label)})"
    return lines
