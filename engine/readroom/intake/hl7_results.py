"""HL7 v2 result messages (ORU) and cancellations of orders, one or many to a file, as one report for each order."""

import base64
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, KeysView, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from readroom.document import Document
from readroom.errors import InputError, Message
from readroom.intake.dates import to_iso
from readroom.intake.details import age_in_years, patient_class_of, sex_of
from readroom.intake.faults import NothingToRead, explaining
from readroom.intake.inputs import Failure, Notify
from readroom.intake.limits import LARGEST_TABLE_MB, LONGEST_TEXT, MOST_ROWS, check_count, check_size
from readroom.intake.pdf import pdf_text
from readroom.intake.text import decode, plain_document, unix_newlines
from readroom.study import is_placeholder

CANCELLED = "cancelled_result"
"""The code of the failure that stands for a cancelled order."""
VERSIONS = "hl7_versions"
"""The detail that keeps a report's messages, one to a line, so that a later correction can be merged with them."""
PLACER = "placer_number"
"""The detail that holds the order's number in the system that placed it, which may cancel it by that alone."""
_OF_THE_ORDER = ("patient_id", "issuer", "patient_name", "birth_date", "accession", PLACER, "issued", "result_status")
_STATUSES = {"F": "final", "C": "corrected", "X": "cancelled"} | dict.fromkeys("PRIA", "preliminary")
_ORDER_MESSAGES = ("ORM", "OMG", "OMI")
_FEWEST_LINES_OF_A_REPORT, _ALIKE = 4, 0.7
_TEXT_TYPES = ("TX", "FT", "ST", "")
_WITHDRAWN = ("D", "W", "X")
_SECTIONS = {"IMP": "Impression", "ADT": "Addendum", "REC": "Recommendation"}
_WHOLE_REPORT = re.compile(r"report|text|narrative|^result|^$", re.I)
_FORMATTING = {"H": "", "N": "", ".br": "\n", ".sp": "\n", ".ce": "\n", ".in": "", ".ti": ""}
_DAMAGED = Message("It is not a valid HL7 message.")


class _Observation(NamedTuple):
    code: str
    heading: str
    words: str
    """Empty for a blank line, and for an observation that is withdrawn."""


@dataclass
class Result:
    """What one message says of one order."""

    id: str
    path: Path
    order: tuple[str, ...]
    """The patient and the order's number, or the message's own place if the order has none."""
    issued: tuple[str, str]
    """When the result was issued, and when the message was sent."""
    details: dict[str, str]
    observations: list[_Observation] = field(default_factory=list)

    @property
    def status(self) -> str:
        return self.details.get("result_status", "")


class _Segment:
    """A segment's fields as plain text."""

    def __init__(self, message: Any, fields: Any = ()) -> None:
        self._message, self._fields = message, fields

    def __len__(self) -> int:
        return len(self._fields)

    def raw(self, number: int) -> str:
        return str(self._fields[number]) if number < len(self._fields) and str(self._fields[number]) != '""' else ""

    def parts(self, number: int, repetition: int = 0) -> list[str]:
        """The components and subcomponents of one repetition of a field, with empty ones to spare."""
        repeat, *within = self._message.separators[2:5]
        written = "".join(self.raw(number).split(repeat)[repetition : repetition + 1])
        parts = re.split(f"[{re.escape(''.join(within))}]", written)
        return [self._unescaped(part).strip() for part in parts] + [""] * 5

    def __getitem__(self, number: int) -> str:
        return self.parts(number)[0]

    def prose(self, first: int, last: int) -> str:
        """Senders often leave marks unescaped in prose. A repetition is a new line, but "~3 mmHg" is a value."""
        bar, repeat = self._message.separators[1:3]
        written = bar.join(map(self.raw, range(first, last + 1)))
        return self._unescaped(
            re.sub(rf"(?<![ (=]){re.escape(repeat)}|{re.escape(repeat)}(?! ?\d+(?!\. )\b)", "\n", written)
        )

    def _unescaped(self, written: str) -> str:
        """The library drops all that follows a stray backslash, so it is given only whole escapes."""
        mark = re.escape(self._message.esc)
        escape = rf"{mark}([FRSTEHN]|\.[a-z]{{2}}( ?[+-]?\d\d?)?|X(?:[\dA-Fa-f]{{2}})+){mark}"
        return re.sub(escape, lambda found: self._message.unescape(found[0], _FORMATTING), written)


def read_results(id: str, path: Path, encoding: str | None, notify: Notify) -> list[Result | Failure]:
    """Read every order's result from a file of messages. A bad message fails alone."""
    check_size(path.stat().st_size, LARGEST_TABLE_MB)
    content, encoding = decode(path.read_bytes(), encoding)
    messages = _messages(content)
    check_count(len(messages), MOST_ROWS, Message("messages"))
    found: list[Result | Failure] = []
    others = 0
    for number, message in enumerate(messages, start=1):
        name = f"{id}:{number}" if len(messages) > 1 else id
        try:
            with explaining(_DAMAGED):
                results = _results(name, path, message, notify)
        except InputError as error:
            place = Message("{name}, message {number}", name=path.name, number=number)
            found.append(Failure.of(name, error, path, place))
        else:
            found += (replace(one, details=one.details | {"encoding": encoding}) for one in results)
            others += not results
    if not found:
        raise NothingToRead("It is an HL7 file with no result (ORU) message.", code="nothing_to_read")
    if others:
        notify(Message("Messages that hold no result were passed over ({count:,} in all).", count=others))
    return found


def _messages(content: str) -> list[str]:
    """Files hold any line ends, the framing of a network capture, batch wrappers, and raw line breaks inside prose."""
    content = re.sub("[\x0b\x1c\x1a\ufeff]", "", content).strip(" \t\r\n")
    if content[:3] not in ("FHS", "BHS", "MSH"):  # An interface engine's log, with its own lines between the messages.
        logged = re.split(r"(?=MSH\|\^~)", content)[1:]
        content = "\r".join(one[: one.rfind("|")] + one[one.rfind("|") :].splitlines()[0] for one in logged)
    bar = re.escape(content[3:4])
    segments = re.split(rf"[\r\n]\s*(?=[A-Z][A-Z\d]{{2}}{bar})", content)
    kept = (re.sub("\r\n?", "\n", one) for one in segments if one[:3] not in ("FHS", "BHS", "BTS", "FTS"))
    return [message for message in re.split(rf"\r(?=MSH{bar})", "\r".join(kept)) if message]


def _results(id: str, path: Path, written: str, notify: Notify) -> list[Result]:
    import hl7

    check_count(written.count("\r"), LONGEST_TEXT, Message("segments"))
    message = hl7.parse(written)
    segments = [(str(fields[0]), _Segment(message, fields)) for fields in message]
    if not segments[0][1][9]:
        raise InputError(_DAMAGED, code="damaged_file")
    if segments[0][1][9] in _ORDER_MESSAGES:
        return _cancellations(id, path, message, segments)
    if segments[0][1][9] != "ORU":
        return []
    _check_whole(segments)
    latest: dict[str, _Segment] = defaultdict(lambda: _Segment(message))
    results: dict[tuple[str, ...], Result] = {}
    observed: dict[tuple[str, ...], list[_Segment]] = defaultdict(list)
    result = None
    for name, segment in segments:
        if name == "PID":
            latest.pop("PV1", None)
            result = None
        latest[name] = segment
        if name == "OBR" or (name == "OBX" and not result):
            result = _result(id, path, latest)
            result = results.setdefault(result.order, result)
            latest.pop("ORC", None)
        if result and name == "OBX":
            result.observations.append(_observation(segment, notify))
            observed[result.order].append(segment)
        elif result and name == "NTE":
            result.observations.append(_Observation("NTE", "", segment.prose(3, 3)))
    for order in (order for order, said in observed.items() if _retracts(said)):
        results[order].details["result_status"] = "cancelled"
    return list(results.values())


def _retracts(observations: Sequence[_Segment]) -> bool:
    """Whether a message withdraws its whole report, as for a wrong patient, and not just one value or section."""
    first = observations[0]
    is_a_part = first[2] not in (*_TEXT_TYPES, "ED") or any(part in _SECTIONS for part in first.parts(3)[:2])
    return all(one[11] in _WITHDRAWN for one in observations) and (len(observations) > 1 or not is_a_part)


def _cancellations(id: str, path: Path, message: Any, segments: Sequence[tuple[str, _Segment]]) -> list[Result]:
    """In an order message, each ORC starts an order, which need have no OBR."""
    latest: dict[str, _Segment] = defaultdict(lambda: _Segment(message))
    orders = []
    for name, segment in segments:
        if name == "ORC":
            latest = latest.copy()
            latest.pop("OBR", None)
            orders.append(latest)
        latest[name] = segment
    results = (_result(id, path, order) for order in orders)
    return [replace(one, issued=(one.issued[1],) * 2) for one in results if one.status == "cancelled"]


def _check_whole(segments: Sequence[tuple[str, _Segment]]) -> None:
    """A message has no end mark, but a sender that gives its observations a status gives the last one a status too."""
    observations = [segment for name, segment in segments if name == "OBX"]
    ends_early = len(observations) > 1 and observations[0][11] and len(observations[-1]) <= 11
    if ends_early or not any(name in ("OBR", "OBX") for name, _ in segments):
        raise InputError("The message is cut short.", code="damaged_file")


def _result(id: str, path: Path, latest: dict[str, _Segment]) -> Result:
    patient, request = latest["PID"], latest["OBR"]
    number = request[3] or latest["ORC"][3] or request[18] or request[2] or latest["ORC"][2]
    status, (family, given, middle, *_) = _STATUSES.get(request[25], ""), patient.parts(5)
    if latest["ORC"][1] in ("CA", "CR", "OC") or latest["ORC"][5] == "CA":
        status = "cancelled"
    age = age_in_years(patient[7], request[7])
    details = {
        "patient_id": patient[3] or patient[2],
        "issuer": patient.parts(3)[3],
        "patient_name": " ".join(filter(None, (family, given, middle))),
        "other_ids": "=".join(filter(None, (*(patient.parts(3, at)[0] for at in range(1, 6)), patient[19]))),
        "other_names": "=".join(filter(None, (" ".join(patient.parts(5, at)[:3]).strip() for at in (1, 2)))),
        "birth_date": to_iso(patient[7][:8], None),
        "sex": sex_of(patient[8]),
        "age": "" if age is None else str(age),
        "patient_class": patient_class_of(latest["PV1"][2]),
        "accession": request[18] or number,
        PLACER: request[2] or latest["ORC"][2],
        "exam_type": request.parts(4)[1] or request[4],
        "date": to_iso(request[7], None),
        "signed": to_iso(request[22], None) if status in ("final", "corrected") else "",
        "indication": request.parts(31)[1] or request[31] or request[13],
        "reader": _person(request, 32),
        "sonographer": _person(request, 34),
        "result_status": status,
        "format": "HL7",
    }
    who = tuple(details[name] for name in ("patient_id", "issuer", "patient_name", "birth_date"))
    order = (*who, number) if number else (*who, str(path), id, request[1])
    issued = (to_iso(request[22] or latest["MSH"][7], None), to_iso(latest["MSH"][7], None))
    return Result(number or id, path, order, issued, {name: value for name, value in details.items() if value})


def _person(segment: _Segment, number: int) -> str:
    identifier, family, given, *_ = segment.parts(number)
    return " ".join(filter(None, (family, given))) or identifier


def _observation(segment: _Segment, notify: Notify) -> _Observation:
    kind, code = segment[2], segment.raw(3)
    section = next((_SECTIONS[part] for part in segment.parts(3)[:2] if part in _SECTIONS), "")
    name = section or segment.parts(3)[code.partition("^")[0].count("&") + 1] or segment[3]
    # An unescaped bar in prose pushes the status along.
    last = next((place for place in range(11, len(segment)) if re.fullmatch("[A-Z]", segment.raw(place))), 11)
    last = last if kind in _TEXT_TYPES and segment.raw(6) else 11
    if segment[last] in _WITHDRAWN:
        return _Observation(code, "", "")
    if kind in _TEXT_TYPES and (last > 11 or not segment[6]):
        return _Observation(code, "" if _WHOLE_REPORT.search(name) else name, segment.prose(5, last - 6))
    if kind == "ED":
        content = base64.b64decode(segment.raw(5).rpartition("^")[2])
        return _Observation("ED", "", pdf_text(content, notify) if content.startswith(b"%PDF") else "")
    parts = segment.parts(5)
    value = {"SN": "".join(parts), "RP": ""}.get(kind, parts[1] or parts[0])
    unit, normal = segment[6].replace("mm[Hg]", "mmHg"), segment[7] and f"(Range: {segment[7]})"
    return _Observation(code, "", value and " ".join(filter(None, (f"{name}:", value, unit, normal))))


def standing_reports(results: dict[int, Result], notify: Notify) -> dict[int, Document | Failure]:
    """Return each order's report as its latest message leaves it, at the place of its first message."""
    orders: dict[tuple[str, ...], list[int]] = defaultdict(list)
    reported: dict[tuple[str, str], dict[tuple[str, ...], None]] = defaultdict(dict)
    for result in results.values():
        if result.status != "cancelled" and not is_placeholder(result.order[0]):
            for number in (result.id, result.details.get("accession", ""), result.details.get(PLACER, "")):
                reported[result.order[0], number][result.order] = None
    for place, result in results.items():
        # An ordering system may know the order by another of its numbers, and may say less of the patient.
        named = reported.get((result.order[0], result.id), {}) if result.status == "cancelled" else {}
        cancelled = [order for order in named if _is_of_one_patient(order, result.order)]
        for order in cancelled or [result.order]:
            orders[order].append(place)
    reports: dict[int, Document | Failure] = {}
    for places in orders.values():
        result = _standing([results[place] for place in places])
        versions = [results[place] for place in places]
        longest = max(versions, key=lambda one: _length(one.observations))
        if any(
            one.status == "corrected" and _is_a_few_lines(one, longest) and not _only_adds(one, longest)
            for one in versions
        ):
            notify(Message("{id}: A short correction was merged into the report. Check what stands.", id=result.id))
        places.sort(key=lambda place: results[place].status == "cancelled")  # One message can cancel several orders.
        details = result.details | {"file": str(result.path.absolute()), "issued": result.issued[0]}
        details[VERSIONS] = "\n".join(dict.fromkeys(_stored(results[place]) for place in places))
        try:
            if result.status == "cancelled":
                raise InputError("The order's result was cancelled.", code=CANCELLED)
            reports[places[0]] = plain_document(result.id, _text(result), details)
        except InputError as error:
            label = Message("{name}, order {number}", name=result.path.name, number=result.id)
            whose = {name: details[name] for name in _OF_THE_ORDER if name in details and error.code == CANCELLED}
            reports[places[0]] = replace(Failure.of(result.id, error, result.path, label), details=whose)
    if replaced := sum(len(places) - 1 for places in orders.values()):
        notify(
            Message("Later HL7 messages replaced earlier ones for the same order ({count:,} in all).", count=replaced)
        )
    return reports


def _is_of_one_patient(order: Sequence[str], other: Sequence[str]) -> bool:
    return all(len({first, second} - {""}) < 2 for first, second in zip(order[:4], other, strict=False))


def versions_of(*reports: Document) -> KeysView[str]:
    """Return the messages that these reports were made from, in the order in which they came."""
    return dict.fromkeys(line for report in reports for line in report.details.get(VERSIONS, "").splitlines()).keys()


def with_versions(report: Document, versions: Iterable[str], cancelled: Iterable[str] = ()) -> Document:
    """Return the report that one batch would give, with these messages and cancellations at these times."""
    kept = dict.fromkeys([*versions, *versions_of(report)])
    stored: list[Any] = [*map(json.loads, kept), *(("cancelled", (time, time), []) for time in cancelled)]
    result = _standing(
        [
            Result("", Path(), (), tuple(issued), {"result_status": status}, [_Observation(*one) for one in said])
            for status, issued, said in stored
        ]
    )
    if result.status == "cancelled":
        return report
    details = {"issued": result.issued[0], VERSIONS: "\n".join(kept)} | (result.details if result.status else {})
    return replace(report, text=unix_newlines(_text(result)), details=report.details | details)


def _stored(result: Result) -> str:
    return json.dumps([result.status, result.issued, result.observations])


def rank(status: str, issued: str) -> tuple[bool, str, bool, bool]:
    """Order the versions of a result, so that the last one stands."""
    return status != "preliminary", issued, status == "cancelled", status == "corrected"


def _standing(versions: Sequence[Result]) -> Result:
    """A preliminary result never replaces a final one. A correction of a small part leaves the rest standing."""
    issued = [one for one in versions if one.status != "preliminary"] or versions
    first, *later = sorted(issued, key=lambda one: (rank(one.status, one.issued[0]), one.issued[1]))
    standing = first
    for version in later:
        restated = {one.code for one in version.observations} | {"NTE", "ED"}
        kept = [one for one in standing.observations if one.code not in restated]
        if _only_adds(version, standing):
            kept = standing.observations
        elif (
            version.status == "corrected"
            and _is_a_few_lines(version, standing)
            and 2 * _length(kept) <= _length(standing.observations)
        ):
            standing = replace(version, observations=_with_lines(standing.observations, version.observations))
            continue
        is_partial = version.status == "corrected" and 2 * _length(kept) > _length(standing.observations)
        standing = replace(version, observations=kept + version.observations) if is_partial else version
    # Timeliness counts to the first signature.
    return replace(
        standing, details=standing.details | {key: first.details[key] for key in first.details.keys() & {"signed"}}
    )


def _only_adds(version: Result, earlier: Result) -> bool:
    """Many senders give every line one code, so an addendum is also known by its first word, if it restates little."""
    said = re.findall(r"\w+", " ".join(one.words for one in version.observations).casefold())
    before = set(pairwise(re.findall(r"\w+", _text(earlier).casefold())))
    return said[:1] == ["addendum"] and 2 * len(before.intersection(pairwise(said))) <= len(before)


def _is_a_few_lines(version: Result, earlier: Result) -> bool:
    """Where every line has one code, nothing but its size shows that a correction is not the whole report."""
    is_small = 0 < 3 * _length(version.observations) <= _length(earlier.observations)
    return is_small and len(earlier.observations) >= _FEWEST_LINES_OF_A_REPORT


def _with_lines(earlier: Sequence[_Observation], lines: Sequence[_Observation]) -> list[_Observation]:
    """Each line replaces the earlier one that it mostly repeats, or else is added."""
    places, merged = {one.words: place for place, one in enumerate(earlier)}, list(earlier)
    for line in lines:
        if alike := get_close_matches(line.words, places, 1, _ALIKE):
            merged[places.pop(alike[0])] = line
        else:
            merged.append(line)
    return merged


def _text(result: Result) -> str:
    return "\n".join(_lines(result.observations)).strip("\n")


def _length(observations: Sequence[_Observation]) -> int:
    return sum(len(one.words) for one in observations)


def _lines(observations: Sequence[_Observation]) -> Iterator[str]:
    """An attached PDF is read unless the message's own text is long enough to be the same report."""
    written = [one for one in observations if one.code != "ED"]
    is_repeated = 3 * _length(written) > _length(observations)
    heading = ""
    for one in written if is_repeated else observations:
        if one.heading and one.heading != heading and not one.words.casefold().startswith(one.heading.casefold()):
            yield f"\n{one.heading}:"
        heading = one.heading
        yield one.words
