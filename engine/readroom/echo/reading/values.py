"""Makes measurements of a sentence's named numbers, each in its quantity's unit."""

from collections.abc import Iterator
from dataclasses import replace

from readroom.document import PERSON
from readroom.echo.guidelines import Guidelines
from readroom.echo.reading.facts import Value
from readroom.echo.reading.numbers import Number
from readroom.echo.reading.patterns import has_shape
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.terms import MEASURE, OTHER, Choice, Term
from readroom.echo.vocabulary import QUANTITIES, VOCABULARY, Mark

_OTHER_WALL = {"ivsd": "pwd", "pwd": "ivsd"}
_CONVERSIONS = {("mm", "cm"): 0.1, ("m/s", "cm/s"): 100, ("m", "cm"): 100}


def fits(unit: str, quantity: str) -> bool:
    """Return whether a quantity can be written in a unit."""
    wanted = QUANTITIES[quantity].unit
    return unit in ("", wanted) or unit in VOCABULARY.written_as.get(wanted, ())


def read_values(sentence: Sentence, guidelines: Guidelines) -> Iterator[Value]:
    """Yield a sentence's numbers. One under an unknown label is not `known`, and is `guessed`."""
    field = sentence.table_field
    for term in sentence.terms:
        if not (number := term.number) or number.unit == OTHER:
            continue
        choice = term.choice
        if field and choice.rule != PERSON and (taught := guidelines.quantity_labelled(field.label)) is not None:
            choice = Choice((taught,) if taught else (), choice.terms, "lab_label")
        if number.extent:
            choice = Choice((), choice.terms)
        if Mark.CHANGED in term.marks:
            today = number.low if number.falls else number.high
            number = replace(number, low=today, high=today)
        if value := _known(sentence, term, number, choice, guidelines):
            yield value
            if Mark.BOTH_WALLS in term.marks and value.name in _OTHER_WALL:
                yield replace(value, name=_OTHER_WALL[value.name])
        elif field or choice.terms:
            low, high = _round(number.low, 1), _round(number.high, 1)
            name = " ".join((field.label if field else _words(choice.terms)).lower().split())
            terms = [term, *choice.terms]
            yield Value(name, terms, sentence, low, high, number.unit, known=False, guessed=not choice.is_sure)


def _words(terms: tuple[Term, ...]) -> str:
    head = next((term for term in terms if term.kind == MEASURE), terms[-1])
    return head.entity.text if head.entity else head.name


def _known(sentence: Sentence, term: Term, number: Number, choice: Choice, guidelines: Guidelines) -> Value | None:
    if not choice.names:
        return None
    (quantity,) = choice.names
    lowest, highest = guidelines.plausible[quantity]
    unit = QUANTITIES[quantity].unit
    scale = _CONVERSIONS.get((number.unit, unit), 1)
    if number.unit != unit and scale == 1:
        figure = (number.high if number.high is not None else number.low or 0) / number.factor
        scales = QUANTITIES[quantity].likely_scales
        scale = next((scale for scale in scales if lowest <= figure * scale <= highest), 1) / number.factor
    low, high = _round(number.low, scale), _round(number.high, scale)
    if quantity == "gls":
        # Strain is negative, whether or not the sign is written.
        low, high = (None if end is None else -end for end in (high, low))
    value = Value(quantity, [term, *choice.terms], sentence, low, high, unit, not fits(number.unit, quantity))
    value.rule, value.guessed = choice.rule, not choice.is_sure
    # An absurd value under a name that is in doubt is the reader's own slip.
    is_absurd = value.misfit or not lowest <= value.middle <= highest
    return None if is_absurd and (value.guessed or choice.doubtful or _could_be_another(value, guidelines)) else value


def _could_be_another(value: Value, guidelines: Guidelines) -> bool:
    """Whether its name leaves room for another quantity, which its figure would suit."""
    if value.rule == PERSON:
        return False
    if value.name in ("tr_gradient", "tr_vmax") and value.middle < guidelines.plausible[value.name][0]:
        # The valve's inflow goes by the same names as its leak.
        return not has_shape("names_a_jet", value.sentence.terms)
    if value.sentence.heading or value.sentence.parts or has_shape("names_a_site", value.terms[1:]):
        return False
    measure = " ".join(QUANTITIES[value.name].measures).partition(" ")[0]
    if measure not in ("area", "gradient", "velocity"):
        return False
    others = set(VOCABULARY.by_measure.get(measure, {}).values()) - {"", value.name}
    return any(low <= value.middle <= high for low, high in map(guidelines.plausible.__getitem__, others))


def _round(end: float | None, scale: float) -> float | None:
    return None if end is None else round(end * scale, 4)
