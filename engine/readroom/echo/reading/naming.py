"""Which quantity the rules take a number to give. Only its own label and heading count, never a neighbour's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from readroom.document import PERSON
from readroom.echo.reading.numbers import Number, read_unit
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.sites import VALVES, site_name
from readroom.echo.reading.terms import (
    FINDING,
    MEASURE,
    MOD,
    OTHER,
    SITE,
    UNKNOWN,
    WORD,
    Choice,
    Term,
    Tie,
    label_terms,
    outside_brackets,
)
from readroom.echo.reading.values import fits
from readroom.echo.vocabulary import QUANTITIES, VOCABULARY, Mark, Role

TABLE_LABEL = "table_label"
JET = "jet"
"""The qualifier of a site in a heading such as "Mitral regurgitation"."""
NAMES = (MEASURE, SITE, FINDING, MOD)
"""The kinds of term that a name is made of."""
_OF_THE_LV = ("ef", "strain", "shortening", "thickness")
_PHASES = {"systolic", "diastolic"}
_OF_A_FLOW = ("velocity", "gradient", "vti")
# Of two sites in one label, the part counts and not the whole: "LV posterior wall", "aortic valve annulus".
_WHOLES = ("valve", "valves", "prosthesis", "heart", "ventricle", "atrium", "aorta", "lv", "aortic")


class Reading(NamedTuple):
    quantity: str
    """Empty for a known measure that the audit does not report."""
    is_sure: bool = True


def choose_quantity(sentence: Sentence, term: Term, number: Number) -> Choice:
    """Return a number's quantity by a person's link, its table's label, or its firmest tie to a name that is known.

    Where the label is unknown, the choice has no name and is not sure.
    """
    ties, field = term.tied(Role.NAME), sentence.table_field
    if field and not number.unit:
        number.take_unit(*read_unit(field.unit.lower()))
    if field and not (ties and ties[0].rule == PERSON):
        reading = _read_label(label_terms(field.label), number.unit, sentence.heading) or Reading("", False)
        if reading.quantity and not fits(number.unit, reading.quantity):
            is_plain = sum(other.kind == MEASURE for other in label_terms(field.label)) <= 1
            reading = reading._replace(is_sure=reading.is_sure and is_plain)
        return _choice(reading, [other for other in sentence.terms if other.kind in NAMES], TABLE_LABEL)
    return next(filter(None, (_named_by(tie, sentence, term, number.unit) for tie in ties)), None) or Choice(
        (), tuple(ties[0].terms if ties else ())
    )


def _named_by(tie: Tie, sentence: Sentence, term: Term, unit: str) -> Choice | None:
    """Read a name by itself, or else at the likeliest site that has such a quantity."""
    alone = _read_label(tie.terms, unit, [])
    for place in _places(sentence, term):
        reading = _read_label(tie.terms, unit, place)
        if reading is None:
            continue
        if reading.quantity and fits(unit, reading.quantity):
            is_near = reading == alone or place[0] in sentence.heading or place[0].start >= sentence.start
            is_named = bool(unit) or any(other.kind == MEASURE for other in tie.terms)
            return _choice(Reading(reading.quantity, reading.is_sure and is_near and is_named), tie.terms, tie.rule)
        # A wrong unit is the report's slip only after a name that is beyond doubt.
        is_plain = reading == alone and tie.terms[-1].place == term.place - 1 and tie.terms[-1].kind == MEASURE
        if tie.rule == PERSON or is_plain or (place and place[0].name in VALVES and not reading.quantity):
            return _choice(reading, tie.terms, tie.rule)
    return None


def _places(sentence: Sentence, term: Term) -> Iterator[list[Term]]:
    """Where a name with no site of its own may be of, likeliest first."""
    before = [
        one
        for one in sentence.terms[: term.place][::-1]
        if site_name(one) and UNKNOWN not in one.mods and Mark.LANDMARK not in one.marks
    ]
    for terms in (*([one] for one in before), sentence.heading, *([one] for one in sentence.topic)):
        if terms:
            yield [one if one.kind == SITE else _as_site(one) for one in terms]
    yield []


def _as_site(term: Term) -> Term:
    return replace(term, kind=SITE, name=term.site, mods=frozenset([JET] if term.name == "regurgitation" else []))


def _choice(reading: Reading, terms: list[Term], rule: str) -> Choice:
    return Choice((reading.quantity,) if reading.quantity else (), tuple(terms), rule, reading.is_sure)


def _read_label(terms: Sequence[Term], unit: str, heading: Sequence[Term]) -> Reading | None:
    """Return what a label names, given its number's unit and the sites in its heading. None if it is unknown."""
    outside = outside_brackets(terms)
    if any(term.kind == MEASURE and term.name in (OTHER, "unreported") for term in outside):
        return Reading("")
    mods = {mod for term in terms for mod in term.mods} | ({"indexed"} if "/m2" in unit else set())
    has_unknown = any(term.kind == WORD for term in outside)
    head = next(
        (term for term in (*outside, *terms) if term.kind == MEASURE and term.name not in (OTHER, "unreported")), None
    )
    lesion = next((term.name for term in outside if term.kind == FINDING), "")
    sites = _sites(outside) or _sites(terms)
    sites = [head.site] if head and head.site and head.name not in ("size", "volume") else sites
    site = max(sites, key=lambda name: _WHOLES.index(name) if name in _WHOLES else len(_WHOLES), default="")
    measure = _measure(head, unit, site, lesion)
    table = VOCABULARY.by_measure.get(measure)
    if table is None:
        return Reading("") if head and not has_unknown else None
    is_named_outright = "" in table or bool(head and (head.site or head.mods & _PHASES or measure in ("ef", "strain")))
    if has_unknown and not is_named_outright:
        return None
    if site in _WHOLES[:-3] or not site:
        above = {term.name for term in heading}
        lesion = lesion or next(("regurgitation" for term in heading if JET in term.mods), "")
        is_lv = measure in _OF_THE_LV or (measure in ("size", "volume") and mods & _PHASES)
        # Cardiologists write "EF" or "EDV" for the LV's, even at the foot of a table about another chamber.
        above &= ({"rv"} if measure in _OF_THE_LV else {"rv", "la", "ra"}) if is_named_outright and is_lv else above
        site = above.pop() if len(above) == 1 else "lv" if is_lv else ""
        if not site and "effective" in mods:
            # An effective orifice area with no valve named is nearly always the aortic valve's.
            site, has_unknown = "aortic", True
    site = "aortic" if site == "aorta" and measure in _OF_A_FLOW else site
    quantity = VOCABULARY.quantity_at(measure, site, mods)
    if quantity is None:
        return Reading("") if site and not has_unknown and head else None
    is_jet = lesion == "regurgitation" or bool(head and head.site)
    if measure in _OF_A_FLOW and lesion == "regurgitation" and site != "tricuspid":
        return Reading("")
    if not quantity or ("indexed" in mods and quantity != "dvi" and "/m2" not in QUANTITIES[quantity].unit):
        return Reading("")
    is_vague = (site == "tricuspid" and measure in _OF_A_FLOW and not is_jet) or (
        quantity == "mv_mean_gradient" and "mean" not in mods
    )
    return Reading(quantity, not (has_unknown or is_vague))


def _sites(terms: Sequence[Term]) -> list[str]:
    return [name for term in terms if (name := term.name if term.kind == SITE else term.site)]


def _measure(head: Term | None, unit: str, site: str, lesion: str) -> str:
    """Where a label names no measure, or only a size, its unit says which it is."""
    by_unit = VOCABULARY.measure_of_unit.get(unit, "" if unit else "size")
    if head is None and lesion in ("hypertrophy", "thickening"):
        return "thickness"
    if head is None:
        return "pressure" if unit == "mmHg" and site in ("pa", "ra") else "" if unit == "%" else by_unit
    if head.name == "function":
        return "ef" if unit == "%" else ""
    if head.name == "volume" and lesion == "regurgitation":
        return "regurgitant_volume"
    return by_unit if head.name == "size" and by_unit in ("area", "volume") else head.name
