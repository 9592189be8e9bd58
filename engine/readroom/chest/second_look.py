"""Says whether a sentence is plainly harmless, so that a normal impression does not rest on one reading of it.

The reader's network decides each finding's state. This takes no denial on its word, and asks for evidence that all is
well in every clause.
"""

from functools import lru_cache

from readroom.assertion import Assertion, Span, assess, cues_in, overlaps, whole_words
from readroom.chest.lexicon import WORD, Scanned, Term, lexicon_of, sizes_in
from readroom.chest.mentions import Mention, find_mentions, read_text
from readroom.chest.qualifiers import Change
from readroom.chest.scheme import ChestScheme, Finding, chest_scheme
from readroom.chest.unread import stretch_of

LARGEST_HARMLESS_MM = 30
_CLAUSE_END = whole_words(r"[,;]|(?<= )[-–—](?= )|but|however|(?:al)?though|while|whereas|yet")
_JOINT = whole_words(r",|and|with")
_EXCEPT = whole_words(
    r"except\w*|(?:other|more|less|rather) than|(?:apart|aside) from|save|besides|unless|until|unlike"
)
_SAYS_MORE = whole_words(r"an? (?:[\w-]+ ){1,3}one|fresh|will|urgent\w*|emergen\w+")
_IS_WELL = whole_words(
    r"normal\w*|unremarkable|clear|intact|sharp|midline|wnl|satisfactor\w+|appropriate\w*|adequate\w*|good|well"
    r"|crisp|smooth|evenly"
    r"|stable|unchanged|similar|symmetric\w*|expected|preserved|maintained|patent|benign|fine|ok|within (?:\w+ )?limits"
    r"|(?:lungs?|is|are) (?:\w+ly )?(?:expanded|inflated|aerated)|non-?(?:enlarged|dilated|distended|obstruct\w+)"
)
_IS_QUALIFIED = whole_words(r"less|only")
_OF_THE_EXAMINATION = whole_words(
    r"films?|views?|radiographs?|images?|x-?rays?|exam\w*|study|technique|projections?|portable|supine|erect|upright"
    r"|rotat\w+|lordotic|inspirat\w+|\w*penetrat\w+|\w*expos\w+|motion|habitus|compar\w+"
    r"|overl(?:ies?|ap)|cut off|discussed|communicated|shielded|in the interval|xxxx"
)
_NAMES_AN_EXAMINATION = whole_words(r"ct|mri?|pet|cxr|pa|ap|lateral|frontal|priors?|previous|yesterday|today|n/?a|\d+")
_IS_SETTLED = whole_words(
    r"unchanged|stable|satisfactor\w+|appropriate\w*|good|adequate\w*|expected|well[- ](?:posi|plac|seat)\w+|as before"
)
_IS_INSIDE = whole_words(r"in|into|within")
_IS_UNSETTLED = whole_words(r"(?<!no )(?:now|no longer|not|but|however|except|previously|was|were|than)")
_ONLY_PLACES = whole_words(
    r"in|on|at|of|to|over|overl\w+|with|within|via|from|along|the|an?|and|its|there|is|are|ha(?:s|ve)|been|again|also"
    r"|seen|noted|present|identified|demonstrated|visuali[sz]ed|visible|evident|remain\w*|project\w+|place(?:d|ment)?"
    r"|position\w*|situ|locat\w+|insert\w+|implant\w+|interval|intact|sided?|tips?|leads?|end(?:s|ing)|terminat\w+"
    r"|single|dual|triple|chamber|lumen|tunnell?ed|median|midline|prior|old|post\w*|surgical|metallic|vascular"
    r"|region|area|level|quadrant|approach|generator|changes|status|several|few|partially|xxxx"
    r"|suggest\w+|consistent|compatible|cours\w+|material|lines|surgery|\w+ectomy|mid\w+"
)
_PLAIN_LINKS = frozenset(
    "the and or of a an in both size specifically otherwise however overall again as for age structures contours "
    "contour silhouette silhouettes visualized osseous bony bones vasculature vascularity bilaterally".split()
)


def is_plainly_harmless(sentence: str) -> bool:
    """Say whether every clause is a simple denial, a normal statement, a named finding, or about the examination."""
    return _is_plainly_harmless(" ".join(sentence.split()).rstrip(".!"), chest_scheme())


def is_understood(sentence: str) -> bool:
    """Say whether both the reader and this account for all of a sentence."""
    return not read_text(sentence).unread and is_plainly_harmless(sentence)


def is_of_an_examination(sentence: str) -> bool:
    """Say whether a sentence can stand under Technique or Comparison without hiding a finding."""
    is_serious = any(term.finding.urgency.is_serious for term in lexicon_of(chest_scheme()).scan(sentence).terms)
    is_named = _NAMES_AN_EXAMINATION.search(sentence) or _OF_THE_EXAMINATION.search(sentence)
    return bool(is_named and not is_serious) or is_plainly_harmless(sentence)


@lru_cache(1024)
def _is_plainly_harmless(text: str, scheme: ChestScheme) -> bool:
    scanned, said = lexicon_of(scheme).scan(text), find_mentions(text)
    affirmed = [one for one in said if one.state.is_positive]
    # The reader takes these for absent, past or hypothetical.
    dismissed = [
        term.span
        for term in scanned.terms
        if term.finding.urgency.is_serious and not any(one.observation == term.finding.name for one in affirmed)
    ]
    if dismissed and not _are_plainly_denied(scanned, dismissed):
        return False
    if _EXCEPT.search(text) and not affirmed:
        return False
    is_slight = all(scheme.finding(one.observation).is_incidental for one in affirmed)
    is_big = any(size >= LARGEST_HARMLESS_MM for _, size in sizes_in(text))
    if is_slight and is_big and not any(term.finding.group == "devices" for term in scanned.terms):
        return False
    if is_slight and _SAYS_MORE.search(text):
        return False
    placed = {one.observation for one in affirmed if _can_move(scheme.finding(one.observation))}
    is_grave = any(scheme.finding(one.observation).urgency.is_serious for one in affirmed)
    if not is_grave and not all(_is_in_place(scanned, one) for one in scanned.terms if one.finding.name in placed):
        return False
    cuts = [cut.span() for cut in _CLAUSE_END.finditer(text) if not _is_inside(cut.start(), scanned)]
    edges = [0, *(edge for cut in cuts for edge in cut), len(text)]
    clauses = zip(edges[::2], edges[1::2], strict=True)
    return all(_reassures(scanned, affirmed, *one) or _only_names_parts(scanned, *one) for one in clauses)


def _can_move(finding: Finding) -> bool:
    return finding.group == "devices" or "surgical_hardware" in (finding.name, finding.parent)


def _is_in_place(scanned: Scanned, device: Term) -> bool:
    """Say whether a device ends where it should, is said to be as it should be, or is only named and located."""
    text, (start, end) = scanned.text, stretch_of(scanned, device)
    if any(start <= one.span[0] < end and one.sets.get("tip") in device.finding.tips for one in scanned.modifiers):
        return True
    if _IS_SETTLED.search(text, start, end) and not _IS_UNSETTLED.search(text, start, end):
        return True
    if _has_left_its_organ(scanned, device, start, end):
        return False
    known = [one.span for one in scanned.terms]
    known += [one.span for one in scanned.modifiers if one.sets.get("change") not in (Change.WORSE, Change.IMPROVED)]
    denial = next((one.cue[0] for one in cues_in(text) if one.cue and one.rule == "denial"), end)
    return all(
        any(overlaps(word.span(), one) for one in known)
        or word[0].lower() in scanned.lexicon.places
        or _ONLY_PLACES.fullmatch(word[0])
        for word in WORD.finditer(text, device.span[1], min(end, denial) if denial >= device.span[1] else end)
    )


def _has_left_its_organ(scanned: Scanned, device: Term, start: int, end: int) -> bool:
    """As in "the tracheal stent is in the esophagus", where other stents belong."""
    link = _IS_INSIDE.search(scanned.text, device.span[1], end)
    if not link or device.finding.wrong_tips:
        return False
    named, found = (
        {word[:4] for word in WORD.findall(words.lower()) if word in device.finding.course.split()}
        for words in (scanned.text[start : device.span[1]], scanned.text[link.end() : end])
    )
    return bool(named and found) and named.isdisjoint(found)


def _is_inside(position: int, scanned: Scanned) -> bool:
    return any(term.span[0] <= position < term.span[1] for term in scanned.terms)


def _are_plainly_denied(scanned: Scanned, dismissed: list[Span]) -> bool:
    """Say whether the shared rules deny each of these terms, with no other reading of their words."""
    text, names = scanned.text, [term.span for term in scanned.terms]
    for span, verdict in zip(names, assess(text, names), strict=True):
        if span in dismissed:
            if verdict.assertion != Assertion.ABSENT or not verdict.cue:
                return False
            # What follows a comma or "and" may be affirmed, if it has a side or a size.
            joints = list(_JOINT.finditer(text, verdict.cue[1], span[0]))
            end = cut.start() if (cut := _CLAUSE_END.search(text, span[1])) else len(text)
            if joints and _is_particular(scanned, joints[-1].end(), end):
                return False
    return True


def _is_particular(scanned: Scanned, start: int, end: int) -> bool:
    return any(
        start <= one.span[0] < end
        and (one.sets.keys() & {"side", "size"} or one.sets.get("change") in (Change.NEW, Change.WORSE))
        for one in scanned.modifiers
    )


def _reassures(scanned: Scanned, affirmed: list[Mention], start: int, end: int) -> bool:
    clause = scanned.text[start:end]
    if any(start < term.span[1] and term.span[0] < end for term in (*scanned.terms, *scanned.all_clears)):
        return True
    if affirmed:  # It says more of a finding, which is judged by its name.
        return not any(scanned.lexicon.alarming.fullmatch(word) for word in WORD.findall(clause))
    words = [word.span() for word in WORD.finditer(scanned.text, start, end)]
    cues = [one for one in cues_in(scanned.text) if one.cue and overlaps(one.cue, (start, end))]
    if any(one.rule == "no change" for one in cues):
        return True
    if _IS_QUALIFIED.search(clause):
        return False
    if any(one.rule == "not" for one in cues):
        return any(scanned.lexicon.alarming.fullmatch(scanned.text, *word) for word in words)
    if any(one.rule == "denial" for one in cues):  # The reader knows which things a healthy chest must show.
        return not read_text(scanned.text).unread
    if any(one.rule == "denial" for one in assess(scanned.text, words[-1:])):  # It is an item of a denied list.
        has_degree = any(start <= one.span[0] < end and "degree" in one.sets for one in scanned.modifiers)
        return not (has_degree or _is_particular(scanned, start, end))
    if _IS_WELL.search(clause) or scanned.lexicon.reassuring.search(clause):
        return all(one.assertion != Assertion.ABSENT or one.rule in ("is normal", "answered no") for one in cues)
    if scanned.lexicon.harmless_things.search(clause):
        return not read_text(scanned.text).unread
    return bool(_OF_THE_EXAMINATION.search(clause)) and not _is_particular(scanned, start, end)


def _only_names_parts(scanned: Scanned, start: int, end: int) -> bool:
    """As the first words of "Heart, mediastinum and hila are normal" do."""
    words = {word.lower() for word in WORD.findall(scanned.text[start:end])}
    return (not words or (start, end) != (0, len(scanned.text))) and not words - _PLAIN_LINKS - scanned.lexicon.places
