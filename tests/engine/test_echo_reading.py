import pytest

from readroom.api import Document, Entity, InputError, audit_graph
from readroom.document import MODEL
from readroom.echo.missed_entities import add_missed_entities


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The left ventricle is normal in size, measuring 4.8 cm at end diastole.", {"lvidd": (48, 48)}),
        ("LVEF 45%, at a ventricular rate of 110. LA:Ao ratio 1.56.", {"lvef": (45, 45)}),
        ("EF 55", {"lvef": (55, 55)}),
        ("The ejection fraction is between 50 and 55%.", {"lvef": (50, 55)}),
        ("LVEF less than 30%. TAPSE 1,7 cm.", {"lvef": (None, 30), "tapse": (17, 17)}),
        ("Left ventricular ejection fraction is 55% or greater.", {"lvef": (55, None)}),
        ("Global longitudinal strain is 14%.", {"gls": (-14, -14)}),
        (
            "Aortic valve area 1.1 sq. cm, gradients 34/20 mmHg, Vmax 290 cm/s.",
            {"ava": (1.1, 1.1), "av_peak_gradient": (34, 34), "av_mean_gradient": (20, 20), "av_vmax": (2.9, 2.9)},
        ),
        (
            "Mild aortic stenosis (mean and peak gradient of 12 and 22 mmHg, respectively).",
            {"av_peak_gradient": (22, 22), "av_mean_gradient": (12, 12)},
        ),
        (
            "Aortic root 3.2, left ventricle is 4.6 in diastole and 2.7 in systole.",
            {"aortic_root": (32, 32), "lvidd": (46, 46), "lvids": (27, 27)},
        ),
        ("LVIDd    4.7 cm    [4.2-5.8]\nIVSd    1.4 cm    [0.6-1.0]", {"lvidd": (47, 47), "ivsd": (14, 14)}),
        ("MITRAL VALVE: Thickened leaflets. Mean gradient 6 mmHg.", {"mv_mean_gradient": (6, 6)}),
        ("Dilated LV (DTD 60 mm), PSAP 45 mmHg.", {"lvidd": (60, 60), "rvsp": (45, 45)}),
        ("PASP 30 mmHg + RAP.", {"tr_gradient": (30, 30)}),
        ("There is a 12 mm vegetation on the aortic root.", {}),
        ("LVEF has decreased from 55% to 35%.", {"lvef": (35, 35)}),
        ("LVEF 35%, previously 55%.", {"lvef": (35, 35)}),
        ("Prior echo showed EF 55%. Today the EF is 30%.", {"lvef": (30, 30)}),
        ("INDICATION: Cardiomyopathy with EF 20%.\nLVEF 60%.", {"lvef": (60, 60)}),
        ("The ejection fraction is fifty-five to sixty percent.", {"lvef": (55, 60)}),
        ("The left atrium measures four point two centimeters.", {"la_diameter": (42, 42)}),
        ("The ejecton fraction is no greater than 20%.", {"lvef": (None, 20)}),
        ("Ejection fraction is 35, excuse me, 55%.", {"lvef": (55, 55)}),
        ("The EF, which was 25% in March, is now 45%.", {"lvef": (45, 45)}),
        ("LVEF 55% by echo and 48% by MRI.", {"lvef": (55, 55)}),
        ("EF 45% (normal range for women is 54-74%).", {"lvef": (45, 45)}),
        ("Mild tricuspid regurgitation with a peak velocity of 2.6 m/s.", {"tr_vmax": (2.6, 2.6)}),
        ("Mitral mean gradient 6 mmHg at a heart rate of 80.", {"mv_mean_gradient": (6, 6)}),
        ("LVID(D): 4.9 cm  LVID(S): 3.0 cm", {"lvidd": (49, 49), "lvids": (30, 30)}),
        ("Mild hypertrophy (SIV 12 mm, PP 11 mm).", {"ivsd": (12, 12), "pwd": (11, 11)}),
    ],
)
def test_measurements(readroom, text, expected):
    audit = readroom.audit(text)
    assert [(m.quantity, (m.low, m.high)) for m in audit.measurements if m.quantity not in expected] == []
    assert {m.quantity: (m.low, m.high) for m in audit.measurements} == expected
    assert {m.entity for m in audit.measurements} <= audit.entities_by_id().keys()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mild MR.", {"mitral_regurgitation": "mild"}),
        (
            "Mild mitral and moderate tricuspid insufficiency.",
            {"mitral_regurgitation": "mild", "tricuspid_regurgitation": "moderate"},
        ),
        ("Trace MR and TR.", {"mitral_regurgitation": "trace", "tricuspid_regurgitation": "trace"}),
        ("There is no aortic stenosis or regurgitation.", {"aortic_stenosis": "none", "aortic_regurgitation": "none"}),
        ("AORTIC VALVE: Calcified. Moderate to severe stenosis.", {"aortic_stenosis": "moderate-severe"}),
        (
            "Mitral insufficiency grade II/IV. 4+ TR.",
            {"mitral_regurgitation": "moderate", "tricuspid_regurgitation": "severe"},
        ),
        ("Large pericardial effusion. Small left pleural effusion.", {"pericardial_effusion": "severe"}),
        ("There is moderate mitral\nregurgitation, previously mild.", {"mitral_regurgitation": "moderate"}),
        ("Indication: severe aortic stenosis.\nAortic regurgitation is present.", {"aortic_regurgitation": "present"}),
        ("TR Vmax 2.5 m/s.", {}),
        ("There is two plus mitral regurgitation.", {"mitral_regurgitation": "moderate"}),
        ("Mitral regurgitation has progressed from mild to severe.", {"mitral_regurgitation": "severe"}),
        ("The previously seen large pericardial effusion is now small.", {"pericardial_effusion": "mild"}),
        ("Aortic stenosis is mild. Severe TR.", {"aortic_stenosis": "mild", "tricuspid_regurgitation": "severe"}),
        ("Old inferior MI. The mitral valve is normal. Moderate renal insufficiency.", {}),
    ],
)
def test_findings(readroom, text, expected):
    findings = [f for f in readroom.audit(text).findings if f.name.endswith(("regurgitation", "stenosis", "effusion"))]
    assert sorted((f.name, f.grade) for f in findings) == sorted(expected.items())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("AVA .9, RAP 3.", {"ava": 0.9, "rap": 3}),
        ("LVIDd (cm) | 48", {"lvidd": 480}),
        ("Parameter\tNormal\tResult\nLVIDd\t3.5-5.6 cm\t5.1\nEF\t>55%\t60", {"lvidd": 51, "lvef": 60}),
        ("Parameter | Prior | Current\nLVEF | 55% | 35%", {"lvef": 35}),
        ("| LVIDd | LVIDs | EF |\n|---|---|---|\n| 48 | 31 | 62 |", {"lvidd": 48, "lvids": 31, "lvef": 62}),
        (
            "Valve | Stenosis | Regurgitation\nAortic | None | Mild",
            {"aortic_stenosis": "none", "aortic_regurgitation": "mild"},
        ),
        ("Mild MR. No aortic stenosis.", {"mitral_regurgitation": "mild", "aortic_stenosis": "none"}),
        ("Echo: frequent ventricular beats with a daily load of 20%. Surgery for endocarditis was discussed.", {}),
    ],
)
def test_plain_results_are_read_even_from_an_empty_graph(text, expected):
    graph = add_missed_entities(Document("d", text))
    audit = audit_graph(graph)
    assert {m.quantity: m.low for m in audit.measurements} | {f.name: f.grade for f in audit.findings} == expected
    assert add_missed_entities(graph) == graph


def test_a_rule_links_a_missed_number_to_the_models_entity():
    graph = add_missed_entities(
        Document("d", "TAPSE 21 mm. LVEF 60%.", (Entity("T1", "MEAS", 13, 17, "LVEF", {}, MODEL),))
    )
    words = {entity.id: entity.text for entity in graph.entities}
    assert list(words.items()) == [("T1", "TAPSE"), ("T2", "21 mm"), ("T3", "LVEF"), ("T4", "60%")]
    assert [(link.source, link.label, link.target) for link in graph.relations] == [
        ("T2", "Gauge", "T1"),
        ("T4", "Gauge", "T3"),
    ]


@pytest.mark.parametrize(
    ("text", "details", "exam_type"),
    [
        ("Normal LV size. Recommend TEE.", {}, "TTE"),
        ("TRANSOESOPHAGEAL ECHO\nNormal LV size.", {}, "TEE"),
        ("Exercise stress echocardiogram. Normal LV size.", {}, "stress"),
        ("Normal LV size.", {"exam_type": "Transesophageal"}, "TEE"),
    ],
)
def test_exam_type(readroom, text, details, exam_type):
    assert readroom.audit(Document("d", text, details=details)).exam_type == exam_type


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ventrículo izquierdo no dilatado con función sistólica conservada. FEVI 60%.", "not in English"),
        ("Linker Ventrikel normal groß. EF 60%. Keine Mitralinsuffizienz.", "not in English"),
        ("Фракция выброса 60%, митральная регургитация.", "not in English"),
        ("Chest X-ray: the heart is normal in size. The lungs are clear.", "report of another test"),
        ("Shopping list: milk 2%, heart of palm, 1 large pizza, mild salsa, LA Times.", "nothing about the heart"),
        ("The lungs are clear. No pleural effusion or pneumothorax.", "nothing about the heart"),
        (
            "MRI of the knee shows a small joint effusion. Mr. Smith tolerated it as expected.",
            "nothing about the heart",
        ),
    ],
)
def test_other_texts_are_refused(readroom, text, cause):
    with pytest.raises(InputError, match=cause):
        readroom.audit(text)


@pytest.mark.parametrize(
    "text",
    [
        "The scan on Monday showed mild AI. The LV is normal. The root is normal. There is severe AI. The RV is big.",
        "Moderate MR. After the clip was closed, the MR is now trivial.",
        "She has a valve, put in for severe aortic regurgitation. There is no aortic regurgitation.",
        "Severe TR.\nLast year: tricuspid regurgitation mild.",
        "18:10 Small pericardial effusion.\n19:30 Large pericardial effusion.",
        "RVSP 89 mmHg. The RVSP was 54 mmHg eighteen months ago.",
        "Moderate pulmonic stenosis. RVSP 58 mmHg. No pulmonary hypertension.",
        "Tricuspid Valve\n  Peak E-Wave: 52 cm/s    Peak Gradient: 1.08 mmHg",
        "IMPRESSION:\nNo LV thrombus.\nADDENDUM: With contrast there is an LV thrombus.",
    ],
)
def test_results_of_different_times_or_flows_do_not_conflict(readroom, text):
    assert [flag.rule for flag in readroom.audit(text).flags if flag.kind in ("conflict", "implausible")] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pericardial effusion? No\nRV dilation? Yes", {"pericardial_effusion": "none", "rv_dilation": "present"}),
        ("Other: No pericardial effusion.", {"pericardial_effusion": "none"}),
        ("Mild LVH, with a mass of 147 g/m2.", {"lv_hypertrophy": "mild"}),
        ("No LVH. There is lipomatous hypertrophy of the septum.", {"lv_hypertrophy": "none"}),
        ("Normal aortic root, 3.3 cm.", {"aortic_root_dilation": "none"}),
        (
            "Normal LV systolic and diastolic function.",
            {"lv_systolic_dysfunction": "none", "diastolic_dysfunction": "none"},
        ),
        (
            "There was no pericardial effusion, and mitral insufficiency was mild.",
            {"pericardial_effusion": "none", "mitral_regurgitation": "mild"},
        ),
    ],
)
def test_findings_in_forms_and_shared_phrases(readroom, text, expected):
    assert {one.name: one.grade for one in readroom.audit(text).findings} == expected


@pytest.mark.parametrize(
    ("sentence", "is_critical"),
    [
        ("Before implantation there was severe aortic stenosis.", False),
        ("The aortic mean gradient was 52 mmHg prior to surgery.", False),
        ("The study was done before surgery, and showed severe aortic stenosis.", True),
    ],
)
def test_what_was_so_before_an_operation_is_history(readroom, sentence, is_critical):
    audit = readroom.audit(f"The LV is normal. The RV is normal. The IVC is normal. There is no effusion. {sentence}")
    assert any(flag.kind == "critical" for flag in audit.flags) == is_critical
