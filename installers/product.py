"""The names, places and file types that every installer shares."""

import platform
import runpy
from pathlib import Path
from typing import NamedTuple

INSTALLERS = Path(__file__).parent
ROOT = INSTALLERS.parent
ENGINE = ROOT / "engine" / "readroom"
DESKTOP = ROOT / "desktop" / "readroom_desktop"
RESOURCES = ROOT / "resources" / "readroom_resources"
PACKAGES = (ENGINE, DESKTOP, RESOURCES)
ENTRY_POINT = DESKTOP / "__main__.py"

NAME = "Readroom"
VERSION: str = runpy.run_path(str(ENGINE / "__init__.py"))["__version__"]
COMMAND = "readroom"
WINDOWED_COMMAND = "readroom-window"
MACHINE = platform.machine().lower()

WORK = ROOT / "build" / "installers"
DIST = ROOT / "dist"
FOLDER = DIST / COMMAND
APP = DIST / f"{NAME}.app"
LICENCE = WORK / "LICENSE.txt"
NOTICES = WORK / "THIRD-PARTY-NOTICES.txt"


class FileType(NamedTuple):
    suffixes: tuple[str, ...]
    mime: str
    apple: str


FILE_TYPES = (
    FileType((".dcm", ".dicom"), "application/dicom", "org.nema.dicom"),
    FileType((".jpg", ".jpeg"), "image/jpeg", "public.jpeg"),
    FileType((".png",), "image/png", "public.png"),
    FileType((".txt",), "text/plain", "public.plain-text"),
    FileType((".pdf",), "application/pdf", "com.adobe.pdf"),
    FileType((".csv",), "text/csv", "public.comma-separated-values-text"),
    FileType((".tsv",), "text/tab-separated-values", "public.tab-separated-values-text"),
    FileType(
        (".docx",),
        "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        "org.openxmlformats.wordprocessingml.document",
    ),
    FileType(
        (".xlsx",),
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        "org.openxmlformats.spreadsheetml.sheet",
    ),
)
"""What Readroom offers to open. It never asks to be the default."""
