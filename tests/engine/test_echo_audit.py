import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readroom.api import Document, Entity, InputError, Relation, audit_graph
from readroom.document import MODEL, PERSON
from readroom.echo.audit import RIGHT_AS_WRITTEN
from readroom.echo.comparison import compare_graphs
from readroom.echo.facts import facts_of
from readroom.echo.missed_entities import add_missed_entities
from readroom.echo.rows import study_row
from readroom_resources import SAMPLES


def faults(audit):
    return {flag.rule for flag in audit.flags if flag.kind in ("conflict", "implausible")}


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Normal LV systolic function. EF 25%.", "number_vs_grade.lv_systolic_dysfunction"),
        ("Mild aortic stenosis. Mean gradient 52 mmHg, AVA 0.7 cm2.", "number_vs_grade.aortic_stenosis"),
        ("Severe aortic stenosis, mean gradient 12 mmHg. LVEF 60%.", "number_vs_grade.aortic_stenosis"),
        ("The left atrium is normal in size. LA volume index 55 mL/m2.", "number_vs_grade.la_dilation"),
        ("FINDINGS: Mild MR.\nIMPRESSION: Severe mitral regurgitation.", "body_vs_conclusion.mitral_regurgitation"),
        ("LVEF 60%.\nConclusions:\n1. Normal LV dimensions.\n2. LVEF 35%.", "body_vs_conclusion.lvef"),
        (
            "Findings: A thrombus in the tip of the left atrial appendage.\nConclusion: No appendage thrombus.",
            "body_vs_conclusion.thrombus",
        ),
        ("No LV thrombus. There is an apical thrombus.", "present_and_absent.thrombus"),
        ("Apical hypokinesis. No regional wall motion abnormalities.", "present_and_absent.wall_motion_abnormality"),
        ("No significant valvular disease. Severe mitral regurgitation.", "present_and_absent.mitral_regurgitation"),
        ("Aortic valve peak gradient 20 mmHg, mean gradient 35 mmHg.", "arithmetic.av_mean_gradient"),
        ("TR velocity 3.5 m/s, RAP 8 mmHg, RVSP 30 mmHg.", "arithmetic.rvsp"),
        ("LVIDd 4.0 cm, LVIDs 5.1 cm.", "arithmetic.lvids"),
        ("LVEDV 100 mL, LVESV 70 mL, LVEF 60%.", "arithmetic.lvef"),
        ("The left atrium is mildly dilated at 44 cm.", "implausible.la_diameter"),
        ("LVIDd 5.0 cm, LVIDs 4.7 cm, EF 65%.", "arithmetic.lvef"),
        ("The aortic valve is thickened. The mean gradient is 450 mmHg.", "implausible.av_mean_gradient"),
        ("TAPSE 23 mmHg.", "wrong_unit.tapse"),
        ("TAPSE 12 mm. TAPSE is normal.", "number_vs_grade.rv_systolic_dysfunction"),
        ("RV: TAPSE is reduced (24 mm).", "number_vs_grade.rv_systolic_dysfunction"),
        ("E/e' is normal at 19.", "number_vs_grade.raised_filling_pressure"),
        ("The aortic valve area is normal at 0.8 cm2.", "number_vs_grade.aortic_stenosis"),
        (
            "Echo: Agitated saline shows a right-to-left shunt.\nSummary: Negative bubble study, no shunt.",
            "body_vs_conclusion.shunt",
        ),
        ("LVEF 20%. No significant change from 1/4/2026, when\nEF was 45%.", "change_called_none.lvef"),
        ("Severely dilated left atrium, LAVI 38 mL/m2.", "number_vs_grade.la_dilation"),
        (
            "Normal diastolic function. E/e' 19, LAVI 45 mL/m2, TR Vmax 3.1 m/s.",
            "number_vs_grade.diastolic_dysfunction",
        ),
        ("The IVC is 1.4 cm and collapses normally. RA pressure 15 mmHg.", "arithmetic.rap"),
        ("Findings: Lateral hypokinesis.\nImpression: Anteroseptal hypokinesis.", "body_vs_conclusion.wall"),
        ("Indication: s/p AVR.\nAortic valve: Structurally normal.", "present_and_absent.aortic_prosthesis"),
        ("Normally functioning mitral prosthesis. Mean gradient 14 mmHg.", "number_vs_grade.mitral_prosthesis"),
        (
            "Stress echo.\nPeak stress: Inferior akinesis.\nConclusion: Negative for ischemia.",
            "body_vs_conclusion.ischemia",
        ),
        ("Stress echo. He reached target heart rate, 70% of predicted. EF 60%.", "number_vs_grade.target_heart_rate"),
        ("No pulmonary hypertension. TR velocity 3.9 m/s.", "number_vs_grade.pulmonary_hypertension"),
        ("Mild aortic regurgitation with a pressure half-time of 150 ms.", "number_vs_grade.aortic_regurgitation"),
        ("The tricuspid valve is competent. Severe TR.", "present_and_absent.tricuspid_regurgitation"),
        ("Mild mitral stenosis with a pressure half-time of 240 ms.", "number_vs_grade.mitral_stenosis"),
        ("Aortic valve: Vmax 4.6 m/s, mean gradient 52 mmHg.", "number_vs_grade.aortic_stenosis"),
        ("Findings: Severe MR. EF 60%.\nImpression: Normal LV function.", "body_vs_conclusion.mitral_regurgitation"),
        ("Right ventricular systolic pressure is normal. RVSP 58 mmHg.", "number_vs_grade.pulmonary_hypertension"),
        ("Findings: EF 30%.\nConclusion: Normal study.", "number_vs_grade.lv_systolic_dysfunction"),
        (
            "Findings: EF 35%. Moderately reduced LV function.\nConclusion: Normal LV function, EF 60%.",
            "body_vs_conclusion.lv_systolic_dysfunction",
        ),
        ("Mild MR. RVSP is *** mmHg.", "unfilled_field"),
        ("LVEF 30% (previously 55%). No significant change.", "change_called_none.lvef"),
    ],
)
def test_faults_are_flagged(readroom, text, rule):
    audit = readroom.audit(text)
    assert faults(audit) == {rule}
    flag = next(flag for flag in audit.flags if flag.rule == rule)
    assert flag.guideline and flag.points and set(flag.entities) <= audit.entities_by_id().keys()
    assert flag.words == tuple(text[start:end] for start, end in flag.spans) != ()


@pytest.mark.parametrize(
    "text",
    [
        "Normal LV systolic function, EF 50-55%.",
        "Mitral valve: Mild regurgitation.\nAortic valve: Severe regurgitation aimed at the mitral leaflet.",
        "Left ventricular chamber dimension is normal. Left atrial chamber dimension is mildly enlarged.",
        "Findings: Mild AS.\nConclusion: Mild AS. Surgery is advised for severe AS.",
        "Severe pulmonic stenosis. RV systolic pressure is elevated. No pulmonary hypertension.",
        "No LVH. Sigmoid septum, 1.4 cm.",
        "Age: 2 months. Normal RV function. TAPSE 9 mm. Aortic root 7 mm.",
        "*** FINAL REPORT ***\nLVEF 60%.\nSigned: ________",
        "Severely reduced LV systolic function, EF 35%.",
        "Severe aortic stenosis with mean gradient 25 mmHg, AVA 0.8 cm2. LVEF 30%.",
        "Bioprosthetic aortic valve, no stenosis, mean gradient 22 mmHg.",
        "COMPARISON: Echo 1/5/2020, EF 25%, severe MR.\nFINDINGS: EF 55%. Mild MR.",
        "EF by cath was 40%. EF by echo is 55%.",
        "EF (MOD-sp4): 58 %\nEF (nl >55%): 60%",
        "Severe septal hypertrophy. IVSd 2.0 cm, LVPWd 0.9 cm.",
        "No thrombus in the left atrial appendage. Apical LV thrombus is present.",
        "Severe mitral regurgitation. No other significant valvular disease.",
        "Echocardiogram on admission: LVEF 25%, severe MR. Echocardiogram at discharge: LVEF 55%, mild MR.",
        "Exercise stress echo.\nAt rest: no wall motion abnormality, EF 55%.\nAt peak: inferior hypokinesis, EF 75%.",
    ],
)
def test_sound_reports_raise_no_conflict(readroom, text):
    assert faults(readroom.audit(text)) == set()


@pytest.mark.parametrize(
    ("text", "is_critical"),
    [
        ("The apical thrombus has not resolved.", True),
        ("A vegetation on the mitral valve cannot be excluded.", True),
        ("I cannot see any clot or vegetation on the mitral valve.", False),
        ("No vegetation. A normal TTE does not exclude endocarditis.", False),
        ("Mechanical MVR (2011) for severe MS. LVEF 60%.", False),
        ("LV mass is increased. LVEF 60%.", False),
        ("LVEF 60%. Thrombus (-).", False),
    ],
)
def test_a_critical_finding_is_one_of_todays(readroom, text, is_critical):
    assert any(flag.kind == "critical" for flag in readroom.audit(text).flags) == is_critical


@pytest.mark.parametrize(
    ("words", "is_told"),
    [
        ("Dr Ng was notified.", True),
        ("Dr Ng did not answer, so the ward was called.", True),
        ("The findings were not communicated.", False),
        ("The team hasn't yet been informed.", False),
        ("Dr Ng will be notified.", False),
    ],
)
def test_a_critical_finding_is_communicated_only_if_that_was_done(readroom, words, is_told):
    rules = {flag.rule for flag in readroom.audit(f"LV apical thrombus. {words}").flags}
    assert ("critical_not_communicated" not in rules) == is_told


@pytest.mark.parametrize(
    ("text", "grades"),
    [
        ("LVEF 58%. Compared with the prior study, the EF is slightly lower.", []),
        ("LVEF 60%. LV function has mildly improved.", []),
        ("Severe MR. There is slightly more mitral regurgitation than before.", ["severe"]),
        ("The LV is slightly larger than normal.", ["mild"]),
    ],
)
def test_the_size_of_a_change_is_no_grade(readroom, text, grades):
    assert [finding.grade for finding in readroom.audit(text).findings] == grades


def test_a_normal_study_describes_no_structure(readroom):
    assert "missing.pericardium" in {flag.rule for flag in readroom.audit("EF 60%.\nConclusion: Normal study.").flags}


def test_one_error_costs_once(readroom):
    audit = readroom.audit(
        "Findings: Severe aortic stenosis, mean gradient 55 mmHg.\nImpression: Mild aortic stenosis."
    )
    (conflict,) = (flag for flag in audit.flags if flag.kind == "conflict")
    assert conflict.points == 15 and "55 mmHg" in conflict.message and "The body says" in conflict.message


def test_a_dismissal_carries_through(readroom):
    audit = readroom.audit("Cardiac tamponade. TAPSE 19 cm. LVEF 60%.")
    slip, critical, untold = audit.flags[:3]
    assert untold not in audit.standing([critical.key]) and untold in audit.standing([slip.key])
    assert audit.quality_without([critical.key]) == audit.quality + untold.points
    kept = [len(audit.standing_measurements({slip.key: why})) for why in ("A typing slip", RIGHT_AS_WRITTEN)]
    assert kept == [1, 2]


def test_an_implausible_value_is_not_searched_or_tabled_until_it_is_called_right(readroom):
    audit = readroom.audit("LVIDd 47 cm. LVEF 60%.")
    assert "lvidd" not in dict(facts_of(audit, {})) and "lvidd (mm)" not in study_row(audit)
    assert dict(facts_of(audit, {audit.flags[0].key: RIGHT_AS_WRITTEN}))["lvidd"] == 470


@pytest.mark.parametrize(
    "change",
    [
        "LVEF is 5% lower than at baseline.",
        "EF down 10% since last year.",
        "The EF has fallen 8 percentage points.",
        "Interval decline in EF of 12%.",
        "EF decreased by 2%, which is no significant change.",
        "RVSP up 15 mmHg.",
        "EF change from baseline: -6%.",
        "LVEF is within 5% of baseline.",
        "When compared with the previous echo, RV function has mildly declined.",
        "Compared with the prior study, the EF is slightly decreased.",
        "Slight interval decrease in LV systolic function.",
        "The MR has increased mildly since 2024.",
        "The ascending aorta is slightly enlarged compared to prior.",
    ],
)
def test_the_size_of_a_change_is_no_result(readroom, change):
    audit = readroom.audit(f"LVEF 60%. RVSP 45 mmHg. Moderate MR.\n{change}")
    assert [one.low for one in audit.measurements] == [60, 45]
    assert [one.grade for one in audit.findings] == ["moderate"] and not faults(audit)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("LVEF 18%, lower than before.", 18),
        ("EF 15% worse than before.", 15),
        ("The EF has fallen to 15% since May.", 15),
        ("RVSP 75 mmHg higher than before.", 75),
        ("LV function is mildly decreased.", "mild"),
        ("Prior infarct, with mildly decreased RV systolic function.", "mild"),
        ("Compared with the previous study, RV function is now mildly decreased.", "mild"),
        ("Compared with the prior study, LV function remains mildly decreased.", "mild"),
        ("Compared with the prior study, LV function is severely decreased.", "severe"),
    ],
)
def test_todays_result_stands_beside_a_change(readroom, text, read):
    audit = readroom.audit(text)
    assert read in [one.low for one in audit.measurements] + [one.grade for one in audit.findings]


@pytest.mark.parametrize(
    "text",
    [
        "TAPSE is normal at 17 mm.",
        "TAPSE is reduced at 12 mm.",
        "TAPSE 20 mm. TAPSE has decreased.",
        "Bioprosthetic AVR. The mean gradient is normal at 19 mmHg.",
        "Aorta: SoV 33mm, STJ 29mm, Asc 39mm (mildly dilated).",
        "Echo: Agitated saline with Valsalva shows a shunt.\nSummary: No shunt at rest with agitated saline.",
    ],
)
def test_a_fitting_description_is_no_conflict(readroom, text):
    assert not faults(readroom.audit(text))


@pytest.mark.parametrize("plan", ["Suggest TOE.", "A TEE would be helpful.", "Please arrange a stress echo."])
def test_a_proposed_examination_is_not_this_one(readroom, plan):
    assert readroom.audit(f"LVEF 60%. Moderate AR. {plan}").exam_type == "TTE"


def test_a_normal_ra_pressure_does_not_rule_out_pulmonary_hypertension(readroom):
    assert not readroom.audit("RA pressure is normal, 3 mmHg.").findings


def test_the_default_limits_are_the_current_ones(readroom):
    assert readroom.audit("Mitral valve area 1.2 cm2.").measurements[0].band == "in the severe range"


def test_limits_follow_the_patients_sex(readroom):
    graph = readroom.audit("The left ventricle is normal in size. LVIDd 5.8 cm.")
    assert [bool(faults(audit_graph(replace(graph, details={"sex": sex})))) for sex in ("F", "M", "")] == [1, 0, 0]


def test_not_well_seen_is_told_from_not_mentioned(readroom):
    audit = readroom.audit("Mild mitral regurgitation. The pulmonic valve was not well seen.")
    status = {element.name: element.status for element in audit.checklist}
    assert [status[f"{valve}_valve"] for valve in ("mitral", "pulmonic", "aortic")] == [
        "reported",
        "not well seen",
        "not mentioned",
    ]
    assert {flag.rule for flag in audit.flags} >= {"missing.aortic_valve"}
    assert "missing.pulmonic_valve" not in {flag.rule for flag in audit.flags}


def test_a_critical_finding_costs_points_only_if_nobody_was_told(readroom):
    silent, told = (readroom.audit(f"There is cardiac tamponade. {more}") for more in ("", "The ward was notified."))
    assert [flag.rule for flag in told.flags if flag.kind == "critical"] == ["critical.tamponade"]
    assert told.quality - silent.quality == 5
    assert not [flag for flag in readroom.audit("No cardiac tamponade.").flags if flag.kind == "critical"]


def test_the_samples_show_each_kind_of_flag_and_a_clean_report(readroom):
    report, reference = (readroom.audit((SAMPLES / f"echo-{name}.txt").read_text()) for name in ("report", "reference"))
    assert {flag.kind for flag in report.flags} == {"conflict", "implausible", "critical", "missing"}
    assert (reference.flags, reference.quality) == ((), 100)
    assert report.quality_without([flag.key for flag in report.flags]) == 100


def test_points_add_up_even_when_faults_exceed_full_marks(readroom):
    audit = readroom.audit(" ".join(f"TAPSE {number} cm." for number in range(11, 30)))
    assert (audit.quality, sum(flag.points for flag in audit.flags)) == (0, 100)


def marked(text, *spans, relations=()):
    entities = tuple(
        Entity(words, label, text.index(words), text.index(words) + len(words), words, origin=MODEL)
        for words, label in spans
    )
    return Document("d", text, entities, tuple(relations))


GRAPH = marked(
    "Normal LV function. LVEF and RVEF: 25%. Thrombus.",
    *[("Normal", "OBS-DP"), ("function", "MEAS"), ("LVEF", "MEAS"), ("RVEF", "MEAS"), ("25%", "MEAS")],
    ("Thrombus", "OBS-DP"),
)


def test_a_persons_corrections_decide():
    assert [m.quantity for m in audit_graph(GRAPH).measurements] == ["rvef"]
    linked = replace(GRAPH, relations=(Relation("Gauge", "25%", "LVEF", PERSON),))
    assert faults(audit_graph(linked)) == {"number_vs_grade.lv_systolic_dysfunction"}
    denied = replace(GRAPH.entities[-1], label="OBS-DA", origin=PERSON)
    audit = audit_graph(replace(GRAPH, entities=(*GRAPH.entities[:4], denied)))
    assert (audit.measurements, audit.findings[-1].grade, audit.findings[-1].made_by) == ((), "none", PERSON)


def test_a_flags_key_outlives_the_entities_ids(readroom):
    audit = readroom.audit("Normal LV systolic function. EF 25%.")
    renamed = Document("d", audit.text, tuple(replace(entity, id=f"x{entity.id}") for entity in audit.entities))
    assert [flag.key for flag in audit_graph(renamed).flags] == [flag.key for flag in audit.flags]


WORDS = """LVEF 55% 0 4.5 cm mmHg 12-15 < mild to severe no MR AS aortic valve mean peak gradient stenosis and / ( ) , .
    : + previously from LV normal dilated LVIDd LVIDs between Conclusion: Indication: echo not well seen 2019 II/IV was
    E/e' or greater septum posterior wall hypertrophy thrombus hypokinesis apical function LVEDV İ
    | | twenty one point hundred plus now MRI (cm) or Result Normal tr sorry""".split()
labelled = st.tuples(st.sampled_from([*WORDS, "\n"]), st.sampled_from(["", "ANAT", "MEAS", "MEAS", "OBS-DP", "OBS-DA"]))
links = st.tuples(st.sampled_from(["Gauge", "Modify", "Located at"]), st.integers(0, 40), st.integers(0, 40))


@st.composite
def jumbles(draw):
    text, entities = "The heart. ", []
    for word, label in draw(st.lists(labelled, min_size=10, max_size=50)):
        origin = draw(st.sampled_from([MODEL, PERSON]))
        entities += [Entity(str(len(text)), label, len(text), len(text) + len(word), word, {}, origin)] if label else []
        text += word + " "
    ends = [(kind, a, b) for kind, a, b in draw(st.lists(links, max_size=20)) if max(a, b) < len(entities)]
    return Document("d", text, tuple(entities), tuple(Relation(k, entities[a].id, entities[b].id) for k, a, b in ends))


@given(jumbles(), jumbles())
def test_any_graph_gives_a_coherent_audit_and_comparison(graph, other):
    other = add_missed_entities(other)
    with suppress(InputError):
        audit = audit_graph(graph)
        assert 0 <= audit.quality == 100 - sum(flag.points for flag in audit.flags)
        assert len({flag.key for flag in audit.flags}) == len(audit.flags)
        assert {item.entity for item in (*audit.measurements, *audit.findings)} <= graph.entities_by_id().keys()
        json.dumps(audit.to_json(), allow_nan=False)
        assert 0 <= compare_graphs(graph, other).clinical_score <= 1
        same = compare_graphs(graph, graph)
        assert (same.clinical_score, same.differences) == (1, ())
