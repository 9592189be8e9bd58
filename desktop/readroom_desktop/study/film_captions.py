"""The words on a film: whose it is, when and how it was taken, and how it is being shown."""

from collections.abc import Sequence
from datetime import date

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from readroom.chest.views import View
from readroom.study import Film, Study, ViewPosition
from readroom_desktop.translation import tr

Caption = tuple[str, str]
"""A line and its colour."""
MARGIN = 4
_SEEN_TITLES = {View.FRONTAL: tr("Frontal (estimated)"), View.LATERAL: tr("Lateral (estimated)")}


def view_of(film: Film, seen: View | None) -> View:
    """Return a film's view by its tag, or else as the model saw it."""
    if film.view.is_frontal or film.view == ViewPosition.LATERAL:
        return View.FRONTAL if film.view.is_frontal else View.LATERAL
    return seen if seen and seen in _SEEN_TITLES else View.OTHER


def prior_heading(then: str, now: str) -> str:
    """Mark a film as the prior, with how much older it is, so that it is never read as today's."""
    try:
        days = (date.fromisoformat(now) - date.fromisoformat(then)).days
    except ValueError:
        return tr("PRIOR")
    if days < 0:
        return tr("LATER STUDY")
    if days < 2:
        return tr("PRIOR, the day before") if days else tr("PRIOR, the same day")
    if days < 61:
        return tr("PRIOR, {count} days earlier").format(count=days)
    if days < 730:
        return tr("PRIOR, {count} months earlier").format(count=round(days / 30.44))
    return tr("PRIOR, {count} years earlier").format(count=round(days / 365.25))


def identity_lines(study: Study, film: Film, kind: View) -> list[str]:
    who = study.identity
    view = film.view_position or _SEEN_TITLES.get(kind) or tr("View unknown")
    patient = [who.patient_name, who.patient_id and tr("ID {id}").format(id=who.patient_id)]
    is_tagged = film.is_dicom or film.instance_uid  # A picture that was joined to a study does not say whose it is.
    if not (any(patient) and is_tagged):
        patient = [tr("No patient details"), film.path.name]
    when = f"{who.date} {who.time}".strip() if who.date and is_tagged else tr("No date")
    return [*filter(None, patient), f"{when} · {view}"]


def paint_corner(painter: QPainter, viewport: QRectF, captions: Sequence[Caption], at_top: bool) -> None:
    metrics = painter.fontMetrics()
    top = MARGIN if at_top else viewport.height() - MARGIN - len(captions) * metrics.height()
    for place, (line, colour) in enumerate(captions):
        text = metrics.elidedText(
            " ".join(line.split()), Qt.TextElideMode.ElideMiddle, int(viewport.width()) - 4 * MARGIN
        )
        paint_plate(painter, plate_for(painter, text).translated(MARGIN, top + place * metrics.height()), text, colour)


def plate_for(painter: QPainter, text: str) -> QRectF:
    metrics = painter.fontMetrics()
    return QRectF(0, 0, metrics.horizontalAdvance(text) + 2 * MARGIN, metrics.height())


def paint_plate(painter: QPainter, plate: QRectF, text: str, colour: str) -> None:
    painter.fillRect(plate, QColor(0, 0, 0, 180))
    painter.setPen(QColor(colour))
    painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
