"""The corpus dialog: searching, agreement, the label scheme, training, and the user's dictionary."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QMenu, QTabWidget, QWidget

from readroom_desktop import dialogs
from readroom_desktop.session.session import Session
from readroom_desktop.text.agreement_tab import AgreementTab
from readroom_desktop.text.corpus import Corpus
from readroom_desktop.text.scheme_tab import SchemeTab
from readroom_desktop.text.search_tab import SearchTab
from readroom_desktop.text.training_tab import TrainingTab
from readroom_desktop.translation import tr
from readroom_desktop.widgets import button, column, label, plain_title, row
from readroom_desktop.wording import brief


class CorpusDialog(QDialog):
    """It holds the window while it is open, so that no text is edited in two places at once."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Corpus"))
        self.resize(1080, 620)
        self._session, self.corpus = session, Corpus(session)
        self._said = ""
        self.search, self.agreement = SearchTab(self.corpus), AgreementTab(self.corpus)
        self.scheme, self.training = SchemeTab(self.corpus, session), TrainingTab(self.corpus, session, parent.window())
        self.agreement.chosen.connect(self.search.chosen)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.search, tr("Search"))
        self.tabs.addTab(self.agreement, tr("Agreement"))
        self.tabs.addTab(self.scheme, tr("Label scheme"))
        self.tabs.addTab(self.training, tr("Train and compare"))
        self.news, self.undo = label(wrap=True), button(tr("Undo"), self.corpus.undo)
        self.dictionary, menu = button("", lambda: None), QMenu(self)
        self.dictionary.setMenu(menu)
        self.choose_dictionary = menu.addAction(tr("Choose…"), self._choose_dictionary)
        self._reread = menu.addAction(tr("Read it again, and apply it"), self._apply_dictionary)
        self.forget_dictionary = menu.addAction(tr("Stop using it"), self.corpus.forget_dictionary)
        actions = row(self.dictionary, self.undo, self.news, button(tr("Close"), self.reject))
        actions.setStretch(2, 1)
        self.setLayout(column(self.tabs, actions, margin=12))
        self.corpus.changed.connect(self._refresh)
        self.corpus.said.connect(self._hear)

    def open(self) -> None:
        super().open()
        self.corpus.load()

    def done(self, result: int) -> None:
        if not self.corpus.is_busy:
            super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field must not press whichever button comes first."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _hear(self, sentence: str) -> None:
        self._said = sentence

    def _refresh(self) -> None:
        is_ready, file = not self.corpus.is_busy, self._session.setting("dictionary", "")
        was_ready = self.tabs.isEnabled()
        for one in (self.tabs, self.dictionary):
            one.setEnabled(is_ready)
        self.setCursor(Qt.CursorShape.ArrowCursor if is_ready else Qt.CursorShape.BusyCursor)
        waiting = tr("Some texts are left out until the model has read them.") * bool(self.corpus.waiting)
        self.news.setText(f"{tr(self._said)} {waiting}".strip() if is_ready else tr("Working…"))
        self._said = self._said if is_ready else ""
        self.undo.setEnabled(is_ready and self.corpus.can_undo)
        name = brief(Path(file).name) if file else tr("None")
        self.dictionary.setText(plain_title(tr("Dictionary: {name}").format(name=name)))
        for action in (self._reread, self.forget_dictionary):
            action.setEnabled(bool(file))
        if is_ready:
            for tab in (self.search, self.agreement, self.scheme, self.training):
                tab.refresh()
            if not was_ready:
                self.tabs.currentWidget().setFocus()

    def _choose_dictionary(self) -> None:
        if path := dialogs.choose_file(self, tr("Dictionary"), ".csv *.tsv *.xlsx"):
            self.corpus.use_dictionary(path)

    def _apply_dictionary(self) -> None:
        self.corpus.use_dictionary(Path(self._session.setting("dictionary")))
