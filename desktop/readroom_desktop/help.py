"""The Help menu's windows: the keys, and the manual."""

import html
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QKeySequence, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from readroom_desktop import theme
from readroom_desktop.translation import tr
from readroom_desktop.widgets import column, splitter
from readroom_resources import MANUAL, PACKS

_GUIDES = (
    "window",
    "input",
    "draft",
    "viewer",
    "proofreading",
    "audit",
    "echo-qa",
    "annotate",
    "label-schemes",
    "workspace",
    "handing-on",
    "formats",
    "models",
)
_CHAPTERS = [page.stem for name in _GUIDES for page in (MANUAL / f"{name}.md", *MANUAL.glob(f"{name}-reference.md"))]


def keys_of(actions: Iterable[QAction]) -> dict[str, str]:
    """Return the title of each action that has keys, by those keys."""
    native = QKeySequence.SequenceFormat.NativeText
    return {
        ", ".join(keys.toString(native) for keys in action.shortcuts()): action.text().rstrip("…")
        for action in actions
        if action.shortcuts() and action.text() and action.isVisible()
    }


class KeysWindow(QDialog):
    """Lists the keys in groups, side by side. It can stay open while the user works."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Keys"))
        self.text = QTextBrowser()
        self.setLayout(column(self.text))
        self.resize(940, 720)

    def show_keys(self, groups: Mapping[str, Mapping[str, str]]) -> None:
        cells = (f"<td><h3>{html.escape(title)}</h3>{_table(keys)}</td>" for title, keys in groups.items() if keys)
        self.text.setHtml(f"<table width='100%' cellpadding='10'><tr>{''.join(cells)}</tr></table>")
        self.show()
        self.raise_()


def _table(keys: Mapping[str, str]) -> str:
    line = f"<tr><td style='color: {theme.ACCENT}'>{{}}</td><td>{{}}</td></tr>"
    return f"<table cellpadding='3'>{''.join(line.format(*map(html.escape, pair)) for pair in keys.items())}</table>"


class ManualWindow(QDialog):
    """Shows the manual that is installed with Readroom. It follows links only to the manual's own pages."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self._name = ""
        self.chapters, self.text = QListWidget(), QTextBrowser(openLinks=False)
        self.chapters.setSpacing(3)
        self.chapters.addItems([_read(name).partition("\n")[0].lstrip("# ") for name in _CHAPTERS])
        self.chapters.itemClicked.connect(self._choose)
        self.chapters.itemActivated.connect(self._choose)
        self.text.anchorClicked.connect(self._follow)
        self.text.document().setDocumentMargin(18)
        self.setLayout(column(splitter({self.chapters: 240, self.text: 860})))
        self.resize(1100, 780)

    def show_page(self, name: str, heading: str = "") -> None:
        """Show a page of the manual, at the heading with this anchor."""
        self._name = name
        self.chapters.setCurrentRow(_CHAPTERS.index(name) if name in _CHAPTERS else -1)
        # The pictures are of the window that the reader has open, and are wider than this one.
        page = re.sub(r"!\[[^\]]*\]\([^)]*\)", "", _read(name))
        self.text.document().setMarkdown(page, QTextDocument.MarkdownFeature.MarkdownDialectGitHub)
        self.show()
        self.raise_()
        document = self.text.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        found = (one for one in blocks if one.blockFormat().headingLevel() and _anchor(one.text()) == heading)
        top = next((document.documentLayout().blockBoundingRect(one).top() for one in found), 0)
        self.text.verticalScrollBar().setValue(round(top))

    def _choose(self) -> None:
        self.show_page(_CHAPTERS[self.chapters.currentRow()])

    def _follow(self, link: QUrl) -> None:
        name = link.path().removesuffix(".md") or self._name
        if link.isRelative() and _page(name).is_file():
            self.show_page(name, link.fragment())


def _page(name: str) -> Path:
    """Links to the model cards follow the repository's layout, which an installed Readroom does not have."""
    _, is_a_card, card = name.partition("readroom_resources/packs/")
    return PACKS / f"{card}.md" if is_a_card else MANUAL / f"{name}.md"


def _read(name: str) -> str:
    return _page(name).read_text("utf-8")


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
