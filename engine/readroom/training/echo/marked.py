"""Reports whose numbers and findings are marked with what they mean, as `docs/echo-labelling.md` describes."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from readroom.assertion import Assertion
from readroom.echo.reading.sites import DIASTOLE
from readroom.echo.vocabulary import QUANTITIES
from readroom.training.corpora import corpus_file
from readroom.training.echo.labelled import read_texts
from readroom.training.records import read_records

VALIDATION_SHARE = 6
"""One report in this many is kept out of training."""
_MARK = re.compile(r"\{([^{}|]+)\|([^{}|]+)\}")
_SITES = {"av": "aortic", "mv": "mitral", "tv": "tricuspid", "pv": "pulmonic", "asc": "ascending"}
_SITES |= {"ias": "atrial_septum", "peri": "pericardium", "dia": DIASTOLE}
_SHORT = {f"{valve}{lesion}": f"{valve}v" for valve in "amtp" for lesion in "rs"}
_SHORT |= {"lvf": "lv", "lvh": "lv", "wma": "lv", "rvf": "rv", "rvh": "rv", "dd": "dia", "ph": "pa", "eff": "peri"}
GRADES = {"0": "none", "t": "trace", "1": "mild", "12": "mild-moderate", "2": "moderate", "23": "moderate-severe"}
GRADES |= {"3": "severe", "+": "present"}


@dataclass(frozen=True)
class Meaning:
    """What one marked number or word means."""

    start: int
    end: int
    quantity: str
    sites: frozenset[str] | None
    """None if the mark does not say."""
    grade: str
    """Empty if it has none, or several."""
    assertion: Assertion
    is_staged: bool


@dataclass(frozen=True)
class MarkedText:
    text: str
    meanings: list[Meaning]
    is_written: bool = True
    """False if rules made the marks, which then say nothing of stress."""

    @property
    def is_for_validation(self) -> bool:
        return zlib.crc32(self.text.encode()) % VALIDATION_SHARE == 0


def read_meaning(start: int, end: int, written: str) -> Meaning:
    """Read what follows a mark's bar, such as `lvef old` or `mr 1, tr 2`."""
    tags = [tag.split() for tag in written.split(",")]
    names, words = [tag[0] for tag in tags], {word for tag in tags for word in tag[1:]}
    places = {site for name in names for site in _SHORT.get(name, name.partition("@")[2]).split("+") if site}
    grades = [GRADES[word] for word in words if word in GRADES]
    assertion = Assertion.DOUBTED if "?" in words else Assertion.ABSENT if grades == ["none"] else Assertion.PRESENT
    return Meaning(
        start,
        end,
        names[0] if names[0] in QUANTITIES else "",
        frozenset(_SITES.get(site, site) for site in places - {"any"}) if places else None,
        grades[0] if len(grades) == 1 else "",
        Assertion.OTHER_TIME if words & {"old", "nv"} else assertion,
        "stress" in words,
    )


def read_marked(marked: str) -> MarkedText:
    """Part a report from its marks."""
    text, position, meanings = "", 0, []
    for mark in _MARK.finditer(marked):
        text += marked[position : mark.start()] + mark[1]
        meanings.append(read_meaning(len(text) - len(mark[1]), len(text), mark[2]))
        position = mark.end()
    return MarkedText(text + marked[position:], meanings)


def marked_reports() -> list[MarkedText]:
    """Return the full-length reports, which were written and marked by a language model."""
    return _marked_file("echo/marked_reports.txt")


def marked_prose() -> list[MarkedText]:
    """Return the passages in the style of case reports, which were written and marked by a language model."""
    return _marked_file("echo/marked_prose.txt")


def _marked_file(name: str) -> list[MarkedText]:
    written = corpus_file(name).read_text("utf-8")
    return [read_marked(report.strip("\n")) for report in re.split(r"(?m)^@@@.*", written)[1:]]


def marked_passages(data: Path) -> Iterator[MarkedText]:
    """Yield the shorter texts, which rules marked. A row holds its own text, or the id of one kept elsewhere."""
    texts = read_texts(data) | {row["id"]: row["text"] for row in read_records(corpus_file("echo/written.jsonl"))}
    for row in read_records(corpus_file("echo/marked_passages.jsonl")):
        if text := row.get("text") or texts.get(row["id"]):
            yield MarkedText(text, [read_meaning(*mark) for mark in row["marks"]], is_written=False)
