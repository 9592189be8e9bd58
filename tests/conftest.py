import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from pydicom.data import get_testdata_file

from readroom.api import Readroom

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def readroom():
    return Readroom("cpu")


@pytest.fixture(scope="session")
def data():
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the training data in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def record(data):
    def find(file, id):
        return next(row for row in map(json.loads, (data / file).read_bytes().splitlines()) if id in (None, row["id"]))

    return find


@pytest.fixture(scope="session")
def chest_dicom():
    """A real, plainly abnormal PA chest: MONOCHROME1, 15 bit, JPEG 2000."""
    return Path(get_testdata_file("RG1_J2KI.dcm", download=False))


@pytest.fixture(scope="session")
def leg_dicom():
    return Path(get_testdata_file("RG3_J2KI.dcm", download=False))


@pytest.fixture
def cli():
    """Runs the real command. With --json, `.records` holds the parsed lines."""

    def run(*arguments, env=None):
        command = [sys.executable, "-m", "readroom_desktop", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | (env or {}))
        done.records = [json.loads(line) for line in done.stdout.splitlines()] if "--json" in arguments else []
        return done

    return run


@pytest.fixture
def write(tmp_path):
    """Writes text, bytes, or a list of records as JSON Lines."""

    def save(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
