"""Tells today's sentences from those about history and other tests, and one study or stage from the next."""

from itertools import count, pairwise

from readroom.echo.reading.layout import EXAMS
from readroom.echo.reading.rules import apply_rules
from readroom.echo.reading.sentences import Sentence, Stage
from readroom.echo.reading.terms import CUE, DEGREE, FINDING, NUMBER, Term, outside_brackets
from readroom.echo.vocabulary import Mark

OPENING_TERMS = 6
SENTENCES_AHEAD = 20


def mark_past(sentences: list[Sentence]) -> None:
    """Mark the sentences that are wholly of another time or test, and run the rules on each."""
    elsewhere = results_seen = looks_back = False
    if any(sentence.has("stress") for sentence in sentences):
        # In a stress test, the "baseline study" is today's.
        for sentence in sentences:
            _rename(sentence, "baseline", "rest")
    is_present_tense = sum(sentence.has("is") - sentence.has("was") for sentence in sentences) >= 0
    for position, sentence in enumerate(sentences):
        terms, following = sentence.terms, sentences[position + 1 : position + 1 + SENTENCES_AHEAD]
        if sentence.opens_line or sentence.has(*EXAMS, "now") or sentence.concludes:
            elsewhere = False
        if not results_seen and sentence.has(*EXAMS) and not any(later.has(*EXAMS, "now") for later in following):
            # "The last echo, a month ago, showed" reports the only study that there is.
            _rename(sentence, "latest", "later")
        other_test = any(term.is_cue("other_test") for term in terms[:3]) and not any(
            term.is_cue(*EXAMS) for term in outside_brackets(terms)
        )
        if (other_test and sentence.has(":")) or _names_earlier_study(sentence, results_seen):
            elsewhere = True
        superseded = sentence.has("definition") or _is_superseded(sentence, following[:2], results_seen)
        if sentence.is_aside or elsewhere or other_test or superseded:
            for term in terms:
                term.marks[Mark.PAST] = "section" if sentence.is_aside else "other_study"
        elif (
            looks_back
            and sentence.has("was")
            and not (sentence.has("now", "is") or sentence.opens_paragraph or sentence.label)
        ):
            for term in terms:
                term.marks[Mark.PAST if is_present_tense else Mark.UNSURE] = "after_earlier_study"
        apply_rules(sentence)
        looks_back = any(a.is_cue("earlier") and b.is_cue("study", *EXAMS) for a, b in pairwise(terms))
        results_seen = results_seen or any(map(_is_result, terms))


def _rename(sentence: Sentence, qualifier: str, cue: str) -> None:
    for term in sentence.terms:
        term.name = cue if qualifier in term.mods else term.name
    sentence.hold(sentence.terms)


def _is_superseded(sentence: Sentence, following: list[Sentence], results_seen: bool) -> bool:
    """As in "In 2019 the EF was 55%", after today's results or just before them."""
    if not (sentence.has("date") and sentence.has("was", *EXAMS)) or sentence.has("compare", "now", "is"):
        return False
    looks_back = sentence.terms[0].is_cue("of") and sentence.terms[1].is_cue("date") and sentence.has("was")
    return (looks_back and results_seen and not sentence.has("later")) or any(later.has("now") for later in following)


def _names_earlier_study(sentence: Sentence, results_seen: bool) -> bool:
    cues = {term.name for term in sentence.label}
    earlier = "formerly" in cues or ("earlier" in cues and results_seen)
    return earlier and not cues.isdisjoint((*EXAMS, "study")) and "compare" not in cues


def _is_result(term: Term) -> bool:
    return term.kind in (NUMBER, FINDING, DEGREE) and bool(term.label or term.grade) and not term.past


def mark_episodes(sentences: list[Sentence], stress: bool) -> None:
    """A case report tells of several studies, an operation of before and after, and a stress test of stages."""
    fresh = count(1)
    episode = resting = 0
    modality, stage = "", None
    reported: set[int] = set()
    for sentence in sentences:
        cues = {term.name for term in sentence.terms if term.kind == CUE and not term.past}
        named = "tee" if "tee" in cues else "tte" if "tte" in cues else ""
        if sentence.stage:
            sentence.episode = resting if sentence.stage is Stage.BEFORE else -next(fresh)
            continue
        is_stage = "stage" in cues and (stress or any(term.is_cue("stage") for term in sentence.label))
        if is_stage and not sentence.concludes:
            episode, stage = next(fresh), Stage.AFTER
        elif stress and "rest" in cues:
            episode, stage = resting, Stage.BEFORE
        elif not sentence.concludes and episode in reported and _opens_study(sentence, cues, named, modality):
            episode = resting = next(fresh)
        modality = named or modality
        sentence.stage = None if sentence.concludes else stage
        is_staged = any(Mark.STAGED in term.marks for term in sentence.terms)
        if (is_staged or not cues.isdisjoint(("stage", "provoked"))) and (episode == resting or sentence.concludes):
            sentence.episode = -next(fresh)
        elif sentence.concludes and len(reported) > 1:
            sentence.episode = -episode - len(sentences) * 3
        else:
            sentence.episode = episode
            if any(map(_is_result, sentence.terms)):
                reported.add(episode)


def _opens_study(sentence: Sentence, cues: set[str], named: str, modality: str) -> bool:
    if "compare" in cues and not any(term.is_cue(*EXAMS) and not term.past for term in sentence.label):
        return False
    opening = sentence.label or sentence.terms[:1]
    if any(term.is_cue("later") and not term.label for term in opening) and not sentence.table_field:
        return True
    if cues.isdisjoint(EXAMS):
        return False
    inline = not sentence.opens_line and any(term.is_cue(":") for term in sentence.terms[:OPENING_TERMS])
    another = any("other" in first.mods and second.is_cue(*EXAMS) for first, second in pairwise(sentence.terms))
    return inline or another or not cues.isdisjoint(("later", "date")) or named not in ("", modality or "tte")
