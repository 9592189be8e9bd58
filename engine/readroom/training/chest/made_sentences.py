"""Makes sentences of known meaning from the clauses of `sentence_frames.toml`, which explains their marks."""

import random
import re
from dataclasses import dataclass
from itertools import count

from readroom.assertion import Assertion, Span
from readroom.scheme import read_toml
from readroom.training.corpora import corpus_file

ANY_WORD = "zzz"
SIGNS = dict(zip("+-?~!", Assertion, strict=True))
_KINDS = {"present": 10, "absent": 8, "doubted": 4, "other_time": 2, "unassessed": 0.2, "mixed": 15, "terse": 1}
_MIRRORED = {"left": "right", "right": "left", "LLL": "RLL", "RUL": "LUL", "l": "r", "lll": "rll", "rt": "lt"}
_LOOSE_JOINERS = ("", ",", "and", ", and", "comma", "/")


@dataclass(frozen=True)
class Mark:
    """A finding's name or a location in a made sentence."""

    span: Span
    clause: int
    owners: str
    """Letters that tie locations to findings. A location with `*` is unlabelled."""
    assertion: Assertion | None
    """None for a location that shares its finding's."""


@dataclass(frozen=True)
class Made:
    text: str
    findings: list[Mark]
    locations: list[Mark]


class SentenceMaker:
    """Joins clauses of known meaning into sentences in which the reach of a cue or a side matters."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._lists: dict[str, list[str]] = read_toml(corpus_file("chest/sentence_frames.toml"))

    def sample(self) -> Made:
        rng = self._rng
        clauses = [self._clause() for _ in range(rng.choice((1, 1, 1, 1, 1, 2, 2, 2, 2, 3)))]
        if rng.random() < 0.25:
            clauses.insert(rng.randrange(len(clauses) + 1), rng.choice(self._lists["asides"]))
        text = clauses[0]
        for clause in clauses[1:]:
            joiners = [one for one in self._lists["joiners"] if _keeps_apart(text, one.strip(), clause)]
            text += f"{rng.choice(joiners)}¶{clause}"
        return _unmarked(text + rng.choice((".", ".", "")))

    def _clause(self) -> str:
        rng, letters = self._rng, map(chr, count(ord("c")))
        (kind,) = rng.choices(list(_KINDS), list(_KINDS.values()))
        sign = next((sign for sign, assertion in SIGNS.items() if assertion == kind), "")

        def finding() -> str:
            letter, where = next(letters), rng.random() * (2 if sign == "-" else 1)
            before = f"<{letter} {{before}}>" if where < 0.4 else ""
            after = f"<{letter} {{after}}>" if 0.4 <= where < 0.55 else "{when}"
            degree = "{limit}" if sign == "-" and rng.random() < 0.7 else "{degree}"
            return f"{degree} {before} [{sign}{letter} {{finding}}] {after}"

        def listed(slot: re.Match[str]) -> str:
            length = {"X": 1, "A": rng.choice((2, 2, 3))}.get(slot[0]) or rng.choice((1, 2, 2, 3))
            *first, last = (finding() for _ in range(length))
            word = "or" if slot[0] == "O" or (slot[0] == "L" and sign == "-") else "and"
            return rng.choice((f" {word} ", f" {word} ", f", {word} ")).join(filter(None, [", ".join(first), last]))

        text = self._expanded(re.sub(r"\b[XLAO]\b", listed, self._expanded(rng.choice(self._lists[kind]))))
        if rng.random() < 0.5:
            text = re.sub(r"\w+", lambda word: _MIRRORED.get(word[0], word[0]), text)
        return re.sub(r" (?=[,;:])", "", " ".join(text.split()))

    def _expanded(self, text: str) -> str:
        def chosen(slot: re.Match[str]) -> str:
            return self._rng.choice(self._lists[slot[1]] if slot[1] else slot[2].split("|"))

        while (expanded := re.sub(r"\{(\w+)\}|\(([^()]*)\)", chosen, text)) != text:
            text = expanded
        return text


def _keeps_apart(before: str, joiner: str, clause: str) -> bool:
    """Say whether a reader could tell where the clause starts. After a comma, a bare finding would go on a list."""
    if joiner not in _LOOSE_JOINERS:
        return True
    if not joiner:
        return clause.startswith(("no ", "there ", "the "))
    ends_a_list = before.endswith(("]", ">"))
    last_sign = re.findall(r"\[(.)", f"[+{before}")[-1]
    if ends_a_list and last_sign != "+":
        is_denial = last_sign == "-" and re.search(r"\bno [^¶]*$", before) and joiner in (",", "comma")
        return bool(re.match(r"no |there |I " + r"|small|mild|moderate|stable|<|the " * bool(is_denial), clause))
    return not (ends_a_list and re.match(r"(?:\w+ )?(?:<[^>]*> )?\[[^+]", clause) and not clause.startswith("no "))


def _unmarked(marked: str) -> Made:
    text, clause = "", 0
    opened: list[tuple[int, str, str]] = []
    marks: dict[str, list[Mark]] = {"]": [], ">": []}
    for piece in re.finditer(r"\[([-+?~!])([a-z]?) |<([-+?]?)(?:([a-z*]|(?<=[-+?])) (?=[^>]))?|.", marked):
        if piece[0][0] in "[<":
            opened.append((len(text), piece[1] or piece[3], piece[2] or piece[4] or ""))
        elif piece[0] in marks:
            start, sign, owners = opened.pop()
            marks[piece[0]].append(Mark((start, len(text)), clause, owners, SIGNS.get(sign)))
        elif piece[0] == "¶":
            clause += 1
        elif piece[0] != " " or text[-1:] not in ("", " "):
            text += {"«": "(", "»": ")"}.get(piece[0], piece[0])
    return Made(text, marks["]"], marks[">"])
