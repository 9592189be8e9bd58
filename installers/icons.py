"""Every system's icon, drawn from the SVG."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from installers.product import RESOURCES, WORK

SVG = RESOURCES / "icons" / "readroom.svg"
ICO = WORK / "readroom.ico"
ICNS = WORK / "readroom.icns"
SIZES = (16, 24, 32, 48, 64, 128, 256, 512)


def png(size: int) -> Path:
    return WORK / f"readroom-{size}.png"


def draw_all() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    pictures = [_draw(size) for size in SIZES]
    for picture in pictures:
        picture.save(png(picture.width))
    for file in (ICO, ICNS):
        _draw(1024).save(file, append_images=pictures)


def _draw(size: int) -> Image.Image:
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))
