"""What intake yields."""

from dataclasses import dataclass

from readroom.document import Document
from readroom.study import Study


@dataclass(frozen=True)
class Failure:
    """An input that could not be used. It takes the input's place, so a batch goes on."""

    id: str
    error: str

    def to_json(self) -> dict[str, str]:
        return {"id": self.id, "error": self.error}


Input = Study | Document | Failure
