from dataclasses import replace
from pathlib import Path

import numpy as np
import pydicom
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QSizeF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from readroom.api import Film, Identity, Study, Window, read_inputs
from readroom.intake.display import display_image
from readroom_desktop.study.film_pose import Pose
from readroom_desktop.study.film_raster import FilmRaster
from readroom_desktop.study.page import StudyPage

Key, Button, Modifier = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier
PATIENT = Identity("1.2", "P7", "Test Patient", date="2024-05-06")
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


@pytest.mark.parametrize("column", range(500, 507))
def test_a_hairline_survives_shrinking(column):
    values = np.zeros((40, 1000), np.uint16)
    values[:, column] = 255
    assert greys(values, Pose(QSizeF(1000, 40)), 130, 20, np.arange(256, dtype=np.uint8)).max() > 15


def test_a_narrow_window_parts_values_that_share_a_grey():
    values = np.array([[40000, 40003]], np.uint16)
    assert greys(values, Pose(QSizeF(2, 1)), 2, 1, Window("", 40001.5, 3).table(65536)).tolist() == [[0, 255]]


@pytest.fixture
def page(qtbot, themed):
    page = StudyPage()
    qtbot.addWidget(page)
    page.resize(1200, 600)
    with qtbot.waitActive(page):
        page.show()
        page.activateWindow()
    return page


@pytest.fixture
def hang(page):
    def show(*positions, key="a", images=None, **details):
        films = tuple(Film(Path(f"{n}.dcm"), view_position=view, **details) for n, view in enumerate(positions))
        images = [display_image(RAMP.copy()) for _ in films] if images is None else images
        page.show_study(key, Study("s", films, identity=PATIENT), images, None)
        page.viewer.wall.setFocus()
        QApplication.processEvents()
        return page.viewer.wall.views

    return show


@pytest.fixture
def drag(page, qtbot):
    def across(start, end, button=Button.LeftButton):
        qtbot.mousePress(page.viewer.wall, button, pos=start)
        qtbot.mouseMove(page.viewer.wall, end)
        qtbot.mouseRelease(page.viewer.wall, button, pos=end)

    return across


def roll(wall, angle, modifier=Modifier.NoModifier):
    at = QPointF(150, 200)
    event = QWheelEvent(
        at, at, QPoint(), QPoint(0, angle), Button.NoButton, modifier, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(wall, event)


def grey_at(view, x, y):
    return view.grab().toImage().pixelColor(view.to_screen.map(QPoint(x, y))).red()


def test_the_frontal_hangs_left_of_the_lateral_and_each_says_whose_it_is(hang):
    lateral, frontal = hang("LL", "PA")
    assert frontal.x() < lateral.x() and frontal.y() == lateral.y()
    assert lateral.identity == ["Test Patient", "ID P7", "2024-05-06 · LL"]


def test_dragging_changes_the_picture_and_never_the_pixels(hang, drag):
    (view,) = hang("PA")
    before, for_model = grey_at(view, 100, 150), view.image.greys.copy()
    drag(QPoint(300, 200), QPoint(280, 300))
    assert grey_at(view, 100, 150) < before and view.chosen_window.width < view.image.window.width
    assert (view.image.values == RAMP).all() and (view.image.greys == for_model).all()


def test_a_click_leaves_the_files_own_table(hang, drag):
    (view,) = hang("PA")
    drag(QPoint(300, 200), QPoint(301, 201))
    assert view.chosen_window is None


def test_the_other_buttons_pan_and_zoom_about_the_pointer(page, hang, drag):
    (view,) = hang("PA")
    held = view.point_on_film(QPointF(300, 200))
    drag(QPoint(300, 200), QPoint(300, 350), Button.RightButton)
    assert view.pose.zoom == pytest.approx(2)
    drag(QPoint(300, 200), QPoint(150, 200), Button.MiddleButton)
    roll(page.viewer.wall, 120, Modifier.ControlModifier)
    assert view.pose.zoom > 2 and QLineF(view.to_screen.map(held), QPointF(150, 200)).length() < 0.01


def test_keys_change_the_film_mark_it_and_reset_it(page, hang, qtbot):
    (view,), wall = hang("PA"), page.viewer.wall
    plain, grey = view.grab().toImage(), grey_at(view, 100, 40)
    qtbot.keyClicks(wall, "ih")
    assert grey_at(view, 100, 40) == pytest.approx(255 - grey, abs=1)
    qtbot.keyClicks(wall, "r")
    assert view.to_screen.map(QPointF(100, 0)).x() > view.width() / 2
    assert view.marks() == ["FLIPPED", "Rotated 270°", "Inverted"]
    qtbot.keyClicks(wall, "l2++-")
    assert (view.pose.turns, view.chosen_window.name, view.pose.zoom) == (0, "Mediastinum", 1.25)
    qtbot.keyClicks(wall, "=")
    assert (view.pose.zoom, view.inverted) == (1, True)
    for key in (Key.Key_Space, Key.Key_Escape):
        qtbot.keyClicks(wall, "h")
        qtbot.keyClick(wall, key)
        assert view.grab().toImage() == plain


@pytest.mark.parametrize(
    ("details", "length", "unit"),
    [
        ({}, 100, "px"),
        ({"spacing": (0.2, 0.1)}, np.hypot(6, 16), "mm"),
        ({"spacing": (0.2, 0.2), "spacing_at_detector": True}, 20, "mm at detector"),
    ],
)
def test_the_ruler_gives_millimetres_only_with_spacing(page, hang, drag, qtbot, details, length, unit):
    (view,) = hang("PA", **details)
    qtbot.keyClicks(page.viewer.wall, "mr+")
    start, slip, end = (view.to_screen.map(QPoint(*point)) for point in ((70, 110), (100, 150), (130, 190)))
    drag(start, slip)
    drag(slip, end)
    (line,) = view.rulers.lines
    figure, shown_unit = view.rulers.caption(line).split(" ", 1)
    assert (float(figure), shown_unit) == (pytest.approx(length, rel=0.02), unit)
    qtbot.keyClick(page.viewer.wall, Key.Key_Delete)
    assert view.rulers.lines == []


def test_every_film_of_many_can_be_reached_and_enlarged(page, hang, qtbot):
    views, wall = hang("PA", "PA", "LL", "", "", ""), page.viewer.wall

    def shown():
        return [number for number, view in enumerate(views) if view.isVisible()]

    assert shown() == [0, 1, 2, 3] and views[2].y() == views[0].y()
    for _ in range(12):
        roll(wall, -40)
    assert shown() == [4, 5]
    qtbot.keyClicks(wall, "e")
    qtbot.keyClick(wall, Key.Key_Down)
    assert shown() == [5] and views[5].size() == wall.size()
    qtbot.mouseDClick(wall, Button.LeftButton)
    assert shown() == [4, 5]


def test_the_view_is_kept_for_the_same_work_and_dropped_for_another(page, hang, qtbot):
    hang("PA")
    qtbot.keyClicks(page.viewer.wall, "+h")
    hang("PA", images=[])
    first, _ = hang("PA", "LL")
    assert (first.pose.zoom, first.marks()) == (1.25, ["FLIPPED"])
    other, _ = hang("PA", "LL", key="b", images=[])
    assert (other.pose.zoom, other.marks(), other.image) == (1, [], None)
    assert other.grab().toImage().pixelColor(other.width() // 2, other.height() * 2 // 3).red() == 0


def test_a_film_of_doubtful_polarity_offers_the_override(page, hang, qtbot, chest_dicom, tmp_path):
    hang("PA", notices=("The image is raw detector data, not meant for reading.",))
    assert page.viewer.notice.isVisible() and not page.viewer.override.isVisible()
    tags = pydicom.dcmread(chest_dicom)
    tags.PresentationLUTShape = "IDENTITY"
    tags.save_as(tmp_path / "doubtful.dcm")
    (study,) = read_inputs([tmp_path / "doubtful.dcm"])
    page.show_study("b", replace(study, films=(Film(Path("b.dcm"), view_position="LL"), *study.films)), [], None)
    assert page.viewer.override.isVisible()
    with qtbot.waitSignal(page.invert_wanted) as sent:
        page.viewer.override.click()
    assert sent.args == [1]
