"""Searching the corpus by annotation, and editing the hits."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QStyledItemDelegate, QStyleOptionViewItem, QTreeView, QWidget

from readroom.document import Document, Entity, scheme_of
from readroom.editing.operations import (
    confirm_annotations,
    delete_annotations,
    relabel_entity,
    set_modality,
    set_normal,
)
from readroom.editing.search import EntityQuery, context_of, find_entities, words_of
from readroom.job import Progress
from readroom_desktop.text.corpus import Corpus, Text
from readroom_desktop.text.normal_form import NormalForm
from readroom_desktop.text.tables import Index, Rows, choice_box, offer, table_of
from readroom_desktop.text.terms import renewed, split_lists
from readroom_desktop.text.wording import label_title, term_title
from readroom_desktop.translation import tr
from readroom_desktop.widgets import button, column, label, plain_title, row

Hit = tuple[Text, Entity]


class _CutAtTheStart(QStyledItemDelegate):
    """The words just before an entity are the ones to keep in sight."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.textElideMode = Qt.TextElideMode.ElideLeft


class SearchTab(QWidget):
    """Every entity that fits a query, in its context, with edits to make to the selected ones."""

    chosen = Signal(int, str)
    """The key of an item and the id of its entity that the user wants to see."""

    def __init__(self, corpus: Corpus) -> None:
        super().__init__()
        self._corpus = corpus
        self._hits: list[Hit] = []
        self._texts_hit = 0
        self.words = QLineEdit(placeholderText=tr("Words, a standard name, a code or a date"), maxLength=200)
        self.words.setAccessibleName(tr("Words to find"))
        boxes = [choice_box(name, 170) for name in (tr("Label"), tr("Modality"), tr("Version"))]
        self.label, self.modality, self.version = boxes
        self.count = label(role="muted")
        headers = tr("Text"), tr("Before"), tr("Entity"), tr("After"), tr("Label"), tr("Modality"), tr("Date or code")
        self.rows = Rows(headers, right=[1])
        self.table = table_of(self.rows, tr("Hits"), (190, 200, 130, 200, 70, 90))
        self.table.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.table.setItemDelegateForColumn(1, _CutAtTheStart(self))
        self.table.activated.connect(self._open)
        self.table.selectionModel().selectionChanged.connect(self._count)
        self.change, self.menu = button(tr("Change the selected"), lambda: None), QMenu(self)
        self.change.setMenu(self.menu)
        self.words.textChanged.connect(self._search)
        for box in boxes:
            box.activated.connect(self._search)
        actions = row(self.count, None, button(tr("Select all"), self.table.selectAll), self.change)
        self.setLayout(column(row(self.words, *boxes), self.table, actions, margin=10))
        self.setFocusProxy(self.words)

    def refresh(self) -> None:
        schemes = self._corpus.schemes
        labels = {name: label_title(scheme, name) for scheme in schemes for name in scheme.by_name}
        labels |= {name: name for name in self._corpus.labels if name not in labels}
        modalities = (scheme.modality_of(name) for scheme in schemes for name in scheme.by_name)
        values = {value: term_title(value) for modality in modalities if modality for value in modality.values}
        offer(self.label, {"": tr("Any label")} | labels)
        offer(self.modality, {"": tr("Any modality")} | values)
        offer(self.version, {"": tr("Any version")} | self._corpus.versions)
        self.menu.clear()
        branch, self._modalities = self.menu.addMenu(tr("Label")), self.menu.addMenu(tr("Modality"))
        for name, words in labels.items():
            branch.addAction(plain_title(words), partial(self.apply, relabel_entity, name))
        self._modalities.aboutToShow.connect(self._offer_modalities)
        self.menu.addAction(tr("Date or code…"), self._normalise)
        self.menu.addAction(tr("Split the list"), partial(self.apply, self._split, ""))
        self.menu.addAction(tr("Confirm"), partial(self.apply, lambda one, id, _: confirm_annotations(one, [id]), ""))
        self.menu.addAction(tr("Delete"), partial(self.apply, lambda one, id, _: delete_annotations(one, [id]), ""))
        self._show(([], 0))
        self._search()

    def _offer_modalities(self) -> None:
        """Only those that a selected hit can have."""
        kinds = (scheme_of(text.document).modality_of(entity.label) for text, entity in self._selected())
        self._modalities.clear()
        for value in dict.fromkeys(value for kind in kinds if kind for value in kind.values):
            self._modalities.addAction(plain_title(term_title(value)), partial(self.apply, _set_if_it_fits, value))

    def apply(self, operation: Callable[[Document, str, str], Document], value: str) -> None:
        """Edit each selected entity that is still as it was shown."""
        selected: dict[int, list[Entity]] = defaultdict(list)
        for text, entity in self._selected():
            selected[text.key].append(entity)
        dictionary = self._corpus.dictionary

        def change(key: int, before: Document) -> Document:
            after = before
            for entity in (one for one in selected[key] if one in after.entities):
                after = operation(after, entity.id, value)
            return renewed(before, after, dictionary)

        self._corpus.change(change, list(selected))

    def _split(self, document: Document, id: str, _: str) -> Document:
        return split_lists(document, [document.entities_by_id()[id]], self._corpus.dictionary)

    def _selected(self) -> list[Hit]:
        ranges = self.table.selectionModel().selection().toList()
        return [hit for part in ranges for hit in self._hits[part.top() : part.bottom() + 1]]

    def _normalise(self) -> None:
        """A date goes only to times, and a code to the others, as the first selected hit is."""
        form = NormalForm(self, self._selected()[0][1], self._corpus.dictionary)

        def normalised(document: Document, id: str, _: str) -> Document:
            return set_normal(document, id, form.normal) if form.suits(document.entities_by_id()[id]) else document

        if form.ask():
            self.apply(normalised, "")

    def _search(self) -> None:
        query = EntityQuery(self.words.text(), self.label.currentData(), self.modality.currentData())
        texts, version = self._corpus.texts if query != EntityQuery() else [], self.version.currentData()

        def find(progress: Progress) -> tuple[list[Hit], int]:
            hits: list[Hit] = []
            for text in (one for one in texts if version in ("", one.version)):
                progress(0)
                hits += ((text, entity) for entity in find_entities(text.document, query))
            return hits, len({text.key for text, _ in hits})

        self._corpus.compute(find, self._show)

    def _show(self, found: tuple[list[Hit], int]) -> None:
        self._hits, self._texts_hit = hits, _ = found
        self.rows.fill_lazily(len(hits), lambda place: _cells(*hits[place]))
        self._count()

    def _count(self) -> None:
        counts = tr("Hits: {hits:,}, in {texts:,} of {all:,} texts. Double-click one to go to it.")
        self.count.setText(counts.format(hits=len(self._hits), texts=self._texts_hit, all=len(self._corpus.texts)))
        self.change.setEnabled(self.table.selectionModel().hasSelection())

    def _open(self, index: QModelIndex) -> None:
        text, entity = self._hits[index.row()]
        self.chosen.emit(text.key, entity.id)


def _cells(text: Text, entity: Entity) -> Sequence[str]:
    before, after = context_of(text.document.text, entity)
    modality = scheme_of(text.document).modality(entity).partition("=")[2]
    normal = " ".join(entity.normal[key] for key in ("date", "code", "name") if key in entity.normal)
    title = f"{text.title} · {tr(text.version)}" if text.version else text.title
    return title, before, words_of(text.document.text, entity), after, entity.label, tr(modality), normal


def _set_if_it_fits(document: Document, id: str, value: str) -> Document:
    modality = scheme_of(document).modality_of(document.entities_by_id()[id].label)
    return set_modality(document, id, value) if modality and value in modality.values else document
