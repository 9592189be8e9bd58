"""Tells today's results from history, plans and other tests, and one study or stage from the next."""

from itertools import count, pairwise, takewhile

from readroom.echo.reading.links import outside_brackets
from readroom.echo.reading.sentences import ASIDE, CONCLUSION, EXAMS, Sentence
from readroom.echo.reading.terms import DEGREE, FINDING, MEASURE, NUMBER, OTHER, SITE, Term

OPENING_TERMS = 6
SENTENCES_AHEAD = 20


def mark_past(sentences: list[Sentence]) -> None:
    elsewhere = results_seen = False
    for position, sentence in enumerate(sentences):
        terms, following = sentence.terms, sentences[position + 1 : position + 1 + SENTENCES_AHEAD]
        if sentence.opens_line or sentence.has(*EXAMS, "now") or sentence.section == CONCLUSION:
            elsewhere = False
        if not results_seen and sentence.has(*EXAMS) and not any(later.has(*EXAMS, "now") for later in following):
            # "The last echo, a month ago, showed" reports the only study that there is.
            for term in terms:
                term.name = "later" if "latest" in term.mods else term.name
        other_test = any(term.is_cue("other_test") for term in terms[:3]) and not any(
            term.is_cue(*EXAMS) for term in outside_brackets(terms[::-1])
        )
        if (other_test and sentence.has(":")) or _names_earlier_study(sentence, results_seen):
            elsewhere = True
        superseded = sentence.has("definition") or _is_superseded(sentence, following[:2], results_seen)
        if sentence.section == ASIDE or elsewhere or other_test or superseded:
            _hide(terms)
        else:
            _mark_clauses(terms)
        results_seen = results_seen or any(_is_result(term) for term in terms)


def _is_superseded(sentence: Sentence, following: list[Sentence], results_seen: bool) -> bool:
    """As in "In 2019 the EF was 55%", after today's results or just before them."""
    if not (sentence.has("date") and sentence.has("was", *EXAMS)) or sentence.has("compare", "now"):
        return False
    looks_back = sentence.terms[0].is_cue("of") and sentence.terms[1].is_cue("date") and sentence.has("was")
    return (looks_back and results_seen and not sentence.has("later")) or any(later.has("now") for later in following)


def _names_earlier_study(sentence: Sentence, results_seen: bool) -> bool:
    cues = {term.name for term in sentence.label}
    earlier = "formerly" in cues or ("earlier" in cues and results_seen)
    return earlier and not cues.isdisjoint((*EXAMS, "study")) and "compare" not in cues


def _mark_clauses(terms: list[Term]) -> None:
    changes = any(term.is_cue("change", "compare") or term.name in ("up", "down") for term in terms)
    for term in terms:
        if term.is_cue("("):
            _hide_normal_range(terms, _clause(terms[term.place + 1 :]))
        if term.kind != "cue" or term.past:
            continue
        before, after = terms[: term.place], terms[term.place + 1 :]
        if term.name == "plan":
            _hide([term, *takewhile(lambda other: "result" not in other.mods, _clause(after, ";"))])
        elif term.name == "other_test":
            _hide_other_test(term, before, after)
        elif term.name == "retraction" or (term.name == "now" and _first_result(_clause(after[:2], ",", ";", "("))):
            _hide_replaced(term, before)
        elif term.name == "from" and changes and _first_result(after[:4]):
            _hide_starting_point(after)
        elif term.name == "was" and before and before[-1].is_cue("(", ",") and after and not after[0].gap:
            _hide(_clause(after, ",", ";") if before[-1].name == "(" or after[0].number else [])
        elif term.name == "compare" and after and (after[0].number or (after[1:] and after[1].number)):
            _hide(_clause(after, ",", ";", "is") if any(other.number for other in before) else [])
        elif term.name in (*EXAMS, "study", "date") and _is_compared_with(before):
            _hide_earlier(term, before, after)
        elif term.name == "date" and _dates_a_second_value(before):
            _hide(_clause(before[::-1], ",", ";", "and", backwards=True))
        elif term.name == "formerly" or (term.name == "earlier" and _refers_to_a_result(after)):
            _hide_earlier(term, before, after)


def _hide_normal_range(terms: list[Term], bracket: list[Term]) -> None:
    """As in "EF 45% (normal 54-74%)"."""
    figures = [term.number for term in bracket if term.number]
    limits = figures and all(figure.low != figure.high for figure in figures)
    legend = limits and (bracket[0].name in ("normal", "abnormal") or (bracket[0].grade and len(figures) > 2))
    if legend and sum(bool(term.number) for term in terms) > len(figures):
        _hide(bracket)


def _hide_other_test(term: Term, before: list[Term], after: list[Term]) -> None:
    """As in "48% by MRI" and "..., and the CT showed", but not "echo and MRI showed"."""
    lead = [other for other in before[-2:] if not other.is_cue("of", "(")]
    if lead and lead[-1].number and not term.gap and not any(other.is_cue(":") for other in after[:1]):
        _hide(lead[-1:])
    elif not any(other.is_cue(*EXAMS) for other in (before[-3:] if _first_result(before) else before)):
        _hide(_clause(after, ";", "is", *EXAMS))


def _hide_replaced(cue: Term, before: list[Term]) -> None:
    """As in "35, excuse me, 55%" and "was 25% in March, and is now 45%"."""
    results = list(takewhile(lambda term: term.kind not in (FINDING, MEASURE, SITE), before[::-1]))
    if cue.name == "retraction" or any(term.number or term.is_cue("was") for term in results):
        _hide([term for term in results if term.kind in (NUMBER, DEGREE)])


def _is_compared_with(before: list[Term]) -> bool:
    return any(term.is_cue("compare") for term in _clause(before[:-4:-1], ",", ";", backwards=True))


def _refers_to_a_result(after: list[Term]) -> bool:
    """The phrases "prior study" and "prior EF" do, and "prior infarct" does not."""
    if not after or after[0].gap > 1:
        return not after
    return after[0].kind in (MEASURE, NUMBER, SITE) or after[0].is_cue(
        *EXAMS, "study", "date", "later", ":", ",", ")", "was"
    )


def _hide_earlier(term: Term, before: list[Term], after: list[Term]) -> None:
    clause = _clause(before[::-1], ",", ";", backwards=True)
    if any(other.is_cue("compare", "from") for other in clause[:4]):
        # "Compared with the prior study, ..." goes on to today's results.
        hidden = _clause(after, ",", ";", ":", "is")
        rest = after[len(hidden) :]
        _hide(hidden + (_clause(rest, ";", "is") if any(other.is_cue("then") for other in rest[:2]) else []))
        return
    if len(clause) > 1 and clause[0].is_cue("of") and any(other.is_cue("no", "absent") for other in clause[1:3]):
        # What was "not seen in earlier studies" is new.
        return
    # "History of AS, severe MR" lists history, but "Status post AVR, no leak" does not.
    short = bool(after) and "prosthetic" in after[0].mods
    # In "the thrombus seen in the previous study, and severe MR" the sentence returns to today.
    aside = len(clause) > 1 and clause[0].is_cue("of") and bool(_first_result(clause))
    ends = [",", "and", "with"] if aside else [","] if "adverb" in term.mods and _first_result(before) else []
    hidden = [] if short else _clause(after, ";", *(["is"] if before else []), *ends)
    _hide([term, *hidden])
    rest = [other for other in after[len(hidden) :] if not other.is_cue("is")]
    if hidden and len(rest) > 1 and rest[0].is_cue("now") and (rest[1].number or rest[1].grade):
        # "The previously large effusion is now small" names today's finding too.
        for other in hidden:
            other.past = other.kind in (NUMBER, DEGREE)
    if not _first_result(_clause(after, ",", ";", "and")) and not short:
        result = _first_result(clause)
        _hide(clause[: clause.index(result) + 1] if result and result.kind != FINDING else clause)


def _hide_starting_point(after: list[Term]) -> None:
    """In "fell from 55% to 35%" only the second value is today's."""
    result = _first_result(after)
    number = result.number if result else None
    if number and number.low != number.high and not any(term.is_cue("to") for term in after[:4]):
        wide = number.low is not None and number.high is not None and number.high - number.low > 5
        if number.falls or wide:
            number.low = number.high = number.low if number.falls else number.high
            return
    _hide(_clause(after, ",", ";", "to", "with"))


def _dates_a_second_value(before: list[Term]) -> bool:
    """As in "EF 35% (55% in 2019)"."""
    values = [term for term in before if term.number]
    return len(values) > 1 and before[-1].is_cue("of") and values[-1] is before[-2]


def _clause(terms: list[Term], *ends: str, backwards: bool = False) -> list[Term]:
    """The terms up to one of `ends`, a word such as "now", or the edge of the brackets that they are in."""
    depth = 0
    for position, term in enumerate(terms):
        depth += (term.is_cue("(") - term.is_cue(")")) * (-1 if backwards else 1)
        if depth < 0 or term.is_cue("now") or (depth == 0 and term.is_cue(*ends)):
            return terms[:position]
    return terms


def _first_result(terms: list[Term]) -> Term | None:
    results = (term for term in terms if term.number or term.grade or (term.kind == FINDING and term.name != OTHER))
    return next(results, None)


def _is_result(term: Term) -> bool:
    return term.kind in (NUMBER, FINDING, DEGREE) and term.entity is not None and not term.past


def _hide(terms: list[Term]) -> None:
    for term in terms:
        term.past = True


def mark_episodes(sentences: list[Sentence], stress: bool) -> None:
    """A case report tells of several studies, an operation of before and after, and a stress test of stages."""
    fresh = count(1)
    episode = resting = 0
    modality = ""
    reported: set[int] = set()
    for sentence in sentences:
        cues = {term.name for term in sentence.terms if term.kind == "cue" and not term.past}
        named = "tee" if "tee" in cues else "tte" if "tte" in cues else ""
        if sentence.section != CONCLUSION and episode in reported and _opens_study(sentence, cues, named, modality):
            episode = resting = next(fresh)
        elif stress and "stage" in cues and sentence.section != CONCLUSION:
            episode = next(fresh)
        elif stress and "rest" in cues:
            episode = resting
        modality = named or modality
        if not cues.isdisjoint(("stage", "provoked")) and (episode == resting or sentence.section == CONCLUSION):
            sentence.episode = -next(fresh)
        elif sentence.section == CONCLUSION and len(reported) > 1:
            sentence.episode = -episode - len(sentences) * 3
        else:
            sentence.episode = episode
            if any(map(_is_result, sentence.terms)):
                reported.add(episode)


def _opens_study(sentence: Sentence, cues: set[str], named: str, modality: str) -> bool:
    if "compare" in cues and not any(term.is_cue(*EXAMS) and not term.past for term in sentence.label):
        return False
    opening = sentence.label or sentence.terms[:1]
    if any(term.is_cue("later") and not term.entity for term in opening):
        return True
    if cues.isdisjoint(EXAMS):
        return False
    inline = not sentence.opens_line and any(term.is_cue(":") for term in sentence.terms[:OPENING_TERMS])
    another = any("other" in first.mods and second.is_cue(*EXAMS) for first, second in pairwise(sentence.terms))
    return inline or another or not cues.isdisjoint(("later", "date")) or named not in ("", modality or "tte")
