"""Keeping a radiologist's own words when the draft is rewritten."""

import re
from collections.abc import Collection, Sequence

from readroom.chest.mentions import find_mentions, sentence_spans, sentences, statements
from readroom.chest.phrasing import numbered

_NUMBER = re.compile(r"^\d{1,2}\. ", re.MULTILINE)


def subjects(text: str) -> set[str]:
    return {name for name, _ in statements(text)}


def merge_edits(
    earlier_drafts: Sequence[str],
    edited: str,
    new_draft: str,
    template: Collection[str] = (),
    insisted: Collection[str] = (),
) -> str:
    """Bring `edited` up to `new_draft`. What was typed stays, and what was deleted stays out, even reworded.

    A sentence of the `template` stays too, unless it denies something that the new draft no longer does. The findings
    in `insisted` do not count as deleted.
    """
    if not earlier_drafts or edited == earlier_drafts[-1]:
        return new_draft
    if not _NUMBER.search(new_draft) and not _NUMBER.search(earlier_drafts[-1]):
        return _merge(earlier_drafts, edited, new_draft, template, insisted, " ")
    plain = _unnumbered(edited)
    if (merged := _merge(earlier_drafts, plain, new_draft, template, insisted, "\n")) == plain and (
        new_draft == earlier_drafts[-1] or plain not in map(_unnumbered, earlier_drafts)
    ):
        return edited
    lines = merged.splitlines()
    items = [line.lstrip() for line in lines if line.strip()]
    return numbered(items) if len(items) > 1 or _NUMBER.search(new_draft) else "".join(items)


def with_item(impression: str, sentence: str) -> str:
    """Add a line to an impression, numbered if the others are."""
    count = len(_NUMBER.findall(impression))
    return f"{impression.rstrip()}\n{f'{count + 1}. ' * bool(count)}{sentence}".lstrip()


def _unnumbered(text: str) -> str:
    return _NUMBER.sub("", text)


def _stale(earlier_drafts: Sequence[str], new_draft: str) -> set[str]:
    return {sentence for draft in earlier_drafts for sentence in sentences(draft)} - set(sentences(new_draft))


def _merge(
    earlier_drafts: Sequence[str],
    edited: str,
    new_draft: str,
    template: Collection[str],
    insisted: Collection[str],
    gap: str,
) -> str:
    new, last = sentences(new_draft), statements(earlier_drafts[-1])
    stale = _stale(earlier_drafts, new_draft).difference(template)
    stale |= {sentence for sentence in template if statements(sentence) & (last - statements(new_draft))}
    # An observation that an outdated machine sentence still speaks of was not deleted: a rewrite was undone.
    outdated = subjects("\n".join(stale.intersection(sentences(edited))))
    deleted = {said for said in last - statements(edited) if said[0] not in {*outdated, *insisted}}
    own = [one for one in sentences(edited) if one not in stale and one not in new]
    settled = deleted | {said for one in own for said in statements(one)}
    wanted = [
        one
        for one in dict.fromkeys(new)
        if one not in sentences(edited)
        and (
            statements(one) - settled
            or (subjects(one) & outdated and _adds(one, own))
            or not (statements(one) or one in earlier_drafts[-1])
        )
    ]
    text = edited
    for start, end in reversed(sentence_spans(edited)):
        if edited[start:end] in stale:
            heirs = [sentence for sentence in wanted if subjects(sentence) & subjects(edited[start:end])]
            wanted = [sentence for sentence in wanted if sentence not in heirs]
            text = _replaced(text[:start], gap.join(heirs), text[end:])
    return _with_added(text, new, wanted, gap)


def _adds(sentence: str, own: Sequence[str]) -> bool:
    """Whether a sentence says more of a finding than the radiologist's own do."""
    said = [(one.observation, part) for text in own for one in find_mentions(text) for part in one.choice.occurrences]
    return any(
        not one.choice.qualifiers.items()
        <= {pair for name, part in said if name == one.observation for pair in part.qualifiers.items()}
        for one in find_mentions(sentence)
    )


def _replaced(before: str, words: str, after: str) -> str:
    """A space at the end stays, since the next word may be on its way."""
    if words:
        return before + words + after
    return before + after.lstrip(" ") if after.startswith(" ") else before.rstrip(" ") + after


def _with_added(text: str, draft: Sequence[str], wanted: Collection[str], gap: str) -> str:
    """Each follows the sentence that it follows in `draft`."""
    # Among a radiologist's own sentences alone, new ones go last, unless they would run on from an unfinished one.
    # A numbered list is ranked, so there they go first.
    goes_last = gap == " " and set(draft).isdisjoint(sentences(text)) and text.rstrip().endswith((".", "!", "?"))
    position = len(text.rstrip()) if goes_last else 0
    for sentence in draft:
        places = {text[start:end]: end for start, end in sentence_spans(text)}
        if sentence in places:
            position = places[sentence]
        elif sentence in wanted:
            addition = gap + sentence if position else sentence + gap * bool(text[:1].strip())
            text = text[:position] + addition + text[position:]
            position += len(sentence) + bool(position)
    return text
