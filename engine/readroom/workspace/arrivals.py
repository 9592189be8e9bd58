"""What becomes of each kind of input on import: it is a new item, or brings a stored one up to date."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import cast

from readroom.document import MASK, Document
from readroom.editing.adjudication import is_gold
from readroom.errors import InputError, Message
from readroom.formats.reimport import is_export_of, with_relations_kept
from readroom.formats.source import PLAIN
from readroom.handoff.masking import with_same_length_text
from readroom.handoff.privacy import is_pseudonym
from readroom.intake.details import CHEST
from readroom.intake.faults import about
from readroom.intake.files import read_inputs
from readroom.intake.grouping import Rejection
from readroom.intake.hl7_results import PLACER, VERSIONS, versions_of
from readroom.intake.inputs import Failure, Input, no_notice
from readroom.job import Job
from readroom.jobs.chest import study_details
from readroom.jobs.echo import is_cart
from readroom.jobs.rules import changed
from readroom.jobs.texts import document
from readroom.review import Change
from readroom.study import (
    Film,
    Study,
    StudyIndex,
    differences,
    file_stamp,
    is_placeholder,
    join_studies,
    kept_apart,
    same_film,
    same_pictures,
)
from readroom.workspace.codec import decode, encode
from readroom.workspace.errors import DamagedItem
from readroom.workspace.orders import (
    are_related,
    holds_already,
    is_outdated,
    reinstates,
    settle_order,
    with_earlier_text,
    withdraw,
)
from readroom.workspace.origins import (
    Evidence,
    Head,
    Marks,
    Origins,
    export_mark,
    file_of,
    has_own_id,
    imported_values,
    is_nobodys,
    is_repeat,
    lacks_only_zeros,
    mark,
    may_be_of,
    patient_of,
    study_marks,
    text_marks,
    texts_disagree,
    with_patient_of,
    words_mark,
)
from readroom.workspace.records import REVIEWED, Due, Item, Status
from readroom.workspace.repository import Repository, error_columns
from readroom.workspace.worklist import DISPUTED
from readroom.workstation import suggest_job

REJECTION_NOTE = "rejected_study"
"""The code of the failure that intake gives for a rejection note without its study."""
_OF_THE_FILE = ("file", "format", "encoding", "import_notes", "status", "reviewer", "reviewed_at")
"""Details that describe the file that a text came in, and not the text."""


def known_as(source: Input) -> str:
    """Name a study as the worklist does. A CD's file names tell nobody whose it is."""
    if not (isinstance(source, Study) and source.identity.patient_name):
        return source.id
    who = source.identity
    details = ", ".join(filter(None, (who.patient_id, who.date)))
    return f"{who.patient_name} ({details or source.id})"


class _Arrivals:
    def __init__(self, repository: Repository, notices: list[str]) -> None:
        self._repository, self._database, self._history = repository, repository.database, repository.history
        self._origins, self._notices = Origins(repository.database), notices

    def _add(self, source: Study | Document) -> int:
        if isinstance(source, Document) and source.details.get("subject") == CHEST and suggest_job(source) == Job.AUDIT:
            # An earlier chest report is kept to be read beside the patient's next film. No job runs on it.
            return self._repository.add(source, job="", status=Status.IMPORTED, due=Due.NOTHING)
        return self._repository.add(source, job=suggest_job(source), status=Status.WAITING, due=Due.MODEL)

    def _loaded(self, keys: Iterable[int]) -> Iterator[Item]:
        """A damaged item is passed over, so that its input can be imported afresh."""
        for key in keys:
            with suppress(DamagedItem):
                yield self._repository.load(key)

    def _is_superseded(self, key: int, id: str, changes: Sequence[Change]) -> bool:
        """Whether an input brings back a value that has been corrected, as an old folder does. If so, say that."""
        logged = (
            [step.detail for step in self._repository.history.steps(key) if step.action == "corrected"]
            if changes
            else []
        )
        old = [
            one
            for one in changes
            if one.after and any(it.startswith(f"{one.subject}: {one.after} -> ") for it in logged)
        ]
        self._notices += (
            Message(
                "{id}: This copy has the {detail} {old}, which has been corrected. It stays {now}.",
                id=id,
                detail=one.subject,
                old=one.after,
                now=one.before or "-",
            )
            for one in old
        )
        return bool(old)

    def _note_corrections(self, item: Item, corrections: Sequence[Change]) -> None:
        for one in corrections:
            self._database.log(item.key, "corrected", f"{one.subject}: {one.before or '-'} -> {one.after}")
        if names := ", ".join(
            f"{one.subject} ({one.before or '-'} -> {one.after})" for one in corrections if one.before or item.is_locked
        ):
            self._notices.append(
                Message("{id}: Corrected on import: {details}.", id=known_as(item.source), details=names)
            )
        if corrections and item.signed and item.rules.needs_reason:
            self._notices.append(
                Message(
                    "{id}: The signed report keeps the earlier details until you sign an addendum.",
                    id=known_as(item.source),
                )
            )


class StudyArrivals(_Arrivals):
    def __init__(self, repository: Repository, notices: list[str]) -> None:
        super().__init__(repository, notices)
        self._marks: dict[int, Marks] = {}
        self._disputed: list[int] = []
        """The items of other patients that have the very pictures of the study that is being taken."""
        self._namesakes: dict[bytes, StudyIndex] = {}
        """The stored studies with each study UID and patient. An anonymiser can give thousands the same."""

    def prepare(self, source: Input) -> Input:
        """Do the part of a study's import that reads its files."""
        if not isinstance(source, Study):
            return source
        study = replace(source, films=tuple(replace(film, path=film.path.absolute()) for film in source.films))
        try:
            self._marks[id(study)] = study_marks(study)
        except OSError as error:
            cause = Message("It cannot be read: {reason}.", reason=error.strerror)
            return Failure(study.id, cause, "unreadable_file", path=study.films[0].path)
        return study

    def take(self, arrived: Study) -> tuple[int, bool]:
        """Return the item of a study that was prepared, and whether it is new."""
        marks, apart, self._disputed = self._marks.pop(id(arrived)), list[str](), []
        pictures = marks.get(Evidence.PICTURES)
        arrived = replace(arrived, rejected=(*arrived.rejected, *self._rejected(arrived.identity.study_uid)))
        key = self._relink(arrived, pictures) if pictures else self._merge(arrived, marks, apart)
        places = [mark(Evidence.FILE, str(film.path)) for film in arrived.films] if pictures else []
        if is_new := key is None:
            self._notices += apart[:1] or self._overwritten_at(arrived, places)
            # Intake has noticed, of the files in this import, what `apart` says of the stored studies.
            news = (one for one in arrived.notices if not (apart and _is_on_study_uid(one)))
            self._notices += (about(known_as(arrived), notice) for notice in news)
        key = key or self._add(_without(arrived, ()) if arrived.rejected else arrived)
        for disputed in (key, *self._disputed) if is_new and self._disputed else ():
            self._database.log(disputed, DISPUTED)
        self._origins.put(key, marks.values(), encode(arrived.films) if pictures else None)
        self._origins.put(key, places)
        if not pictures:
            self._namesakes[marks[Evidence.STUDY]].add(key, arrived)
        return key, is_new

    def take_rejection(self, failure: Failure, as_failure: Callable[[Failure], int]) -> int:
        """Apply a rejection note that came alone to its stored study, and return that item.

        If there is none yet, the note is kept `as_failure`, and is applied when the study arrives.
        """
        from readroom.intake.dicom_header import read_dicom  # pydicom is slow to import.

        note = failure.path and read_dicom(failure.id, failure.path, no_notice)
        if not isinstance(note, Rejection):
            return as_failure(failure)
        keys = [key for uid in note.study_uids for key in self._origins.items(mark(Evidence.STUDY_UID, uid))]
        for item in self._loaded(keys):
            assert isinstance(item.source, Study)
            if (study := _without(item.source, note.film_uids)).films == item.source.films:
                continue
            if item.signed:
                self._database.log(item.key, "image rejected after signing")
                cause = Message("It withdraws a film of item {key}, which is signed. Check that report.", key=item.key)
            else:
                self._update(item, study, has_other_pictures=True)
                cause = Message("It withdraws a film of item {key}, and has been applied.", key=item.key)
            self._notices.append(about(note.path.name, cause))
        key = keys[0] if keys else as_failure(failure)
        for uid in note.study_uids:
            self._origins.put(
                key, [mark(Evidence.REJECTION, uid)], encode(sorted({*self._rejected(uid), *note.film_uids}))
            )
        return key

    def _rejected(self, study_uid: str) -> list[str]:
        notes = self._origins.items(mark(Evidence.REJECTION, study_uid)).values()
        return [uid for note in notes for uid in decode(note or b"", list[str])]

    def _overwritten_at(self, arrived: Study, places: Sequence[bytes]) -> list[Message]:
        paths = {film.path for film in arrived.films}
        for item in self._loaded(key for place in places for key in self._origins.items(place)):
            assert isinstance(item.source, Study)
            if any(
                film.path in paths and not any(same_film(film, new) for new in arrived.films)
                for film in item.source.films
            ):
                return [_overwritten(arrived, item.key)]
        return []

    def _relink(self, arrived: Study, pictures: bytes) -> int | None:
        """Films with no UID are the same only byte for byte, so all that can be new is where they are."""
        earlier = self._origins.items(pictures)
        for item in self._loaded(earlier):
            assert isinstance(item.source, Study)
            was = decode(earlier[item.key] or b"", tuple[Film, ...])
            moved = {(old.path, old.stamp): new for old, new in zip(was, arrived.films, strict=True)}
            films = (replace(moved.get((one.path, one.stamp), one), inverted=one.inverted) for one in item.source.films)
            self._update(item, replace(item.source, films=tuple(films)))
            return item.key
        return None

    def _merge(self, arrived: Study, marks: Marks, apart: list[str]) -> int | None:
        """Prefer an item that has these pictures already, and then an unsigned one that can take them."""
        if (index := self._namesakes.get(marks[Evidence.STUDY])) is None:
            index = self._namesakes[marks[Evidence.STUDY]] = StudyIndex()
            for key in self._origins.items(marks[Evidence.STUDY], -1):
                with suppress(DamagedItem):
                    index.add(key, cast(Study, self._repository.source(key)))
        keys = {*index.near(arrived), *self._origins.items(marks[Evidence.STUDY_UID])}
        taker = None
        for item in self._loaded(sorted(keys)):
            assert isinstance(item.source, Study)
            stored = _with_digests(item, arrived)
            if differences(part := _part(stored, arrived.identity.study_uid), arrived):
                is_named = not is_placeholder(arrived.identity.patient_id)
                if (
                    is_named
                    and part.identity.patient_id != arrived.identity.patient_id
                    and same_pictures(part, arrived)
                ):
                    self._disputed.append(item.key)
                apart.append(kept_apart(replace(part, id=known_as(part)), replace(arrived, id=known_as(arrived))))
                continue
            try:
                merged = _merged(stored, arrived)
            except InputError as error:
                if error.code == REJECTION_NOTE:  # Every film of both is withdrawn.
                    return item.key
                continue  # It no longer fits the other studies that were joined to it.
            if self._is_superseded(item.key, known_as(stored), changed(study_details(stored), study_details(arrived))):
                merged = replace(merged, identity=stored.identity)
            if same_pictures(stored, merged) and len(stored.films) == len(item.source.films):
                self._update(item, merged)
                return item.key
            if item.signed:
                if _holds_all_films(arrived, stored):
                    self._update(item, replace(item.source, identity=merged.identity))
                apart.insert(0, _signed_without(arrived, item.key))
            elif len({film.path for film in merged.films}) < len(merged.films):
                apart.insert(0, _overwritten(arrived, item.key))
            else:
                taker = taker or (item, merged)
        if taker:
            self._update(*taker, has_other_pictures=True)
        return taker[0].key if taker else None

    def _update(self, item: Item, study: Study, has_other_pictures: bool = False) -> None:
        assert isinstance(item.source, Study)
        self._note_corrections(item, changed(study_details(item.source), study_details(study)))
        if has_other_pictures:
            self._database.log(item.key, "changed images")
            reread = Message("Item {key} now has other images, and the model will read it again.", key=item.key)
            self._notices.append(about(known_as(study), reread))
            news = (notice for notice in study.notices if notice not in item.source.notices)
            self._notices += (about(known_as(study), notice) for notice in news)
        if encode(study) != encode(item.source) or item.row.error:
            self._repository.put_source(item.key, study)
            due = Due.MODEL if has_other_pictures or item.row.error else item.row.due
            self._repository.summarise(item.key, due=due, **error_columns())


def _is_on_study_uid(notice: str) -> bool:
    return "have the same study UID" in notice


def _signed_without(arrived: Study, key: int) -> Message:
    return Message(
        "{id} does not have the same pictures as item {key}, which is signed. Both are kept. "
        "To report them together, open an addendum and join them.",
        id=known_as(arrived),
        key=key,
    )


def _overwritten(arrived: Study, key: int) -> Message:
    return Message(
        "{id} has taken the place of another picture, which item {key} was made from. Both items are kept.",
        id=known_as(arrived),
        key=key,
    )


def _without(study: Study, rejected: Sequence[str]) -> Study:
    """A study cannot be left with no film, so then its films stay, as ones that cannot be read."""
    study = replace(study, rejected=(*dict.fromkeys([*study.rejected, *rejected]),))
    try:
        return join_studies([study])
    except InputError as error:
        return replace(study, films=tuple(replace(film, damage=error.message) for film in study.films))


def _part(study: Study, uid: str) -> Study:
    """Return what a study, which may have been joined from several, holds of one DICOM study."""
    films = tuple(film for film in study.films if film.is_dicom and film.study_uid in ("", uid))
    return replace(study, films=films, identity=replace(study.identity, study_uid=uid))


def _holds_all_films(arrived: Study, stored: Study) -> bool:
    films = _part(stored, arrived.identity.study_uid).films
    return all(any(same_film(film, copy) for copy in arrived.films) for film in films)


def _merged(stored: Study, arrived: Study) -> Study:
    """Details that come with all of the stored pictures correct the stored ones. Others can only add to them."""
    merged = replace(join_studies([stored, arrived]), indication=stored.indication)
    old, new = stored.identity, arrived.identity
    if not _holds_all_films(arrived, stored):
        return merged
    others = tuple(order for order in old.orders if order.study_uid != new.study_uid)
    if old.study_uid != new.study_uid:
        return replace(merged, identity=replace(merged.identity, orders=others + new.orders))
    corrected = join_studies([arrived, stored]).identity
    return replace(merged, identity=replace(corrected, orders=new.orders + others if new.accession else old.orders))


def _with_digests(item: Item, arrived: Study) -> Study:
    """Version 1 kept no digests. Its films are read for one now, and one that has gone gives way to its copy."""
    assert isinstance(item.source, Study)
    films = []
    for film in item.source.films:
        copies = [one for one in arrived.films if one.instance_uid == film.instance_uid]
        if film.digest or not copies or any(same_film(film, copy) for copy in copies):
            films.append(film)
        elif film.path.is_file() and file_stamp(film.path) == film.stamp:
            found = (one for study in read_inputs([film.path]) if isinstance(study, Study) for one in study.films)
            films.append(replace(film, digest=next(found, film).digest))
        elif item.signed:
            films.append(film)
    return replace(item.source, films=tuple(films))


class TextArrivals(_Arrivals):
    def __init__(self, repository: Repository, notices: list[str], texts: Sequence[Document]) -> None:
        super().__init__(repository, notices)
        self._seen: Counter[object] = Counter()
        self._taken: dict[int, Document] = {}
        self._known_files = self._files_seen_before(texts)

    def take(self, arrived: Document) -> tuple[int, bool]:
        """Return the text's item, and whether it is new."""
        exported = self._origins.items(export_mark(arrived)) if _is_annotated(arrived) else {}
        arrived = self._unmasked(arrived, exported)
        marks = text_marks(arrived, self._seen)
        found = [*self._loaded(exported), *self._candidates(arrived, marks)]
        if not found and versions_of(arrived):
            found = [one for one in self._of_its_order(arrived, _order_marks(arrived)) if holds_already(one, arrived)]
        item = next((one for one in found if self._has_annotations(one, arrived)), None)
        if item is None and (item := next((one for one in found if _is_open_to(one, arrived, exported)), None)):
            self._replace_annotations(item, arrived)
        if item:
            key = item.key
            if key in exported:  # Its id and details may be pseudonyms.
                return key, False
            if isinstance(item.source, Document) and (arrived.id, arrived.details) != (
                item.source.id,
                item.source.details,
            ):
                self._correct(key, arrived)
            if file_of(arrived):
                self._origins.drop(key, marks[Evidence.UNFILED])
        else:
            originals = self._originals(arrived, found)
            key = self._add_version(arrived, originals) if originals else self._add_to_its_order(arrived)
            if _brings_work(arrived):
                self._take_annotations(key, arrived)
            if found:
                self._notices.append(_annotated_otherwise(arrived, found[0].key))
            elif has_own_id(arrived) and patient_of(arrived):
                namesakes = self._origins.items(marks[Evidence.CORPUS]).keys() - self._taken.keys()
                if versions_of(arrived):  # A correction may go back to the words of its order's first version.
                    namesakes -= {one.key for one in self._of_its_order(arrived, _order_marks(arrived))}
                self._notices += (_under_other_details(arrived, other) for other in sorted(namesakes)[:1])
        self._taken[key] = arrived
        self._put_marks(key, arrived, marks)
        return key, item is None

    def take_cancellation(self, cancellation: Failure, key: int) -> None:
        """Withdraw a cancelled order's reports. The cancellation's item is marked, for any that arrives later."""
        self._origins.put(key, _cancelling_marks(cancellation, Evidence.CANCELLATION))
        reports = [*self._of_its_order(cancellation, _cancelling_marks(cancellation, Evidence.ORDER))]
        self._notices += withdraw(self._repository, reports, cancellation)

    def mark_stored(self) -> None:
        """Mark every stored text afresh."""
        with self._database.reading() as db:
            keys = [key for (key,) in db.execute("SELECT item FROM sources WHERE kind = 'text' ORDER BY item")]
        for key in keys:
            with suppress(DamagedItem):
                text = self._repository.source(key)
                assert isinstance(text, Document)
                self._put_marks(key, text, text_marks(text, self._seen))

    def _unmasked(self, arrived: Document, exported: Collection[int]) -> Document:
        """Give back its own words to a text that left with its patient's name masked, and has been annotated since."""
        texts = {document(one.source).text for one in self._loaded(exported)} if MASK in arrived.text else set()
        return with_same_length_text(arrived, texts.pop()) if len(texts) == 1 else arrived

    def _originals(self, arrived: Document, found: Sequence[Item]) -> list[Document]:
        """Return the Japanese texts of which this is another version.

        Under another workspace's pseudonym only the words can tell, so they never lead to a patient or a report's id.
        """
        by_words = self._origins.items(words_mark(arrived)) if is_pseudonym(arrived.id) else {}
        for items, is_sure in ((found, True), (self._loaded(by_words), False)):
            texts = (document(one.source) for one in items if one.row.job == Job.ANNOTATE)
            named = [one for one in texts if not (is_pseudonym(one.id) or is_gold(one))]
            fits = (may_be_of(arrived, one) if is_sure else is_nobodys(one) for one in named)
            if len({one.id for one in named}) == 1 and all(fits):
                return named
        return []

    def _add_version(self, arrived: Document, originals: Sequence[Document]) -> int:
        id = originals[0].id if is_pseudonym(arrived.id) else arrived.id
        return self._add(with_patient_of(replace(arrived, id=id), originals))

    def _of_its_order(self, arrived: Document | Failure, marks: Iterable[bytes]) -> Iterator[Item]:
        for item in self._loaded(dict.fromkeys(key for one in marks for key in self._origins.items(one))):
            if not isinstance(item.source, Study) and _is_of_one_issuer(item.source, arrived):
                yield item

    def _add_to_its_order(self, arrived: Document) -> int:
        keys = [key for order in _order_marks(arrived) for key in self._origins.items(order)]
        of_order = self._of_its_order(arrived, _order_marks(arrived))
        related = [item for item in of_order if are_related(document(item.source), arrived)]
        key = self._add(with_earlier_text(arrived, related))
        for cancellation in self._of_its_order(arrived, _cancelling_marks(arrived, Evidence.CANCELLATION)):
            assert isinstance(cancellation.source, Failure)
            self._notices += withdraw(self._repository, [self._repository.load(key)], cancellation.source)
        if related or is_cart(arrived):
            self._notices += settle_order(self._repository, key, related)
        elif keys:
            self._notices.append(_reissued(arrived, keys[0]))
        return key

    def _put_marks(self, key: int, text: Document, marks: Marks) -> None:
        if file := file_of(text):
            marks = marks | {Evidence.FILE: mark(Evidence.FILE, file)}
            del marks[Evidence.UNFILED]
        self._origins.put(key, [*marks.values(), *_cancelling_marks(text, Evidence.ORDER), words_mark(text)])

    def _files_seen_before(self, texts: Sequence[Document]) -> set[str]:
        """Next month's export can have this month's path. It is the same file only if most of its rows are."""
        rows, same_rows, seen = Counter(map(file_of, texts)), Counter[str](), Counter[object]()
        earlier = {file: self._origins.count(mark(Evidence.FILE, file)) for file in rows}
        for text in texts:
            if earlier[file := file_of(text)]:
                same_rows[file] += bool(self._origins.items(text_marks(text, seen)[Evidence.PLACE], 1))
        return {file for file, count in same_rows.items() if 2 * count > min(rows[file], earlier[file])}

    def _candidates(self, arrived: Document, marks: Marks) -> Iterator[Item]:
        found: dict[int, Evidence] = {}
        for why, digest in marks.items():
            if why != Evidence.PLACE or file_of(arrived) in self._known_files:
                found = found | {key: why for key in self._origins.items(digest) if key not in found}
        for item in self._loaded(key for key in found if not self._is_another_rows(key, arrived)):
            assert isinstance(item.source, Document)
            is_enough = found[item.key] != Evidence.CORPUS or _is_annotated(arrived) or not file_of(item.source)
            is_enough |= lacks_only_zeros(item.source, arrived)
            if is_enough and not (texts_disagree(item.source, arrived) or reinstates(arrived, item)):
                yield item

    def _is_another_rows(self, key: int, arrived: Document) -> bool:
        row = self._taken.get(key)
        return row is not None and file_of(row) == file_of(arrived) and not is_repeat(row, arrived)

    def _has_annotations(self, item: Item, arrived: Document) -> bool:
        """The last import counts, and all that was made here, so that opening an old export undoes no later work."""
        if not _brings_work(arrived):
            return True
        assert isinstance(item.source, Document)
        revisions = self._history.revisions(item.key)
        signers = {one.reviewer for one in revisions} | {item.source.details.get("reviewer", "")}
        if arrived.details.get("reviewer", "") not in signers | {""}:
            return False
        made = (self._history.work(one.key) for one in reversed(revisions) if one.kind != Status.IMPORTED)
        return is_export_of(arrived, item.source) or any(
            isinstance(one, Document) and is_export_of(arrived, one) for one in made
        )

    def _replace_annotations(self, item: Item, arrived: Document) -> None:
        assert isinstance(item.source, Document)
        if isinstance(item.work, Document):
            arrived = with_relations_kept(arrived, item.work)
            self._notices.append(
                Message("{id}: The file's annotations replaced the earlier ones, which are in History.", id=item.row.id)
            )
        details = {name: value for name, value in item.source.details.items() if name not in _OF_THE_FILE}
        details |= {name: value for name, value in arrived.details.items() if name in _OF_THE_FILE}
        annotated = replace(arrived, id=item.source.id, details=details)
        self._repository.put_source(item.key, annotated)
        self._take_annotations(item.key, annotated)

    def _take_annotations(self, key: int, document: Document) -> None:
        self._history.append(self._repository.row(key), Status.IMPORTED, document, "")
        details = document.details
        if details.get("status") in REVIEWED and details.get("reviewer", "").strip():
            time, partial_time = _signing_time(details.get("reviewed_at", "").strip())
            self._database.log(key, "took the file's signature")
            self._history.sign(self._repository.load(key), details["reviewer"].strip(), time, partial_time)
        self._repository.summarise(key, due=Due.NOTHING, **error_columns())

    def _correct(self, key: int, arrived: Document) -> None:
        stored = self._repository.source(key)
        assert isinstance(stored, Document)
        if (versions := versions_of(stored, arrived)) != versions_of(stored):
            stored = replace(stored, details=stored.details | {VERSIONS: "\n".join(versions)})
            self._repository.put_source(key, stored)
        if is_outdated(arrived, stored):
            return
        kept = {VERSIONS, *_OF_THE_FILE, *imported_values(stored)}  # An import does not undo a person's correction.
        if lacks_only_zeros(stored, arrived) and len(patient_of(arrived)) < len(patient_of(stored)):
            kept.add("patient_id")
        news = {name: value for name, value in arrived.details.items() if value and name not in kept}
        id = arrived.id if has_own_id(arrived) and not is_pseudonym(arrived.id) else stored.id
        was = stored.details | {"id": stored.id}
        # These only serve masking, so they add up, and are no corrections.
        aliases: dict[str, tuple[str, ...]] = {
            name: (was.get(name, ""), news.pop(name, "")) for name in ("other_ids", "other_names")
        }
        if self._is_superseded(key, known_as(stored), changed(was, was | news | {"id": id})):
            news, id = {}, stored.id
        details = {"file": file_of(arrived)} | stored.details | news if file_of(arrived) else stored.details | news
        aliases["other_ids"] += tuple(one.before for one in changed(was, was | news) if one.subject == "accession")
        for name, values in aliases.items():
            if joined := "=".join(dict.fromkeys(filter(None, "=".join(values).split("=")))):
                details[name] = joined
        if (id, details) != (stored.id, stored.details):
            self._repository.put_source(key, replace(stored, id=id, details=details))
            corrections = changed(stored.details | {"id": stored.id}, stored.details | news | {"id": id})
            self._note_corrections(self._repository.summarise(key), corrections)


def _signing_time(stated: str) -> tuple[datetime, str | None]:
    """Return a signature's `time` and `partial_time`. An export without identifiers states only the month."""
    if len(stated) > len("2025-01-02"):
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromisoformat(stated).astimezone(), None
    known = re.fullmatch(r"\d{4}(-\d\d){0,2}", stated)
    return datetime.now().astimezone(), known[0] if known else ""


def _brings_work(text: Document) -> bool:
    """That a person found nothing in a text is their work too, which the model must not fill in."""
    is_judged = text.details.get("status") in REVIEWED or is_gold(text)
    return bool(text.entities) or is_judged


def _is_annotated(text: Document) -> bool:
    return bool(text.entities) or text.details.get("format", PLAIN) != PLAIN


def _is_open_to(item: Item, arrived: Document, exported: Iterable[int]) -> bool:
    """Return whether other annotations are a later version of the item's, and not a second person's."""
    assert isinstance(item.source, Document)
    if item.signed:
        return False
    if item.work is None or item.row.status == Status.MACHINE:
        return True
    if arrived.details.get("reviewer", "") != item.source.details.get("reviewer", ""):
        return False
    return item.key in exported or (item.row.status == Status.IMPORTED and file_of(arrived) == file_of(item.source))


def _order_marks(text: Document | Failure, evidence: Evidence = Evidence.ORDER) -> list[bytes]:
    number = text.details.get("accession") or (isinstance(text, Document) and has_own_id(text) and text.id)
    order = patient_of(text), number
    return [mark(evidence, *order)] if all(order) else []


def _cancelling_marks(text: Document | Failure, evidence: Evidence) -> list[bytes]:
    """Several reports can answer one placer's number, so it counts only where a cancellation gives no other."""
    placer = text.details.get(PLACER)
    counts = placer and patient_of(text) and (isinstance(text, Document) or placer == text.details.get("accession"))
    return _order_marks(text, evidence) + ([mark(evidence, patient_of(text), PLACER, placer)] if counts else [])


def _is_of_one_issuer(one: Document | Failure, other: Document | Failure) -> bool:
    """Two hospitals can issue the same patient ID and accession number."""
    return all(
        len({text.details.get(name, "") for text in (one, other)} - {""}) < 2 for name in ("issuer", "birth_date")
    )


def _reissued(arrived: Document, key: int) -> Message:
    return Message(
        "{id} has the patient and accession number of item {key}. If it is a correction, remove that item.",
        id=arrived.id,
        key=key,
    )


def _under_other_details(arrived: Document, key: int) -> Message:
    return Message(
        "{id} has the id and words of item {key}, but another patient or date. Remove whichever is wrong.",
        id=arrived.id,
        key=key,
    )


def _annotated_otherwise(arrived: Document, key: int) -> Message:
    return Message(
        "{id}: Item {key} has someone's own annotations of this text. The file's are kept beside them, as a new item.",
        id=arrived.id,
        key=key,
    )


class FailureArrivals(_Arrivals):
    def take(self, failure: Failure) -> int:
        """Return the failure's item. Every CD has an IM0001, so a failure is known by its file's path and bytes."""
        path, head = str(failure.path or ""), Head.of(failure.path)
        marks = [mark(Evidence.FAILURE, path or failure.id, failure.error, head.digest), mark(Evidence.FAILURE, path)]
        if failure.details:  # A cancellation holds in whatever file it comes, and after that file is overwritten.
            marks = [mark(Evidence.FAILURE, failure.id, failure.details)]
        if not (key := next(iter(self._origins.items(marks[0])), None)):
            error = error_columns(failure.error, failure.code)
            key = self._repository.add(failure, job="", status=Status.FAILED, due=Due.NOTHING, **error)
            self._origins.put(key, marks, encode(head))
        return key

    def forget_mended(self, inputs: Sequence[Input], of_this_import: set[int]) -> None:
        """Drop the failures of files that have now been read. The next CD reuses paths, so a film's bytes count."""
        texts = {Path(file) for one in inputs if isinstance(one, Document) and (file := file_of(one))}
        films = {film.path.absolute() for one in inputs if isinstance(one, Study) for film in one.films}
        self._repository.delete(
            key
            for path in texts | films
            for key, head in self._origins.items(mark(Evidence.FAILURE, str(path)), -1).items()
            if key not in of_this_import and (path in texts or decode(head or b"", Head).begins(path))
        )
