"""Each fault gets a message that names it, and costs nothing that was saved."""

import multiprocessing
import os
import shutil
import sqlite3
import stat
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from readroom.api import Destination, Document, InputError, Query, Workspace, WorkspaceError
from readroom.cli.main import main
from readroom.workspace import backups, database
from readroom.workspace.erasing import Deletion
from readroom.workspace.upgrades import VERSION

posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX permissions")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.stat().st_size}


def fill(path, count=60):
    with Workspace(path) as workspace:
        workspace.importer.add([Document(f"d{number}", f"結節 {number} " * 40) for number in range(count)])


@posix
def test_only_the_owner_can_read_any_of_its_files(workspace, add, tmp_path):
    add("d", "結節"), workspace.back_up(tmp_path / "backup")
    files = list(workspace.path.parent.iterdir())
    assert {path.name.partition("readroom")[2] for path in files} == {"", "-wal", "-shm", "-lock", "-writing"}
    assert {stat.S_IMODE(path.stat().st_mode) for path in [*files, tmp_path / "backup"]} == {0o600}
    assert stat.S_IMODE(workspace.path.parent.stat().st_mode) == 0o700


def test_a_second_copy_is_refused_but_may_read(workspace, add, cli):
    add("d", "結節")
    with pytest.raises(WorkspaceError, match="another copy"):
        Workspace()
    refused = cli("workspace", "review", 1, "--by", "Reader A")
    assert (refused.returncode, "another copy of Readroom" in refused.stderr) == (2, True)
    with Workspace(exclusive=False) as reader:
        assert reader.worklist.count() == 1
    assert add("e", "肺") == 2


def test_a_full_disk_fails_the_whole_change_and_no_other(workspace, add):
    add("kept", "結節")
    with workspace._database.outside_transaction() as db:
        db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(WorkspaceError, match="is full"):
            add("long", " ".join(map(str, range(20_000))))
        assert workspace.worklist.count() == 1
        db.execute("PRAGMA max_page_count = 1000000")
    add("long", " ".join(map(str, range(20_000))))
    workspace.check()


def _open_as_an_ordinary_user(path, answers):
    if os.getuid() == 0:
        os.setuid(65534)
    try:
        Workspace(path)
    except WorkspaceError as error:
        answers.put(str(error))


@posix
def test_a_read_only_folder_is_named():
    processes = multiprocessing.get_context("fork")
    with tempfile.TemporaryDirectory() as name:
        folder, answers = Path(name), processes.SimpleQueue()
        fill(folder / "w.readroom")
        before = contents(folder)
        for path in (*folder.iterdir(), folder):
            path.chmod(0o555)
        for path in (folder / "w.readroom", folder / "new.readroom"):
            child = processes.Process(target=_open_as_an_ordinary_user, args=(path, answers))
            child.start(), child.join()
            assert not answers.empty() and "read-only" in answers.get()
        assert contents(folder) == before


@pytest.mark.parametrize(
    ("change", "message"),
    [("PRAGMA user_version = 999", "newer release"), ("PRAGMA application_id = 7", "not a Readroom workspace")],
)
def test_a_file_that_is_not_for_this_release_is_refused_untouched(workspace_file, change, message):
    fill(workspace_file, 1)
    with closing(sqlite3.connect(workspace_file)) as connection:
        connection.execute(change)
    before = contents(workspace_file.parent), workspace_file.stat().st_mtime_ns
    for exclusive in (True, False):
        with pytest.raises(WorkspaceError, match=message):
            Workspace(exclusive=exclusive)
    assert (contents(workspace_file.parent), workspace_file.stat().st_mtime_ns) == before


@pytest.mark.parametrize("spoiled", [slice(0, 100), slice(-30_000, None)])
def test_a_damaged_workspace_is_named_and_a_backup_replaces_it(workspace_file, tmp_path, spoiled):
    fill(workspace_file)
    with Workspace() as workspace:
        workspace.back_up(tmp_path / "backup")
    good, content = (tmp_path / "backup").read_bytes(), bytearray(workspace_file.read_bytes())
    content[spoiled] = b"\xff" * len(content[spoiled])
    workspace_file.write_bytes(content)
    with pytest.raises(WorkspaceError, match="damaged"), Workspace() as workspace:
        workspace.back_up(tmp_path / "backup", overwrite=True)
    assert (tmp_path / "backup").read_bytes() == good
    assert backups.restore(tmp_path / "backup", workspace_file).read_bytes() == content
    with Workspace() as workspace:
        assert workspace.worklist.find(Query("結節")).size == 60


def test_restoring_keeps_the_replaced_work_and_refuses_what_is_no_backup(workspace, add, write, tmp_path):
    add("before", "結節"), workspace.back_up(tmp_path / "backup"), add("after", "肺")
    for destination in (tmp_path / "backup", workspace.path):
        with pytest.raises(InputError):
            workspace.back_up(destination, overwrite=destination == workspace.path)
    for wrong in (write("empty", b""), write("text", "Not a database. " * 20), tmp_path / "absent"):
        with pytest.raises((InputError, WorkspaceError)):
            workspace.restore(wrong)
    assert workspace.worklist.count() == 2
    with Workspace(workspace.restore(tmp_path / "backup")) as replaced:
        assert (workspace.worklist.count(), replaced.worklist.count()) == (1, 2)


def test_deleting_a_patient_leaves_none_of_their_bytes(workspace, add, bring, scripted, type_in, radiograph, tmp_path):
    who = {"patient_id": "ZX-4471", "patient_name": "Quillfeather Zed"}
    for number in range(150):
        add(f"other{number}", f"Mild mitral regurgitation, case {number}. " * 9, patient_id=f"P{number}")
        if number % 50 == 0:
            add(f"xylophone{number}", "鬱 wombatitis " * 400, **who)
    (key,) = bring(radiograph("Quillfeather/IM1", PatientName="Quillfeather^Zed"))
    list(workspace.batch.run(scripted(), ["chest"]))
    type_in(key, "Marzipan lung."), workspace.set_setting("recent_folder", "/exports/Quillfeather")
    workspace.back_up(tmp_path / "backup"), workspace.restore(tmp_path / "backup")
    with workspace._database.reading() as db:
        packed = [content for (content,) in db.execute("SELECT content FROM revisions WHERE item = ?", [key])]
    traces = [word.encode() for word in ("uillfeather", "4471", "ylophone", "ombatitis", "arzipan", "鬱")]
    traces += [content[10:40] for content in packed]

    def remains():
        stored = b"".join(contents(workspace.path.parent).values())
        return [trace for trace in traces if trace in stored]

    assert remains() == traces
    deletion = workspace.delete_patient(workspace.worklist.same_patient(workspace.items.get(key).row))
    assert (deletion.count, deletion.unreadable_copies, remains()) == (4, [], [])
    assert workspace.worklist.find(Query("mitral")).size == 150
    assert workspace.history.steps()[-1].action == "deleted patient"
    workspace.check()


def test_deleting_a_patient_spares_another_with_the_same_id(workspace, add, tmp_path):
    for name in ("Ann Other", "", "Bo Second"):
        add(f"of {name}", "Mild MR.", patient_id="7", patient_name=name)
    workspace.back_up(tmp_path / "backup")
    aside = workspace.restore(tmp_path / "backup")
    assert workspace.delete_patient(workspace.worklist.same_patient(workspace.items.get(1).row)).count == 2
    with Workspace(aside) as replaced:
        assert workspace.worklist.find().tolist() == replaced.worklist.find().tolist() == [3]


@pytest.mark.parametrize("is_empty_file", [False, True])
@pytest.mark.parametrize("action", ["backup", "check", "list", "run"])
def test_only_adding_work_creates_a_workspace(workspace_file, tmp_path, capsys, is_empty_file, action):
    fill(workspace_file, 1)
    main(["workspace", "backup", str(tmp_path / "backup")], None)
    mistyped = tmp_path / "mistyped.readroom"
    if is_empty_file:
        mistyped.touch()
    before, more = contents(tmp_path), [str(tmp_path / "backup"), "--overwrite"] * (action == "backup")
    assert main(["workspace", action, *more, "--workspace", str(mistyped)], None) == 2
    assert "no workspace" in capsys.readouterr().err and contents(tmp_path) == before
    assert mistyped.exists() == is_empty_file


@pytest.mark.parametrize("count", [0, 2])
def test_one_workspace_never_replaces_the_backup_of_another(workspace, add, tmp_path, count):
    add("d", "結節"), workspace.back_up(tmp_path / "backup"), workspace.back_up(tmp_path / "backup", overwrite=True)
    fill(tmp_path / "other", count)
    with Workspace(tmp_path / "other") as other, pytest.raises(InputError, match="another workspace"):
        other.back_up(tmp_path / "backup", overwrite=True)


def spoil(path, table, column, where):
    """Flips one bit of a value, as a failing disk would."""
    with closing(sqlite3.connect(path)) as db, db:
        value, kind = db.execute(
            f"SELECT CAST({column} AS BLOB), typeof({column}) FROM {table} WHERE {where}"
        ).fetchone()
        flipped = value[:-1] + bytes([value[-1] ^ (1 if kind == "integer" else 0x80)])
        db.execute(f"UPDATE {table} SET {column} = CAST(? AS {kind}) WHERE {where}", [flipped])


@pytest.mark.parametrize(
    ("table", "column", "where"),
    [
        ("sources", "content", "item = 2"),
        ("revisions", "content", "item = 2"),
        ("revisions", "reviewer", "item = 2 AND uid > ''"),
        ("revisions", "source", "item = 2 AND uid > ''"),
        ("items", "patient_id", "key = 2"),
        ("items", "status", "key = 2"),
    ],
)
def test_one_flipped_bit_is_named_and_costs_only_its_item(workspace, add, run, tmp_path, table, column, where):
    keys = [add(f"d{number}", "肺に結節あり", patient_id=f"P{number}") for number in range(3)]
    run(), workspace.items.review(2, "Reader A"), workspace.back_up(tmp_path / "sound")
    sound = (tmp_path / "sound").read_bytes()
    shutil.copy(tmp_path / "sound", tmp_path / "spoiled")
    spoil(workspace.path, table, column, where), spoil(tmp_path / "spoiled", table, column, where)
    for attempt in (
        workspace.check,
        lambda: workspace.back_up(tmp_path / "sound", overwrite=True),
        lambda: workspace.restore(tmp_path / "spoiled"),
    ):
        with pytest.raises(WorkspaceError, match=r"damaged items \(1 in all\): 2"):
            attempt()
    assert (tmp_path / "sound").read_bytes() == sound and len(workspace.worklist.rows(keys)) == 3
    paths, notes = workspace.export(map(workspace.items.get, keys), Destination("jamie", tmp_path / "out"))
    assert sum(path.suffix == ".xml" for path in paths) == 2 and "Item 2 is damaged" in notes[0]
    workspace.batch.again(keys)
    assert [item.key for item in run()] == [1, 3]
    workspace.erase([2]), workspace.check()


@pytest.mark.parametrize(
    ("table", "column", "where"),
    [("search_content", "c0", "1"), ("log", "account", "1"), ("settings", "value", "name = 'secret'")],
)
def test_damage_to_what_is_nobodys_work_is_found_and_can_be_repaired(workspace, add, tmp_path, table, column, where):
    key = add("d", "Mild mitral regurgitation")
    spoil(workspace.path, table, column, where)
    with pytest.raises(WorkspaceError, match="workspace repair"):
        workspace.back_up(tmp_path / "backup")
    assert not any(tmp_path.iterdir())
    workspace.repair(), workspace.back_up(tmp_path / "backup")
    assert workspace.worklist.find(Query("regurgitation")).tolist() == [key] and workspace.pseudonyms


def test_erasing_an_item_reaches_the_copies_beside_the_workspace(workspace, add, bring, picture, tmp_path):
    add("kept", "Mild mitral regurgitation."), workspace.back_up(tmp_path / "backup")
    paths = picture("wombat.png"), picture("quokka.png", 1)
    lost = [add("other", "Numbat."), *bring(*paths)]
    aside = workspace.restore(tmp_path / "backup")
    again = bring(*paths)
    assert not set(lost) & set(again), "A key was given out twice."
    workspace.items.join(again)
    assert workspace.erase(again[:1]) == Deletion(1, [])
    assert not any(word in content for content in contents(aside.parent).values() for word in (b"wombat", b"quokka"))
    with Workspace(aside) as replaced:
        assert replaced.worklist.find().tolist() == [1, lost[0]]


def _die_during_a_backup(path, destination):
    backups._read_back = lambda *_: os._exit(1)
    Workspace(path).back_up(destination)


@posix
def test_what_a_killed_backup_left_is_cleared_at_the_next_start(workspace_file, tmp_path):
    fill(workspace_file, 1)
    child = multiprocessing.get_context("fork").Process(
        target=_die_during_a_backup, args=(workspace_file, tmp_path / "b")
    )
    child.start(), child.join()
    assert [path.suffix for path in tmp_path.iterdir()] == [".partial"]
    Workspace().close()
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_read_only_workspace_can_be_listed_exported_and_backed_up(tmp_path, monkeypatch, version):
    (tmp_path / "disc").mkdir()
    path = Path(shutil.copy(Path(__file__).with_name("released") / f"version-{version}.readroom", tmp_path / "disc"))
    before, exports = path.read_bytes(), []
    monkeypatch.setattr(os, "access", lambda *_: False)  # The tests may run as root, who can write anywhere.
    for name in ("first", "second"):
        with Workspace(path, exclusive=False) as workspace:
            items = map(workspace.items.get, workspace.worklist.find(Query("clips")))
            exports += workspace.export(items, Destination("research", tmp_path / name)).paths
            workspace.back_up(tmp_path / name / "backup"), workspace.check()
            with pytest.raises(WorkspaceError, match="read-only"):
                workspace.set_setting("reviewer", "Reader A")
    assert exports[0].read_bytes() == exports[1].read_bytes()
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)
    with Workspace(tmp_path / "first" / "backup") as copy:
        assert copy.items.get(1).review.reviewer == "Reader B"


def test_no_other_copy_can_commit_while_one_checkpoints(workspace, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0)
    with Workspace(exclusive=False) as other:
        with workspace._database.alone() as db, pytest.raises(WorkspaceError, match="in use"):
            assert not db.in_transaction
            other.log(None, "exported")
        other.log(None, "exported")


@pytest.mark.skipif(os.name != "posix", reason="only there does closing a file drop SQLite's locks on it")
def test_an_open_workspace_is_not_read_under_another_name(workspace, bring, write, monkeypatch):
    folder = write("in/a.txt", "結節あり").parent
    os.link(workspace.path, folder / "notes.txt"), os.link(f"{workspace.path}-shm", folder / "IM1")
    opened, open_file = [], Path.open
    monkeypatch.setattr(
        Path, "open", lambda path, *more, **options: opened.append(path.name) or open_file(path, *more, **options)
    )
    assert len(bring(folder)) == len(bring(folder / "notes.txt")) == 1
    assert "a.txt" in opened and not {"notes.txt", "IM1"} & set(opened)


def test_a_backup_never_replaces_an_image(workspace, radiograph):
    with pytest.raises(InputError, match="is an image"):
        workspace.back_up(radiograph("IM1"), overwrite=True)


def test_closing_waits_for_a_thread_that_is_reading(workspace):
    database, is_reading = workspace.items._repository.database, threading.Event()

    def read():
        with database.reading() as db:
            is_reading.set()
            while database._is_open:
                time.sleep(0.01)
            return db.execute("SELECT count(*) FROM items").fetchone()

    with ThreadPoolExecutor() as threads:
        counted = threads.submit(read)
        is_reading.wait(), workspace.close()
        assert counted.result() == (0,)
