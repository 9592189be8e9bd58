"""One figure, with its name and a line that says what it means."""

from PySide6.QtWidgets import QFrame

from readroom_desktop.widgets import ElidedLabel, column, plain_tip


class Tile(QFrame):
    def __init__(self, title: str, meaning: str = "") -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.title, self.figure, self.note = ElidedLabel("section"), ElidedLabel("title"), ElidedLabel("muted")
        self.title.setText(title)
        self._meaning = meaning
        layout = column(self.title, self.figure, self.note, spacing=0)
        layout.setContentsMargins(12, 6, 8, 6)
        self.setLayout(layout)

    def show_figure(self, figure: str, note: str = "") -> None:
        self.figure.setText(figure)
        self.note.setText(note)
        self.setToolTip(plain_tip("\n".join(filter(None, (self.title.text(), figure, note, self._meaning)))))
