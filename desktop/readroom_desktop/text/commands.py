"""What the keys, buttons, menus and drags do to the document and the selection."""

from collections.abc import Callable

from readroom.document import Document, Entity, Relation, Span
from readroom.editing.adjudication import Disagreement, disagreements, settle
from readroom.editing.operations import (
    add_entity,
    add_relation,
    confirm_annotations,
    delete_annotations,
    relabel_entity,
    resize_entity,
    retype_relation,
    reverse_relation,
    set_attribute,
    set_modality,
    split_entity,
)
from readroom.editing.rerun import unconfirmed
from readroom.editing.spans import nudge_span
from readroom_desktop import clipboard
from readroom_desktop.text.editor import Editor, Selection, Thing
from readroom_desktop.text.terms import split_lists
from readroom_desktop.translation import tr

Rank = tuple[float, int, str, str]


class Commands:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._last_rank: Rank | None = None
        editor.opened.connect(self._forget_rank)

    def label(self, label: str) -> None:
        editor = self._editor
        if span := editor.selection.span:

            def added(document: Document) -> Selection:
                near = (one for one in document.entities if span[0] <= one.start < span[1] and one.label == label)
                return Selection.of(next(near).id)

            editor.edit(lambda document: add_entity(document, *span, label), added)
        elif editor.entity:
            self.set(relabel_entity, label)
        else:
            editor.refused.emit(tr("Select some text or an entity first."))

    def set(self, operation: Callable[[Document, str, str], Document], value: str) -> None:
        """Apply an operation to the selected entity."""
        if entity := self._editor.entity:
            self._editor.edit(lambda document: operation(document, entity.id, value))

    def attribute(self, name: str, value: str) -> None:
        self.set(lambda document, id, value: set_attribute(document, id, name, value), value)

    def modality(self, number: int) -> None:
        """Counted from 1, as on the keys; 0 removes it."""
        entity = self._editor.entity
        modality = self._editor.scheme.modality_of(entity.label) if entity else None
        if modality and number <= len(modality.values):
            self.set(set_modality, ("", *modality.values)[number])

    def resize(self, span: Span) -> None:
        if (entity := self._editor.entity) and span != (entity.start, entity.end):
            self._editor.edit(lambda document: resize_entity(document, entity.id, *span))

    def nudge(self, start_step: int, end_step: int) -> None:
        """Move an end of the selected entity or text to the next visible character."""
        editor = self._editor
        if old := self.selected_span():
            span = nudge_span(editor.document.text, old, start_step, end_step)
            if editor.entity:
                self.resize(span)
            else:
                editor.pick(Selection(span=span))

    def relate(self, source: str, target: str, label: str) -> None:
        self._editor.edit(
            lambda document: add_relation(document, source, target, label),
            lambda _: Selection.of(Relation(label, source, target)),
        )

    def retype(self, relation: Relation, label: str) -> None:
        self._editor.edit(
            lambda document: retype_relation(document, relation, label),
            lambda _: Selection.of(Relation(label, relation.source, relation.target)),
        )

    def reverse(self, relation: Relation) -> None:
        self._editor.edit(
            lambda document: reverse_relation(document, relation),
            lambda _: Selection.of(Relation(relation.label, relation.target, relation.source)),
        )

    def delete(self) -> None:
        self._settle(delete_annotations)

    def confirm(self) -> None:
        self._settle(confirm_annotations)

    def split(self) -> None:
        """Split the selected entity, or each list of diseases or drugs in the selected text."""
        editor = self._editor
        if editor.selection.span:
            inside = [editor.index.by_id[one] for one in self._targets() if isinstance(one, str)]
            inside.sort(key=lambda entity: entity.start)
            editor.edit(lambda document: split_lists(document, inside, editor.dictionary()), lambda _: Selection())
        else:
            self.set(lambda document, id, _: split_entity(document, id), "")

    def take(self, side: str) -> None:
        """Settle the disagreement in hand as annotator `A` or `B` has it."""
        if disagreement := self._editor.disagreement:
            self._settle(lambda document, _: settle(document, disagreement, side))
        else:
            self._editor.refused.emit(tr("No disagreement is selected. Q goes to the next."))

    def go_to(self, disagreement: Disagreement) -> None:
        self._editor.pick(_first_of(disagreement))

    def _settle(self, operation: Callable[[Document, list[Thing]], Document]) -> None:
        """After a disagreement between two annotators the next is selected, and after the last nothing is."""
        editor, current = self._editor, self._editor.disagreement
        place = editor.index.disagreements.index(current) if current else 0

        def following(document: Document) -> Selection:
            left = disagreements(document)
            return _first_of(left[place if place < len(left) else 0]) if left else Selection()

        editor.edit(lambda document: operation(document, self._targets()), following if current else None)

    def copy(self) -> None:
        if span := self.selected_span():
            clipboard.copy(self._editor.document.text[span[0] : span[1]])

    def select_all(self) -> None:
        self._editor.pick(Selection(span=(0, len(self._editor.document.text))), reveal=False)

    def step(self, step: int, position: int) -> None:
        """To the next or previous entity; with nothing selected, from `position` in the text."""
        editor, ordered = self._editor, self._editor.index.ordered
        if not ordered:
            return
        selection = editor.selection
        if current := selection.relation.source if selection.relation else next(iter(selection.ids), ""):
            place = [entity.id for entity in ordered].index(current) + step
        else:
            place = len(editor.index.starting_in(0, selection.span[0] if selection.span else position)) - (step < 0)
        editor.pick(Selection.of(ordered[place % len(ordered)].id))

    def step_relation(self) -> None:
        """From an entity through the relations that leave it, and back to it."""
        editor, relation = self._editor, self._editor.selection.relation
        if id := relation.source if relation else editor.entity and editor.entity.id:
            things: list[Thing] = [id, *(one for one in editor.index.relations_of(id) if one.source == id)]
            editor.pick(Selection.of(things[(things.index(relation or id) + 1) % len(things)]))

    def least_confident(self) -> None:
        """Each press goes on to the next, whether or not the last was corrected. Disagreements come first."""
        editor = self._editor
        if left := editor.index.disagreements:
            self.go_to(left[(left.index(editor.disagreement) + 1) % len(left) if editor.disagreement else 0])
            return
        ranked = {self._rank(one): one for one in unconfirmed(editor.document)}
        if not ranked:
            editor.refused.emit(tr("Nothing is left to check."))
            return
        last = self._last_rank
        self._last_rank = min((rank for rank in ranked if last and rank > last), default=min(ranked))
        found = ranked[self._last_rank]
        editor.pick(Selection.of(found.id if isinstance(found, Entity) else found))

    def selected_span(self) -> Span | None:
        entity = self._editor.entity
        return (entity.start, entity.end) if entity else self._editor.selection.span

    def _rank(self, one: Entity | Relation) -> Rank:
        if isinstance(one, Entity):
            return one.confidence or 0, one.start, "", one.id
        return one.confidence or 0, self._editor.index.by_id[one.source].start, one.target, one.label

    def _forget_rank(self) -> None:
        self._last_rank = None

    def _targets(self) -> list[Thing]:
        """Selected text stands for the entities inside it and the relations among them."""
        selection, index = self._editor.selection, self._editor.index
        if selection.span is None:
            return [selection.relation] if selection.relation else [*selection.ids]
        ids = {entity.id for entity in index.starting_in(*selection.span) if entity.end <= selection.span[1]}
        return [*ids, *(one for one in index.document.relations if one.source in ids and one.target in ids)]


def _first_of(disagreement: Disagreement) -> Selection:
    first = disagreement.annotations[0]
    return Selection.of(first.id if isinstance(first, Entity) else first)
