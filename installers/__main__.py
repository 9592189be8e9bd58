"""`python -m installers`: packages what `pyinstaller build.spec` built, for the system that this runs on."""

import sys
from argparse import ArgumentParser

from installers import linux, macos, windows

parser = ArgumentParser(prog="python -m installers", description="Package the built folder into dist/.")
parser.add_argument("--fast", action="store_true", help="compress lightly")
package = {"linux": linux.package, "win32": windows.package, "darwin": macos.package}[sys.platform]
for made in package(parser.parse_args().fast):
    print(f"{made.name}: {made.stat().st_size / 1e6:.0f} MB")
