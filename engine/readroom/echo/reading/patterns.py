"""The interpreter of `schemes/echo_terms.toml`, whose patterns are regular expressions over terms or sentences.

Each item of a run becomes a few characters that say which of the pattern's tests its tags pass.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import Protocol, TypeVar

from readroom.echo.vocabulary import VOCABULARY

_TEST = re.compile(r"(!?)([A-Za-z_~][\w|&~]*)")
_TAGS = attrgetter("tags")


class Tagged(Protocol):
    tags: frozenset[str]


Item = TypeVar("Item", bound=Tagged)


class Pattern:
    """A pattern, ready to run."""

    def __init__(self, written: str) -> None:
        for name, tags in reversed(VOCABULARY.classes.items()):
            written = re.sub(rf"\b{name}\b", tags, written) if name in written else written
        self._tests = list(dict.fromkeys(["open", "close", *(test for _, test in _TEST.findall(written))]))
        self._width = len(self._tests) + 1
        self.asked = frozenset(re.findall(r"\w+", " ".join(self._tests)))
        """The tags that it tests for."""
        code = cache(self._passed)
        self._code = lru_cache(maxsize=5000)(lambda tags: code(tags & self.asked))
        groups = iter(range(len(written)))
        names = {"[": "target", "<": "source"}
        expanded = _TEST.sub(self._item, re.sub(r"[\]>]", ")", written))
        expression = re.sub(r"[\[<]", lambda sign: f"(?P<{names[sign[0]]}{next(groups)}>", expanded)
        self.expression = re.compile(expression, re.VERBOSE | re.DOTALL)

    def is_in(self, items: Sequence[Tagged]) -> bool:
        return bool(self.expression.search("".join(map(self._code, map(_TAGS, items)))))

    def matches(self, items: list[Item]) -> Iterator[tuple[list[Item], list[Item]]]:
        """Yield each match's items in square brackets, and those in angle brackets."""
        for found in self.expression.finditer("".join(map(self._code, map(_TAGS, items)))):
            targets: list[Item] = []
            sources: list[Item] = []
            for group in found.re.groupindex:
                start, end = found.span(group)
                (targets if group[0] == "t" else sources).extend(items[start // self._width : end // self._width])
            yield targets, sources

    def _item(self, found: re.Match[str]) -> str:
        """One item that passes the test or, after !, one that fails it or a whole pair of brackets."""
        if not found[1]:
            return self._passing(found[2])
        inner = f"(?:@00.{{{self._width - 3}}})"
        return f"(?:(?!{self._passing(found[2])}){inner}|{self._passing('open')}{inner}*+{self._passing('close')})"

    def _passing(self, test: str) -> str:
        position = self._tests.index(test)
        return f"(?:@.{{{position}}}1.{{{self._width - position - 2}}})"

    def _passed(self, tags: frozenset[str]) -> str:
        def passes(test: str) -> bool:
            return all(tags.isdisjoint(part.lstrip("~").split("|")) == (part[0] == "~") for part in test.split("&"))

        return "@" + "".join("01"[passes(test)] for test in self._tests)


compiled = cache(Pattern)


def has_shape(name: str, terms: Sequence[Tagged]) -> bool:
    """Return whether some terms have one of the scheme's shapes."""
    return compiled(VOCABULARY.shapes[name]).is_in(terms)
