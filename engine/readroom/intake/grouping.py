"""Puts DICOM files together as studies, by the rule in `readroom.study`, and says what does not fit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from readroom.errors import InputError, Message
from readroom.intake.faults import about
from readroom.intake.inputs import Failure, Notify
from readroom.intake.pixels import read_display
from readroom.study import (
    MOST_FILMS,
    Film,
    Study,
    StudyIndex,
    is_damaged_copy,
    is_placeholder,
    join_studies,
    kept_apart,
    same_film,
    same_study,
)

_IDENTIFYING = {"PatientID", "PatientName", "PatientBirthDate", "PatientSex", "AccessionNumber", "StudyDate"}
_REJECTS_OTHERS = Message("It is a rejection note for a study that was not opened with it. Open them together.")


@dataclass(frozen=True)
class Rejection:
    """A key object note that withdraws some films, as when they are of the wrong patient."""

    id: str
    path: Path
    study_uids: tuple[str, ...]
    film_uids: tuple[str, ...]


@dataclass(frozen=True)
class Fragment:
    """A film that is cut off inside its header. Its study has only the details that came before the cut."""

    study: Study


@dataclass(eq=False)
class _Group:
    place: int
    members: list[Study] = field(default_factory=list)
    distinct: dict[str, Study] = field(default_factory=dict)
    """One member for each way of describing the patient, so that a long series is not compared film by film."""
    notices: list[str] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)

    def add(self, study: Study) -> None:
        self.members.append(study)
        self.distinct.setdefault(repr(study.identity), study)

    def joined(self) -> Study:
        first, *others = _without_recompressed_copies(self.members)
        return join_studies([replace(first, notices=tuple(self.notices), rejected=tuple(self.rejected)), *others])


def group_studies(
    files: dict[int, Study | Fragment | Rejection], unread: Iterable[Path], notify: Notify
) -> dict[int, Study | Failure]:
    """Return the studies and failures that some DICOM files make, each at the place of its first file.

    `unread` are files that look like images, but failed before anything was learned from them.
    """
    films = [one.films[0] for one in files.values() if isinstance(one, Study)]
    whole = [film for film in films if not film.damage]
    results: dict[int, Study | Failure] = {}
    singles: dict[int, Study] = {}
    fragments: dict[int, Study] = {}
    for place, one in files.items():
        if not isinstance(one, Rejection):
            study = one.study if isinstance(one, Fragment) else one
            if study.films[0].damage and any(is_damaged_copy(study.films[0], film) for film in whole):
                results[place] = _damaged(study)
            else:
                (fragments if isinstance(one, Fragment) else singles)[place] = study
    groups = _group(singles)
    by_folder: dict[Path, list[_Group]] = defaultdict(list)
    for group in groups:
        for folder in {member.films[0].path.parent for member in group.members}:
            by_folder[folder].append(group)
    for place, study in fragments.items():
        if not _adopt(study, groups, by_folder[study.films[0].path.parent]):
            results[place] = _damaged(study)
    for path in unread:
        if len(by_folder[path.parent]) == 1:
            by_folder[path.parent][0].notices.append(_may_be_missing(path))
    for place, one in files.items():
        if isinstance(one, Rejection) and not _reject(one, groups):
            results[place] = Failure.of(one.id, InputError(_REJECTS_OTHERS, code="rejected_study"), one.path)
    return results | {group.place: _finish(group, notify) for group in groups}


def _group(studies: dict[int, Study]) -> list[_Group]:
    groups: list[_Group] = []
    by_patient: dict[tuple[str, ...], StudyIndex] = defaultdict(StudyIndex)
    first_by_uid: dict[str, _Group] = {}
    for place, study in studies.items():
        who = study.identity
        index = by_patient[who.study_uid, who.patient_id, who.patient_name.casefold()]
        near = [groups[number] for number in index.near(study)] if who.study_uid else []
        group = next((one for one in near if all(same_study(study, other) for other in one.distinct.values())), None)
        if group is None:
            index.add(len(groups), study)
            groups.append(group := _Group(place))
            if who.study_uid and (first := first_by_uid.setdefault(who.study_uid, group)) is not group:
                other = next(one for one in first.distinct.values() if not same_study(study, one))
                group.notices.append(kept_apart(other, study))
        group.add(study)
    return groups


def _without_recompressed_copies(members: Sequence[Study]) -> Iterator[Study]:
    """A digest is of the pixels as they are encoded, so two files with one UID and two digests are decoded."""
    firsts: dict[tuple[str, str], Film] = {}
    for member in members:
        (film,) = member.films
        first = firsts.setdefault((film.instance_uid, film.view_position), film)
        with suppress(InputError):
            is_in_doubt = film.instance_uid and film.digest != first.digest and len(members) <= MOST_FILMS
            if is_in_doubt and np.array_equal(read_display(first).values, read_display(film).values):
                continue
        yield member


def _adopt(fragment: Study, groups: Sequence[_Group], neighbours: Sequence[_Group]) -> bool:
    """Make a fragment a damaged film of the one study that it fits. If it fits several, warn each of them."""
    who, (film,) = fragment.identity, fragment.films
    is_named = bool(who.study_uid or who.accession or not is_placeholder(who.patient_id))
    fitting = [group for group in (groups if is_named else neighbours) if _fits(fragment, group, group in neighbours)]
    if len(fitting) == 1 and (is_named or (film.instance_uid and len(neighbours) == 1)):
        fitting[0].add(replace(fragment, identity=fitting[0].members[0].identity))
        return True
    for group in fitting if is_named or len(fitting) == 1 else ():
        group.notices.append(_may_be_missing(film.path))
    return False


def _fits(fragment: Study, group: _Group, is_beside: bool) -> bool:
    """Nothing may disagree. A study in another folder must also have every detail that the fragment has."""
    if fragment.identity.study_uid:
        return all(same_study(fragment, one) for one in group.distinct.values())
    own, tags = fragment.identity.tags, group.members[0].identity.tags
    return all(tags.get(name, own[name] if is_beside else "") == own[name] for name in own.keys() & _IDENTIFYING)


def _may_be_missing(path: Path) -> Message:
    return Message("{name} cannot be read, and may be a film of this study.", name=path.name)


def _reject(note: Rejection, groups: Sequence[_Group]) -> bool:
    """Pass a note on to its studies, and return whether there were any."""
    named = [
        group
        for group in groups
        if group.members[0].identity.study_uid in note.study_uids
        or any(one.films[0].instance_uid in note.film_uids for one in group.members)
    ]
    for group in named:
        group.rejected += note.film_uids
    return bool(named)


def _finish(group: _Group, notify: Notify) -> Study | Failure:
    try:
        study = group.joined()
    except InputError as error:
        return Failure.of(group.members[0].id, error, group.members[0].films[0].path)
    read = (one.id for one in group.members if any(same_film(one.films[0], film) for film in study.films))
    study = replace(study, id=next(read))
    for notice in study.notices:
        notify(about(study.id, notice))
    return study


def _damaged(study: Study) -> Failure:
    (film,) = study.films
    return Failure.of(study.id, InputError(film.damage, code="damaged_file"), film.path)
