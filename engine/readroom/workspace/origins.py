"""How an input is known when it comes again, wherever its files have moved."""

import hashlib
import json
from dataclasses import dataclass, replace
from pathlib import Path

from readroom.document import Document
from readroom.intake.inputs import Failure, Input
from readroom.study import Film, Study

_IDENTIFYING = ("patient_id", "patient_name", "date")


@dataclass(frozen=True)
class Origin:
    digest: bytes
    id: str = ""
    """If set, only an input whose id ends the same way is the same."""
    films: tuple[Film, ...] = ()
    """Set for films with no UID, which can be told apart only by where they were."""

    def matches(self, stored_id: str) -> bool:
        shorter, longer = sorted((f"/{self.id}", f"/{stored_id}"), key=len)
        return longer.endswith(shorter)


def origins_of(source: Input) -> list[Origin]:
    """Many patients have the same normal report, so a text is known by its words with its name, or with its patient."""
    if isinstance(source, Failure):
        return [Origin(_digest("failure", source.id, source.error))]
    if isinstance(source, Document):
        named = Origin(_digest("text", source.text, source.id.rpartition("/")[2]), source.id)
        patient, date = source.details.get("patient_id"), source.details.get("date")
        return [named, Origin(_digest("report", source.text, patient, date))] if patient and date else [named]
    identity = source.identity
    if identity.study_uid:
        return [
            Origin(
                _digest("study", identity.study_uid, identity.patient_id, identity.patient_name, identity.birth_date)
            )
        ]
    contents = [_file_digest(film.path) for film in source.films]
    return [Origin(_digest("pictures", *contents, source.indication), films=source.films)]


def may_be_same(stored: Document, arrived: Document) -> bool:
    """Row 2 of this month's export is not row 2 of last month's, if their details differ."""
    shared = stored.details.keys() & arrived.details.keys() & set(_IDENTIFYING)
    return all(stored.details[name] == arrived.details[name] for name in shared)


def with_absolute_paths(study: Study) -> Study:
    return replace(study, films=tuple(replace(film, path=film.path.absolute()) for film in study.films))


def relinked(study: Study, was: tuple[Film, ...], now: tuple[Film, ...]) -> Study:
    moved = {(old.path, old.stamp): {"path": new.path, "stamp": new.stamp} for old, new in zip(was, now, strict=True)}
    films = (replace(film, **moved.get((film.path, film.stamp), {})) for film in study.films)  # type: ignore[arg-type]
    return replace(study, films=tuple(films))


def same_pictures(one: Study, other: Study) -> bool:
    """Whether they differ only in where their files are."""
    first, second = ([(film.instance_uid, film.stamp and film.stamp[0]) for film in it.films] for it in (one, other))
    return first == second


def _digest(*parts: object) -> bytes:
    return hashlib.sha256(json.dumps(parts).encode()).digest()


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
