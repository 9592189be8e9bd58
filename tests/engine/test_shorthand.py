"""Every word of the quick-entry line reaches the report, or stays in the line."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from readroom.chest.quick_entry import completions, read_entry
from readroom.chest.read_back import with_changes
from readroom.chest.signing_check import conflicts, never_there, unanswered
from readroom.chest.working_report import WorkingReport

from .test_report_wording import choose, drafted, proposal


def entered(*lines):
    """Return the report, and what is left of the lines."""
    report, left = WorkingReport.of(drafted(proposal())), []
    for line in lines:
        entry = read_entry(line, report.draft.observations, report.described())
        left += entry.not_understood
        report.make_way(entry.choices)
        choose(report, **entry.choices)
        for sentence in entry.sentences:
            report.enter(sentence)
        for sentence in entry.advice:
            report.advise(sentence)
        choices = with_changes(report.choices, report.read_back({}))
        report.choices = {name: one for name, one in report.choices.items() if name in choices}
        choose(report, **choices)
    return report, left


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "sm L eff, RLL consol new",
            {"pleural_effusion": "present,left,small", "consolidation": "present,right,lower_lobe,new"},
        ),
        ("eff R lg; eff L sm", {"pleural_effusion": "present,right,large;left,small"}),
        ("pna?, no ptx", {"pneumonia": "uncertain", "pneumothorax": "absent"}),
        ("no ptx, eff or consol", dict.fromkeys(["pneumothorax", "pleural_effusion", "consolidation"], "absent")),
        ("r picc svc, mild scol", {"picc": "present,right,svc", "scoliosis": "present,mild"}),
        ("L 4-6 rib fx, t8 fx", {"rib_fracture": "present,left,4th,5th,6th", "vertebral_fracture": "present,T8"}),
        ("R basal calcified gran", {"calcified_granuloma": "present,right,base"}),
        ("aortic calc, L eff res", {"aortic_calcification": "present", "pleural_effusion": "absent,left,resolved"}),
        ("3 cm LUL mass, efusion", {"mass": "present,left,upper_lobe,30mm", "pleural_effusion": "present"}),
    ],
)
def test_what_the_checklist_can_hold_sets_it(line, expected):
    entry = read_entry(line)
    assert {name: str(choice) for name, choice in entry.choices.items()} == expected
    assert entry.sentences == entry.not_understood == []


@pytest.mark.parametrize(
    ("line", "items"),
    [
        ("ett 1cm above carina", ["Endotracheal tube with its tip 1 cm above the carina."]),
        ("5mm RUL nod, 12mm RUL nod", ["5 mm right upper lobe nodule.", "12 mm right upper lobe nodule."]),
        ("5mm RUL nod, 8mm RUL nod", ["5 mm right upper lobe nodule.", "8 mm right upper lobe nodule."]),
        ("mass R hilar 3cm spic new", ["New 3 cm spiculated right hilar mass."]),
        ("RLL opac ?pna", ["Right lower lobe opacity, possible pneumonia."]),
        ("RLL opac, likely atel", ["Right lower lobe opacity, likely atelectasis."]),
        ("B eff, R>L", ["Bilateral effusions, right greater than left."]),
        ("ng tip in RLL bronchus", ["Nasogastric tube with its tip in the right lower lobe bronchus."]),
        ("RUL nod, 8mm, spic, new", ["New 8 mm spiculated right upper lobe nodule."]),
        ("R ptx lg with mediastinal shift to L", ["Large right pneumothorax with mediastinal shift to the left."]),
        ("cm, renal osteodystrophy, no change", ["Cardiomegaly.", "Renal osteodystrophy.", "No change."]),
        ("L base atel/consol", ["Left basilar atelectasis/consolidation."]),
        ("R basal opac, atel or pna", ["Right basilar opacity, atelectasis or pneumonia."]),
        ("2 nodules RUL 4mm and 6mm", ["2 nodules in the right upper lobe 4 mm and 6 mm."]),
        ("R picc, ng, coiled in neck", ["Nasogastric tube, coiled in the neck.", "Right PICC."]),
        ("no ptx on L, sm on R", ["Small right pneumothorax."]),
        ("LLL mass, RUL nod, ?calcified", ["Left lower lobe mass.", "Right upper lobe nodule, possible calcified."]),
        ("RUL mass, thick wall", ["Right upper lobe mass.", "Thick wall."]),
        ("opac R apex and L base", ["Opacity in the right apex and left base."]),
        ("B fibrosis same, LUL nod new", ["New left upper lobe nodule.", "Unchanged bilateral pulmonary fibrosis."]),
        ("sm L eff, mod on R", ["Small left pleural effusion.", "Moderate right pleural effusion."]),
        ("no ptx, R>L eff", ["Right greater than left effusions."]),
        ("kerley B lines", ["Kerley-B lines."]),
        ("copd, RUL tb, rec ct", ["Right upper lobe tuberculosis.", "COPD.", "Recommend CT."]),
        ("Left effusion, which tracks, in part, medially.", ["Left effusion, which tracks, in part, medially."]),
    ],
)
def test_what_says_more_is_written_out_in_the_radiologists_words(line, items):
    report, left = entered(line)
    assert [item[3:] for item in report.sections["impression"].splitlines()] == items
    assert left == conflicts(report) == []


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["pneum, left, zzz"], ["pneum", "left", "zzz"]),
        (["L eff, no eff"], ["no eff"]),
        (["no ptx, eff"], ["eff"]),
        (["no eff R ptx"], ["no eff R ptx"]),
        (["ett 7cm above carina", "ett 4cm above carina"], ["ett 4cm above carina"]),
        (["sm L eff", "mod on R"], ["mod on R"]),
        (["calcified granuloma RUL, 2cm spiculated LUL"], ["2cm spiculated LUL"]),
        (["old L rib fx, new R 5th"], ["new R 5th"]),
        (["5mm RUL nod", "8mm RUL nod"], ["8mm RUL nod"]),
        (["L 4th rib fx", "L 7th rib fx"], ["L 7th rib fx"]),
    ],
)
def test_what_is_unknown_or_could_mean_two_things_stays_in_the_line(lines, left):
    assert entered(*lines)[1] == left


def test_a_diagnosis_in_the_impression_is_not_reworded_in_the_findings():
    report, _ = entered("RUL cavity. Impression: Cavity, concerning for tuberculosis.")
    assert report.sections["impression"] == "Cavity, concerning for tuberculosis."
    assert "tuberculosis" not in report.sections["findings"] and conflicts(report) == []
    assert "Lucency under the diaphragm." in entered("imp: Lucency under the diaphragm")[0].sections["findings"]


@pytest.mark.parametrize("comment", ["no follow-up needed", "malignancy not excluded", "recommend biopsy", "no change"])
def test_a_comment_stays_with_the_finding_before_it(comment):
    report, _ = entered(f"RUL nod, {comment}, LLL mass")
    assert all(f"upper lobe nodule, {comment}." in text for text in report.sections.values())


@pytest.mark.parametrize("between", [", ", "|"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("noun", ["consol", "nod", "pna"])
def test_what_has_resolved_in_one_lobe_leaves_what_is_new_in_another(noun, order, between):
    report, left = entered(*between.join([f"RUL {noun} new", f"RLL {noun} res"][::order]).split("|"))
    for text in map(str.lower, report.sections.values()):
        assert "new right upper lobe" in text and re.search("right lower lobe [a-z ]*resolved", text)
    assert left == conflicts(report) == [] and "No acute c" not in report.sections["impression"]


def test_shorthand_for_the_impression_is_written_out():
    assert read_entry("imp: sm R ptx, rec CT").advice == ["Small right pneumothorax, recommend CT."]


def test_what_has_resolved_is_written_out_when_the_same_line_affirms_it_elsewhere():
    """In the window the draft comes later, so a choice could be overruled before its sentence was written."""
    assert read_entry("R ptx res, sm L ptx").sentences == ["The right pneumothorax has resolved."]


def test_words_are_reordered_only_into_english():
    assert "left breast" in entered("clips L breast")[0].sections["findings"].lower()
    assert read_entry("RUL nod doubled in size").sentences == ["Right upper lobe nodule doubled in size."]


def test_what_was_refused_can_be_entered_as_it_is_typed():
    assert read_entry("sm L zzz", as_typed=True).sentences == ["Small left zzz."]


def test_a_finding_is_removed_by_shorthand_however_it_was_written_out():
    report, _ = entered("ett 7cm above carina", "no ett")
    assert "carina" not in " ".join(report.sections.values())


# Each word, with what must then be in the findings.
SIDES = {"L": "left|bilateral", "R": "right|bilateral", "B": r"\bbi"}
PLACES = {"RUL": "right upper lobe|bilateral upper", "LLL": "left lower lobe", "hilar": r"\bhilar", "apical": "apical"}
AMOUNTS = {"sm": "small", "lg": "large", "mild": "mild", "tiny": "tiny", "5mm": "5 mm", "12mm": "12 mm", "3cm": "3 cm"}
LOOKS = {word: word for word in ("spiculated", "hazy", "loculated", "patchy", "cavitating", "4th")}
REMARKS = {"new": "new", "same": "unchanged", "?": "possible", "prob": "probable", "zzz": "zzz"}
TAILS = {"7cm above carina": "7 cm above the carina", "svc": "vena cava", "abutting fissure": "abutting the fissure"}
NOUNS = {"eff": "effusion", "ptx": "pneumothora", "nod": "nodule", "mass": "mass", "consol": "consolidation"}
NOUNS |= {"ett": "endotracheal", "picc": "picc", "rib fx": "rib", "cm": "cardiomegaly", "copd": "copd"}
MEANINGS = SIDES | PLACES | AMOUNTS | LOOKS | REMARKS | TAILS | NOUNS


@st.composite
def parts(draw):
    kinds = draw(st.lists(st.sampled_from(range(4)), unique=True, max_size=3))
    words = [draw(st.sampled_from(list((SIDES | PLACES, AMOUNTS, LOOKS, REMARKS)[kind]))) for kind in kinds]
    words = draw(st.permutations([*words, draw(st.sampled_from(list(NOUNS)))]))
    return [*words, *draw(st.lists(st.sampled_from(list(TAILS)), max_size=1))]


@settings(max_examples=150, deadline=None)
@given(st.lists(parts(), min_size=1, max_size=3))
@example([["ett", "7cm above carina"], ["5mm", "RUL", "nod"], ["12mm", "RUL", "nod"]])
def test_each_word_of_a_line_is_in_the_findings_or_is_left_in_the_line(typed):
    report, left = entered(", ".join(map(" ".join, typed)))
    findings = re.split(r"(?<=\.) ", report.sections["findings"].lower())
    for words in (words for words in typed if " ".join(words) not in left):
        wanted = [MEANINGS[word] for word in words]
        assert any(all(re.search(one, sentence) for one in wanted) for sentence in findings), (words, findings)


def test_completion_offers_the_likeliest_finding_first():
    assert completions("left pneum", ["pneumothorax"])[0] == "left pneumothorax"
    assert completions("pleural thi") == ["pleural thickening"]


@pytest.mark.parametrize(
    ("lines", "written"),
    [
        (["RLL consol better, LLL worse"], "There is worsened left lower lobe consolidation."),
        (["R eff res, L new"], "There is a new left pleural effusion."),
        (["RUL consol", "no opac"], "No opacity."),
        (["R shoulder dislocated, no fx"], "The right shoulder is dislocated. No fracture."),
        (["L mid granuloma"], "Left mid zone granuloma."),
        (["atel both bases"], "There is bibasilar atelectasis."),
        (["opac R apex and L base"], "Opacity in the right apex and left base."),
        (["aorta 7cm"], "The aorta measures 7 cm."),
    ],
)
def test_what_shorthand_leaves_unsaid_is_written_out(lines, written):
    report, left = entered(*lines)
    assert written in report.sections["findings"] and not left


def test_no_fracture_is_denied_unasked_beside_a_dislocation():
    assert "fracture" not in entered("R shoulder dislocated")[0].sections["findings"]


@pytest.mark.parametrize(("line", "is_asked"), [("RLL consol res", True), ("RUL consol res", False)])
def test_a_finding_cannot_be_new_where_it_has_resolved(line, is_asked):
    assert bool(conflicts(entered("RLL consol new", line)[0])) == is_asked


@pytest.mark.parametrize("line", ["no ptx?", "ptx gone?"])
def test_a_doubted_denial_stays_in_the_line(line):
    assert read_entry(line).not_understood == [line]


@pytest.mark.parametrize(("line", "is_asked"), [("rec urgent CT", True), ("rec CT", False)])
def test_pressing_advice_is_asked_about_beside_an_all_clear(line, is_asked):
    assert bool(conflicts(entered(line)[0])) == is_asked


@pytest.mark.parametrize("line", ["sm res R ptx", "res eff", "R ptx res sm", "tr L eff res", "ptx -", "+ptx"])
def test_what_could_mean_either_there_or_gone_stays_in_the_line(line):
    assert read_entry(line).not_understood == [line] and read_entry(line).why
    assert "resolved" not in " ".join(read_entry(line, as_typed=True).sentences)


@pytest.mark.parametrize("second", ["T8 wedge new", "R 5th rib new", "T4 lucent new", "thickened new"])
def test_a_change_does_not_cross_a_comma(second):
    assert "new small" not in entered(f"sm L eff, {second}")[0].sections["impression"].lower()


@pytest.mark.parametrize(
    ("line", "prior", "is_asked"),
    [
        ("R ptx res", None, True),
        ("R ptx res", "No pneumothorax.", True),
        ("R ptx res", "Small right pneumothorax.", False),
        ("L eff res", None, True),
        ("L eff res", "", False),
        ("RLL consol res", "Right lower lobe pneumonia.", False),
    ],
)
def test_only_what_was_there_resolves_unasked(line, prior, is_asked):
    assert bool(never_there(entered(line)[0], prior)) == is_asked


@pytest.mark.parametrize("line", ["RLL na", "RUL av", "RUL cv"])
def test_a_slip_is_not_completed_to_something_harmless(line):
    assert read_entry(line).not_understood == [line]


@pytest.mark.parametrize(
    ("line", "prior", "is_asked"),
    [
        ("", "Moderate left pneumothorax.", True),
        ("RLL consol", "Moderate left pneumothorax.", True),
        ("", "Right lower lobe pneumonia.", True),
        ("mild cm", "Right lower lobe pneumonia.", False),
        ("L ptx res", "Moderate left pneumothorax.", False),
        ("no ptx", "Moderate left pneumothorax.", False),
        ("", "Indication: pneumonia.\nFindings: Stable 4 mm nodule. Mild cardiomegaly. No effusion.", False),
    ],
)
def test_a_serious_finding_of_the_prior_is_not_passed_over_unasked(line, prior, is_asked):
    report = entered(line)[0]
    report.note_decisions(read_entry(line).choices)
    assert bool(unanswered(report, prior)) == is_asked
