import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from readroom import api
from readroom.api import Destination, InputError, Job, Query, Status, Workspace
from readroom.chest.qualifiers import parse_choices
from readroom.errors import Message
from readroom.workspace.batch import run_model
from readroom.workspace.database import account
from readroom.workspace.exports import report_of

CONFLICT = "The left ventricle is normal in size. LVEF is 25%. Normal left ventricular systolic function."


def kinds(workspace, key):
    return [revision.kind for revision in workspace.history.revisions(key)]


def test_a_real_draft_comes_back_whole_and_is_rewritten_without_its_films(readroom, chest_dicom, write):
    path = write("cd/film.dcm", chest_dicom.read_bytes())
    with Workspace() as workspace:
        (key,) = workspace.importer.add(api.read_inputs([path])).keys
        (made,) = workspace.batch.run(readroom)
    path.unlink()
    with Workspace() as workspace:
        item = workspace.items.get(key)
    assert item.work.draft == made.work.draft
    assert item.row.pack == readroom.pack(Job.DRAFT).id
    assert item.work.draft.reading.features.dtype == np.float32
    assert item.work.draft.reading.heat_maps[0].heat("edema").max() == 1
    assert "neumothorax" in readroom.redraft(item.work.draft, {"pneumothorax": "present"}).impression


def test_a_report_goes_from_machine_draft_to_amended(workspace, bring, run, confirm, type_in, picture):
    (key,) = bring(picture("a.png"))
    with pytest.raises(InputError, match="no result"):
        workspace.items.review(key, "Reader A")
    run()
    with pytest.raises(InputError, match="to confirm"):
        workspace.items.review(key, "Reader A")
    confirm(key), type_in(key, "The trachea is midline."), type_in(key, "Heart size is normal.")
    with pytest.raises(InputError, match="name"):
        workspace.items.review(key, " ")
    reviewed = workspace.items.review(key, "Reader A")
    assert report_of(reviewed).status.startswith("FINAL. Reviewed by Reader A")
    assert workspace.items.save(key, reviewed.work).review == reviewed.review
    workspace.items.amend(key, "An omission"), type_in(key, "No pleural effusion.")
    assert workspace.items.review(key, "Reader B").review.amends
    assert kinds(workspace, key) == ["machine_draft", "edited", "reviewed", "edited", "amended"]
    steps = workspace.history.steps(key)
    assert [step.action for step in steps][-4:] == ["reviewed", "opened addendum", "edited", "amended"]
    assert all(step.account == account() and datetime.now(UTC) - step.time < timedelta(hours=1) for step in steps)


def test_going_back_loses_no_revision_and_is_not_a_review(workspace, bring, run, confirm, type_in, picture):
    (key,) = bring(picture("a.png"))
    run(), confirm(key)
    signed = workspace.items.review(key, "Reader A").row.revision
    workspace.items.amend(key, "An omission")
    typed = type_in(key, "Later words.").row.revision
    item = workspace.items.revert(key, signed)
    assert (item.work.sections["findings"], item.review) == ("No pneumothorax.", None)
    assert workspace.history.work(typed).sections["findings"].endswith("Later words.")


def test_a_new_indication_is_read_before_the_report_can_be_reviewed(workspace, bring, run, confirm, picture):
    (key,) = bring(picture("a.png"))
    run(), confirm(key), workspace.items.set_indication(key, "cough")
    with pytest.raises(InputError, match="not read it again"):
        workspace.items.review(key, "Reader A")
    assert run()[0].work.draft.reading.indication == "cough"


def test_an_all_clear_does_not_outlive_its_reading(workspace, bring, run, picture):
    (key,) = bring(picture("a.png"))
    report = run()[0].work
    report.choices = parse_choices({"no_finding": "present", "edema": "absent"})
    workspace.items.save(key, report), workspace.items.set_indication(key, "Fever")
    (item,) = run()
    assert list(item.work.choices) == ["edema"]


def test_a_removed_cd_leaves_the_report_and_names_the_film(workspace, bring, run, type_in, picture):
    (key,) = bring(picture("cd/a.png"))
    run(), picture("cd/a.png").unlink(), workspace.batch.again([key])
    assert run()[0].row.error.startswith("a.png: ")
    assert type_in(key, "Still editable.").work.sections["findings"].endswith("Still editable.")
    bring(picture("other drive/a.png"))
    assert run()[0].row.error == ""


def test_running_another_model_keeps_a_persons_annotations(workspace, add, run, scripted):
    key = add("d", "右肺に結節と胸水")
    machine = run()[0].work
    mine = api.add_entity(replace(machine, entities=machine.entities[1:]), 0, 1, "a")
    workspace.items.save(key, mine), workspace.batch.again([key])
    (item,) = run(scripted("two", ("肺", "結節", "胸水")))
    assert [entity.text for entity in item.work.entities] == ["右", "結節", "胸水"]
    assert [entity.text for entity in item.machine.entities] == ["肺", "結節", "胸水"]
    assert [one.pack for one in workspace.history.revisions(key)] == ["japanese-one"] * 2 + ["japanese-two"] * 2
    workspace.items.review(key, "Reader A"), workspace.batch.again([key])
    assert run(scripted("two", ("肺", "結節", "胸水")))[0].review


def test_a_late_result_is_dropped_if_its_item_changed_or_went(workspace, add, bring, scripted, picture):
    (study,), gone = bring(picture("a.png")), add("gone", "結節あり")
    results = [
        one for job in (Job.DRAFT, Job.ANNOTATE) for one in run_model(scripted(), workspace.batch.next_step([job]))
    ]
    workspace.items.set_indication(study, "fever"), workspace.erase([gone])
    assert add("next patient", "結節あり") != gone
    assert (len(results), workspace.batch.keep(results), workspace.batch.left()) == (2, [], 2)


def test_work_cannot_be_saved_to_another_text(workspace, add, run):
    first, second = add("a", "結節あり"), add("b", "肺は正常")
    run()
    with pytest.raises(InputError, match="not of item"):
        workspace.items.save(second, workspace.items.get(first).work)


def test_each_job_keeps_its_own_work(workspace, add, run):
    key = add("d", "結節あり")
    annotated = run()[0].work
    assert workspace.items.set_job(key, Job.AUDIT).row.status == Status.WAITING
    assert workspace.items.set_job(key, Job.ANNOTATE).work == annotated
    assert workspace.batch.left() == 0


def test_a_damaged_pack_stops_its_job_and_fails_no_item(workspace, add, bring, picture, scripted, write):
    bring(picture("a.png")), add("d", "結節あり")
    readroom, damaged = scripted(), api.Readroom("cpu", {Job.DRAFT: write("pack/manifest.json", "{").parent})
    readroom.device = lambda job: damaged.device(job) if job == Job.DRAFT else "CPU"
    with pytest.raises(api.PackError, match="damaged"):
        list(workspace.batch.run(readroom))
    assert [row.status for row in workspace.worklist.rows([1, 2])] == [Status.WAITING, Status.MACHINE]


def test_a_dismissed_flag_gives_its_points_back(workspace, add, run, readroom, tmp_path):
    key = add("e", CONFLICT, reader="Reader A", date="2025-08-01", patient_id="ZX-4471")
    other = add("note", "The invoice for the office furniture is attached to this letter, as we agreed.")
    audit = run(readroom)[0].audit
    flag = next(flag for flag in audit.flags if flag.kind == "conflict")
    assert workspace.worklist.find(Query(rule=flag.rule)).tolist() == [key]
    with pytest.raises(InputError, match="reason"):
        workspace.items.decide(key, flag.key, False)
    workspace.items.review(key, "Reader B"), workspace.items.amend(key)
    item = workspace.items.decide(key, flag.key, False, "Checked on the images")
    assert (item.row.quality, item.review) == (audit.quality + flag.points, None)
    assert workspace.worklist.find(Query(rule=flag.rule)).size == 0
    (score,) = workspace.worklist.scores(Query(quarter="2025-Q3"))
    assert (score.reader, score.quality, flag.rule in score.rules) == ("Reader A", item.row.quality, False)
    (path,), notes = workspace.export(map(workspace.items.get, [key, other]), Destination("flags-csv", tmp_path))
    assert "Checked on the images" in path.read_text() and "ZX-4471" not in path.read_text()
    assert "Passed over, with no result in this format: 1." in notes
    assert workspace.items.decide(key, flag.key, True).row.quality == audit.quality
    assert workspace.items.get(other).row.status == Status.FAILED


def test_other_guidelines_rescore_without_the_model(workspace, add, run, readroom, scripted, tmp_path):
    key, path, idle = add("e", CONFLICT), tmp_path / "lab.toml", scripted()
    before = run(readroom)[0].row.quality
    api.Guidelines.save_copy(path)
    path.write_text(re.sub(r"(?m)^(number_vs_grade) = \d+", r"\1 = 1", path.read_text()))
    workspace.rules.choose(path)
    assert run(idle)[0].row.quality > before and idle.read == []
    path.unlink()
    (item,) = run(idle)
    assert item.work.entities and item.row.quality is None and "lab.toml" in item.row.error
    workspace.rules.choose(None), run(idle)
    assert (workspace.items.get(key).row.quality, workspace.items.get(key).row.error) == (before, "")


def test_an_export_writes_nothing_if_a_file_is_in_the_way(workspace, bring, run, radiograph, write, tmp_path):
    keys = bring(radiograph("a/IM1"), radiograph("b/IM1", study="1.2.4", patient="QY-1"))
    run()
    taken, to = (
        write(f"out/{report_of(workspace.items.get(keys[1])).file_stem}.txt", "Mine"),
        Destination("text", tmp_path / "out"),
    )
    with pytest.raises(api.AlreadyExists):
        workspace.export(map(workspace.items.get, keys), to)
    assert list(to.folder.iterdir()) == [taken]
    paths, _ = workspace.export(map(workspace.items.get, keys), replace(to, overwrite=True))
    assert all("PRELIMINARY" in path.read_text() for path in paths) and len(paths) == 2
    assert workspace.history.steps(keys[0])[-1].action == "exported"


def test_a_refused_study_can_be_reported_by_hand_or_read_anyway(workspace, bring, run, scripted, picture):
    class Refusing(scripted):
        def draft(self, study, choices=None, pixels=None, anyway=False):
            if not anyway:
                raise InputError("It is not a chest radiograph.", code="not_a_chest")
            return super().draft(study, choices, pixels)

    by_hand, anyway = bring(picture("a.png"), picture("b.png", 1))
    assert [item.row.error_code for item in run(Refusing())] == ["not_a_chest"] * 2
    report = workspace.items.start_by_hand(by_hand).work
    report.sections |= {"findings": "Underexposed.", "impression": "Please repeat the film."}
    assert "Machine" not in report_of(workspace.items.save(by_hand, report)).status
    assert workspace.items.review(by_hand, "Reader A", despite_conflicts=True).row.status == Status.REVIEWED
    workspace.items.read_anyway(anyway), run(Refusing()), workspace.items.set_indication(anyway, "cough")
    assert run(Refusing())[0].work.draft.reading.indication == "cough"


def test_a_stored_message_keeps_its_template(workspace):
    error = Message("{name}: {cause}", name="a.txt", cause=Message("It has {count:,} lines.", count=1200))
    stored = workspace.items.get(workspace.importer.add([api.Failure("a", error, "too_large")]).keys[0]).row.error
    assert (stored, stored.template, stored.arguments["cause"].arguments) == (error, error.template, {"count": 1200})


def test_a_signed_audit_stays_as_it_was_until_it_is_reopened(workspace, add, run, readroom, write):
    key = add("e", CONFLICT)
    run(readroom)
    signed = workspace.items.review(key, "Reader A")
    workspace.rules.choose(write("lab.toml", "[points]\nnumber_vs_grade = 1\n")), run()
    item = workspace.items.get(key)
    assert (item.audit, item.row.quality) == (signed.audit, signed.row.quality)
    assert [flag.message.template for flag in item.audit.flags] == [
        flag.message.template for flag in signed.audit.flags
    ]
    assert workspace.items.amend(key).row.quality > signed.row.quality
    assert workspace.items.discard_addendum(key).audit == signed.audit


@pytest.mark.parametrize("own", [{"unentered": "L mid scar"}, {"measurements": {"film": [[1.0, 2.0, 3.0, 4.0]]}}])
def test_what_is_not_in_the_text_yet_outlives_another_reading(workspace, bring, picture, run, own):
    (key,), _ = bring(picture("a.png")), run()
    workspace.items.save(key, replace(workspace.items.get(key).work, **own))
    workspace.items.set_indication(key, "Cough"), run()
    assert vars(workspace.items.get(key).work).items() >= own.items()


def test_an_all_clear_outlives_a_run_that_reads_the_same(workspace, bring, readroom, chest_dicom):
    (key,) = bring(chest_dicom)
    (item,) = workspace.batch.run(readroom)
    choices = parse_choices({"no_finding": "present"})
    item.work.take_draft(readroom.redraft(item.work.draft, choices), choices)
    saved = workspace.items.save(key, item.work)
    workspace.batch.again([key])
    (again,) = workspace.batch.run(readroom)
    assert (again.work.choices, again.row.revision) == (choices, saved.row.revision)
