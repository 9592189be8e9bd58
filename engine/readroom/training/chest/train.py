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
from readroom.training.chest.auc import macro_auc
from readroom.training.chest.calibration import calibrate
from readroom.training.chest.classifier import Classifier
from readroom.training.chest.classifier_stage import classify, train_classifier
from readroom.training.chest.corpus import Case, in_split
from readroom.training.chest.data_folder import read_chest_data, with_views
from readroom.training.chest.encoder_stage import film_labels, train_encoder
from readroom.training.chest.film_encoder import FilmEncoder
from readroom.training.chest.generator import LAYERS
from readroom.training.chest.study_table import StudyTable, encode_studies, tabulate
from readroom.training.chest.styles import StyledClassifier
from readroom.training.chest.topics import adjacency, mine_terms, related_topics
from readroom.training.chest.view_stage import ViewingEncoder, fit_view_probe, view_examples
from readroom.training.chest.writer_stages import WriterNetworks, train_writer
from readroom.training.compact import restore_weights
from readroom.training.export import export_graph, write_pack
from readroom.training.loop import Trainer
from readroom.training.request import Request

EPOCHS = {"encoder": 9, "classifier": 3, "generator": 40, "interpreter": 8, "tuning": 4}
RAREST_INDICATION_WORD = 5


def train_chest(request: Request) -> None:
    trainer = request.trainer
    epochs = {stage: request.epochs or count for stage, count in EPOCHS.items()}
    data = read_chest_data(request.data)
    if empty := [split for split in ("train", "val", "test") if not in_split(data.studies, split)]:
        raise InputError(f'No study is in the {empty[0]} split. Give seven patients or more, or a "split" each.')
    studies = with_views(data.studies)
    cases = studies + data.nih
    viewing, labels = _train_viewing_encoder(request, cases, in_split(data.not_chest, "train"), epochs["encoder"])

    training = in_split(studies, "train")
    terms = mine_terms([case.report for case in training])
    counts = Counter(word for case in training for word in words_of(case.indication))
    indication_words = sorted(word for word, count in counts.items() if count >= RAREST_INDICATION_WORD)
    indications = Vocabulary(indication_words)

    def table(split: str) -> StudyTable:
        chosen = in_split(studies, split)
        encoded = trainer.cached(f"{split}-features", lambda: encode_studies(viewing.encoder, chosen))
        return tabulate(chosen, encoded, indications, terms)

    tables = table("train"), table("val")
    states, topics = tables[0].states.numpy(), [*OBSERVATIONS, *terms]
    classifier, graph_ablation = _train_classifier(trainer, len(indications.words), tables, epochs["classifier"])
    calibrations = calibrate(classify(classifier, tables[1])[2].numpy(), tables[1])
    writer, interpreter_ablation = train_writer(trainer, classifier, tables, terms, calibrations, epochs)
    if trainer.accelerator.is_main_process:
        write_pack(
            request.out,
            request.job,
            {"encoder.onnx": export_encoder(viewing), **export_report_model(classifier, writer)},
            settings={
                "film_size": FILM_SIZE,
                "film_labels": labels,
                "topics": topics,
                "related": related_topics(states, topics),
                "calibration": {name: asdict(fitted) for name, fitted in calibrations.items()},
                "indication_words": indication_words,
                "report_words": writer.words,
            },
            **request.record(
                epochs=epochs,
                data=Counter(case.source for case in in_split(cases, "train")),
                ablation={"validation_macro_auc": graph_ablation, "free_text_agreement": interpreter_ablation},
            ),
        )


def _train_classifier(
    trainer: Trainer, words: int, tables: tuple[StudyTable, StudyTable], epochs: int
) -> tuple[Classifier, dict[str, float]]:
    """Also trains one whose graph has no edges, to measure what the edges add."""
    graph = torch.from_numpy(adjacency(tables[0].states.numpy()))
    validation = tables[1]
    aucs = {"encoder_alone": macro_auc(validation.cases, validation.film_logits[:, 0].numpy())}
    for name, edges in (("without_graph", torch.zeros_like(graph)), ("with_graph", graph)):
        trainer.reseed()
        classifier = Classifier(words, edges)
        train_classifier(trainer, classifier, *tables, epochs, f"classifier-{name}")
        aucs[name] = macro_auc(validation.cases, classify(classifier, validation)[2].numpy())
    return classifier, aucs


def export_encoder(viewing: ViewingEncoder) -> bytes:
    return export_graph(viewing, {"films": torch.rand(2, FILM_SIZE, FILM_SIZE)}, {"films": [0]})


def export_report_model(classifier: Classifier, writer: WriterNetworks) -> dict[str, bytes]:
    topics = writer.generator.topic_count
    words = torch.ones(2, 5, dtype=torch.long)
    study = {
        "features": torch.rand(1, FEATURES),
        "film_logits": torch.rand(1, len(OBSERVATIONS)),
        "indication": words[:1],
    }
    checklist = {"topics": torch.rand(1, topics, WIDTH), "states": torch.rand(1, topics, len(STATES))}
    step = {"words": words[:, :1].clone(), "past": torch.rand(2, LAYERS, topics + 3, 2 * WIDTH)}
    return {
        "classifier.onnx": export_graph(StyledClassifier(classifier, writer.chooser), study, {"indication": [1]}),
        "enricher.onnx": export_graph(writer.enricher, checklist, {}),
        "generator.onnx": export_graph(writer.generator, step, {"words": [0], "past": [0, 2]}),
        "interpreter.onnx": export_graph(writer.interpreter, {"words": words}, {"words": [0, 1]}),
    }


def _train_viewing_encoder(
    request: Request, cases: list[Case], others: list[Case], epochs: int
) -> tuple[ViewingEncoder, list[str]]:
    trainer = request.trainer
    training = in_split(cases, "train")
    labels = film_labels(training)
    trainer.reseed()
    encoder = FilmEncoder(len(labels))
    if request.base_pack:
        _restore_encoder(encoder, labels, request.base_pack)
    else:
        encoder.features.load_state_dict(_published_weights(request.base))
    train_encoder(trainer, encoder, cases, labels, epochs)
    examples = trainer.cached("view-features", lambda: view_examples(encoder, training + others, trainer.reseed()))
    return fit_view_probe(encoder, examples), labels


def _restore_encoder(encoder: FilmEncoder, labels: list[str], pack: Pack) -> None:
    """The pack's weights, with its maps of those labels that this run shares with it."""
    known = pack.settings["film_labels"]
    earlier = FilmEncoder(len(known))
    restore_weights(ViewingEncoder(earlier), pack, "encoder")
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
