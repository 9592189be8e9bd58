"""Everything that a chest DATA argument holds."""

from dataclasses import dataclass, replace
from pathlib import Path

from readroom.errors import InputError
from readroom.training.chest.corpus import UNKNOWN_VIEW, Case, read_nih, read_not_chest, read_openi
from readroom.training.chest.site_corpus import read_site
from readroom.workstation import Readroom


@dataclass(frozen=True)
class ChestData:
    studies: list[Case]
    """With reports: Open-I's, or a site's own."""
    nih: list[Case]
    not_chest: list[Case]


def read_chest_data(data: Path) -> ChestData:
    return ChestData(
        read_openi(data) if (data / "openi").is_dir() else read_site(data),
        read_nih(data) if (data / "nih").is_dir() else [],
        read_not_chest(data) if (data / "not_chest").is_dir() else [],
    )


def with_views(cases: list[Case]) -> list[Case]:
    """Where a manifest gives no view, the bundled pack tells frontal from lateral."""
    readroom = Readroom()

    def viewed(case: Case) -> Case:
        try:
            seen = readroom.draft(case.study).reading.views
        except InputError as error:
            raise InputError(f"Study {case.id}: {error}") from error
        views = (found.value if view == UNKNOWN_VIEW else view for view, found in zip(case.views, seen, strict=True))
        return replace(case, views=tuple(views))

    return [viewed(case) if UNKNOWN_VIEW in case.views else case for case in cases]
