"""A study: the films of one examination, and who and what they are of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from readroom.errors import InputError

MOST_FILMS = 16
CHANGED = "The file has changed since it was opened. Open it again."


@dataclass(frozen=True)
class Film:
    path: Path
    is_dicom: bool = False
    modality: str = ""
    view_position: str = ""
    instance_uid: str = ""
    stamp: tuple[int, int] | None = None
    """The file's size and time when it was opened. The next patient's CD can reuse its path."""
    spacing: tuple[float, float] | None = None
    """Millimetres between rows and between columns, if the file gives a valid spacing."""
    spacing_at_detector: bool = False
    """If so, lengths are magnified, not those in the patient."""
    inverted: bool = False
    """The user's override: read the film as the negative of what its file says."""
    notices: tuple[str, ...] = ()
    """Sentences on what the file's header leaves in doubt, such as its polarity."""


@dataclass(frozen=True)
class Identity:
    """From DICOM tags. A JPG or PNG has none."""

    study_uid: str = ""
    patient_id: str = ""
    patient_name: str = ""
    accession: str = field(default="", compare=False)
    date: str = field(default="", compare=False)
    age_years: int | None = field(default=None, compare=False)
    birth_date: str = ""
    sex: str = field(default="", compare=False)
    """`male`, `female` or empty."""
    tags: dict[str, str] = field(default_factory=dict, compare=False)
    """The patient and study tags as the file has them, by DICOM keyword, to file a report under the study."""


@dataclass(frozen=True)
class Study:
    id: str
    films: tuple[Film, ...]
    indication: str = ""
    identity: Identity = Identity()


def file_stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def join_studies(studies: Sequence[Study]) -> Study:
    """Separate DICOM studies join only if they are of one patient on one day."""
    identities = {study.identity for study in studies} - {Identity()}
    births = {identity.birth_date for identity in identities} - {""}
    if len({(identity.patient_id, identity.patient_name) for identity in identities}) > 1 or len(births) > 1:
        raise InputError("These images are of different patients, so they cannot be one study.")
    undated_or_apart = len({identity.date for identity in identities}) > 1 or not all(
        i.patient_id and i.date for i in identities
    )
    if len({identity.study_uid for identity in identities}) > 1 and undated_or_apart:
        raise InputError("These images are from different examinations, so they cannot be one study.")
    return replace(
        studies[0],
        films=_distinct(film for study in studies for film in study.films),
        indication=next((study.indication for study in studies if study.indication), ""),
        identity=next((study.identity for study in studies if study.identity in identities), Identity()),
    )


def _distinct(films: Iterable[Film]) -> tuple[Film, ...]:
    """A later copy of a film replaces the earlier, which may have been on a CD that has gone."""
    kept: dict[tuple[str, str] | Path, Film] = {}
    for film in films:
        # Some anonymisers give every file one UID, so two views are never taken for one film.
        key = (film.instance_uid, film.view_position) if film.instance_uid else film.path
        kept[key] = replace(film, inverted=film.inverted or kept.get(key, film).inverted)
    return tuple(kept.values())
