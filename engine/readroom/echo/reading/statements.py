"""Makes graded statements of a sentence's findings and descriptions, by the scheme's subjects and implications."""

from collections.abc import Iterator
from dataclasses import replace

from readroom.assertion import Assertion
from readroom.echo.grades import AT_MOST_MILD, GRADES, NONE, PRESENT, Grade
from readroom.echo.reading.facts import Statement
from readroom.echo.reading.grading import degree_options, denial, grade_of, level_of
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.sites import GROUPS, VALVES, site_name, subject_of, term_for
from readroom.echo.reading.terms import DEGREE, FINDING, MEASURE, OTHER, Term
from readroom.echo.vocabulary import VOCABULARY, Mark, Role

MOTIONS = ("hypokinesis", "akinesis", "dyskinesis")
WHOLLY_NORMAL = "normal_chamber"
_WALLS = frozenset({"anterior", "inferior", "lateral", "posterior", "septal", "apical"})
_KINDS = frozenset({"left_to_right", "right_to_left", "dilated", "hypertrophic"})
_SIZED = ("lv", "rv", "la", "ra", "root", "ascending")
_FOLLOWING = GRADES | {"at most mild": AT_MOST_MILD}


def is_head(term: Term) -> bool:
    """Return whether a term can state something: a finding, a property, or "normal" said of a whole structure."""
    return term.kind in (FINDING, MEASURE) or (term.kind == DEGREE and term.name in ("normal", "abnormal"))


def read_statements(sentence: Sentence) -> Iterator[Statement]:
    """Yield what a sentence states, and what follows from that."""
    used = {word for head in sentence.terms if head.kind == MEASURE or head.name != OTHER for word in head.degrees}
    for head in () if sentence.table_field else filter(is_head, sentence.terms):
        if head.kind != DEGREE:
            for statement in _stated(sentence, head):
                yield statement
                yield from _implied(statement, statement.name)
        elif head not in used and not head.absent:
            yield from _described(sentence, head)


def _stated(sentence: Sentence, head: Term) -> Iterator[Statement]:
    subject, degrees = subject_of(head), head.degrees
    if head.kind == MEASURE and not subject.worse:
        words = [term for term in degrees if term.name in ("normal", "abnormal", "up", "down") and not term.absent]
        yield from (_look(sentence, head, word, next(iter(head.choice.names), "")) for word in words[:1])
        return
    if not (grade := grade_of(head, degrees)):
        return
    mods = sentence.qualifiers(head)
    base = Statement(subject.name or head.name, [head, *degrees], sentence, grade, mods & _KINDS)
    base.doubted, base.partial = head.assertion is Assertion.DOUBTED, "other" in mods or Mark.PARTIAL in head.marks
    base.rule, base.guessed = head.assertion_rule or head.choice.rule, not head.choice.is_sure
    if not grade.abnormal and (head.absent or (degrees and degrees[-1].absent)):
        base.terms += denial(sentence, head) or denial(sentence, degrees[-1] if degrees else head)
    if head.name == OTHER:
        yield replace(base, name=_words(head), known=False, where=frozenset(head.choice.names) - {OTHER})
    elif place := _rv_of_systolic_pressure(sentence, head):
        yield replace(base, name="pulmonary_hypertension", terms=[*base.terms, place], guessed=False)
    elif head.name == "pressure" and head.place and sentence.terms[head.place - 1].name == "ra":
        # The right atrium's pressure says nothing of the pulmonary artery's.
        return
    elif subject.at.keys() & head.choice.names and not (subject.is_placed and _is_contraction(head)):
        for site in filter(subject.at.__contains__, head.choice.names):
            guessed = base.guessed or site in head.choice.doubtful
            yield _at(replace(base, name=subject.at[site], guessed=guessed), head, site, mods)
    elif subject.is_placed:
        yield _placed(base, head)
    elif not subject.at:
        yield _as_diastolic(base) if base.name == "diastolic_dysfunction" else base
    elif not (head.choice.names or grade.abnormal) and any(term.name == "valves" for term in sentence.terms):
        yield from (replace(base, name=subject.at[one], implied=True) for one in VALVES if one in subject.at)


def _rv_of_systolic_pressure(sentence: Sentence, head: Term) -> Term | None:
    """The first term of "right ventricular systolic pressure", which says what "RVSP" does."""
    words = sentence.terms[max(head.place - 2, 0) : head.place + 1]
    return words[0] if [term.name for term in words] == ["rv", "systolic", "pressure"] else None


def _is_contraction(head: Term) -> bool:
    """Thickening that is denied, normal or reduced is what a wall does when it contracts."""
    return head.absent or any(term.name in ("normal", "up", "down") for term in head.degrees)


def _at(statement: Statement, head: Term, site: str, mods: frozenset[str]) -> Statement:
    """Finish a statement whose name holds its site."""
    sentence, name = statement.sentence, statement.name
    if place := term_for(sentence, head, site):
        # In "mild mitral and moderate tricuspid regurgitation" each valve has its own grade.
        own = degree_options(sentence, place)[:1] if len(head.choice.names) > 1 and head.kind == FINDING else []
        if own and statement.grade.abnormal and (level := level_of(own[0])) and level.abnormal:
            statement.grade, statement.terms = level, [head, *own[0]]
        statement.terms = [*statement.terms, place]
        statement.implied = place.name == "chambers" and head.kind == FINDING
        # "Chamber enlargement" does not say which.
        statement.guessed |= statement.implied and statement.grade.abnormal
    if head.name in MOTIONS:
        return _of_walls(statement, head, site, mods)
    if name.endswith("_regurgitation"):
        statement.where = mods & {"paravalvular"} or mods & (set() if statement.grade.abnormal else {"central"})
    elif name.endswith("_valve_abnormality"):
        if any("prosthetic" in term.mods for term in (*sentence.terms, *sentence.heading)):
            return replace(statement, name="prosthesis_dysfunction")
        statement.implied = statement.look = True
    elif site == "rv" and head.name in ("motion", "wall_motion_abnormality"):
        statement.partial = head.kind == FINDING
        statement.implied = statement.partial or statement.grade.abnormal
    return _as_diastolic(statement) if name == "diastolic_dysfunction" else statement


def _as_diastolic(statement: Statement) -> Statement:
    """It has grades I to III, where regurgitation has four."""
    grade = statement.grade
    if grade.abnormal and any(term.name == "numeral" for term in statement.terms):
        statement.grade = GRADES["severe" if grade.low >= 2 and grade.name != "moderate" else grade.name]
    return statement


def _of_walls(statement: Statement, head: Term, site: str, mods: frozenset[str]) -> Statement:
    terms = statement.sentence.terms
    if site == "rv":
        is_local = any(term.mods & {"regional", "level", "apical"} for term in statement.sentence.clause(head))
        is_whole = head.name == "hypokinesis" and ("free_wall" in mods or not is_local)
        return replace(statement, name="rv_systolic_dysfunction") if is_whole else statement
    if "global" in mods.union(*(term.mods for term in terms[head.place + 1 : head.place + 3])):
        return replace(statement, name=f"global_{head.name}")
    heads = [term for term in terms if term.kind == FINDING and term.name in MOTIONS]
    walls = [term for term in terms if term.mods & _WALLS and _owner(term, heads) is head]
    where = frozenset(mod for term in walls for mod in term.mods & _WALLS)
    return replace(statement, terms=statement.terms + walls, where=where)


def _owner(wall: Term, heads: list[Term]) -> Term:
    """The finding that the graph ties a wall to, or else the nearest."""
    tied = [head for head in heads if any(wall in tie.terms and tie.rule == "graph" for tie in head.tied(Role.SITE))]
    return min(tied or heads, key=lambda head: abs(head.place - wall.place))


def _placed(statement: Statement, head: Term) -> Statement:
    """Finish a statement of a thing that can be anywhere, such as a thrombus."""
    sentence, sites = statement.sentence, set(head.choice.names)
    places = [term for site in head.choice.names if (term := term_for(sentence, head, site))]
    if head.name in ("prolapse", "flail"):
        sites |= {mod for term in sentence.clause(head) for mod in term.mods & {"anterior", "posterior"}}
    statement.terms, statement.where = statement.terms + places, frozenset(sites - {OTHER})
    statement.partial |= OTHER in sites
    # A thing is still there when only one of its sites is in doubt.
    if doubtful := head.choice.doubtful:
        statement.guessed |= head.absent or doubtful.issuperset(head.choice.names)
    is_graded = subject_of(head).is_graded or not statement.grade.abnormal
    return statement if is_graded else replace(statement, grade=PRESENT)


def _described(sentence: Sentence, word: Term) -> Iterator[Statement]:
    """Structures that are called normal or abnormal as a whole."""
    for site in word.choice.names:
        look = _look(sentence, word, word, site)
        yield look
        if word.name == "normal" and "structural" not in sentence.qualifiers(word):
            is_one_of_several = any(site_name(term) in GROUPS for term in look.terms)
            rule = WHOLLY_NORMAL if site in _SIZED and not look.partial else look.rule
            for implied in _implied(look, site):
                yield replace(implied, grade=AT_MOST_MILD if is_one_of_several else implied.grade, rule=rule)


def _look(sentence: Sentence, head: Term, word: Term, site: str) -> Statement:
    """Normal or not, of something that has no grades. It serves comparisons, and is never a finding."""
    subject = [f"{site}_valve" if site in VALVES else site, "" if head is word else _words(head), "abnormality"]
    terms = [word, *filter(None, (term_for(sentence, head, site), head))]
    grade = NONE if word.name in ("normal", "borderline") else PRESENT
    look = Statement("_".join(filter(None, subject)), terms, sentence, grade, implied=True, look=True)
    look.partial, look.rule = Mark.PARTIAL in word.marks, head.choice.rule
    look.guessed = not head.choice.is_sure or site in head.choice.doubtful
    return look


def _implied(statement: Statement, given: str) -> Iterator[Statement]:
    grade, where = statement.grade, statement.where
    if given == "global_hypokinesis" and grade.abnormal:
        weaker = Grade(grade.name, max(grade.low - 1, 0.5), 3)
        yield replace(statement, name="lv_systolic_dysfunction", grade=weaker, implied=True)
    # The septum moves oddly after surgery or with a bundle branch block, whatever the muscle does.
    elif given in MOTIONS and grade.abnormal and where and not (given == "dyskinesis" and where == {"septal"}):
        yield replace(statement, name="wall_motion_abnormality", grade=PRESENT, where=frozenset(), implied=True)
    table = VOCABULARY.if_present if grade.abnormal else VOCABULARY.if_normal
    is_of_a_part = statement.partial and not (grade.abnormal or statement.look)
    for key in () if is_of_a_part else (given, *(f"{given} {one}" for one in sorted(where))):
        for name, level in table.get(key, {}).items():
            yield replace(statement, name=name, grade=_FOLLOWING[level], where=frozenset(), implied=True, look=False)


def _words(term: Term) -> str:
    return " ".join(term.entity.text.lower().split()) if term.entity else term.name
