"""Reading an item whole, and keeping its worklist row, flags and search words true to it."""

from collections.abc import Iterable
from dataclasses import replace

import msgspec

from readroom.chest.working_report import WorkingReport
from readroom.document import Document
from readroom.editing.rerun import least_confidence
from readroom.errors import InputError, explain
from readroom.intake.inputs import Failure, Input
from readroom.job import Job
from readroom.study import Study
from readroom.workspace.codec import decode, encode
from readroom.workspace.history import History
from readroom.workspace.records import Decision, Due, Item, Row, Status, Work, open_sentences
from readroom.workspace.rules import Rules
from readroom.workspace.search import words
from readroom.workspace.store import Store, now, update
from readroom.workspace.worklist import IN_KEYS, key_list, select_rows

_KINDS: dict[str, type[Input]] = {"study": Study, "text": Document, "failure": Failure}
_SEARCHED = ("patient_id", "patient_name", "accession", "reader", "sonographer")
_DETAILS = (*_SEARCHED, "birth_date", "date", "signed", "exam_type")


class Shelf:
    def __init__(self, store: Store, history: History, rules: Rules) -> None:
        self.store, self.history, self.rules = store, history, rules

    def row(self, key: int) -> Row:
        with self.store.reading() as db:
            found = select_rows(db, "key = ?", int(key))
        if not found:
            raise InputError(f"The workspace has no item {key}.")
        return found[0]

    def load(self, key: int) -> Item:
        """Without its audit."""
        with self.store.reading() as db:
            row = self.row(key)
            kind, content = db.execute("SELECT kind, content FROM sources WHERE item = ?", [row.key]).fetchone()
            item = Item(row, decode(content, _KINDS[kind]))
            if row.revision is None:
                return item
            current, work = self.history.revision(row.revision), self.history.work(row.revision)
            machine = work if current.base == current.key else current.base and self.history.work(current.base)
            if isinstance(work, Document) and isinstance(item.source, Document):
                work = replace(work, details=item.source.details)
            decided = db.query("SELECT * FROM decisions WHERE item = ?", [row.key])
            return replace(
                item,
                work=work,
                machine=machine if isinstance(machine, Document) else None,
                review=current.review,
                decisions={one["flag"]: msgspec.convert(one, Decision, strict=False) for one in decided},
            )

    def audited(self, item: Item) -> Item:
        """A text that cannot be audited keeps its graph, and gets the cause in place of a score."""
        if item.row.job != Job.AUDIT or not isinstance(item.work, Document):
            return item
        try:
            return replace(item, audit=self.rules.audit(item.work))
        except Exception as error:  # No fault in a rule may keep a person's edit from being saved.
            return replace(item, row=replace(item.row, error=explain(error)))

    def put_source(self, key: int, source: Input) -> None:
        kind = next(name for name, known in _KINDS.items() if isinstance(source, known))
        with self.store.writing() as db:
            db.execute("INSERT OR REPLACE INTO sources VALUES (?, ?, ?)", [key, kind, encode(source)])

    def delete(self, keys: Iterable[int]) -> int:
        listed = [key_list(keys)]
        with self.store.writing() as db:
            db.execute(f"DELETE FROM search WHERE rowid {IN_KEYS}", listed)
            return db.execute(f"DELETE FROM items WHERE key {IN_KEYS}", listed).rowcount

    def index(self, key: int, source: Input, work: Work | None) -> None:
        facts = source_columns(source)
        texts = [facts[name] for name in ("id", *_SEARCHED)]
        texts += [source.indication] if isinstance(source, Study) else []
        texts += [source.text] if isinstance(source, Document) else []
        texts += work.sections.values() if isinstance(work, WorkingReport) else []
        indexed = " ".join(words(" 。".join(filter(None, texts))))
        with self.store.writing() as db:
            if db.execute("SELECT words FROM search WHERE rowid = ?", [key]).fetchone() != (indexed,):
                db.execute("INSERT OR REPLACE INTO search (rowid, words) VALUES (?, ?)", [key, indexed])

    def summarise(self, key: int, **changes: object) -> Item:
        """Call it last in any transaction that changes an item. `changes` are to the columns that do not follow."""
        with self.store.writing() as db:
            update(db, "items", key, {"changed": now()} | changes)
            item = self.load(key)
            if item.row.job == Job.AUDIT and item.work and "error" not in changes:
                item = replace(item, row=replace(item.row, error=""))
            item = self.audited(item)
            update(db, "items", key, source_columns(item.source) | self._outcome(item))
            self.index(key, item.source, item.work)
            db.execute("DELETE FROM flags WHERE item = ?", [key])
            for flag in item.audit.flags if item.audit else ():
                values = [key, flag.key, flag.rule, flag.kind, flag.points, flag.key in item.dismissed]
                db.execute("INSERT OR IGNORE INTO flags VALUES (?, ?, ?, ?, ?, ?)", values)
            return replace(item, row=self.row(key))

    def _outcome(self, item: Item) -> dict[str, object]:
        row, work, audit = item.row, item.work, item.audit
        current = self.history.revision(row.revision) if row.revision else None
        status = current.kind if current else Status.WAITING
        if row.error and (not work or (row.job == Job.AUDIT and not audit and status == Status.MACHINE)):
            status = Status.FAILED
        outcome: dict[str, object] = {
            "status": status,
            "due": Due.NOTHING if row.due == Due.RULES else row.due,
            "error": row.error,
            "pack": current.pack if current else "",
            "reviewer": current.reviewer if current else "",
            "confidence": least_confidence(work) if isinstance(work, Document) else None,
            "open_count": open_sentences(work) if isinstance(work, WorkingReport) else None,
            "quality": None,
        }
        if audit:
            outcome["open_count"] = sum(flag.key not in item.decisions for flag in audit.flags)
            outcome |= {"quality": audit.quality_without(item.dismissed), "exam_type": audit.exam_type}
        return outcome


def source_columns(source: Input) -> dict[str, str]:
    if isinstance(source, Study):
        known = vars(source.identity)
    else:
        known = source.details if isinstance(source, Document) else {}
    return {"id": source.id} | {name: known.get(name, "") for name in _DETAILS}
