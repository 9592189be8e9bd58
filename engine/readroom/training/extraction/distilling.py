"""Makes a quicker copy of a pack: a small encoder learns to give the vectors that the pack's own gives."""

import copy
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from statistics import fmean
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import nn

from readroom.document import Document
from readroom.errors import InputError
from readroom.extraction.extractor import Extractor, pack_scheme
from readroom.extraction.schema import Schema, Settings
from readroom.extraction.units import read_passages, tagger_inputs
from readroom.runtime.devices import usable_cores
from readroom.runtime.pack import Pack
from readroom.training.export import as_graph, write_pack
from readroom.training.extraction.base_model import cut_down, describe_encoder, load_base_with_pieces
from readroom.training.extraction.imitation import Imitation
from readroom.training.extraction.networks import WIDTH, Tagger
from readroom.training.extraction.recipe import Corpus, Recipe
from readroom.training.extraction.remixing import Remixer
from readroom.training.extraction.train import export_extractor, from_pack
from readroom.training.loop import Stage, Trainer, shuffled_batches_by_length
from readroom.training.request import Request

EPOCHS = 8
MOST_STEPS_PER_EPOCH = 1000

Lesson = dict[str, NDArray[np.int32]]


@dataclass(frozen=True)
class Pace:
    """How much text a student reads. A GPU gets through far more than a CPU."""

    retellings: int
    tokens_per_step: int
    learning_rate: float

    @classmethod
    def of(cls, trainer: Trainer) -> Self:
        return cls(12, 384, 2e-4) if trainer.accelerator.device.type == "cpu" else cls(64, 12_288, 5e-4)


def distil_extractor(request: Request, recipe: Recipe, corpus: Corpus, pack: Pack) -> None:
    """Write `pack` again, with the request's base, cut down as asked, as its tagger's encoder."""
    corpus.require("train", "val", "test")
    trainer, epochs = request.trainer, request.epochs or EPOCHS
    schema, tokenizer, teacher, linker = from_pack(pack, pack.settings_as(Settings).schema)
    student = student_of(teacher, tokenizer, request)
    networks = (as_graph(one.eval().to(trainer.accelerator.device)) for one in (teacher, linker))
    extractor, pace = Extractor(pack_scheme(pack, schema), schema, tokenizer, *networks), Pace.of(trainer)
    lessons = lessons_from(extractor, recipe, corpus, pace, trainer.reseed())
    held_out = batched([one.text for one in corpus.validation], schema, tokenizer, pace, trainer.reseed())
    teach(Imitation(student, teacher, linker, tokenizer), lessons, held_out, epochs, trainer)
    if trainer.accelerator.is_main_process:
        passages = [passage for one in corpus.train for passage in read_passages(one.text, schema, tokenizer)]
        kept = {name: pack.read(name) for name in pack.manifest.checksums if not name.startswith("tagger.")}
        write_pack(
            request.out,
            request.job,
            export_extractor(student, linker, passages) | kept,
            scheme=pack.manifest.scheme,
            settings=pack.manifest.settings | {"encoder": describe_encoder(student.encoder)},
            **request.record(
                epochs=epochs,
                data=dict(corpus.sizes),
                student=request.base_pack.id if request.base_pack else request.base_name,
                teacher=pack.manifest.training,
            ),
        )


def student_of(teacher: Tagger, tokenizer: Tokenizer, request: Request) -> Tagger:
    """Return a tagger that is the teacher's from its encoder's projection on, and is frozen there."""
    student = copy.deepcopy(teacher).requires_grad_(False)
    if pack := request.base_pack:
        _, own_tokenizer, start, _ = from_pack(pack, pack.settings_as(Settings).schema)
        if own_tokenizer.get_vocab() != tokenizer.get_vocab():
            raise InputError("{name} does not have the teacher's vocabulary.", code="wrong_input", name=request.base)
        student.encoder, student.project = start.encoder, start.project
    else:
        encoder = load_base_with_pieces(request.base, tokenizer)
        student.encoder, student.project = encoder, nn.Linear(encoder.config.hidden_size, WIDTH)
    cut_down(student.encoder, request.layers, request.width)
    for part in (student.encoder, student.project):
        part.requires_grad_(True)
    student.word_embeddings.requires_grad_(not pack)  # A pack's own need no teaching.
    return student


def lessons_from(teacher: Extractor, recipe: Recipe, corpus: Corpus, pace: Pace, rng: random.Random) -> list[Lesson]:
    """Return batches of retold training text. No held-out text is in them."""
    unlabelled = teacher.extract([Document("", text) for text in recipe.unlabelled()])
    remixer = Remixer(corpus.train + corpus.extra + recipe.epoch_documents(corpus, rng) + unlabelled, recipe.terms())
    retell = partial(_retold, remixer, teacher.schema, teacher.tokenizer, pace)
    with ProcessPoolExecutor(usable_cores(), get_context("spawn")) as pool:
        return [lesson for some in pool.map(retell, [rng.random() for _ in range(pace.retellings)]) for lesson in some]


def teach(imitation: Imitation, lessons: list[Lesson], held_out: list[Lesson], epochs: int, trainer: Trainer) -> None:
    """Leave the student as it was in the epoch when it came nearest to its teacher on the held-out text."""

    def tensors(lesson: Lesson) -> dict[str, torch.Tensor]:
        return {name: torch.from_numpy(one).to(trainer.accelerator.device).long() for name, one in lesson.items()}

    def validate() -> float:
        return -fmean(float(imitation(**tensors(one))) for one in held_out)

    groups: list[dict[str, Any]] = [
        {"params": [one for one in imitation.parameters() if one.requires_grad], "lr": Pace.of(trainer).learning_rate}
    ]
    steps = min(len(lessons), MOST_STEPS_PER_EPOCH)
    stage = Stage("student", epochs, lambda rng: rng.sample(lessons, steps), tensors, groups, validate)
    trainer.fit(imitation, stage)


def batched(texts: list[str], schema: Schema, tokenizer: Tokenizer, pace: Pace, rng: random.Random) -> list[Lesson]:
    """Return the tagger's inputs for the texts, in batches of passages of like length."""
    passages = [passage for text in texts for passage in read_passages(text, schema, tokenizer)]
    batches = shuffled_batches_by_length(passages, lambda one: len(one.token_ids), pace.tokens_per_step, 0, rng)
    return [{name: one.astype(np.int32) for name, one in tagger_inputs(batch).items()} for batch in batches]


def _retold(remixer: Remixer, schema: Schema, tokenizer: Tokenizer, pace: Pace, seed: float) -> list[Lesson]:
    rng = random.Random(seed)
    return batched(remixer.texts(rng), schema, tokenizer, pace, rng)
