"""Finds the longest known phrase at a place in a run of words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from readroom.echo.grades import GRADES
from readroom.echo.reading.spelling import respelt
from readroom.echo.vocabulary import QUANTITIES, VOCABULARY


@dataclass(frozen=True)
class Meaning:
    kind: str
    name: str
    site: str = ""
    grade: str = ""
    mods: frozenset[str] = frozenset()
    ambiguous: bool = False


@dataclass(eq=False)
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    meaning: Meaning | None = None


def longest_phrase(words: Sequence[str], start: int, in_label: bool = False) -> tuple[Meaning | None, int]:
    """What the phrase at `start` means, and where it ends. Some words mean more in a table's label."""
    nodes: tuple[_Node, ...] = _lexicon(in_label)[:1]
    found, end = None, start + 1
    for position in range(start, len(words)):
        nodes, meaning = _step(nodes, words[position])
        if meaning:
            found, end = meaning, position + 1
        if not nodes:
            break
    return found, end


@lru_cache(maxsize=50_000)
def _step(nodes: tuple[_Node, ...], word: str) -> tuple[tuple[_Node, ...], Meaning | None]:
    """The phrases that one more word continues, and the meaning of the first that it ends."""
    reached = [node.following[key] for node in nodes for key in _keys(word) if key in node.following]
    meaning = next((node.meaning for node in reached if node.meaning), None)
    return tuple(node for node in reached if node.following), meaning


@lru_cache(maxsize=50_000)
def _keys(word: str) -> tuple[str, ...]:
    """The word itself, then the stems that it starts with, longest first."""
    known = _lexicon(True)[1]
    stems = [stem for end in range(min(len(word), 20), 1, -1) if (stem := word[:end] + "*") in known]
    if stems or word in known or not 5 <= len(word) <= 20 or respelt(word) == word:
        return word, *stems
    return _keys(respelt(word))


@cache
def _lexicon(in_label: bool) -> tuple[_Node, set[str]]:
    spellings = {name: quantity.spellings for name, quantity in QUANTITIES.items() if quantity.spellings}
    tables = VOCABULARY.words | {"measure": VOCABULARY.words["measure"] | spellings}
    sites = {key.split()[0] for key in tables["site"]}
    root, known = _Node(), set[str]()
    for kind, table in (*tables.items(), *(VOCABULARY.label_words.items() if in_label else ())):
        for key, phrases in table.items():
            name, *implied = key.split()
            site = next((word for word in implied if word in sites), "")
            grade = next((word for word in implied if word in GRADES), "")
            mods = frozenset({*implied, *([name] if kind == "mod" else [])} - {site, grade})
            for phrase in map(str.strip, phrases.split(",")):
                for node in _add(root, phrase.removeprefix("!").split(), known):
                    node.meaning = Meaning(kind, name, site, grade, mods, phrase.startswith("!"))
    return root, known


def _add(root: _Node, slots: list[str], known: set[str]) -> list[_Node]:
    nodes = [root]
    for slot in slots:
        words = slot.removesuffix("?").split("|")
        known.update(words)
        reached = [node.following.setdefault(word, _Node()) for node in nodes for word in words]
        nodes = reached + nodes if slot.endswith("?") else reached
    return nodes
