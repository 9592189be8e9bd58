"""The .deb and the portable archive. Both hold the same folder."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from installers import icons
from installers.folder import libraries, megabytes
from installers.product import COMMAND, DIST, FILE_TYPES, FOLDER, INSTALLERS, LICENCE, MACHINE, VERSION, WORK

OWNED_BY_ROOT = ("--owner=0", "--group=0", "--numeric-owner", "--mode=u+rwX,go=rX")


def package(fast: bool) -> list[Path]:
    os.umask(0o022)
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda make: make(fast), (_deb, _archive)))


def _archive(fast: bool) -> Path:
    archive = DIST / f"{COMMAND}-{VERSION}-linux-{MACHINE}.tar.gz"
    gzip = "gzip -1" if fast else "gzip -9"
    subprocess.run(["tar", "-c", "-I", gzip, "-f", archive, *OWNED_BY_ROOT, "-C", DIST, FOLDER.name], check=True)
    return archive


def _deb(fast: bool) -> Path:
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    deb = DIST / f"{COMMAND}_{VERSION}_{architecture}.deb"
    with TemporaryDirectory(dir=WORK) as temporary:
        root = Path(temporary)
        _lay_out(root)
        fields = {"version": VERSION, "architecture": architecture, "glibc": _oldest_glibc()}
        control = (INSTALLERS / "control").read_text("utf-8").format(size=round(megabytes(root) * 1e6 / 1024), **fields)
        _new(root / "DEBIAN/control").write_text(control, "utf-8")
        subprocess.run(["chmod", "-R", "u+rwX,go=rX", root], check=True)
        compression = ["-Zzstd", "-z1"] if fast else ["-Zxz", "-z9"]
        subprocess.run(["dpkg-deb", "--root-owner-group", *compression, "--build", root, deb], check=True)
    return deb


def _lay_out(root: Path) -> None:
    shutil.copytree(FOLDER, root / "opt" / COMMAND, symlinks=True)
    _new(root / "usr/bin" / COMMAND).symlink_to(f"/opt/{COMMAND}/{COMMAND}")
    share = root / "usr/share"
    shutil.copy(LICENCE, _new(share / "doc" / COMMAND / "copyright"))
    shutil.copy(icons.SVG, _new(share / f"icons/hicolor/scalable/apps/{COMMAND}.svg"))
    for size in icons.SIZES:
        shutil.copy(icons.png(size), _new(share / f"icons/hicolor/{size}x{size}/apps/{COMMAND}.png"))
    entry = (INSTALLERS / "readroom.desktop").read_text("utf-8")
    _new(share / f"applications/{COMMAND}.desktop").write_text(f"{entry}StartupWMClass=Readroom\n", "utf-8")
    # A type with no chosen default goes to the first entry by name, so the one that offers types sorts last.
    types = "".join(f"{kind.mime};" for kind in FILE_TYPES)
    offer = f"{entry}NoDisplay=true\nInitialPreference=0\nMimeType={types}\n"
    (share / f"applications/zz-{COMMAND}.desktop").write_text(offer, "utf-8")


def _oldest_glibc() -> str:
    headers = subprocess.check_output(["objdump", "-p", FOLDER / COMMAND, *libraries(FOLDER)], text=True)
    return f"2.{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', headers)))}"


def _new(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file
