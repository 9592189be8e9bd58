"""Which of a table's columns hold the reports and their details."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from readroom.intake.columns import DATE_ORDER
from readroom.intake.dates import DAY_FIRST, MONTH_FIRST
from readroom.intake.tables import TablePreview
from readroom_desktop.dialogs import Form, choice
from readroom_desktop.translation import tr
from readroom_desktop.widgets import column, label, row
from readroom_desktop.wording import dotted

CELL_LENGTH = 200
WIDEST_COLUMN = 280
_ROLES = {
    "id": tr("Report ID"),
    "patient_id": tr("Patient ID"),
    "patient_name": tr("Patient's name"),
    "birth_date": tr("Birth date"),
    "sex": tr("Sex"),
    "patient_class": tr("Patient class"),
    "exam_type": tr("Exam type"),
    "reader": tr("Reader"),
    "sonographer": tr("Sonographer"),
    "date": tr("Study date"),
    "signed": tr("Signed on"),
}
_DATE_ORDERS = {"": tr("As the other dates show"), DAY_FIRST: tr("3 April"), MONTH_FIRST: tr("March 4")}


class ColumnsForm(Form):
    """Shows the first rows of a table, with a guess at each column's role to correct."""

    def __init__(self, parent: QWidget, name: str, preview: TablePreview) -> None:
        super().__init__(parent, tr("Choose the columns"), tr("Import"))
        self._guessed, self.texts = preview.columns, QListWidget()
        self.texts.setAccessibleName(tr("Report text"))
        for header in preview.headers:
            is_text = header in preview.columns["text"]
            item = QListWidgetItem(header, self.texts)
            item.setCheckState(Qt.CheckState.Checked if is_text else Qt.CheckState.Unchecked)
            if is_text:
                self.texts.setCurrentItem(item)  # The list opens scrolled to it.
        self.texts.itemChanged.connect(self._check)
        self.texts.setMaximumHeight(200)
        self.boxes: dict[str, QComboBox] = {}
        grid = QGridLayout()
        for role, title in _ROLES.items():
            options = {"": tr("None")} | {header: header for header in preview.headers}
            self._add_box(grid, role, title, options, preview.columns.get(role, ""))
        self._add_box(grid, DATE_ORDER, tr("03/04 means"), _DATE_ORDERS, "")
        facts = (name, preview.sheet, tr("Rows: {count:,}").format(count=preview.row_count), preview.encoding)
        notices = label("\n".join(preview.notices), "notice", wrap=True)
        choices = row(
            column(label(tr("Report text, in one column or several"), "section"), self.texts), grid, spacing=16
        )
        self.lay_out(label(dotted(*facts), "muted"), _sample(preview), choices, notices)
        notices.setVisible(bool(preview.notices))
        self.resize(900, 560)
        self._check()

    @property
    def columns(self) -> dict[str, str | list[str]]:
        items = map(self.texts.item, range(self.texts.count()))
        chosen: dict[str, str | list[str]] = {role: box.currentData() for role, box in self.boxes.items()}
        chosen["text"] = [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
        # An empty header overrules a guess. A role that is left out can still be read from each report's heading.
        return {role: header for role, header in chosen.items() if header or role == "text" or self._guessed.get(role)}

    def _add_box(self, grid: QGridLayout, role: str, title: str, options: dict[str, str], chosen: object) -> None:
        across, down = divmod(len(self.boxes), 6)
        box = self.boxes[role] = choice(options, chosen)
        box.setAccessibleName(title)
        box.setFixedWidth(205)
        grid.addWidget(label(title), down, 2 * across, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(box, down, 2 * across + 1)

    def _check(self) -> None:
        self.go_ahead.setEnabled(bool(self.columns["text"]))


def _sample(preview: TablePreview) -> QTableWidget:
    table = QTableWidget(len(preview.rows), len(preview.headers))
    table.setWordWrap(False)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    table.setHorizontalHeaderLabels(preview.headers)
    table.horizontalHeader().setMaximumSectionSize(WIDEST_COLUMN)
    table.verticalHeader().hide()
    for down, cells in enumerate(preview.rows):
        for across, cell in enumerate(cells):
            table.setItem(down, across, QTableWidgetItem(" ".join(cell[:CELL_LENGTH].split())))
    table.resizeColumnsToContents()
    table.horizontalHeader().setStretchLastSection(True)
    return table
