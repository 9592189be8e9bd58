"""The bundled packs, scored again on their test splits."""

import pytest

from readroom.api import Job
from readroom.runtime.pack import Pack
from readroom.training import jobs

# Every figure of accuracy in the README has a bound here, a few points from its value.
FLOORS = {
    Job.DRAFT: {
        "openi.headline.macro_auc.value": 0.80,
        "openi.headline.macro_f1.value": 0.25,
        "all_clear.openi_normal.value": 0.78,
        "all_clear.nih_normal.value": 0.37,
        "all_clear.shenzhen_normal.value": 0.82,
        "air_space_named.hannover_intensive_care.value": 0.9,
        "air_space_named.nih_marked_opacity.value": 0.9,
        "places.that_side_right.value": 0.85,
        "guard.other_refused.value": 0.97,
    },
    Job.AUDIT: {
        "english.entities.all.f1": 0.89,
        "translated.entities.all.f1": 0.90,
        "translated.relations.all.f1": 0.83,
        "audit.measurements.f1": 0.89,
        "audit.planted_errors.caught": 0.88,
        "audit.full_reports.measurements.f1": 0.96,
        "audit.full_reports.grades_right.share": 0.94,
        "audit.full_reports.errors_flagged.share": 0.90,
    },
    Job.ANNOTATE: {
        "case_reports.entities.all.f1": 0.78,
        "case_reports.with_modality.all.f1": 0.75,
        "case_reports.relations.all.f1": 0.61,
        "radiology.entities.all.f1": 0.87,
        "radiology.relations.all.f1": 0.69,
        "model_written_hospital.entities.all.f1": 0.80,
        "model_written_hospital.with_modality.all.f1": 0.76,
        "model_written_hospital.across_lines.all.f1": 0.63,
        "model_written_hospital.document_date.all.f1": 0.70,
    },
}
CEILINGS = {
    Job.DRAFT: {
        "all_clear.hannover_intensive_care.value": 0.03,
        "all_clear.nih_marked_opacity.value": 0.03,
        "all_clear.shenzhen_tuberculosis.value": 0.11,
        "guard.chest_refused.value": 0.005,
        "guard.chest_called_mirrored.value": 0.002,
    },
    Job.AUDIT: {
        "audit.sound_reports.with_false_conflict": 0.05,
        "audit.full_reports.sound_flagged.share": 0.10,
        "audit.full_reports.with_false_critical.share": 0.05,
    },
}


def look_up(scores, path):
    for key in path.split("."):
        scores = scores[key]
    return scores


@pytest.mark.parametrize("job", FLOORS)
def test_a_pack_clears_its_floors_and_scores_what_its_manifest_says(data, job):
    scores = jobs.evaluate(job, data, None, "cpu")
    floors, ceilings = FLOORS[job], CEILINGS.get(job, {})
    found = {path: look_up(scores, path) for path in floors | ceilings}
    assert {
        path: value for path, value in found.items() if not floors.get(path, 0) <= value <= ceilings.get(path, 1)
    } == {}
    # Processors round floating-point sums differently.
    assert found == pytest.approx({path: look_up(Pack.open(job).manifest.scores, path) for path in found}, abs=0.025)
