"""Keeping a radiologist's own words when the draft is rewritten."""

from collections.abc import Sequence

from readroom.chest.mentions import sentence_spans, sentences, statements


def merge_edits(earlier_drafts: Sequence[str], edited: str, new_draft: str) -> str:
    """Bring `edited` up to `new_draft`. What was typed stays, and what was deleted stays out, even reworded."""
    if not earlier_drafts or edited in earlier_drafts:
        return new_draft
    new = sentences(new_draft)
    stale = {sentence for draft in earlier_drafts for sentence in sentences(draft)} - set(new)
    text = edited
    for start, end in reversed(sentence_spans(edited)):
        if edited[start:end] in stale:
            text = text[:start] + text[end:].lstrip(" ")
    # An observation that an outdated machine sentence still speaks of was not deleted: a rewrite was undone.
    outdated = {name for sentence in stale.intersection(sentences(edited)) for name, _ in statements(sentence)}
    deleted = {said for said in statements(earlier_drafts[-1]) - statements(edited) if said[0] not in outdated}
    # Among a radiologist's own sentences alone, new ones go last.
    position = 0 if set(new).intersection(sentences(text)) else len(text.rstrip())
    for sentence in new:
        places = {text[start:end]: end for start, end in sentence_spans(text)}
        if sentence in places:
            position = places[sentence]
        elif statements(sentence) - statements(text) - deleted:
            addition = f" {sentence}" if position else f"{sentence} "
            text = text[:position] + addition + text[position:]
            position += len(sentence) + bool(position)
    return text.rstrip(" ")
