"""A corpus from JSON Lines files of annotated documents, split the same way on every run."""

import hashlib
from pathlib import Path
from typing import Any

from readroom.document import Document
from readroom.errors import InputError
from readroom.training.extraction.recipe import Corpus
from readroom.training.records import read_records

TEST_SHARE = 0.15
VALIDATION_SHARE = 0.08


def read_annotated(data: Path) -> Corpus:
    """Each file is a collection. Records without `entities` are passed over."""
    corpus = Corpus([], [], {})
    for path in sorted(data.glob("*.jsonl")) if data.is_dir() else [data]:
        records = [record for record in read_records(path) if "entities" in record]
        for record, split in zip(records, _splits(records), strict=True):
            corpus.add(Document.from_json(record), split, path.stem)
    if not corpus.train and not corpus.tests:
        raise InputError(f"{data} holds no annotated documents in JSON Lines.")
    return corpus


def _splits(records: list[dict[str, Any]]) -> list[str]:
    """A record's own `split` stands. Otherwise descriptions of one `case` stay together."""
    groups = [str(record.get("case", record.get("id"))) for record in records]
    ranked = sorted(set(groups), key=lambda group: hashlib.sha256(group.encode()).digest())
    tests, validations = int(len(ranked) * TEST_SHARE), int(len(ranked) * VALIDATION_SHARE)
    held_out = dict(zip(ranked, ["test"] * tests + ["val"] * validations, strict=False))
    return [record.get("split", held_out.get(group, "train")) for record, group in zip(records, groups, strict=True)]
