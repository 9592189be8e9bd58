import os
import re
import shutil
import subprocess
import sys

import pytest

# All three jobs, through the real window.
USE_EVERYTHING = """
import sys
from pathlib import Path
from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication
from readroom.api import Readroom, Workspace
from readroom_desktop.window import MainWindow
from readroom_resources import SAMPLES

application = QApplication([])
window = MainWindow(Workspace(), Readroom())
session = window.session
window.show()
for path in (Path(sys.argv[1]), SAMPLES / "echo-report.txt", SAMPLES / "japanese-ct-report.txt"):
    session.open([path])
    while session.is_busy:
        application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    assert session.current.work and path.stem == session.current.source.id
assert "torch" not in sys.modules
window.close()
"""


def test_telemetry_is_off_before_onnx_runtime_can_be_imported():
    check = "import readroom, os, sys; print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", check], env=os.environ | {"ORT_DISABLE_TELEMETRY": "0"}, capture_output=True
    )
    assert done.stdout.split() == [b"1", b"False"]


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace, which also sees sockets that native code opens")
def test_nothing_opens_a_network_socket(chest_dicom, tmp_path):
    trace = tmp_path / "trace"
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    command = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-e",
        "trace=socket,execve",
        "-o",
        trace,
        sys.executable,
        "-c",
        USE_EVERYTHING,
        chest_dicom,
    ]
    subprocess.run(command, env=environment | {"QT_QPA_PLATFORM": "offscreen"}, check=True)
    calls = trace.read_text()
    assert "execve" in calls
    assert re.findall(r"socket\(AF_INET.*", calls) == []


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("workspace", "onnxruntime"),
        ("proofread", "multiprocessing"),
        ("audit", "readroom.chest.draft"),
        ("annotate", "readroom.chest.draft"),
        ("draft", "readroom.echo.auditor"),
    ],
)
def test_a_command_starts_without_what_only_others_need(command, unwanted):
    check = f"import sys, readroom.cli.{command}; sys.exit({unwanted!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
