"""The menus that edit an entity or a relation, and choose a new relation's type."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QDialog, QInputDialog, QMenu, QWidget

from readroom.document import DATE_RELATION, Entity, Relation
from readroom.editing.operations import set_correction, set_date_relation, set_normal
from readroom.labels import CORRECTION, TEMPORAL_RELATIONS
from readroom_desktop import theme
from readroom_desktop.dialogs import INTERRUPTS
from readroom_desktop.text.commands import Commands
from readroom_desktop.text.editor import Editor
from readroom_desktop.text.keys import Bindings, chord
from readroom_desktop.text.normal_form import NormalForm
from readroom_desktop.text.wording import key_titles, label_title, term_title
from readroom_desktop.translation import tr
from readroom_desktop.widgets import plain_title
from readroom_desktop.wording import brief

MOST_FOREIGN = 12
_STYLE = f"""
QMenu {{ background: {theme.RAISED}; border: 1px solid {theme.MUTED}; }}
QMenu::item:selected {{ background: {theme.SELECTED}; }}
"""


class KeyedMenu(QMenu):
    """Its items answer to the keys shown beside them, as they do outside it."""

    def offer(self, title: str, run: Callable[[], object], key: str = "", checked: bool | None = None) -> QAction:
        action = self.addAction(f"{plain_title(title)}\t{key}")
        action.setData(key)
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))
        action.triggered.connect(lambda: run())
        return action

    def branch(self, title: str) -> "KeyedMenu":
        made = KeyedMenu(title, self)
        self.addMenu(made)
        return made

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pressed = chord(event)
        actions = [*self.actions(), *(one for inner in self.findChildren(KeyedMenu) for one in inner.actions())]
        action = next((one for one in actions if pressed and one.data() == pressed), None)
        if pressed == "Return":
            action = None if self.activeAction() else self.defaultAction()
        if action:
            menu: object = self
            while isinstance(menu, KeyedMenu):
                menu.hide()
                menu = menu.parent()
            action.trigger()
        else:
            super().keyPressEvent(event)


def foreign_labels(editor: Editor) -> list[str]:
    """Those that an imported corpus brought."""
    return sorted({entity.label for entity in editor.document.entities}.difference(editor.scheme.by_name))[
        :MOST_FOREIGN
    ]


class Menus:
    def __init__(self, parent: QWidget, editor: Editor, commands: Commands) -> None:
        self._parent, self._editor, self._commands = parent, editor, commands
        self.shown: KeyedMenu | QDialog | None = None
        # What was offered for one document must not act on another.
        editor.changed.connect(self.close)
        editor.selection_changed.connect(self.close)

    def close(self) -> None:
        if self.shown:
            shown, self.shown = self.shown, None
            shown.close()
            shown.deleteLater()

    def edit(self, at: QPoint) -> None:
        editor, commands, menu = self._editor, self._commands, self._new()
        selection, entity = editor.selection, editor.entity
        if editor.editable and (selection.relation or selection.span or entity):
            if selection.relation:
                self._fill_relation(menu, selection.relation)
            elif entity:
                self._fill_entity(menu, entity)
            else:
                self._fill_labels(menu, "")
            menu.addSeparator()
            menu.offer(tr("Confirm"), commands.confirm, "Space")
            menu.offer(tr("Delete"), commands.delete, "Del")
        if commands.selected_span():
            menu.offer(tr("Copy"), commands.copy, "Ctrl+C")
        if menu.actions():
            menu.popup(at)

    def relate(self, source: str, target: str, at: QPoint) -> None:
        """The usual types come first, then those that are usual the other way round. Enter takes the first."""
        editor, menu = self._editor, self._new()
        one, other = editor.index.by_id[source], editor.index.by_id[target]
        usual = editor.scheme.suggest_relations(one.label, other.label)
        choices = [(one, other, name) for name in usual]
        if not usual:
            choices = [(other, one, name) for name in editor.scheme.suggest_relations(other.label, one.label)]
        suggested = len(choices)
        choices += [(one, other, name) for name in self._unusual_types() if name not in usual]
        if not choices:
            refusal = tr("The scheme has no relation between {source} and {target}.")
            editor.refused.emit(refusal.format(source=one.label, target=other.label))
            return
        for number, (start, end, name) in enumerate(choices):
            if number == suggested:
                menu.addSeparator()
            title = term_title(name) + f": {brief(start.text, 12)} → {brief(end.text, 12)}" * (number < suggested)
            menu.offer(title, partial(self._commands.relate, start.id, end.id, name), _digit(number))
        menu.setDefaultAction(menu.actions()[0])
        menu.popup(at)

    def date_relation(self, at: QPoint) -> None:
        if self._editor.may_edit() and (entity := self._editor.entity):
            menu = self._new()
            self._fill_date_relation(menu, entity, keyed=True)
            menu.popup(at)

    def list_keys(self, bindings: Bindings, at: QPoint) -> None:
        menu = self._new()
        for key, title in key_titles().items():
            if key in bindings:
                menu.offer(title, bindings[key], key)
        menu.popup(at)

    def correct(self) -> None:
        if not (self._editor.may_edit() and (entity := self._editor.entity)):
            return
        self.close()
        self.shown = dialog = QInputDialog(self._parent)
        dialog.setWindowTitle(tr("Correct a typo"))
        dialog.setProperty(INTERRUPTS, True)  # Its key is also how many a sentence starts.
        dialog.setLabelText(tr("The intended spelling. The text itself stays as written."))
        dialog.setTextValue(entity.attributes.get(CORRECTION, entity.text))
        dialog.textValueSelected.connect(
            lambda spelling: self._commands.set(set_correction, "" if spelling == entity.text else spelling)
        )
        dialog.open()

    def normalise(self) -> None:
        """Ask for the selected entity's date, or for its standard name and code."""
        if not (self._editor.may_edit() and (entity := self._editor.entity)):
            return
        self.close()
        self.shown = form = NormalForm(self._parent, entity, self._editor.dictionary())
        form.accepted.connect(
            lambda: self._commands.set(lambda document, id, _: set_normal(document, id, form.normal), "")
        )
        form.open()

    def _new(self) -> KeyedMenu:
        self.close()
        self.shown = menu = KeyedMenu(self._parent)
        menu.setStyleSheet(_STYLE)
        return menu

    def _unusual_types(self) -> list[str]:
        """Those that are offered for any pair of entities. A strict scheme has none."""
        own = self._editor.scheme.relations
        if self._editor.scheme.strict:
            return []
        return [*own, *sorted({one.label for one in self._editor.document.relations} - {*own})[:MOST_FOREIGN]]

    def _fill_labels(self, menu: KeyedMenu, current: str) -> None:
        keys = {label.name: label.key.upper() for label in self._editor.scheme.labels}
        for name in [*keys, *foreign_labels(self._editor)]:
            title = label_title(self._editor.scheme, name)
            title = name if title == name else f"{title} ({name})"
            menu.offer(title, partial(self._commands.label, name), keys.get(name, ""), name == current)

    def _fill_entity(self, menu: KeyedMenu, entity: Entity) -> None:
        self._fill_labels(menu.branch(tr("Label")) if self._editor.has_times else menu, entity.label)
        menu.addSeparator()
        if modality := self._editor.scheme.modality_of(entity.label):
            current = entity.attributes.get(modality.name, "")
            for number, value in (*enumerate(modality.values, 1), (0, "")):
                run = partial(self._commands.modality, number)
                menu.offer(term_title(value) or tr("No modality"), run, str(number) * (number < 10), value == current)
            menu.addSeparator()
        for attribute in self._editor.scheme.attributes_of(entity.label)[1:]:
            branch, current = menu.branch(plain_title(attribute.name)), entity.attributes.get(attribute.name, "")
            for value in (*attribute.values, ""):
                choose = partial(self._commands.attribute, attribute.name, value)
                branch.offer(term_title(value) or tr("None"), choose, checked=value == current)
        if self._editor.has_times:
            self._fill_date_relation(menu.branch(tr("Relation to the document's date")), entity, keyed=False)
        menu.offer(tr("Correct a typo…"), self.correct, "S")
        menu.offer(tr("Date or code…"), self.normalise, "I")
        menu.offer(tr("Split the list"), self._commands.split, "B")

    def _fill_date_relation(self, menu: KeyedMenu, entity: Entity, keyed: bool) -> None:
        current = entity.attributes.get(DATE_RELATION, "")
        for number, name in (*enumerate(TEMPORAL_RELATIONS, 1), (0, "")):
            run = partial(self._commands.set, set_date_relation, name)
            menu.offer(term_title(name) or tr("No relation"), run, str(number) * keyed, name == current)

    def _fill_relation(self, menu: KeyedMenu, relation: Relation) -> None:
        ends = self._editor.index.by_id
        usual = self._editor.scheme.suggest_relations(ends[relation.source].label, ends[relation.target].label)
        for number, name in enumerate(dict.fromkeys([*usual, *self._unusual_types()])):
            if number == len(usual):
                menu.addSeparator()
            run = partial(self._commands.retype, relation, name)
            menu.offer(term_title(name), run, _digit(number), name == relation.label)
        menu.addSeparator()
        menu.offer(tr("Reverse"), partial(self._commands.reverse, relation))


def _digit(number: int) -> str:
    return "1234567890"[number : number + 1]
