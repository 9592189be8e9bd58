"""How far the audit and the comparison agree with model-labelled keys, and how the scores fall with corruption."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import correlation, fmean, linear_regression

from readroom.document import Document
from readroom.echo.audit import CONFLICT, IMPLAUSIBLE, Audit
from readroom.echo.comparison import Comparison, compare_graphs
from readroom.job import Job
from readroom.training.corpora import corpus_file
from readroom.training.echo.audit_keys import Key, read_keys
from readroom.training.echo.corruption import KEY_FACTS, NUMBERS, SIDES, corrupt
from readroom.training.echo.full_reports import Scores, agreement, audit_or_nothing, score_full_reports
from readroom.workstation import Readroom

# What the passages' keys label.
QUANTITIES = set(
    """lvef gls lvidd lvids ivsd pwd la_diameter aortic_root ascending_aorta tapse ivc_diameter lavi rvsp rap
    av_peak_gradient av_mean_gradient mv_mean_gradient tr_vmax av_vmax ava mva e_e_prime""".split()
)
FINDINGS = ("_regurgitation", "_stenosis", "pericardial_effusion")
SHARES, ERROR_SHARES = (0.25, 0.5, 1.0), (0, 0.5, 0.75, 1.0)
FEWEST_KEY_FACTS = 4
SEED = 0


def evaluate_audit(readroom: Readroom, data: Path, split: str = "test") -> Scores:
    keys = read_keys(data, split)
    graphs = readroom.extract(Job.AUDIT, [key.text for key in keys])
    audits = [audit_or_nothing(graph) for graph in graphs]
    sound = [audit for key, audit in zip(keys, audits, strict=True) if key.sound]
    return {
        "records": len(keys),
        "full_reports": score_full_reports(readroom, corpus_file("echo/blind_reports.jsonl")),
        **_readings(keys, audits),
        "planted_errors": _planted(readroom, keys, audits),
        "sound_reports": {
            "count": len(sound),
            "with_false_conflict": fmean(any(flag.kind == CONFLICT for flag in audit.flags) for audit in sound),
        },
        "comparison": _edits(readroom, keys, graphs),
        "corruption": {
            "sides": _by_share(readroom, graphs, SIDES),
            "numbers": _by_share(readroom, graphs, NUMBERS),
            "error_ratio": _against_error_ratio(readroom, graphs),
        },
    }


def _readings(keys: list[Key], audits: list[Audit]) -> Scores:
    values = [{(m.quantity, m.low, m.high) for m in audit.measurements if m.quantity in QUANTITIES} for audit in audits]
    grades = [{(f.name, f.grade) for f in audit.findings if f.name.endswith(FINDINGS)} for audit in audits]
    findings = agreement([key.findings for key in keys], grades)
    return {
        "measurements": agreement([key.measurements for key in keys], values),
        "grades": {"count": findings["count"], "accuracy": findings["recall"], "precision": findings["precision"]},
    }


def _planted(readroom: Readroom, keys: list[Key], audits: list[Audit]) -> Scores:
    """An error is caught if it breaks a rule that the original does not."""
    pairs = zip(keys, audits, strict=True)
    cases = [(edit, audit) for key, audit in pairs for edit in key.edits if edit.kind == "planted"]
    caught = defaultdict(list)
    for (edit, original), graph in zip(cases, readroom.extract(Job.AUDIT, [e.text for e, _ in cases]), strict=True):
        caught[edit.type].append(bool(_faults(audit_or_nothing(graph)) - _faults(original)))
    every = [outcome for outcomes in caught.values() for outcome in outcomes]
    return {"count": len(every), "caught": fmean(every), "by_type": {name: fmean(o) for name, o in caught.items()}}


def _faults(audit: Audit) -> set[str]:
    return {flag.rule for flag in audit.flags if flag.kind in (CONFLICT, IMPLAUSIBLE)}


def _edits(readroom: Readroom, keys: list[Key], graphs: list[Document]) -> Scores:
    pairs = list(zip(keys, graphs, strict=True))
    harmful, harmless = (
        _compare(readroom, [(graph, edit.text) for key, graph in pairs for edit in key.edits if edit.kind == kind])
        for kind in ("harmful", "harmless")
    )
    lower, higher = _columns(harmful), _columns(harmless)
    return {
        "harmful": len(harmful),
        "harmless": len(harmless),
        "auc": {name: fmean((a < b) + (a == b) / 2 for a in lower[name] for b in higher[name]) for name in lower},
        "harmful_named": fmean(any(item.significant for item in one.differences) for one in harmful),
        "harmless_named": fmean(any(item.significant for item in one.differences) for one in harmless),
    }


def _by_share(readroom: Readroom, graphs: list[Document], pattern: re.Pattern[str]) -> Scores:
    rng = random.Random(SEED)
    graphs = [graph for graph in graphs if graph.entities and pattern.search(graph.text)]
    scores: Scores = {"records": len(graphs)}
    for share in SHARES:
        comparisons = _compare(readroom, [(graph, corrupt(graph.text, pattern, share, rng)[0]) for graph in graphs])
        scores[f"{share:.0%}"] = {name: fmean(column) for name, column in _columns(comparisons).items()}
    return scores


def _against_error_ratio(readroom: Readroom, graphs: list[Document]) -> Scores:
    """The paper's experts counted the errors. Here the count is known."""
    rng = random.Random(SEED)
    graphs = [graph for graph in graphs if graph.entities and len(KEY_FACTS.findall(graph.text)) >= FEWEST_KEY_FACTS]
    cases = [(graph, *corrupt(graph.text, KEY_FACTS, share, rng)) for graph in graphs for share in ERROR_SHARES]
    ratios = [ratio for _, _, ratio in cases]
    columns = _columns(_compare(readroom, [(graph, text) for graph, text, _ in cases]))
    return {"records": len(graphs)} | {
        name: {
            "r_squared": correlation(ratios, column) ** 2,
            "slope": linear_regression(ratios, column).slope,
            "spearman": correlation(_ranks(ratios), _ranks(column)),
        }
        for name, column in columns.items()
    }


def _ranks(values: list[float]) -> list[float]:
    return [sum((other < value) + (other == value) / 2 for other in values) for value in values]


def _compare(readroom: Readroom, pairs: list[tuple[Document, str]]) -> list[Comparison]:
    candidates = readroom.extract(Job.AUDIT, [text for _, text in pairs])
    return [compare_graphs(reference, candidate) for (reference, _), candidate in zip(pairs, candidates, strict=True)]


def _columns(comparisons: Iterable[Comparison]) -> dict[str, list[float]]:
    columns = defaultdict(list)
    for comparison in comparisons:
        columns["clinical_score"].append(comparison.clinical_score)
        columns["echograph_f1"].append(comparison.echograph_f1)
        for form, value in comparison.radgraph_f1.items():
            columns[f"radgraph_{form}"].append(value)
    return columns
