"""Refuses a text that is not an English one about the heart."""

import re
from itertools import pairwise

from readroom.echo.reading.facts import Statement
from readroom.echo.reading.report import EchoReport
from readroom.echo.reading.terms import DEGREE, MEASURE, MOD
from readroom.echo.vocabulary import VOCABULARY, pattern
from readroom.errors import InputError

SAMPLE_LENGTH = 20_000
FEWEST_WORDS = 6

_ENGLISH, _FOREIGN, _OF_THE_HEART = (set(VOCABULARY.lists[name].split()) for name in ("english", "foreign", "heart"))
_RESULTS = ("_regurgitation", "_stenosis", "_dysfunction", "hypokinesis", "akinesis", "wall_motion_abnormality")


def require_english(text: str) -> None:
    words = re.findall(r"[^\W\d_]+", text[:SAMPLE_LENGTH].lower())
    letters = "".join(words)
    english, foreign = (sum(map(known.__contains__, words)) for known in (_ENGLISH, _FOREIGN))
    # Abbreviations are short, so a table of them is not taken for another language.
    unrecognised = english < len(words) / 25 and sum(len(word) > 6 for word in words) >= FEWEST_WORDS
    other_script = len(re.findall("[^\0-\u024f]", letters)) > len(letters) / 3
    if other_script or foreign > max(english, len(words) / 12) or (unrecognised and not letters.isascii()):
        raise InputError("The text is not in English. Audit reads English echo reports.", code="wrong_language")


def require_heart(report: EchoReport) -> None:
    text = report.document.text
    # "Dysfunction" is taken for the LV's, and "MS" for a valve's, only once the text is known to be about the heart.
    stated = [item for item in report.statements if item.known and (len(item.terms) > 1 or item.where)]
    graded = any(item.name.endswith(_RESULTS) and not item.implied and _is_placed(item) for item in stated)
    if graded or pattern("echo_exam").search(text) or any(value.known for value in report.values):
        return
    named = any(
        not _OF_THE_HEART.isdisjoint((term.name, term.site))
        and (term.end - term.start > 2 or term.name == "ef")
        and (term.name == "mitral" or "adjective" not in term.mods)
        for term in report.terms()
    )
    named |= any(
        site.name == "heart" and site.entity and word.kind in (DEGREE, MEASURE, MOD) and not word.gap
        for site, word in pairwise(term for term in report.terms() if not term.is_cue("is", "was"))
    )
    if not (named or any(map(_is_placed, stated))):
        raise InputError(
            "The text says nothing about the heart, so it cannot be audited as an echo report.", code="wrong_input"
        )
    if pattern("other_exam").search(text):
        raise InputError(
            "The text reads as the report of another test, so it cannot be audited as an echo report.",
            code="wrong_input",
        )


def _is_placed(statement: Statement) -> bool:
    return "lv" in statement.where or any(
        {term.name, term.site} & {*_OF_THE_HEART, "heart", "chambers"} for term in statement.terms
    )
