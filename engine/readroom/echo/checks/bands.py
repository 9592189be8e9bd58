"""A number against the grade that the report gives it."""

from collections.abc import Iterator
from dataclasses import replace

from readroom.echo.audit import CONFLICT, Flag
from readroom.echo.checks.case import MOST_OF_A_KIND, Case
from readroom.echo.grades import SEVERE, Grade
from readroom.echo.reading.facts import Statement, Value
from readroom.echo.reading.sites import VALVES
from readroom.echo.reading.terms import MEASURE
from readroom.echo.vocabulary import band_title, capitalised, title_of
from readroom.errors import Message

WALLS = ("ivsd", "pwd", "wall_thickness")
FLOW_DEPENDENT = ("av_vmax", "av_mean_gradient", "av_peak_gradient")
LOW_FLOW_BELOW_EF = 50
_GROWS = ("_dilation", "_hypertrophy", "rv_systolic_dysfunction", "diastolic_dysfunction", "_effusion")
_WORSE = {"tapse": "down", "fac": "down", "s_prime": "down", "e_e_prime": "up", "lv_mass": "up"}
"""The measures that name one quantity wherever they stand, with the way in which each is abnormal."""


def number_against_grade(case: Case) -> Iterator[Flag]:
    for name, statements in case.statements.items():
        findings = ("aortic_root_dilation", "ascending_aorta_dilation") if name == "aorta_dilation" else (name,)
        values = [
            value
            for quantity, found in case.values.items()
            if case.guidelines.limits[quantity].finding in findings
            for value in found
        ]
        for statement in statements if values else ():
            odd = [] if _is_exempt(case, statement) else _contradicting(case, statement, _evidence(statement, values))
            if odd:
                yield _flag(case, statement, odd)
                break


def number_against_its_description(case: Case) -> Iterator[Flag]:
    """A measure that is itself called normal or abnormal, as in "TAPSE is normal"."""
    looks = [one for one in case.report.statements if one.look and one.terms[-1].kind == MEASURE]
    for look in looks[: MOST_OF_A_KIND**2]:
        word, head = look.terms[0], look.terms[-1]
        may_be_a_change = case.phrases("change_of_a_measure", [look.sentence], history_too=True)
        if word.name != "normal" and (word.name != _WORSE.get(head.name) or may_be_a_change):
            continue
        for quantity, found in case.values.items():
            limits = case.guidelines.limits[quantity]
            statement = replace(look, name=limits.finding)
            values = [
                value
                for value in _evidence(statement, found)
                if head in value.terms or (head.name in _WORSE and any(one.name == head.name for one in value.terms))
            ]
            allowed = [limits.allowed(value.low, value.high, case.report.sex, 2) for value in values]
            is_odd = all(grade and (grade.high == 0 if look.grade.abnormal else grade.low > 0) for grade in allowed)
            if values and limits.finding and is_odd and not _is_exempt(case, statement):
                yield _flag(case, statement, values)


def severe_without_a_grade(case: Case) -> Iterator[Flag]:
    """A valve whose numbers are all severe, in a report that never names the lesion."""
    limits, read = case.guidelines.limits, {statement.terms[0] for statement in case.report.statements}
    unplaced = {term.name for term in case.report.terms() if not (term.past or term.site or term in read)}
    for valve in () if case.report.child else VALVES:
        for lesion in ("stenosis", "regurgitation"):
            finding = f"{valve}_{lesion}"
            values = [one for name, found in case.values.items() if limits[name].finding == finding for one in found]
            is_severe = all(limits[one.name].band(one.middle, case.report.sex) == "severe" for one in values)
            is_named = finding in case.statements or lesion in unplaced or valve in case.report.prostheses
            if len(values) > 1 and is_severe and not (is_named or case.stated("obstruction", 0.5)):
                message = Message(
                    "{values}: this is severe, but the report does not grade the {finding}.",
                    values=capitalised(", ".join(value.said for value in values)),
                    finding=title_of(finding),
                )
                guideline = limits[values[0].name].scales_for(case.report.sex)[0].citation(case.report.sex)
                yield case.flag(CONFLICT, f"number_vs_grade.{finding}", message, values, guideline)


def _is_exempt(case: Case, statement: Statement) -> bool:
    """The bands are for adults' native valves."""
    valve, _, lesion = statement.name.partition("_")
    since = case.report.prostheses.get(valve) if lesion == "stenosis" else None
    if since and (since.start <= statement.sentence.start or since.episode == statement.sentence.episode):
        return True
    # Behind a narrow pulmonic valve, the RV's pressure is not the pulmonary artery's.
    if statement.name == "pulmonary_hypertension" and case.stated("pulmonic_stenosis", 0.5):
        return True
    # Of "severe septal hypertrophy, mild in the rest", neither half speaks for the whole wall.
    alike = case.statements.get(statement.name, ())
    shared = sum(other.sentence is statement.sentence for other in alike) > 1
    limited = statement.partial and (shared or not statement.grade.abnormal)
    # Nor does either half of "normal by diameter but dilated by volume".
    limited |= any(
        other.sentence is statement.sentence and other.grade.distance(statement.grade) and not other.implied
        for other in alike
    )
    growing = case.report.child and statement.name.endswith(_GROWS)
    return statement.doubted or not statement.is_sure or limited or growing


def _evidence(statement: Statement, values: list[Value]) -> list[Value]:
    """The values of the same study: those of its own section, where that gives the quantity."""
    values = [value for value in values if value.sentence.episode == statement.sentence.episode]
    values = [value for value in values if not statement.partial or value.sentence is statement.sentence]
    own = [value for value in values if value.concluded == statement.concluded]
    values = own + [value for value in values if value.name not in {other.name for other in own}]
    # The thickest wall, the widest part of the aorta and the deepest pocket of fluid set the grade.
    greatest = statement.name in ("aorta_dilation", "pericardial_effusion")
    rivals = [value for value in values if greatest or value.name in WALLS]
    largest = max(rivals, key=lambda value: value.middle, default=None)
    return [value for value in values if value is largest or value not in rivals]


def _contradicting(case: Case, statement: Statement, values: list[Value]) -> list[Value]:
    """All the values if none fits the grade; otherwise any that is too far off for the others to excuse."""
    apart = {value: distance for value in values if (distance := _grades_apart(case, statement, value)) is not None}
    if all(apart.values()):
        return list(apart)
    nearest = {value.name: min(apart[other] for other in apart if other.name == value.name) for value in apart}
    return [value for value in apart if nearest[value.name] >= 2 and case.guidelines.limits[value.name].decisive]


def _grades_apart(case: Case, statement: Statement, value: Value) -> float | None:
    """None if the value has no bearing on this statement."""
    limits, stated = case.guidelines.limits[value.name], statement.grade
    allowed = limits.allowed(value.low, value.high, case.report.sex, 2 if limits.rough and stated.abnormal else 1)
    if allowed is None:
        return None
    if stated.low > allowed.high and _may_understate(case, statement, value):
        return None
    if value.name == "ivsd" and stated.high < allowed.low and case.phrases("septal_bulge"):
        return None
    if value.name in FLOW_DEPENDENT and allowed.low - stated.high == 1 and _is_high_flow(case):
        return None
    if stated.name == "trace":
        stated = Grade("", 0, 1)
    if limits.rough and stated.abnormal and allowed.high > 0:
        stated = Grade("", max(stated.low - 1, 1), min(stated.high + 1, SEVERE))
    elif limits.rough and stated.name == "mild" and statement.name == "rv_systolic_dysfunction":
        # Each measure sees one direction of the RV's contraction, and can be normal when the whole is not.
        return 0
    return stated.distance(allowed)


def _is_high_flow(case: Case) -> bool:
    """High flow raises the gradient across a valve that opens well."""
    return bool(case.stated("aortic_regurgitation", 2) or case.phrases("high_flow"))


def _may_understate(case: Case, statement: Statement, value: Value) -> bool:
    if value.name in FLOW_DEPENDENT:
        # Low flow keeps the gradient down across a tight valve. The area, if given, then decides.
        weak = any(ef.middle < LOW_FLOW_BELOW_EF for ef in case.values.get("lvef", ()))
        weak |= any(item.grade.low >= 2 for item in case.statements.get("lv_systolic_dysfunction", ()))
        tight = any(area.middle <= 1 for area in case.values.get("ava", ()))
        return weak or tight or any(sentence.has("low_flow") for sentence in case.report.sentences)
    if value.unit == "mm" and statement.name.endswith("_dilation") and _is_indexed(statement):
        return True
    if value.name in WALLS:
        return value.name == "pwd" and "ivsd" not in case.values
    if statement.name == "aorta_dilation":
        return value.sentence is not statement.sentence
    # Walls may thicken while the mass stays normal.
    return value.name == "lv_mass_index"


def _is_indexed(statement: Statement) -> bool:
    """A small patient's chamber can be dilated at a size that is normal for most."""
    return any("indexed" in term.mods for term in statement.sentence.terms)


def _flag(case: Case, statement: Statement, values: list[Value]) -> Flag:
    sex, limits = case.report.sex, case.guidelines.limits
    bands = [band_title(limits[value.name].finding, limits[value.name].band(value.middle, sex)) for value in values]
    measured = " and ".join(f"{value.said} is {band}" for value, band in zip(values, bands, strict=True))
    if len(values) > 1 and len(set(bands)) == 1:
        measured = f"{', '.join(value.said for value in values[:-1])} and {values[-1].said} are {bands[0]}"
    scales = [limits[value.name].scales_for(sex)[0] for value in values]
    cited = dict.fromkeys(scale.citation(sex) for scale in scales)
    message = Message(
        "{values}, but the report says {words}.", values=capitalised(measured), words=case.quote(statement)
    )
    return case.flag(CONFLICT, f"number_vs_grade.{statement.name}", message, [*values, statement], "; ".join(cited))
