"""The app's description of itself, and its disk image."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from installers.product import APP, COMMAND, DIST, FILE_TYPES, LICENCE, MACHINE, NAME, NOTICES, VERSION, WORK

IDENTIFIER = "app.readroom.Readroom"
INFO = {
    "CFBundleLocalizations": ["en", "ja"],
    "LSApplicationCategoryType": "public.app-category.medical",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Study or report",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",
            "LSItemContentTypes": [*(kind.apple for kind in FILE_TYPES), "public.folder"],
        }
    ],
}


def package(fast: bool) -> list[Path]:
    image = DIST / f"{COMMAND}-{VERSION}-macos-{MACHINE}.dmg"
    with TemporaryDirectory(dir=WORK) as temporary:
        volume = Path(temporary, NAME)
        # ditto keeps the links and attributes that the signature covers.
        subprocess.run(["ditto", APP, volume / APP.name], check=True)
        (volume / "Applications").symlink_to("/Applications")
        for paper in (LICENCE, NOTICES):
            shutil.copy(paper, volume)
        options = ["-volname", NAME, "-srcfolder", volume, "-fs", "HFS+", "-format", "ULFO" if fast else "ULMO"]
        subprocess.run(["hdiutil", "create", "-ov", *options, image], check=True)
    return [image]
