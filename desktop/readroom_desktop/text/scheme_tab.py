"""Defining the study's labels, attributes and relations."""

from functools import partial
from itertools import pairwise

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMenu, QStackedWidget, QTreeWidget, QTreeWidgetItem, QWidget

from readroom.editing.scheme_draft import ATTRIBUTES, LABELS, RELATIONS, Entry, SchemeDraft, implied_scheme
from readroom.errors import InputError
from readroom.formats.folder import read_scheme_file
from readroom.label_scheme import LABEL_KEYS, PRISM, SCHEME_FILE, Label, LabelScheme, bundled_scheme
from readroom.saving import save_text
from readroom_desktop import dialogs, theme
from readroom_desktop.session.session import Session
from readroom_desktop.text.corpus import Corpus
from readroom_desktop.text.palette import key_cap
from readroom_desktop.text.scheme_fields import EntryForm, label_words
from readroom_desktop.translation import tr
from readroom_desktop.widgets import button, column, label, panel, restyle, row, splitter

_FORM = "label_scheme"
_TICKS = f"""
QCheckBox::indicator:unchecked, QListView::indicator:unchecked {{
    border: 1px solid {theme.MUTED}; border-radius: 2px; width: 11px; height: 11px;
}}
"""


class SchemeTab(QWidget):
    """Lists the scheme's entries beside a form for the selected one. No text changes until the scheme is used."""

    def __init__(self, corpus: Corpus, session: Session) -> None:
        super().__init__()
        self._corpus, self._session = corpus, session
        self.draft = SchemeDraft(corpus.scheme)
        self._scheme: LabelScheme | None = None
        self._is_changed = False
        self._items: dict[Entry, QTreeWidgetItem] = {}
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setAccessibleName(tr("Label scheme"))
        self.tree.setColumnWidth(0, 220)
        self.tree.currentItemChanged.connect(self._show_form)
        self._forms = QStackedWidget()
        self._forms.setStyleSheet(_TICKS)
        self.form: EntryForm | None = None
        titles = {LABELS: tr("Add a label"), ATTRIBUTES: tr("Add an attribute"), RELATIONS: tr("Add a relation")}
        self.add = {kind: button(title, partial(self._add, kind), "compact") for kind, title in titles.items()}
        self.remove = button(tr("Remove"), self._remove, "compact")
        self._moves = [button(sign, partial(self._move, step), "compact") for sign, step in (("↑", -1), ("↓", 1))]
        for one, name in zip(self._moves, (tr("Move up"), tr("Move down")), strict=True):
            one.setAccessibleName(name)
            one.setToolTip(name)
        self.starts, start = QMenu(self), button(tr("Start from"), lambda: None)
        start.setMenu(self.starts)
        self.starts.addAction(tr("A scheme.toml or brat's annotation.conf…"), self._load)
        self.starts.addAction(tr("The annotations in these texts"), self._imply)
        self.starts.addAction(tr("The Japanese labels"), lambda: self._start_from(bundled_scheme(PRISM)))
        self.starts.addAction(tr("Nothing"), self._start_empty)
        self.starts.addAction(tr("The scheme that the texts follow now"), self._start_again)
        self.verdict = label(wrap=True)
        self.save, self.use = button(tr("Save…"), self._save), button(tr("Use for every text"), self._use, "primary")
        listing = column(self.tree, row(*self.add.values(), None, *self._moves, self.remove, spacing=4))
        halves = splitter({panel(listing): 520, self._forms: 500})
        halves.setProperty("role", "quiet")
        actions = row(start, self.save, self.verdict, self.use)
        actions.setStretch(2, 1)
        layout = column(halves, actions, margin=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        if not self._is_changed:
            self.draft = SchemeDraft(self._corpus.scheme)
            if left := self._session.unfinished(None).get(_FORM):
                self.draft.take_stored(left)
                self._is_changed = True
            self._list(self.draft.settings)

    def select(self, entry: Entry) -> None:
        self.tree.setCurrentItem(self._items[entry])

    @property
    def _entry(self) -> Entry | None:
        return next((entry for entry, item in self._items.items() if item is self.tree.currentItem()), None)

    def _list(self, selected: Entry) -> None:
        self._items = {}
        self.tree.clear()
        self._items[self.draft.settings] = QTreeWidgetItem(self.tree)
        for kind, title in {LABELS: tr("Labels"), ATTRIBUTES: tr("Attributes"), RELATIONS: tr("Relations")}.items():
            heading = QTreeWidgetItem(self.tree, [title])
            heading.setForeground(0, QColor(theme.MUTED))
            self._items |= {entry: QTreeWidgetItem(heading) for entry in self.draft.entries[kind]}
        self.tree.expandAll()
        self.select(selected)
        self._check()

    def _show_form(self) -> None:
        if self.form:
            self._forms.removeWidget(self.form)
            self.form.deleteLater()
        entry = self._entry
        self.form = EntryForm(self.draft, entry) if entry else None
        if self.form:
            self.form.changed.connect(self._edited)
            self._forms.addWidget(self.form)
            for one, following in pairwise([self.tree, *self.form.fields.values()]):
                self.setTabOrder(one, following)
        for one in (self.remove, *self._moves):
            one.setEnabled(bool(entry and entry.kind))

    def _edited(self) -> None:
        self._is_changed = True
        self._check()

    def _check(self) -> None:
        try:
            self._scheme, verdict = self.draft.scheme(), tr("The texts do not follow these changes yet.")
        except InputError as error:
            self._scheme, verdict = None, tr(error.message)
        if self._is_changed:
            self._session.keep_unfinished(None, _FORM, self.draft.to_stored())
        self.verdict.setText(verdict * self._is_changed)
        restyle(self.verdict, "role", "muted" if self._scheme else "caution")
        for one in (self.save, self.use):
            one.setEnabled(self._scheme is not None)
        for entry, item in self._items.items():
            for place, words in enumerate((label_words(entry) or "…", _summary(entry))):
                item.setText(place, words)
            if entry.kind == LABELS:
                colour = self._scheme.colour(entry.name) if self._scheme else entry.fields["colour"] or theme.MUTED
                item.setIcon(0, key_cap(entry.fields["key"].upper(), QColor(colour)))

    def _change_list(self, selected: Entry) -> None:
        self._is_changed = True
        self._list(selected)

    def _add(self, kind: str) -> None:
        entry = self.draft.add(kind)
        if kind == LABELS:
            taken = {one.fields["key"].upper() for one in self.draft.entries[LABELS]}
            entry.fields["key"] = next((key for key in LABEL_KEYS if key not in taken), "")
        self._change_list(entry)
        if self.form:
            self.form.setFocus()

    def _remove(self) -> None:
        if entry := self._entry:
            others = self.draft.entries[entry.kind]
            place = others.index(entry)
            self.draft.remove(entry)
            self._change_list(others[min(place, len(others) - 1)] if others else self.draft.settings)

    def _move(self, step: int) -> None:
        if entry := self._entry:
            self.draft.move(entry, step)
            self._change_list(entry)

    def _start_from(self, scheme: LabelScheme) -> None:
        self.draft = SchemeDraft(scheme)
        self._change_list(self.draft.settings)

    def _start_empty(self) -> None:
        self._start_from(LabelScheme(self.draft.settings.name or "my-study", (Label("-"),)))
        self.draft.entries[LABELS].clear()
        self._add(LABELS)

    def _imply(self) -> None:
        documents = [text.document for text in self._corpus.texts]
        self._corpus.compute(lambda _: implied_scheme(documents), self._start_from)

    def _load(self) -> None:
        if path := dialogs.choose_file(self, tr("Label scheme"), ".toml *.conf"):
            self._corpus.compute(lambda _: read_scheme_file(path) or bundled_scheme(PRISM), self._start_from)

    def _use(self) -> None:
        if self._scheme:
            self._forget_changes()
            self._corpus.use_scheme(self._scheme, self.draft.renames())

    def _forget_changes(self) -> None:
        self._is_changed = False
        self._session.keep_unfinished(None, _FORM, None)

    def _start_again(self) -> None:
        self._forget_changes()
        self.refresh()

    def _save(self) -> None:
        if self._scheme and (path := dialogs.choose_destination(self, SCHEME_FILE)):
            try:
                save_text(path, self._scheme.to_toml(), overwrite=True, shared=True)
            except InputError as error:
                dialogs.tell(self, error.message)


def _summary(entry: Entry) -> str:
    def names(key: str) -> str:
        return ", ".join(one.name for one in entry.fields[key])

    if entry.kind == ATTRIBUTES:
        return f"{names('labels')}: {', '.join(entry.fields['values'])}"
    if entry.kind == RELATIONS:
        return " → ".join(names(key) or tr("Any label") for key in ("sources", "targets"))
    return ""
