"""Trains the interpreter: `python -m readroom.training.chest.train_interpreter DATA OUT`."""

import argparse
import random
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.torch import load_file
from torch.nn import functional

from readroom.chest.interpreter import ANSWERS, CUE, NETWORK, UNKNOWN_WORD, WORD, Interpreter
from readroom.chest.spelling import frequency
from readroom.job import Job
from readroom.runtime.batching import padded
from readroom.runtime.network import Network
from readroom.runtime.pack import Pack
from readroom.training.chest.corpus import in_split
from readroom.training.chest.data_folder import read_chest_data
from readroom.training.chest.interpreter_examples import (
    Example,
    catalogue_example,
    common_features,
    labelled_sentences,
    made_example,
    real_examples,
    written_example,
)
from readroom.training.chest.interpreter_network import ExportedInterpreter, InterpreterNetwork
from readroom.training.chest.made_sentences import SentenceMaker
from readroom.training.chest.text_evaluation import ablation
from readroom.training.export import export_graph, write_pack
from readroom.training.loop import Stage, Trainer, shuffled_batches

EPOCHS, MADE, FROM_THE_CATALOGUE = 15, 26_000, 1_500
SHARES = {"made": 0.4, "catalogue": 0.4, "real": 0.4, "written": 1.5}
"""How much of each kind an epoch has."""
RAREST_FEATURE = 3
WORD_VECTORS, COMMON_WORDS, MEANING_WIDTH = "sentence-transformers/all-MiniLM-L6-v2", 12_000, 160
SENTENCES_PER_STEP = 48
LEARNING_RATE, AVERAGED_EPOCHS = 4e-3, 1.0
WORDS_HIDDEN, CUES_HIDDEN, HINTS_HIDDEN = 0.08, 0.2, 0.1
UNKNOWN_SWAPPED = 0.75
"""The share of hidden words that become any other word, which teaches that most words change nothing."""


@dataclass(frozen=True)
class _Encoded:
    tokens: NDArray[np.int64]
    about: NDArray[np.int64]
    hints: NDArray[np.int64]
    allowed: NDArray[np.bool_]


def train_interpreter(data: Path, out: Path, epochs: int = EPOCHS, seed: int = 0) -> None:
    """Write the reader's pack."""
    cases, rng = [case for case in read_chest_data(data) if case.has_report], random.Random(seed)
    maker, held_out = SentenceMaker(rng), labelled_sentences(held_out=True)
    examples = {
        "made": [made_example(maker.sample()) for _ in range(MADE)],
        "catalogue": [catalogue_example(rng) for _ in range(FROM_THE_CATALOGUE)],
        "real": list(real_examples(in_split(cases, "train"))),
        "written": list(map(written_example, labelled_sentences(held_out=False))),
    }
    trainer = Trainer(out.with_name(f"{out.name}.work"), seed)
    features, network = fit_interpreter(
        trainer, epochs, examples, list(map(written_example, held_out)), word_meanings()
    )
    write = partial(write_pack, out, Job.DRAFT, export_interpreter(network), settings={"features": features})
    write()
    exported = Interpreter(features, Network(Pack.open(Job.DRAFT, out), NETWORK, alone=True))
    write(
        training={"seed": seed, "epochs": epochs, "data": {kind: len(some) for kind, some in examples.items()}},
        licence="Non-commercial evaluation only. See MODEL_CARD.md.",
        scores=ablation(exported, in_split(cases, "val"), held_out),
    )
    shutil.rmtree(trainer.folder)


def word_meanings() -> dict[str, torch.Tensor]:
    """Return pretrained vectors for common English words, so that a word that training lacks is read like its kin."""
    pieces = Path(hf_hub_download(WORD_VECTORS, "vocab.txt")).read_text("utf-8").splitlines()
    vectors = load_file(hf_hub_download(WORD_VECTORS, "model.safetensors"))["embeddings.word_embeddings.weight"]
    known = [number for number, piece in enumerate(pieces) if piece.isascii() and piece.isalpha() and frequency(piece)]
    known = sorted(known, key=lambda number: -frequency(pieces[number]))[:COMMON_WORDS]
    centred = vectors[known] - vectors[known].mean(0)
    reduced = centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:MEANING_WIDTH].T
    return dict(zip((pieces[number] for number in known), functional.normalize(reduced) * 2, strict=True))


def export_interpreter(network: InterpreterNetwork) -> dict[str, bytes]:
    """Return the files of the reader's pack."""
    shapes = {"tokens": (9, 7), "about": (5, 2), "hints": (5, 3)}
    example = {name: torch.ones(shape, dtype=torch.long) for name, shape in shapes.items()}
    free = {"tokens": (0, 1), "about": (0,), "hints": (0, 1)}
    return {f"{NETWORK}.onnx": export_graph(ExportedInterpreter(network.cpu()), example, free)}


def fit_interpreter(
    trainer: Trainer,
    epochs: int,
    examples: Mapping[str, Sequence[Example]],
    validation: Sequence[Example],
    meanings: Mapping[str, torch.Tensor],
) -> tuple[list[str], InterpreterNetwork]:
    """Return the names of the features, and the network of the epoch that does best on `validation`."""
    seen = common_features([one for some in examples.values() for one in some], RAREST_FEATURE)
    features = ["", UNKNOWN_WORD, *sorted({*seen, *(WORD + word for word in meanings)})]
    encode = Interpreter(features, list).encode

    def encoded(some: Sequence[Example]) -> list[_Encoded]:
        return [
            _Encoded(
                padded([encode(token) for token in one.tokens]),
                np.array([about for about, _, _ in one.questions]),
                padded([encode(hints) for _, hints, _ in one.questions]),
                np.array([[answer in allowed for answer in ANSWERS] for _, _, allowed in one.questions]),
            )
            for one in some
            if one.questions
        ]

    kinds, checked = {kind: encoded(some) for kind, some in examples.items()}, encoded(validation)
    is_word, is_cue = (torch.tensor([one.startswith(start) for one in features]) for start in (WORD, CUE))
    unknown, met = features.index(UNKNOWN_WORD), set(seen)
    # Words that training has are drawn more often, since it could have tied them to an answer by chance.
    others = is_word.nonzero()[:, 0].repeat_interleave(
        torch.tensor([1 + 4 * (one in met) for one in features])[is_word]
    )
    trainer.reseed()
    blank = torch.zeros_like(next(iter(meanings.values())))
    table = [meanings.get(one.removeprefix(WORD), blank) if one.startswith(WORD) else blank for one in features]
    network = InterpreterNetwork(torch.stack(table))

    def plan_epoch(rng: random.Random) -> list[list[_Encoded]]:
        chosen = [one for kind, some in kinds.items() for one in rng.sample(some * 3, round(len(some) * SHARES[kind]))]
        return _batches(chosen, rng)

    def blurred(batch: Sequence[_Encoded]) -> dict[str, torch.Tensor]:
        """Hide some features, so that it learns to read new words by their context, and to do without the cues."""
        tensors = _collate(batch)
        tokens, hints = tensors["tokens"], tensors["hints"]
        is_plain = ~is_cue[tokens].any(2, keepdim=True)
        tokens[is_cue[tokens] & (torch.rand(len(tokens), 1, 1) < CUES_HIDDEN)] = 0
        tokens[is_word[tokens] & is_plain & (torch.rand(tokens.shape) < WORDS_HIDDEN)] = unknown
        is_swapped = (tokens == unknown) & (torch.rand(tokens.shape) < UNKNOWN_SWAPPED)
        tokens[is_swapped] = others[torch.randint(len(others), (int(is_swapped.sum()),))]
        hints[:, 1:] *= torch.rand(hints[:, 1:].shape) > HINTS_HIDDEN
        return tensors

    def validate() -> float:
        batches, device = map(_collate, _batches(checked, random.Random(0))), trainer.accelerator.device
        right = [network.likelihoods(**{name: part.to(device) for name, part in one.items()}).exp() for one in batches]
        return float(torch.cat(right).mean())

    groups = [{"params": list(network.parameters()), "lr": LEARNING_RATE, "weight_decay": 0.05}]
    trainer.fit(network, Stage(NETWORK, epochs, plan_epoch, blurred, groups, validate, AVERAGED_EPOCHS))
    return features, network


def _batches(examples: Sequence[_Encoded], rng: random.Random) -> list[list[_Encoded]]:
    """Each batch has sentences of one length, so that the LSTM never reads padding."""
    lengths = groupby(sorted(examples, key=lambda one: len(one.tokens)), lambda one: len(one.tokens))
    batches = [batch for _, alike in lengths for batch in shuffled_batches(alike, SENTENCES_PER_STEP, rng)]
    return rng.sample(batches, len(batches))


def _collate(batch: Sequence[_Encoded]) -> dict[str, torch.Tensor]:
    def stacked(tables: Sequence[NDArray[np.int64]]) -> NDArray[np.int64]:
        whole = np.zeros((sum(map(len, tables)), max(table.shape[1] for table in tables)), np.int64)
        for table, end in zip(tables, np.cumsum([len(table) for table in tables]), strict=True):
            whole[end - len(table) : end, : table.shape[1]] = table
        return whole

    arrays = {
        "tokens": stacked([one.tokens for one in batch]).reshape(len(batch), len(batch[0].tokens), -1),
        "sentences": np.repeat(np.arange(len(batch)), [len(one.about) for one in batch]),
        "about": np.concatenate([one.about for one in batch]),
        "hints": stacked([one.hints for one in batch]),
        "allowed": np.concatenate([one.allowed for one in batch]),
    }
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the network that reads chest reports.")
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    train_interpreter(**vars(parser.parse_args()))
