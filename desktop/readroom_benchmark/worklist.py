"""A workspace, small and with 100,000 documents: import, search, upkeep, and the window on it."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from readroom.echo.summary import summarise
from readroom.workspace.checksums import Checksums
from readroom.workspace.database import connect
from readroom.workspace.importer import Request
from readroom.workspace.worklist import Query
from readroom.workspace.workspace import Workspace
from readroom_benchmark.figures import Figure, clocked, counted, timed
from readroom_benchmark.inputs import Inputs, annotated, distinct
from readroom_benchmark.window import STALL_MS, Titles, in_window, launch

IMPORTED, ECHO_REPORTS, JAPANESE_DOCUMENTS, LARGE = 5000, 450, 50, 100_000
ROWS_IN_SIGHT = 64
BY_FINDING_MS = 200
_COPIED = {
    "items": {"key": "key + :items", "revision": "revision + :revisions", "patient_id": "'P' || (key + :items)"},
    "sources": {"item": "item + :items"},
    "origins": {"item": "item + :items", "digest": "randomblob(32)"},
    "revisions": {"item": "item + :items", "key": "key + :revisions", "base": "base + :revisions"},
    "flags": {"item": "item + :items"},
    "facts": {"item": "item + :items"},
    "log": {"item": "item + :items", "key": "NULL"},
    "search": {"rowid": "rowid + :items"},
}
"""The columns in which a copy of an item differs. The first of each table names the item."""


def measure(inputs: Inputs) -> Iterator[Figure]:
    _import(inputs, 1)  # It loads the readers.
    yield from (_import(inputs, count) for count in (1, inputs.size(IMPORTED)))
    path = inputs.new_folder() / "workspace.readroom"
    documents = annotated(inputs.echo, inputs.size(ECHO_REPORTS))
    documents += annotated(inputs.japanese, inputs.size(JAPANESE_DOCUMENTS))
    with Workspace(path) as workspace:
        workspace.rules.refresh()  # Or the window would take the guidelines for new, and audit everything again.
        imported = clocked(partial(workspace.importer.add, documents))
        yield imported.figure("Import annotated, and audit", counted(len(documents), "document"))
    yield from _use(inputs, path)
    _multiply(path, count := inputs.size(LARGE))
    input = counted(count, "document")
    yield launch(inputs, path, input)
    titles: Titles = {
        "stall": ("Longest stall to search, sort and scroll", input, "ms", STALL_MS),
        "erased": ("Erase an item, until another is open", input, "ms", None),
        "erasing_stall": ("Longest stall while its traces are cleared", input, "ms", STALL_MS),
    }
    yield from in_window("browse", path, {"search": "mitral"}, titles)
    yield from _use(inputs, path)


def _import(inputs: Inputs, count: int) -> Figure:
    with Workspace(inputs.new_folder() / "workspace.readroom") as workspace:
        begun = workspace.importer.begin(Request((inputs.texts_file(distinct(inputs.echo, count)),)))
        return clocked(partial(workspace.importer.finish, begun)).figure("Import", counted(count, "report"))


def _use(inputs: Inputs, path: Path) -> Iterator[Figure]:
    with Workspace(path) as workspace:
        worklist, backup = workspace.worklist, inputs.new_folder() / "backup.readroom"
        keys = worklist.find().tolist()
        features: dict[str, Callable[[], object]] = {
            "List": worklist.find,
            "Sort by name": partial(worklist.find, Query(order="title")),
            "Filter by reader and quarter": partial(worklist.find, Query(reader="Reader 1", quarter="2024-Q1")),
            "Search English": partial(worklist.find, Query("left ventric")),
            "Search Japanese": partial(worklist.find, Query("認めた")),
            "Read the filters' choices": worklist.filter_values,
            "Read a screen of rows": partial(worklist.rows, keys[-ROWS_IN_SIGHT:]),
            "Open an item": partial(workspace.items.get, keys[0]),
            "Summarise quality": lambda: summarise(worklist.scores()),
            "Back up": partial(workspace.back_up, backup, overwrite=True),
        }
        input = counted(len(keys), "document")
        by_finding = partial(worklist.find, Query(where="EF < 35"))
        yield replace(timed("Filter by finding", input, by_finding), budget=BY_FINDING_MS)
        for name, work in features.items():
            yield timed(name, input, work)
        yield clocked(partial(workspace.restore, backup)).figure("Restore", input)
        yield clocked(partial(workspace.erase, keys[-1:])).figure("Erase an item", input)


def _multiply(path: Path, wanted: int) -> None:
    """Copies rows, since importing and auditing so many reports would take longer than the whole benchmark."""
    with closing(connect(path)) as db:
        Checksums(db).keep(db)
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000; BEGIN")
        while (lacking := wanted - db.execute("SELECT count(*) FROM items").fetchone()[0]) > 0:
            last = {name: db.execute(f"SELECT max(key) FROM {name}").fetchone()[0] for name in ("items", "revisions")}
            for table, changed in _COPIED.items():
                names = db.execute("SELECT name FROM pragma_table_info(?)", [table])
                columns = {name: name for (name,) in names} | changed
                db.execute(
                    f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(columns.values())} "
                    f"FROM {table} WHERE {next(iter(changed))} <= min(:items, :lacking)",
                    last | {"lacking": lacking},
                )
        db.commit()
