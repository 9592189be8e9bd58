import pytest

from readroom.api import OBSERVATIONS, Observation, State, contradictions, merge_edits
from readroom.chest.mentions import statements


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No focal consolidation or pneumothorax.", {"consolidation": "absent", "pneumothorax": "absent"}),
        ("No edema, but there is a small left effusion.", {"edema": "absent", "pleural_effusion": "present"}),
        ("Cardiomegaly without edema.", {"cardiomegaly": "present", "edema": "absent"}),
        ("The heart is not enlarged.", {"cardiomegaly": "absent"}),
        ("Pneumonia cannot be excluded.", {"pneumonia": "uncertain"}),
        ("No change in the pneumothorax.", {"pneumothorax": "present"}),
        ("The effusion has resolved.", {"pleural_effusion": "absent"}),
        ("Pericardial effusion.", {}),
        ("No acute cardiopulmonary abnormality.", {"no_finding": "present"}),
    ],
)
def test_reading_by_rule(text, expected):
    assert dict(statements(text)) == expected


OLD = "Heart size is normal. The lungs are clear. No pneumothorax."
NEW = "Heart size is normal. The lungs are clear. There is a pneumothorax."


@pytest.mark.parametrize(
    ("edited", "merged"),
    [
        (OLD, NEW),
        (f"{OLD}\nOld clips.", f"{NEW} \nOld clips."),
        ("Heart size is normal. No pneumothorax.", "Heart size is normal. There is a pneumothorax."),
        (
            "Heart is fine. The lungs are clear. No pneumothorax.",
            "Heart is fine. The lungs are clear. There is a pneumothorax.",
        ),
        ("The lungs are clear. Small left pneumothorax.", "The lungs are clear. Small left pneumothorax."),
    ],
)
def test_a_rewrite_keeps_what_was_typed_and_deleted(edited, merged):
    assert merge_edits([OLD], edited, NEW) == merged


def test_a_deleted_statement_does_not_return_reworded():
    assert (
        merge_edits([OLD], "No pneumothorax.", "Normal heart size. Lungs are clear. Edema. No pneumothorax.")
        == "Edema. No pneumothorax."
    )


def test_an_undone_rewrite_is_not_mistaken_for_typing():
    assert merge_edits([OLD, NEW], f"{OLD} Old clips.", NEW) == f"{NEW} Old clips."


def test_contradictions_between_text_and_checklist():
    checklist = {name: Observation(0.1, State.ABSENT, False) for name in OBSERVATIONS}
    assert contradictions(OLD, checklist) == []
    assert contradictions(NEW, checklist) == ["pneumothorax"]
    checklist["pneumothorax"] = Observation(0.9, State.PRESENT, False)
    assert contradictions("Normal chest.", checklist) == ["no_finding", "pneumothorax"]
    assert contradictions(f"{OLD} Small pneumothorax.", checklist) == ["pneumothorax"]
