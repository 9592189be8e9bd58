"""Reading an item whole, and keeping its worklist row, flags and search words true to it."""

from collections.abc import Iterable
from dataclasses import replace

import msgspec

from readroom.document import Document
from readroom.echo.audit import Audit
from readroom.errors import InputError, Message, ReadroomError, as_readroom_error
from readroom.intake.inputs import Failure, Input
from readroom.jobs.rules import Summary
from readroom.study import Study
from readroom.workspace.checksums import WORK
from readroom.workspace.codec import decode, encode
from readroom.workspace.database import IN_KEYS, Database, insert, key_list, now, select, update
from readroom.workspace.errors import DamagedItem
from readroom.workspace.guidelines import ChosenGuidelines
from readroom.workspace.history import History
from readroom.workspace.records import Decision, Due, Item, Row, Status
from readroom.workspace.search import indexed_words
from readroom.workspace.worklist import select_rows

SOURCE_TYPES: dict[str, type[Input]] = {"study": Study, "text": Document, "failure": Failure}
_SEARCHED = ("id", "patient_id", "patient_name", "accession", "reader", "sonographer")
_COLUMNS = (
    *_SEARCHED,
    "birth_date",
    "date",
    "signed",
    "exam_type",
    "issuer",
    "priority",
    "location",
    "time",
    "patient_class",
)
_PARTS = {table: item for table, item in WORK.items() if table != "revisions"}  # Those are checked as they are read.


class Repository:
    """The stored items, for the rest of this package. It enforces no policy."""

    def __init__(self, database: Database, history: History, guidelines: ChosenGuidelines) -> None:
        self.database, self.history, self.guidelines = database, history, guidelines

    def row(self, key: int) -> Row:
        with self.database.reading() as db:
            found = select_rows(db, "key = ?", int(key))
        if not found:
            raise InputError("The workspace has no item {key}.", code="not_found", key=key)
        return found[0]

    def source(self, key: int) -> Input:
        """Return what an item was made from. Raise `DamagedItem` if that, its row or a decision fails its checksum."""
        holds = self.database.checksums.holds
        unsound = (f"SELECT 1 FROM {table} WHERE {item} = ?1 AND NOT {holds(table)}" for table, item in _PARTS.items())
        asked = f"SELECT kind, content FROM sources WHERE item = ?1 AND NOT EXISTS ({' UNION ALL '.join(unsound)})"
        with self.database.reading() as db:
            if not (found := db.execute(asked, [int(key)]).fetchone()):
                raise DamagedItem(self.row(key).key)
        return decode(found[1], SOURCE_TYPES[found[0]])

    def load(self, key: int) -> Item:
        """Read an item, without working out its audit."""
        with self.database.reading() as db:
            source, row = self.source(key), self.row(key)
            if row.revision is None:
                return Item(source, read_anyway=row.read_anyway, row=row)
            work, base = self.history.work(row.revision), self.history.revision(row.revision).base
            machine = None
            if isinstance(work, Document) and isinstance(source, Document):
                machine = work if base == row.revision else base and self.history.work(base)
                work = replace(work, id=source.id, details=source.details)
            signed = self.history.last_signed(row)
            decided = select(db, "SELECT * FROM decisions WHERE item = ?", row.key)
            return Item(
                source,
                work,
                replace(machine, id=source.id) if isinstance(machine, Document) else None,
                signed.review if signed and row.is_locked else None,
                decisions={one["flag"]: msgspec.convert(one, Decision, strict=False) for one in decided},
                read_anyway=row.read_anyway,
                row=row,
                signed=signed,
            )

    def get(self, key: int) -> Item:
        """Read an item with its audit. A damaged one comes as a failure, so that it stops nothing else."""
        try:
            return self.audited(self.load(key))
        except DamagedItem as error:
            row = _with_error(replace(self.row(key), status=Status.FAILED, due=Due.NOTHING, job=None), error)
            return Item(Failure(row.id, error.message, error.code), row=row)

    def audited(self, item: Item) -> Item:
        """Add the audit, if the job has one. A text that cannot be audited gets the cause in place of a score."""
        if signed := _signed_audit(item):
            return replace(item, audit=signed)
        try:
            audit = item.rules.audit(item.work, lambda: self.guidelines.guidelines) if item.work else None
            return replace(item, audit=audit)
        except Exception as error:  # No fault in a rule may keep a person's edit from being saved.
            return replace(item, audit=None, row=_with_error(item.row, as_readroom_error(error)))

    def add(self, source: Input, **state: object) -> int:
        """Store a new item, whose row starts with these columns."""
        with self.database.writing() as db:
            key = insert(db, "items", _source_columns(source) | state | dict.fromkeys(("added", "changed"), now()))
            self.put_source(key, source)
            self._index(key, source, ())
            self.database.log(key, "added")
        return key

    def put_source(self, key: int, source: Input) -> None:
        kind = next(name for name, known in SOURCE_TYPES.items() if isinstance(source, known))
        with self.database.writing() as db:
            db.execute(
                "INSERT OR REPLACE INTO sources (item, kind, content) VALUES (?, ?, ?)", [key, kind, encode(source)]
            )

    def delete(self, keys: Iterable[int]) -> int:
        listed = [key_list(keys)]
        with self.database.writing() as db:
            db.execute(f"DELETE FROM search WHERE rowid {IN_KEYS}", listed)
            return db.execute(f"DELETE FROM items WHERE key {IN_KEYS}", listed).rowcount

    def summarise(self, key: int, has_same_words: bool = False, /, **changes: object) -> Item:
        """Bring all that follows from an item up to date. Call it last in any transaction that changes one.

        `changes` are to the columns that do not follow, such as `due` and those of `error_columns`.
        `has_same_words` spares the search index, which is slow to work out for a long text.
        """
        with self.database.writing() as db:
            update(db, "items", key, {"changed": now()} | changes)
            loaded = self.load(key)
            item = self.audited(loaded)
            if item.audit and not changes.get("error"):
                item = replace(item, row=_with_error(item.row, None))
            summary = item.rules.summarise(item) if item.work else Summary()
            update(
                db,
                "items",
                key,
                _source_columns(item.source) | self._outcome(item, summary, item.row is not loaded.row),
            )
            if item.is_locked and item.audit and not _signed_audit(item):
                self.history.bind_audit(item.row, item.audit)
                if item.row.quality not in (None, summary.quality):  # Version 1 kept no audit with a signature.
                    self.database.log(key, "rescored after signing", f"{item.row.quality} -> {summary.quality}")
            if not has_same_words:
                self._index(key, item.source, summary.texts)
            db.execute("DELETE FROM facts WHERE item = ?", [key])
            db.executemany(
                "INSERT INTO facts (item, name, value) VALUES (?, ?, ?)", [(key, *one) for one in summary.facts]
            )
            db.execute("DELETE FROM flags WHERE item = ?", [key])
            standing = item.audit.standing(item.dismissed) if item.audit else ()
            for flag in {flag.key: flag for flag in item.audit.flags}.values() if item.audit else ():
                named = {"item": key, "flag": flag.key, "rule": flag.rule, "kind": flag.kind, "points": flag.points}
                insert(db, "flags", named | {"dismissed": flag not in standing})
            return replace(item, row=self.row(key))

    def _outcome(self, item: Item, summary: Summary, is_unaudited: bool) -> dict[str, object]:
        row = item.row
        current = self.history.revision(row.revision) if row.revision else None
        status = Status.WAITING if current is None else current.kind if row.addendum is None else Status.EDITED
        status = status if row.job else Status.IMPORTED
        if row.error and (not item.work or (is_unaudited and status == Status.MACHINE)):
            status = Status.FAILED
        elif item.audit and item.decisions and status in (Status.MACHINE, Status.IMPORTED):
            status = Status.EDITED
        return {
            "status": status,
            "due": Due.NOTHING if row.due == Due.RULES else row.due,
            "pack": current.pack if current else "",
            "reviewer": review.reviewer if (review := item.as_signed().review) else "",
            "affirmed": " ".join(summary.affirmed),
            **{name: getattr(summary, name) for name in ("confidence", "open_count", "quality", "triage_score")},
            **{name: value for name in ("exam_type", "reader") if (value := getattr(summary, name))},
            **error_columns(row.error, row.error_code),
        }

    def _index(self, key: int, source: Input, texts: Iterable[str]) -> None:
        facts = _source_columns(source)
        own = [source.text] if isinstance(source, Document) else []
        own += [source.indication, *source.identity.accessions[1:]] if isinstance(source, Study) else []
        indexed = " ".join(
            indexed_words(" 。".join(filter(None, [*(facts[name] for name in _SEARCHED), *own, *texts])))
        )
        with self.database.writing() as db:
            if db.execute("SELECT words FROM search WHERE rowid = ?", [key]).fetchone() != (indexed,):
                db.execute("INSERT OR REPLACE INTO search (rowid, words) VALUES (?, ?)", [key, indexed])


def error_columns(error: str = "", code: str = "") -> dict[str, object]:
    """Return the columns that hold an item's error, or that clear it."""
    return {"error": str(error), "error_code": code, "error_record": encode(Message(error)) if error else None}


def _signed_audit(item: Item) -> Audit | None:
    if item.is_locked and item.signed and item.signed.audit and isinstance(item.source, Document):
        return replace(item.signed.audit, id=item.source.id, details=item.source.details)
    return None


def _with_error(row: Row, error: ReadroomError | None) -> Row:
    return replace(row, error=error.message if error else Message(""), error_code=error.code if error else "")


def _source_columns(source: Input) -> dict[str, str]:
    known = {} if isinstance(source, Study) else source.details
    if isinstance(source, Study):
        who = source.identity
        order = {"priority": "RequestedProcedurePriority", "location": "CurrentPatientLocation"}
        known = (
            vars(who)
            | {"time": who.time, "issuer": who.issuer}
            | {name: who.tags.get(tag, "") for name, tag in order.items()}
        )
    return {name: known.get(name, "") for name in _COLUMNS} | {"id": source.id}
