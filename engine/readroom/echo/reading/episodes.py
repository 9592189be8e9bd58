"""Tells one study or stage of a report from the next."""

from itertools import count

from readroom.echo.reading.patterns import has_shape
from readroom.echo.reading.sentences import Sentence, Stage
from readroom.echo.reading.terms import CUE, is_result
from readroom.echo.vocabulary import Mark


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
        is_stage = "stage" in cues and (stress or "label_stage" in sentence.tags)
        if is_stage and not sentence.concludes:
            episode, stage = next(fresh), Stage.AFTER
        elif stress and "rest" in cues:
            episode, stage = resting, Stage.BEFORE
        elif not sentence.concludes and episode in reported and _opens_study(sentence, cues, named, modality):
            episode = resting = next(fresh)
        modality = named or modality
        sentence.stage = None if sentence.concludes else stage
        marks = {mark for term in sentence.terms for mark in term.marks}
        is_staged = Mark.STAGED in marks or Mark.DATED in marks
        if (is_staged or not cues.isdisjoint(("stage", "provoked"))) and (episode == resting or sentence.concludes):
            sentence.episode = -next(fresh)
        elif sentence.concludes and len(reported) > 1:
            sentence.episode = -episode - len(sentences) * 3
        else:
            sentence.episode = episode
            if episode not in reported and any(map(is_result, sentence.terms)):
                reported.add(episode)


def _opens_study(sentence: Sentence, cues: set[str], named: str, modality: str) -> bool:
    if "compare" in cues and not has_shape("names_an_exam", sentence.label):
        return False
    opening = sentence.label or sentence.terms[:1]
    if any(term.is_cue("later") and not term.label for term in opening) and not sentence.table_field:
        return True
    if cues.isdisjoint(("echo", "tte", "tee", "stress")):
        return False
    is_inline = not sentence.opens_line and has_shape("early_colon", sentence.terms)
    return is_inline or has_shape("another_exam", sentence.terms) or named not in ("", modality or "tte")
