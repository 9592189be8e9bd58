"""The one check before a chest report is signed. It reads the report as it stands, however the words got there."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from readroom.chest.checklist import positives, state_of
from readroom.chest.conflicts import find_conflicts
from readroom.chest.edits import subjects
from readroom.chest.intentions import Box, Insertion, Intention, inserted, telling_words
from readroom.chest.mentions import Mention, find_mentions, read_text, sentence_spans, sentences
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.occurrences import is_same
from readroom.chest.proofreading import (
    FINDINGS,
    IMPRESSION,
    Conflict,
    Kind,
    at,
    proofread_text,
    stated_checklist,
    title_of,
)
from readroom.chest.qualifiers import Change, Choice
from readroom.chest.quick_entry import is_advice, is_fragment, read_entry
from readroom.chest.quoting import as_item
from readroom.chest.read_back import claims, typed_choices
from readroom.chest.read_report import ReadReport, can_be_one
from readroom.chest.scheme import Urgency, chest_scheme
from readroom.chest.second_look import is_of_an_examination, is_plainly_harmless, is_understood
from readroom.chest.working_report import TOLD, WorkingReport
from readroom.errors import Message

_IS_PRESSING = re.compile(r"(?i)(?<!non-)(?<!no )\b(?:urgent|emergen|immediate|stat\b)")


def questions(report: WorkingReport, addendum: str = "") -> list[Message]:
    """Return all that the signer is asked, each with the words that it is about. `addendum` is the reason for one."""
    asked: list[Message] = []
    about: dict[str, list[Message]] = {}
    for conflict in (found := conflicts(report)):
        about.setdefault(_words_of(report, conflict), []).append(conflict.message)
    for name in _unreported(report, addendum):
        message = Message("{finding} is in the addendum's reason, but not in the report.", finding=title_of(name))
        about.setdefault(addendum, []).append(message)
    for words, problems in about.items():
        asked += [_quoting(words, Message.joined(dict.fromkeys(problems)))] if words else dict.fromkeys(problems)
    named, quoted = {one.observation for one in found}, telling_words(" ".join(about))
    for one in lost(report):
        if not (one.finding in named if one.finding else telling_words(one.words) <= quoted):
            asked.append(_missing(one))
    asked += [
        Message(
            "The model proposed {finding} ({percent}%), and the report has no acute finding.",
            finding=title_of(name),
            percent=min(99, round(100 * sure)),
        )
        for name, sure in overruled(report).items()
    ]
    if report.critical() and not report.is_communicated():
        untold = Message.joined(map(title_of, report.critical()), ", ")
        asked += [Message("The report does not say who was told of this critical finding: {finding}.", finding=untold)]
    return asked


def conflicts(report: WorkingReport) -> list[Conflict]:
    """Return what is wrong with a report's words, to be settled or overruled."""
    fields = {(one.section, one.start) for one in report.open_fields()}
    # A normal template is the radiologist's standing word that its sentences are normal.
    is_vouched = NO_FINDING in subjects(report.template.get(IMPRESSION, ""))
    vouched = sentences(report.template.get(FINDINGS, "")) if is_vouched else []
    found = [
        conflict
        for conflict in find_conflicts(report.sections, report.draft.observations, report.own_sentences())
        if conflict.kind != Kind.PLACEHOLDER or (conflict.section, conflict.start) not in fields
        if conflict.kind != Kind.UNREAD or _words_of(report, conflict) not in vouched
    ]
    found += [*_outdated_records(report), *_dropped_questions(report), *_misplaced(report), *_fragments(report)]
    found += _both_gone_and_there(report)
    if not report.sections[IMPRESSION].strip():
        return [*found, Conflict(Kind.PLACEHOLDER, "", Message("The impression is empty."), IMPRESSION)]
    if not report.sections[FINDINGS].strip():
        found.append(Conflict(Kind.PLACEHOLDER, "", Message("The findings are empty."), FINDINGS))
    flagged, read = {(one.section, one.start) for one in found}, ReadReport(report.sections)
    doubts = [*_left_out(report, read)]
    if not any(one.section == IMPRESSION and one.kind == Kind.CONTRADICTION for one in found):
        doubts += _beside_an_all_clear(report, read)
    return found + [one for one in doubts if (one.section, one.start) not in flagged]


def overruled(report: WorkingReport) -> dict[str, float]:
    """Return the model's urgent claims, with their probabilities, if the report affirms nothing serious.

    A claim is urgent if it is critical, or is acute and more likely than not. Those that were dismissed are left out.
    """
    proposed, finding = report.draft.reading.proposed, chest_scheme().finding
    if any(finding(name).urgency.is_serious for name in report.affirmed()):
        return {}
    # An opacity that the report calls atelectasis has not been overruled.
    groups = {finding(name).group for name in report.affirmed() if not finding(name).is_incidental}
    return {
        name: proposed[name].probability or 0
        for name in positives(proposed)
        if name not in report.dismissed and not (finding(name).is_descriptive and finding(name).group in groups)
        if finding(name).urgency == Urgency.CRITICAL
        or (finding(name).urgency.is_serious and proposed[name].state == State.PRESENT)
    }


def lost(report: WorkingReport) -> list[Intention]:
    """Return what the radiologist has put in and the report lacks, with one wording of each finding on each side.

    Under a reassuring impression that is all of it. Under any other, what looks like a change of mind is left out.
    """
    read, finding = ReadReport(report.sections), chest_scheme().finding
    is_grave = any(read.urgency(one, read.concluded).is_serious for one in read.concluded)
    is_reassuring = read.is_normal() or bool(read.all_clears and not is_grave)
    said, own = [*read.found, *read.concluded], telling_words(" ".join(report.own_sentences()))
    typed = (one for text in report.own_in(FINDINGS) if text not in report.entered for one in find_mentions(text))
    resolved = [one for one in typed if one.choice.change == Change.RESOLVED]

    def stands_for(said: Mention, one: Intention, choice: Choice) -> bool:
        is_there = any(is_same(part, Choice(choice.state, zone=choice.zone)) for part in said.choice.occurrences)
        is_there &= can_be_one(said, replace(said, choice=choice))
        if said.observation in chest_scheme().family(one.finding) or one.finding in read.finding(said).implies:
            is_as_bad = said.choice.urgency(read.finding(said)).is_serious or not one.urgency.is_serious
            return not is_reassuring or (is_there and is_as_bad)
        is_renamed = read.explains(read.finding(said), finding(one.finding)) and one.urgency != Urgency.CRITICAL
        return is_renamed and is_there and not (is_reassuring and read.finding(said).is_incidental)

    def is_lost(one: Intention) -> bool:
        if not one.choice:
            words = telling_words(one.words)
            return (is_reassuring or one.is_astray) and 2 * len(words & own) <= len(words)
        if any(stands_for(other, one, one.choice) for other in said):
            return False
        # Half a sentence is read as it stands when the radiologist stops to look at the film.
        is_finished = any(other.observation == one.finding and is_same(other.choice, one.choice) for other in resolved)
        if is_finished and not (one.is_astray or one.choice.change):
            return False
        if is_reassuring or one.is_astray:
            return True
        if one.finding in report.dismissed or (one.finding, False) in claims(report.own_sentences()):
            return False
        groups = {read.finding(other).group for other in read.concluded}
        return one.urgency == Urgency.CRITICAL or not (is_grave or finding(one.finding).group in groups)

    intentions = [*inserted(Insertion(Box.INDICATION, report.indication_added)), *report.intentions]
    missing = sorted(filter(is_lost, intentions), key=lambda one: len(one.words))
    return [*{(one.finding, one.choice.side) if one.choice else one.words: one for one in missing}.values()]


def on_another_study(report: WorkingReport, intentions: list[Intention], date: str) -> list[Message]:
    """Return the questions that a reassuring report raises about what was put in for the patient's study of `date`."""
    missing = lost(replace(report, intentions=intentions)) if ReadReport(report.sections).is_normal() else []
    return [
        Message("You entered “{words}” on this patient's study of {date}, and not here.", words=one.words, date=date)
        for one in missing
    ]


def never_there(report: WorkingReport, prior: str | None) -> list[Message]:
    """Return the questions on serious findings that have resolved, although the `prior` report lacks them.

    It is None if the patient has no prior, and empty if that has no report.
    """
    had = {name for one in find_mentions(prior or "") if one.state.is_positive for name in _akin(one.observation)}
    is_normal, finding = ReadReport(report.sections).is_normal(), chest_scheme().finding
    gone = {
        one.observation: text[one.start : one.end]
        for text in (report.sections[IMPRESSION], report.sections[FINDINGS])
        for one in find_mentions(text)
        if one.choice.change == Change.RESOLVED and one.observation not in had
        if finding(one.observation).urgency == Urgency.CRITICAL or (is_normal and prior != "")
    }
    message = Message("No prior report here has this finding.")
    return [_quoting(words, message) for name, words in gone.items() if finding(name).urgency.is_serious]


def unanswered(report: WorkingReport, prior: str) -> list[Message]:
    """Return the question on the `prior` report's serious findings of which the radiologist has said nothing.

    Under an abnormal impression, only the critical ones count.
    """
    had, listed = ReadReport({FINDINGS: prior}), proofread_text(prior).observations
    least = Urgency.ACUTE if ReadReport(report.sections).is_normal() else Urgency.CRITICAL
    said = [one for text in report.own_sentences() for one in find_mentions(text) if one.is_named]
    gone = [name for name, choice in report.choices.items() if choice.change]
    answered = {*report.affirmed(), *report.dismissed, *gone, *(one.observation for one in said)}
    names = {
        one.observation: title_of(one.observation)
        for one in had.found
        if state_of(listed, one.observation).is_positive and answered.isdisjoint(_akin(one.observation))
        if had.urgency(one, had.found).rank >= least.rank and had.finding(one).group != "devices"
    }
    findings = Message.joined(names.values(), ", ")
    message = Message("This does not say what became of the prior report's findings: {findings}.", findings=findings)
    return [message] * bool(names)


def _akin(name: str) -> set[str]:
    finding = chest_scheme().finding(name)
    described = {other for other, one in chest_scheme().findings.items() if name in one.explained_by}
    return {*chest_scheme().family(name), *finding.implies, *finding.explained_by, *described}


def _missing(one: Intention) -> Message:
    if one.is_astray:
        return Message("You typed “{words}”, but it did not reach the findings.", words=one.words)
    return Message("You entered “{words}”, and it is no longer in the report.", words=one.words)


def _fragments(report: WorkingReport) -> Iterator[Conflict]:
    text, message = report.sections[FINDINGS], Message("This does not say which finding it describes.")
    for start, end in sentence_spans(text):
        if text[start:end] in report.entered and is_fragment(text[start:end].rstrip(".")):
            yield Conflict(Kind.PLACEHOLDER, "", message, FINDINGS, start, end)


def _both_gone_and_there(report: WorkingReport) -> Iterator[Conflict]:
    said = find_mentions(report.sections[FINDINGS])
    for gone in (one for one in said if one.choice.change == Change.RESOLVED):
        there = [one.choice for one in said if one.observation == gone.observation and one.state.is_positive]
        here = [part for one in there for part in one.occurrences if part.change and is_same(part, gone.choice)]
        is_device = chest_scheme().finding(gone.observation).group == "devices"  # A line can be replaced.
        if not is_device and any((one.side, one.zone) == (gone.choice.side, gone.choice.zone) for one in here):
            message = Message("{finding} is denied here, but affirmed elsewhere.", finding=title_of(gone.observation))
            yield at(FINDINGS, gone, Kind.CONTRADICTION, message)


def _left_out(report: WorkingReport, read: ReadReport) -> Iterator[Conflict]:
    """Under the machine's impression, an all-clear or nothing serious, each sentence must be plainly harmless."""
    text, own, concluded = report.sections[FINDINGS], report.own_in(FINDINGS), report.own_in(IMPRESSION)
    is_grave = any(read.urgency(one, read.concluded).is_serious for one in read.concluded)
    is_machines = {*concluded} <= {*report.communications, *report.entered}
    if is_grave and not (is_machines or read.all_clears):
        return
    serious = [one for one in read.found if read.urgency(one, read.found).is_serious and not is_grave]
    missing = {one.start for one in serious if not read.is_concluded(one)}
    # The machine's quotation settles nothing beside its all-clear.
    items = concluded if read.all_clears else sentences(report.sections[IMPRESSION])
    message = Message("This may describe an abnormality that the impression leaves out.")
    for start, end in sentence_spans(text):
        is_harmless = is_understood if is_machines else is_plainly_harmless
        is_doubted = start in missing or (text[start:end] in own and not is_harmless(text[start:end]))
        if is_doubted and not _is_quoted(text[start:end], items):
            yield Conflict(Kind.UNREAD, "", message, FINDINGS, start, end)


def _beside_an_all_clear(report: WorkingReport, read: ReadReport) -> Iterator[Conflict]:
    """Only the radiologist can mean both an all-clear and an abnormality, so the machine may write neither half."""
    text, own = report.sections[IMPRESSION], report.own_in(IMPRESSION)
    cleared = [text[one.start : one.end] for one in read.all_clears if not one.is_limited]
    serious = {one.start for one in read.concluded if read.urgency(one, read.concluded).is_serious}
    message = Message("This may describe an abnormality, but the impression also calls the study normal.")
    for start, end in sentence_spans(text) if cleared else ():
        item = text[start:end]
        is_remark = item not in own or is_understood(item) or is_advice(item) or TOLD.search(item)
        is_grave = start in serious or not is_remark or (item in own and _IS_PRESSING.search(item))
        if is_grave and item not in report.communications and {item, *cleared} - {*own}:
            yield Conflict(Kind.CONTRADICTION, "", message, IMPRESSION, start, end)


def _dropped_questions(report: WorkingReport) -> Iterator[Conflict]:
    """Deleting a sentence does not answer a question on which much depends."""
    checklist, scheme = report.draft.observations, chest_scheme()
    spoken_of = {name for text in report.sections.values() for name in subjects(text)}
    spoken_of |= {scheme.finding(name).parent for name in spoken_of}
    for name, item in report.draft.reading.proposed.items():
        is_doubted = item.needs_confirming and item.state == State.ABSENT and not checklist[name].implied
        is_answered = NO_FINDING in report.choices or report.from_text.set_aside.get(name, report.choices.get(name))
        is_critical = scheme.finding(name).urgency == Urgency.CRITICAL
        if is_critical and is_doubted and not is_answered and name not in spoken_of:
            message = Message(
                "The text no longer speaks of this, which you have not confirmed is absent: {finding}.",
                finding=title_of(name),
            )
            yield Conflict(Kind.CHECKLIST, name, message, choice=Choice(State.ABSENT))
    if state_of(checklist, UNNAMED).is_positive and UNNAMED not in spoken_of:
        own = report.own_sentences()
        is_named = any(choice.state.is_positive for choice in typed_choices(own).values())
        if not (is_named or any(read_text(sentence).unread for sentence in own)):
            message = Message("The model found this film abnormal. Describe what you see, or dismiss it.")
            yield Conflict(Kind.CHECKLIST, UNNAMED, message, choice=Choice(State.ABSENT))


def _outdated_records(report: WorkingReport) -> Iterator[Conflict]:
    text = report.sections[IMPRESSION]
    message = Message("This records a critical finding that is no longer in the report.")
    for start, end in sentence_spans(text):
        if (told := report.communications.get(text[start:end])) and {*told}.isdisjoint(report.critical()):
            yield Conflict(Kind.CONTRADICTION, "", message, IMPRESSION, start, end)


def _misplaced(report: WorkingReport) -> Iterator[Conflict]:
    """Findings are easily typed into the lines above quick entry."""
    for section in ("technique", "comparison"):
        unlisted = _unlisted(report, line := report.sections.get(section, ""))
        for name, choice in unlisted.items():
            message = Message(
                "{finding} is under Technique or Comparison, and not in the findings.", finding=title_of(name)
            )
            yield Conflict(Kind.CHECKLIST, name, message, section, 0, len(line), choice)
        message = Message("This is under Technique or Comparison, but may describe an abnormality.")
        for start, end in () if unlisted else sentence_spans(line):
            if not is_of_an_examination(line[start:end]):
                yield Conflict(Kind.UNREAD, "", message, section, start, end)


def _unlisted(report: WorkingReport, line: str) -> dict[str, Choice]:
    """Return the findings that a line of prose or shorthand affirms, and the checklist lacks."""
    entry = read_entry(line, as_typed=True)
    return {
        name: choice
        for name, choice in (typed_choices([*sentences(line), *entry.sentences]) | entry.choices).items()
        if choice.state.is_positive and not state_of(report.draft.observations, name).is_positive
        if choice.urgency(chest_scheme().finding(name)) != Urgency.INCIDENTAL
    }


def _unreported(report: WorkingReport, reason: str) -> list[str]:
    """Return the serious findings that an addendum's reason affirms, under a reassuring impression."""
    named = positives(stated_checklist(find_mentions(reason))) if ReadReport(report.sections).is_normal() else []
    return [name for name in named if chest_scheme().finding(name).urgency.is_serious]


def _is_quoted(sentence: str, items: Iterable[str]) -> bool:
    """Say whether an item of the impression starts with the sentence, or goes on with it."""
    forms = "|".join(re.escape(" ".join(one.split()).rstrip(".")) for one in (sentence, as_item(sentence)))
    return any(re.search(rf"(?i)(?:^|; )(?:{forms})", item) for item in items)


def _words_of(report: WorkingReport, conflict: Conflict) -> str:
    """Return the whole sentence that a conflict is in."""
    text = report.sections.get(conflict.section, "")
    spans = [(start, end) for start, end in sentence_spans(text) if start < conflict.end and conflict.start < end]
    return " ".join(word for start, end in spans for word in text[start:end].split())


def _quoting(words: str, problem: Message) -> Message:
    return Message("“{words}” {problem}", words=words, problem=problem)
