import pytest

from readroom.api import Document, InputError


@pytest.mark.parametrize(
    ("text", "expected"),
    [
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
    ],
)
def test_findings(readroom, text, expected):
    findings = [f for f in readroom.audit(text).findings if f.name.endswith(("regurgitation", "stenosis", "effusion"))]
    assert sorted((f.name, f.grade) for f in findings) == sorted(expected.items())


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
