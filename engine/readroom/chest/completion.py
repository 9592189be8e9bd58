"""What a checklist requires of a report, and what the generator leaves to add: sides, degrees, anything unsaid."""

from readroom.chest.checklist import Checklist
from readroom.chest.mentions import sentences, statements
from readroom.chest.observations import FINDINGS, NO_FINDING, OBSERVATIONS, State
from readroom.chest.phrasing import plain_sentence

Statements = set[tuple[str, State]]


def required_statements(checklist: Checklist) -> tuple[Statements, Statements]:
    """The findings give every stated observation; the impression, the positive ones or an all-clear."""
    findings = {(name, checklist[name].state) for name in FINDINGS if checklist[name].state != State.UNMENTIONED}
    impression = {(name, state) for name, state in findings if state.is_positive}
    if checklist[NO_FINDING].state == State.PRESENT:
        impression.add((NO_FINDING, State.PRESENT))
    return findings, impression


def disagreements(findings: str, impression: str, checklist: Checklist) -> list[str]:
    """The observations that the text, read by rule, states otherwise than the checklist."""
    in_findings, in_impression = required_statements(checklist)
    return sorted({name for name, _ in (statements(findings) ^ in_findings) | (statements(impression) ^ in_impression)})


def completed(written: tuple[str, str], checklist: Checklist) -> tuple[str, str]:
    in_findings, in_impression = required_statements(checklist)
    return _section(written[0], in_findings, checklist, False), _section(written[1], in_impression, checklist, True)


def _section(text: str, required: Statements, checklist: Checklist, is_impression: bool) -> str:
    def plainly(said: Statements) -> list[str]:
        names = sorted((name for name, _ in said), key=OBSERVATIONS.index)
        return [plain_sentence(name, checklist[name].choice, is_impression) for name in names]

    kept: list[str] = []
    unsaid = set(required)
    for sentence in sentences(text):
        said = statements(sentence)
        qualified = any(checklist[name].side or checklist[name].degree for name, _ in said)
        kept += plainly(said & unsaid) if qualified else [sentence]
        unsaid -= said
    return " ".join(kept + plainly(unsaid))
