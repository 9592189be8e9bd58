"""Stages four to six: the generator, the interpreter, and the generator tuned against the interpreter."""

import random
from dataclasses import dataclass

import torch
from torch import nn
from torch.nn import functional

from readroom.chest.observations import OBSERVATIONS, STATES
from readroom.chest.vocabulary import PAD, Vocabulary
from readroom.runtime.batching import padded
from readroom.training.chest.generator import Enricher, Generator
from readroom.training.chest.recombine import Recombiner
from readroom.training.chest.report_text import Report
from readroom.training.chest.styles import STYLES, Styles
from readroom.training.chest.topic_reader import Interpreter
from readroom.training.chest.topics import topic_states
from readroom.training.loop import Stage, Trainer, shuffled_batches_by_length

WORDS_PER_STEP = 1100
PREDICTED_TERMS_CHANCE = 0.85
STYLE_CHANCES = (0.25, 0.25, 0.5)
"""Of the radiologist's own wording, the style that the indication calls for, and any style."""


@dataclass(frozen=True)
class Sample:
    row: int
    words: list[int]
    states: list[int]
    style: int | None


@dataclass(frozen=True)
class TextData:
    """One split's reports, beside the classifier's output for each study."""

    reports: list[Report]
    topics: torch.Tensor
    predicted_states: torch.Tensor
    recombiner: Recombiner
    vocabulary: Vocabulary
    terms: list[str]
    styles: Styles
    own_styles: list[int]
    samples: int
    """How many reports an epoch holds, however many studies there are."""

    def plan_epoch(self, rng: random.Random) -> list[list[Sample]]:
        samples = []
        for row in rng.choices(range(len(self.reports)), k=self.samples):
            style = rng.choices((None, self.own_styles[row], rng.randrange(STYLES)), STYLE_CHANCES)[0]
            report = self.recombiner.vary(self.reports[row], rng, None if style is None else self.styles.reports[style])
            words = self.vocabulary.encode_report(" ".join(report.findings), " ".join(report.impression))
            samples.append(Sample(row, words, topic_states(report.text, self.terms), style))
        return shuffled_batches_by_length(samples, lambda sample: len(sample.words), WORDS_PER_STEP, 0.15, rng)

    def collate(self, samples: list[Sample]) -> dict[str, torch.Tensor]:
        rows = [sample.row for sample in samples]
        states = torch.tensor([sample.states for sample in samples])
        given = functional.one_hot(states, len(STATES)).float()
        # In use the mined terms' states are predictions. Given only true ones, the generator would copy them.
        predicted = torch.rand(len(rows)) < PREDICTED_TERMS_CHANCE
        given[predicted, len(OBSERVATIONS) :] = self.predicted_states[rows][predicted, len(OBSERVATIONS) :]
        words = torch.from_numpy(padded([sample.words for sample in samples]))
        topics, styled = self.topics[rows], torch.tensor([sample.style is not None for sample in samples])
        marked = self.styles.chooser.marked(topics, torch.tensor([sample.style or 0 for sample in samples]))
        return {"words": words, "states": states, "given": given, "topics": marked.where(styled[:, None, None], topics)}


class InterpreterObjective(nn.Module):
    def __init__(self, interpreter: Interpreter) -> None:
        super().__init__()
        self.interpreter = interpreter

    def forward(self, words: torch.Tensor, states: torch.Tensor, **_unused: torch.Tensor) -> torch.Tensor:
        losses = functional.nll_loss(self.interpreter(words)[0].transpose(1, 2), states, reduction="none")
        return losses.mean() + losses[:, : len(OBSERVATIONS)].mean()


class GeneratorObjective(nn.Module):
    """Equation 14, plus equation 18 on the generator's soft words when there is an interpreter."""

    def __init__(self, enricher: Enricher, generator: Generator, interpreter: Interpreter | None = None) -> None:
        super().__init__()
        self.enricher, self.generator = enricher, generator
        self.interpreter = interpreter.requires_grad_(False) if interpreter else None

    def forward(
        self, words: torch.Tensor, states: torch.Tensor, given: torch.Tensor, topics: torch.Tensor
    ) -> torch.Tensor:
        next_words, _ = self.generator(words[:, :-1], *self.enricher(topics, given))
        loss = functional.nll_loss(next_words.flatten(0, 1), words[:, 1:].flatten(), ignore_index=PAD)
        if self.interpreter is None:
            return loss
        table = self.interpreter.reader.word
        (reading,) = self.interpreter(words, torch.cat([table(words[:, :1]), next_words.exp() @ table.weight], 1))
        observed = slice(len(OBSERVATIONS))
        return loss + functional.nll_loss(reading[:, observed].transpose(1, 2), states[:, observed])


def train_on_text(
    trainer: Trainer, name: str, objective: nn.Module, data: tuple[TextData, TextData], epochs: int, rate: float
) -> None:
    training, validation = data
    trainer.reseed()
    held_out = [validation.collate(batch) for batch in validation.plan_epoch(random.Random(0))]

    def validate() -> float:
        device = trainer.accelerator.device
        losses = [float(objective(**{key: value.to(device) for key, value in batch.items()})) for batch in held_out]
        return -sum(losses) / len(losses)

    groups = [{"params": [p for p in objective.parameters() if p.requires_grad], "lr": rate, "weight_decay": 0.05}]
    trainer.fit(objective, Stage(name, epochs, training.plan_epoch, training.collate, groups, validate))
