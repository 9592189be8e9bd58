"""Measures the reader, the proofreader and the generator on reports, each beside what it replaces."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sacrebleu.metrics.bleu import BLEU

from readroom.assertion import Verdict
from readroom.chest.attachment import phrase_owners
from readroom.chest.checklist import Checklist, positives, state_of
from readroom.chest.draft import Draft
from readroom.chest.interpreter import Interpreter, Opinion
from readroom.chest.lexicon import Scanned
from readroom.chest.mentions import Reader, find_mentions
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.phrasing import plain_sentence
from readroom.chest.proofreading import Kind, proofread, stated_checklist
from readroom.chest.qualifiers import Place, Side
from readroom.chest.quick_entry import read_entry
from readroom.chest.scheme import Degree, chest_scheme
from readroom.chest.signing_check import overruled
from readroom.chest.text_networks import Generator
from readroom.chest.working_report import WorkingReport
from readroom.chest.writer import faithful_sentence
from readroom.training.chest.corpus import Case, learned_findings
from readroom.training.chest.text_examples import random_choice, real_sentences
from readroom.training.corpora import corpus_file
from readroom.training.records import read_records

RANDOM_CHOICES = 300
NORMAL_IMPRESSION = "No acute cardiopulmonary abnormality."
_NOT_FINDINGS = ("normal", "no indexing", "technical quality of image unsatisfactory")
_MESH_PLACES = [place.replace("_", " ") for place in Place]
_OPPOSITES = {
    Kind.SIDE: {"left": "right", "right": "left"},
    Kind.DEGREE: {"small": "large", "large": "small", "mild": "severe", "severe": "mild", "moderate": "mild"},
    Kind.SIZE: {"cm": "mm", "mm": "cm"},
}


def ablation(interpreter: Interpreter, cases: Sequence[Case], rows: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Score the reader with the rules alone, with the network alone, and with both as it ships."""
    ways = {"rules": by_rules, "network": replace(interpreter, rule_odds=1, odds_of_keeping=1), "both": interpreter}
    readers = {name: Reader(chest_scheme(), way) for name, way in ways.items()}  # type: ignore[arg-type]
    return {name: {"micro_f1": coded_f1(one, cases), **hard_scores(one, rows)} for name, one in readers.items()}


def by_rules(sentence: Scanned, verdicts: Sequence[Verdict]) -> list[Opinion]:
    """Read without the network: the shared rules give the state, and each location goes to its own phrase."""
    return [
        Opinion(
            verdict.assertion,
            [(one, verdict.assertion) for one in sentence.locations if term in phrase_owners(sentence, one)],
            chance=0,
        )
        for term, verdict in zip(sentence.terms, verdicts, strict=True)
    ]


def coded_f1(reader: Reader, cases: Sequence[Case]) -> float:
    """Return the micro F1 against the reports' codes, over the findings that the image model proposes."""
    scheme, names = chest_scheme(), set(learned_findings()) - {NO_FINDING, UNNAMED}
    shared = total = 0
    for case in cases:
        read = {one.observation for one in reader.read(case.report).mentions if one.state.is_positive}
        found, coded = names & (read | {scheme.finding(name).parent for name in read}), names & case.labels
        shared, total = shared + len(found & coded), total + len(found) + len(coded)
    return round(2 * shared / max(total, 1), 4)


def hard_scores(reader: Reader, rows: Iterable[dict[str, Any]]) -> dict[str, float]:
    """Return the shares of states and of sides that are read rightly in labelled sentences."""
    right: dict[str, list[bool]] = {"states": [], "sides": []}
    for row in rows:
        read = stated_checklist(reader.read(row["text"]).mentions)
        right["states"] += [state_of(read, name) == state for name, state in row["states"].items()]
        right["sides"] += [name in read and read[name].sides == side for name, side in row.get("sides", {}).items()]
    return {f"hard_{name}": _share(found) for name, found in right.items()}


def generator_scores(generator: Generator, cases: Sequence[Case]) -> dict[str, float]:
    """Count how often the scheme's wording stands in, and compare both with the radiologists' own sentences."""
    real, rng = real_sentences(cases), random.Random(0)
    asked = [(one.finding, one.choice.state, one.choice, one.in_impression) for one in real]
    findings = [one for name, one in chest_scheme().findings.items() if name not in (NO_FINDING, UNNAMED)]
    anything = [(one, random_choice(one, rng), rng.random() < 0.5) for one in rng.choices(findings, k=RANDOM_CHOICES)]
    generated, plain = [faithful_sentence(generator, *one) for one in asked], [plain_sentence(*one) for one in asked]
    texts = {"generator": [one or other for one, other in zip(generated, plain, strict=True)], "template": plain}
    bleu, references = BLEU(lowercase=True, tokenize="intl"), [[one.sentence for one in real]]
    return {
        "sentences": len(real),
        "template_stands_in": _share([not one for one in generated]),
        "template_stands_in_over_catalogue": _share(
            [not faithful_sentence(generator, one, choice.state, choice, place) for one, choice, place in anything]
        ),
        **{
            f"bleu_4_{name}": round(bleu.corpus_score(one, references).score / 100, 4)
            for name, one in texts.items()
            if one
        },
    }


def proofreading_scores(cases: Sequence[Case]) -> dict[str, Any]:
    """Return the share of real reports that proofreading stops, and of errors planted in the others that it finds."""
    passed = [case for case in cases if not proofread(case.findings, case.impression).problems]
    caught: dict[str, list[bool]] = {}
    for case in passed:
        for kind, findings, impression in _planted(case):
            caught.setdefault(kind, []).append(bool(proofread(findings, impression).problems))
    return {
        "reports": len(cases),
        "stopped": round(1 - len(passed) / len(cases), 4),
        "planted": {kind: {"count": len(found), "found": _share(found)} for kind, found in caught.items()},
    }


def written_report_scores() -> dict[str, float]:
    """Return the share that proofreading stops of each kind of model-written report.

    A serious or an incidental sentence stands under a normal impression. A planted report has one error, and a sound
    one has none.
    """
    stopped: dict[str, list[bool]] = {}
    for row in read_records(corpus_file("chest/proofreading.jsonl")):
        problems = proofread(row["findings"], row.get("impression", NORMAL_IMPRESSION)).problems
        stopped.setdefault(row["kind"], []).append(bool(problems))
    return {kind: _share(found) for kind, found in stopped.items()}


def catalogue_coverage(codes: Iterable[str]) -> dict[str, float]:
    """Return the shares of MeSH codes that the catalogue can name, and can state with every one of their parts."""
    parts = [[" ".join(part.split()) for part in code.lower().split("/")] for code in codes]
    left_over = [list(_unstated(code)) for code in parts if code[0] not in _NOT_FINDINGS]
    return {"named": _share([bool(one) for one in left_over]), "in_full": _share([set() in one for one in left_over])}


def effort_scores(drafted: Sequence[tuple[Case, Draft]]) -> dict[str, float]:
    """Simulate a reader who knows each study's codes, and makes the draft say the same by the keyboard.

    A normal study takes one key, and one more if signing asks about a proposal. In an abnormal one each missing finding
    or side takes its shorthand, each right proposal two keys and each wrong one that is serious one, and two more end
    it. The same reader with a normal template types the report's own sentences that affirm something.
    """
    scheme, normal, keys, template = chest_scheme(), [], 0, 0
    for case, draft in drafted:
        coded = [name for name in scheme.findings if name in case.labels and name not in (NO_FINDING, UNNAMED)]
        coded = [name for name in coded if name not in {scheme.finding(other).parent for other in coded}]
        wrong = [name for name in positives(draft.observations) if not scheme.family(name) & set(coded)]
        if not coded:
            cleared = replace(WorkingReport.of(draft), sections={"findings": "", "impression": NORMAL_IMPRESSION})
            normal.append(1 + bool(overruled(cleared)))
            continue
        typed = [_shorthand(name, case.labels, draft.observations) for name in coded]
        line = ", ".join(filter(None, typed))
        keys += len(line) + 2 * typed.count("") + sum(scheme.finding(name).urgency.is_serious for name in wrong) + 2
        for text in (case.findings, case.impression):
            said = [one for one in find_mentions(text) if one.state.is_positive and one.observation != NO_FINDING]
            template += 1 + sum(end - start + 1 for start, end in {(one.start, one.end) for one in said})
    return {
        "normal_mean_actions": round(sum(normal) / max(len(normal), 1), 2),
        "normal_in_two_actions": _share([count <= 2 for count in normal]),
        "abnormal_share_of_template_keys": round(keys / max(template, 1), 4),
    }


def _shorthand(name: str, labels: frozenset[str], checklist: Checklist) -> str:
    """Return what must be typed for a coded finding, which is nothing if the draft has it on the right side."""
    finding = chest_scheme().finding(name)
    sides = [side for side in (Side.LEFT, Side.RIGHT) if finding.has_side and f"{name}/{side}" in labels]
    side = Side.BILATERAL if len(sides) > 1 or f"{name}/bilateral" in labels else next(iter(sides), Side.NONE)
    if state_of(checklist, name).is_positive and checklist[name].sides == side:
        return ""
    starts = [finding.singular[:length] for length in range(3, len(finding.singular))]
    word = next((one for one in (*finding.short, *starts) if list(read_entry(one).choices) == [name]), finding.singular)
    return f"{side[:1]} {word}".strip()


def _unstated(code: list[str]) -> Iterator[set[str]]:
    """Yield, for each finding that a code fits, the parts of the code that it cannot state."""
    scheme = chest_scheme()
    for finding in scheme.findings.values():
        stated = {
            "lung",
            Side.BILATERAL,
            *(Side if finding.has_side else ()),
            *(_MESH_PLACES if finding.has_zone else ()),
        }
        stated |= {*(Degree if finding.degrees else ()), *(["multiple"] if finding.plural else ())}
        stated |= {word for detail in finding.details for word in (detail, *scheme.details[detail].mesh)}
        stated |= {"borderline"}  # It is stated as uncertain.
        for pattern in (one.split("/") for one in finding.mesh):
            if pattern[0] == code[0] and set(pattern) <= set(code):
                yield set(code) - set(pattern) - stated


def _planted(case: Case) -> Iterator[tuple[str, str, str]]:
    """Spoil the impression in each way that a reader of the findings could notice."""
    for kind, opposites in _OPPOSITES.items():
        for word in re.finditer(rf"(?i)\b(?:{'|'.join(opposites)})\b", case.impression):
            if re.search(rf"(?i)\b{word[0]}\b", case.findings):
                spoilt = case.impression[: word.start()] + opposites[word[0].lower()] + case.impression[word.end() :]
                yield kind, case.findings, spoilt
                break
    scheme = chest_scheme()
    stated = {one.observation for one in find_mentions(case.findings) if one.state == State.PRESENT} & case.labels
    if serious := sorted(name for name in stated if scheme.finding(name).urgency.is_serious):
        # An opacity that is streaky, unchanged or put down to a scar may rightly stand under a normal impression.
        named = [name for name in serious if not scheme.finding(name).is_descriptive]
        yield Kind.OMITTED if named else "omitted_appearance", case.findings, NORMAL_IMPRESSION
        denied = scheme.finding((named or serious)[0]).singular
        yield Kind.CONTRADICTION, case.findings, f"{case.impression} No {denied}."


def _share(found: Sequence[bool]) -> float:
    return round(sum(found) / max(len(found), 1), 4)
