"""A study: the films of one examination, whom they are of, and the rule for when two of them are one."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from readroom.errors import InputError, Message

MOST_FILMS = 16
RAW_LEFT_OUT = Message("A raw FOR PROCESSING image was left out, because the study has a film that is for reading.")
REJECTED_LEFT_OUT = Message("A film was left out, because a rejection note in the study withdraws it.")
SHARED_UID = Message(
    "Two different pictures have the same image UID. Both are kept: check that they are of one patient."
)
_PLACEHOLDER = re.compile(
    r"(.)\1{2,}|0+|x|none|null|nil|nan|na|unk|unknown|unidentified|anon|anonymous|anonymi[sz]ed|deidentified|redacted"
    r"|removed|missing|pending|tbd|temp|test|dummy|default|not[a-z]+ed|not(available|given|known|applicable)"
    r"|no(mrn|id)|mrn|patient(id)?|不明|匿名|なし|"
)
_FILLER_NAME_PART = re.compile(
    r"(?:fe)?male|[a-z]|man|woman|adult|child|baby|boy|girl|trauma|emergency|no|name|男性?|女性?"
)
_ROUNDED = re.compile(r"\d([.,]\d+)?e\+\d+")
"""What a spreadsheet leaves of a long number."""


class ViewPosition(StrEnum):
    """The direction from which a film was taken."""

    PA = "pa"
    AP = "ap"
    FRONTAL = "frontal"
    """PA or AP, where the source does not say which."""
    LATERAL = "lateral"
    OTHER = "other"
    """A decubitus, oblique or lordotic view."""
    UNKNOWN = ""

    @classmethod
    def of(cls, written: str) -> "ViewPosition":
        """Read a DICOM View Position (PS3.3 C.8.1.2), or the words that devices and spreadsheets put in its place."""
        words = " ".join(re.findall("[a-z]+", written.casefold()))
        return next((view for view, pattern in _VIEW_WORDS.items() if re.search(rf"\b({pattern})\b", words)), cls(""))

    @property
    def is_frontal(self) -> bool:
        return self in (ViewPosition.PA, ViewPosition.AP, ViewPosition.FRONTAL)


_VIEW_WORDS = {
    ViewPosition.OTHER: "[lr]ld|[lr][alp]o|decub\\w*|obl\\w*|lordotic",
    ViewPosition.LATERAL: "ll|rl|[lr]?lat|lateral|xtable",
    ViewPosition.PA: "pa|postero ?anterior",
    ViewPosition.AP: "ap|antero ?posterior",
    ViewPosition.FRONTAL: "frontal",
}


@dataclass(frozen=True)
class Film:
    """One image file, as its header describes it. The pixels are decoded later, when they are needed."""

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
    digest: str = ""
    """A hash of the picture's content. Correcting a patient's or an order's tags does not change it."""
    series_uid: str = ""
    class_uid: str = ""
    study_uid: str = ""
    """The DICOM study that holds this film. In a joined study it can differ from the identity's."""
    spacing_calibrated: bool = False
    """If so, the file says that its spacing is corrected to lengths in the patient."""
    for_processing: bool = False
    """If so, this is raw detector data, which is read only when the study has nothing else."""
    damage: str = ""
    """Why the film cannot be read, if that was already clear from its header."""

    @property
    def view(self) -> ViewPosition:
        return ViewPosition.of(self.view_position)


@dataclass(frozen=True)
class Order:
    """A request that a study answers. Any of its parts may be empty."""

    accession: str = ""
    study_uid: str = ""
    placer_number: str = ""
    filler_number: str = ""
    procedure_id: str = ""
    description: str = ""


@dataclass(frozen=True)
class Identity:
    """The patient and the examination, from DICOM tags. A JPG or PNG has none.

    Use `same_study` to learn whether two studies are one. Equality does not show that.
    """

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
    orders: tuple[Order, ...] = field(default=(), compare=False)
    """Every order that the films name, with the one for `accession` first."""
    name_bytes: bytes = field(default=b"", compare=False)
    """The name as stored, if the file does not declare its character set. `patient_name` is then a guess."""

    @property
    def is_identified(self) -> bool:
        """Whether the patient ID is evidence of one person."""
        return not names_nobody(self.patient_id, self.patient_name, self.birth_date)

    @property
    def issuer(self) -> str:
        """The authority that gave out `patient_id`. Two hospitals can give one number to two people."""
        return self.tags.get("IssuerOfPatientID", "")

    @property
    def time(self) -> str:
        """The study's local time as HH:MM, or nothing."""
        found = re.match(r"([01]\d|2[0-3]):?([0-5]\d)", self.tags.get("StudyTime", ""))
        return f"{found[1]}:{found[2]}" if found else ""

    @property
    def utc_offset(self) -> str:
        """The time zone of the study's date and time, such as +0900, or nothing."""
        offset = self.tags.get("TimezoneOffsetFromUTC", "")
        return offset if re.fullmatch(r"[+-](0\d|1[0-4])[0-5]\d", offset) else ""

    @property
    def accessions(self) -> tuple[str, ...]:
        """Every accession number, once each."""
        return _each_once([self.accession, *(order.accession for order in self.orders)])


@dataclass(frozen=True)
class Study:
    """The films of one examination, which get one report."""

    id: str
    films: tuple[Film, ...]
    indication: str = ""
    identity: Identity = Identity()
    notices: tuple[str, ...] = ()
    """Sentences for the reader on films that were left out or are in doubt."""
    rejected: tuple[str, ...] = ()
    """The UIDs of the films that a rejection note withdraws, so that no later copy brings one back."""


def file_stamp(path: Path) -> tuple[int, int]:
    """Return a file's size and time, which show cheaply that it has been replaced."""
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def digest_of(*parts: bytes | memoryview) -> str:
    """Return the hash by which `Film.digest` knows a picture's content."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()[:32]


def is_placeholder(patient_id: str) -> bool:
    """Return whether a patient ID is blank or a filler, such as UNKNOWN or 000000, that many patients share."""
    written = patient_id.casefold().strip()
    return bool(_PLACEHOLDER.fullmatch(re.sub(r"[\W_]", "", written)) or _ROUNDED.fullmatch(written))


def names_nobody(patient_id: str, name: str, birth_date: str) -> bool:
    """Return whether an ID is no evidence of one patient. A mere word, such as TRAUMA, needs a name or a birth date."""
    if is_placeholder(patient_id):
        return True
    if birth_date or re.search(r"\d", patient_id):
        return False
    parts = set(re.findall(r"[^\W\d_]+", name.casefold())) - set(re.findall(r"[^\W_]+", patient_id.casefold()))
    is_filler = is_placeholder(name) or "doe" in parts
    return is_filler or all(is_placeholder(part) or _FILLER_NAME_PART.fullmatch(part) for part in parts)


def same_film(one: Film, other: Film) -> bool:
    """Return whether two films are copies of one picture. Anonymisers reuse UIDs, so a UID alone never shows that."""
    if (one.instance_uid, one.view_position) != (other.instance_uid, other.view_position):
        return False
    if one.digest and other.digest:
        return one.digest == other.digest
    return one.stamp == other.stamp and (bool(one.instance_uid and one.stamp) or one.path == other.path)


def is_damaged_copy(damaged: Film, other: Film) -> bool:
    """Return whether a film whose content cannot be read is, by all that is left of it, a copy of another."""
    is_named_alike = damaged.instance_uid == other.instance_uid if damaged.instance_uid else damaged.path == other.path
    return bool(damaged.damage) and is_named_alike and damaged.view_position in ("", other.view_position)


def same_pictures(one: Study, other: Study) -> bool:
    """Return whether two studies hold the same pictures, wherever their files are and in whatever order."""
    return all(
        any(same_film(film, copy) for copy in second.films)
        for first, second in ((one, other), (other, one))
        for film in first.films
    )


def same_patient(one: Identity, other: Identity) -> bool:
    """Return whether two studies are known to be of one person, as a prior must be."""
    return one.is_identified and other.is_identified and not _patient_differences(one, other)


def same_study(one: Study, other: Study) -> bool:
    """Return whether two studies are one examination of one patient: the evidence agrees, and nothing disagrees."""
    uid = one.identity.study_uid
    return uid == other.identity.study_uid and bool(uid or same_pictures(one, other)) and not differences(one, other)


def differences(one: Study, other: Study) -> list[Message]:
    """Name the details that keep two studies apart, even if they have one study UID.

    If the patient has a real ID, another accession number is a second order or a correction, and so is another date
    on the same pictures. Without an ID, such details are all that tells two people apart.
    """
    first, second = one.identity, other.identity
    found = _patient_differences(first, second)
    is_anonymous = is_placeholder(first.patient_id)
    if _conflict(first.date, second.date) and (is_anonymous or not same_pictures(one, other)):
        found.append(Message("study date"))
    if is_anonymous and first.accession and second.accession and not {*first.accessions} & {*second.accessions}:
        found.append(Message("accession number"))
    hints = {
        Message("sex"): (first.tags.get("PatientSex"), second.tags.get("PatientSex")),
        Message("study time"): (first.time, second.time),
        Message("age"): (first.tags.get("PatientAge"), second.tags.get("PatientAge")),
        Message("institution"): (first.tags.get("InstitutionName"), second.tags.get("InstitutionName")),
    }
    return found + [
        detail for detail, values in hints.items() if is_anonymous and _conflict(*values) and detail not in found
    ]


class StudyIndex:
    """Numbered studies, among which those that may be the same as another are found without comparing with them all."""

    def __init__(self) -> None:
        self._numbers: defaultdict[tuple[int, str], set[int]] = defaultdict(set)

    def add(self, number: int, study: Study) -> None:
        for place, values in enumerate(_telling_details(study)):
            for value in values or [""]:
                self._numbers[place, value].add(number)

    def near(self, study: Study) -> list[int]:
        """Return, in order, at least the studies of the same patient ID in which `differences` would find none."""
        sieves = [
            [self._numbers.get((place, value), set()) for value in (*values, "")]
            for place, values in enumerate(_telling_details(study))
            if values
        ]
        return sorted(set().union(*min(sieves, key=lambda sets: sum(map(len, sets)))))


def _telling_details(study: Study) -> list[list[str]]:
    """Two studies differ if both have values for one of these details, and share none."""
    who = study.identity
    details = [["any"], [who.birth_date]]
    if is_placeholder(who.patient_id):
        details += [[who.date], [who.time], [*who.accessions] * bool(who.accession), [who.tags.get("PatientAge", "")]]
    elif who.date:
        details.append([who.date, *(f"film {film.instance_uid}" for film in study.films)])
    else:
        details.append([])
    return [list(filter(None, values)) for values in details]


def kept_apart(one: Study, other: Study) -> Message:
    """Tell the user why two studies with one study UID stay two."""
    if one.id == other.id:
        return Message(
            "Two studies named {id} have the same study UID, but differ in {detail}. They are kept as two studies.",
            id=one.id,
            detail=differences(one, other)[0],
        )
    return Message(
        "{one} and {other} have the same study UID, but differ in {detail}. They are kept as two studies.",
        one=one.id,
        other=other.id,
        detail=differences(one, other)[0],
    )


def _patient_differences(one: Identity, other: Identity) -> list[Message]:
    differs = {
        Message("patient ID"): one.patient_id != other.patient_id,
        Message("issuer of the patient ID"): _conflict(one.issuer, other.issuer),
        Message("patient name"): one.patient_name.casefold() != other.patient_name.casefold(),
        Message("birth date"): _conflict(one.birth_date, other.birth_date),
        Message("sex"): _conflict(one.sex, other.sex),
        Message("age"): one.date == other.date and _conflict(one.age_years, other.age_years),
    }
    return [detail for detail, applies in differs.items() if applies]


def _conflict(one: object, other: object) -> bool:
    return one != other and not {one, other} & {"", None}


def join_studies(studies: Sequence[Study]) -> Study:
    """Make one study of several. Separate DICOM studies join only if they are of one patient on one day.

    A later copy of a film replaces the earlier, which may have been on a CD that has gone.
    """
    known = list({repr(study.identity): study.identity for study in studies if study.identity != Identity()}.values())
    if any(_patient_differences(one, other) for one in known for other in known):
        raise InputError(
            "These images are of different patients, so they cannot be one study.", code="different_patients"
        )
    days = {identity.date for identity in known}
    has_proof = len(days) == 1 and "" not in days and not is_placeholder(known[0].patient_id)
    is_of_two_days = len(days - {""}) > 1 and not all(same_pictures(studies[0], study) for study in studies)
    if is_of_two_days or (len({identity.study_uid for identity in known}) > 1 and not has_proof):
        raise InputError(
            "These images are from different examinations, so they cannot be one study.", code="different_examinations"
        )
    rejected = _each_once(uid for study in studies for uid in study.rejected)
    films, notices = _films_to_read([film for study in studies for film in study.films], rejected)
    return replace(
        studies[0],
        films=films,
        indication=next((study.indication for study in studies if study.indication), ""),
        identity=_joined_identity(known) if known else Identity(),
        notices=_each_once([*(notice for study in studies for notice in study.notices), *notices]),
        rejected=rejected,
    )


def _joined_identity(identities: Sequence[Identity]) -> Identity:
    """The first one's details stand, and the others fill in what it lacks."""
    if len(identities) == 1:
        return identities[0]
    details = (detail for one in reversed(identities) for detail in vars(one).items())
    return replace(
        Identity(**{name: value for name, value in details if value or value == 0}),
        tags={name: value for one in reversed(identities) for name, value in one.tags.items()},
        orders=tuple(
            dict.fromkeys(order for one in identities for order in one.orders or [Order(one.accession, one.study_uid)])
        ),
    )


def _films_to_read(films: Sequence[Film], rejected: Sequence[str]) -> tuple[tuple[Film, ...], list[Message]]:
    by_uid: dict[str, list[int]] = {}
    distinct: list[Film] = []
    for film in films:
        places = by_uid.setdefault(film.instance_uid, [])
        place = next((place for place in places if _replaces(film, distinct[place])), None)
        if place is not None:
            distinct[place] = replace(film, inverted=film.inverted or distinct[place].inverted)
        elif not any(is_damaged_copy(film, distinct[place]) for place in places):
            places.append(len(distinct))
            distinct.append(film)
    standing = [film for film in distinct if film.instance_uid not in rejected]
    if distinct and not standing:
        raise InputError("A rejection note withdraws every film of the study.", code="rejected_study")
    kept = [film for film in standing if not film.for_processing] or standing
    uids = [film.instance_uid for film in kept if film.instance_uid]
    notices = {
        REJECTED_LEFT_OUT: len(standing) < len(distinct),
        RAW_LEFT_OUT: len(kept) < len(standing),
        SHARED_UID: len(set(uids)) < len(uids),
    }
    return tuple(kept), [notice for notice, applies in notices.items() if applies]


def _replaces(later: Film, earlier: Film) -> bool:
    """A whole copy also takes the place of one that was cut short."""
    return same_film(later, earlier) or is_damaged_copy(earlier, later)


def _each_once(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))
