"""What a person does to an item. Each method saves at once, and returns the item as it then stands."""

from collections.abc import Sequence
from dataclasses import replace

from readroom.chest.working_report import WorkingReport
from readroom.document import Document
from readroom.errors import InputError
from readroom.handoff.report import UNREAD_FILMS
from readroom.job import Job
from readroom.review import Review
from readroom.study import Study, join_studies
from readroom.workspace.records import REVIEWED, Due, Item, Status, Work, open_sentences
from readroom.workspace.shelf import Shelf
from readroom.workspace.store import insert, signature
from readroom.workspace.worklist import IN_KEYS, key_list


class Conflicting(InputError):
    """The text disagrees with the checklist or itself. It is read by rule, so a reviewer may overrule that."""


class Items:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf, self._store, self._history = shelf, shelf.store, shelf.history

    def get(self, key: int) -> Item:
        return self.audited(self._shelf.load(key))

    def audited(self, item: Item) -> Item:
        """With the audit of its `work`, saved or not, if it is an echo report."""
        return self._shelf.audited(item)

    def save(self, key: int, work: Work) -> Item:
        """Any change to a reviewed item leaves it unreviewed. A text can be annotated before a model has read it."""
        with self._store.writing():
            item = self._shelf.load(key)
            row, source = item.row, item.source
            if isinstance(work, Document):
                fits = isinstance(source, Document) and source.text == work.text
            else:
                fits = isinstance(item.work, WorkingReport)
            if not fits:
                raise InputError(f"That work is not of item {key}.")
            if self._history.holds(row.revision, work):
                return self._shelf.audited(item)
            if row.revision:
                self._history.edit(row, self._history.revision(row.revision), work)
            else:
                self._history.append(row, Status.EDITED, work, "", None)
            return self._shelf.summarise(key)

    def review(self, key: int, reviewer: str, despite_conflicts: bool = False) -> Item:
        """A review that follows an earlier one is an amendment."""
        with self._store.writing():
            item = self._shelf.load(key)
            row, work = item.row, item.work
            if work is None or row.revision is None:
                raise InputError("There is no result to review yet.")
            if isinstance(work, WorkingReport):
                _check_ready(item, work)
            current = self._history.revision(row.revision)
            if item.review and item.review.reviewer == reviewer.strip():
                return self._shelf.audited(item)
            if isinstance(work, WorkingReport) and (conflicts := work.conflict_messages()):
                if not despite_conflicts:
                    raise Conflicting(f"The report has conflicts. {' '.join(conflicts)}")
                self._store.log(key, "overruled conflicts", " ".join(conflicts))
            amends = any(one.kind in REVIEWED and one.job == row.job for one in self._history.revisions(key))
            name = Review(reviewer.strip(), current.time).reviewer
            self._history.append(row, Status.AMENDED if amends else Status.REVIEWED, work, row.pack, current.base, name)
            return self._shelf.summarise(key)

    def revert(self, key: int, revision: int) -> Item:
        """Make an earlier revision's content the current one, unreviewed. No revision is lost."""
        with self._store.writing():
            item, earlier = self._shelf.load(key), self._history.revision(revision)
            if earlier.item != key:
                raise InputError(f"Revision {revision} is not of item {key}.")
            row, work = replace(item.row, job=earlier.job), self._history.work(revision)
            self._store.log(key, "restored revision", str(revision))
            self._history.append(row, Status.EDITED, work, earlier.pack, earlier.base)
            # A reading from before a film was added cannot stand for the study as it is now.
            is_outgrown = (
                isinstance(work, WorkingReport)
                and isinstance(item.source, Study)
                and len(work.draft.reading.views) != len(item.source.films)
            )
            return self._shelf.summarise(key, job=earlier.job, due=Due.MODEL if is_outgrown else item.row.due)

    def decide(self, key: int, flag: str, accepted: bool | None, reason: str = "") -> Item:
        """Accept the flag with this `Flag.key`, or dismiss it, which gives its points back. None reopens it."""
        if accepted is False and not reason.strip():
            raise InputError("A flag can be dismissed only with a reason.")
        with self._store.writing() as db:
            item = self.get(key)
            if not (item.audit and any(found.key == flag for found in item.audit.flags)):
                raise InputError(f"Item {key} has no flag {flag}.")
            db.execute("DELETE FROM decisions WHERE item = ? AND flag = ?", [key, flag])
            if accepted is not None:
                decision = {"item": key, "flag": flag, "accepted": accepted, "reason": reason.strip()}
                insert(db, "decisions", decision | signature())
            action = {True: "accepted flag", False: "dismissed flag", None: "reopened flag"}[accepted]
            self._store.log(key, action, f"{flag} {reason}".strip())
            self._withdraw_review(item)
            return self._shelf.summarise(key)

    def set_job(self, key: int, job: Job) -> Item:
        """Each job keeps its own revisions, so changing back loses nothing."""
        with self._store.writing():
            if job == Job.DRAFT or not isinstance(self._shelf.load(key).source, Document):
                raise InputError("Only a text can change its job, between Audit and Annotate.")
            latest = max((one.key for one in self._history.revisions(key) if one.job == job), default=None)
            self._store.log(key, "changed job", job)
            return self._shelf.summarise(key, job=job, revision=latest, error="", due=int(latest is None))

    def set_reference(self, key: int, reference: int | None) -> Item:
        with self._store.writing():
            if reference is not None and self._shelf.row(reference).job != Job.AUDIT:
                raise InputError("A reference must be an echo report.")
            return self._shelf.summarise(key, reference=reference)

    def set_indication(self, key: int, indication: str) -> Item:
        with self._store.writing():
            return self.set_study(key, replace(self._study(key), indication=indication))

    def invert_film(self, key: int, place: int) -> Item:
        """Toggle `Film.inverted` for the film at this place in the study."""
        with self._store.writing():
            study = self._study(key)
            films = [replace(film, inverted=film.inverted != (at == place)) for at, film in enumerate(study.films)]
            return self.set_study(key, replace(study, films=tuple(films)))

    def set_study(self, key: int, study: Study) -> Item:
        """Give a study another indication or other films. The model is then due to read it again."""
        with self._store.writing():
            item, before = self._shelf.load(key), self._study(key)
            if study == before:
                return item
            self._shelf.put_source(key, study)
            if study.films != before.films:
                self._store.log(key, "changed images")
            elif not item.row.due:  # Once, not at every pause in the typing.
                self._store.log(key, "changed indication")
            self._withdraw_review(item)
            return self._shelf.summarise(key, due=Due.MODEL, error="")

    def joined_study(self, keys: Sequence[int]) -> Study:
        return join_studies([self._study(key) for key in keys])

    def join(self, keys: Sequence[int]) -> Item:
        """The first takes the others' films and keeps its own report. Their reports stay in its history."""
        first, *others = dict.fromkeys(map(int, keys))
        with self._store.writing() as db:
            study = self.joined_study([first, *others])
            for table in ("origins", "revisions", "log"):
                db.execute(f"UPDATE {table} SET item = ? WHERE item {IN_KEYS}", [first, key_list(others)])
            self._shelf.delete(others)
            self._store.log(first, "joined", f"{len(others) + 1} studies")
            return self.set_study(first, study)

    def _study(self, key: int) -> Study:
        source = self._shelf.load(key).source
        if not isinstance(source, Study):
            raise InputError(f"{source.id} is not a study of images.")
        return source

    def _withdraw_review(self, item: Item) -> None:
        if item.review and item.work and item.row.revision:
            self._history.edit(item.row, self._history.revision(item.row.revision), item.work)


def _check_ready(item: Item, report: WorkingReport) -> None:
    if item.row.due:
        raise InputError("The study has changed, and the model has not read it again yet.")
    if item.has_unread_films:
        raise InputError(UNREAD_FILMS)
    if count := open_sentences(report):
        raise InputError(f"The report cannot be marked reviewed while it has sentences to confirm ({count}).")
    if not any(text.strip() for text in report.sections.values()):
        raise InputError("The report is empty.")
