"""Values that no patient has, slips of unit, and fields of a template that were never filled."""

from collections.abc import Iterator
from dataclasses import replace

from readroom.echo.audit import IMPLAUSIBLE, Flag, show_value
from readroom.echo.checks.case import MOST_OF_A_KIND, Case
from readroom.echo.reading.facts import Value
from readroom.echo.vocabulary import heading_of, pattern
from readroom.errors import Message

_SLIPS = {
    ("mm", 10, 0.1): ("mm", "cm"),
    ("mm", 1, 10): ("cm", "mm"),
    ("m/s", 0.01, 100): ("m/s", "cm/s"),
    ("m/s", 1, 0.01): ("cm/s", "m/s"),
    ("cm2", 0.01, 100): ("cm2", "mm2"),
}


def plausibility(case: Case) -> Iterator[Flag]:
    source = f"Plausible ranges in {case.guidelines.title}"
    for value in case.implausible[: MOST_OF_A_KIND**2]:
        allowed = show_value(*case.guidelines.limits[value.name].plausible, value.unit)
        message = Message(
            "{quantity} of {written} is outside the plausible {allowed}.",
            quantity=heading_of(value.name),
            written=_written(case, value),
            allowed=allowed,
        )
        yield case.flag(
            IMPLAUSIBLE, f"implausible.{value.name}", Message.joined([message, *_hint(case, value)]), [value], source
        )
    for value in case.misfits[: MOST_OF_A_KIND**2]:
        message = Message(
            "{quantity} is given as {written}, but is measured in {unit}.",
            quantity=heading_of(value.name),
            written=_written(case, value),
            unit=value.unit,
        )
        if not value.unit:
            message = Message(
                "{quantity} is given as {written}, but has no unit.",
                quantity=heading_of(value.name),
                written=_written(case, value),
            )
        yield case.flag(IMPLAUSIBLE, f"wrong_unit.{value.name}", message, [value], "The quantity's own unit")


def unfilled_fields(case: Case) -> Iterator[Flag]:
    """One flag for them all, since they have one cause."""
    text = case.report.document.text
    if not pattern("field_sign").search(case.report.lower):
        return
    spans = tuple(
        found.span("field") for found in pattern("unfilled_field").finditer(case.report.lower) if found["field"]
    )
    if words := tuple(text[start:end] for start, end in spans[:MOST_OF_A_KIND]):
        message = Message(
            "A field of the template was left unfilled: {fields}.", fields=", ".join(dict.fromkeys(words))
        )
        flag = case.flag(IMPLAUSIBLE, "unfilled_field", message, [], "A final report holds no placeholders")
        yield replace(flag, spans=spans[:MOST_OF_A_KIND], words=words)


def _written(case: Case, value: Value) -> str:
    return " ".join(case.report.document.text[value.terms[0].start : value.terms[0].end].split())


def _hint(case: Case, value: Value) -> list[Message]:
    number = value.terms[0].number
    for (unit, factor, scale), (meant, written) in _SLIPS.items():
        if number and (number.unit, number.factor) == (unit, factor) and case.is_plausible(value, scale):
            return [Message("Was {meant} meant, not {written}?", meant=meant, written=written)]
    is_shifted = any(case.is_plausible(value, scale) for scale in (0.1, 0.01, 10))
    return [Message("Is the decimal point misplaced?")] if is_shifted else []
