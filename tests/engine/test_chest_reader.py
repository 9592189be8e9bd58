"""The reader of free text, the assertion rules under it, proofreading and the quick-entry line."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from readroom.assertion import Assertion, Direction, Rule, assess, english
from readroom.chest.checklist import blank_checklist, steer
from readroom.chest.interpreter import ANSWERS, Interpreter, bundled_interpreter
from readroom.chest.mentions import Reader, find_mentions, read_text, sentences, stated_choices
from readroom.chest.phrasing import compose, plain_sentence
from readroom.chest.proofreading import proofread, proofread_text
from readroom.chest.qualifiers import parse_choice
from readroom.chest.scheme import chest_scheme
from readroom.errors import InputError

CASES = Path(__file__).parents[3] / "shared" / "cases" / "chest"
NORMAL = "No acute cardiopulmonary abnormality."


def read(text):
    return {name: str(choice) for name, choice in stated_choices(find_mentions(text)).items()}


def kinds(findings, impression=NORMAL):
    return {problem.kind for problem in proofread(findings, impression).problems}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "No consolidation, large effusion, or PTX.",
            dict.fromkeys(["consolidation", "pleural_effusion", "pneumothorax"], "absent"),
        ),
        ("No edema, small left effusion.", {"edema": "absent", "pleural_effusion": "present,left,small"}),
        ("Consolidation: none", {"consolidation": "absent"}),
        ("1.No edema.2.Right pneumonia.", {"edema": "absent", "pneumonia": "present,right"}),
        (
            "The heart isn't enlarged and an effusion is seen.",
            {"cardiomegaly": "absent", "pleural_effusion": "present"},
        ),
        ("No decrease in the effusion.", {"pleural_effusion": "present"}),
        ("The edema has not yet cleared.", {"edema": "present"}),
        ("The left effusion has resolved.", {"pleural_effusion": "absent"}),
        ("Fracture is not excluded.", {"fracture": "uncertain"}),
        ("History of tuberculosis.", {}),
        ("There is no\npneumothorax.", {"pneumothorax": "absent"}),
        ("no effusion\npneumothorax on the right", {"pleural_effusion": "absent", "pneumothorax": "present,right"}),
        ("Non-displaced left rib fracture.", {"rib_fracture": "present,left,non-displaced"}),
        ("Pericardial effusion.", {"pericardial_effusion": "present"}),
        ("Small left and large right effusions.", {"pleural_effusion": "present,left,small;right,large"}),
        (
            "Scarring or atelectasis at the left base.",
            dict.fromkeys(["scarring", "atelectasis"], "uncertain,left,base"),
        ),
        ("New 1.2 x 0.8 cm RUL nodule.", {"nodule": "present,right,upper_lobe,12mm,new"}),
        ("NG tube ends in the right lower lobe.", {"enteric_tube": "present,lung"}),
        (
            "Lt. basal atelectasis and an ipsilateral effusion.",
            {"atelectasis": "present,left,base", "pleural_effusion": "present,left"},
        ),
        ("The right effusion has gone while the left is larger.", {"pleural_effusion": "present,left,worse"}),
        ("No pleural fluid remains.", {"pleural_effusion": "absent"}),
        ("no edema full stop right consolidation", {"edema": "absent", "consolidation": "present,right"}),
        (
            "1) no edema 2) atelectasis / no effusion",
            {"edema": "absent", "atelectasis": "present", "pleural_effusion": "absent"},
        ),
        (
            "No shift from the large right effusion.",
            {"mediastinal_shift": "absent", "pleural_effusion": "present,right,large"},
        ),
        (
            "Left effusion with adjacent atelectasis.",
            dict.fromkeys(["pleural_effusion", "atelectasis"], "present,left"),
        ),
        ("Fractures of the left fourth to sixth and 9th ribs.", {"rib_fracture": "present,left,4th,5th,6th,9th"}),
        ("Stable right upper mediastinal opacity.", {"mediastinal_opacity": "present,right,unchanged"}),
        ("2 rib fractures.", {"rib_fracture": "present,multiple"}),
        ("Compression fractures of T12-L2.", {"vertebral_fracture": "present,T12,L1,L2"}),
        ("Diffuse patchy opacities.", {"lung_opacity": "present,patchy,diffuse"}),
        ("Resolved edema and effusions.", dict.fromkeys(["edema", "pleural_effusion"], "absent")),
        (
            "Opacity at the left base. This may represent pneumonia.",
            {"lung_opacity": "present,left,base", "pneumonia": "uncertain,left,base"},
        ),
        ("RLL consolidation; the LLL is spared.", {"consolidation": "present,right,lower_lobe"}),
        ("Small effusions.", {"pleural_effusion": "present,bilateral,small"}),
        ("Right rib fractures.", {"rib_fracture": "present,right,multiple"}),
        ("Old, healed left 6th rib fracture.", {"old_fracture": "present,left,6th"}),
        ("Moderate lfet efusion.", {"pleural_effusion": "present,left,moderate"}),
    ],
)
def test_states_and_qualifiers(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("in_impression", [False, True])
def test_each_of_readrooms_own_sentences_reads_back_as_it_was_meant(in_impression):
    for name, finding in chest_scheme().findings.items():
        for words in ("present", "uncertain", *["left", "uncertain,bilateral"] * finding.has_side):
            if finding.group != "summary":
                choice = parse_choice(name, words)
                text = plain_sentence(finding, choice.state, choice, in_impression)
                back = stated_choices(find_mentions(text))[name]
                assert (back.state, back.side) == (choice.state, choice.side), text


def test_a_verdict_names_its_rule_and_rules_can_be_added():
    text, spans = "Trivial or no regurgitation.", [(14, 27)]
    assert [(one.assertion, one.rule) for one in assess(text, spans)] == [(Assertion.ABSENT, "denial")]
    rules = english().extended([Rule("ours", "trivial or no", Assertion.DOUBTED, Direction.FORWARD)])
    assert [(one.assertion, one.rule, one.cue) for one in assess(text, spans, rules)] == [("doubted", "ours", (0, 13))]


@pytest.mark.parametrize(
    "sentence",
    [
        "Gas is seen beneath both hemidiaphragms.",
        "The endotracheal tube ends in the left mainstem bronchus.",
        "The feeding tube is coiled in the throat.",
        "Spiculated 3 cm lesion at the right apex.",
        "The trachea is pushed to the left.",
        "The lungs are not clear.",
        "The left heart border is not seen.",
        "No lung markings beyond the third rib on the right.",
        "Degenerative changes, with a missing pedicle at T8.",
        "Old granuloma and a new left upper lobe opacity.",
        "Right upper lobe opacity and left basal scarring.",
        "Huge pnemothorax.",
        "The NG tube has gone into the left main bronchus.",
        "Osteophytes indenting the oesophagus.",
        "Broken sternotomy wires.",
        "Mild cardiomegaly with Kerley B lines.",
        "A few septal lines on the left.",
        "Retrocardiac air-fluid level.",
        "Resolved left effusion and new right.",
        "No fracture other than the left clavicle.",
        "Lungs are clear except for the right base.",
        "The aorta is tortuous and measures 7 cm.",
        "Prior pneumothorax is bigger today.",
        "No pneumothorax was seen yesterday, today there is one.",
        "Prior sternotomy and left rib fracture.",
        "Old granuloma, right rib fracture.",
        "Right rib fracture near old scarring.",
        "Nodule beside the calcified granuloma.",
        "The left hilum is lower than the right.",
        "Mild scoliosis, and the stomach is behind the sternum.",
        "気胸があります。",
        "Inspiratory film shows air trapping in the right lung from a peanut.",
        "Right middle lobe atelectasis from a carcinoid.",
        "Air trapping on the right.",
        "The right lung does not deflate.",
        "No effusion, aorta torn.",
        "No left heart border.",
        "No air is seen in the left lung.",
        "Not a skin fold.",
        "History of TB, now reactivated.",
        "Unchanged bronchopleural fistula.",
        "Clear evidence of barotrauma.",
        "Needs a chest drain now.",
        "No change in the torn aorta.",
        "Stable retrocardiac airspace opacity.",
        "Streaky opacity in the right upper lobe.",
        "Small nodule, possibly a granuloma.",
        "No effusion around the hydatid.",
        "Neither effusion has been drained.",
        "Pneumothorax resolved then recurred.",
        "Benign granuloma and a hydatid.",
        "Acute wedging of T12.",
        "Stable 7 cm aneurysm.",
        "Known foreign body in the right bronchus.",
        "The Swan is wedged in the right lower lobe.",
        "No second pneumothorax.",
        "Scarring is denser than before.",
        "ETT 5mm fr carina.",
        "Contrast in the mediastinum.",
        "Trachea is well over to the right.",
        "Healing posterior rib fractures in this infant.",
    ],
)
def test_nothing_serious_signs_under_a_normal_impression(sentence):
    assert kinds(f"Heart size is normal. {sentence}") & {"omitted", "unread"}


@pytest.mark.parametrize("device", ["pacemaker lead", "ETT", "NG tube", "PICC", "chest tube", "catheter", "tip"])
@pytest.mark.parametrize(
    "place",
    [
        "is in the liver",
        "lies in the arm",
        "is unchanged in the zorbic recess",
        "is not in a good position",
        "is in the left lower lobe",
    ],
)
def test_no_device_out_of_place_signs_under_a_normal_impression(device, place):
    assert kinds(f"The {device} {place}.") & {"omitted", "unread"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("recomended", "recommended"), ("teh", "the"), ("seperate", "separate"), ("atelectasys", "atelectasis")],
)
def test_a_misspelling_is_named_with_the_word_that_was_meant(typed, meant):
    assert [word for _, word in read_text(f"We note {typed} here.").slips] == [meant]


def test_british_spellings_rare_terms_abbreviations_and_names_are_not_misspellings():
    text = (
        "Oedema favoured, centred on a tumour. Lobulated after intubation, approx 2 cm. Told Dr Smyth and Nurse Tayler."
    )
    assert read_text(text).slips == ()


@pytest.mark.parametrize(
    "sentence",
    [
        "Mild degenerative changes of the thoracic spine.",
        "Healed right rib fractures.",
        "Calcified left hilar lymph nodes and a tortuous aorta.",
        "Right PICC tip at the cavoatrial junction.",
        "Streaky left basilar opacity, likely scarring.",
        "No free air or radiopaque foreign body.",
        "Stable mild cardiomegaly.",
        "Postradiation changes and centrilobular emphysema.",
        "No pleural fluid collection or pneumothorax.",
        "Tiny hepatic granulomas in the dome of the liver.",
    ],
)
def test_what_is_incidental_does_not_stop_a_normal_impression(sentence):
    assert kinds(sentence) == set()


@pytest.mark.parametrize(
    ("findings", "impression", "kind"),
    [
        ("Left effusion.", "Right effusion.", "side"),
        ("Opacity in the left lower lobe.", "Right lower lobe pneumonia.", "side"),
        ("Left upper lobe scarring. Right apical cap.", "Stable right upper lobe.", "side"),
        ("Opacity in the right middle lobe and lingula.", "Left middle lobe and lingular pneumonia.", "side"),
        ("Minimal airspace disease.", "Minimal airspace disease. No lung opacity.", "contradiction"),
        ("Right upper lobe mass.", "Right lower lobe mass.", "location"),
        ("Fractured left 5th rib.", "Left 7th rib fracture.", "location"),
        ("The PICC ends in the right atrium.", "PICC in the SVC.", "location"),
        ("The effusion is larger.", "Improving effusion.", "contradiction"),
        ("The heart is normal.", "Left pneumothorax.", "contradiction"),
        ("Bilateral consolidation. No lung opacity.", "Consolidation.", "contradiction"),
        ("The PICC is in the arm. Atelectasis.", "Atelectasis. PICC.", "unread"),
        ("Left rib fracture.", "Left rib fracture. No acute abnormality.", "contradiction"),
        ("Nodules of up to 18 mm.", "Metastases of up to 18 cm.", "size"),
        ("An 8 mm nodule.", "An 8 cm nodule.", "size"),
        ("Small pneumothorax.", "Large pneumothorax.", "degree"),
        ("No edema. Mild edema.", "Edema.", "contradiction"),
        ("No focal consolidation.", "Left consolidation.", "contradiction"),
        ("Blunted right costophrenic angle.", "Left effusion.", "side"),
        ("Effusions.", "Effusions, left greater than left.", "side"),
        ("Effusions, larger on the left.", "Effusions, right greater than left.", "side"),
        ("Stable since XX/XX/XXXX.", "Stable.", "placeholder"),
        ("The left effusion is larger.", "Stable appearances.", "omitted"),
        ("The left pneumothorax is unchanged.", "Stable appearances.", "omitted"),
        ("Basal fibrosis. New left upper lobe opacity.", "Pulmonary fibrosis.", "omitted"),
        ("No large effusion.", "Large effusion.", "contradiction"),
        ("Left pneumothorax. Cardiomegaly.", "Cardiomegaly.", "omitted"),
        ("The tip is ___ cm above the carina.", "See above.", "placeholder"),
        ("Cardiomeglay.", "Cardiomegaly.", "spelling"),
    ],
)
def test_each_kind_of_slip_is_found(findings, impression, kind):
    assert kinds(findings, impression) == {kind}


def test_an_old_change_in_the_bones_does_not_harden_their_denial():
    checklist = steer(blank_checklist(), {"fracture": "absent", "vertebral_deformity": "unchanged"})
    assert "No acute osseous abnormality." in compose(checklist)["findings"]


def test_sides_that_differ_do_not_add_up_to_both():
    assert proofread("Left effusion.", "Right effusion.").suggested_impression == "1. Left pleural effusion."


def test_agreement_in_other_words_is_no_problem():
    assert kinds("Patchy opacity at the right base. No large effusion.", "Right pneumonia. Trace effusion.") == set()
    assert kinds("Right hilar mass with upper lobe collapse.", "Right hilar tumor.") == set()
    assert kinds("Left effusion. The trachea is deviated.", "Left effusion.") == set()
    assert kinds("The carina is splayed.", "No acute disease. Splayed carina.") == set()
    assert kinds("A 42 mm mass.", "4 cm mass.") == set()
    assert kinds("The left effusion is unchanged. Mild edema persists.", "Stable appearances.") == set()
    assert kinds("Retrocardiac air-fluid level.", "Hiatus hernia.") == set()
    assert kinds("Cardiomegaly with pulmonary venous congestion.", "Venous congestion.") == set()
    assert kinds("A 12 mm nodule.", "1.2 cm nodule.") == set()


@pytest.mark.parametrize("heading", ["IMPRESSION: ", "\nConclusion\n", "\n\nOpinion:\n1. "])
def test_a_whole_report_is_split_at_its_headings(heading):
    text = f"Indication: pneumonia?\nComparison: None.\nLeft pneumothorax. {heading}Normal chest."
    result = proofread_text(text)
    assert [text[one.start : one.end] for one in result.problems] == ["Left pneumothorax."]
    assert "pneumonia" not in result.to_json()["observations"]


def test_the_command_takes_sections_or_text_and_goes_on_after_a_bad_record(cli, write):
    records = [
        {"id": "r1", "findings": "Clear lungs. Small left pneumothorax.", "impression": NORMAL},
        {"id": "r2"},
        {"id": "r3", "text": f"FINDINGS: The lungs are clear.\nIMPRESSION: {NORMAL}"},
    ]
    done = cli("proofread", write("reports.jsonl", records), "--json")
    first, second, third = done.records
    assert first["observations"]["pneumothorax"] == {"state": "present", "side": "left", "degree": "small"}
    assert [[one[key] for key in ("kind", "section", "start", "end")] for one in first["problems"]] == [
        ["omitted", "findings", 13, 37]
    ]
    assert (first["critical"], first["suggested_impression"]) == (["pneumothorax"], "1. Small left pneumothorax.")
    assert "error" in second and done.returncode == 1
    assert (third["problems"], third["suggested_impression"]) == ([], NORMAL)


LEVEL_PIECES = ("rib", "4th", "f\N{LATIN SMALL LETTER DOTLESS I}fth", "T8", "-", "to", "tube")
PIECES = (
    "no left effusion , . and or not RLL 1. 2.5 cm \n pnuemothorax ? : 𠮷 [ ] Findings: Impression: one on the".split(
        " "
    )
)


@given(st.lists(st.sampled_from([*PIECES, *LEVEL_PIECES, " ", " ", " "]), max_size=30).map("".join))
def test_offsets_stay_inside_any_text_and_no_word_is_lost(text):
    for mention in read_text(text).mentions:
        assert 0 <= mention.start <= mention.words[0] < mention.words[1] <= mention.end <= len(text)
    assert all(0 <= one.start < one.end <= len(text) for one in proofread_text(text).problems)
    assert list(filter(str.isalpha, "".join(sentences(text)))) == list(filter(str.isalpha, text))


@pytest.mark.parametrize(
    ("text", "present", "state", "is_unread"),
    [
        ("No pneumothorax.", 0.001, "absent", False),
        ("No pneumothorax.", 0.7, "absent", True),
        ("No scoliosis.", 0.7, "absent", False),
        ("No pneumothorax.", 0.999, "present", False),
        ("Pneumothorax.", 0.3, "present", False),
        ("Pneumothorax.", 0.03, "absent", True),
        ("Pneumothorax.", 0.001, "absent", True),
    ],
)
def test_the_network_overrules_the_rules_only_when_sure_and_its_doubt_reopens_a_denial(text, present, state, is_unread):
    shares = np.array([[{"present": present, "absent": 1 - present}.get(one, 0) for one in ANSWERS]])
    result = Reader(chest_scheme(), Interpreter(bundled_interpreter().features, lambda **_: [shares], 8, 1)).read(text)
    assert [one.state for one in result.mentions] == [state] and bool(result.unread) == is_unread


@pytest.mark.parametrize("text", ["The mass has regressed entirely.", "History of pneumothorax, back again today."])
def test_a_finding_taken_away_on_weak_evidence_is_asked_about_under_any_impression(text):
    assert kinds(f"Left lower lobe pneumonia. {text}", "Left lower lobe pneumonia.") & {"unread", "omitted"}


def test_levels_are_chosen_in_words_and_written_in_order():
    choice, fracture = parse_choice("rib_fracture", "8th,left,4th-5th"), chest_scheme().finding("rib_fracture")
    assert plain_sentence(fracture, choice.state, choice, True) == "Left 4th, 5th and 8th rib fractures."
    assert choice.to_json() == {"side": "left", "levels": ["4th", "5th", "8th"]}
    with pytest.raises(InputError, match="T8"):
        parse_choice("rib_fracture", "T8")


@pytest.mark.parametrize(
    "items",
    [
        ("Right pleural effusion.", "Possible left pleural effusion."),
        ("Displaced left 8th rib fracture.", "Possible non-displaced left 7th rib fracture."),
    ],
)
def test_an_occurrence_in_doubt_stays_so_beside_one_that_is_not(items):
    result = proofread(f"{items[0][:-1]} and {items[1].lower()}")
    assert result.suggested_impression == f"1. {items[0]}\n2. {items[1]}"
    ((name, choice),) = stated_choices(find_mentions(" ".join(reversed(items)))).items()
    assert parse_choice(name, str(choice)) == choice and choice.also[0].uncertain


@pytest.mark.skipif(not CASES.is_dir(), reason="needs ../shared/cases")
def test_the_known_faults():
    for row in map(json.loads, (CASES / "sentences.jsonl").read_text().splitlines()):
        assert {name: choice.split(",")[0] for name, choice in read(row["text"]).items()} == row["states"]
    assert all("omitted" in kinds(line) for line in (CASES / "serious.txt").read_text().splitlines())


@pytest.mark.parametrize(
    ("text", "side"),
    [
        ("Pneumothorax is not seen on the left but is present on the right.", "right"),
        ("No pneumothorax on the left, moderate on the right.", "right"),
        ("No left effusion, large on the right.", "right"),
        ("No effusion on the right, tiny on the left.", "left"),
        ("No pneumothorax on the left. Small on the right.", "right"),
        ("No pneumothorax other than at the right apex.", "right"),
        ("No effusion on the right; small on the left, and no pneumothorax.", "left"),
        ("No pneumothorax, small left effusion.", "left"),
        ("Small effusion on the left, none on the right.", "left"),
        ("No pneumothorax, right or left.", None),
        ("No left effusion. None on the right.", None),
        ("No pneumothorax on the left, and none on the right.", None),
        ("No effusion, and the left lung is clear.", None),
    ],
)
def test_a_denial_with_an_exception_states_the_finding_on_the_other_side(text, side):
    assert [one.side for one in find_mentions(text) if one.state.is_positive] == [side] * bool(side)
    assert kinds(text) == ({"omitted"} if side else set())
