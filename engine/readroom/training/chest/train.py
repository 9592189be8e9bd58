"""Train the chest model, stage by stage, and write its pack."""

import copy
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from readroom.chest.calibration import Calibration
from readroom.chest.observations import NO_FINDING, UNNAMED
from readroom.chest.pixels import FEATURES, FILM_SIZE
from readroom.chest.settings import ChestSettings
from readroom.chest.views import View
from readroom.chest.vocabulary import Vocabulary, words_of
from readroom.errors import InputError
from readroom.job import Job
from readroom.runtime.pack import Pack
from readroom.training.chest.calibration_stage import Validation, calibrated, with_all_clear
from readroom.training.chest.classifier import Classifier
from readroom.training.chest.classifier_stage import classify, report_auc, train_classifier
from readroom.training.chest.corpus import Case, Cohort, in_split, learned_findings
from readroom.training.chest.data_folder import read_chest_data, with_views
from readroom.training.chest.encoder_stage import film_labels, start_at_prevalence, train_encoder
from readroom.training.chest.film_cache import FilmCache, every_film
from readroom.training.chest.film_encoder import FilmEncoder
from readroom.training.chest.lung_finder import LungFinder
from readroom.training.chest.lung_stage import train_lung_finder
from readroom.training.chest.study_table import StudyTable, encode_studies, tabulate
from readroom.training.chest.text_stages import train_text
from readroom.training.chest.topics import adjacency, fit_pulls, mine_terms, related_topics
from readroom.training.chest.varied_films import plain_films, varied_films
from readroom.training.chest.view_stage import ViewingEncoder, fit_view_probe, view_examples
from readroom.training.compact import restore_weights
from readroom.training.export import export_graph, write_pack
from readroom.training.loop import Trainer
from readroom.training.request import Request
from readroom.workstation import Readroom

EPOCHS = {"lungs": 10, "encoder": 3, "classifier": 3}
NEW_ENCODER_EPOCHS = 12
FILMS_FOR_RANGES = 64
RAREST_INDICATION_WORD = 5


def train_chest(request: Request) -> None:
    """Train every network of a chest pack on `request.data`, and write the pack."""
    trainer = request.trainer
    usual = EPOCHS if request.base_pack else EPOCHS | {"encoder": NEW_ENCODER_EPOCHS}
    epochs = {stage: request.epochs or count for stage, count in usual.items()}
    everything = read_chest_data(request.data)
    cases = with_views([case for case in everything if View.OTHER not in case.views])
    reported = {split: [one for one in in_split(cases, split) if one.has_report] for split in ("train", "val", "test")}
    if empty := [split for split, studies in reported.items() if not studies]:
        raise InputError(
            'No study is in the {split} split. Give seven patients or more, or a "split" each.',
            code="too_little_data",
            split=empty[0],
        )
    labels = film_labels(in_split(cases, "train"))
    viewing = starting_encoder(request, labels, in_split(cases, "train"))
    encoder, finder = viewing.encoder, viewing.finder
    lung_dice = train_lung_finder(trainer, finder, cases, epochs["lungs"])
    start = copy.deepcopy(encoder)
    train_encoder(trainer, encoder, finder, cases, labels, epochs["encoder"])
    if request.base_pack and set(learned_findings()) <= set(ChestSettings.of(request.base_pack).film_labels):
        _move_halfway(encoder, start)
    cache = FilmCache(trainer, encoder)
    others = [case for case in everything if View.OTHER in case.views]
    fit_view_probe(viewing, cache, view_examples(cache, cases, others, finder))

    terms = mine_terms([case.report for case in reported["train"]])
    counts = Counter(word for case in reported["train"] for word in words_of(case.indication))
    words = sorted(word for word, count in counts.items() if count >= RAREST_INDICATION_WORD)
    of_reports = [film for film in every_film(cases, "train") if cases[film[0]].has_report]
    training_films = cache.add("training", of_reports, partial(varied_films, cases))
    validation_films = cache.add("validation", every_film(cases, "val"), partial(plain_films, cases))
    training, validation = (
        tabulate(cases, trainer.cached(name, partial(encode_studies, cache, *chosen)), Vocabulary(words), terms)
        for name, chosen in (
            ("training-studies", (training_films, cases, labels, None)),
            ("validation-studies", (validation_films, cases, labels, finder)),
        )
    )
    classifier, graph_ablation = _train_classifier(
        trainer, Vocabulary(words), training, validation, epochs["classifier"]
    )
    topics, (usual_odds, pulls) = [*learned_findings(), *terms], fit_pulls(reported["train"])
    settings = ChestSettings(
        film_labels=labels,
        calibration=dict.fromkeys(learned_findings(), Calibration()),
        topics=topics,
        related=related_topics(training.states.numpy(), topics),
        indication_words=words,
        usual_odds=usual_odds,
        pulls=pulls,
    )
    settings = calibrated(settings, Validation(validation, classify(classifier, validation).double().numpy()))
    text = train_text(trainer, reported["train"], reported["val"], request.epochs)
    if trainer.accelerator.is_main_process:
        write_pack(
            request.out,
            request.job,
            {
                **export_encoder(viewing, _sample(trainer, cases)),
                "classifier.onnx": export_classifier(classifier),
                **text.graphs,
            },
            scheme="chest",
            settings=msgspec.to_builtins(settings) | {"text": text.settings},
            **request.record(
                epochs=epochs,
                data=Counter(case.source for case in in_split(cases, "train")),
                ablation={"validation_macro_auc": graph_ablation, **text.scores, "lung_dice": lung_dice},
            ),
        )
        refit_all_clear(request.out, in_split(cases, "val"))


def refit_all_clear(folder: Path, validation: list[Case]) -> None:
    """Fit the written pack's all-clear to its own scores, which 8-bit arithmetic has moved a little."""
    readroom, scored = Readroom("cpu", {Job.DRAFT: folder}), []
    for case in validation:
        if case.cohort == Cohort.NORMAL:
            with suppress(InputError):
                scored.append((case, readroom.draft(case.study).reading.scores))
    pack = readroom.pack(Job.DRAFT)
    settings = pack.manifest.settings | msgspec.to_builtins(with_all_clear(ChestSettings.of(pack), scored))
    msgspec.structs.replace(pack.manifest, settings=settings).save(folder)


def starting_encoder(request: Request, labels: list[str], cases: list[Case]) -> ViewingEncoder:
    """Return the networks that see the film, with the weights of the request's base."""
    request.trainer.reseed()
    viewing = ViewingEncoder(FilmEncoder(labels), LungFinder())
    start_at_prevalence(viewing.encoder, labels, cases)
    if request.base_pack:
        _restore_encoder(viewing, labels, request.base_pack)
    else:
        viewing.encoder.features.load_state_dict(_published_weights(request.base))
    return viewing.eval()


def export_encoder(viewing: ViewingEncoder, films: torch.Tensor) -> dict[str, bytes]:
    """Return a graph for GPUs, and a quicker one for the CPU whose ranges suit `films`."""
    quick = copy.deepcopy(viewing).cpu()
    quick.encoder.convert_to_bytes(films)
    graphs = {"encoder.gpu.onnx": viewing, "encoder.onnx": quick}
    example = {"films": torch.rand(2, FILM_SIZE, FILM_SIZE)}
    return {name: export_graph(module, example, {"films": [0]}) for name, module in graphs.items()}


def export_classifier(classifier: Classifier) -> bytes:
    study = {
        "features": torch.rand(1, FEATURES),
        "film_logits": torch.rand(1, classifier.word_odds.shape[1]),
        "indication": torch.ones(1, 5, dtype=torch.long),
    }
    return export_graph(classifier, study, {"indication": [1]})


def _move_halfway(encoder: FilmEncoder, start: FilmEncoder) -> None:
    """Halfway back, a fine-tuned network keeps its gains and most of what it knew (Wortsman et al., 2022)."""
    for weights, earlier in zip(encoder.state_dict().values(), start.state_dict().values(), strict=True):
        if weights.is_floating_point():
            weights.lerp_(earlier.to(weights.device), 0.5)


def _sample(trainer: Trainer, cases: list[Case]) -> torch.Tensor:
    films = every_film(cases, "train")
    return varied_films(cases, trainer.reseed().choices(films, k=min(4 * len(films), FILMS_FOR_RANGES)))["films"]


def _train_classifier(
    trainer: Trainer, vocabulary: Vocabulary, training: StudyTable, validation: StudyTable, epochs: int
) -> tuple[Classifier, dict[str, float]]:
    """Also trains one whose graph has no edges, to measure what the edges add."""
    graph = torch.from_numpy(adjacency(training.states.numpy()))
    aucs = {"encoder_alone": report_auc(validation, validation.film_logits[:, 0])}
    for name, edges in (("without_graph", torch.zeros_like(graph)), ("with_graph", graph)):
        trainer.reseed()
        classifier = Classifier(len(vocabulary.words), len(learned_findings()), edges)
        train_classifier(trainer, classifier, training, validation, epochs, f"classifier-{name}")
        aucs[name] = report_auc(validation, classify(classifier, validation))
    return classifier, aucs


def _restore_encoder(viewing: ViewingEncoder, labels: list[str], pack: Pack) -> None:
    """The pack's weights, with its maps of those labels that this run shares with it."""
    known = ChestSettings.of(pack).film_labels
    earlier = FilmEncoder(known)
    restore_weights(ViewingEncoder(earlier, viewing.finder), pack, "encoder")
    # Before a pack had `unnamed_abnormality`, its map of `no_finding` showed what was normal.
    shared = [label for label in labels if label in known and (label != NO_FINDING or UNNAMED in known)]
    rows, earlier_rows = ([names.index(label) for label in shared] for names in (labels, known))
    for name, tensor in viewing.encoder.state_dict().items():
        if name.startswith(("label_maps.", "detail_maps.5.")):
            tensor[rows] = earlier.state_dict()[name][earlier_rows]
        elif name != "signs":
            tensor.copy_(earlier.state_dict()[name])


def _published_weights(base: str) -> dict[str, torch.Tensor]:
    try:
        weights = load_file(
            Path(base) / "model.safetensors" if Path(base).is_dir() else hf_hub_download(base, "model.safetensors")
        )
    except (OSError, ValueError) as error:
        raise InputError(
            "{base} cannot be loaded as DenseNet-121 weights in model.safetensors.", code="wrong_input", base=base
        ) from error
    return {name.removeprefix("features."): tensor for name, tensor in weights.items() if name.startswith("features.")}
