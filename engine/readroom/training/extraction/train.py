"""Train an extractor and write its pack."""

import random
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import torch
from tokenizers import Tokenizer

from readroom.document import Document
from readroom.extraction.extractor import Extractor, pack_scheme
from readroom.extraction.schema import Schema, Settings
from readroom.extraction.scores import entity_items, overall_f1, relation_items, relation_items_within_lines
from readroom.extraction.units import Passage, read_passages, tagger_inputs
from readroom.label_scheme import SCHEME_FILE, LabelScheme
from readroom.labels import LABEL_SETS
from readroom.runtime.pack import Pack
from readroom.training.averaging import blend_with_start
from readroom.training.compact import restore_weights
from readroom.training.export import as_graph, export_for_each_device, export_graph, write_pack
from readroom.training.extraction.base_model import blank_encoder, describe_encoder, load_base
from readroom.training.extraction.calibration import calibrated
from readroom.training.extraction.corpus_schema import corpus_scheme, narrowed, schema_of, widened
from readroom.training.extraction.examples import Example, collate, to_examples
from readroom.training.extraction.networks import WIDTH, ExtractionObjective, Linker, Tagger
from readroom.training.extraction.outliner import export_outliner, train_outliner
from readroom.training.extraction.recipe import Corpus, Recipe
from readroom.training.loop import Stage, shuffled_batches_by_length
from readroom.training.request import Request

TOKENS_PER_STEP = 384
HEAD_LEARNING_RATE = 1.2e-3
SAMPLE_BATCHES = 16
WIDEST_WITH_FIXED_RANGES = 384
"""Finding each token's range takes a sixth of so narrow an encoder's time. A wider one loses accuracy without it."""
AVERAGED_EPOCHS = 1.5
THRESHOLDS: dict[str, Any] = {"entity_threshold": (0.3, 0.4, 0.5), "relation_threshold": (0.3, 0.5, 0.6)}


def train_extractor(request: Request, recipe: Recipe, corpus: Corpus) -> None:
    corpus.require("train", "test")
    trainer = request.trainer
    sample = corpus.train + corpus.extra + recipe.epoch_documents(corpus, trainer.reseed())
    schema, own = schema_of(recipe, sample), corpus_scheme(corpus.train + corpus.validation)
    scheme = own or LABEL_SETS[request.job]
    if request.base_pack:
        scheme = own or pack_scheme(request.base_pack, request.base_pack.settings_as(Settings).schema)
        schema, tokenizer, tagger, linker = from_pack(request.base_pack, schema, own)
    else:
        layers = request.layers or (recipe.layers if request.base == recipe.base else None)
        encoder, tokenizer = load_base(request.base, layers, (document.text for document in sample))
        tagger, linker = Tagger(encoder, encoder.config.hidden_size, schema), Linker(schema)
    linked = {relation.label for document in sample for relation in document.relations}
    scheme = scheme.widened(schema.labels, sorted(linked))
    # Frozen, so that words missing from the training text stay comparable with those in it.
    tagger.word_embeddings.requires_grad_(False)

    extractor = Extractor(scheme, schema, tokenizer, as_graph(tagger), as_graph(linker))
    linker_items = relation_items_within_lines if schema.boundary == "line" else relation_items

    def validation_f1(truths: list[Document], found: list[Document]) -> float:
        return sum(overall_f1(truths, found, items) for items in (entity_items, linker_items)) / 2

    def validate(truths: list[Document] = corpus.validation) -> float:
        return validation_f1(truths, extractor.extract(truths))

    def plan_epoch(rng: random.Random) -> list[list[Example]]:
        documents = recipe.epoch_documents(corpus, rng)
        examples = [example for document in documents for example in to_examples(document, schema, tokenizer)]
        return shuffled_batches_by_length(examples, lambda one: len(one.passage.token_ids), TOKENS_PER_STEP, 0.1, rng)

    objective = ExtractionObjective(tagger, linker, recipe.perturbation)
    epochs = request.epochs or recipe.epochs
    groups = _parameter_groups(objective, recipe.learning_rate)
    stage = Stage("extractor", epochs, plan_epoch, partial(collate, schema=schema), groups, validate, AVERAGED_EPOCHS)
    starting = {name: weights.clone() for name, weights in objective.state_dict().items() if request.base_pack}
    trainer.fit(objective, stage)
    if request.base_pack:
        blend_with_start(objective, starting, partial(validate, corpus.surest_validation))
    outliner = train_outliner(request, extractor, corpus) if schema.reads_outline else None
    readings = extractor.read(corpus.validation)
    if recipe.is_calibrated:
        schema = calibrated(extractor, corpus.validation, readings)

    def try_out(trial: Schema) -> float:
        return validation_f1(
            corpus.validation, list(map(replace(extractor, schema=trial).assemble, corpus.validation, readings))
        )

    for name, values in THRESHOLDS.items():
        schema = max([schema, *(replace(schema, **{name: value}) for value in values)], key=try_out)
    if trainer.accelerator.is_main_process:
        passages = [passage for one in corpus.train for passage in read_passages(one.text, schema, tokenizer)]
        is_bundled = isinstance(scheme.reference, str)
        write_pack(
            request.out,
            request.job,
            {"tokenizer.json": tokenizer.to_str().encode(), **export_extractor(tagger, linker, passages)}
            | ({"outliner.onnx": export_outliner(outliner)} if outliner else {})
            | ({} if is_bundled else {SCHEME_FILE: scheme.to_toml().encode()}),
            scheme=scheme.name if is_bundled else SCHEME_FILE,
            settings={
                "schema": asdict(schema),
                "encoder": describe_encoder(tagger.encoder),
            },
            **request.record(epochs=epochs, data=dict(corpus.sizes)),
        )


def _tagger_tensors(passages: list[Passage]) -> dict[str, torch.Tensor]:
    """Return the tagger's inputs for a batch."""
    return {name: torch.from_numpy(array) for name, array in tagger_inputs(passages).items()}


def export_extractor(tagger: Tagger, linker: Linker, passages: list[Passage]) -> dict[str, bytes]:
    batches = shuffled_batches_by_length(passages, lambda one: len(one.token_ids), TOKENS_PER_STEP, 0, random.Random(0))
    sample = list(map(_tagger_tensors, [2 * passages[:1], *batches[:SAMPLE_BATCHES]]))
    is_narrow = tagger.project.in_features <= WIDEST_WITH_FIXED_RANGES
    linker_example = {"vectors": torch.zeros(2, 9, WIDTH), "spans": torch.zeros(2, 5, 3, dtype=torch.long)}
    return {
        **export_for_each_device("tagger", tagger, sample, dict.fromkeys(sample[0], (0, 1)), is_narrow),
        "linker.onnx": export_graph(linker, linker_example, dict.fromkeys(linker_example, (0, 1))),
    }


def from_pack(pack: Pack, needed: Schema, own: LabelScheme | None = None) -> tuple[Schema, Tokenizer, Tagger, Linker]:
    """Return a pack's networks in torch, with outputs for whatever `needed` adds to its schema."""
    settings = pack.settings_as(Settings)
    schema = widened(narrowed(settings.schema, own) if own else settings.schema, needed)
    encoder = blank_encoder(settings.encoder)
    tagger, linker = Tagger(encoder, encoder.config.hidden_size, schema), Linker(schema)
    restore_weights(tagger, pack, "tagger")
    restore_weights(linker, pack, "linker")
    return schema, Tokenizer.from_buffer(pack.read("tokenizer.json")), tagger, linker


def _parameter_groups(objective: ExtractionObjective, encoder_rate: float) -> list[dict[str, Any]]:
    encoder = set(objective.tagger.encoder.parameters())
    trained = [parameter for parameter in objective.parameters() if parameter.requires_grad]
    return [
        {"params": [parameter for parameter in trained if parameter in encoder], "lr": encoder_rate},
        {"params": [parameter for parameter in trained if parameter not in encoder], "lr": HEAD_LEARNING_RATE},
    ]
