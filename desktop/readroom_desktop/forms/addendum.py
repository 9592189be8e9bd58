"""Why a signed report must change, and what has changed in it."""

import html
import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from readroom.review import Change
from readroom.workspace.records import Item
from readroom_desktop import theme
from readroom_desktop.dialogs import INTERRUPTS, Form
from readroom_desktop.forms.unfinished import KeptForm
from readroom_desktop.translation import tr
from readroom_desktop.widgets import label

SUBJECTS = {
    "indication": tr("Indication"),
    "technique": tr("Technique"),
    "comparison": tr("Comparison"),
    "findings": tr("Findings"),
    "impression": tr("Impression"),
    "images": tr("Images"),
    "patient_id": tr("Patient ID"),
    "patient_name": tr("Patient's name"),
    "birth_date": tr("Date of birth"),
    "sex": tr("Sex"),
    "age": tr("Age"),
    "date": tr("Study date"),
    "time": tr("Study time"),
    "accession": tr("Accession"),
    "referrer": tr("Referrer"),
    "annotations": tr("Annotations"),
}
_SENTENCE, _WORD = r"\s|[^.\n]*\.|[^.\n]+", r"\w+|\W"
_REMOVED = f"<s style='background: {theme.ALERT_FILL}; color: {theme.ALERT}'>{{}}</s>"
_ADDED = f"<u style='color: {theme.RULER}'>{{}}</u>"


class ReasonForm(KeptForm):
    """Asks for the reason that an addendum will carry."""

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, tr("Addendum"), tr("Start the addendum"))
        self.reason = QLineEdit(placeholderText=tr("Such as: wrong side, or prior film now available"))
        self.reason.setAccessibleName(tr("Reason"))
        self.reason.setObjectName("reason")
        self.reason.textChanged.connect(lambda text: self.go_ahead.setEnabled(bool(text.strip())))
        self.go_ahead.setEnabled(False)
        question = tr("Why must the signed report of {name} change?").format(name=name)
        note = tr("The reason goes out with the amended report. The signed report stands until you sign the addendum.")
        self.lay_out(label(question, wrap=True), self.reason, label(note, "muted", wrap=True))
        self.setMinimumWidth(560)


class ChangesForm(Form):
    """Shows how an item differs from its signed version. With an `action`, it asks whether to go ahead."""

    def __init__(self, parent: QWidget, item: Item, action: str = "") -> None:
        super().__init__(parent, tr("Changes since signing"), action or tr("Close"))
        self.text = QTextBrowser(openLinks=False)
        self.text.setHtml(changes_html(item.changes))
        why = label(tr("Reason: {reason}").format(reason=item.addendum) if item.addendum else "", wrap=True)
        self.lay_out(label(item.row.title, "title"), why, self.text)
        self.cancel.setVisible(bool(action))
        self.setProperty(INTERRUPTS, bool(action))
        self.text.setFocus()  # On the button, a stray Space would sign.
        self.resize(720, 440)


def changes_html(changes: Sequence[Change]) -> str:
    """Return each change under its subject, with the words that went struck out and the new ones underlined."""
    parts = (
        f"<h4>{html.escape(SUBJECTS.get(change.subject, change.subject))}</h4>"
        f"<p style='white-space: pre-wrap'>{_marked(change.before, change.after)}</p>"
        for change in changes
    )
    return "".join(parts) or html.escape(tr("Nothing has changed."))


def _marked(before: str, after: str, units: Sequence[str] = (_SENTENCE, _WORD)) -> str:
    """Sentences are matched before words, or a common word could pair a withdrawn sentence with one that stays."""
    if not units:
        return _REMOVED.format(html.escape(before)) + _ADDED.format(html.escape(after))
    old, new = (re.findall(units[0], text) for text in (before, after))
    parts = []
    for kind, start, end, new_start, new_end in SequenceMatcher(str.isspace, old, new).get_opcodes():
        gone, come = "".join(old[start:end]), "".join(new[new_start:new_end])
        parts.append(html.escape(gone) if kind == "equal" else _marked(gone, come, units[1:]))
    return "".join(parts)
