"""What the user asked `readroom train` for."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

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
    base: str | None = None
    """A Hugging Face name or folder, or a pack to continue from."""
    layers: int | None = None
    licence: str = "Not stated."

    @property
    def checkpoints(self) -> Path:
        return self.out.with_name(f"{self.out.name}.work")

    @cached_property
    def trainer(self) -> Trainer:
        return Trainer(self.checkpoints, self.seed)

    @cached_property
    def base_pack(self) -> Pack | None:
        return Pack.open(self.job, self.base) if self.base and (Path(self.base) / MANIFEST).exists() else None

    def record(self, default_base: str, **facts: Any) -> dict[str, Any]:
        """The manifest's `training` and `licence`. They name no local path."""
        base = self.base or default_base
        name = self.base_pack.id if self.base_pack else Path(base).name if Path(base).exists() else base
        return {"training": {"base": name, "seed": self.seed, **facts}, "licence": self.licence}
