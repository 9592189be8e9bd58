import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from readroom.api import InputError, WorkingReport, read_inputs
from readroom.chest.conflicts import disagreements
from readroom.chest.mentions import find_mentions, sentences, statements
from readroom.chest.observations import FINDINGS, OBSERVATIONS, State
from readroom.chest.signing_check import conflicts
from readroom.study import Identity
from readroom.workstation import read_study_pixels

UNFOUNDED = re.compile(r"xxxx|\d(?!\. )|\b(stable|unchanged|again|prior|mild|small)\b", re.IGNORECASE)


@pytest.fixture(scope="module")
def study(chest_dicom):
    return read_inputs([chest_dicom])[0]


@pytest.fixture(scope="module")
def film(study):
    return read_study_pixels(study)[0]


@pytest.fixture(scope="module")
def draft(readroom, study, film):
    return readroom.draft(study, pixels=[film])


def probabilities(draft):
    return [item.probability for item in draft.observations.values()]


def test_a_plainly_abnormal_film_is_not_drafted_as_normal(draft):
    assert tuple(draft.observations)[: len(OBSERVATIONS)] == OBSERVATIONS
    assert draft.observations["no_finding"].state == State.ABSENT
    assert draft.observations["lung_lesion"].state.is_positive
    assert "mass" in draft.impression.lower()
    assert draft.warnings == ()


def test_a_denied_pneumothorax_is_always_to_be_confirmed(readroom, draft):
    (field,) = [field for field in draft.to_confirm if field.observation == "pneumothorax"][:1]
    assert "pneumothora" in draft.sections[field.section][field.start : field.end].lower()
    confirmed = readroom.redraft(draft, {"pneumothorax": "absent"})
    assert "pneumothorax" not in [field.observation for field in confirmed.to_confirm]


@given(st.dictionaries(st.sampled_from(FINDINGS), st.sampled_from(State), max_size=4))
def test_the_text_follows_the_checklist_and_invents_no_detail(readroom, draft, choices):
    steered = readroom.redraft(draft, choices)
    assert all(steered.observations[name].state == state for name, state in choices.items())
    assert disagreements(steered.findings, steered.impression, steered.observations) == []
    assert all(map(statements, sentences(steered.findings)))
    assert not UNFOUNDED.search(f"{steered.findings} {steered.impression}")
    assert all(said.side == steered.observations[said.observation].side for said in find_mentions(steered.findings))
    assert steered.findings.endswith(".") and steered.impression.endswith(".")


def test_a_side_and_degree_reach_both_sections_and_the_json(readroom, draft):
    steered = readroom.redraft(draft, {"pneumothorax": "present,left,small"})
    assert all("small left pneumothorax" in text.lower() for text in steered.sections.values())
    assert steered.to_json()["observations"]["pneumothorax"].items() >= {"side": "left", "degree": "small"}.items()


def test_a_field_closes_when_it_is_confirmed_or_rewritten_and_own_words_stay(readroom, draft):
    report = WorkingReport.of(draft)
    field = next(field for field in report.open_fields() if field.observation == "pneumothorax")
    text = report.sections["findings"]
    report.sections["findings"] = f"{text[: field.start]}I see no pneumothorax.{text[field.end :]}"
    assert "pneumothorax" not in [field.observation for field in report.open_fields()]
    choices = {field.observation: draft.observations[field.observation].choice for field in report.open_fields()}
    report.take_draft(readroom.redraft(draft, choices), choices)
    assert report.open_fields() == []
    assert "I see no pneumothorax." in report.sections["findings"]


def test_an_unconfirmed_pneumothorax_cannot_be_deleted_unnoticed(readroom, draft):
    report = WorkingReport.of(readroom.redraft(draft, {"no_finding": "present"}))
    report.sections["findings"] = "The lungs are clear."
    assert ("pneumothorax", "absent") in [
        (conflict.observation, str(conflict.choice)) for conflict in conflicts(report)
    ]


def test_the_heat_map_turns_with_the_film(readroom, study, film, draft):
    across, down = draft.reading.heat_maps[0].peak("lung_lesion")
    turned = readroom.draft(study, pixels=[np.ascontiguousarray(np.rot90(film))])
    assert turned.reading.heat_maps[0].peak("lung_lesion") == pytest.approx((down, 1 - across), abs=0.04)


def test_a_mirrored_film_is_noticed_and_given_no_side(readroom, study, film):
    mirrored = readroom.draft(study, pixels=[np.ascontiguousarray(film[:, ::-1])])
    assert "mirrored" in mirrored.warnings[0]
    assert not any(item.side for item in mirrored.observations.values())


def test_the_topic_graph_centres_on_the_findings(readroom, draft):
    graph = readroom.topic_graph(readroom.redraft(draft, {"cardiomegaly": "present"}))
    assert "cardiomegaly" in {topic.name for topic in graph.topics if topic.is_active}
    assert {end for edge in graph.edges for end in edge} == {topic.name for topic in graph.topics}


def test_no_finding_clears_every_pathology(readroom, draft):
    normal = readroom.redraft(draft, {"no_finding": "present"})
    assert normal.observations["no_finding"].state == State.PRESENT
    assert normal.impression.startswith(("No", "Negative"))


@pytest.mark.parametrize(
    "choices",
    [
        {"heart": "present"},
        {"edema": "maybe"},
        {"no_finding": "absent"},
        {"cardiomegaly": "left"},
        {"fracture": "absent,left"},
    ],
)
def test_an_impossible_choice_is_explained(readroom, draft, choices):
    with pytest.raises(InputError):
        readroom.redraft(draft, choices)


def test_the_indication_reaches_the_model(readroom, study, film, draft):
    told = readroom.draft(replace(study, indication="Congestive heart failure, dyspnea"), pixels=[film])
    assert probabilities(told) != probabilities(draft)


@pytest.mark.parametrize(("spoil", "fault"), [(np.invert, "inverted"), (np.rot90, "turned left")])
def test_a_misoriented_film_is_corrected_with_a_warning(readroom, study, film, draft, spoil, fault):
    corrected = readroom.draft(study, pixels=[np.ascontiguousarray(spoil(film))])
    assert fault in corrected.warnings[0]
    assert probabilities(corrected) == pytest.approx(probabilities(draft), abs=0.02)


def test_a_child_is_drafted_with_a_warning(readroom, study, film):
    assert "child" in readroom.draft(replace(study, identity=Identity(age_years=6)), pixels=[film]).warnings[0]


def test_what_is_not_a_chest_is_refused(readroom, study, film, leg_dicom):
    drawing = Image.new("L", (400, 300), 255)
    ImageDraw.Draw(drawing).ellipse((60, 40, 300, 260), 90)
    ct = replace(study, films=(replace(study.films[0], modality="CT"),))
    cases = [(read_inputs([leg_dicom])[0], None), (study, [film * 0]), (study, [np.asarray(drawing)]), (ct, [film])]
    for other, pixels in cases:
        with pytest.raises(InputError, match="not a chest radiograph"):
            readroom.draft(other, pixels=pixels)


def test_a_lateral_alone_gets_a_warning(readroom, data):
    (lateral,) = read_inputs([data / "openi/images/CXR2_IM-0652-2001.jpg"])
    assert readroom.draft(lateral).warnings == ("Only a lateral view was given.",)


@pytest.mark.parametrize("grey", [0, 128, 255])
def test_a_film_on_a_plain_canvas_reads_as_the_film(readroom, study, film, draft, grey):
    screenshot = np.pad(film, ((100, 300), (900, 900)), constant_values=grey)
    assert probabilities(readroom.draft(study, pixels=[screenshot])) == pytest.approx(probabilities(draft), abs=0.02)
