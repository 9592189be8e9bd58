"""The interface's language."""

from PySide6.QtCore import QCoreApplication

CONTEXT = "Readroom"


def tr(text: str) -> str:
    """Pass a literal, so that it can be collected for translation, and fill `{name}` fields afterwards."""
    return QCoreApplication.translate(CONTEXT, text)
