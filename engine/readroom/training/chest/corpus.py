"""The chest training folders: `openi` (reports), `nih` (labels and boxes) and `not_chest`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from readroom.chest.observations import with_no_finding
from readroom.study import Film, Study
from readroom.training.chest.mesh import mesh_labels
from readroom.training.records import read_records

NIH_OBSERVATIONS = {
    "Cardiomegaly": ["cardiomegaly"],
    "Infiltration": ["lung_opacity"],
    "Infiltrate": ["lung_opacity"],
    "Nodule": ["lung_lesion"],
    "Mass": ["lung_lesion"],
    "Edema": ["edema"],
    "Consolidation": ["consolidation", "lung_opacity"],
    "Pneumonia": ["pneumonia", "lung_opacity"],
    "Atelectasis": ["atelectasis"],
    "Pneumothorax": ["pneumothorax"],
    "Effusion": ["pleural_effusion"],
    "Pleural_Thickening": ["pleural_other"],
}
UNKNOWN_VIEW = ""
NIH_COVERS = frozenset(name for names in NIH_OBSERVATIONS.values() for name in names) | {"no_finding"}


@dataclass(frozen=True)
class Box:
    """A finding's extent, in fractions of the film."""

    observation: str
    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height


@dataclass(frozen=True)
class Case:
    id: str
    source: str
    split: str
    images: tuple[Path, ...]
    views: tuple[str, ...]
    labels: frozenset[str] = frozenset()
    indication: str = ""
    findings: str = ""
    impression: str = ""
    boxes: tuple[Box, ...] = ()

    @property
    def report(self) -> str:
        return f"{self.findings}\n{self.impression}"

    @property
    def study(self) -> Study:
        return Study(self.id, tuple(map(film_at, self.images)), self.indication)


def film_at(path: Path) -> Film:
    return Film(path, is_dicom=path.suffix.lower() not in (".jpg", ".jpeg", ".png"))


def read_openi(data: Path) -> list[Case]:
    return [
        Case(
            row["id"],
            "openi",
            row["split"],
            row["images"],
            tuple(row["views"]),
            frozenset(with_no_finding(mesh_labels(row["mesh"]))),
            row["indication"] or "",
            row["findings"] or "",
            row["impression"] or "",
        )
        for row in _rows(data / "openi")
    ]


def read_nih(data: Path) -> list[Case]:
    """NIH has no validation split, so one training patient in twelve forms it."""
    cases = []
    for row in _rows(data / "nih"):
        labels = {name for label in row["labels"] for name in NIH_OBSERVATIONS.get(label, ())}
        labels |= {f"nih/{label.lower()}" for label in row["labels"]}
        boxes = tuple(
            Box(NIH_OBSERVATIONS[box["label"]][0], box["x"], box["y"], box["w"], box["h"]) for box in row["boxes"]
        )
        split = "val" if row["split"] == "train" and row["patient"] % 12 == 0 else row["split"]
        source = f"nih-{row['view'].lower()}"
        labelled = frozenset(with_no_finding(labels))
        cases.append(Case(row["id"], source, split, row["images"], ("frontal",), labelled, boxes=boxes))
    return cases


def read_not_chest(data: Path) -> list[Case]:
    """These films have no patient ids, so a whole collection is the test split."""
    return [
        Case(
            row["id"],
            row["dataset"],
            "test" if row["dataset"] == "ShoulderImplant" else "val" if number % 8 == 0 else "train",
            row["images"],
            ("other",),
        )
        for number, row in enumerate(_rows(data / "not_chest"))
    ]


def in_split(cases: list[Case], split: str) -> list[Case]:
    return [case for case in cases if case.split == split]


def _rows(folder: Path) -> list[dict[str, Any]]:
    rows = read_records(folder / "studies.jsonl")
    return [row | {"images": tuple(folder / name for name in row["images"])} for row in rows]
