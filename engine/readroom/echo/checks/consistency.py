"""A report against itself: body against conclusion, present and absent, and one thing given two ways."""

from collections.abc import Iterator
from itertools import combinations

from readroom.echo.audit import CONFLICT, STRESS, Flag
from readroom.echo.checks.bands import WALLS
from readroom.echo.checks.case import Case
from readroom.echo.reading.facts import Fact, Statement, Value
from readroom.echo.reading.patterns import has_shape
from readroom.echo.vocabulary import Mark
from readroom.errors import Message

SELF_CONTRADICTION = "IAC 2021: a report must not contradict itself (not confirmed against the standard's own text)"
SHARE_ALLOWED = 0.1
# Different walls, leaflets or places can differ, and these are too loosely named to pin to one.
_LOOSE = {"calcification", "sclerosis", "thickening", "plaque", "cardiomyopathy", "abnormality", "valve_disease"}
_LOOSE |= {"aorta_dilation", "ischemia", "prosthesis_dysfunction", "reduced_strain", "obstruction", "rupture"}
_LOOSE |= {"hypokinesis", "akinesis", "dyskinesis", "rv_hypokinesis", "rv_akinesis", "rv_dyskinesis"}
# One sentence may give these by several measures: normal diameters, but increased volumes.
_MANY_SIDED = ("_dilation", "_hypertrophy", "_dysfunction")
_MEASURED_ONCE = {"lvef", "rvsp", "lvidd", "lvids", "tapse", "aortic_root", "lavi", "ava", "av_mean_gradient"}
_MEASURED_ONCE |= {"av_peak_gradient", "av_vmax", "mva", "mv_mean_gradient", "rap", "tr_vmax", "la_diameter"}


def statements_against_each_other(case: Case) -> Iterator[Flag]:
    for name, statements in case.statements.items():
        if name in _LOOSE or (name == "wall_motion_abnormality" and case.report.exam_type == STRESS):
            continue
        # Behind a narrow pulmonic valve, the RV's pressure is not the pulmonary artery's.
        if name == "pulmonary_hypertension" and case.stated("pulmonic_stenosis", 0.5):
            continue
        firm = [statement for statement in statements if statement.is_sure and not statement.doubted]
        firm.sort(key=lambda statement: statement.implied)
        pairs = [pair for pair in combinations(firm, 2) if _same_study(*pair, firm) and _clash(*pair)]
        if pairs:
            yield _statement_flag(case, *min(pairs, key=lambda pair: pair[0].concluded == pair[1].concluded))


def _same_study(first: Statement, second: Statement, others: list[Statement]) -> bool:
    if first.sentence.episode == second.sentence.episode:
        return not _tells_of_a_change(first, second)
    concluded, reported = (first, second) if first.concluded else (second, first)
    if reported.concluded or not concluded.concluded:
        return False
    if concluded.sentence.has("stage", "provoked", "later") and not _denies_any_shunt(concluded, others):
        return False
    if Mark.DATED in reported.terms[0].marks or reported.sentence.start > concluded.sentence.start:
        return False
    # After several studies or stages, a conclusion may speak of any.
    return all(_clash(concluded, other) for other in others if not other.concluded)


def _denies_any_shunt(concluded: Statement, others: list[Statement]) -> bool:
    """A negative bubble study speaks for the whole examination, unless it is said of one stage."""
    is_denied = not any(other.concluded and other.grade.abnormal for other in others)
    return concluded.name in ("shunt", "pfo") and is_denied and not concluded.sentence.has("rest", "stage", "later")


def _tells_of_a_change(first: Fact, second: Fact) -> bool:
    """Whether the later of two facts in the body says that it differs from before, as "is now trivial" does."""
    later = max(first.sentence, second.sentence, key=lambda sentence: sentence.start)
    is_apart = first.sentence is not second.sentence and not (first.concluded or second.concluded)
    return is_apart and has_shape("tells_of_a_change", later.terms)


def _clash(first: Statement, second: Statement) -> bool:
    lesser, greater = sorted((first, second), key=lambda statement: statement.grade.low)
    if first.sentence is second.sentence and (first.implied or second.implied or lesser.grade.abnormal):
        return False
    if lesser.partial or (greater.partial and lesser.grade.abnormal and lesser.concluded == greater.concluded):
        return False
    if lesser.grade.abnormal:
        return lesser.where == greater.where and lesser.grade.distance(greater.grade) >= 1
    if "paravalvular" in greater.where - lesser.where:
        return False
    if lesser.where and not _overlaps(lesser, greater):
        return False
    if first.sentence is second.sentence and (lesser.where != greater.where or first.name.endswith(_MANY_SIDED)):
        return False
    if greater.name == "pericardial_effusion" and greater.grade.name == "trace":
        return False
    return lesser.grade.distance(greater.grade) > 0 and not (lesser.implied and greater.grade.name == "trace")


def _overlaps(denied: Statement, found: Statement) -> bool:
    return denied.where <= found.where or bool(found.where and found.where <= denied.where)


def _statement_flag(case: Case, first: Statement, second: Statement) -> Flag:
    if first.concluded != second.concluded:
        return case.against_conclusion(f"body_vs_conclusion.{first.name}", first, second, SELF_CONTRADICTION)
    rule = "said_twice" if first.grade.abnormal and second.grade.abnormal else "present_and_absent"
    return case.both(f"{rule}.{first.name}", first, second, SELF_CONTRADICTION)


def values_against_each_other(case: Case) -> Iterator[Flag]:
    for name, values in case.values.items():
        alike = [value for wall in WALLS for value in case.values.get(wall, ())] if name == "wall_thickness" else values
        body = [value for value in alike if not value.concluded]
        for value in values:
            staged = value.sentence.has("stage", "provoked")
            if value.concluded and body and not staged and all(differ(case, value, other, 1) for other in body):
                yield case.against_conclusion(f"body_vs_conclusion.{body[0].name}", body[0], value, SELF_CONTRADICTION)
                break
        else:
            yield from _given_twice(case, values) if name in _MEASURED_ONCE and case.report.exam_type != STRESS else ()


def _given_twice(case: Case, values: list[Value]) -> Iterator[Flag]:
    """Two methods seldom agree exactly, so this allows twice the difference that a conclusion may show."""
    for first, second in combinations(values, 2):
        apart = first.sentence is not second.sentence and first.sentence.episode == second.sentence.episode
        if (
            apart
            and first.concluded == second.concluded
            and differ(case, first, second, 2)
            and not _tells_of_a_change(first, second)
            and not _is_listed(case, first, second, values)
        ):
            message = Message("The report gives both {first} and {second}.", first=first.said, second=second.shown)
            yield case.flag(CONFLICT, f"said_twice.{first.name}", message, [first, second], SELF_CONTRADICTION)
            return


def _is_listed(case: Case, first: Value, second: Value, values: list[Value]) -> bool:
    """A machine's table gives each method and view, however far apart, and the reader may choose any of them."""
    listed = [value for value in values if value.sentence.table_field]
    return all(any(not differ(case, value, other, 2) for other in listed) for value in (first, second))


def differ(case: Case, first: Value, second: Value, allowance: float) -> bool:
    """Whether two values are further apart than measuring again explains, times `allowance`."""
    margin = max(2.5 * case.guidelines.limits[first.name].margin, SHARE_ALLOWED * abs(first.middle + second.middle) / 2)
    return first.distance(second) > allowance * margin + 1e-9
