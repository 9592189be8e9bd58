"""`readroom audit`."""

from argparse import Namespace
from collections.abc import Iterator
from datetime import datetime
from functools import partial

from readroom.cli.audit_files import AuditFiles
from readroom.cli.batch import extract_all, printable, read_arguments, report, start_loading, tell
from readroom.cli.entities import describe_entities
from readroom.echo.audit import NOT_MENTIONED, NOT_WELL_SEEN, Audit
from readroom.echo.auditor import audit_graph
from readroom.echo.guidelines import Guidelines
from readroom.echo.summary import QASummary, ScoreRow, summarise
from readroom.errors import InputError
from readroom.intake.inputs import Failure
from readroom.job import Job
from readroom.review import Review
from readroom.study import is_placeholder

COMMONEST_SHOWN = 5


def run(arguments: Namespace) -> int:
    if not arguments.out and (arguments.reviewer is not None or arguments.identifiers):
        raise InputError("--reviewer and --identifiers need --out.", code="invalid_option")
    review = None if arguments.reviewer is None else Review(arguments.reviewer, datetime.now().astimezone())
    guidelines = Guidelines.load(arguments.guidelines)
    files = arguments.out and AuditFiles(arguments.out, arguments.overwrite, arguments.identifiers, arguments.shared)
    loading = start_loading(arguments, Job.AUDIT)
    inputs = read_arguments(arguments)
    scores: list[ScoreRow] = []
    seen: set[object] = set()

    def results() -> Iterator[Audit | Failure]:
        audit = partial(audit_graph, guidelines=guidelines)
        for result in extract_all(loading.result(), Job.AUDIT, inputs, audit):
            if isinstance(result, Audit) and (who := result.details.get("patient_id")) and not is_placeholder(who):
                if (same := (result.id, who, result.details.get("date", "")[:10], result.text)) in seen:
                    tell(f"{result.id} was given twice. The figures count it once.")
                    yield result
                    continue
                seen.add(same)
            if isinstance(result, Audit):
                scores.append(ScoreRow.of(result))
            if files:
                files.add(result)
            yield result

    status = report(results(), arguments.json, partial(_describe_audit, entities=arguments.entities))
    if len(scores) > 1 and not arguments.json:
        print(_describe_summary(summarise(scores, guidelines), scores))
    if files and not scores:
        tell(f"No report was audited, so nothing was written to {arguments.out}.")
    elif files:
        tell(f"Wrote {', '.join(files.save(scores, guidelines, review))} to {arguments.out}.")
    return status


def _describe_audit(audit: Audit, entities: bool = False) -> str:
    lines = [
        f"== {audit.id} ==",
        f"Quality {audit.quality} of 100, as a {audit.exam_type} report. Machine-made, not reviewed.",
    ]
    gaps = [element for element in audit.checklist if element.status == NOT_MENTIONED]
    points = {flag.rule: flag.points for flag in audit.flags}
    for flag in audit.flags:
        if not flag.rule.startswith("missing."):
            cost = f" (-{flag.points})" if flag.points else ""
            lines += [f"{flag.kind.capitalize()}{cost}: {flag.message}", f"    {flag.rule}; {flag.guideline}"]
    lists = {
        "Not mentioned": [f"{element.title} (-{points[f'missing.{element.name}']})" for element in gaps],
        "Not well seen": [element.title for element in audit.checklist if element.status == NOT_WELL_SEEN],
        "Measurements": [f"{m.title} {m.value}{f' ({m.band})' if m.band else ''}" for m in audit.measurements],
        "Unread": [f"{row.label} {row.value}" for row in audit.unread],
        "Findings": [
            f"{f.title}: {f.grade}{' (uncertain)' * f.uncertain}" for f in audit.findings if f.grade != "none"
        ],
        "Absent": [finding.title for finding in audit.findings if finding.grade == "none"],
    }
    lines += [f"{heading}: {'; '.join(items)}" for heading, items in lists.items() if items]
    described = "\n".join(map(printable, lines)) + "\n"
    return described + describe_entities(audit).split("\n", 1)[1] if entities else described


def _describe_summary(summary: QASummary, scores: list[ScoreRow]) -> str:
    lines = [
        f"== {summary.reports} reports ==",
        f"Quality: mean {summary.mean_quality:.0f}, median {summary.median_quality:.0f}",
    ]
    lowest = sorted(scores, key=lambda row: row.quality)[:COMMONEST_SHOWN]
    lines.append("Lowest: " + ", ".join(f"{row.id} ({row.quality})" for row in lowest))
    if timely := summary.timeliness:
        lines.append(f"Signed within {timely.limit_hours:g} hours of the study: {timely.on_time} of {timely.reports}")
    # Omissions are so much commoner that one list would hide every error.
    gaps = [fault for fault in summary.faults if fault.rule.startswith("missing.")]
    for faults in ([fault for fault in summary.faults if fault not in gaps], gaps):
        lines += [f"{fault.reports:>6}  {fault.title}" for fault in faults[:COMMONEST_SHOWN]]
    return "\n".join(map(printable, lines))
