import pytest

from readroom.api import InputError
from readroom.echo.comparison import compare_graphs
from readroom.job import Job

REST = " The right ventricle is normal in size."


@pytest.mark.parametrize(
    ("reference", "candidate"),
    [
        ("Aortic root 34 mm.", "The aortic root measures 3.4 cm."),
        ("LVEF 60%.", "Left ventricular ejection fraction is 61%."),
        ("Mild mitral insufficiency. Trivial TR.", "Trace tricuspid regurgitation. Mild MR."),
        ("Mild left atrial enlargement.", "The left atrium is slightly dilated."),
        ("The left ventricle is not dilated.", "Normal left ventricular size."),
    ],
)
def test_rewording_costs_nothing(readroom, reference, candidate):
    comparison = readroom.compare(reference + REST, candidate + REST)
    assert (comparison.clinical_score, comparison.differences) == (1, ())


@pytest.mark.parametrize(
    ("reference", "candidate", "message"),
    [
        ("LVEF 60%.", "LVEF 35%.", "LVEF 60% (normal) became 35% (moderately reduced)"),
        ("EF >55%.", "EF >30%.", "LVEF over 55% (normal) became over 30% (moderately reduced)"),
        ("Mild MR.", "Severe MR.", "Mild mitral regurgitation became severe mitral regurgitation"),
        ("No LV thrombus.", "LV thrombus.", "No thrombus (LV) became thrombus (LV)"),
        ("Dilated left atrium.", "Dilated right atrium.", "LA dilation became RA dilation: another side or valve"),
        ("Inferior akinesis.", "Anterior akinesis.", "Akinesis (inferior) became akinesis (anterior)"),
        ("Normal mitral valve.", "Abnormal mitral valve.", "Normal mitral valve became abnormal mitral valve"),
        ("EF 35%, previously 55%.", "EF 35%, previously 25%.", "Earlier LVEF 55% became 25%"),
        ("Severe aortic stenosis.", "", "Severe aortic stenosis is left out"),
        ("", "Large pericardial effusion.", "Severe pericardial effusion is added"),
    ],
)
def test_a_harmful_change_is_named(readroom, reference, candidate, message):
    comparison = readroom.compare(reference + REST, candidate + REST)
    (difference,) = comparison.differences
    assert (difference.significant, difference.message) == (True, message)
    assert (bool(difference.reference), bool(difference.candidate)) == (bool(reference), bool(candidate))
    assert comparison.clinical_score < 0.7


def test_the_score_falls_with_the_share_of_statements_made_wrong(readroom):
    right = ["LVEF 60%.", "Mild mitral and tricuspid regurgitation.", "TAPSE 22 mm.", "Mild aortic stenosis."]
    wrong = ["LVEF 30%.", "Severe mitral and tricuspid regurgitation.", "TAPSE 9 mm.", "Severe aortic stenosis."]
    scores = [readroom.compare(" ".join(right), " ".join(wrong[:n] + right[n:])).clinical_score for n in range(5)]
    assert scores == pytest.approx([1, 0.75, 0.5, 0.25, 0])


def test_leaving_out_a_normal_finding_is_minor(readroom):
    comparison = readroom.compare("Mild MR." + REST, "Mild MR.")
    assert [item.significant for item in comparison.differences] == [False]
    assert 0.7 < comparison.clinical_score < 1


def test_what_an_over_read_does_not_restate_is_no_difference(readroom):
    report, again = "Moderate MR. Mild TR. Dilated left atrium. LVEF 45%.", "Severe MR. Small pericardial effusion."
    graphs = readroom.extract(Job.AUDIT, [again, report])
    told = compare_graphs(*graphs, over_read=True)
    assert [one.message for one in told.differences] == [
        "Severe mitral regurgitation became moderate mitral regurgitation",
        "Mild pericardial effusion is left out",
    ]
    assert len(compare_graphs(*graphs).differences) == 5
    assert len(readroom.compare(report, f"Second read:\n{again}").differences) == 2


@pytest.mark.parametrize(
    ("over_read", "agrees"),
    [
        ("I agree with the findings. No discrepancy.", True),
        ("Agree, but there is a mild paravalvular leak.", False),
        ("Agree.", True),
        ("I do not agree.", False),
    ],
)
def test_an_over_read_with_no_result_agrees_only_if_it_says_so(readroom, over_read, agrees):
    comparison = readroom.compare(f"Over-read: {over_read}", "Tissue AVR, well seated. LVEF 60%.")
    assert comparison.clinical_score == agrees
    assert [one.significant for one in comparison.differences] == [True] * (not agrees)


def test_a_candidate_about_nothing_scores_zero_but_another_language_is_refused(readroom):
    assert readroom.compare("Severe MR. LVEF 30%.", "The weather was fine.").clinical_score == 0
    with pytest.raises(InputError, match=r"Reference: .*another test"):
        readroom.compare("Chest X-ray: the heart is normal in size. The lungs are clear.", "Mild MR.")
    with pytest.raises(InputError, match=r"Reference: .*not in English"):
        readroom.compare("Insuffisance mitrale modérée.", "Moderate MR.")


@pytest.mark.parametrize(
    ("over_read", "significant"),
    [("Rest EF 55%. Anterior hypokinesis after exercise.", 0), ("Anterior hypokinesis.", 0), ("EF 35% at rest.", 1)],
)
def test_rest_is_not_compared_with_stress(readroom, over_read, significant):
    report = (
        "Stress echo.\nRest echo: LVEF 55%. Normal wall motion.\nPost-exercise echo: LVEF 45%. Anterior hypokinesis."
    )
    differences = readroom.compare(f"Over-read: {over_read}", report).differences
    assert sum(difference.significant for difference in differences) == significant
