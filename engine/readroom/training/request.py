"""What the user asked `readroom train` for."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from readroom.errors import InputError
from readroom.job import Job
from readroom.runtime.pack import MANIFEST, Pack
from readroom.training.loop import Trainer


@dataclass(frozen=True)
class Request:
    job: Job
    data: Path
    out: Path
    seed: int = 0
    epochs: int | None = None
    base: str = ""
    """A Hugging Face name or folder, or a pack to continue from. Without one, the teacher or the bundled pack."""
    layers: int | None = None
    width: int | None = None
    teacher: Path | None = None
    """A pack whose tagger the base learns to imitate, in place of learning from the labels."""
    licence: str = "Not stated."

    def __post_init__(self) -> None:
        if self.job == Job.DRAFT and self.teacher:
            raise InputError("--teacher is for echo and japanese.", code="invalid_option")
        if self.width and not self.teacher:
            raise InputError("--width needs --teacher.", code="invalid_option")

    @property
    def checkpoints(self) -> Path:
        return self.out.with_name(f"{self.out.name}.work")

    @cached_property
    def trainer(self) -> Trainer:
        return Trainer(self.checkpoints, self.seed)

    @cached_property
    def base_pack(self) -> Pack | None:
        base = self.base or self.teacher or ""
        return Pack.open(self.job, base) if not base or (Path(base) / MANIFEST).exists() else None

    @cached_property
    def parent_pack(self) -> Pack | None:
        """The pack that the new one derives from, and is compared with."""
        return Pack.open(self.job, self.teacher) if self.teacher else self.base_pack

    @property
    def base_name(self) -> str:
        """The base's name, without the folders above it."""
        return Path(self.base).name if Path(self.base).exists() else self.base

    def record(self, **facts: Any) -> dict[str, Any]:
        """The manifest's `training` and `licence`. They name no local path."""
        if pack := self.parent_pack:
            # The new weights derive from the old, so the old terms still hold.
            terms = dict.fromkeys((self.licence, pack.manifest.licence))
            name, licence = pack.id, " Continues from a pack with these terms: ".join(terms)
        else:
            name, licence = self.base_name, self.licence
        return {"training": {"base": name, "seed": self.seed, **facts}, "licence": licence}
