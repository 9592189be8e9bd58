"""The document in hand, what is selected in it, and its undo history. Every view watches one of these."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from readroom.document import Document, Entity, Relation, Span
from readroom.editing.adjudication import Disagreement
from readroom.editing.index import DocumentIndex
from readroom.errors import InputError
from readroom.japanese.terms import Dictionary
from readroom.job import Job
from readroom.label_scheme import LabelScheme
from readroom.labels import LABEL_SETS, TIME
from readroom_desktop.text.terms import renewed
from readroom_desktop.translation import tr

TEXTS_WITH_STEPS = 5
UNDO_STEPS = 500
LONG_FROM = 1000
"""With this many entities, what follows from an edit is worked out in the background."""
RENEW_POLL_MS = 20
Thing = str | Relation
"""An entity's id, or a relation."""


@dataclass(frozen=True)
class Selection:
    """Entities, or one relation, or a stretch of text."""

    ids: tuple[str, ...] = ()
    relation: Relation | None = None
    span: Span | None = None

    @classmethod
    def of(cls, thing: Thing | None) -> "Selection":
        return cls((thing,)) if isinstance(thing, str) else cls(relation=thing)

    def lights(self, relation: Relation) -> bool:
        return relation == self.relation or relation.source in self.ids or relation.target in self.ids


def _whole(document: Document) -> object:
    """All of a document that the editor shows, some of which its equality leaves out."""
    return document, document.details, document.own_scheme


def _annotated(document: Document) -> object:
    return document, document.own_scheme


class Editor(QObject):
    opened = Signal()
    changed = Signal()
    selection_changed = Signal()
    reveal_wanted = Signal()
    edited = Signal(Document)
    picked = Signal(str)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.key: object = object()
        self.job, self.editable = Job.ANNOTATE, False
        self.index, self.selection = DocumentIndex(Document("", "")), Selection()
        self.why_locked = ""
        self.dictionary: Callable[[], Dictionary | None] = lambda: None
        """Returns the user's own terms, from which an edited entity takes its code."""
        self.linking = ""
        """The source of a relation that is being made by keyboard."""
        self.past: deque[tuple[Document, Selection]] = deque(maxlen=UNDO_STEPS)
        self.future: deque[tuple[Document, Selection]] = deque()
        self._left: list[tuple[object, object, deque[Any], deque[Any]]] = []
        self._awaiting_model = False
        self._renewing: tuple[Document, Future[Document]] | None = None
        """An edited document, and the same with its dates and codes brought up to date."""
        self._thread = ThreadPoolExecutor(max_workers=1)

    @property
    def is_long(self) -> bool:
        return len(self.document.entities) > LONG_FROM

    @property
    def document(self) -> Document:
        return self.index.document

    @property
    def scheme(self) -> LabelScheme:
        return self.index.scheme

    @property
    def has_times(self) -> bool:
        return TIME in self.scheme.by_name

    @property
    def entity(self) -> Entity | None:
        return self.index.by_id[self.selection.ids[0]] if len(self.selection.ids) == 1 else None

    @property
    def disagreement(self) -> Disagreement | None:
        """In a gold draft, the one that the selected annotation is part of."""
        chosen = self.entity or self.selection.relation
        return next((one for one in self.index.disagreements if chosen in one.annotations), None) if chosen else None

    def show(self, key: object, document: Document, job: Job, editable: bool) -> None:
        was_editable, self.editable = self.editable, editable
        if (key, job, document.text) != (self.key, self.job, self.document.text):
            self._swap_steps(key, document)
            self.key, self.job, self._renewing = key, job, None
            self.index, self.selection, self.linking = self._indexed(document), Selection(), ""
            self._awaiting_model = not document.entities
            self.opened.emit()
            self.changed.emit()
            self.selection_changed.emit()
        elif document is not self.document and _whole(document) != _whole(self.document):
            # Undo never goes back to the bare text that stood in while the model ran.
            if document != self.document and not self._awaiting_model:
                self.past.append((self.document, self.selection))
                self.future.clear()
            if document.own_scheme != self.document.own_scheme:  # Undo here would take it off this text alone.
                self.past.clear()
                self.future.clear()
            if self.past and self.past[-1][0] == document:
                self.past.pop()
            self._become(document, self._still_meant(document))
            self._awaiting_model = not document.entities
        elif editable != was_editable:
            self._become(document, self.selection)

    def _swap_steps(self, key: object, document: Document) -> None:
        """A text that comes back as it was left can still be undone. With no `key`, every text's steps are dropped."""
        if self.past or self.future:
            self._left.append((getattr(self.key, "key", self.key), _annotated(self.document), self.past, self.future))
        wanted = getattr(key, "key", key), _annotated(document)
        steps = deque[Any](maxlen=UNDO_STEPS), deque[Any]()
        self.past, self.future = next((one[2:] for one in reversed(self._left) if one[:2] == wanted), steps)
        kept = [one for one in self._left if key is not None and one[0] != wanted[0]]
        self._left = kept[-TEXTS_WITH_STEPS:]

    def select(self, selection: Selection, reveal: bool = False) -> None:
        selection = self._surviving(selection)
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()
        if reveal:
            self.reveal_wanted.emit()

    def pick(self, selection: Selection, reveal: bool = True) -> None:
        """Select as the user, which the page reports."""
        had_entities = bool(self.selection.ids)
        self.select(selection, reveal)
        if had_entities or self.entity:
            self.picked.emit(self.entity.id if self.entity else "")

    def link_from(self, id: str) -> None:
        self.linking = id
        self.selection_changed.emit()

    def explain_lock(self, why: str) -> None:
        if why != self.why_locked:
            self.why_locked = why
            self.selection_changed.emit()

    def may_edit(self) -> bool:
        """Return whether the document can be changed, having said why if it cannot."""
        if not self.editable:
            self.refused.emit(self.why_locked or tr("This text cannot be changed just now."))
        return self.editable

    def edit(
        self, change: Callable[[Document], Document], select: Callable[[Document], Selection] | None = None
    ) -> None:
        if not self.may_edit():
            return
        self.finish_edit()
        try:
            document = change(self.document)
        except InputError as error:
            self.refused.emit(tr(error.message))
            return
        if _whole(document) == _whole(self.document):
            self.pick(select(document) if select else self.selection, reveal=False)
            return
        self.past.append((self.document, self.selection))
        self.future.clear()
        if self.is_long:
            self._renewing = document, self._thread.submit(renewed, self.document, document, self.dictionary())
            QTimer.singleShot(RENEW_POLL_MS, self, self._finish_when_renewed)
        else:
            document = renewed(self.document, document, self.dictionary())
        self._publish(document, select(document) if select else self.selection)

    def finish_edit(self) -> None:
        """Bring a long text's dates and codes up to date now, as before it is signed or left."""
        renewing, self._renewing = self._renewing, None
        if renewing and renewing[0] == self.document and (document := renewing[1].result()) != self.document:
            # Dates and codes are not drawn in the text, so only the strip under it has to change.
            self.index = self._indexed(replace(self.document, entities=document.entities))
            self.selection_changed.emit()
            self.edited.emit(self.document)

    def _finish_when_renewed(self) -> None:
        if self._renewing and not self._renewing[1].done():
            QTimer.singleShot(RENEW_POLL_MS, self, self._finish_when_renewed)
        else:
            self.finish_edit()

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, origin: deque[tuple[Document, Selection]], other: deque[tuple[Document, Selection]]) -> None:
        self.finish_edit()
        if self.editable and origin:
            document, selection = origin.pop()
            other.append((self.document, self.selection))
            if document.details != self.document.details:
                document = replace(document, details=self.document.details)
            self._publish(document, selection)

    def _publish(self, document: Document, selection: Selection) -> None:
        ids, self._awaiting_model = self.selection.ids, False
        self._become(document, selection)
        self.reveal_wanted.emit()
        self.edited.emit(document)
        if self.selection.ids != ids:
            self.picked.emit(self.entity.id if self.entity else "")

    def _become(self, document: Document, selection: Selection) -> None:
        self.index, self.linking = self._indexed(document), ""
        self.selection = self._surviving(selection)
        self.changed.emit()
        self.selection_changed.emit()

    def _still_meant(self, document: Document) -> Selection:
        """A new run of the model can give a selected id to other words, which the next key must not change."""
        selection, spans = self.selection, {entity.id: entity.span for entity in document.entities}
        ids = (selection.relation.source, selection.relation.target) if selection.relation else selection.ids
        return selection if all(spans.get(id) == self.index.by_id[id].span for id in ids) else Selection()

    def _indexed(self, document: Document) -> DocumentIndex:
        return DocumentIndex(document, document.own_scheme or LABEL_SETS[self.job])

    def _surviving(self, selection: Selection) -> Selection:
        if wanted := selection.relation:
            near = self.index.relations_of(wanted.source)
            name = wanted.label, wanted.source, wanted.target
            return Selection.of(next((one for one in near if (one.label, one.source, one.target) == name), None))
        return replace(selection, ids=tuple(id for id in selection.ids if id in self.index.by_id))
