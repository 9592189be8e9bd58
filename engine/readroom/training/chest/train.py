"""Train the chest model, stage by stage, and write its pack."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from readroom.chest.observations import OBSERVATIONS, STATES
from readroom.chest.pixels import FEATURES, FILM_SIZE
from readroom.chest.vocabulary import Vocabulary, words_of
from readroom.errors import InputError
from readroom.runtime.pack import Pack
from readroom.training.chest.attention import WIDTH
from readroom.training.chest.classifier import Classifier
from readroom.training.chest.classifier_stage import calibrate, classify, train_classifier
from readroom.training.chest.corpus import Case, in_split, read_nih, read_not_chest, read_openi
from readroom.training.chest.encoder_stage import film_labels, train_encoder
from readroom.training.chest.film_encoder import FilmEncoder
from readroom.training.chest.generator import LAYERS, Enricher, Generator
from readroom.training.chest.recombine import Recombiner
from readroom.training.chest.report_text import clean_reports, usable_sentences
from readroom.training.chest.study_table import StudyTable, encode_studies, tabulate
from readroom.training.chest.text_stages import GeneratorObjective, InterpreterObjective, TextData, train_on_text
from readroom.training.chest.topic_reader import Interpreter
from readroom.training.chest.topics import adjacency, mine_terms
from readroom.training.chest.view_stage import ViewingEncoder, fit_view_probe, view_examples
from readroom.training.compact import restore_weights
from readroom.training.export import export_graph, write_pack
from readroom.training.request import Request

BASE = "timm/densenet121.tv_in1k"
EPOCHS = {"encoder": 10, "classifier": 3, "generator": 60, "interpreter": 8, "tuning": 4}
RAREST_INDICATION_WORD = 5


def train_chest(request: Request) -> None:
    trainer = request.trainer
    epochs = {stage: request.epochs or count for stage, count in EPOCHS.items()}
    studies = read_openi(request.data)
    cases = studies + read_nih(request.data)
    viewing, labels = _train_viewing_encoder(request, cases, epochs["encoder"])

    training = in_split(studies, "train")
    terms = mine_terms([case.report for case in training])
    counts = Counter(word for case in training for word in words_of(case.indication) if word != "xxxx")
    indication_words = sorted(word for word, count in counts.items() if count >= RAREST_INDICATION_WORD)
    indications = Vocabulary(indication_words)

    def table(split: str) -> StudyTable:
        chosen = in_split(studies, split)
        encoded = trainer.cached(f"{split}-features", lambda: encode_studies(viewing.encoder, chosen))
        return tabulate(chosen, encoded, indications, terms)

    tables = table("train"), table("val")
    graph = adjacency(tables[0].states.numpy())
    trainer.reseed()
    classifier = Classifier(len(indications.words), torch.from_numpy(graph))
    train_classifier(trainer, classifier, *tables, epochs["classifier"])

    report_words, enricher, generator, interpreter = _train_writer(request, classifier, tables, terms, epochs)
    if trainer.accelerator.is_main_process:
        write_pack(
            request.out,
            request.job,
            {
                "encoder.onnx": export_encoder(viewing),
                **export_report_model(classifier, enricher, generator, interpreter),
            },
            settings={
                "film_size": FILM_SIZE,
                "film_labels": labels,
                "topics": [*OBSERVATIONS, *terms],
                "neighbours": ["".join(map(str, row)) for row in graph.astype(int)],
                "calibration": {name: asdict(fitted) for name, fitted in calibrate(classifier, tables[1]).items()},
                "indication_words": indication_words,
                "report_words": report_words,
            },
            **request.record(BASE, epochs=epochs, data=Counter(case.source for case in in_split(cases, "train"))),
        )


def export_encoder(viewing: ViewingEncoder) -> bytes:
    return export_graph(viewing, {"films": torch.rand(2, FILM_SIZE, FILM_SIZE)}, {"films": [0]})


def export_report_model(
    classifier: Classifier, enricher: Enricher, generator: Generator, interpreter: Interpreter
) -> dict[str, bytes]:
    topics = generator.topic_count
    words = torch.ones(2, 5, dtype=torch.long)
    study = {
        "features": torch.rand(1, FEATURES),
        "film_logits": torch.rand(1, len(OBSERVATIONS)),
        "indication": words[:1],
    }
    checklist = {"topics": torch.rand(1, topics, WIDTH), "states": torch.rand(1, topics, len(STATES))}
    step = {"words": words[:, :1].clone(), "past": torch.rand(2, LAYERS, topics + 3, 2 * WIDTH)}
    return {
        "classifier.onnx": export_graph(classifier, study, {"indication": [1]}),
        "enricher.onnx": export_graph(enricher, checklist, {}),
        "generator.onnx": export_graph(generator, step, {"words": [0], "past": [0, 2]}),
        "interpreter.onnx": export_graph(interpreter, {"words": words}, {"words": [0, 1]}),
    }


def _train_viewing_encoder(request: Request, cases: list[Case], epochs: int) -> tuple[ViewingEncoder, list[str]]:
    trainer = request.trainer
    training = in_split(cases, "train")
    labels = film_labels(training)
    others = in_split(read_not_chest(request.data), "train")
    trainer.reseed()
    encoder = FilmEncoder(len(labels))
    if request.base_pack:
        _restore_encoder(encoder, labels, request.base_pack)
    else:
        encoder.features.load_state_dict(_published_weights(request.base or BASE))
    train_encoder(trainer, encoder, cases, labels, epochs)
    examples = trainer.cached("view-features", lambda: view_examples(encoder, training + others, trainer.reseed()))
    return fit_view_probe(encoder, examples), labels


def _restore_encoder(encoder: FilmEncoder, labels: list[str], pack: Pack) -> None:
    """The pack's weights, with its maps of those labels that this run shares with it."""
    known = pack.settings["film_labels"]
    earlier = FilmEncoder(len(known))
    restore_weights(ViewingEncoder(earlier), pack.read("encoder.onnx"))
    encoder.features.load_state_dict(earlier.features.state_dict())
    for row, label in enumerate(labels):
        if label in known:
            encoder.label_maps.weight.data[row] = earlier.label_maps.weight.data[known.index(label)]


def _published_weights(base: str) -> dict[str, torch.Tensor]:
    try:
        weights = load_file(
            Path(base) / "model.safetensors" if Path(base).is_dir() else hf_hub_download(base, "model.safetensors")
        )
    except (OSError, ValueError) as error:
        raise InputError(f"{base} cannot be loaded as DenseNet-121 weights in model.safetensors.") from error
    return {name.removeprefix("features."): tensor for name, tensor in weights.items() if name.startswith("features.")}


def _train_writer(
    request: Request,
    classifier: Classifier,
    tables: tuple[StudyTable, StudyTable],
    terms: list[str],
    epochs: dict[str, int],
) -> tuple[list[str], Enricher, Generator, Interpreter]:
    trainer = request.trainer
    usable = usable_sentences(tables[0].cases)
    recombiner = Recombiner(clean_reports(tables[0].cases, usable))
    words = sorted({word for sentence in (*usable, *recombiner.written_sentences) for word in words_of(sentence)})
    vocabulary = Vocabulary(words)

    def text_data(table: StudyTable) -> TextData:
        topics, states, _ = classify(classifier, table)
        return TextData(clean_reports(table.cases, usable), topics, states, recombiner, vocabulary, terms)

    data = text_data(tables[0]), text_data(tables[1])
    trainer.reseed()
    size, topics = len(vocabulary.words), len(classifier.adjacency)
    enricher, generator, interpreter = (
        Enricher(topics, classifier.states),
        Generator(size, topics),
        Interpreter(size, topics),
    )
    train_on_text(trainer, "generator", GeneratorObjective(enricher, generator), data, epochs["generator"], 2e-3)
    train_on_text(trainer, "interpreter", InterpreterObjective(interpreter), data, epochs["interpreter"], 3e-3)
    train_on_text(trainer, "tuning", GeneratorObjective(enricher, generator, interpreter), data, epochs["tuning"], 2e-4)
    return words, enricher, generator, interpreter
