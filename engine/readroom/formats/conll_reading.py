"""Reads JaMIE CoNLL, whether JaMIE or Readroom wrote it."""

import json
import re
from ast import literal_eval
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from readroom.document import DATE_RELATION, Document, Entity, Fields, Relation
from readroom.errors import InputError
from readroom.formats.conll import LINE_BREAK, NO_RELATION, SPACE, WIDE_SPACE
from readroom.formats.source import CORPUS_DETAILS, Source, note_details
from readroom.formats.spelling import modality_named
from readroom.intake.inputs import Failure
from readroom.intake.text import unix_newlines

_HEADER = re.compile(r"#doc\s*(?:(\S+\.xml) (\{.*)|(.*))")


@dataclass
class _Block:
    line: int
    kept: str = ""
    rows: list[tuple[int, str]] = field(default_factory=list)


def read_conll(source: Source) -> Iterator[Document | Failure]:
    """Blocks are lines of one document until `#doc` names another file."""
    name, blocks = source.id, list[_Block]()
    for number, line in enumerate(unix_newlines(source.content).split("\n"), start=1):
        if header := _HEADER.match(line):
            following = (header[1] or header[3]).strip().removesuffix(".xml") or source.id
            if blocks and following != name:
                yield source.attempt(name, "", _document, name, blocks)
                blocks = []
            name = following
            blocks.append(_Block(number, header[2] or ""))
        elif line.startswith("## line"):
            blocks.append(_Block(number))
        elif line.strip():
            if not blocks or (blocks[-1].rows and line.startswith("0\t")):
                blocks.append(_Block(number))
            blocks[-1].rows.append((number, line))
    if blocks:
        yield source.attempt(name, "", _document, name, blocks)


def _document(name: str, blocks: list[_Block]) -> Document:
    texts: list[str] = []
    entities: list[Entity] = []
    relations: list[Relation] = []
    notes: Counter[str] = Counter()
    start = 0
    for block in blocks:
        if block.rows:
            texts.append(_read_block(block, start, entities, relations, notes))
            start += len(texts[-1]) + 1
    about = _kept(blocks[0])
    details = {key: value for key in CORPUS_DETAILS if (value := about.id(key, ""))} | note_details(notes)
    return Document(about.id("id", name), "\n".join(texts), tuple(entities), tuple(relations), details)


def _kept(block: _Block) -> Fields:
    try:
        return Fields(json.loads(block.kept or "{}"), f"Line {block.line}")
    except ValueError as error:
        raise InputError(f"Line {block.line} does not end in valid JSON.") from error


def _read_block(
    block: _Block, start: int, entities: list[Entity], relations: list[Relation], notes: Counter[str]
) -> str:
    """Adds the block's annotations and returns its text."""
    kept = _kept(block)
    spaces = iter(kept.string("spaces", ""))
    others = Fields(kept.get("attributes", dict, "an object", {}), f"Line {block.line}")
    rows = [_row(index, *row) for index, row in enumerate(block.rows)]
    words = [
        re.sub(re.escape(SPACE), lambda _: next(spaces, WIDE_SPACE), row.token).replace(LINE_BREAK, "\n")
        for row in rows
    ]
    edges = list(accumulate(map(len, words), initial=start))
    runs: list[list[int]] = []
    for index, row in enumerate(rows):
        if row.tag.startswith("I-") and index and rows[index - 1].tag[2:] == row.tag[2:]:
            runs[-1].append(index)
        elif row.tag != "O":
            runs.append([index])
    owners: dict[int, Entity] = {}
    for run in runs:
        last, label = rows[run[-1]], rows[run[0]].tag[2:]
        values = (
            {} if last.modality == "_" else dict([modality_named(last.modality, label) or ("modality", last.modality)])
        )
        text = "".join(words[index] for index in run)
        values |= others.strings(str(run[-1]))
        entities.append(Entity(f"T{len(entities) + 1}", label, edges[run[0]], edges[run[-1] + 1], text, values))
        owners |= dict.fromkeys(run, entities[-1])
    for index, row in enumerate(rows):
        for label, target in row.links:
            if index not in owners or target not in owners:
                notes["Relations of tokens that are in no entity were left out"] += 1
            elif owners[index] is owners[target]:
                owners[index].attributes[DATE_RELATION] = label
            else:
                relations.append(Relation(label, owners[index].id, owners[target].id))
    return "".join(words)


@dataclass(frozen=True)
class _Row:
    token: str
    tag: str
    modality: str
    links: list[tuple[str, int]]


def _row(index: int, number: int, line: str) -> _Row:
    columns = line.rstrip().split("\t")
    if len(columns) != 6:
        raise InputError(f"Line {number} does not have the six columns, separated by tabs, of JaMIE CoNLL.")
    position, token, tag, modality, labels, targets = columns
    if position != str(index):
        raise InputError(f"Line {number} should be token {index} of its block.")
    if not token or not re.fullmatch("O|[BI]-.+", tag):
        raise InputError(f"Line {number} needs a token and a BIO tag.")
    if labels == f"[{NO_RELATION!r}]":
        return _Row(token, tag, modality, [])
    try:
        lists = literal_eval(labels), literal_eval(targets)
        links = list(zip(*lists, strict=True))
    except (MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
        lists, links = ((), ()), []
    typed = all(isinstance(label, str) and label and isinstance(target, int) for label, target in links)
    if not typed or not all(isinstance(column, list) for column in lists):
        raise InputError(f"Line {number} must end in a list of relation names and an equal list of token indexes.")
    return _Row(token, tag, modality, [link for link in links if link[0] != NO_RELATION])
