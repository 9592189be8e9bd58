"""Checks of an installed build, from the outside: `pytest installers/checks --readroom COMMAND`."""

import json
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import pydicom
import pytest
from pydicom.data import get_testdata_file

import readroom_resources


class Installed:
    """The program, run in a folder of its own that holds the samples."""

    def __init__(self, command, folder):
        self.command, self.folder = command, folder

    def attempt(self, *arguments):
        command = [*self.command, *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=120)

    def __call__(self, *arguments):
        done = self.attempt(*arguments, "--json")
        assert done.returncode == 0, done.stdout + done.stderr
        assert "Warning" not in done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]


def pytest_addoption(parser):
    parser.addoption("--readroom", required=True, help="the command that runs the installed program")


@pytest.fixture
def readroom(request, film):
    # The program may run as another user, whom `tmp_path` would keep out.
    with tempfile.TemporaryDirectory(prefix="検査 ") as name:
        folder = Path(name)
        shutil.copytree(readroom_resources.SAMPLES, folder, dirs_exist_ok=True)
        film.save_as(folder / "胸部.dcm")
        folder.chmod(0o777)
        yield Installed(shlex.split(request.config.getoption("--readroom")), folder)


@pytest.fixture(scope="session")
def film():
    """A real chest film of a Japanese patient, in 12 bits and at a quarter of its size."""
    tags = pydicom.dcmread(get_testdata_file("RG1_UNCR.dcm", download=False))
    tags.set_pixel_data(tags.pixel_array[::4, ::4] >> 3, "MONOCHROME1", 12)
    del tags.WindowCenter, tags.WindowWidth
    tags.SpecificCharacterSet = ["", "ISO 2022 IR 87"]
    tags.PatientName = "Yamada^Tarou=山田^太郎"
    return tags
