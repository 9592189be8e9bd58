"""Finds the words of a sentence that may state a finding which the catalogue lacks, or a device out of place."""

import re
from collections.abc import Iterator, Sequence

from readroom.assertion import Assertion, Span, Verdict, assess, cues_in, english, overlaps, spans_of, whole_words
from readroom.chest.attachment import PUT_DOWN_TO
from readroom.chest.lexicon import WORD, Scanned, Term
from readroom.chest.qualifiers import PUT_THERE, Change
from readroom.chest.scheme import Degree

LARGE_FROM = 40
"""In millimetres."""
_NEW_PHRASE = whole_words(r"[,;:]|and|or|with|but|which")
_NEW_CLAUSE = whole_words(
    r"[;.](?= )|but|however|(?:al)?though|while|whereas|except|save|other than|(?:apart|aside) from"
    r"|(?:,|and)(?= the (?:\w+ ){1,3}(?:is|are|ha[sd]|have|lies)\b)"
)
_NEXT_ITEM = whole_words(r"[,/]|and|n?or|of|suggest\w*|indicate|for|such as")
_ENDS_A_NAME = whole_words(r"(?:collection|lesion|accumulation|component|defect|fragment|complication)s?")
_LIST_ENDS = whole_words(r"n?or")
_SEEN_IN_HEALTH = whole_words(
    r"(?:normal|aerated) (?:\w+ )?lungs?|part of|aeration"
    r"|(?:air|gas)(?= (?:is )?(?:\w+ )?in the (?:\w+ )?(?:lung|lobe))"
    r"|(?:borders?|contours?|outlines?|margins?|vessels|markings|knuckle|knob|pedicles?|bubble|(?:hemi)?diaphragms?"
    r"|lungs?|lobes?|hilum|heart|trachea|clavicles?|scapula|ribs?)"
    r"(?= ?(?:$|[.,;]|(?:is|are|can|at|in|on|seen|visible|beyond)\b))"
)
_LINKS = whole_words(
    r"[,;:]|of|in|on|at|to|over|under|within|from|for|with|than|since|or|and|\w+ing|beneath|below|above|behind"
)
_IS_NORMAL = whole_words(r"(?<!not )(?:normal|unremarkable|intact|expected|clear)")
_IS_OLD = whole_words(r"unchanged|stable|as before|as on|similar to|long-?standing")
_SHAPE = whole_words(
    r"(?:irregular|thicken|narrow|shorten|deviat|obscur|widen|enlarg|asymmetr|blunt|distort|retract|abnormalit)\w*"
)
_IS_AS_EXPECTED = whole_words(r"unchanged|stable|normal|satisfactor\w+|appropriate\w*|good|expected|adequate\w*")
_HAS_CHANGED = whole_words(r"(?<!no )(?<!not )(?<!without )(?:new|now|but|however|except)")
_ENDS = whole_words(r"tip|end(?:s|ing)|terminat\w+")
_IN_DOUBT = whole_words(
    r"(?:not|\w+n['’]t|cannot|fails?)(?! (?:\w+ ){0,2}(?:chang|alter|mov|kink|coil|fractur|includ|imag)\w+)"
)
_OFF_THE_FILM = whole_words(
    r"(?:beyond|below|off|out of|outside) the (?:\w+ ){0,3}(?:view|film|image|radiograph|study)"
)
_WAY_IN = whole_words(
    r"(?:via|from|through|enter\w*) (?:\w+ ){1,5}?(?:vein|approach|arm|neck|jugular|subclavian)(?: vein)?"
    r"|(?<=generator )(?:project\w+ over|overl\w+|obscur\w+) (?:\w+ ){1,5}?(?:mid)?lung"
)
_IS = whole_words(r" (?:(?:tip|is|was|has|been|appears|now|\w+ly) )+")
_PUTS = whole_words(r"in|into|within|over|overl\w+|at|on|to|towards?")
_DOES_SOMETHING = whole_words(r"\w+(?:ing|ed|s the)")
_GONE = whole_words(r"resolved|cleared|removed|disappeared")
_IS_NOT_A = whole_words(r"(?:(?:^|is |are |, )not(?: just| simply)?(?: an?| the)?|(?:this|it|that) is no) (?:\w+ )?$")
_IS_UNLIKELY = whole_words(r" (?:is unlikely|(?:does|would|can) ?not (?:explain|account))")
_ANOTHER_THING = whole_words(r"[,;]|and|with")
_IS_NO_BETTER = whole_words(r"not? (?:\w+ )?(?:better|improve\w+)")
_ALTERNATIVE = whole_words(r"or|versus|vs|but|/")
_NOT_TODAY = (Assertion.ABSENT, Assertion.OTHER_TIME)


def unread_words(sentence: Scanned, verdicts: Sequence[Verdict]) -> list[Span]:
    """Return the words that are neither known, nor denied, nor a harmless part of a phrase that is understood."""
    cues = [verdict.cue for verdict in verdicts if verdict.cue]
    cues += [one.span() for one in _GONE.finditer(sentence.text) if sentence.terms]
    unknown = [span for span in sentence.unknown if not any(overlaps(span, cue) for cue in cues)]
    unknown = [span for span in unknown if not is_cue(sentence.text, span, [Assertion.PRESENT, Assertion.DOUBTED])]
    judged = zip(sentence.terms, verdicts, strict=True)
    stopping = [term for term, one in judged if _must_be_concluded(term) and one.assertion not in _NOT_TODAY]
    doubtful = [span for span in unknown if not _is_harmless(sentence, span, stopping)]
    doubtful += _of_nothing(sentence) + _unmeasured(sentence)
    if not stopping:
        grave = (one.span() for one in sentence.lexicon.grave.finditer(sentence.text))
        doubtful += [span for span in grave if not any(overlaps(span, one.span) for one in sentence.all_clears)]
    unread = [span for some in (doubtful, list(_unaccounted(sentence))) if some for span in _undenied(sentence, some)]
    return unread + list(_ominous_denials(sentence, verdicts))


def astray_words(sentence: Scanned, verdicts: Sequence[Verdict]) -> list[Span]:
    """Return the words that put any device of a sentence off its course."""
    return [
        span
        for term, verdict in zip(sentence.terms, verdicts, strict=True)
        if _has_a_place(term)
        and not _is_apposed(sentence, term)
        and (verdict.assertion not in _NOT_TODAY or _ENDS.search(sentence.text))
        for span in _astray(sentence, term)
    ]


def is_cue(text: str, word: Span, meanings: Sequence[Assertion]) -> bool:
    rules = (rule for rule in english().rules if rule.means in meanings)
    return any(overlaps(word, cue) for rule in rules for cue in spans_of(rule.cue, text))


def _is_harmless(sentence: Scanned, word: Span, stopping: Sequence[Term]) -> bool:
    """Say whether an unknown word only describes something that is normal, unchanged, or a known finding."""
    text, (start, end) = sentence.text, _phrase_around(sentence.text, word)
    terms = [term for term in sentence.terms if start < term.span[1] and term.span[0] < end]
    is_adjective = any(word[0] < term.span[1] and len(text[word[1] : term.span[0]].split()) <= 2 for term in terms)
    is_alarming = bool(sentence.lexicon.alarming.fullmatch(text, *word))
    if not is_adjective and any(
        _has_a_place(term) and overlaps(word, stretch_of(sentence, term)) for term in sentence.terms
    ):
        return False
    is_old = _IS_OLD.search(text, start, end) and not _HAS_CHANGED.search(text)
    if _is_a_shape(sentence, word) and (is_old or _is_explained(sentence, word)):
        return True
    if _is_called_harmless(sentence, word) and (_is_a_shape(sentence, word) or not is_alarming):
        return True
    if is_alarming or is_cue(text, word, [Assertion.ABSENT]):
        return False
    if sentence.lexicon.describes(text[slice(*word)]):
        return bool(terms or is_old or _IS_NORMAL.search(text, start, end))
    # A finding that must be in the impression anyway hides nothing, unless "compressing the trachea" says more.
    is_stopped = not is_old and any(term in stopping for term in terms)
    return is_stopped and (is_adjective or not _DOES_SOMETHING.match(text, word[0]))


def _must_be_concluded(term: Term) -> bool:
    return term.finding.urgency.is_serious and not term.finding.is_descriptive


def _is_a_shape(sentence: Scanned, word: Span) -> bool:
    """Say whether a word only says how something looks, and names no disease."""
    return bool(_SHAPE.fullmatch(sentence.text, *word)) or sentence.lexicon.describes(sentence.text[slice(*word)])


def _is_called_harmless(sentence: Scanned, word: Span) -> bool:
    """In "benign granuloma and a hydatid" only the granuloma is."""
    text = sentence.text
    return not (_HAS_CHANGED.search(text) or _IN_DOUBT.search(text)) and any(
        word[0] < one.end() or not _ANOTHER_THING.search(text, one.end(), word[0])
        for one in sentence.lexicon.reassuring.finditer(text)
    )


def _is_explained(sentence: Scanned, word: Span) -> bool:
    """Say whether a word is put down to something incidental, as in "irregularity, compatible with scarring"."""
    causes = [term for term in sentence.terms if word[1] <= term.span[0]]
    link = PUT_DOWN_TO.search(sentence.text, word[1], causes[0].span[0]) if causes else None
    is_sure = link and not _ALTERNATIVE.search(sentence.text, word[1]) and not _IN_DOUBT.search(sentence.text)
    return bool(is_sure) and all(term.finding.is_incidental and term.finding.group != "devices" for term in causes)


def _phrase_around(text: str, word: Span) -> Span:
    cuts = [cut.span() for cut in _NEW_PHRASE.finditer(text)]
    start = max((cut[1] for cut in cuts if cut[1] <= word[0]), default=0)
    return start, min((cut[0] for cut in cuts if cut[0] >= word[1]), default=len(text))


def _of_nothing(sentence: Scanned) -> list[Span]:
    """Return the words that measure something, or call it new or worse, in a sentence that names no finding."""
    if sentence.terms or _IS_AS_EXPECTED.search(sentence.text):
        return []
    return [one.span() for one in sentence.lexicon.worrying.finditer(sentence.text)] + [
        one.span
        for one in sentence.modifiers
        if "size" in one.sets
        or one.sets.get("change") in (Change.NEW, Change.WORSE)
        or one.sets.get("degree") == Degree.SEVERE
    ]


def _unmeasured(sentence: Scanned) -> list[Span]:
    """Return a large size that none of the sentence's findings can have, as in "the tortuous aorta measures 7 cm"."""
    if _IS_AS_EXPECTED.search(sentence.text) or any(
        term.finding.has_size or term.finding.group in PUT_THERE for term in sentence.terms
    ):
        return []
    return [one.span for one in sentence.modifiers if one.sets.get("size", 0) >= LARGE_FROM]


def _unaccounted(sentence: Scanned) -> Iterator[Span]:
    """Yield the part of the body that a clause speaks of, if it names no finding and does not say that all is well."""
    text, lexicon = sentence.text, sentence.lexicon
    edges = [0, *(edge for cut in _NEW_CLAUSE.finditer(text) for edge in cut.span()), len(text)]
    for clause in zip(edges[::2], edges[1::2], strict=True):
        words = list(WORD.finditer(text, *clause))
        parts = [word.span() for word in words if word[0].lower() in lexicon.places]
        parts += [one.span for one in sentence.locations if overlaps(clause, one.span)]
        is_named = any(overlaps(clause, one.span) for one in (*sentence.terms, *sentence.all_clears))
        # After a finding, a clause without a subject of its own goes on about that finding.
        is_named |= bool(sentence.terms and words) and words[0][0].lower() not in ("the", "there")
        is_heading = all(word[0] == "and" or any(overlaps(word.span(), one) for one in parts) for word in words)
        is_heading &= clause == (0, len(text))
        if not (is_named or is_heading or lexicon.uneventful.search(text, *clause) or lexicon.reassuring.search(text)):
            yield from parts[:1]


def _ominous_denials(sentence: Scanned, verdicts: Sequence[Verdict]) -> Iterator[Span]:
    """Yield the denials of what a healthy chest shows, and those of a harmless explanation: "not a skin fold"."""
    text, names = sentence.text, [term.span for term in sentence.terms]
    for part in _SEEN_IN_HEALTH.finditer(text):
        cues = [one.cue for one in cues_in(text, names) if one.cue and one.rule == "denial"]
        start = max((cue[1] for cue in cues if cue[1] < part.start()), default=None)
        if start is None or _LINKS.search(text, start, part.start()):
            continue
        is_named = any(overlaps((start, part.end()), one) for one in names)
        if not is_named and not any(overlaps((start, part.start()), one) for one in sentence.unknown):
            yield part.span()
    yield from (one.span() for one in _IS_NO_BETTER.finditer(text) if not names)
    for term, verdict in zip(sentence.terms, verdicts, strict=True):
        is_refuted = verdict.assertion == Assertion.ABSENT and _IS_NOT_A.search(text, 0, term.span[0])
        if term.finding.is_incidental and (is_refuted or _IS_UNLIKELY.match(text, term.span[1])):
            yield term.span


def _has_a_place(term: Term) -> bool:
    return bool(term.finding.tips or term.finding.course)


def _is_apposed(sentence: Scanned, term: Term) -> bool:
    """In "stimulator device" the second word is no device of its own."""
    return any(one.span[1] + 1 == term.span[0] and one.finding.parent == term.finding.name for one in sentence.terms)


def stretch_of(sentence: Scanned, device: Term) -> Span:
    """Return the part of a sentence that speaks of a device. It ends where another finding or a normal part begins."""
    text = sentence.text
    others = [
        one.span
        for one in sentence.terms
        if one.finding is not device.finding and one.span[0] >= device.span[1] and not _is_apposed(sentence, one)
        # In "the catheter is wedged", the other finding's word is said of the device.
        if not _IS.fullmatch(text, device.span[1], one.span[0])
    ]
    others += [
        one.span()
        for one in _IS_NORMAL.finditer(text, device.span[1])
        if re.search(
            r"(?i)\b(?:lungs?|heart|mediastin\w+|bones|spaces)\b",
            text[_phrase_around(text, one.span())[0] : one.end() + 12],
        )
    ]
    ends = [start if (start := _phrase_around(text, one)[0]) > device.span[0] else one[0] for one in others]
    return _phrase_around(text, device.span)[0], min(ends, default=len(text))


def _astray(sentence: Scanned, device: Term) -> Iterator[Span]:
    """Yield the words that put a device anywhere but on its own course, or that leave its end unknown."""
    text, (start, end) = sentence.text, stretch_of(sentence, device)
    modifiers = [one for one in sentence.modifiers if start <= one.span[0] < end]
    tips = [one.span for one in modifiers if one.sets.get("tip") in device.finding.tips + device.finding.wrong_tips]
    settled = [*tips, *(one.span() for pattern in (_OFF_THE_FILM, _WAY_IN) for one in pattern.finditer(text))]
    settled += [(offset, offset + 1) for term in sentence.terms for offset in term.letters]
    # "Right arm PICC" says only where it goes in.
    settled += [] if _PUTS.search(text, start, device.span[0]) else [(start, device.span[0])]
    places = [word.span() for word in WORD.finditer(text, start, end) if word[0].lower() in sentence.lexicon.places]
    places += [one.span for one in modifiers if one.sets.keys() & {"place", "levels"}]
    course = set(device.finding.course.split())
    places = [span for span in places if not any(overlaps(span, one) for one in settled)]
    yield from (span for span in places if not course.issuperset(text[slice(*span)].lower().split()[-1:]))
    for doubt in _IN_DOUBT.finditer(text, device.span[1], end):
        if not (
            tips and tips[-1] < doubt.span() and re.match(r" (?:\w+ )?(?:seen|visible|visuali)", text[doubt.end() :])
        ):
            yield doubt.span()
    is_placed = tips or _IS_AS_EXPECTED.search(text, start, end)
    is_measured = any("size" in one.sets and device.span < one.span for one in modifiers)
    if device.finding.tips and not is_placed and (is_measured or _ENDS.search(text, start, end)):
        yield device.span


def _undenied(sentence: Scanned, unknown: list[Span]) -> list[Span]:
    # "Not" and its kind are unknown words too: in "the lungs are not clear" they deny what is normal.
    words = [span for span in unknown if not is_cue(sentence.text, span, [Assertion.ABSENT])]
    judged = assess(sentence.text, [*words, *(term.span for term in sentence.terms)])[: len(words)]
    cues = [verdict.cue for verdict in judged if verdict.cue]
    idle = [span for span in unknown if span not in words and not any(overlaps(span, cue) for cue in cues)]
    return idle + [span for span, one in zip(words, judged, strict=True) if not _is_denied(sentence, span, one)]


def _is_denied(sentence: Scanned, word: Span, verdict: Verdict) -> bool:
    """Say whether a cue surely takes away a word that the reader does not know."""
    text = sentence.text
    if not verdict.cue or verdict.assertion not in _NOT_TODAY:
        return verdict.rule == "no change" and (word not in sentence.unknown or _is_a_shape(sentence, word))
    if verdict.rule == "not":  # The lung that "does not deflate" is ill.
        return bool(sentence.lexicon.alarming.fullmatch(text, *word)) or word not in sentence.unknown
    if verdict.rule == "resolved" and word not in sentence.unknown:  # A part of the body does not resolve.
        return False
    item = max((one.end() for one in _NEXT_ITEM.finditer(text, verdict.cue[1], word[0])), default=verdict.cue[1])
    if word in sentence.unknown and not _is_a_shape(sentence, word):
        before = any(item <= term.span[0] and term.span[1] <= word[0] for term in sentence.terms)
        if before and not _ENDS_A_NAME.fullmatch(text, *word):
            return False  # The denial is spent on the finding, as in "no effusion around the hydatid".
    # "No effusion, aorta torn" is no list, as no "or" ends it.
    comma = text.rfind(",", verdict.cue[1], word[0])
    return comma < 0 or sentence.lexicon.describes(text[slice(*word)]) or bool(_LIST_ENDS.search(text, comma))
