"""The menu of templates and of the radiologist's own snippets."""

from dataclasses import asdict
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from readroom.chest.scheme import bundled_templates
from readroom_desktop.study.personal_texts import PersonalTexts, PersonalTextsDialog
from readroom_desktop.translation import tr
from readroom_desktop.widgets import plain_title

WIDEST_ENTRY = 420


class TextsMenu(QMenu):
    snippet_picked = Signal(str)
    template_picked = Signal(dict)
    texts_edited = Signal(dict)
    editing = Signal(PersonalTextsDialog)

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._owner = owner
        self.show_texts(PersonalTexts())

    def show_texts(self, texts: PersonalTexts) -> None:
        self.texts = texts
        self.clear()
        templates = [(tr("My normal report"), texts.normal)] if texts.normal else []
        for title, sections in templates + [(tr(one.title), one.sections) for one in bundled_templates()]:
            self.addAction(plain_title(title), partial(self.template_picked.emit, sections))
        self.addSeparator()
        for abbreviation, words in texts.snippets.items():
            start = self.fontMetrics().elidedText(" ".join(words.split()), Qt.TextElideMode.ElideRight, WIDEST_ENTRY)
            self.addAction(
                f"{plain_title(start)}\t{plain_title(abbreviation)}", partial(self.snippet_picked.emit, words)
            )
        self.addSeparator()
        self.addAction(tr("Edit snippets…"), lambda: self.edit(on_template=False))
        self.addAction(tr("Edit normal template…"), lambda: self.edit(on_template=True))

    def edit(self, on_template: bool) -> None:
        dialog = PersonalTextsDialog(self._owner, self.texts, on_template)
        dialog.accepted.connect(lambda: self.texts_edited.emit(asdict(dialog.texts)))
        self.editing.emit(dialog)
        dialog.open()
