"""How an input is known when it comes again.

Each kind of evidence gives a mark, which is a digest that is stored with the item and looked up on a later import.
A mark only proposes an item. Any disagreement between the two still keeps them apart.
"""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from readroom.document import Document
from readroom.intake.inputs import Failure, Input
from readroom.intake.kinds import is_workspace_file
from readroom.study import Study, is_placeholder, same_film
from readroom.workspace.database import Database, insert

MOST_CANDIDATES = 20
HEAD_BYTES = 65_536
TELLING_BYTES = 256
"""This much of a DICOM file reaches its image's UID."""
_OF_THE_PATIENT = ("patient_id", "issuer", "patient_name", "birth_date", "case", "date")
_AS_IMPORTED = "as_imported."
"""Under this and its name, a corrected detail keeps the value that the file gave."""


class Evidence(StrEnum):
    """Why two inputs may be one. Marks are stored, so these values and what goes into each never change."""

    STUDY = "study"
    STUDY_UID = "uid"
    PICTURES = "pictures"
    EXPORT = "export"
    """The words, under an id that this workspace exported them with."""
    REPORT_ID = "id"
    """The words, with an id of the report's own."""
    PATIENT = "patient"
    """The words, of one named patient on one day."""
    PLACE = "place"
    """The words, at one place in one file."""
    UNFILED = "unfiled"
    """The words and the id of a text whose file is not known."""
    CORPUS = "corpus"
    """The words and the id. That is enough only to bring annotations to a text, or a file to one that has none."""
    ORDER = "order"
    """One patient's accession number, whatever the words. It shows only that one text may correct another."""
    FILE = "file"
    FAILURE = "failure"
    REJECTION = "rejection"
    """A note that withdraws films of the study with this UID."""
    CANCELLATION = "cancellation"
    """The patient and accession number of an order that was cancelled."""
    WORDS = "words"
    """The words alone. They make no two texts one, and only lend a name that is of no patient."""
    ALIAS = "alias"
    """A pseudonym that the item was exported under."""


Marks = dict[Evidence, bytes]


@dataclass(frozen=True)
class Head:
    """How a file began when it could not be read."""

    size: int = 0
    digest: str = ""

    @classmethod
    def of(cls, path: Path | None, size: int = HEAD_BYTES) -> "Head":
        with suppress(OSError):
            if path and path.is_file() and not is_workspace_file(path):
                with path.open("rb") as file:
                    start = file.read(size)
                return cls(len(start), hashlib.sha256(start).hexdigest())
        return cls()

    def begins(self, path: Path) -> bool:
        """Return whether a file is the one that failed, or a whole copy of it."""
        return self.size >= TELLING_BYTES and self == Head.of(path, self.size)


class Origins:
    """The marks of a workspace's items."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def items(self, digest: bytes, limit: int = MOST_CANDIDATES) -> dict[int, bytes | None]:
        """Return the items that have a mark, oldest first, each with the record that was kept beside it."""
        with self._database.reading() as db:
            return dict(db.execute("SELECT item, content FROM origins WHERE digest = ? LIMIT ?", [digest, limit]))

    def count(self, digest: bytes) -> int:
        with self._database.reading() as db:
            return int(db.execute("SELECT count(*) FROM origins WHERE digest = ?", [digest]).fetchone()[0])

    def put(self, key: int, digests: Iterable[bytes], content: bytes | None = None) -> None:
        """Give an item these marks, unless it has them."""
        with self._database.writing() as db:
            kept = dict(db.execute("SELECT digest, content FROM origins WHERE item = ?", [key]))
            for digest in digests:
                if digest in kept and kept[digest] != content:
                    self.drop(key, digest)
                if kept.get(digest, ...) != content:
                    insert(db, "origins", {"digest": digest, "item": key, "content": content})

    def drop(self, key: int, digest: bytes) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM origins WHERE item = ? AND +digest = ?", [key, digest])


def mark(evidence: Evidence, *parts: object) -> bytes:
    return hashlib.sha256(json.dumps([evidence, *parts]).encode()).digest()


def study_marks(study: Study) -> Marks:
    """A study with no UID is known by its files' bytes, so this can raise `OSError`."""
    who = study.identity
    if not who.study_uid:
        contents = (_file_digest(film.path) for film in study.films)
        return {Evidence.PICTURES: mark(Evidence.PICTURES, *contents, study.indication)}
    return {
        Evidence.STUDY: mark(Evidence.STUDY, who.study_uid, who.patient_id, who.patient_name, who.birth_date),
        Evidence.STUDY_UID: mark(Evidence.STUDY_UID, who.study_uid),
    }


def with_corrections(text: Document, corrections: Mapping[str, str]) -> Document:
    """Return the text with other details. It keeps what its file said, by which it is known when it comes again."""
    details = dict(text.details)
    for name, value in corrections.items():
        if value == details.setdefault(_AS_IMPORTED + name, details.get(name, "")):
            del details[_AS_IMPORTED + name]
        details.pop(name, None)
        details |= {name: value} if value else {}
    return replace(text, details=details)


def with_patient_of(version: Document, originals: Iterable[Document]) -> Document:
    """Give another version of a text the patient, case and date that its originals agree on.

    They go in as corrections, so that the version is not taken for the patient's own report when that comes again.
    """
    originals = list(originals)
    known = [one for one in originals if patient_of(one)] or [one for one in originals if one.details.get("case")]
    found = {tuple(one.details.get(name, "") for name in _OF_THE_PATIENT) for one in known}
    if len(found) != 1 or patient_of(version):
        return version
    details = dict(zip(_OF_THE_PATIENT, found.pop(), strict=True))
    return with_corrections(version, {name: value for name, value in details.items() if value or name == "case"})


def may_be_of(version: Document, original: Document) -> bool:
    """Return whether a version's case can be the original's. An export with identifiers has the patient's ID there."""
    case, own = version.details.get("case", ""), {original.details.get(name, "") for name in ("patient_id", "case")}
    return not (case and any(own)) or case in own or bool(re.fullmatch("[pc][0-9a-f]{15}", case))


def is_nobodys(text: Document) -> bool:
    """Return whether a text names no patient, case or report."""
    return not (any(text.details.get(name) for name in _OF_THE_PATIENT if name != "date") or has_own_id(text))


def imported_values(text: Document) -> dict[str, str]:
    """Return what the file said of each detail that `with_corrections` has changed."""
    kept = (name for name in text.details if name.startswith(_AS_IMPORTED))
    return {name.removeprefix(_AS_IMPORTED): text.details[name] for name in kept}


def _as_imported(text: Document) -> Document:
    return with_corrections(text, values) if (values := imported_values(text)) else text


def text_marks(text: Document, seen: Counter[object]) -> Marks:
    """Return a text's marks, strongest first. Many patients have the same normal report, so none is of words alone.

    `seen` counts the marks that earlier rows of a file had, so that rows which look alike each keep their own item.
    """
    text = _as_imported(text)
    words, file, day = _words(text), file_of(text), text.details.get("date", "")[:10]
    patient, named = patient_of(text), (text.id, text.details.get("patient_id"), day)
    parts: dict[Evidence, tuple[object, ...] | None] = {
        Evidence.REPORT_ID: named if has_own_id(text) else None,
        Evidence.PLACE: (file, text.id.rpartition("/")[2]) if file else None,
        Evidence.PATIENT: (patient, day) if patient and day else None,
        Evidence.UNFILED: named,
        Evidence.CORPUS: (text.id,),
    }
    marks, can_repeat = {}, not _is_named_after_file(text)
    for evidence, facts in parts.items():
        if facts:
            marks[evidence] = mark(evidence, words, *facts, seen[file, evidence, words, facts])
            if can_repeat and evidence != Evidence.PATIENT:
                seen[file, evidence, words, facts] += 1
    return marks


def export_mark(text: Document) -> bytes:
    return mark(Evidence.EXPORT, _words(text), text.id)


def words_mark(text: Document) -> bytes:
    return mark(Evidence.WORDS, _words(text))


def file_of(text: Document) -> str:
    return text.details.get("file", "")


def patient_of(text: Document | Failure) -> str:
    """Return the patient's ID, or their name if there is no ID. A filler such as UNKNOWN names nobody."""
    if id := text.details.get("patient_id"):
        return id if _is_issued(id) else ""
    name = text.details.get("patient_name", "")
    return "" if is_placeholder(name) else name


def has_own_id(text: Document) -> bool:
    """Return whether the id names the report. A file's name, a row's number or a filler does not."""
    is_counter = text.id.isdecimal() and len(text.id) <= 4
    return bool(file_of(text)) and _is_issued(text.id) and not (_is_named_after_file(text) or is_counter)


def texts_disagree(one: Document, other: Document) -> bool:
    """Return whether their details show two texts to be of different patients or times."""
    one, other = _as_imported(one), _as_imported(other)
    names = ["patient_id", "issuer", "patient_name", "birth_date", "case"]
    names += [] if patient_of(one) and patient_of(other) else ["sex", "accession"]
    pairs = [(one.details.get(name, ""), other.details.get(name, "")) for name in names]
    if lacks_only_zeros(one, other):
        del pairs[0]
    times = one.details.get("date", ""), other.details.get("date", "")
    known = min(*map(len, times), len("2025-01-02T08:00"))
    pairs.append((times[0][:known], times[1][:known]))
    return any(first and second and first.casefold() != second.casefold() for first, second in pairs)


def lacks_only_zeros(one: Document, other: Document) -> bool:
    """Return whether two texts of one report id differ in the patient ID's leading zeros, which spreadsheets drop."""
    ids = {patient_of(one), patient_of(other)}
    return one.id == other.id and has_own_id(one) and len(ids) > len({id.lstrip("0") for id in ids})


def is_repeat(one: Document, other: Document) -> bool:
    """Return whether two rows of one file with the same words are one report, listed twice."""
    if one.details != other.details:
        return False
    if patient_of(one) and one.details.get("date"):
        return one.id == other.id or not has_own_id(one)
    return one.id == other.id and _is_named_after_file(one)


def holds_part_of(one: Input, other: Input) -> bool:
    """Return whether an item in a copy of the workspace holds any of an item that is being erased."""
    if isinstance(one, Study) and isinstance(other, Study):
        is_one_patient = len({one.identity.patient_id, other.identity.patient_id} - {""}) <= 1
        return is_one_patient and any(same_film(film, copy) for film in one.films for copy in other.films)
    if isinstance(one, Document) and isinstance(other, Document):
        first, second = (text_marks(text, Counter()) for text in (one, other))
        weak = {Evidence.CORPUS, Evidence.UNFILED} if file_of(one) and file_of(other) else set()
        is_marked = any(digest == second.get(why) for why, digest in first.items() if why not in weak)
        return is_marked and not texts_disagree(one, other)
    return isinstance(one, Failure) and isinstance(other, Failure) and (one.id, one.path) == (other.id, other.path)


def _is_issued(id: str) -> bool:
    """No list has every word that people type into an empty cell, but an id that a system issued has a digit."""
    return any(map(str.isdecimal, id)) and not is_placeholder(id)


def _is_named_after_file(text: Document) -> bool:
    name, id = os.path.basename(file_of(text)), text.id.rpartition("/")[2]
    return bool(name) and any(id == one or id.startswith(f"{one}:") for one in (name, os.path.splitext(name)[0]))


def _words(text: Document) -> str:
    return hashlib.sha256(text.text.encode(errors="surrogatepass")).hexdigest()


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
