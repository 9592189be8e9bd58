"""A new Python process. It has no torch in it, so its start and its memory are those that a user sees."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

import psutil

from readroom.errors import ReadroomError
from readroom_benchmark.figures import Time

PROGRAM = "readroom_desktop"
SECONDS_BETWEEN_SAMPLES = 0.005
SAMPLES_BETWEEN_COUNTS = 40


class Child:
    """Iterate over it for the lines that it prints."""

    def __init__(self, module: str, *arguments: object, cores: int | None = None) -> None:
        self._cores = cores
        self.peak_mb = 0.0
        self.time = Time(0, 0)
        self._command = [sys.executable, "-m", module, *map(str, arguments)]

    def __iter__(self) -> Iterator[str]:
        # An installed copy starts from bytecode.
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        wall, cpu = time.perf_counter(), _children_cpu()
        with subprocess.Popen(self._command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as process:
            assert process.stdout
            if self._cores:
                psutil.Process(process.pid).cpu_affinity(psutil.Process().cpu_affinity()[: self._cores])
            else:  # The watching would take a share of those cores.
                threading.Thread(target=self._watch_memory, args=[psutil.Process(process.pid)], daemon=True).start()
            try:
                yield from process.stdout
            except BaseException:
                process.kill()
                raise
        self.time = Time(1000 * (time.perf_counter() - wall), 1000 * (_children_cpu() - cpu))
        if process.returncode:
            command = " ".join(self._command[2:])
            raise ReadroomError("The benchmark stopped, because this failed: {name}", code="benchmark", name=command)

    def run(self) -> Time:
        for _ in self:
            pass
        return self.time

    def _watch_memory(self, process: psutil.Process) -> None:
        """The system's own figure for a child's peak starts from the size of its parent, and omits its workers."""
        family = [process]
        with suppress(psutil.Error):
            for sample in count():
                if sample % SAMPLES_BETWEEN_COUNTS == 0:
                    family = [process, *process.children()]
                self.peak_mb = max(self.peak_mb, sum(one.memory_info().rss for one in family) / 1e6)
                time.sleep(SECONDS_BETWEEN_SAMPLES)


def _children_cpu() -> float:
    spent = os.times()
    return spent.children_user + spent.children_system
