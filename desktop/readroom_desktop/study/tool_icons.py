"""The viewer's icons, as strokes on a square of 20."""

from PySide6.QtGui import QIcon, QPixmap

from readroom_desktop import theme

_STROKES = {
    "window": "M10 3a7 7 0 1 0 0 14a7 7 0 1 0 0-14",
    "pan": "M10 2v16M2 10h16M8 4l2-2l2 2M8 16l2 2l2-2M4 8l-2 2l2 2M16 8l2 2l-2 2",
    "zoom": "M8.5 3a5.5 5.5 0 1 0 0 11a5.5 5.5 0 1 0 0-11M12.5 12.5L17.5 17.5M6 8.5h5M8.5 6v5",
    "ruler": "M2 13.5L13.5 2L18 6.5L6.5 18zM5.5 10l2 2M8 7.5l1.5 1.5M10.5 5l2 2",
    "erase": "M3.5 5.5h13M8 5.5V3h4v2.5M5.5 5.5l.5 11.5h8l.5-11.5M8.5 9v5M11.5 9v5",
    "presets": "M3 5h14M3 10h14M3 15h14M7 3v4M13 8v4M9 13v4",
    "invert": "M3 3h14v14H3z",
    "rotate_left": "M4.3 7a6.5 6.5 0 1 1-.3 6M3.5 3v4.5H8",
    "rotate_right": "M15.7 7a6.5 6.5 0 1 0 .3 6M16.5 3v4.5H12",
    "flip": "M10 2v16M7 6v9H2zM13 6v9h5z",
    "fit": "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M7.5 7.5h5v5h-5z",
    "enlarge": "M12 3h5v5M17 3l-5.5 5.5M8 17H3v-5M3 17l5.5-5.5",
    "previous": "M12.5 4l-6 6l6 6",
    "next": "M7.5 4l6 6l-6 6",
}
_FILLS = {"window": "M10 3a7 7 0 0 1 0 14z", "invert": "M17 3v14H3z", "flip": "M7 6v9H2z"}


def tool_icon(name: str) -> QIcon:
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" width="40" height="40">'
        f'<path d="{_FILLS.get(name, "M0 0")}" fill="{theme.TEXT}"/>'
        f'<path d="{_STROKES[name]}" fill="none" stroke="{theme.TEXT}" stroke-width="1.4" stroke-linecap="round"'
        f' stroke-linejoin="round"/></svg>'
    )
    picture = QPixmap()
    picture.loadFromData(drawing.encode())
    return QIcon(picture)
