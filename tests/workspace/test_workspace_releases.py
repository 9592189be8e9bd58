"""`released/` holds a workspace of each schema version. Everything in them is invented."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest

from readroom import api
from readroom.api import Document, Entity, Film, Query, Relation, Status, Study, Workspace
from readroom.jobs import rules_of
from readroom.study import Identity
from readroom.workspace import codec, database, history, items
from readroom.workspace.errors import WorkspaceError
from readroom.workspace.exports import report_of
from readroom.workspace.files import kept_copies, stored_version, untouched
from readroom.workspace.repository import SOURCE_TYPES
from readroom.workspace.upgrades import VERSION

RELEASED = Path(__file__).with_name("released")
FILM = Film(Path("/media/cd/IM0001"), True, "CR", "PA", "2.25.1.1", (1000, 1), (0.2, 0.2))
STUDY = Study("IM0001", (FILM,), "cough", Identity("2.25.1", "ZX-4471", "Test Patient", "A1", "2025-01-02", 64))
ECHO = Document(
    "echo",
    "Mild mitral regurgitation.",
    (Entity("T1", "ANAT", 5, 11, "mitral"), Entity("T2", "OBS-DP", 12, 25, "regurgitation")),
    (Relation("Located at", "T2", "T1"),),
    {"reader": "Reader A", "date": "2025-07-01", "patient_id": "ZX-4471"},
)


def schema(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.execute("SELECT name, sql FROM sqlite_master WHERE sql NOTNULL"))


def store_example(path, workspace, readroom, confirm, type_in, monkeypatch):
    for module in (database, history, items):
        monkeypatch.setattr(module, "account", lambda: "tester")
    monkeypatch.setattr(readroom, "draft", lambda study, *_, **__: type(readroom)().draft(study, {}, study.films))
    workspace.importer.add(
        [STUDY, Document("japanese", "右肺に結節あり"), ECHO, api.Failure("bad", "The file is empty.", "empty_file")]
    )
    list(workspace.batch.run(readroom))
    confirm(1), workspace.items.review(1, "Reader A"), workspace.items.amend(1, "An omission")
    type_in(1, "Clips."), workspace.items.review(1, "Reader B")
    machine = workspace.items.get(2).work
    workspace.items.save(2, replace(machine, entities=machine.entities[1:]))
    workspace.items.decide(3, workspace.items.get(3).audit.flags[0].key, False, "A limited study")
    workspace.importer.add([Document("waiting", "肺は正常")])
    workspace.importer.begin(api.Request((Path("/media/cd/lab.csv"),), "cp932", {"text": ["Report"]}))
    workspace.set_setting("reviewer", "Reader B"), workspace.back_up(path)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_stored_workspace_opens_with_all_its_work(
    version, workspace, scripted, confirm, type_in, monkeypatch, tmp_path
):
    stored = RELEASED / f"version-{version}.readroom"
    if version == VERSION and not stored.exists():
        store_example(stored, workspace, scripted(), confirm, type_in, monkeypatch)
        pytest.fail(f"{stored.name} was missing, and has now been written. Commit it.")
    with Workspace(shutil.copy(stored, tmp_path)) as opened:
        study, japanese, echo, bad, waiting = map(opened.items.get, range(1, 6))
        assert (study.source, study.source.identity.accession) == (STUDY, "A1")
        assert study.work.sections == {"findings": "No pneumothorax. Clips.", "impression": "See the findings."}
        assert (study.review.reviewer, study.review.amends, study.row.pack) == ("Reader B", True, "chest-one")
        (maps,) = study.work.draft.reading.heat_maps
        assert maps.logits[maps.names.index("support_devices"), 1, 1] == 55
        assert [one.kind for one in opened.history.revisions(1)][-3:] == ["reviewed", "edited", "amended"]
        assert [[one.text for one in it.entities] for it in (japanese.machine, japanese.work)] == [
            ["肺", "結節"],
            ["結節"],
        ]
        assert (echo.work, echo.work.details, list(echo.dismissed.values())) == (
            ECHO,
            ECHO.details,
            ["A limited study"],
        )
        assert (bad.row.status, waiting.row.status) == (Status.FAILED, Status.WAITING)
        assert [opened.worklist.find(Query(words)).tolist() for words in ("肺", "clips")] == [[2, 5], [1]]
        assert [request.columns for request in opened.importer.unfinished().values()] == [{"text": ["Report"]}]
        assert (opened.setting("reviewer"), opened.history.steps(1)[0].account) == ("Reader B", "tester")
        assert opened.importer.add([STUDY, ECHO]).keys == [1, 3]
        assert 5 in [item.key for item in opened.batch.run(scripted())]
        opened.check()
    assert schema(opened.path) == schema(workspace.path), "A released schema step has been changed."


def test_what_was_changed_after_signing_in_version_1_becomes_an_addendum(tmp_path):
    with Workspace(shutil.copy(RELEASED / "version-1-changed-after-signing.readroom", tmp_path)) as opened:
        typed, with_later_film, joined, text = map(opened.items.get, (1, 2, 3, 5))
        assert (report_of(typed).findings, report_of(typed).review.reviewer) == ("There is a pneumothorax.", "Reader A")
        assert typed.addendum and [one.after for one in typed.changes] == ["There is a pneumothorax. Clips."]
        assert str(typed.work.choices["pneumothorax"]) == "present,left,small"
        assert [len(one.source.films) for one in (with_later_film.as_signed(), with_later_film)] == [1, 2]
        assert joined.signed is None, "The signature was on the other study's report."
        assert (text.is_locked, len(text.as_signed().work.entities)) == (False, 1)
        assert opened.items.review(1, "Reader B", despite_conflicts=True).review.replaces == typed.signed.review


def test_what_0_3_0_signed_with_its_own_models_stands_under_todays(tmp_path, readroom):
    with Workspace(shutil.copy(RELEASED / "version-2-real-models.readroom", tmp_path)) as opened:
        opened.rules.refresh(), list(opened.batch.run(readroom)), opened.check()
        signed, edited, amending, replaced, japanese, echo = map(opened.items.get, range(1, 7))
        assert [report_of(one).file_stem for one in (signed, amending)] == [
            "ZX-4471-A1-ebdbcb1fcf",
            "ZX-4473-A3-34d14befc9",
        ]
        assert signed.is_locked and not signed.changes
        assert report_of(signed).impression.splitlines() == [
            "1. Endotracheal tube with its tip in the right main bronchus.",
            "2. Large right pleural effusion.",
            "3. Small left pleural effusion.",
            "4. New 8 mm right upper lobe nodule.",
        ]
        assert all(format.write(report_of(signed)) for format in api.REPORT_FORMATS.values())
        assert report_of(amending).findings == "There is a left 5th rib fracture. Clips lie in the left axilla."
        assert (amending.addendum, amending.work.sections["findings"][-11:]) == ("An omission", "is central.")
        assert (edited.work.unentered, str(edited.work.choices["pneumothorax"])) == ("sm R", "present,left,small")
        assert len(edited.work.open_fields()) == 7
        edited.work.take_draft(readroom.redraft(edited.work.draft, edited.work.choices), edited.work.choices)
        assert "There is a small left pneumothorax." in edited.work.sections["findings"]
        assert (japanese.is_locked, len(japanese.work.relations)) == (True, 7)
        assert [one.normal.get("code") for one in japanese.work.entities][-2:] == ["C34", "J90"]
        assert (echo.row.quality, len(echo.audit.flags), echo.row.sonographer) == (60, 16, "Sonographer C")
        assert [*echo.dismissed.values()] == ["A limited study"] and "55%" in replaced.source.text
        assert [row.key for row in opened.worklist.scores()] == [6]
        assert [opened.worklist.count_decided(keys) for keys in ([4, 5], [4, 6])] == [0, 1]


@pytest.mark.parametrize("stored", sorted(RELEASED.glob("*.readroom")), ids=lambda path: path.stem)
def test_every_stored_field_is_still_read(stored):
    def names(value, path=""):
        parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
        return {path}.union(*(names(part, f"{path}/{name}") for name, part in parts))

    with closing(sqlite3.connect(untouched(stored), uri=True)) as db:
        records = [(SOURCE_TYPES[kind], content) for kind, content in db.execute("SELECT kind, content FROM sources")]
        records += [
            (rules_of(job).work_type, content) for job, content in db.execute("SELECT job, content FROM revisions")
        ]
    for kind, content in records:
        kept, rewritten = (
            codec._unpacked(one)["value"] for one in (content, codec.encode(codec.decode(content, kind)))
        )
        assert names(kept) - names(rewritten) == set()


def test_an_upgrade_keeps_a_copy_and_is_whole_or_not_at_all(tmp_path, monkeypatch):
    path = Path(shutil.copy(RELEASED / "version-1.readroom", tmp_path))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Workspace, "_after_upgrade", Mock(side_effect=KeyboardInterrupt))
        Workspace(path)
    assert (stored_version(path), schema(path)) == (1, schema(kept_copies(path)[0]))
    with Workspace(path) as opened:
        assert opened.erase([2]).unreadable_copies == []
    for copy in kept_copies(path):
        assert stored_version(copy) == 1 and "右 肺".encode() not in copy.read_bytes()


def test_an_upgrade_does_not_bless_a_record_that_was_already_damaged(tmp_path):
    path = Path(shutil.copy(RELEASED / "version-1.readroom", tmp_path))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE sources SET content = substr(content, 1, 40) WHERE item = 1")
    with Workspace(path) as opened:
        assert (opened.items.get(1).row.error_code, opened.items.get(3).work) == ("damaged_item", ECHO)
        with pytest.raises(WorkspaceError, match="damaged items"):
            opened.check()
