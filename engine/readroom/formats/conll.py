"""JaMIE CoNLL: blocks of rows, one for each token, with its tag, modality and relations.

To JaMIE a block's `#doc` line is a comment, so a JSON object at its end keeps what the columns cannot.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from readroom.document import DATE_RELATION, Document
from readroom.formats.offsets import flattened
from readroom.formats.source import corpus_details
from readroom.formats.spelling import jamie_attributes, jamie_label, modality_attribute
from readroom.formats.tokens import BLANK, token_spans
from readroom.saving import FileStems

SPACE, LINE_BREAK, NO_RELATION = "[JASP]", "[SEP]", "N"
# JaMIE leaves out a block of over 510 subwords.
TOKENS_PER_BLOCK = 300
WIDE_SPACE = "\u3000"


def write_conll(documents: Sequence[Document]) -> str:
    names = FileStems()
    return "".join(
        block
        for document in documents
        for block in _blocks(flattened(document), names.take(BLANK.sub("_", document.id)))
    )


def _blocks(document: Document, name: str) -> Iterator[str]:
    spans = token_spans(document)
    words = [document.text[start:end] for start, end in spans]
    firsts, lasts = ({span[side]: index for index, span in enumerate(spans)} for side in (0, 1))
    places = {entity.id: range(firsts[entity.start], lasts[entity.end] + 1) for entity in document.entities}
    tags, modalities = ["O"] * len(words), ["_"] * len(words)
    links: dict[int, list[tuple[str, int]]] = defaultdict(list)
    others: dict[int, dict[str, str]] = {}
    for entity in document.entities:
        place, label, values = places[entity.id], jamie_label(entity), jamie_attributes(entity)
        label = "".join(character if character.isprintable() else "_" for character in label)
        tags[place.start : place.stop] = [f"B-{label}"] + [f"I-{label}"] * (len(place) - 1)
        if modality := modality_attribute(entity):
            modalities[place[-1]] = values.pop(modality)
        if values.get(DATE_RELATION, "") not in ("", NO_RELATION):
            links[place[-1]].append((values.pop(DATE_RELATION), place[-1]))
        others[place[-1]] = values
    for relation in document.relations:
        if relation.source != relation.target and relation.label != NO_RELATION:
            links[places[relation.source][-1]].append((relation.label, places[relation.target][-1]))
    joined = [(place[0], place[-1]) for place in places.values()]
    joined += [(min(source, target), max(source, target)) for source in links for _, target in links[source]]
    about = ({"id": document.id} if name != document.id else {}) | corpus_details(document)
    for block in _divide(words, joined):
        spaces = "".join(words[index] for index in block if _token(words[index]) == SPACE)
        kept: dict[str, Any] = dict(about)
        if spaces.strip(WIDE_SPACE):
            kept["spaces"] = spaces
        if attributes := {index - block.start: others[index] for index in block if others.get(index)}:
            kept["attributes"] = attributes
        rows = [f"#doc {name}.xml {json.dumps(kept)}" if kept else f"#doc {name}.xml"]
        for index in block:
            labels, targets = zip(*links.get(index) or [(NO_RELATION, index)], strict=True)
            heads = [target - block.start for target in targets]
            columns = index - block.start, _token(words[index]), tags[index], modalities[index], list(labels), heads
            rows.append("\t".join(map(str, columns)))
        yield "\n".join(rows) + "\n"


def _token(word: str) -> str:
    return LINE_BREAK if word == "\n" else SPACE if BLANK.match(word) else word


def _divide(words: list[str], joined: list[tuple[int, int]]) -> Iterator[range]:
    """A long text is cut at line breaks that no entity or relation crosses. The cut stands for the line break."""
    changes = [0] * (len(words) + 1)
    for first, last in joined:
        changes[first] += 1
        changes[last + 1] -= 1
    crossings = list(accumulate(changes))
    breaks = [index for index, word in enumerate(words[:-1]) if word == "\n" and not crossings[index]]
    start = 0
    for cut, following in zip(breaks, [*breaks[1:], len(words)], strict=False):
        if cut > start and following - start > TOKENS_PER_BLOCK:
            yield range(start, cut)
            start = cut + 1
    yield range(start, len(words))
