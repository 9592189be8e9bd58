import itertools
import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from readroom.chest.checklist import Observation, blank_checklist, steer
from readroom.chest.conflicts import find_conflicts
from readroom.chest.edits import merge_edits
from readroom.chest.mentions import find_mentions, sentences
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.phrasing import plain_sentence
from readroom.chest.proofreading import proofread
from readroom.chest.qualifiers import Change, Choice, Place, Side, Zone, parse_choice
from readroom.chest.reading import Reading
from readroom.chest.scheme import SITE_FINDINGS, chest_scheme
from readroom.chest.second_look import is_plainly_harmless
from readroom.chest.shorthand import written_out
from readroom.chest.signing_check import conflicts, questions
from readroom.chest.working_report import WorkingReport
from readroom.chest.writer import ReportWriter
from readroom.errors import InputError
from readroom.training.corpora import corpus_file

FINDINGS = {name: finding for name, finding in chest_scheme().findings.items() if name not in (NO_FINDING, UNNAMED)}
OLD = "Heart size is normal. The lungs are clear. No pneumothorax."
NEW = "Heart size is normal. The lungs are clear. There is a pneumothorax."


@pytest.mark.parametrize(
    ("edited", "merged"),
    [
        (OLD, NEW),
        (f"{OLD}\nOld clips.", f"{NEW}\nOld clips."),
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


@pytest.mark.parametrize(
    ("edited", "merged"),
    [
        ("No pneumothorax. Old clips at the ", "There is a pneumothorax. Old clips at the "),
        ("Portable film. No pneumothorax. Clips.", "Portable film. There is a pneumothorax. Clips."),
        ("Pleura:\nNo pneumothorax.\n\nClips.", "Pleura:\nThere is a pneumothorax.\n\nClips."),
        ("Old clips", "There is a pneumothorax. Old clips"),
        ("", "There is a pneumothorax."),
    ],
)
def test_a_rewrite_stays_in_place_and_clear_of_what_is_being_typed(edited, merged):
    assert merge_edits(["No pneumothorax."], edited, "There is a pneumothorax.") == merged


def test_a_deleted_statement_does_not_return_reworded():
    assert (
        merge_edits([OLD], "No pneumothorax.", "Normal heart size. Lungs are clear. Edema. No pneumothorax.")
        == "Edema. No pneumothorax."
    )


def test_an_undone_rewrite_is_not_mistaken_for_typing():
    assert merge_edits([OLD, NEW], f"{OLD} Old clips.", NEW) == f"{NEW} Old clips."


def choices_of(finding):
    """Each qualifier that the finding can have, alone and with a side."""
    words = [
        "",
        *finding.degrees,
        *finding.details,
        *finding.tips,
        *finding.wrong_tips,
        "new",
        "unchanged",
        "improved",
        "worse",
    ]
    words += ["upper", "middle", "lower", "apex", "upper_lobe", "hilum", "base", "retrocardiac"] * finding.has_zone
    words += ["8mm", "2.5cm"] * finding.has_size
    sides = ["", *(["left", "bilateral"] * finding.has_side)]
    return [parse_choice(finding.name, f"present,{side},{word}") for side, word in itertools.product(sides, words)]


def test_every_plain_sentence_reads_back_as_its_choice():
    misread = []
    for name, finding in FINDINGS.items():
        choices = choices_of(finding)
        for number, choice in enumerate(choices[:: 1 + len(choices) // 12]):
            choice = Choice((State.PRESENT, State.UNCERTAIN)[number % 3 == 2], **choice.qualifiers)
            assert parse_choice(name, str(choice)) == choice
            sentence = plain_sentence(finding, choice.state, choice, number % 2)
            if [(mention.observation, mention.choice) for mention in find_mentions(sentence)] != [(name, choice)]:
                misread.append(sentence)
    assert misread == []


def test_the_words_of_a_choice():
    assert parse_choice("pleural_effusion", "mild left") == Choice(State.PRESENT, side=Side.LEFT, degree="small")
    nodule = parse_choice("nodule", "right,lower_lobe,1.2cm,new;left,4mm")
    assert (nodule.zone, nodule.place, nodule.size, nodule.change) == (Zone.LOWER, Place.LOWER_LOBE, 12, Change.NEW)
    assert (nodule.sides, nodule.also[0].size) == (Side.BILATERAL, 4)
    assert parse_choice("nodule", str(nodule)) == nodule


def proposal(all_clear=State.PRESENT, **found):
    checklist = blank_checklist() | {NO_FINDING: Observation(0.5, all_clear, False)}
    denied = [name for name, finding in FINDINGS.items() if finding.always_stated]
    checklist |= {name: Observation(0.01, State.ABSENT, name == "pneumothorax") for name in denied}
    for name, words in found.items():
        choice = parse_choice(name, words)
        checklist[name] = Observation(0.7, choice.state, True, **choice.qualifiers)
    return checklist


def drafted(proposed, **choices):
    return ReportWriter(None).write(Reading("1", (), proposed, (), "", "pack", np.zeros(1)), choices)


def choose(report, **choices):
    choices = report.choices | choices
    report.take_draft(ReportWriter(None).write(report.draft.reading, choices), choices)


def test_a_normal_report_reads_the_same_every_time():
    assert drafted(proposal()).sections == {
        "findings": "Heart size is normal. The mediastinal contours are normal. The lungs are clear. No consolidation "
        "or pulmonary edema. No pleural effusion or pneumothorax. No acute osseous abnormality.",
        "impression": "No acute cardiopulmonary abnormality.",
    }


def test_the_impression_is_ranked_and_leaves_out_what_is_incidental():
    choices = {"cardiomegaly": "mild", "scoliosis": "present", "lung_opacity": "right,lower", "pneumothorax": "left"}
    draft = drafted(proposal(), **choices)
    assert draft.impression == "1. Left pneumothorax.\n2. Right lower zone opacity.\n3. Mild cardiomegaly."
    assert "scoliosis" in draft.findings and draft.observations[NO_FINDING].state == State.ABSENT


def test_a_finer_finding_sets_its_parent_and_only_a_misplaced_tube_prevents_an_all_clear():
    observed = drafted(proposal(), picc="left,svc", calcified_granuloma="present").to_json()["observations"]
    assert observed["support_devices"] == {"probability": None, "state": "present", "side": "left"}
    assert observed[NO_FINDING]["state"] == "present"
    report = WorkingReport.of(drafted(proposal(), endotracheal_tube="right_bronchus"))
    assert report.draft.observations[NO_FINDING].state == State.ABSENT
    assert report.critical() == ["endotracheal_tube"] and "support device" not in report.sections["findings"]


def test_a_film_that_the_model_did_not_clear_is_never_called_clear():
    report = WorkingReport.of(drafted(proposal(State.ABSENT)))
    text = " ".join(report.sections.values()).lower()
    assert "clear" not in text and "no acute" not in text and "normal." not in text
    assert [field.section for field in report.open_fields() if field.observation == UNNAMED] == list(report.sections)
    with pytest.raises(InputError, match="only be dismissed"):
        report.confirm({UNNAMED: "uncertain"})
    report.sections.update(findings="No pneumothorax.", impression="Normal chest.")
    assert [conflict.observation for conflict in conflicts(report)] == [UNNAMED]


def test_naming_the_abnormality_fills_its_field():
    report = WorkingReport.of(drafted(proposal(State.ABSENT)))
    choose(report, cavity="right,upper")
    assert report.sections["impression"] == "1. Right upper zone cavity." and "[" not in report.sections["findings"]


@pytest.mark.parametrize(("found", "denied"), [({}, UNNAMED), ({"edema": "present"}, "edema")])
def test_after_denying_everything_the_all_clear_is_the_radiologists_to_confirm(found, denied):
    report = WorkingReport.of(drafted(proposal(State.ABSENT, **found)))
    choose(report, **{denied: "absent", "pneumothorax": "absent"})
    assert report.draft.observations[NO_FINDING].state == State.UNCERTAIN
    assert [(field.observation, field.section) for field in report.open_fields()] == [(NO_FINDING, "impression")]
    choose(report, no_finding="present")
    assert report.draft.observations[NO_FINDING].state == State.PRESENT
    assert report.open_fields() == conflicts(report) == []


def test_a_study_that_no_model_read_starts_blank_and_cannot_be_signed_so():
    report = WorkingReport.of(drafted(blank_checklist()))
    assert report.sections == {"findings": "", "impression": ""}
    assert questions(report) == ["The impression is empty."]
    choose(report, no_finding="present")
    assert report.sections == drafted(proposal()).sections


def test_the_impression_is_renumbered_around_the_radiologists_words():
    report = WorkingReport.of(drafted(proposal(cardiomegaly="present")))
    report.sections["impression"] += "\n2. Suggest echocardiography."
    choose(report, pneumothorax="left")
    assert report.sections["impression"] == "1. Left pneumothorax.\n2. Cardiomegaly.\n3. Suggest echocardiography."


def test_a_templates_denial_gives_way_to_a_finding_and_its_other_words_stay():
    report = WorkingReport.of(drafted(proposal()))
    report.template = {"findings": "Trachea [position]. Clear lungs. No pneumothorax.", "impression": "Normal chest."}
    report.sections.update(report.template)
    choose(report, nodule="left,8mm")
    assert report.sections["findings"].count("8 mm left pulmonary nodule") == 1
    assert "Clear lungs" not in report.sections["findings"] and conflicts(report) == []
    assert report.sections["impression"] == "1. 8 mm left pulmonary nodule."
    assert "" in [field.observation for field in report.open_fields()]


@given(st.lists(st.sampled_from(sorted(FINDINGS)), max_size=4), st.randoms(use_true_random=False))
def test_the_machine_never_objects_to_its_own_draft(names, random):
    choices = {name: random.choice(choices_of(FINDINGS[name])) for name in names}
    report = WorkingReport.of(drafted(proposal(), **choices))
    assert conflicts(report) == [], report.sections


def test_a_site_adds_a_finding_with_one_entry(tmp_path, monkeypatch):
    entry = 'title = "Pulmonary sequestration"\ngroup = "lungs"\nurgency = "acute"\nattributes = ["side", "zone"]'
    (tmp_path / "ours.toml").write_text(f"[findings.sequestration]\n{entry}")
    monkeypatch.setenv(SITE_FINDINGS, str(tmp_path / "ours.toml"))
    draft = drafted(proposal(), sequestration="left,lower_lobe")
    assert draft.impression == "1. Left lower lobe pulmonary sequestration."
    assert [problem.kind for problem in proofread(draft.findings, "Normal chest.").problems] == ["omitted"]
    monkeypatch.delenv(SITE_FINDINGS)
    assert WorkingReport.of(draft).open_fields() == draft.to_confirm
    with pytest.raises(InputError, match="no longer has its finding sequestration"):
        drafted(draft.observations)


@pytest.mark.parametrize("keys", ['group = "lung"', "spellings = ['(']", 'colour = "red"', 'urgency = "high"'])
def test_a_mistake_in_a_sites_file_is_named(keys, tmp_path, monkeypatch):
    (tmp_path / "ours.toml").write_text(f"[findings.edema]\n{keys}")
    monkeypatch.setenv(SITE_FINDINGS, str(tmp_path / "ours.toml"))
    with pytest.raises(InputError, match=r"ours\.toml.*edema"):
        chest_scheme()


def disagreements(findings, impression="", **choices):
    found = find_conflicts({"findings": findings, "impression": impression}, steer(blank_checklist(), choices))
    return [(conflict.observation, conflict.section, str(conflict.choice or "")) for conflict in found]


def test_conflicts_between_text_and_checklist_offer_the_choice_that_agrees():
    assert disagreements(OLD) == []
    assert disagreements("Small left pneumothorax.") == [("pneumothorax", "findings", "present,left,small")]
    assert disagreements(OLD, pneumothorax="present") == [("pneumothorax", "findings", "absent")]
    assert disagreements("", "Normal chest.", edema="present") == [("edema", "", "unmentioned")]
    assert disagreements("Left effusion.", pleural_effusion="right,large") == [
        ("pleural_effusion", "findings", "present,left,large")
    ]
    assert disagreements("Left effusion. No right effusion.", "Left effusion.", pleural_effusion="left") == []
    assert disagreements("Left effusion. Right effusion.", "Bilateral effusions.", pleural_effusion="bilateral") == []
    assert disagreements("Cardiomegaly.", "Stable cardiomegaly without acute disease.", cardiomegaly="present") == []


def typed(text):
    report = WorkingReport.of(drafted(proposal()))
    before = report.sections["findings"]
    report.take_text("findings", f"{before} {text}", (len(before), len(before) + len(text) + 1))
    choose(report, **report.read_back({}))
    return report


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("The NG tube ends in the right lower lobe bronchus.", "The NG tube ends in the right lower lobe bronchus."),
        ("There is a spiculated right hilar mass.", "Spiculated right hilar mass."),
        ("Subphrenic lucency is seen on the right.", "Subphrenic lucency on the right."),
        ("There is now a tiny left effusion.", "There is now a tiny left effusion."),
        ("A pneumothorax cannot be excluded.", "Pneumothorax cannot be excluded."),
        ("No effusion, but there is an 8 mm left nodule.", "8 mm left nodule."),
        ("No left effusion, but a large one on the right.", "No left effusion, but a large one on the right."),
        ("Left apical mass. It is spiculated. CT is advised.", "Left apical mass; it is spiculated; CT is advised."),
    ],
)
def test_the_impression_gives_a_typed_finding_in_the_words_that_were_typed(text, item):
    assert typed(text).sections["impression"] == f"1. {item}"


def test_the_impression_has_all_the_words_of_a_serious_sentence_and_no_others_or_signing_asks():
    def words(text):
        plain = "there is are a an also seen noted present identified demonstrated evident visible"
        return {*re.findall(r"\w+", " ".join(sentences(text)).lower())} - {*plain.split()}

    rows = map(json.loads, corpus_file("chest/proofreading.jsonl").read_text().splitlines())
    for text in [row["findings"] for row in rows if row["kind"] == "serious"][::4]:
        impression = (report := typed(text)).sections["impression"]
        assert conflicts(report) if "No acute" in impression else words(impression) == words(text), text


@pytest.mark.parametrize("impression", ["Stable cardiomegaly.", "Tickety-boo.", "No large zorbilation."])
@pytest.mark.parametrize("text", ["Possible right apical mass.", "Large zorbilation."])
def test_no_impression_without_a_serious_finding_lets_one_pass(text, impression):
    report = typed(f"Cardiomegaly. {text}")
    report.take_text("impression", impression)
    assert any(question.startswith(f"“{text}”") for question in questions(report))


@pytest.mark.parametrize(("text", "count"), [("Left lung has vanished.", 1), ("Recommend CT.", 0), ("No change.", 0)])
def test_the_machines_all_clear_is_questioned_beside_words_that_it_does_not_understand(text, count):
    (report := typed("")).add_to_impression(text)
    assert sum(question.startswith(f"“{text}”") for question in questions(report)) == count


@pytest.mark.parametrize(
    ("text", "is_harmless"),
    [
        ("The prior film showed a pneumothorax.", False),
        ("Lungs are clear apart from the right base.", False),
        ("The left lung is smaller than the right.", False),
        ("The aorta is tortuous and measures 7 cm.", False),
        ("Old rib fractures and a fresh one.", False),
        ("No effusion on the left, moderate on.", False),
        ("No air is seen in the left lung.", False),
        ("The stomach is above the heart.", False),
        ("No focal consolidation, large effusion, or pneumothorax is seen.", True),
        ("Heart, mediastinum and hila are within normal limits.", True),
        ("The left effusion has resolved.", True),
        ("The film is slightly rotated.", True),
        ("Old healed left rib fractures.", True),
    ],
)
def test_only_what_is_plainly_harmless_passes_under_a_normal_impression(text, is_harmless):
    assert is_plainly_harmless(text) == is_harmless
    report = typed(text)
    if "No acute" in report.sections["impression"]:
        assert [question.partition("”")[0] for question in questions(report)] == [f"“{text}"] * (not is_harmless)


def after_typing(sentence):
    report = WorkingReport.of(drafted(proposal()))
    report.take_text("findings", f"{report.sections['findings']} {sentence}")
    for _ in range(2):
        choose(report, **report.read_back({}))
    return report


@pytest.mark.parametrize(
    "sentence",
    [
        "The esophageal stent is now in the stomach.",
        "Esophageal stent in the stomach.",
        "The coronary stent projects over the left lower lobe.",
        "The aortic stent is lower than before.",
        "Pacemaker lead tip projects beyond the heart.",
        "The ICD lead has pulled back into the SVC.",
        "The port catheter is in two pieces.",
        "The VP shunt has a gap in the neck.",
        "The stimulator lead lies outside the spinal canal.",
        "The IVC filter is in the heart.",
        "The tracheal stent is in the esophagus.",
        "The stent is lower than expected.",
    ],
)
def test_a_device_in_doubt_is_quoted_without_an_all_clear(sentence):
    impression = after_typing(sentence).sections["impression"]
    assert sentence in impression and "No acute" not in impression


@pytest.mark.parametrize(
    "sentence",
    ["Coronary stent.", "The esophageal stent is unchanged.", "Right PICC with its tip in the SVC.", "Left pacemaker."],
)
def test_a_device_in_its_place_keeps_the_all_clear(sentence):
    assert "No acute" in after_typing(sentence).sections["impression"]


def test_the_all_clear_returns_when_the_doubtful_sentence_goes():
    report = after_typing(sentence := "The esophageal stent is now in the stomach.")
    report.take_text("findings", report.sections["findings"].replace(sentence, ""))
    choose(report, **{name: one or "unmentioned" for name, one in report.read_back({}).items()})
    assert report.sections["impression"] == "No acute cardiopulmonary abnormality."


@pytest.mark.parametrize(
    "words", ["interstitial disease", "interstitial infiltrates", "ILD", "honeycombing", "asbestosis", "fibrosis"]
)
def test_fibrosis_is_written_only_if_it_was_said(words):
    said = {one.observation: one.choice for one in find_mentions(f"Patchy bibasilar {words}.")}
    assert said and ("fibrosis" in drafted(proposal(), **said).findings) == (words == "fibrosis")


def test_shorthand_puts_no_comma_inside_a_description():
    assert "interstitial opacities" in written_out("increased interstitial opacities likely interstitial edema")
