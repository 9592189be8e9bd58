"""Reads a sentence's findings and descriptions as graded statements."""

from collections.abc import Iterator
from dataclasses import replace

from readroom.echo.grades import GRADES, NONE, PRESENT, Grade
from readroom.echo.reading.facts import Statement
from readroom.echo.reading.implications import implied_by, implied_by_normal
from readroom.echo.reading.links import GROUPS, VALVES, Links, site_name
from readroom.echo.reading.naming import chamber
from readroom.echo.reading.polarity import denial, finding_grade, is_absent, is_doubted, level_of, property_grade
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.terms import DEGREE, FINDING, MEASURE, MOD, OTHER, SITE, Term

WALLS = frozenset({"anterior", "inferior", "lateral", "posterior", "septal", "apical"})
MOTIONS = ("hypokinesis", "akinesis", "dyskinesis")
_VENTRICLES = ("lv", "rv", "ventricle", "ventricles", "right_heart", "left_heart", "chambers")
_PULMONARY = ("pa", "pulmonic", "rv", "right_heart")
_HOLLOW = {"la": "la", "ra": "ra", "lv": "lv", "rv": "rv", "ivc": "ivc", "pa": "pa", "root": "aortic_root"}
_HOLLOW |= {"ascending": "ascending_aorta", "aorta": "aorta", "aortic": "aorta"}
_PLACES = (*VALVES, "lv", "rv", "la", "ra", "laa", "ventricle", "atrium", "atria", "heart", "atrial_septum")
_PLACES += ("root", "ascending", "aorta", "arch", "lvot", "pericardium", "septum", "valves")
# For each finding that is named with its site: the name's ending, the sites that it is reported for, others that
# may own it, and the site to assume.
_SITED = {
    "regurgitation": ("regurgitation", {valve: valve for valve in VALVES}, ("valves",), ""),
    "stenosis": ("stenosis", {valve: valve for valve in VALVES}, ("valves", "pa", "lvot", OTHER), ""),
    "fluid": ("effusion", {"pericardium": "pericardial"}, (OTHER,), ""),
    "effusion": ("effusion", {"pericardium": "pericardial"}, (OTHER,), "pericardium"),
    "dilation": ("dilation", _HOLLOW, (*GROUPS, "ventricle", "atrium", "annulus", "arch", "laa", OTHER), ""),
    "hypertrophy": (
        "hypertrophy",
        {"lv": "lv", "rv": "rv", "septum": "lv", "posterior_wall": "lv"},
        (*_VENTRICLES, "atrial_septum", OTHER),
        "lv",
    ),
    "dysfunction": (
        "systolic_dysfunction",
        {"lv": "lv", "rv": "rv", "heart": "lv"},
        (*_VENTRICLES, *VALVES, "valves", "valve", "prosthesis", "laa", "la"),
        "lv",
    ),
}
# A property that is described stands for a finding: "reduced function" is dysfunction.
_PROPERTIES = {
    "size": ("dilation", "up"),
    "volume": ("dilation", "up"),
    "thickness": ("hypertrophy", "up"),
    "function": ("dysfunction", "down"),
    "ef": ("dysfunction", "down"),
    "diastology": ("diastolic_dysfunction", "down"),
    "motion": ("wall_motion_abnormality", "down"),
    "pressure": ("pulmonary_hypertension", "up"),
    "filling_pressure": ("raised_filling_pressure", "up"),
    "strain": ("reduced_strain", "down"),
}
_PLACED = {"thrombus", "vegetation", "mass", "aneurysm", "pseudoaneurysm", "rupture", "perforation", "abscess"}
_PLACED |= {"prolapse", "flail", "calcification", "sclerosis", "thickening", "dehiscence"}
_DIASTOLIC_GRADES = {"mild": GRADES["mild"], "moderate": GRADES["moderate"]}


def read_statements(links: Links, sentence: Sentence) -> Iterator[Statement]:
    used: set[Term] = set()
    listed: list[Term] = []
    for head in sentence.terms:
        if head.past or not head.entity or head.kind not in (FINDING, MEASURE):
            continue
        degrees = [term for term in links.degrees(head) if not term.past]
        listed = degrees = degrees or _shared_degrees(links, head, listed)
        found = (_finding if head.kind == FINDING else _property)(links, head, degrees)
        if head.kind == MEASURE or head.name != OTHER:
            used.update(degrees)
        for statement in found:
            yield statement
            yield from implied_by(statement)
    for term in sentence.terms:
        if term.kind == DEGREE and term.name == "normal" and term.entity and not term.past and term not in used:
            yield from _normal_sites(links, term)


def _shared_degrees(links: Links, head: Term, listed: list[Term]) -> list[Term]:
    """The grade of the item before, as in "trace MR and TR" or "normal size and function"."""
    before = [term for term in links.before(head) if term.kind not in (SITE, MOD)]
    joins = [term for term in before[:2] if term.is_cue("and", ",", "/")]
    if not listed or not joins or before[0] is not joins[0] or len(before) <= len(joins):
        return []
    previous = before[len(joins)]
    alike = previous.kind == head.kind and (head.kind == MEASURE or previous.name == head.name)
    closes_list = any(term.is_cue("and", "/") for term in joins + links.after(head)[:3])
    measured = head.kind == MEASURE and any(term.number for term in links.after(head)[:3])
    return listed if alike and closes_list and not measured and listed[-1].place < previous.place else []


def _finding(links: Links, head: Term, degrees: list[Term]) -> Iterator[Statement]:
    absent = is_absent(links, head)
    grade = finding_grade(head, degrees, absent)
    name = head.name
    if name == "dysfunction" and "diastolic" in _mods(links, head):
        name = "diastolic_dysfunction"
    if name == "thickening" and links.sites(head, ("lv", "septum", "posterior_wall"), far=False):
        # In a stress test, thickening is what a wall does when it contracts.
        name = name if absent or any(term.name in ("normal", "up", "down") for term in degrees) else "hypertrophy"
    if not (degrees or absent) and _only_names_a_measure(links, head):
        return
    if name == "diastolic_dysfunction" and grade and any(term.name == "numeral" for term in degrees):
        # Grades I to III, where regurgitation has four.
        grade = _DIASTOLIC_GRADES.get(grade.name, GRADES["severe"] if grade.low >= 2 else grade)
    if grade:
        yield from _statements(links, name, head, degrees, grade)


def _only_names_a_measure(links: Links, head: Term) -> bool:
    """As in "TR velocity", "insufficient TR to measure", and "PHT 190 ms", which is a half-time."""
    after = [term for term in links.after(head)[:4] if term.kind != MOD]
    if head.name == "pulmonary_hypertension":
        return any(term.number and term.number.unit == "ms" for term in after)
    measured = bool(after) and after[0].kind == MEASURE and not after[0].gap
    return head.name == "regurgitation" and (measured or any(term.is_cue("unseen") for term in links.before(head)[:1]))


def _property(links: Links, head: Term, degrees: list[Term]) -> Iterator[Statement]:
    if head.name not in _PROPERTIES or not degrees:
        return
    name, worse = _PROPERTIES[head.name]
    sentence = links.sentence(head)
    if any(term.name in ("up", "down") for term in degrees) and sentence.has("compare", "from", "change"):
        if not any(term.grade for term in degrees):
            return
    if name == "dysfunction" and "diastolic" in _mods(links, head):
        name = "diastolic_dysfunction"
    if head.name == "function" and "mid" in _mods(links, head) and not links.nearest(head, ("rv",)):
        # The LV's longitudinal function can fall while its ejection fraction holds.
        return
    if head.name == "pressure":
        sites = {site_name(term) for term in links.sites(head, (*_PULMONARY, "ra", "la", "lv"), far=False)}
        if sites.isdisjoint(_PULMONARY):
            return
    if grade := property_grade(degrees, worse, is_absent(links, degrees[0]) or is_absent(links, degrees[-1])):
        yield from _statements(links, name, head, degrees, grade)


def _statements(links: Links, name: str, head: Term, degrees: list[Term], grade: Grade) -> Iterator[Statement]:
    mods = _mods(links, head)
    partial = "other" in mods or _speaks_of_the_rest(links, head)
    base = Statement(name, [head, *degrees], links.sentence(head), grade, frozenset(), is_doubted(links, head))
    base.partial = partial
    if not grade.abnormal and (is_absent(links, head) or (degrees and is_absent(links, degrees[-1]))):
        base.terms += denial(links, head) or denial(links, degrees[-1] if degrees else head)
    if name == OTHER and head.entity:
        yield replace(base, name=" ".join(head.entity.text.lower().split()), known=False)
    elif name in _SITED:
        yield from _at_each_site(links, base, head, mods)
    elif name in MOTIONS:
        yield _motion(links, base, head, mods)
    elif name in _PLACED:
        yield _placed(links, base, head)
    else:
        if name == "shunt":
            sites = {term.name for term in _clause(links, head) if term.kind == SITE}
            base.partial |= bool(sites - {"heart", "atrial_septum", "atrium"})
        base.where = mods & {"left_to_right", "right_to_left", "dilated", "hypertrophic"}
        yield base


def _at_each_site(links: Links, base: Statement, head: Term, mods: frozenset[str]) -> Iterator[Statement]:
    ending, prefixes, others, assumed = _SITED[base.name]
    fitting = {*prefixes, *others}
    places = links.sites(head, fitting, far=False)
    if [place.name for place in places] == ["valves"] and (valve := links.nearest(head, VALVES)) and not base.partial:
        places = valve if base.grade.abnormal or valve[0].kind == SITE else places
    if not places:
        distant = fitting - {OTHER, "annulus", "valves", "valve", "heart", "lvot"}
        distant -= {"pa"} if base.name == "stenosis" else set()
        distant -= {"aortic"} if base.name == "dilation" else set()
        if base.name == "dysfunction" and (head.name == "ef" or not mods.isdisjoint(("systolic", "global"))):
            distant = set(_VENTRICLES)
        places = links.nearest(head, distant)
        if not places and head.name != "ef" and (not assumed or "global" not in mods):
            places = links.topic(head, distant if not assumed or base.sentence.heading else distant & {"lv", "rv"})
            places = places if not assumed or base.sentence.heading or "systolic" not in mods else []
    if not places and base.name in ("regurgitation", "stenosis") and _is_about_a_valve(base.sentence):
        places = links.last_valve(head)
    if base.name == "dysfunction":
        base.partial |= any(term.mods & {"level", "apical"} for term in _clause(links, head))
        base.guessed = _could_be_the_rv(links, head, places)
    if base.name == "regurgitation":
        base.where = mods & {"paravalvular"} or frozenset({"central"} & mods if not base.grade.abnormal else ())
    if base.name == "hypertrophy":
        near = [term.mods for term in (head, *_clause(links, head))]
        base.partial |= any(not found.isdisjoint(("uneven", "apical", "level")) for found in near) or "septal" in mods
    for place in places or [None]:
        site = chamber(links, place) if place else assumed
        statement = replace(base, terms=[*base.terms, place] if place else base.terms)
        # In "mild mitral and moderate tricuspid regurgitation" each valve has its own grade.
        own = _degrees_in_list(links, place, places) if place and len(places) > 1 and base.grade.abnormal else []
        if own and head.kind == FINDING and (level := level_of(own)) and level.abnormal:
            statement.grade, statement.terms = level, [head, *own, statement.terms[-1]]
        for member in GROUPS.get(site, (site,)):
            if member in prefixes:
                yield replace(statement, name=f"{prefixes[member]}_{ending}", implied=site == "chambers")
        if site == "valves" and base.name in ("regurgitation", "stenosis") and not base.grade.abnormal:
            yield from (replace(statement, name=f"{valve}_{ending}", implied=True) for valve in VALVES)
        elif base.name == "dysfunction" and (site == "prosthesis" or (place and "prosthetic" in place.mods)):
            yield replace(statement, name="prosthesis_dysfunction")


def _is_about_a_valve(sentence: Sentence) -> bool:
    return any(term.name in ("valve", "prosthesis", "paravalvular") for term in sentence.terms)


def _could_be_the_rv(links: Links, head: Term, places: list[Term]) -> bool:
    """Function that names no side, where the right ventricle is being discussed."""
    if any(place.name != "ventricle" and links.sentence(place) is links.sentence(head) for place in places):
        return False
    topic = links.topic(head, ("lv", "rv", "right_heart"))
    vague = any(place.name == "ventricle" for place in places) and not links.degrees(head)
    return vague or (not links.sentence(head).heading and any(site_name(term) != "lv" for term in topic))


def _degrees_in_list(links: Links, place: Term, places: list[Term]) -> list[Term]:
    earlier = sorted((other for other in places if other.place <= place.place), key=lambda other: -other.place)
    return next((degrees for other in earlier if (degrees := links.degrees_before(other))), [])


def _motion(links: Links, base: Statement, head: Term, mods: frozenset[str]) -> Statement:
    heads = [term for term in base.sentence.terms if term.kind == FINDING and term.name in MOTIONS]
    walls = [term for term in base.sentence.terms if term.mods & WALLS and _owner(links, term, heads) is head]
    sides = [site_name(term) for term in links.sites(head, ("lv", "rv", "right_heart", "ventricles"), far=False)]
    sides = sides or [site_name(term) for term in links.nearest(head, ("lv", "rv")) or base.sentence.heading]
    whole = "global" in mods or any("global" in term.mods for term in links.after(head)[:2])
    if sides and sides[0] in ("rv", "right_heart"):
        return replace(base, name=f"rv_{base.name}")
    if whole:
        return replace(base, name=f"global_{base.name}")
    return replace(base, terms=base.terms + walls, where=frozenset(mod for term in walls for mod in term.mods & WALLS))


def _owner(links: Links, wall: Term, heads: list[Term]) -> Term:
    """The finding that a wall is linked to, or else the nearest."""
    linked = [term for term in links.linked(wall, "Modify", True) + links.linked(wall, "Located at", False)]
    return min([head for head in heads if head in linked] or heads, key=lambda head: abs(head.place - wall.place))


def _placed(links: Links, base: Statement, head: Term) -> Statement:
    fitting = VALVES if base.name in ("vegetation", "prolapse", "flail", "perforation") else _PLACES
    places = links.sites(head, {*fitting, "heart", "valves"}, far=False)
    apical = [term for term in _clause(links, head) if "apical" in term.mods and "lv" in fitting]
    if not places and not apical:
        places = links.nearest(head, fitting)
        if not places and (base.sentence.heading or not base.sentence.opens_line):
            places = links.topic(head, fitting)
    names = [chamber(links, place) for place in places]
    sites = {member for name in names for member in GROUPS.get(name, (name,))}
    sites = (sites - {"heart", "valves"}) or ({"lv"} if apical else set())
    if base.name in ("prolapse", "flail"):
        sites |= {mod for term in _clause(links, head) for mod in term.mods & {"anterior", "posterior"}}
    graded = base.name in ("calcification", "sclerosis", "thickening") or not base.grade.abnormal
    grade = base.grade if graded else PRESENT
    return replace(base, terms=base.terms + places, where=frozenset(sites), grade=grade)


def _normal_sites(links: Links, normal: Term) -> Iterator[Statement]:
    if "structural" in _mods(links, normal) or is_absent(links, normal):
        return
    if any(term.kind == MEASURE for term in links.linked(normal, "Modify", True)):
        return
    for place in links.sites(normal, {*_HOLLOW, *GROUPS, *VALVES, "pericardium"}, far=False):
        base = Statement("", [normal, place], links.sentence(normal), NONE, implied=True)
        base.partial = _speaks_of_the_rest(links, normal)
        yield from implied_by_normal(base, site_name(place))


def _mods(links: Links, head: Term) -> frozenset[str]:
    found = set(head.mods)
    for term in links.before(head):
        if term.kind not in (MOD, SITE, DEGREE) and term.name != OTHER:
            break
        found |= term.mods
    for term in links.after(head)[:2]:
        if term.kind != MOD:
            break
        found |= term.mods
    return frozenset(found)


def _speaks_of_the_rest(links: Links, head: Term) -> bool:
    return any("other" in term.mods for term in (*_clause(links, head), links.sentence(head).terms[0]))


def _clause(links: Links, head: Term) -> Iterator[Term]:
    for side in (links.before(head), links.after(head)):
        for term in side:
            if term.is_cue(",", ";", "with") or (term.is_cue("no") and term.place > head.place):
                break
            yield term
