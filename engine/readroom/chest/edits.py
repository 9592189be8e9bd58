"""Keeping a radiologist's own words when the draft is rewritten, and checking them against the checklist."""

from readroom.chest.checklist import Checklist
from readroom.chest.mentions import find_mentions, read_states, sentence_spans, sentences, statements
from readroom.chest.observations import FINDINGS, NO_FINDING, State


def merge_edits(old_draft: str, edited: str, new_draft: str) -> str:
    """Bring `edited` up to `new_draft`. What was typed stays, and what was deleted does not come back."""
    if edited == old_draft:
        return new_draft
    old, new = sentences(old_draft), sentences(new_draft)
    text = edited
    for start, end in reversed(sentence_spans(edited)):
        if edited[start:end] in old and edited[start:end] not in new:
            text = text[:start] + text[end:].lstrip(" ")
    position = 0
    for sentence in new:
        places = {text[start:end]: end for start, end in sentence_spans(text)}
        already_said = bool(statements(sentence)) and statements(sentence) <= statements(text)
        if sentence in places:
            position = places[sentence]
        elif sentence not in old and not already_said:
            addition = f" {sentence}" if position else f"{sentence} "
            text = text[:position] + addition + text[position:]
            position += len(sentence) + bool(position)
    return text.rstrip(" ")


def contradictions(text: str, checklist: Checklist) -> list[str]:
    """Observations that the text affirms and the checklist does not, or the reverse."""
    said = read_states(text)
    denied = {mention.observation for mention in find_mentions(text) if mention.state == State.ABSENT}
    differing = [
        name
        for name in FINDINGS
        if said[name].is_positive != checklist[name].state.is_positive or (said[name].is_positive and name in denied)
    ]
    calls_it_normal = (NO_FINDING, State.PRESENT) in statements(text)
    return [NO_FINDING, *differing] if calls_it_normal and checklist[NO_FINDING].state != State.PRESENT else differing
