"""Colours, fonts and the style sheet. Dark throughout, so that nothing glares beside a film."""

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from readroom_desktop.mouse_guard import MouseGuard
from readroom_resources import ICONS

BACKGROUND = "#14181d"
PANEL = "#1b2128"
RAISED = "#262e37"
BORDER = "#333d48"
TEXT = "#e4e9ef"
MUTED = "#9aa7b5"
ACCENT = "#6cb4ee"
SELECTED = "#24486b"
CAUTION = "#e8bc5e"
CAUTION_FILL = "#4a3d1e"
ALERT = "#f29188"
ALERT_FILL = "#552b2a"
OUTLINE = "#35648f"
RULER = "#8ee6a4"
"""The values of a button's `tone` property."""

# Named so that kanji take their Japanese forms on a system whose default Han font is Chinese.
_JAPANESE_FAMILIES = ["Noto Sans CJK JP", "Noto Sans JP", "Yu Gothic UI", "Meiryo", "Hiragino Sans", "IPAexGothic"]

_STYLE_SHEET = f"""
QToolBar {{ background: {PANEL}; border: none; border-bottom: 1px solid {BORDER}; padding: 5px 8px; spacing: 4px; }}
QToolBar::separator {{ background: {BORDER}; width: 1px; margin: 6px; }}
QToolButton {{ padding: 5px 10px; border-radius: 4px; }}
QToolButton:hover {{ background: {RAISED}; }}
QToolBarExtension {{ qproperty-icon: url("{(ICONS / "chevron.svg").as_posix()}"); padding: 0; }}
QStatusBar {{ background: {PANEL}; border-top: 1px solid {BORDER}; }}
QStatusBar::item {{ border: none; }}
QStatusBar QLabel {{ padding: 3px 8px; }}
QSplitter::handle {{ background: {BORDER}; }}
QListWidget {{ background: {PANEL}; border: none; outline: none; }}
QPushButton, QComboBox {{ background: {RAISED}; border: 1px solid {BORDER}; border-radius: 4px; padding: 5px 12px; }}
QPushButton:hover, QComboBox:hover, QPushButton:focus, QComboBox:focus {{ border-color: {ACCENT}; }}
QPushButton[role="primary"] {{ background: {SELECTED}; border-color: {OUTLINE}; }}
QPushButton:disabled {{ background: {PANEL}; border-color: {BORDER}; }}
QComboBox::drop-down {{ border: none; width: 22px; }}
QComboBox::down-arrow {{ image: url("{(ICONS / "chevron.svg").as_posix()}"); width: 12px; }}
QComboBox[role="compact"], QPushButton[role="compact"], QStatusBar QPushButton {{ padding: 1px 8px; }}
QLineEdit, QTextEdit, QPlainTextEdit {{ border: 1px solid {BORDER}; border-radius: 4px; padding: 4px; }}
QLineEdit, QTextEdit, QPlainTextEdit {{ background: {PANEL}; }}
QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {ACCENT}; }}
QScrollArea {{ border: none; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 11px; }}
QScrollBar:horizontal {{ height: 11px; }}
QScrollBar::handle {{ background: #45515e; border-radius: 3px; margin: 2px; min-height: 28px; min-width: 7px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QProgressBar {{ background: {RAISED}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {ACCENT}; border-radius: 3px; }}
QLabel[role="title"] {{ font-size: 14pt; font-weight: 600; }}
QLabel[role="hero"] {{ font-size: 22pt; font-weight: 600; }}
QLabel[role="section"] {{ color: {MUTED}; font-weight: 600; }}
QLabel[role="muted"] {{ color: {MUTED}; }}
QLabel[role="caution"] {{ color: {CAUTION}; }}
QLabel[role="notice"] {{ background: {CAUTION_FILL}; color: #f7e3b5; border-radius: 4px; padding: 7px 10px; }}
QFrame[role="card"] {{ background: {PANEL}; border: 1px solid {BORDER}; border-radius: 8px; }}
QFrame[role="conflict"] {{ background: {ALERT_FILL}; border-radius: 4px; }}
QFrame[role="question"] {{ background: {CAUTION_FILL}; border-radius: 4px; }}
QLineEdit[role="compact"] {{ padding: 1px 4px; }}
QSplitter[role="quiet"]::handle {{ background: transparent; }}
QToolBar[role="tools"] {{ padding: 2px 4px; spacing: 1px; }}
QToolBar[role="tools"] QToolButton {{ padding: 3px; }}
QToolBar[role="tools"] QToolBarExtension {{ padding: 0; }}
QToolBar[role="tools"] QToolButton:checked {{ background: {SELECTED}; }}
QToolBar[role="tools"] QToolButton::menu-indicator {{ image: none; }}
QTabBar[role="quiet"]::tab {{
    color: {MUTED}; padding: 1px 0; margin: 0 16px 3px 0; border-bottom: 2px solid transparent;
}}
QTabBar[role="quiet"]::tab:selected {{ color: {TEXT}; border-color: {ACCENT}; }}
QPushButton[role="observation"] {{ background: none; border: none; padding: 0 4px; text-align: left; }}
QPushButton[role="observation"]:hover, QPushButton[role="observation"]:focus {{ background: {BORDER}; }}
QPushButton[role="observation"]:checked {{ background: {SELECTED}; }}
QPushButton[role="segment"] {{ background: {PANEL}; color: {MUTED}; border-color: {PANEL}; border-radius: 2px; }}
QPushButton[role="segment"] {{ padding: 0 5px; font-size: 9pt; }}
QPushButton[role="segment"]:disabled {{ color: #56626f; }}
QPushButton[role="segment"]:checked {{ background: #3d4956; color: {TEXT}; }}
QPushButton[role="segment"][tone="alert"]:checked {{ background: {ALERT_FILL}; color: #ffd2cd; border-color: {ALERT}; }}
QPushButton[role="segment"][tone="caution"]:checked {{ background: {CAUTION_FILL}; color: #f7e3b5; }}
QPushButton[role="segment"][tone="open"]:checked, QPushButton[role="compact"][tone="open"] {{
    background: {CAUTION_FILL}; color: #f7e3b5; border: 1px dashed {CAUTION};
}}
QPushButton[role="segment"][tone]:enabled:hover, QPushButton[role="segment"][tone]:enabled:focus {{
    border-color: {ACCENT};
}}
QPushButton[tone="settled"] {{ background: none; border-color: transparent; color: {MUTED}; }}
QPushButton[role="observation"][tone="alert"] {{ color: {ALERT}; }}
QPushButton[role="observation"][tone="caution"] {{ color: {CAUTION}; }}
QPushButton[role="observation"][tone="muted"] {{ color: {MUTED}; }}
QPushButton[role="observation"][tone="removed"] {{ background: none; color: #66727f; text-decoration: line-through; }}
"""


def apply_theme(application: QApplication) -> None:
    application.setStyle("Fusion")
    if not application.findChild(MouseGuard):
        MouseGuard(application)
    role = QPalette.ColorRole
    palette = QPalette(QColor(RAISED), QColor(BACKGROUND))
    colours = {role.Base: PANEL, role.Highlight: SELECTED, role.PlaceholderText: MUTED, role.ToolTipBase: RAISED}
    colours[role.Link] = ACCENT
    inks = (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)
    for part, colour in (colours | dict.fromkeys(inks, TEXT)).items():
        palette.setColor(part, QColor(colour))
    for ink in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, ink, QColor("#66727f"))
    application.setPalette(palette)
    font = application.font()
    font.setFamilies([font.family(), *_JAPANESE_FAMILIES])
    font.setPointSizeF(max(font.pointSizeF(), 10))
    application.setFont(font)
    # Windows and macOS give these fonts of their own.
    for kind in ("QAbstractItemView", "QListView", "QMenu", "QMenuBar", "QMessageBox", "QTipLabel"):
        application.setFont(font, kind)  # type: ignore[arg-type]  # The stubs ask for bytes, which Qt refuses.
    application.setStyleSheet(_STYLE_SHEET)


def scaled_font(factor: float) -> QFont:
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * factor)
    return font
