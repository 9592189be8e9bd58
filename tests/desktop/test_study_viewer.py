import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QWidget

from readroom.intake.display import POLARITY_UNSTATED, Window, display_image
from readroom.study import Film, Identity, Study
from readroom_desktop.study.film_pose import Pose
from readroom_desktop.study.film_raster import FilmRaster
from readroom_desktop.study.heat_layer import HeatLayer
from readroom_desktop.study.viewer import Viewer
from readroom_desktop.widgets import column, panel, row, splitter

Key, Button, Modifier = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier
PATIENT = Identity("1.2", "P7", "Test Patient", date="2024-05-06")
EARLIER = replace(PATIENT, study_uid="1.1", date="2023-03-01")
RAMP = np.add.outer(np.arange(300) * 10, np.arange(200)).astype(np.uint16)


def greys(values, pose, width, height, table):
    screen = QRect(0, 0, width, height)
    area, picture = FilmRaster(values).picture(pose.transform(QSizeF(width, height)), screen, table)
    return np.array(picture.constBits()).reshape(area.height(), -1)[:, : area.width()]


@given(st.integers(1, 150), st.integers(1, 9), st.integers(0, 3), st.booleans(), st.integers(1, 4))
def test_a_film_is_drawn_exactly_however_it_is_turned_flipped_and_shrunk(rows, columns, turns, flipped, factor):
    small = np.random.default_rng(0).integers(0, 256, (rows, columns), np.uint16)
    values = small.repeat(factor, 0).repeat(factor, 1)
    expected = np.rot90(small, -turns)[:, :: -1 if flipped else 1]
    pose = Pose(QSizeF(*values.shape[::-1]), turns=turns, flipped=flipped)
    assert (greys(values, pose, *expected.shape[::-1], np.arange(256, dtype=np.uint8)) == expected).all()


@given(st.floats(0.5, 60), st.integers(0, 3), st.booleans(), st.floats(-900, 900), st.floats(-900, 900))
def test_a_ruler_point_names_the_pixel_that_is_drawn_under_it(zoom, turns, flipped, across, down):
    pose, viewport = Pose(QSizeF(200, 300), 1.3, zoom, turns=turns, flipped=flipped), QSizeF(120, 90)
    pose.pan(QPointF(across, down), viewport)
    table = (np.arange(4096) // 16).astype(np.uint8)
    area, picture = FilmRaster(RAMP).picture(pose.transform(viewport), QRect(0, 0, 120, 90), table)
    at = QPoint(area.width() // 2, area.height() // 2)
    point = pose.on_film(QPointF(area.topLeft() + at) + QPointF(0.5, 0.5), viewport)
    assert picture.pixelColor(at).red() == pytest.approx(((point.y() - 0.5) * 10 + point.x() - 0.5) / 16, abs=1.1)


@pytest.mark.parametrize("place", range(500, 507))
def test_a_hairline_survives_shrinking(place):
    values = np.zeros((40, 1000), np.uint16)
    values[:, place] = 255
    assert greys(values, Pose(QSizeF(1000, 40)), 130, 20, np.arange(256, dtype=np.uint8)).max() > 15


def test_a_narrow_window_parts_values_that_share_a_grey():
    values = np.array([[40000, 40003]], np.uint16)
    assert greys(values, Pose(QSizeF(2, 1)), 2, 1, Window("", 40001.5, 3).table(65536)).tolist() == [[0, 255]]


class Page(QWidget):
    """A viewer beside an editor, worked through the window as a real mouse and keyboard would."""

    def __init__(self):
        super().__init__()
        self.viewer, self.editor, self.other = Viewer(), QLineEdit(), QPushButton()
        self.wall = self.viewer.wall
        self.setLayout(row(splitter({self.viewer: 700, panel(column(self.editor, self.other, None)): 500})))
        self.resize(1200, 600)

    def type(self, *keys):
        for key in keys:
            for one in key if isinstance(key, str) else [key]:
                QTest.keyClick(self.windowHandle(), one)
        QApplication.processEvents()


@pytest.fixture
def page(qtbot, themed):
    page = Page()
    qtbot.addWidget(page)
    with qtbot.waitActive(page):
        page.show()
        page.activateWindow()
    return page


def study_of(positions, who=PATIENT, **details):
    films = (
        Film(Path(f"{n}.dcm"), view_position=view, digest=f"{who.date} {n}", **{"is_dicom": True} | details)
        for n, view in enumerate(positions)
    )
    return Study("s", tuple(films), identity=who), [display_image(RAMP.copy()) for _ in positions]


@pytest.fixture
def hang(page):
    def show(*positions, images=None, **details):
        study, own = study_of(positions, **details)
        page.wall.show_films(study, own if images is None else images, ())
        page.wall.setFocus()
        QApplication.processEvents()
        return page.wall.views

    return show


@pytest.fixture
def hang_prior(page):
    def show(*positions, who=EARLIER):
        page.wall.show_prior(*study_of(positions, who))
        QApplication.processEvents()
        return page.wall.prior_views

    return show


def drag(view, start, end, button=Button.LeftButton):
    window = view.window()
    start, end = (view.mapTo(window, point) for point in (start, end))
    QTest.mousePress(window.windowHandle(), button, pos=start, delay=0)
    QTest.mouseMove(window.windowHandle(), end)
    QTest.mouseRelease(window.windowHandle(), button, pos=end)


def measure(view, *ends):
    drag(view, *(view.to_screen.map(QPoint(*end)) for end in ends))


def roll(view, angle, modifier=Modifier.NoModifier):
    at = QPointF(view.pos() + QPoint(150, 200))
    QApplication.sendEvent(
        view.parentWidget(),
        QWheelEvent(at, at, QPoint(), QPoint(0, angle), Button.NoButton, modifier, Qt.ScrollPhase.NoScrollPhase, False),
    )
    QApplication.processEvents()


def grey_at(view, x, y):
    return view.grab().toImage().pixelColor(view.to_screen.map(QPoint(x, y))).red()


def test_the_frontal_hangs_left_of_the_lateral_and_each_says_whose_it_is(hang):
    lateral, frontal = hang("LL", "PA")
    assert frontal.x() < lateral.x() and frontal.y() == lateral.y()
    assert lateral.identity == ["Test Patient", "ID P7", "2024-05-06 · LL"]


def test_a_picture_that_was_joined_is_not_captioned_with_the_studys_patient(hang):
    assert hang("PA", is_dicom=False)[0].identity[0] == "No patient details"


def test_dragging_changes_the_picture_and_never_the_pixels(hang):
    (view,) = hang("PA")
    before, for_model = grey_at(view, 100, 150), view.image.greys.copy()
    drag(view, QPoint(300, 200), QPoint(280, 300))
    assert grey_at(view, 100, 150) < before and view.chosen_window.width < view.image.window.width
    assert (view.image.values == RAMP).all() and (view.image.greys == for_model).all()


def test_a_click_leaves_the_files_own_table(hang):
    (view,) = hang("PA")
    drag(view, QPoint(300, 200), QPoint(301, 201))
    assert view.chosen_window is None


def test_the_other_buttons_pan_and_zoom_about_the_pointer(hang):
    (view,) = hang("PA")
    held = view.point_on_film(QPointF(300, 200))
    drag(view, QPoint(300, 200), QPoint(300, 350), Button.RightButton)
    assert view.pose.zoom == pytest.approx(2)
    drag(view, QPoint(300, 200), QPoint(150, 200), Button.MiddleButton)
    roll(view, 120, Modifier.ControlModifier)
    assert view.pose.zoom > 2 and QLineF(view.to_screen.map(held), QPointF(150, 200)).length() < 0.01


def test_keys_change_the_film_mark_it_and_reset_it(page, hang):
    (view,) = hang("PA")
    plain, grey = view.grab().toImage(), grey_at(view, 100, 40)
    page.type("ih")
    assert grey_at(view, 100, 40) == pytest.approx(255 - grey, abs=1)
    page.type("r")
    assert view.to_screen.map(QPointF(100, 0)).x() > view.width() / 2
    assert view.marks() == ["FLIPPED", "Rotated 270°", "Inverted"]
    page.type("l2++-")
    assert (view.pose.turns, view.chosen_window.name, view.pose.zoom) == (0, "Mediastinum", 1.25)
    page.type("=")
    assert (view.pose.zoom, view.inverted) == (1, True)
    for key in (Key.Key_Space, Key.Key_Escape):
        page.type("h")
        page.type(key)
        assert view.grab().toImage() == plain


@pytest.mark.parametrize(
    ("details", "length", "unit"),
    [
        ({}, 100, "px"),
        ({"spacing": (0.2, 0.1), "spacing_calibrated": True}, np.hypot(6, 16), "mm"),
        ({"spacing": (0.2, 0.2)}, 20, "mm, calibration unknown"),
        ({"spacing": (0.2, 0.2), "spacing_at_detector": True}, 20, "mm at detector"),
    ],
)
def test_the_ruler_gives_millimetres_only_with_spacing(page, hang, details, length, unit):
    (view,) = hang("PA", **details)
    page.type("mr+")
    measure(view, (70, 110), (100, 150))
    measure(view, (100, 150), (130, 190))
    (line,) = view.rulers.drawn
    figure, shown_unit = view.rulers.caption(line).split(" ", 1)
    assert (float(figure), shown_unit) == (pytest.approx(length, rel=0.02), unit)
    page.type(Key.Key_Delete)
    assert view.rulers.drawn == []


def test_every_film_of_many_can_be_reached_and_enlarged(page, hang):
    views, wall = hang("PA", "PA", "LL", "", "", ""), page.viewer.wall

    def shown():
        return [number for number, view in enumerate(views) if view.isVisible()]

    assert shown() == [0, 1, 2, 3] and views[2].y() == views[0].y()
    for _ in range(12):
        roll(views[shown()[0]], -40)
    assert shown() == [4, 5]
    page.type("e")
    page.type(Key.Key_Down)
    assert shown() == [5] and views[5].size() == wall.size()
    QTest.mouseDClick(page.windowHandle(), Button.LeftButton, pos=QPoint(300, 300))
    assert shown() == [4, 5]


def test_the_view_is_kept_for_the_same_work_and_dropped_for_another(page, hang):
    hang("PA")
    page.type("+h")
    hang("PA", images=[])
    first, _ = hang("PA", "LL")
    assert (first.pose.zoom, first.marks()) == (1.25, ["FLIPPED"])
    page.wall.clear()
    other, _ = hang("PA", "LL", images=[])
    assert (other.pose.zoom, other.marks(), other.image) == (1, [], None)
    assert other.grab().toImage().pixelColor(other.width() // 2, other.height() * 2 // 3).red() == 0


def test_a_film_of_doubtful_polarity_offers_the_override(page, hang, qtbot):
    hang("PA", notices=("The image is raw detector data, not meant for reading.",))
    assert page.viewer.notice.isVisible() and not page.viewer.override.isVisible()
    hang("LL", "PA", notices=(POLARITY_UNSTATED,))
    assert page.viewer.override.isVisible()
    with qtbot.waitSignal(page.viewer.invert_wanted) as sent:
        page.viewer.override.click()
    assert sent.args == [1]


def test_stray_typing_does_nothing_to_a_film(page, hang):
    (view,) = hang("PA")
    for widget in (page.other, page.editor):
        widget.setFocus()
        page.type("hilar2+")
    assert (view.marks(), view.chosen_window, view.pose.zoom, page.editor.text()) == ([], None, 1, "hilar2+")


def test_the_mouse_acts_on_the_film_under_it_and_the_keys_then_follow(page, hang):
    frontal, lateral = hang("PA", "LL")
    page.editor.setFocus()
    roll(lateral, 120, Modifier.ControlModifier)
    assert (frontal.pose.zoom, lateral.pose.zoom, page.editor.hasFocus()) == (1, 1.25, True)
    drag(frontal, QPoint(50, 50), QPoint(50, 50))
    page.type("h")
    assert (frontal.marks(), lateral.marks()) == (["FLIPPED"], [])


def test_oblong_pixels_an_overlay_and_a_cropped_heat_map_are_drawn_in_their_places(page, hang):
    overlay = np.zeros(RAMP.shape, bool)
    overlay[100:120, 20:40] = True
    image = replace(display_image(RAMP, area=(slice(150, 300), slice(100, 200))), overlay=overlay, pixel_height=0.5)
    (view,) = hang("PA", images=[image])
    assert view.to_screen.m22() == pytest.approx(view.to_screen.m11() / 2)
    assert grey_at(view, 30, 110) == 255
    page.type("o")
    assert (grey_at(view, 30, 110), view.marks()) == (0, ["Overlay hidden"])
    white = QImage(2, 2, QImage.Format.Format_RGB32)
    white.fill(Qt.GlobalColor.white)
    page.wall.show_heat([HeatLayer(white, QRectF(0, 0, 1, 1), "")])
    assert grey_at(view, 110, 160) == 255 > grey_at(view, 90, 160)


def test_each_film_hangs_beside_the_same_view_of_the_prior(page, hang, hang_prior):
    frontal, lateral = hang("PA", "LL")
    old_lateral, old_frontal = hang_prior("LAT", "AP")
    assert frontal.y() == old_frontal.y() < lateral.y() == old_lateral.y() and frontal.x() < old_frontal.x()
    assert (frontal.heading, old_frontal.heading) == ("", "PRIOR, 14 months earlier")
    page.type("e")
    roll(old_frontal, -120)
    assert [view.isVisible() for view in (frontal, old_frontal, lateral, old_lateral)] == [False, False, True, True]
    page.type("ev")
    assert frontal.y() == lateral.y() and not old_frontal.isVisible()


def test_the_prior_follows_zoom_and_pan_until_it_is_unlinked(page, hang, hang_prior):
    (view,), (prior,) = hang("PA"), hang_prior("PA")
    roll(prior, 480, Modifier.ControlModifier)
    drag(view, QPoint(200, 200), QPoint(150, 260), Button.MiddleButton)
    assert view.pose == prior.pose and view.pose.zoom > 2
    page.type("k+k+")
    assert view.pose.zoom == pytest.approx(1.25 * prior.pose.zoom)
    page.type("i=")
    assert (view.pose.zoom, prior.pose.zoom, prior.marks()) == (1, 1, [])


def test_a_prior_never_hangs_beside_another_patient(page, hang, hang_prior):
    hang("PA")
    assert hang_prior("PA", who=replace(EARLIER, patient_id="P8")) == []
    hang_prior("PA")
    hang("PA", who=replace(PATIENT, patient_id="P8"))
    assert page.wall.prior_views == []


@pytest.mark.parametrize("turns", ["", "r"])
def test_the_cardiothoracic_ratio_counts_only_widths_and_goes_into_the_report(page, hang, qtbot, turns):
    (view,) = hang("AP")
    page.type("c" + turns)
    drag(view, QPoint(300, 220), QPoint(400, 300))
    with qtbot.assertNotEmitted(page.viewer.measured, wait=500):
        page.type("t")
    drag(view, QPoint(250, 340), QPoint(450, 330))
    with qtbot.waitSignal(page.viewer.measured) as sent:
        page.type("t")
    assert sent.args == ["cardiothoracic ratio 0.50 on an AP film"]


def test_measurements_come_back_on_their_own_film(page, hang, qtbot):
    _, lateral = hang("PA", "LL", spacing=(0.2, 0.2), spacing_at_detector=True)
    page.type("m")
    with qtbot.waitSignal(page.wall.measurements_changed):
        measure(lateral, (70, 110), (130, 190))
    kept = json.dumps(page.wall.measurements())
    page.wall.clear()
    frontal, lateral = hang("PA", "LL", spacing=(0.2, 0.2), spacing_at_detector=True)
    assert lateral.rulers.drawn == []
    page.wall.set_measurements(json.loads(kept))
    assert (frontal.rulers.for_report(), lateral.rulers.for_report()) == ("", "20 mm (at the detector)")


def test_films_move_to_their_own_window_and_the_keyboard_stays(page, hang):
    (view,), films, width = hang("PA"), page.viewer.film_window, page.viewer.width()
    page.editor.setFocus()
    page.type(Key.Key_F11, "ok")
    assert view.window() is films and view.isVisible() and page.editor.text() == "ok" and page.viewer.width() < 50
    drag(view, QPoint(100, 100), QPoint(100, 100))
    page.type("h")
    assert view.marks() == ["FLIPPED"]
    page.viewer.hide()
    assert not films.isVisible()
    page.viewer.show()
    assert view.isVisible()
    films.close()
    QApplication.processEvents()
    assert view.window() is page and view.isVisible() and page.viewer.width() == width
