"""Times Readroom beside each paper's network, at its published size, in PyTorch fp32.

Readroom is timed from input to result. A baseline gets only its forward passes, with random weights,
over the same number of tokens.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import torch
from torch import nn
from transformers import BertConfig, BertModel

from readroom.chest.pixels import FILM_SIZE
from readroom.chest.vocabulary import words_of
from readroom.document import Document
from readroom.extraction.extractor import TOKENS_PER_BATCH
from readroom.extraction.units import read_passages
from readroom.job import Job
from readroom.runtime.batching import batches_by_length
from readroom.training.chest.corpus import in_split, read_openi
from readroom.training.chest.densenet import densenet121
from readroom.training.echo import labelled
from readroom.training.extraction.recipe import Corpus
from readroom.training.japanese import labelled as japanese
from readroom.workstation import Readroom

STUDIES = 20
REPEATS = 3
PAPER_TOPICS, PAPER_WIDTH, PAPER_LAYERS = 114, 256, 12
JAMIE_PASSES = 3


@torch.inference_mode()
def benchmark(data: Path) -> dict[str, dict[str, float]]:
    readroom = Readroom("cpu")
    return {
        "draft": _draft(readroom, data),
        "audit": _extract(readroom, Job.AUDIT, labelled.read_corpus(data), passes=1),
        "annotate": _extract(readroom, Job.ANNOTATE, japanese.read_corpus(data), JAMIE_PASSES),
    }


def _draft(readroom: Readroom, data: Path) -> dict[str, float]:
    cases = [case for case in in_split(read_openi(data), "test") if len(case.images) == 2][:STUDIES]
    studies = [case.study for case in cases]
    lengths = [len(words_of(" ".join(readroom.draft(study).sections.values()))) for study in studies]
    encoder = densenet121().eval()
    layer = nn.TransformerEncoderLayer(PAPER_WIDTH, 8, PAPER_WIDTH, batch_first=True)
    decoder = nn.TransformerEncoder(layer, PAPER_LAYERS).eval()

    def paper() -> None:
        for length in lengths:
            encoder(torch.randn(2, 3, FILM_SIZE, FILM_SIZE))
            for written in range(length):
                decoder(torch.randn(1, PAPER_TOPICS + written + 1, PAPER_WIDTH))

    return _side_by_side(studies, lambda: [readroom.draft(study) for study in studies], paper)


def _extract(readroom: Readroom, job: Job, corpus: Corpus, passes: int) -> dict[str, float]:
    texts: list[Document] = [document for documents in corpus.tests.values() for document in documents]
    reader = readroom.extractor(job)
    lengths = [
        len(part.token_ids) for text in texts for part in read_passages(text.text, reader.schema, reader.tokenizer)
    ]
    encoder = BertModel(BertConfig(), add_pooling_layer=False).eval()

    def paper() -> None:
        for batch in batches_by_length(lengths, TOKENS_PER_BATCH) * passes:
            encoder(torch.ones(len(batch), lengths[batch[-1]], dtype=torch.long))

    return _side_by_side(texts, partial(readroom.extract, job, texts), paper)


def _side_by_side(
    inputs: Sequence[object], ours: Callable[[], object], paper: Callable[[], object]
) -> dict[str, float]:
    """Milliseconds for each input, from the best of a few runs, so that loading and warm-up are left out."""
    ours_ms, paper_ms = (1000 * min(_seconds(run) for _ in range(REPEATS)) / len(inputs) for run in (ours, paper))
    return {"inputs": len(inputs), "ms": ours_ms, "paper_ms": paper_ms, "speed_up": paper_ms / ours_ms}


def _seconds(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start
