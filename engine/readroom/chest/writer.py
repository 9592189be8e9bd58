"""Writes the report that a checklist describes."""

import re
from collections.abc import Mapping
from functools import lru_cache

from readroom.chest.checklist import positives, steer
from readroom.chest.draft import Draft
from readroom.chest.lexicon import WORD, lexicon_of
from readroom.chest.mentions import read_text
from readroom.chest.observations import State
from readroom.chest.phrasing import compose, is_plural, noun_phrase, plain_sentence
from readroom.chest.qualifiers import Choice, Qualifiers
from readroom.chest.reading import Reading, blank_reading
from readroom.chest.scheme import SITE_FINDINGS, Finding, chest_scheme
from readroom.chest.text_networks import Generator
from readroom.errors import InputError
from readroom.runtime.pack import Pack
from readroom.study import Study

STEM = 4
"""How many letters "tortuous" must share with "tortuosity" to count as the same word."""


class ReportWriter:
    """Writes a draft from a reading and the radiologist's choices. Any pack's reading will do.

    The pack's generator words each positive finding. The scheme's wording stands in where there is no generator, or
    where its sentence does not read back as exactly what was asked for.
    """

    def __init__(self, pack: Pack | None) -> None:
        self._generator = Generator.of(pack) if pack else None
        self._phrase = lru_cache(1024)(self._sentence)

    def write(self, reading: Reading, choices: Mapping[str, Choice | str]) -> Draft:
        checklist = steer(reading.proposed, choices)
        if unknown := [name for name in positives(checklist) if name not in chest_scheme().findings]:
            raise InputError(
                "The report cannot be rewritten, since the catalogue no longer has its finding {name}. "
                "Set {variable} to the file that defines it, or remove that finding in the window.",
                code="unknown_finding",
                name=unknown[0],
                variable=SITE_FINDINGS,
            )
        return Draft(reading, checklist, warnings=reading.warnings, **compose(checklist, self._phrase))

    def _sentence(self, finding: Finding, state: State, said: Qualifiers, in_impression: bool) -> str:
        generated = self._generator and faithful_sentence(self._generator, finding, state, said, in_impression)
        return generated or plain_sentence(finding, state, said, in_impression)


def blank_draft(study: Study) -> Draft:
    """Return the start of a report that is to be written by hand. It needs no pack."""
    return ReportWriter(None).write(blank_reading(study), {})


def faithful_sentence(
    generator: Generator, finding: Finding, state: State, said: Qualifiers, in_impression: bool
) -> str:
    """Return the generator's sentence, or nothing if it says more or less than it should."""
    sentence = generator(finding.name, state, said, in_impression)
    return sentence if is_faithful(sentence, finding, Choice(state, **said.qualifiers)) else ""


def is_faithful(sentence: str, finding: Finding, choice: Choice) -> bool:
    """Say whether a sentence reads back as this choice, and has no word that could add a detail to it."""
    if [(one.observation, one.choice) for one in read_text(sentence).mentions] != [(finding.name, choice)]:
        return False
    own = WORD.findall(" ".join([noun_phrase(finding, choice), finding.singular, *finding.also_written]).lower())
    stems = {word[:STEM] for word in own}
    words = WORD.findall(sentence.lower())
    is_plain = all(word in lexicon_of(chest_scheme()).fillers or word[:STEM] in stems for word in words)
    stutters = re.search(r"(?i)\b(\w+) \1\b|\ba (?:[aeiou]|(?:8|1[18])\b)|\ban [^aeiou\d]", sentence)
    # "Granulomas" would claim more than one, and "granuloma" only one.
    singular, plural = ({*WORD.findall(noun.lower())} for noun in (finding.singular, finding.plural))
    wrong_number = singular - plural if is_plural(finding, choice) else plural - singular | {"are"}
    is_miscounted = bool(finding.plural) and not wrong_number.isdisjoint(words)
    is_plain &= all(level in sentence for level in choice.levels if level[0].isupper())
    return is_plain and not stutters and not is_miscounted and re.fullmatch(r"[\w .-]+", sentence) is not None
