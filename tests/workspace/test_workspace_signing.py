"""What stands between a machine's draft and a signed report."""

from dataclasses import replace

import pytest

from readroom.api import Conflicting, InputError, Observation, State, Status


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
    with pytest.raises(Conflicting, match="pneumothorax"):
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
        def draft(self, study, choices=None, pixels=None):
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
