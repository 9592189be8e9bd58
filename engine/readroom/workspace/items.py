"""What a person does to an item."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime

from readroom.document import Document
from readroom.echo.case_review import answers_in, checked_answers, checked_details
from readroom.errors import InputError, Message
from readroom.job import Job
from readroom.jobs import rules_of
from readroom.jobs.rules import changed
from readroom.review import Review
from readroom.study import Study, join_studies
from readroom.workspace.database import IN_KEYS, account, insert, key_list
from readroom.workspace.origins import with_corrections
from readroom.workspace.outgoing import owe
from readroom.workspace.records import Decision, Due, Item, Status, Work
from readroom.workspace.repository import Repository, error_columns

_DECIDED = {True: "accepted flag", False: "dismissed flag", None: "reopened flag"}


class Conflicting(InputError):
    """The text disagrees with the checklist or itself. It is read by rule, so a reviewer may overrule that."""


class Locked(InputError):
    """The item is signed, and changes only after `Items.amend`."""

    def __init__(self, key: int) -> None:
        message = Message("Item {key} is signed and locked. Open an addendum to change it.", key=key)
        super().__init__(message, code="locked")


class Items:
    """Each method saves at once, and returns the item as it then stands. A change to a signed item raises `Locked`."""

    def __init__(self, repository: Repository) -> None:
        self._repository, self._database, self._history = repository, repository.database, repository.history

    def get(self, key: int) -> Item:
        """Read an item. One whose records are damaged comes as a failure that says so."""
        return self._repository.get(key)

    def audited(self, item: Item) -> Item:
        """Return the item with the audit of its `work`, saved or not, if it is an echo report."""
        return self._repository.audited(item)

    def save(self, key: int, work: Work) -> Item:
        """Keep a person's report or annotations. A text can be annotated before a model has read it."""
        with self._changing(key, even_locked=True) as item:
            if isinstance(work, Document):
                fits = isinstance(item.source, Document) and item.source.text == work.text
            else:
                fits = isinstance(item.work, type(work))
            if not fits:
                raise InputError("That work is not of item {key}.", code="wrong_input", key=key)
            if not _has_other_annotations(item.work, work) and self._history.holds(item.row.revision, work):
                return self.audited(item)
            _check_unlocked(item)
            self._history.edit(item.row, work)
            has_same_words = isinstance(work, Document)
            return self._repository.summarise(key, has_same_words)

    def start_by_hand(self, key: int) -> Item:
        """Start work that no model has contributed to, as on a study that it refuses. A person's words stay."""
        with self._changing(key) as item:
            if item.row.job is None:
                raise InputError("{id} could not be read.", code="wrong_input", id=item.row.id)
            self._database.log(key, "started by hand")
            self._history.append(item.row, Status.EDITED, item.rules.merge(item, item.rules.blank(item)), "")
            return self._repository.summarise(key, due=Due.NOTHING, **error_columns())

    def read_anyway(self, key: int) -> Item:
        """Have the model read a study that it has refused, now and whenever the study changes."""
        with self._changing(key):
            self._study(key)
            self._database.log(key, "read anyway")
            return self._repository.summarise(key, read_anyway=True, due=Due.MODEL, **error_columns())

    def review(self, key: int, reviewer: str, despite_conflicts: bool = False) -> Item:
        """Sign an item or its addendum, which locks it."""
        review = Review(reviewer.strip(), datetime.now().astimezone())
        with self._changing(key, even_locked=True) as item:
            if item.review and item.review.reviewer == review.reviewer:
                return self.audited(item)
            _check_unlocked(item)
            _check_ready(item)
            if objections := item.rules.objections(item):
                listed = Message.joined(objections)
                if not despite_conflicts:
                    raise Conflicting("The report has conflicts. {conflicts}", code="conflicting", conflicts=listed)
                self._database.log(key, "overruled conflicts", listed)
            self._history.sign(item, review.reviewer, review.time)
            if isinstance(item.source, Study):
                owe(self._database, key)
            return self._repository.summarise(key)

    def amend(self, key: int, reason: str = "") -> Item:
        """Open an addendum, so that a signed item can be changed. A chest report's needs a reason."""
        with self._changing(key, even_locked=True) as item:
            if not (item.signed and item.work):
                raise InputError("Item {key} is not signed, so it needs no addendum.", code="not_signed", key=key)
            if item.rules.needs_reason and not reason.strip():
                raise InputError("An addendum needs a reason.", code="no_reason")
            self._database.log(key, "opened addendum", reason.strip())
            if item.is_locked:
                self._history.edit(item.row, item.rules.reopened(item, item.work))
            return self._repository.summarise(key, addendum=reason.strip())

    def discard_addendum(self, key: int) -> Item:
        """Go back to the signed version, and lock it again. What was typed stays in the history."""
        with self._changing(key) as item:
            if item.signed is None:
                raise InputError("Item {key} has no addendum.", code="not_signed", key=key)
            if isinstance(item.source, Study) and isinstance(item.signed.source, Study):
                self._repository.put_source(key, _as_before(item.source, item.signed.source))
            self._put_decisions(key, item.signed.decisions)
            self._database.log(key, "discarded addendum")
            state = {"revision": item.row.signed_revision, "addendum": None, "due": Due.NOTHING}
            return self._repository.summarise(key, **state, **error_columns())

    def revert(self, key: int, revision: int) -> Item:
        """Make an earlier revision's content the current one, unsigned. No revision is lost."""
        with self._changing(key) as item:
            earlier, work = self._history.revision(revision), self._history.work(revision)
            if earlier.item != key:
                raise InputError(
                    "Revision {revision} is not of item {key}.", code="wrong_input", revision=revision, key=key
                )
            self._database.log(key, "restored revision", str(revision))
            work = rules_of(earlier.job).reopened(item, work)
            self._history.append(replace(item.row, job=earlier.job), Status.EDITED, work, earlier.pack, earlier.base)
            # A reading from before a film was added cannot stand for the study as it is now.
            due = Due.MODEL if rules_of(earlier.job).is_outgrown(replace(item, work=work)) else item.row.due
            standing = {} if earlier.job == item.row.job else self._standing(key, earlier.job, None)
            return self._repository.summarise(key, job=earlier.job, due=due, **standing)

    def decide(self, key: int, flag: str, accepted: bool | None, reason: str = "", reviewer: str = "") -> Item:
        """Accept the flag with this `Flag.key`, or dismiss it, which gives its points back. None reopens it."""
        if accepted is False and not reason.strip():
            raise InputError("A flag can be dismissed only with a reason.", code="no_reason")
        with self._changing(key) as item:
            audit = self.audited(item).audit
            if not (audit and any(found.key == flag for found in audit.flags)):
                raise InputError("Item {key} has no flag {flag}.", code="not_found", key=key, flag=flag)
            decisions = {name: one for name, one in item.decisions.items() if name != flag}
            if accepted is not None:
                decisions[flag] = Decision(accepted, reason.strip(), datetime.now(UTC), account(), reviewer.strip())
            self._put_decisions(key, decisions)
            self._database.log(key, _DECIDED[accepted], f"{flag} {reason}".strip())
            return self._repository.summarise(key)

    def assess(self, key: int, answers: Mapping[str, str], reviewer: str = "") -> Item:
        """Record answers to the `QUESTIONS` of an echo report's case review. An empty answer withdraws the last."""
        checked = checked_answers(answers)
        with self._changing(key) as item:
            if item.row.job != Job.AUDIT:
                raise InputError("Only an echo report has a case review.", code="wrong_input")
            made = datetime.now(UTC), account(), reviewer.strip()
            given = {name: Decision(True, answer, *made) for name, answer in checked.items()}
            decisions = item.decisions | given
            self._put_decisions(key, {name: one for name, one in decisions.items() if checked.get(name) != ""})
            self._database.log(key, "recorded case review", ", ".join(answers))
            return self._repository.summarise(key)

    def correct(self, key: int, details: Mapping[str, str]) -> Item:
        """Correct an echo report's `CORRECTABLE` details, such as its date or reader. An empty one is removed."""
        checked = checked_details(details)
        with self._changing(key) as item:
            if not (item.row.job == Job.AUDIT and isinstance(item.source, Document)):
                raise InputError("Only an echo report's details can be corrected.", code="wrong_input")
            corrected = with_corrections(item.source, checked)
            for one in changed({name: item.source.details.get(name, "") for name in checked}, checked):
                self._database.log(key, "corrected", f"{one.subject}: {one.before or '-'} -> {one.after}")
            self._repository.put_source(key, corrected)
            return self._repository.summarise(key)

    def set_job(self, key: int, job: Job) -> Item:
        """Give a text to another job. Each job keeps its own revisions, so changing back loses nothing."""
        with self._changing(key, even_locked=True) as item:
            if not (isinstance(item.source, Document) and rules_of(job).source_type is Document):
                raise InputError("Only a text can change its job, between Audit and Annotate.", code="wrong_input")
            if job == item.row.job:
                return self.audited(item)
            _check_unlocked(item)
            latest = max((one.key for one in self._history.revisions(key) if one.job == job), default=None)
            self._database.log(key, "changed job", job)
            state = {"job": job, "revision": latest, "due": Due.NOTHING if latest else Due.MODEL}
            return self._repository.summarise(key, **state, **self._standing(key, job, latest), **error_columns())

    def set_reference(self, key: int, reference: int | None) -> Item:
        """Choose the echo report that this one is compared with. What was settled about the last one is withdrawn."""
        with self._changing(key, even_locked=True) as item:
            if reference is not None and self._repository.row(reference).job != Job.AUDIT:
                raise InputError("A reference must be an echo report.", code="wrong_input")
            if reference != item.row.reference and "over_read" in answers_in(item.decisions):
                self.assess(key, {"over_read": ""})
            return self._repository.summarise(key, reference=reference)

    def set_indication(self, key: int, indication: str) -> Item:
        with self._database.writing():
            return self.set_study(key, replace(self._study(key), indication=indication))

    def invert_film(self, key: int, place: int) -> Item:
        """Toggle `Film.inverted` for the film at this place in the study."""
        with self._database.writing():
            study = self._study(key)
            films = [replace(film, inverted=film.inverted != (at == place)) for at, film in enumerate(study.films)]
            return self.set_study(key, replace(study, films=tuple(films)))

    def set_study(self, key: int, study: Study) -> Item:
        """Give a study another indication or other films. The model is then due to read it again."""
        with self._changing(key, even_locked=True) as item:
            before = self._study(key)
            if study == before:
                return item
            _check_unlocked(item)
            self._repository.put_source(key, study)
            if study.films != before.films:
                self._database.log(key, "changed images")
            elif not item.row.due:  # Once, not at every pause in the typing.
                self._database.log(key, "changed indication")
            return self._repository.summarise(key, due=Due.MODEL, **error_columns())

    def joined_study(self, keys: Sequence[int]) -> Study:
        """Return the study that `join` would make."""
        return join_studies([self._study(key) for key in keys])

    def join(self, keys: Sequence[int]) -> Item:
        """Give the first study the others' films. It keeps its own report, and theirs stay in its history."""
        first, *others = dict.fromkeys(map(int, keys))
        with self._changing(first), self._database.writing() as db:
            study = self.joined_study([first, *others])
            for row in map(self._repository.row, others):
                if row.signed_revision:
                    raise InputError(
                        "Item {key} has a signed report, so it can only take in other studies, in an addendum.",
                        code="locked",
                        key=row.key,
                    )
            for table in ("origins", "revisions", "log"):
                db.execute(f"UPDATE {table} SET item = ? WHERE item {IN_KEYS}", [first, key_list(others)])
            self._repository.delete(others)
            self._database.log(first, "joined", f"{len(others) + 1} studies")
            self._repository.put_source(first, study)
            return self._repository.summarise(first, due=Due.MODEL, **error_columns())

    @contextmanager
    def _changing(self, key: int, even_locked: bool = False) -> Iterator[Item]:
        with self._database.writing():
            item = self._repository.load(key)
            if not even_locked:
                _check_unlocked(item)
            yield item

    def _study(self, key: int) -> Study:
        source = self._repository.source(key)
        if not isinstance(source, Study):
            raise InputError("{id} is not a study of images.", code="wrong_input", id=source.id)
        return source

    def _standing(self, key: int, job: Job, current: int | None) -> dict[str, object]:
        """Return the columns that say how the item stands with another job's signatures."""
        signed = max((one.key for one in self._history.revisions(key) if one.uid and one.job == job), default=None)
        return {"signed_revision": signed, "addendum": None if signed in (None, current) else ""}

    def _put_decisions(self, key: int, decisions: dict[str, Decision]) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM decisions WHERE item = ?", [key])
            for flag, one in decisions.items():
                time = one.time.isoformat(timespec="seconds")
                insert(db, "decisions", vars(one) | {"item": key, "flag": flag, "time": time})


def _has_other_annotations(one: Work | None, other: Work) -> bool:
    """A quick test, since comparing two records of a long text holds up every other thread."""
    if not (isinstance(one, Document) and isinstance(other, Document)):
        return False
    return (one.entities, one.relations) != (other.entities, other.relations)


def _check_unlocked(item: Item) -> None:
    if item.is_locked:
        raise Locked(item.key)


def _check_ready(item: Item) -> None:
    if item.work is None:
        raise InputError("There is no result to review yet.", code="not_ready")
    if item.rules.needs_reason and item.row.due == Due.MODEL:
        raise InputError("The study has changed, and the model has not read it again yet.", code="not_ready")
    if obstacles := item.rules.obstacles(item):
        raise InputError(Message.joined(obstacles), code="not_ready")
    if item.rules.needs_reason and item.signed and not item.changes:
        raise InputError("The addendum changes nothing. Make the change, or discard it.", code="nothing_changed")


def _as_before(study: Study, signed: Study) -> Study:
    """Undo what a person changed, and keep what imports have learned since: corrected details, and moved files."""
    if [film.instance_uid for film in study.films] != [film.instance_uid for film in signed.films]:
        raise InputError("The addendum has added images, so it cannot be discarded. Sign it.", code="images_added")
    films = (replace(film, inverted=was.inverted) for film, was in zip(study.films, signed.films, strict=True))
    return replace(study, indication=signed.indication, films=tuple(films))
