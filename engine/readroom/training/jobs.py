"""`readroom train` and `readroom evaluate`, for each job."""

import json
import shutil
from pathlib import Path
from typing import Any

from readroom.errors import InputError
from readroom.job import Job
from readroom.runtime.pack import Pack
from readroom.training import japanese
from readroom.training.chest.evaluate import evaluate_chest
from readroom.training.chest.train import train_chest
from readroom.training.echo import labelled
from readroom.training.echo.recipe import RECIPE as ECHO_RECIPE
from readroom.training.export import write_manifest
from readroom.training.extraction.evaluate import evaluate_extractor, score_documents
from readroom.training.extraction.train import train_extractor
from readroom.training.request import Request
from readroom.workstation import Readroom


def train(request: Request, keep_checkpoints: bool = False) -> dict[str, Any] | None:
    """Write the pack, with its scores in its manifest. Returns them in the main process."""
    _claim_checkpoints(request)
    if request.job == Job.DRAFT:
        train_chest(request)
    elif request.job == Job.AUDIT:
        train_extractor(request, ECHO_RECIPE, labelled.read_corpus(request.data))
    else:
        train_extractor(request, japanese.recipe(request.data), japanese.read_corpus(request.data))
    if not request.trainer.accelerator.is_main_process:
        return None
    scores = evaluate(request.job, request.data, request.out, "cpu")
    write_manifest(request.out, Pack.open(request.job, request.out).manifest | {"scores": scores})
    if not keep_checkpoints:
        shutil.rmtree(request.checkpoints)
    return scores


def evaluate(job: Job, data: Path, pack: Path | None, device: str) -> dict[str, Any]:
    readroom = Readroom(device, {job: pack})
    if job == Job.DRAFT:
        scores = evaluate_chest(readroom, data)
    elif job == Job.ANNOTATE:
        scores = evaluate_extractor(readroom, job, japanese.read_corpus(data))
    else:
        corpus = labelled.read_corpus(data)
        scores = evaluate_extractor(readroom, job, corpus)
        if second := labelled.read_second_pass(data):
            first = [document for documents in corpus.tests.values() for document in documents]
            scores["second_labelling"] = score_documents(first, [second[document.id] for document in first])
    rounded: dict[str, Any] = json.loads(json.dumps(scores), parse_float=lambda number: round(float(number), 4))
    return rounded


def _claim_checkpoints(request: Request) -> None:
    """Resume only the same run, and never write over a pack that another run made."""
    record = request.checkpoints / "request.json"
    settings = json.dumps(
        [request.job, str(request.data.resolve()), request.seed, request.epochs, request.base, request.layers]
    )
    if not request.data.exists():
        raise InputError(f"{request.data} does not exist.")
    if record.exists() and record.read_text("utf-8") != settings:
        raise InputError(
            f"{request.checkpoints} is from a run with other settings. Delete it, or choose another --out."
        )
    if not record.exists() and request.out.exists() and (request.out.is_file() or any(request.out.iterdir())):
        raise InputError(f"{request.out} already exists. Delete it, or choose another --out.")
    request.trainer.accelerator.wait_for_everyone()
    if request.trainer.accelerator.is_main_process:
        request.checkpoints.mkdir(parents=True, exist_ok=True)
        record.write_text(settings, "utf-8")
