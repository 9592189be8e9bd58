"""Keeping a radiologist's own words, and the machine's that they have read, when the draft is rewritten."""

from collections.abc import Collection, Sequence

from readroom.chest.mentions import sentence_spans, sentences, statements


def subjects(text: str) -> set[str]:
    return {name for name, _ in statements(text)}


def steadied(old_draft: str, new_draft: str, changed: Collection[str]) -> str:
    """`new_draft`, in the old one's words wherever they say the same. `changed` names the observations that differ."""
    required, new = statements(new_draft), sentences(new_draft)
    if required == statements(old_draft) and subjects(new_draft).isdisjoint(changed):
        return old_draft
    kept = [one for one in sentences(old_draft) if statements(one) <= required and subjects(one).isdisjoint(changed)]
    while True:
        # The two can group their denials differently, and nothing is to be said twice.
        needed = [one for one in new if statements(one) - statements("\n".join(kept))]
        apart = [one for one in kept if statements(one).isdisjoint(statements("\n".join(needed)))]
        if apart == kept:
            break
        kept = apart
    wordings = ([old for old in kept if statements(old) & statements(one)] or [one] for one in new)
    return " ".join(dict.fromkeys(sentence for wording in wordings for sentence in wording))


def merge_edits(earlier_drafts: Sequence[str], edited: str, new_draft: str) -> str:
    """Bring `edited` up to `new_draft`. What was typed stays, and what was deleted stays out, even reworded."""
    if not earlier_drafts or edited in earlier_drafts:
        return new_draft
    new = sentences(new_draft)
    stale = {sentence for draft in earlier_drafts for sentence in sentences(draft)} - set(new)
    # An observation that an outdated machine sentence still speaks of was not deleted: a rewrite was undone.
    outdated = subjects("\n".join(stale.intersection(sentences(edited))))
    deleted = {said for said in statements(earlier_drafts[-1]) - statements(edited) if said[0] not in outdated}
    settled = deleted | statements("\n".join(one for one in sentences(edited) if one not in stale))
    wanted = [sentence for sentence in dict.fromkeys(new) if statements(sentence) - settled]
    text = edited
    for start, end in reversed(sentence_spans(edited)):
        if edited[start:end] in stale:
            heirs = [sentence for sentence in wanted if subjects(sentence) & subjects(edited[start:end])]
            wanted = [sentence for sentence in wanted if sentence not in heirs]
            text = _replaced(text[:start], " ".join(heirs), text[end:])
    return _with_added(text, new, wanted)


def _replaced(before: str, words: str, after: str) -> str:
    """A space at the end stays, since the next word may be on its way."""
    if words:
        return before + words + after
    return before + after.lstrip(" ") if after.startswith(" ") else before.rstrip(" ") + after


def _with_added(text: str, draft: Sequence[str], wanted: Collection[str]) -> str:
    """Each follows the sentence that it follows in `draft`."""
    # Among a radiologist's own sentences alone, new ones go last, unless they would run on from an unfinished one.
    goes_last = set(draft).isdisjoint(sentences(text)) and text.rstrip().endswith((".", "!", "?"))
    position = len(text.rstrip()) if goes_last else 0
    for sentence in draft:
        places = {text[start:end]: end for start, end in sentence_spans(text)}
        if sentence in places:
            position = places[sentence]
        elif sentence in wanted:
            addition = f" {sentence}" if position else sentence + " " * bool(text[:1].strip())
            text = text[:position] + addition + text[position:]
            position += len(sentence) + bool(position)
    return text
