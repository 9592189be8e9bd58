"""Trains the reader's network: `python -m readroom.training.echo.train_reader DATA OUT`."""

import argparse
import random
import shutil
from collections import Counter
from dataclasses import asdict, dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from readroom.assertion import Assertion
from readroom.document import Document
from readroom.echo.reading.features import GRAPH, RULE, UNKNOWN_WORD, WORD
from readroom.echo.reading.model import NETWORK, NO_GRADE, Outputs
from readroom.echo.reading.sites import SITES
from readroom.echo.vocabulary import QUANTITIES, Mark
from readroom.job import Job
from readroom.runtime.batching import padded
from readroom.training.echo.marked import GRADES, marked_passages, marked_prose, marked_reports
from readroom.training.echo.marked_generation import generate_marked
from readroom.training.echo.reader_examples import Example, examples_of
from readroom.training.echo.reader_network import ExportedReader, ReaderNetwork, ReaderObjective
from readroom.training.export import export_graph, write_pack
from readroom.training.extraction.networks import NO_TARGET
from readroom.training.loop import Stage, Trainer
from readroom.workstation import Readroom

EPOCHS, LEARNING_RATE, AVERAGED_EPOCHS = 14, 6e-3, 3
RUN_LENGTH, RUNS_PER_STEP = 96, 12
GENERATED = 1500
REPEATS, PASSAGE_SHARE = 1, 0.3
"""Each epoch has every written report this many times, and this share of the passages and generated reports."""
FEWEST_TEXTS = 2
"""A feature must be in this many texts, so that the network also learns what to do with an unknown word."""
HIDDEN = {WORD: 0.2, GRAPH: 0.3, RULE: 0.4}
"""How often a term's features of each kind are hidden, so that the network depends on no one kind."""


@dataclass(frozen=True)
class Encoded:
    """A text's terms as arrays."""

    features: NDArray[np.int64]
    """One row for each term, padded with zeros."""
    classes: NDArray[np.int64]
    sites: NDArray[np.int64]
    line_starts: list[int]


Run = tuple[Encoded, int, int]


def train_reader(data: Path, out: Path, epochs: int = EPOCHS, seed: int = 0) -> None:
    """Write the reader's pack. Its features include the graphs of the bundled echo pack."""
    reports, passages = marked_reports() + marked_prose(), list(marked_passages(data))
    rng = random.Random(seed)
    passages += [generate_marked(rng) for _ in range(GENERATED)]
    texts = reports + passages
    graphs = Readroom("cpu").extractor(Job.AUDIT).extract([Document("", one.text) for one in texts])
    examples = list(map(examples_of, texts, graphs))
    kept = [one.is_for_validation for one in reports]
    validation = [one for one, is_kept in zip(examples, kept, strict=False) if is_kept]
    training = [one for one, is_kept in zip(examples, kept, strict=False) if not is_kept]
    trainer = Trainer(out.with_name(f"{out.name}.work"), seed)
    outputs, network = fit_reader(trainer, epochs, training, examples[len(reports) :], validation)
    write_pack(
        out,
        Job.AUDIT,
        export_reader(network),
        settings=asdict(outputs),
        training={"seed": seed, "epochs": epochs, "data": {"reports": len(training), "passages": len(passages)}},
        licence="Non-commercial evaluation only. See ../echo/MODEL_CARD.md.",
    )
    shutil.rmtree(trainer.folder)


def export_reader(network: ReaderNetwork) -> dict[str, bytes]:
    """Return the files of the reader's pack."""
    example = {"features": torch.ones(5, 7, dtype=torch.long)}
    return {f"{NETWORK}.onnx": export_graph(ExportedReader(network), example, {"features": (0, 1)})}


def fit_reader(
    trainer: Trainer,
    epochs: int,
    reports: list[list[Example]],
    passages: list[list[Example]],
    validation: list[list[Example]],
) -> tuple[Outputs, ReaderNetwork]:
    """Return the network of the epoch with the least loss on the validation reports."""
    groups = ({group for one in text for group in one.features} for text in reports + passages)
    counts = Counter(name for own in groups for name in set[str]().union(*own))
    features = sorted(name for name, count in counts.items() if count >= FEWEST_TEXTS and name != UNKNOWN_WORD)
    assertions = [Assertion.PRESENT, Assertion.ABSENT, Assertion.DOUBTED, Assertion.OTHER_TIME]
    outputs = Outputs(
        ["", UNKNOWN_WORD, *features],
        ["", *QUANTITIES],
        [*SITES, Mark.STAGED.value],
        [NO_GRADE, *GRADES.values()],
        assertions,
    )
    whole, short, held = ([_encoded(one, outputs) for one in texts if one] for texts in (reports, passages, validation))
    trainer.reseed()
    objective = ReaderObjective(ReaderNetwork(outputs))
    kinds = np.array(
        [next((n for n, kind in enumerate(HIDDEN, 1) if one.startswith(kind)), 0) for one in outputs.features]
    )

    def plan_epoch(rng: random.Random) -> list[list[Run]]:
        texts = whole * REPEATS + rng.sample(short, round(len(short) * PASSAGE_SHARE))
        runs = [run for text in texts for run in _runs(text, rng)]
        runs.sort(key=lambda run: (run[2] - run[1]) * rng.uniform(0.9, 1.1))
        batches = [runs[start : start + RUNS_PER_STEP] for start in range(0, len(runs), RUNS_PER_STEP)]
        return rng.sample(batches, len(batches))

    def validate() -> float:
        losses = [objective(**_batch([(one, 0, len(one.features))])) * len(one.features) for one in held]
        return -float(sum(losses)) / len(held)

    parameters = [{"params": list(objective.parameters()), "lr": LEARNING_RATE, "weight_decay": 0.05}]
    trainer.fit(
        objective,
        Stage(NETWORK, epochs, plan_epoch, partial(_batch, kinds=kinds), parameters, validate, AVERAGED_EPOCHS),
    )
    return outputs, objective.network


def _encoded(examples: list[Example], outputs: Outputs) -> Encoded:
    def number(names: list[str], name: str | None) -> int:
        return NO_TARGET if name is None else names.index(name)

    tables = outputs.quantities, outputs.grades, list(map(str, outputs.assertions))
    return Encoded(
        padded([outputs.encode(one.features) for one in examples]),
        np.array([list(map(number, tables, (one.quantity, one.grade, one.assertion))) for one in examples]),
        np.array([[(one.sites or {}).get(site, NO_TARGET) for site in outputs.sites] for one in examples]),
        [position for position, one in enumerate(examples) if one.opens_line],
    )


def _runs(text: Encoded, rng: random.Random) -> list[Run]:
    """Cut a text at line breaks, differently each epoch."""
    cuts, due = [0], rng.uniform(0.2, 1) * RUN_LENGTH
    for start in text.line_starts:
        if start >= due:
            cuts.append(start)
            due = start + rng.uniform(0.1, 1.2) * RUN_LENGTH
    return [(text, start, end) for start, end in pairwise([*cuts, len(text.features)])]


def _batch(runs: list[Run], kinds: NDArray[np.int64] | None = None) -> dict[str, torch.Tensor]:
    """With each feature's kind, some are hidden at random."""
    shape = len(runs), max(end - start for _, start, end in runs)
    features = np.zeros((*shape, max(text.features.shape[1] for text, _, _ in runs)), np.int64)
    classes, sites = np.full((*shape, 3), NO_TARGET), np.full((*shape, len(SITES) + 1), NO_TARGET)
    for row, (text, start, end) in enumerate(runs):
        features[row, : end - start, : text.features.shape[1]] = text.features[start:end]
        classes[row, : end - start], sites[row, : end - start] = text.classes[start:end], text.sites[start:end]
    features = features.reshape(-1, features.shape[2])
    if kinds is not None:
        is_hidden = torch.rand(len(features), len(HIDDEN) + 1).numpy() < [0, *HIDDEN.values()]
        features *= ~np.take_along_axis(is_hidden, kinds[features], 1)
    counts = np.count_nonzero(features, 1)
    arrays = {
        "features": features[features > 0],
        "starts": counts.cumsum() - counts,
        "classes": classes,
        "sites": sites,
    }
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the echo reader's network.")
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    train_reader(**vars(parser.parse_args()))
