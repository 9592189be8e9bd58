"""What stands between a machine's draft and a signed report."""

import time
from dataclasses import replace
from functools import partial

import pytest

from readroom.chest.checklist import Observation
from readroom.chest.observations import State
from readroom.errors import InputError
from readroom.job import Job
from readroom.review import Change
from readroom.workspace.backups import lost_signatures
from readroom.workspace.exports import EXPORT_FORMATS, Destination
from readroom.workspace.items import Conflicting, Locked
from readroom.workspace.records import REVIEWED, Status
from readroom.workspace.worklist import Query


@pytest.fixture
def key(bring, run, picture):
    (key,) = bring(picture("a.png"))
    run()
    return key


def rewrite(workspace, key, findings):
    report = workspace.items.get(key).work
    report.sections["findings"] = findings
    workspace.items.save(key, report)


def test_deleting_an_unconfirmed_pneumothorax_does_not_let_the_report_pass_unasked(workspace, key):
    rewrite(workspace, key, "Normal chest.")
    with pytest.raises(Conflicting, match=r"(?i)pneumothorax"):
        workspace.items.review(key, "Reader A")
    assert workspace.items.review(key, "Reader A", despite_conflicts=True).row.status == Status.REVIEWED
    assert "overruled conflicts" in [step.action for step in workspace.history.steps(key)]


@pytest.mark.parametrize("findings", ["Pleura: No pneumothorax.", "No pneumothorax.Clips."])
def test_typing_beside_a_field_does_not_confirm_it(workspace, key, findings):
    rewrite(workspace, key, findings)
    with pytest.raises(InputError, match="to confirm"):
        workspace.items.review(key, "Reader A")


def test_a_confirmed_denial_does_not_silence_what_a_new_reading_finds(workspace, key, confirm, run, scripted):
    class Finding(scripted):
        def draft(self, study, choices=None, pixels=None, anyway=False):
            draft = super().draft(study, {}, pixels)
            proposed = draft.reading.proposed | {"pneumothorax": Observation(0.9, State.PRESENT, False)}
            return self.redraft(replace(draft, reading=replace(draft.reading, proposed=proposed)), choices or {})

    def read_again():
        workspace.batch.again([key]), run(Finding())
        return workspace.items.get(key).work.sections["findings"]

    confirm(key)
    assert read_again() == "There is a pneumothorax."
    confirm(key)
    assert read_again() == "No pneumothorax."


def test_the_command_line_names_the_conflict_and_how_to_overrule_it(workspace, key, cli):
    rewrite(workspace, key, "Left pneumothorax."), workspace.close()
    refused = cli("workspace", "review", key, "--by", "Reader A")
    assert refused.returncode == 2 and "not in the checklist" in refused.stderr
    assert "reviewed" in cli("workspace", "review", key, "--by", "Reader A", "--despite-conflicts").stdout


@pytest.mark.parametrize(
    ("reason", "findings", "quoted"),
    [
        ("Second thoughts", "No pneumothorax. The left lung is smaller than the right.", "“The left lung is smaller"),
        ("Missed a left pneumothorax", "No pneumothorax. Surgical clips.", "“Missed a left pneumothorax”"),
    ],
)
def test_a_program_that_signs_an_addendum_is_asked_what_the_window_asks(workspace, key, sign, reason, findings, quoted):
    sign(key), workspace.items.amend(key, reason), rewrite(workspace, key, findings)
    with pytest.raises(Conflicting, match=quoted):
        workspace.items.review(key, "Reader A")


def test_nothing_changes_a_signed_report_without_an_addendum(workspace, key, sign, type_in, bring, picture):
    signed, items, (other,) = sign(key), workspace.items, bring(picture("b.png", 1))
    for change in (
        lambda: type_in(key, ""),
        lambda: items.set_indication(key, "cough"),
        lambda: items.invert_film(key, 0),
        lambda: items.revert(key, 1),
        lambda: items.join([key, other]),
        lambda: items.join([other, key]),
        lambda: items.review(key, "Reader B"),
    ):
        with pytest.raises(InputError) as refusal:
            change()
        assert refusal.value.code == "locked"
    with pytest.raises(InputError, match="reason"):
        items.amend(key, " ")
    assert items.save(key, signed.work).row == items.review(key, "Reader A").row == signed.row


def test_a_signed_text_is_locked_too(workspace, add, run):
    key = add("d", "肺に結節あり")
    run()
    signed = workspace.items.review(key, "Reader A")
    for change in (partial(workspace.items.set_job, key, Job.AUDIT), partial(workspace.items.save, key, signed.source)):
        with pytest.raises(Locked):
            change()
    workspace.items.amend(key)
    assert workspace.items.save(key, signed.source).as_signed().review is None
    assert workspace.items.discard_addendum(key).work == signed.work


@pytest.mark.parametrize("format", EXPORT_FORMATS[Job.DRAFT])
def test_the_final_stands_in_every_format_until_its_addendum_is_signed(workspace, key, sign, type_in, tmp_path, format):
    def exported():
        to = Destination(format, tmp_path, overwrite=True)
        (path,), notes = workspace.export(
            map(workspace.items.get, workspace.worklist.find(Query(statuses=REVIEWED))), to
        )
        return path.name, path.read_bytes(), " ".join(notes)

    sign(key)
    final = exported()
    workspace.items.amend(key, "Missed clips"), type_in(key, "Clips."), workspace.items.set_indication(key, "cough")
    assert exported()[:2] == final[:2] and "Exported as signed" in exported()[2]
    workspace.items.set_indication(key, "")
    assert sign(key).row.status == Status.AMENDED and exported()[1] != final[1]


def test_an_addendum_knows_its_reason_its_changes_and_its_predecessor(workspace, key, sign, type_in):
    first = sign(key).review
    workspace.items.amend(key, "Missed clips")
    with pytest.raises(InputError, match="changes nothing"):
        workspace.items.review(key, "Reader B", despite_conflicts=True)
    type_in(key, "Clips.")
    second = workspace.items.review(key, "Reader B", despite_conflicts=True).review
    assert (second.reason, second.replaces, second.amends) == ("Missed clips", first, True) and second.uid != first.uid
    assert second.changes == (Change("findings", "No pneumothorax.", "No pneumothorax. Clips."),)


def test_discarding_an_addendum_undoes_it_and_keeps_the_typing_in_the_history(workspace, key, sign, type_in):
    signed = sign(key)
    workspace.items.amend(key, "A second look"), workspace.items.invert_film(key, 0)
    typed = type_in(key, "Clips.").row.revision
    item = workspace.items.discard_addendum(key)
    assert (item.review, item.source, item.changes, item.row.due) == (signed.review, signed.source, (), 0)
    assert "Clips." in workspace.history.work(typed).sections["findings"]


def test_another_pack_leaves_a_report_signed(workspace, key, sign, run, scripted):
    signed = sign(key)
    workspace.batch.again([key])
    (item,) = run(scripted("two"))
    assert (item.review, item.row.revision, item.row.pack) == (signed.review, signed.row.revision, "chest-one")
    assert workspace.history.steps(key)[-1].action == "same result"


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="changes the time zone")
def test_a_signature_is_quoted_in_the_signers_time_zone_everywhere(workspace, key, sign):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", "JST-9"), time.tzset(), sign(key)
    finally:
        time.tzset()
    assert workspace.items.get(key).review.time.isoformat().endswith("+09:00")


def test_a_report_signed_anywhere_is_owed_to_the_outgoing_folder(workspace, key, confirm, cli, tmp_path):
    (out := tmp_path / "out").mkdir()
    workspace.set_setting("outgoing_folder", str(out)), workspace.set_setting("outgoing_formats", ["text"])
    confirm(key), workspace.items.review(key, "Reader A"), workspace.close()
    assert not [*out.iterdir()] and cli("workspace", "review", key, "--by", "Reader A").returncode == 0
    (written,) = out.iterdir()
    assert "FINAL" in written.read_text()


def test_a_second_export_adds_the_new_reports_and_a_restore_says_what_it_unsigns(
    workspace, bring, sign, picture, tmp_path
):
    first, second = bring(picture("a.png"), picture("b.png", 1))
    to = Destination("hl7", tmp_path / "out")
    workspace.export([sign(first)], to), workspace.back_up(backup := tmp_path / "backup")
    assert len(workspace.export([workspace.items.get(first), sign(second)], to).paths) == 1
    (warning,) = lost_signatures(workspace.path, backup)
    assert "since (1)" in warning


def test_the_outgoing_folder_keeps_a_report_whose_study_is_erased_and_signed_again(
    workspace, bring, sign, radiograph, tmp_path
):
    (out := tmp_path / "out").mkdir()
    workspace.set_setting("outgoing_folder", str(out)), workspace.set_setting("outgoing_formats", ["text"])
    for reader in ("Reader A", "Reader B"):
        (key,) = bring(radiograph("IM1"))
        sign(key, reader)
        notes = workspace.outgoing.deliver().notes
        workspace.set_setting("outgoing_keys", [key])
        assert not workspace.outgoing.deliver().trouble
        workspace.erase([key])
    assert sorted("Reader B" in path.read_text() for path in out.iterdir()) == [False, True]
    assert "already held another report" in notes[0]
