"""`readroom train` and `readroom evaluate`, for each job."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from readroom.errors import InputError
from readroom.job import Job
from readroom.runtime.pack import Pack
from readroom.training.chest.evaluate import evaluate_chest
from readroom.training.chest.train import train_chest
from readroom.training.echo import labelled as echo_corpus
from readroom.training.echo.evaluate_audit import evaluate_audit
from readroom.training.echo.recipe import RECIPE as ECHO_RECIPE
from readroom.training.extraction.distilling import distil_extractor
from readroom.training.extraction.evaluate import evaluate_extractor, joint_scores, score_documents
from readroom.training.extraction.recipe import Corpus, Recipe
from readroom.training.extraction.studies import cross_validate, size_curve
from readroom.training.extraction.train import train_extractor
from readroom.training.japanese import labelled as japanese_corpus
from readroom.training.japanese.recipe import recipe as japanese_recipe
from readroom.training.request import Request
from readroom.workstation import Readroom

Scores = dict[str, Any]


def train(request: Request, keep_checkpoints: bool = False) -> Scores | None:
    """Write the pack, with its scores in its manifest.

    The main process returns them. Continuing from a pack adds `before_and_after`.
    """
    _claim_checkpoints(request)
    if request.job == Job.DRAFT:
        train_chest(request)
    elif request.teacher and request.parent_pack:
        distil_extractor(request, *_extractor_data(request.job, request.data), request.parent_pack)
    else:
        train_extractor(request, *_extractor_data(request.job, request.data))
    if not request.trainer.accelerator.is_main_process:
        return None
    scores = evaluate(request.job, request.data, request.out, "cpu")
    msgspec.structs.replace(Pack.open(request.job, request.out).manifest, scores=scores).save(request.out)
    if request.parent_pack:
        before = evaluate(request.job, request.data, request.parent_pack.folder, "cpu")
        scores["before_and_after"] = _before_and_after(_headline(request.job, before), _headline(request.job, scores))
    if not keep_checkpoints:
        shutil.rmtree(request.checkpoints)
    return scores


def evaluate(job: Job, data: Path, pack: Path | None, device: str) -> Scores:
    readroom = Readroom(device, {job: pack})
    if job == Job.DRAFT:
        scores = evaluate_chest(readroom, data)
        if ablation := readroom.pack(job).manifest.training.get("ablation"):
            scores["ablation_in_training"] = ablation
        return _rounded(scores)
    _, corpus = _extractor_data(job, data)
    scores = evaluate_extractor(readroom, job, corpus)
    if job == Job.AUDIT and (second := echo_corpus.read_second_pass(data)):
        first = [document for documents in corpus.tests.values() for document in documents]
        scores["second_labelling"] = score_documents(first, [second[document.id] for document in first])
        scores["audit"] = evaluate_audit(readroom, data)
    return _rounded(scores)


def study(request: Request, folds: int | None, curve: bool) -> Scores:
    """Scores of the recipe, not of one pack. `request.out` keeps each run, so that the study can resume."""
    if request.job == Job.DRAFT:
        raise InputError("--folds and --curve are for echo and japanese.", code="invalid_option")
    recipe, corpus = _extractor_data(request.job, request.data)
    # The bundled pack has seen most of its own corpus, so by default a study starts from that pack's encoder.
    request = replace(request, base=request.base or recipe.base)
    _claim_checkpoints(request, folds)
    scores = {"cross_validation": cross_validate(request, recipe, corpus, folds)} if folds else {}
    if curve:
        scores["training_size"] = size_curve(request, recipe, corpus)
    shutil.rmtree(request.out)
    shutil.rmtree(request.checkpoints)
    return _rounded(scores)


def _extractor_data(job: Job, data: Path) -> tuple[Recipe, Corpus]:
    if job == Job.AUDIT:
        return ECHO_RECIPE, echo_corpus.read_corpus(data)
    return japanese_recipe(data), japanese_corpus.read_corpus(data)


def _headline(job: Job, scores: Scores) -> dict[str, float]:
    if job == Job.DRAFT:
        return {name: found["value"] for name, found in next(iter(scores.values()))["headline"].items()}
    return {f"{name} {measure}": f1 for name, row in joint_scores(scores).items() for measure, f1 in row.items()}


def _before_and_after(before: dict[str, float], after: dict[str, float]) -> Scores:
    return {measure: {"before": before[measure], "after": after[measure]} for measure in after}


def _rounded(scores: Scores) -> Scores:
    rounded: Scores = json.loads(json.dumps(scores), parse_float=lambda number: round(float(number), 4))
    return rounded


def _claim_checkpoints(request: Request, *more_settings: object) -> None:
    """Resume only the same run, and never write over a pack that another run made."""
    record = request.checkpoints / "request.json"
    options = (
        request.seed,
        request.epochs,
        request.base,
        request.layers,
        request.width,
        str(request.teacher),
        *more_settings,
    )
    settings = json.dumps([request.job, str(request.data.resolve()), *options])
    if not request.data.exists():
        raise InputError("{path} does not exist.", code="not_found", path=request.data)
    if record.exists() and record.read_text("utf-8") != settings:
        raise InputError(
            "{path} is from a run with other settings. Delete it, or choose another --out.",
            code="already_exists",
            path=request.checkpoints,
        )
    if not record.exists() and request.out.exists() and (request.out.is_file() or any(request.out.iterdir())):
        raise InputError(
            "{path} already exists. Delete it, or choose another --out.", code="already_exists", path=request.out
        )
    request.trainer.accelerator.wait_for_everyone()
    if request.trainer.accelerator.is_main_process:
        request.checkpoints.mkdir(parents=True, exist_ok=True)
        record.write_text(settings, "utf-8")
