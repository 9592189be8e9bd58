"""The Windows installer. Inno Setup's `iscc` must be on the PATH."""

import subprocess
from pathlib import Path

from installers.icons import ICO
from installers.product import DIST, FILE_TYPES, FOLDER, INSTALLERS, VERSION, WORK


def package(fast: bool) -> list[Path]:
    setup = DIST / f"readroom-{VERSION}-windows-setup.exe"
    associations = WORK / "associations.iss"
    associations.write_text("".join(_offer(suffix) for kind in FILE_TYPES for suffix in kind.suffixes), "utf-8")
    values = {
        "AppVersion": VERSION,
        "Folder": FOLDER,
        "Icon": ICO,
        "Associations": associations,
        "Compression": "lzma2/fast" if fast else "lzma2/ultra64",
    }
    defines = [f"/D{name}={value}" for name, value in values.items()]
    subprocess.run(["iscc", "/Qp", f"/O{DIST}", f"/F{setup.stem}", *defines, INSTALLERS / "readroom.iss"], check=True)
    return [setup]


def _offer(suffix: str) -> str:
    """Lists Readroom under "Open with", and leaves the type's default alone."""
    return (
        rf'Root: HKCU; Subkey: "Software\Classes\{suffix}\OpenWithProgids"; ValueType: string; '
        'ValueName: "Readroom.File"; ValueData: ""; Flags: uninsdeletevalue\n'
    )
