"""`readroom doctor`."""

import platform
from argparse import Namespace
from typing import Any

from readroom import __version__
from readroom.api import Job, Readroom, explain, json_line
from readroom.intake.dicom import available_decoders
from readroom.runtime.devices import RUNTIME_VERSION
from readroom.runtime.pack import packs_by_job
from readroom.self_test import self_test


def run(arguments: Namespace) -> int:
    readroom = Readroom(arguments.device, packs_by_job(arguments.model))
    packs = {job.value: _check(readroom, job) for job in Job}
    versions = {"readroom": __version__, "python": platform.python_version(), "onnxruntime": RUNTIME_VERSION}
    decoders = available_decoders()
    healthy = all(pack["ok"] for pack in packs.values()) and all(decoders.values())
    if arguments.json:
        print(json_line({"ok": healthy, "versions": versions, "packs": packs, "decoders": decoders}))
    else:
        print(", ".join(f"{name} {number}" for name, number in versions.items()), "\n\nModel packs")
        for job, pack in packs.items():
            outcome = (
                f"self-test passed on {pack['device']}  ({pack['id']}, {pack['folder']})"
                if pack["ok"]
                else pack["error"]
            )
            print(f"  {job:<15}{outcome}")
        print("\nDICOM decoders")
        for name, available in decoders.items():
            print(f"  {name:<15}{'available' if available else 'MISSING'}")
        print("\nEverything works." if healthy else "\nSomething above needs fixing.")
    return int(not healthy)


def _check(readroom: Readroom, job: Job) -> dict[str, Any]:
    try:
        self_test(readroom, job)
    except Exception as error:
        return {"ok": False, "error": explain(error)}
    pack = readroom.pack(job)
    return {"ok": True, "id": pack.id, "folder": str(pack.folder), "device": readroom.device(job)}
