"""What every check is given, and how it raises a flag."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from readroom.echo.audit import CONFLICT, Flag
from readroom.echo.guidelines import Guidelines
from readroom.echo.reading.facts import Fact, FactT, Statement, Value
from readroom.echo.reading.report import EchoReport
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.terms import CUE, Term
from readroom.echo.vocabulary import capitalised, pattern
from readroom.errors import Message

MOST_OF_A_KIND = 12
"""Different readings of one thing that a check weighs against each other. It keeps a huge text linear."""
NEWBORN_SHARE = 0.25
"""How far below an adult's lowest plausible size a child's may lie."""


class Case:
    """A report's facts, by name. Only those that were read with confidence can raise a conflict."""

    def __init__(self, report: EchoReport, guidelines: Guidelines) -> None:
        self.report, self.guidelines = report, guidelines
        self._phrases: dict[tuple[str, bool], list[Fact]] = {}
        values = [value for value in report.values if value.known and value.is_sure]
        self.misfits = [value for value in values if value.misfit]
        sound = [value for value in values if not value.misfit]
        self.implausible = [value for value in sound if not self.is_plausible(value)]
        self.values: dict[str, list[Value]] = _by_name(value for value in sound if self.is_plausible(value))
        """Only the plausible ones, so that one slip is one flag."""
        self.statements: dict[str, list[Statement]] = _by_name(
            item for item in report.statements if item.known and not item.look
        )

    def stated(self, name: str, lowest: float = 0) -> list[Statement]:
        """Return the firm statements of a finding whose grade is at least `lowest`, on the scale of `Grade`."""
        found = self.statements.get(name, ())
        return [one for one in found if one.is_sure and not (one.doubted or one.implied) and one.grade.low >= lowest]

    def phrases(self, name: str, sentences: Iterable[Sentence] | None = None, history_too: bool = False) -> list[Fact]:
        """Return the places where today's results have one of the scheme's set phrases."""
        if sentences is None:
            if (name, history_too) not in self._phrases:
                self._phrases[name, history_too] = self.phrases(name, self.report.sentences, history_too)
            return self._phrases[name, history_too]
        found = []
        for sentence in sentences:
            for match in pattern(name).finditer(self.report.lower, sentence.start, sentence.end):
                terms = [term for term in sentence.terms if match.start() < term.end and term.start < match.end()]
                if history_too or not (sentence.is_aside or any(term.past for term in terms)):
                    found.append(Fact(name, [Term(CUE, name, *match.span()), *terms], sentence))
        return found

    def is_plausible(self, value: Value, scale: float = 1) -> bool:
        lowest, highest = self.guidelines.limits[value.name].plausible
        lowest *= NEWBORN_SHARE if self.report.child and value.unit in ("mm", "cm", "cm2", "mL", "m2") else 1
        return all(lowest <= end * scale <= highest for end in value.ends)

    def quote(self, fact: Fact) -> str:
        return '"' + " ".join(self.report.document.text[slice(*fact.span)].split()) + '"'

    def flag(self, kind: str, rule: str, message: Message, facts: Sequence[Fact], guideline: str) -> Flag:
        spans = tuple(dict.fromkeys(fact.span for fact in facts))
        return Flag(
            kind,
            rule,
            message,
            tuple(dict.fromkeys(entity for fact in facts for entity in fact.entities)),
            guideline,
            self.guidelines.points.get(rule.partition(".")[0], 0),
            spans,
            tuple(self.report.document.text[start:end] for start, end in spans),
            "; ".join(sorted({fact.said for fact in facts})),
        )

    def both(self, rule: str, first: Fact, second: Fact, guideline: str) -> Flag:
        """Return the conflict between two things that the report says."""
        first, second = sorted((first, second), key=lambda fact: fact.span)
        message = Message(
            "The report says both {first} and {second}.", first=self.quote(first), second=self.quote(second)
        )
        return self.flag(CONFLICT, rule, message, [first, second], guideline)

    def against_conclusion(self, rule: str, first: Fact, second: Fact, guideline: str) -> Flag:
        body, conclusion = (second, first) if first.concluded else (first, second)
        message = Message(
            "The body says {body}, but the conclusion says {conclusion}.",
            body=self.quote(body),
            conclusion=self.quote(conclusion),
        )
        return self.flag(CONFLICT, rule, message, [body, conclusion], guideline)

    def against(self, rule: str, values: Sequence[Value], words: Fact, guideline: str) -> Flag:
        """Return the conflict between some values and the words that describe them."""
        measured = capitalised(", ".join(value.said for value in values))
        message = Message("{values}: this does not fit {words}.", values=measured, words=self.quote(words))
        return self.flag(CONFLICT, rule, message, [*values, words], guideline)


def _by_name(facts: Iterable[FactT]) -> dict[str, list[FactT]]:
    found: dict[str, dict[object, FactT]] = defaultdict(dict)
    for fact in facts:
        if len(found[fact.name]) < MOST_OF_A_KIND:
            found[fact.name].setdefault((fact.said, fact.concluded, fact.sentence.episode, fact.qualities), fact)
    return {name: list(distinct.values()) for name, distinct in found.items()}
