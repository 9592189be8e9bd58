import random

import pytest

from readroom.training.corpora import corpus_file
from readroom.training.echo.audit_keys import read_keys
from readroom.training.echo.corruption import KEY_FACTS, NUMBERS, SIDES, corrupt
from readroom.training.echo.full_reports import score_full_reports

TEXT = "Normal left ventricle, EF 55-60%. Mild to moderate MR. Seen on 3/4/2020."


def test_corruption_alters_only_its_share_of_its_kind():
    rng = random.Random(0)
    assert corrupt(TEXT, KEY_FACTS, 0, rng) == (TEXT, 0)
    assert corrupt(TEXT, SIDES, 1, rng) == (TEXT.replace("left", "right"), 1)
    assert NUMBERS.findall(TEXT) == ["55-60"]
    text, ratio = corrupt(TEXT, KEY_FACTS, 1, rng)
    assert (NUMBERS.sub("N", text), ratio) == ("Abnormal left ventricle, EF N%. Severe MR. Seen on 3/4/2020.", 1)
    assert "55-60" not in text


def test_every_edit_in_the_keys_changes_its_text(data):
    edits = [(key, edit) for key in read_keys(data, "dev") for edit in key.edits]
    assert {edit.kind for _, edit in edits} == {"planted", "harmful", "harmless"}
    assert all(edit.text != key.text for key, edit in edits)


def test_the_published_figures_for_full_length_reports_hold(readroom):
    scores = score_full_reports(readroom, corpus_file("echo/blind_reports.jsonl"))
    assert scores["measurements"]["f1"] > 0.98 and scores["grades_right"]["share"] > 0.97
    assert scores["errors_flagged"]["share"] > 0.9 and scores["sound_flagged"]["share"] < 0.06
    assert scores["with_false_critical"]["share"] < 0.03


@pytest.mark.parametrize(
    ("name", "least", "errors", "sound"),
    [("reports", 0.985, 1, 0), ("reports_2", 0.985, 1, 1 / 32), ("reports_3", 0.985, 1, 0), ("prose", 0.98, 0.96, 0)],
)
def test_the_development_reports_stay_read(readroom, name, least, errors, sound):
    scores = score_full_reports(readroom, corpus_file(f"echo/development_{name}.jsonl"))
    assert scores["measurements"]["f1"] > least and scores["grades_right"]["share"] > least
    assert scores["errors_flagged"]["share"] >= errors and scores["sound_flagged"]["share"] <= sound
