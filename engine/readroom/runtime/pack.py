"""A model pack: a folder of ONNX graphs and a manifest that says how to use them."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import readroom_resources
from readroom.errors import PackError
from readroom.job import Job

FORMAT_VERSION = 2
MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Pack:
    folder: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, job: Job, folder: Path | str | None = None) -> "Pack":
        """Open the pack in `folder`, or the bundled one."""
        folder = Path(folder) if folder else readroom_resources.PACKS / job
        manifest = _read_manifest(folder)
        if manifest["job"] != job:
            raise PackError(f"The model pack {folder} is for {manifest['job']}, and this job needs one for {job}.")
        return cls(folder, manifest)

    @property
    def settings(self) -> dict[str, Any]:
        return dict(self.manifest["settings"])

    @property
    def id(self) -> str:
        """Differs between any two packs that could give different results."""
        identity = json.dumps([self.manifest["checksums"], self.manifest["settings"]], sort_keys=True)
        return f"{self.manifest['job']}-{checksum(identity.encode())[:8]}"

    def read(self, name: str) -> bytes:
        return self._verified(name).read_bytes()

    def graph(self, network: str, for_gpu: bool = False) -> Path:
        """A network may keep its weights in a file of their own, shared by a second graph for GPUs."""
        listed = self.manifest["checksums"]
        if f"{network}.weights" in listed:
            self._verified(f"{network}.weights")
        return self._verified(
            f"{network}.gpu.onnx" if for_gpu and f"{network}.gpu.onnx" in listed else f"{network}.onnx"
        )

    def _verified(self, name: str) -> Path:
        try:
            with (self.folder / name).open("rb") as file:
                found = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise PackError(f"The model pack {self.folder} is damaged: {name} cannot be read.") from error
        if found != self.manifest["checksums"].get(name):
            raise PackError(f"The model pack {self.folder} is damaged: {name} does not match its checksum.")
        return self.folder / name


def packs_by_job(folders: Iterable[Path]) -> dict[Job, Path]:
    return {Job(_read_manifest(folder)["job"]): folder for folder in folders}


def _read_manifest(folder: Path) -> dict[str, Any]:
    damaged = PackError(f"The model pack {folder} has a damaged {MANIFEST}.")
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        version = manifest["format_version"]
    except OSError as error:
        raise PackError(f"{folder} is not a model pack: it has no readable {MANIFEST}.") from error
    except (ValueError, KeyError, TypeError) as error:
        raise damaged from error
    if version not in range(1, FORMAT_VERSION + 1):
        raise PackError(f"The model pack {folder} has format {version}; this release reads up to {FORMAT_VERSION}.")
    if manifest.get("job") not in list(Job) or not {"settings", "checksums"} <= manifest.keys():
        raise damaged
    if version == 1 and manifest["job"] == Job.DRAFT:
        _rank_neighbours(manifest["settings"])
    return manifest


def _rank_neighbours(settings: dict[str, Any]) -> None:
    """Format 1 records only which topics are joined. Those with the fewest other edges are the most telling."""
    rows = dict(zip(settings["topics"], settings["neighbours"], strict=True))
    by_edges = sorted(enumerate(rows), key=lambda topic: rows[topic[1]].count("1"))
    settings["related"] = {name: [other for at, other in by_edges if row[at] == "1"][:5] for name, row in rows.items()}


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
