"""Trains the generator, which needs reports, and no films."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
import torch
from torch import nn

from readroom.chest.text_networks import Generator, TextSettings
from readroom.chest.vocabulary import END, PAD, START, Vocabulary
from readroom.runtime.batching import padded
from readroom.training.chest.corpus import Case
from readroom.training.chest.generator import GeneratorNetwork
from readroom.training.chest.text_evaluation import generator_scores
from readroom.training.chest.text_examples import (
    SentenceMixer,
    Written,
    real_sentences,
)
from readroom.training.export import as_graph, export_graph
from readroom.training.loop import Stage, Trainer, shuffled_batches_by_length

EPOCHS = 4
MADE_PER_REPORT = 7
"""How many made sentences an epoch has for each training report."""
WORDS_PER_BATCH = 1000
LEARNING_RATE = 2e-3
IGNORED = -100

_Example = tuple[list[int], list[int]]
"""Word numbers, and the targets for them."""


@dataclass(frozen=True)
class TextModels:
    graphs: dict[str, bytes]
    """By file name."""
    settings: dict[str, Any]
    """For the key `text` of a pack's settings."""
    scores: dict[str, Any]
    """The generator against the wording that it replaces, on validation."""


def train_text(
    trainer: Trainer, training: Sequence[Case], validation: Sequence[Case], epochs: int | None
) -> TextModels:
    """Train the generator, score it and export it."""
    words, generator = _train_generator(trainer, training, validation, epochs or EPOCHS)
    return TextModels(
        {"generator.onnx": export_words(generator)},
        msgspec.to_builtins(TextSettings(words)),
        {"generator": generator_scores(Generator(Vocabulary(words), as_graph(generator)), validation)},
    )


def export_words(network: nn.Module) -> bytes:
    return export_graph(network.cpu(), {"words": torch.ones(2, 5, dtype=torch.long)}, {"words": [0, 1]})


def _train_generator(
    trainer: Trainer, training: Sequence[Case], validation: Sequence[Case], epochs: int
) -> tuple[list[str], nn.Module]:
    rng, mixer = trainer.reseed(), SentenceMixer(real_sentences(training))
    real, made = [*mixer.real, *mixer.varied()], [mixer.plain(rng) for _ in range(20_000)]
    words = sorted({word for one in real + made for word in one.conditions + one.words})
    vocabulary = Vocabulary(words)

    def encoded(one: Written) -> _Example:
        given, said = vocabulary.numbers(one.conditions), vocabulary.numbers(one.words)
        return [*given, START, *said], [*[IGNORED] * len(given), *said, END]

    def plan(rng: random.Random) -> list[_Example]:
        return list(map(encoded, real + [mixer.plain(rng) for _ in range(MADE_PER_REPORT * len(training))]))

    network = GeneratorNetwork(len(vocabulary.words))
    _fit(trainer, "generator", network, epochs, plan, list(map(encoded, made[: 3 * len(validation)])))
    return words, network


class _Objective(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, words: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
        (scores,) = self.network(words)
        return nn.functional.nll_loss(scores.flatten(0, -2), targets.flatten(), ignore_index=IGNORED)


def _fit(
    trainer: Trainer,
    name: str,
    network: nn.Module,
    epochs: int,
    plan: Callable[[random.Random], list[_Example]],
    checked: Sequence[_Example],
) -> None:
    objective = _Objective(network)

    def batches(rng: random.Random) -> list[list[_Example]]:
        return shuffled_batches_by_length(plan(rng), lambda one: len(one[0]), WORDS_PER_BATCH, 0.1, rng)

    def validate() -> float:
        return -float(
            objective(**{key: part.to(trainer.accelerator.device) for key, part in _collate(checked).items()})
        )

    groups = [{"params": list(network.parameters()), "lr": LEARNING_RATE}]
    trainer.fit(objective, Stage(name, epochs, batches, _collate, groups, validate))


def _collate(examples: Sequence[_Example]) -> dict[str, torch.Tensor]:
    words, targets = (torch.from_numpy(padded(rows)) for rows in zip(*examples, strict=True))
    return {"words": words, "targets": targets.masked_fill(words[:, : targets.shape[1]] == PAD, IGNORED)}
