"""The generator: the small network that writes a finding's sentence."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from readroom.chest.observations import State
from readroom.chest.phrasing import article, size_words
from readroom.chest.qualifiers import Qualifiers
from readroom.chest.vocabulary import END, MARKERS, START, UNKNOWN, Vocabulary
from readroom.runtime.pack import Pack

if TYPE_CHECKING:
    from readroom.runtime.network import Graph

SIZE = "<size>"
LONGEST_WRITTEN = 24


class TextSettings(msgspec.Struct, frozen=True):
    written_words: list[str]
    """With the conditions, such as `side=left`, that start each of the generator's sequences."""


class _Settings(msgspec.Struct, frozen=True):
    text: TextSettings | None = None
    """A pack of format 2 has none."""


@dataclass(frozen=True)
class Generator:
    """Writes the sentence for one finding, as the training reports would word it."""

    vocabulary: Vocabulary
    graph: "Graph"

    @classmethod
    def of(cls, pack: Pack) -> "Generator | None":
        text = pack.settings_as(_Settings).text
        return cls(Vocabulary(text.written_words), _network(pack, "generator")) if text else None

    def __call__(self, name: str, state: State, said: Qualifiers, in_impression: bool) -> str:
        """Return the likeliest sentence, or nothing for a finding or qualifier that it was not trained on."""
        given = self.vocabulary.numbers(conditions(name, state, said, in_impression))
        written: list[int] = []
        while UNKNOWN not in given and len(written) < LONGEST_WRITTEN:
            (scores,) = self.graph(words=np.array([[*given, START, *written]]))
            if (word := int(scores[0, -1].argmax())) == END:
                text = " ".join(self.vocabulary.words[one] for one in written if one >= len(MARKERS))
                text = re.sub(rf"\ban? (?={SIZE})", article(size_words(said.size)), text)
                text = text.replace(SIZE, size_words(said.size))
                return f"{text[:1].upper()}{text[1:]}."
            written.append(word)
        return ""


def _network(pack: Pack, name: str) -> "Graph":
    """ONNX Runtime is slow to import, and most commands that import this module read no text."""
    from readroom.runtime.network import Network

    return Network(pack, name, alone=True)


def conditions(name: str, state: State, said: Qualifiers, in_impression: bool) -> list[str]:
    """Return the words that tell the generator what to say."""
    given = {key: [value] for key, value in said.qualifiers.items()}
    given |= {"size": [True] * bool(said.size), "detail": said.details, "levels": list(said.levels)}
    section = "impression" if in_impression else "findings"
    return [
        f"section={section}",
        f"state={state}",
        *(f"{key}={value}" for key, values in given.items() for value in values),
        f"finding={name}",
    ]
