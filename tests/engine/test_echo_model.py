"""What the reader's model decides, and the limits of its say."""

from dataclasses import replace

import numpy as np
import pytest

from readroom.document import PERSON, Document, Entity, Relation
from readroom.echo.auditor import audit_graph
from readroom.echo.checks.run import check_report
from readroom.echo.guidelines import Guidelines
from readroom.echo.missed_entities import add_missed_entities
from readroom.echo.reading import report
from readroom.echo.reading.features import features_of
from readroom.echo.reading.model import bundled_model
from readroom.job import Job
from readroom.training.corpora import corpus_file
from readroom.training.records import read_records


def read(audit):
    return {one.quantity: one.low for one in audit.measurements} | {one.name: one.grade for one in audit.findings}


def conflicts(audit):
    return [flag.rule for flag in audit.flags if flag.kind == "conflict"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("LVEF 60%. Grade II dysfunction.", {"lvef": 60, "diastolic_dysfunction": "moderate"}),
        (
            "The right ventricle is dilated. Systolic function is moderately impaired.",
            {"rv_dilation": "present", "rv_systolic_dysfunction": "moderate"},
        ),
        (
            "The aortic valve is trileaflet. Peak velocity 3.4 m/s, for a peak gradient of 46 and a mean of 27 mmHg.",
            {"bicuspid": "none", "av_vmax": 3.4, "av_peak_gradient": 46, "av_mean_gradient": 27},
        ),
        ("Mild MR. The pulmonic valve is thin. Peak gradient 12 mmHg.", {"mitral_regurgitation": "mild"}),
    ],
)
def test_a_site_or_quantity_comes_from_its_context(readroom, text, expected):
    assert read(readroom.audit(text)) == expected


@pytest.mark.parametrize("finding", ["Grade III diastolic dysfunction", "Cardiac tamponade", "Patent foramen ovale"])
def test_a_finding_that_needs_no_site_is_not_doubted_for_lacking_one(readroom, finding):
    (graph,) = readroom.extract(Job.AUDIT, [f"LVEF 60%. {finding}."])
    assert report.read_report(graph, Guidelines.load()).statements[0].is_sure


def test_each_fact_says_who_read_it(readroom):
    (graph,) = readroom.extract(Job.AUDIT, ["Left atrium: Mildly dilated, with a volume index of 38 mL/m2."])
    audits = audit_graph(graph), check_report(graph, Guidelines.load(), rules_only=True)
    by_model, by_rules = ([one.made_by for one in (*audit.measurements, *audit.findings)] for audit in audits)
    assert by_model == ["model", "model"] and [one[:5] for one in by_rules] == ["rule:", "rule:"]


@pytest.fixture
def naming_everything(monkeypatch):
    """Swaps in a network that takes every number for one quantity."""

    def swap(quantity, share):
        model = bundled_model()

        def network(features):
            quantities, *others = model.network(features=features)
            quantities = np.zeros_like(quantities)
            quantities[:, model.outputs.quantities.index(quantity)] = share
            return quantities, *others

        monkeypatch.setattr(report, "bundled_model", lambda: replace(model, network=network))

    return swap


@pytest.mark.parametrize(
    ("share", "name", "is_flagged"), [(0.99, "lvef", True), (0.7, "lvef", False), (0.4, "rvef", False)]
)
def test_a_conflict_needs_the_models_confidence(naming_everything, share, name, is_flagged):
    naming_everything("lvef", share)
    graph = add_missed_entities(Document("d", "Normal LV systolic function. The RVEF is 25%."), rules_only=True)
    audit = audit_graph(graph)
    assert ([one.quantity for one in audit.measurements], bool(conflicts(audit))) == ([name], is_flagged)


def test_the_model_names_no_label_with_a_word_that_it_has_never_met(naming_everything):
    naming_everything("aortic_root", 1)
    audit = audit_graph(add_missed_entities(Document("d", "Aortic root   3.1 cm\nZorble   2.9 cm")))
    assert (read(audit), [row.label for row in audit.unread]) == ({"aortic_root": 31}, ["Zorble"])


def test_the_model_never_overrules_a_person(naming_everything):
    naming_everything("lvef", 1)
    entities = Entity("a", "MEAS", 4, 8, "RVEF"), Entity("b", "MEAS", 12, 15, "25%")
    audit = audit_graph(Document("d", "The RVEF is 25%.", entities, (Relation("Gauge", "b", "a", PERSON),)))
    assert [(one.quantity, one.made_by) for one in audit.measurements] == [("rvef", PERSON)]


def test_the_model_is_not_shown_a_numbers_figures():
    right, wrong = (f"The mean gradient is {figure} mmHg." for figure in (45, 450))
    seen = [list(features_of(text, report.read_terms(Document("d", text)))) for text in (right, wrong)]
    assert seen[0] == seen[1]


def test_a_stored_graph_is_audited_just_as_a_fresh_one(readroom):
    texts = [row["text"] for row in read_records(corpus_file("echo/development_reports.jsonl"))][::3]
    for graph in [*readroom.extract(Job.AUDIT, texts), *(add_missed_entities(Document("d", text)) for text in texts)]:
        assert audit_graph(graph) == audit_graph(replace(graph))
