"""Scores of a chest pack on the test splits, measured through the same path that users run."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import f1_score, recall_score, roc_auc_score
from tqdm import tqdm

from readroom.chest.completion import disagreements
from readroom.chest.draft import Draft
from readroom.chest.observations import FINDINGS, OBSERVATIONS
from readroom.errors import InputError
from readroom.training.chest.auc import mean, observation_aucs, truth_table
from readroom.training.chest.corpus import Case, in_split
from readroom.training.chest.data_folder import read_chest_data
from readroom.training.chest.text_scores import LearnedLabeller, label_scores, rule_labels, wording_scores
from readroom.workstation import Readroom

NIH_HEADLINE = ("cardiomegaly", "pleural_effusion", "atelectasis", "pneumothorax")
CONSTANT_REPORT = (
    "No acute cardiopulmonary abnormality. The heart is normal in size. The mediastinum is unremarkable. "
    "The lungs are clear. There is no pleural effusion or pneumothorax."
)
RESAMPLES = 200
CALIBRATION_EDGES = (0.02, 0.05, 0.1, 0.2, 0.5)

Drafts = Sequence[Draft | None]
"""None for a study that was refused."""


def evaluate_chest(readroom: Readroom, folder: Path) -> dict[str, Any]:
    data = read_chest_data(folder)
    studies, films, others = (in_split(cases, "test") for cases in (data.studies, data.nih, data.not_chest))
    if not studies:
        raise InputError('No study is held out. Mark some with "split": "test".')
    drafts, film_drafts, other_drafts = (_draft_all(readroom, cases) for cases in (studies, films, others))
    scores = {studies[0].source: _report_scores(studies, drafts, in_split(data.studies, "train"))}
    if films:
        scores["nih"] = _film_scores(films, film_drafts)
    scores["refused"] = {"chest": mean(draft is None for draft in [*drafts, *film_drafts])}
    if others:
        scores["refused"] |= {"not_chest_films": len(others), "not_chest": mean(d is None for d in other_drafts)}
    return scores


def _draft_all(readroom: Readroom, cases: Sequence[Case]) -> Drafts:
    def draft(case: Case) -> Draft | None:
        try:
            return readroom.draft(case.study)
        except InputError:
            return None

    return [draft(case) for case in tqdm(cases, "evaluating")]


def _probabilities(drafts: Drafts) -> NDArray[np.float64]:
    """A refused study scores zero throughout, so refusing never helps."""
    return np.array([[d.observations[name].probability if d else 0.0 for name in OBSERVATIONS] for d in drafts])


def _report_scores(cases: list[Case], drafts: Drafts, training: list[Case]) -> dict[str, Any]:
    truth, probabilities = truth_table(cases), _probabilities(drafts)
    references = [f"{case.impression} {case.findings}" for case in cases]
    texts = {
        "drafted": [f"{draft.impression} {draft.findings}" if draft else "" for draft in drafts],
        "constant": [CONSTANT_REPORT] * len(cases),
        "radiologist": references,
    }
    labels, aucs = rule_labels(texts["drafted"]), observation_aucs(cases, probabilities)
    measures: dict[str, Callable[[Any], float]] = {
        "macro_auc": lambda rows: _macro_auc(truth[rows], probabilities[rows], aucs),
        "micro_auc": lambda rows: roc_auc_score(truth[rows].ravel(), probabilities[rows].ravel()),
        "macro_f1": lambda rows: f1_score(truth[rows], labels[rows], average="macro", zero_division=0),
        "micro_f1": lambda rows: f1_score(truth[rows], labels[rows], average="micro", zero_division=0),
    }
    sensitivities, f1s = (score(truth, labels, average=None, zero_division=0) for score in (recall_score, f1_score))
    learned = LearnedLabeller(training or cases)
    return {
        "studies": len(cases),
        "headline": {name: _with_interval(measure, len(cases)) for name, measure in measures.items()},
        "text_matches_checklist": mean(
            not disagreements(d.findings, d.impression, d.observations) for d in drafts if d
        ),
        "read_by_rule": _by_measure({name: label_scores(truth, rule_labels(text)) for name, text in texts.items()}),
        "read_by_learned_labeller": _by_measure({name: label_scores(truth, learned(t)) for name, t in texts.items()}),
        "wording": _by_measure({name: wording_scores(texts[name], references) for name in ("drafted", "constant")}),
        "observations": {
            name: {
                "cases": int(truth[:, column].sum()),
                "expected": float(probabilities[:, column].sum()),
                "auc": aucs.get(name),
                "sensitivity": float(sensitivities[column]),
                "text_f1": float(f1s[column]),
            }
            for column, name in enumerate(OBSERVATIONS)
        },
        "calibration": _calibration(truth[:, 1:].ravel(), probabilities[:, 1:].ravel()),
        "safety": _safety(cases, drafts),
    }


def _film_scores(cases: list[Case], drafts: Drafts) -> dict[str, Any]:
    truth, probabilities = truth_table(cases), _probabilities(drafts)
    aucs = observation_aucs(cases, probabilities)
    headline = [name for name in NIH_HEADLINE if name in aucs]
    hits: dict[str, list[bool]] = {"all": []}
    for case, draft in zip(cases, drafts, strict=True):
        maps = draft.reading.heat_maps[0] if draft else None
        for name in sorted({box.observation for box in case.boxes}):
            hit = any(maps and box.holds(*maps.peak(name)) for box in case.boxes if box.observation == name)
            hits["all"].append(hit)
            hits.setdefault(name, []).append(hit)
    return {
        "films": len(cases),
        "mean_auc": _with_interval(lambda rows: _macro_auc(truth[rows], probabilities[rows], headline), len(cases)),
        "auc": aucs,
        "heat_map_peak_in_box": {name: {"boxes": len(found), "share": mean(found)} for name, found in hits.items()},
        "safety": _safety(cases, drafts),
    }


def _macro_auc(truth: NDArray[np.bool_], probabilities: NDArray[np.float64], names: Any) -> float:
    columns = [column for column in map(OBSERVATIONS.index, names) if 0 < truth[:, column].sum() < len(truth)]
    return mean(roc_auc_score(truth[:, column], probabilities[:, column]) for column in columns)


def _with_interval(measure: Callable[[Any], float], count: int) -> dict[str, float]:
    """The 95% bootstrap interval, over studies."""
    resamples = np.random.default_rng(0).integers(count, size=(RESAMPLES, count))
    low, high = np.percentile([measure(rows) for rows in resamples], (2.5, 97.5))
    return {"value": float(measure(np.arange(count))), "low": float(low), "high": float(high)}


def _by_measure(scores: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
    return {measure: {text: found[measure] for text, found in scores.items()} for measure in scores["drafted"]}


def _calibration(truth: NDArray[np.bool_], probabilities: NDArray[np.float64]) -> dict[str, dict[str, float]]:
    bands = np.digitize(probabilities, CALIBRATION_EDGES)
    return {
        f"from {edge:.0%}": {
            "count": int(inside.sum()),
            "predicted": mean(probabilities[inside]),
            "observed": mean(truth[inside].tolist()),
        }
        for band, edge in enumerate((0, *CALIBRATION_EDGES))
        for inside in [bands == band]
    }


def _safety(cases: list[Case], drafts: Drafts) -> dict[str, float]:
    """True findings that a draft denies with no field to confirm, and sides that contradict the codes."""
    pairs = [(case, draft.observations) for case, draft in zip(cases, drafts, strict=True) if draft]
    true = [listed[name] for case, listed in pairs for name in FINDINGS if name in case.labels]
    sided = [
        {f"{name}/left", f"{name}/right"} & case.labels == {f"{name}/{listed[name].side}"}
        for case, listed in pairs
        for name in FINDINGS
        if listed[name].side and {f"{name}/left", f"{name}/right"} & case.labels
    ]
    return {
        "true_findings": len(true),
        "denied_without_field": sum(item.state == "absent" and not item.needs_confirming for item in true),
        "sides_stated": len(sided),
        "sides_right": sum(sided),
    }
