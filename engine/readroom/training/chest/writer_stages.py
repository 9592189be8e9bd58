"""Trains the networks that write and read reports, and measures what the interpreter adds."""

import random
from dataclasses import dataclass

import torch

from readroom.chest.checklist import Calibration, propose, steer
from readroom.chest.completion import disagreements
from readroom.chest.observations import FINDINGS, STATES
from readroom.chest.vocabulary import Vocabulary, words_of
from readroom.chest.writer import Writer
from readroom.training.chest.auc import mean
from readroom.training.chest.classifier import Classifier
from readroom.training.chest.classifier_stage import classify
from readroom.training.chest.generator import Enricher, Generator
from readroom.training.chest.recombine import Recombiner
from readroom.training.chest.report_text import clean_reports, usable_sentences
from readroom.training.chest.study_table import StudyTable
from readroom.training.chest.styles import StyleChooser, fit_styles
from readroom.training.chest.text_stages import GeneratorObjective, InterpreterObjective, TextData, train_on_text
from readroom.training.chest.topic_reader import Interpreter
from readroom.training.export import as_graph
from readroom.training.loop import Trainer

REPORTS_PER_EPOCH = 2800
VALIDATION_REPORTS = 300
ABLATION_STUDIES = 150


@dataclass(frozen=True)
class WriterNetworks:
    words: list[str]
    chooser: StyleChooser
    enricher: Enricher
    generator: Generator
    interpreter: Interpreter


def train_writer(
    trainer: Trainer,
    classifier: Classifier,
    tables: tuple[StudyTable, StudyTable],
    terms: list[str],
    calibrations: dict[str, Calibration],
    epochs: dict[str, int],
) -> tuple[WriterNetworks, dict[str, float]]:
    """Also returns how often the generator's unconstrained text follows the checklist, before and after tuning."""
    usable = usable_sentences(tables[0].cases)
    reports = clean_reports(tables[0].cases, usable)
    recombiner = Recombiner(reports)
    words = sorted({word for sentence in (*usable, *recombiner.written_sentences) for word in words_of(sentence)})
    vocabulary = Vocabulary(words)
    styles = fit_styles(tables[0], reports, recombiner, classifier.indication.word.num_embeddings, trainer.reseed())

    def text_data(table: StudyTable, samples: int) -> TextData:
        topics, states, _ = classify(classifier, table)
        own_styles = styles.chooser(table.indications).tolist()
        cleaned = clean_reports(table.cases, usable)
        return TextData(cleaned, topics, states, recombiner, vocabulary, terms, styles, own_styles, samples)

    data = text_data(tables[0], REPORTS_PER_EPOCH), text_data(tables[1], VALIDATION_REPORTS)
    trainer.reseed()
    size, topics = len(vocabulary.words), len(classifier.adjacency)
    enricher, generator = Enricher(topics, classifier.states), Generator(size, topics)
    interpreter = Interpreter(size, topics)
    writer = Writer(vocabulary, as_graph(enricher), as_graph(generator), as_graph(interpreter))
    presence = classify(classifier, tables[1])[2]

    train_on_text(trainer, "generator", GeneratorObjective(enricher, generator), data, epochs["generator"], 2e-3)
    agreement = {"without_interpreter": _agreement(writer, data[1], presence, calibrations)}
    train_on_text(trainer, "interpreter", InterpreterObjective(interpreter), data, epochs["interpreter"], 3e-3)
    train_on_text(trainer, "tuning", GeneratorObjective(enricher, generator, interpreter), data, epochs["tuning"], 2e-4)
    agreement["with_interpreter"] = _agreement(writer, data[1], presence, calibrations)
    return WriterNetworks(words, styles.chooser, enricher, generator, interpreter), agreement


def _agreement(writer: Writer, data: TextData, presence: torch.Tensor, calibrations: dict[str, Calibration]) -> float:
    """Each checklist has two states changed at random, since the model's own are mostly normal."""
    rng = random.Random(0)
    topics = data.styles.chooser.marked(data.topics, torch.tensor(data.own_styles)).numpy()

    def agrees(row: int) -> bool:
        logits, states = presence[row].numpy(), data.predicted_states[row].numpy()
        choices = {name: rng.choice(STATES).value for name in rng.sample(FINDINGS, 2)}
        checklist = steer(propose(logits, states, logits * 0, calibrations), choices)
        return not disagreements(*writer.write_freely(topics[row], states, checklist), checklist)

    return mean(map(agrees, range(min(len(topics), ABLATION_STUDIES))))
