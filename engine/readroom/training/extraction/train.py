"""Train an extractor and write its pack."""

import random
from dataclasses import asdict, replace
from typing import Any

import torch
from tokenizers import Tokenizer

from readroom.document import Document
from readroom.errors import InputError
from readroom.extraction.extractor import Extractor
from readroom.extraction.schema import Schema
from readroom.runtime.pack import Pack
from readroom.training.compact import restore_weights
from readroom.training.export import as_graph, export_graph, write_pack
from readroom.training.extraction.base_model import blank_encoder, describe_encoder, load_base
from readroom.training.extraction.examples import Example, collate, modality_of, to_examples
from readroom.training.extraction.networks import WIDTH, ExtractionObjective, Linker, Tagger
from readroom.training.extraction.recipe import Corpus, Recipe
from readroom.training.extraction.scores import entity_items, overall_f1, relation_items
from readroom.training.loop import Stage, shuffled_batches_by_length
from readroom.training.request import Request

TOKENS_PER_STEP = 384
HEAD_LEARNING_RATE = 1.2e-3
THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6)


def train_extractor(request: Request, recipe: Recipe, corpus: Corpus) -> None:
    trainer = request.trainer
    sample = corpus.train + recipe.epoch_documents(corpus.train, trainer.reseed())
    schema = _schema(recipe, sample)
    if request.base_pack:
        schema, tokenizer, tagger, linker = _from_pack(request.base_pack, schema)
    else:
        layers = request.layers or (None if request.base else recipe.layers)
        encoder, tokenizer = load_base(request.base or recipe.base, layers, (document.text for document in sample))
        tagger, linker = Tagger(encoder, encoder.config.hidden_size, schema), Linker(schema)
    # Frozen, so that words missing from the training text stay comparable with those in it.
    tagger.get_submodule("encoder").get_input_embeddings().requires_grad_(False)  # type: ignore[operator]

    def validate(threshold: float = 0.4) -> float:
        trial = Extractor(replace(schema, relation_threshold=threshold), tokenizer, as_graph(tagger), as_graph(linker))
        found = trial.extract(corpus.validation)
        return sum(overall_f1(corpus.validation, found, items) for items in (entity_items, relation_items)) / 2

    def plan_epoch(rng: random.Random) -> list[list[Example]]:
        documents = recipe.epoch_documents(corpus.train, rng)
        examples = [example for document in documents for example in to_examples(document, schema, tokenizer)]
        return shuffled_batches_by_length(examples, lambda one: len(one.passage.token_ids), TOKENS_PER_STEP, 0.1, rng)

    objective = ExtractionObjective(tagger, linker)
    epochs = request.epochs or recipe.epochs
    groups = _parameter_groups(objective, recipe.learning_rate)
    trainer.fit(
        objective, Stage("extractor", epochs, plan_epoch, lambda batch: collate(batch, schema), groups, validate)
    )
    if trainer.accelerator.is_main_process:
        write_pack(
            request.out,
            request.job,
            {"tokenizer.json": tokenizer.to_str().encode(), **export_extractor(tagger, linker)},
            settings={
                "schema": asdict(replace(schema, relation_threshold=max(THRESHOLDS, key=validate))),
                "encoder": describe_encoder(tagger.encoder),
            },
            **request.record(recipe.base, epochs=epochs, data=dict(corpus.sizes)),
        )


def export_extractor(tagger: Tagger, linker: Linker) -> dict[str, bytes]:
    shapes = {"token_ids": (2, 7), "token_mask": (2, 7), "units": (2, 9, 4), "unit_mask": (2, 9)}
    tagger_example = {name: torch.ones(shape, dtype=torch.long) for name, shape in shapes.items()}
    linker_example = {"vectors": torch.zeros(2, 9, WIDTH), "spans": torch.zeros(2, 5, 3, dtype=torch.long)}
    return {
        "tagger.onnx": export_graph(tagger, tagger_example, dict.fromkeys(tagger_example, (0, 1))),
        "linker.onnx": export_graph(linker, linker_example, dict.fromkeys(linker_example, (0, 1))),
    }


def _schema(recipe: Recipe, documents: list[Document]) -> Schema:
    entities = [entity for document in documents for entity in document.entities]
    labels = sorted({entity.label for entity in entities})
    relations = sorted({relation.label for document in documents for relation in document.relations})
    if not relations:
        raise InputError("The training documents need entities and relations.")
    modalities = {label: sorted({modality_of(e) for e in entities if e.label == label}) for label in labels}
    return Schema(labels, modalities, relations, recipe.unit, recipe.boundary, recipe.longest_passage)


def _from_pack(pack: Pack, needed: Schema) -> tuple[Schema, Tokenizer, Tagger, Linker]:
    schema = Schema(**pack.settings["schema"])
    unknown = {*needed.labels, *needed.relations, *needed.all_modalities}
    unknown -= {*schema.labels, *schema.relations, *schema.all_modalities}
    if unknown:
        raise InputError(f"The pack lacks {', '.join(sorted(unknown))}. Start from a Hugging Face encoder instead.")
    encoder = blank_encoder(pack.settings["encoder"])
    tagger, linker = Tagger(encoder, encoder.config.hidden_size, schema), Linker(schema)
    restore_weights(tagger, pack.read("tagger.onnx"))
    restore_weights(linker, pack.read("linker.onnx"))
    return schema, Tokenizer.from_buffer(pack.read("tokenizer.json")), tagger, linker


def _parameter_groups(objective: ExtractionObjective, encoder_rate: float) -> list[dict[str, Any]]:
    encoder = set(objective.tagger.encoder.parameters())
    trained = [parameter for parameter in objective.parameters() if parameter.requires_grad]
    return [
        {"params": [parameter for parameter in trained if parameter in encoder], "lr": encoder_rate},
        {"params": [parameter for parameter in trained if parameter not in encoder], "lr": HEAD_LEARNING_RATE},
    ]
