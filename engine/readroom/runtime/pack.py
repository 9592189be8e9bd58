"""A model pack: a folder of ONNX graphs and a manifest that says how to use them."""

import hashlib
import json
from collections.abc import Container, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

import readroom_resources
from readroom.errors import PackError
from readroom.job import Job

FORMAT_VERSION = 3
OLDEST_FORMAT = 2
MANIFEST = "manifest.json"
_FORMAT_2_SCHEMES = {Job.DRAFT: "chest", Job.AUDIT: "echograph", Job.ANNOTATE: "prism"}

T = TypeVar("T")


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    """The contents of a pack's `manifest.json`."""

    format_version: int = FORMAT_VERSION
    job: Job
    scheme: str = ""
    """The name of a bundled scheme, or of a `.toml` file among the checksums."""
    may_saturate: bool = True
    """Whether its 8-bit weights may be too large for the quick product of a processor without VNNI."""
    checksums: dict[str, str]
    settings: dict[str, Any]
    """What the job needs to run the networks, with the name of each output in order. The job gives it a type."""
    training: dict[str, Any] = {}
    licence: str = "Not stated."
    scores: dict[str, Any] = {}

    def save(self, folder: Path) -> None:
        """Write the manifest into a pack's folder."""
        text = json.dumps(msgspec.structs.asdict(self), indent=1, ensure_ascii=False)
        (folder / MANIFEST).write_bytes(f"{text}\n".encode())


@dataclass(frozen=True)
class Pack:
    """An opened model pack. Each file is checked against its checksum as it is read."""

    folder: Path
    manifest: Manifest

    @classmethod
    def open(cls, job: Job, folder: Path | str | None = None) -> Self:
        """Open the pack in `folder`, or the bundled one."""
        folder = Path(folder) if folder else readroom_resources.PACKS / job
        manifest = _read_manifest(folder)
        if manifest.job != job:
            raise PackError(
                "The model pack {path} is for {job}, and this job needs one for {wanted}.",
                code="wrong_pack",
                path=folder,
                job=manifest.job,
                wanted=job,
            )
        return cls(folder, manifest)

    @property
    def id(self) -> str:
        """A name that differs between any two packs that could give different results."""
        identity = json.dumps([self.manifest.checksums, self.manifest.settings], sort_keys=True)
        return f"{self.manifest.job}-{checksum(identity.encode())[:8]}"

    @property
    def has_own_scheme(self) -> bool:
        """Whether the pack holds its scheme, and does not follow a bundled one."""
        return self.manifest.scheme in self.manifest.checksums

    def settings_as(self, kind: type[T]) -> T:
        """Return the settings as the job's own type, or raise a `PackError` that says what does not fit."""
        try:
            return msgspec.convert(self.manifest.settings, kind)
        except msgspec.ValidationError as error:
            raise _damaged_manifest(self.folder, error) from error

    def scheme_path(self) -> Path:
        """Return the file of the scheme that names the pack's outputs: its own, or a bundled one."""
        name = self.manifest.scheme
        if self.has_own_scheme:
            return self._verified(name)
        if bundled := {path.stem: path for path in readroom_resources.SCHEMES.glob("*.toml")}.get(name):
            return bundled
        raise PackError(
            "The model pack {path} follows the scheme {scheme}, which this release does not have.",
            code="unknown_scheme",
            path=self.folder,
            scheme=name,
        )

    def check_outputs(self, outputs: Iterable[str], known: Container[str]) -> None:
        """Refuse the pack if it names an output that is not among its scheme's `known` names."""
        if unknown := [name for name in outputs if name not in known]:
            raise PackError(
                "The model pack {path} has outputs that the scheme {scheme} lacks: {names}.",
                code="unknown_output",
                path=self.folder,
                scheme=self.manifest.scheme,
                names=", ".join(unknown),
            )

    def read(self, name: str) -> bytes:
        """Return the contents of one of the pack's files."""
        return self._verified(name).read_bytes()

    def graph(self, network: str, for_gpu: bool = False) -> Path:
        """Return a network's ONNX file. It may keep its weights in another, shared with a second graph for GPUs."""
        listed = self.manifest.checksums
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
            raise PackError(
                "The model pack {path} is damaged: {file} cannot be read.",
                code="damaged_pack",
                path=self.folder,
                file=name,
            ) from error
        if found != self.manifest.checksums.get(name):
            raise PackError(
                "The model pack {path} is damaged: {file} does not match its checksum.",
                code="damaged_pack",
                path=self.folder,
                file=name,
            )
        return self.folder / name


def packs_by_job(folders: Iterable[Path]) -> dict[Job, Path]:
    """Return each folder under the job that its pack is for. Of two for one job, the last counts."""
    return {_read_manifest(folder).job: folder for folder in folders}


def checksum(content: bytes) -> str:
    """Return the checksum that a manifest records for a file."""
    return hashlib.sha256(content).hexdigest()


class _Version(msgspec.Struct):
    format_version: int


def _read_manifest(folder: Path) -> Manifest:
    try:
        # The standard library reads it, because a score may be NaN, which is not strict JSON.
        tables = json.loads((folder / MANIFEST).read_bytes())
        _check_format(folder, msgspec.convert(tables, _Version).format_version)
        manifest = msgspec.convert(tables, Manifest)
    except OSError as error:
        raise PackError(
            "{path} is not a model pack: it has no readable {file}.", code="not_a_pack", path=folder, file=MANIFEST
        ) from error
    except (ValueError, msgspec.ValidationError) as error:
        raise _damaged_manifest(folder, error) from error
    return msgspec.structs.replace(manifest, scheme=manifest.scheme or _FORMAT_2_SCHEMES[manifest.job])


def _check_format(folder: Path, version: int) -> None:
    if version < OLDEST_FORMAT:
        raise PackError(
            "The model pack {path} has format {version}, which is no longer read. Train it again.",
            code="old_pack",
            path=folder,
            version=version,
        )
    if version > FORMAT_VERSION:
        raise PackError(
            "The model pack {path} has format {version}, and this release reads up to {newest}.",
            code="newer_pack",
            path=folder,
            version=version,
            newest=FORMAT_VERSION,
        )


def _damaged_manifest(folder: Path, fault: Exception) -> PackError:
    return PackError(
        "The model pack {path} has a damaged {file}: {fault}.",
        code="damaged_pack",
        path=folder,
        file=MANIFEST,
        fault=str(fault).replace("`$.", "`").rstrip("."),
    )
