"""The main window: the worklist beside the page for the current entry."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from readroom.api import Document, Study
from readroom_desktop import dialogs
from readroom_desktop.commands import Commands
from readroom_desktop.entry_header import EntryHeader
from readroom_desktop.status_bar import StatusBar
from readroom_desktop.study.page import StudyPage
from readroom_desktop.text.page import TextPage
from readroom_desktop.welcome_page import WelcomePage
from readroom_desktop.widgets import column, panel, splitter
from readroom_desktop.workbench import Workbench
from readroom_desktop.worklist import Worklist


class MainWindow(QMainWindow):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.workbench = workbench
        self.setWindowTitle("Readroom")
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.worklist = Worklist(workbench)
        self.commands = commands = Commands(self, workbench, self.worklist)
        self.status = StatusBar(workbench)
        self.setStatusBar(self.status)
        toolbar = self.addToolBar("Main")
        toolbar.setMovable(False)
        toolbar.addActions([commands.open_files, commands.open_folder, commands.paste])
        toolbar.addSeparator()
        toolbar.addActions([commands.join, commands.close])
        toolbar.addSeparator()
        toolbar.addAction(commands.start_page)

        self.header = EntryHeader(workbench, commands.copy, commands.save)
        self.welcome = WelcomePage(workbench, commands.open_files.trigger)
        self.study_page = StudyPage(workbench)
        self.text_page = TextPage(workbench, partial(dialogs.choose_files, self))
        self._blank = QWidget()
        self.pages = QStackedWidget()
        for page in (self.welcome, self.study_page, self.text_page, self._blank):
            self.pages.addWidget(page)
        halves = splitter({self.worklist: 200, panel(column(self.header, self.pages, spacing=0)): 1280})
        halves.setStretchFactor(1, 1)
        self.setCentralWidget(halves)

        workbench.changed.connect(self._show_current)
        workbench.listed.connect(self._show_current)
        workbench.complained.connect(partial(dialogs.tell, self))
        self._show_current()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            # Never a move, which would have the source delete what was dropped.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.commands.take(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.commands.may_discard(self.workbench.entries))
        if event.isAccepted():
            self.workbench.worker.stop()

    def _show_current(self) -> None:
        entry = self.workbench.current
        self.commands.update()
        self.worklist.setVisible(bool(self.workbench.entries))
        self.header.setVisible(entry is not None)
        if entry is None:
            self.pages.setCurrentWidget(self.welcome)
            return
        self.header.show_entry(entry)
        if isinstance(entry.source, Study):
            self.pages.setCurrentWidget(self.study_page)
            self.study_page.show_entry(entry, entry.source)
        elif isinstance(entry.source, Document):
            self.pages.setCurrentWidget(self.text_page)
            self.text_page.show_entry(entry, entry.source)
        else:
            self.pages.setCurrentWidget(self._blank)
