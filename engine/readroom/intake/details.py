"""What comes with a report, such as its patient, date and reader: where to find it, and its one spelling."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from readroom.document import Document
from readroom.errors import InputError, Message
from readroom.intake.columns import meaning_of
from readroom.intake.dates import DAY_FIRST, MONTH_FIRST, day_order, to_iso
from readroom.intake.inputs import Notify
from readroom.study import is_placeholder

DATES = ("date", "signed", "birth_date")
CHEST = "chest"
"""The `subject` detail of a report on a chest radiograph."""
PAGE_HEADER = "page_header"
"""A detail that holds text from outside a report's body, until `with_header_details` has read it."""
_SEXES = {
    "male": "m male man masculine männlich homme masculin masculino hombre 男 男性",
    "female": "f w female woman feminine weiblich femme féminin femenino mujer 女 女性",
}
_SEX_BY_WORD = {word: sex for sex, words in _SEXES.items() for word in words.split()}
_PATIENT_CLASSES = {
    "inpatient": re.compile(r"i|ip|in ?-?pat.*|inpt|入院", re.I),
    "outpatient": re.compile(r"o|op|out ?-?pat.*|outpt|ambulatory|外来", re.I),
    "emergency": re.compile(r"e|ed|er|emerg.*|救急", re.I),
}
_CHEST_EXAM = re.compile(r"\b(cxr|chest|thorax)\b", re.I)
_OTHER_EXAM = re.compile(r"echo|ultras|\b(tte|tee|toe|us|cta?|mri?|pet|pain)\b", re.I)
_CHEST_FILM = re.compile(r"\b(cxr|xr chest|chest (x-?ray|radiograph|film|pa|ap))", re.I)
_OF_A_CHEST_FILM = re.compile(
    r"pneumothora|\blungs\b|cardiopulmonary (?!bypass|resus)|cardiomediastinal|costophrenic", re.I
)
_NOT_ON_A_FILM = re.compile(r"echocardio|doppler|ejection|\b(lv)?ef\b|regurgitat|systolic|\baxial|contrast", re.I)
_LONGEST_TITLE = 60
_HEADER_LINES, _SIGNATURE_LINES, _LONGEST_LINE = 20, 8, 300
_IN_HEADER = (
    "patient_id",
    "patient_name",
    "birth_date",
    "sex",
    "date",
    "reader",
    "sonographer",
    "signed",
    "exam_type",
    "patient_class",
)
_BARE_ID = ("ID", "ＩＤ")
_GIVEN_NAME = "given_name"
_MAY_NAME_A_PATIENT = re.compile(r"mrn|pat|\bpt|hosp|record|nhs|患者|カルテ", re.I)
_VAGUE_LABELS = ("physician", "doctor", "procedure", "type")
"""In a report these as often label the referrer, or an operation."""
_ACCESSION = re.compile(r"acc(ession)?\.? ?(#|no\.?|num(ber)?)?", re.I)
_PLACE = re.compile(r"(patient )?(location|setting)", re.I)
# A PDF's table comes with only a space between its cells.
_LABEL_MID_LINE = (
    r"MR ?#|Acct ?#?|(?:患者)?氏名|患者ID|性別|生年月日|"
    r"MRN|DOB|Sex|Gender|Age|BSA|BP|HR|Height|Weight|(?:Study|Exam|Birth) Date|Date of (?:Study|Exam|Service|Birth)"
    r"|Acc(?:ession|ount)(?: ?#| No\.?| Number)?|Patient (?:ID|Name|Class|Status|Location)|(?<!Patient )Location"
    r"|(?:Performed|Read|Reported) By|Sonographer|(?:Referring|Ordering|Reading|Interpreting) (?:Physician|MD)"
    r"|(?:Hosp(?:ital|\.)?|NHS|Medical Record|Patient) ?(?:#|No\.?|Number|ID)|D\.O\.B\.?|Date Reported|Reported On"
)
_CELL_BREAK = re.compile(
    rf"\s{{2,}}|[\t|　]|(?<=\S)(?<!prior)(?<!previous)(?<!last)(?<!comparison) (?=(?:{_LABEL_MID_LINE})[:：])", re.I
)
_NAME_PART = r"(?![様殿])(?:(?![!-~])[^\W\d]){1,10}?"
_JAPANESE_NAME = re.compile(
    rf"(?P<label>(?:患者)?氏　*名|患者名)[:：　 ]+(?P<family>{_NAME_PART})(?:[ 　](?P<given>{_NAME_PART}))?"
    r"(?:[ 　]?(?:様|殿|さん))?(?:[ 　]?[(（][ぁ-ヺーｦ-ﾟ 　]+[)）])?(?=$|[\s(（])"
)
_MARKUP = str.maketrans("\xa0|【】", " \t :")
_COLUMN_GAPS = re.compile("\t"), re.compile(r"\s{2,}|　")
_RULE = re.compile(r"[-=_|+: ]{3,}")
_MAY_HOLD_A_DETAIL = re.compile(r"[:：\t　]| by |signed ", re.I)
_DICTATED = {
    "patient_id": re.compile(r"medical record number,? (?:is )?(\d{4,20})\b(?![ -]\d)", re.I),
    "date": re.compile(r"(?:^|[,.] )(?:the )?date of (?:service|study|exam\w*),? (?:is )?(.{6,20}?\d{4})\b", re.I),
}
_SIGNED_ON = re.compile(r"(?:electronically )?signed (?:on |at )?(\d.*)", re.I)
_NUMERIC_DATE = re.compile(r"\b\d\d?[-/.]\d\d?[-/.]\d{4}\b|\b\d\d?/\d\d?/\d\d\b")
_FIELD = re.compile(r"([^:：\d]{2,40})[:：](.*)")
_MONTH_OR_DAY = (
    r"(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?!\d+[-/.])"
    r"|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?[.,]? (?:[a-z]{3,9}\.? )?)"
)
_SIGNATURE = re.compile(
    r"\W*(?:(?:report )?(?:electronically |e-?)?(?:signed|finali[sz]ed|verified|authenticated"
    r"|confirmed(?= by.*\d[-/.]\d\d?[-/.]\d)))"
    r"(?: by:?|:(?=\s*(?:dr\b|[^\d]*\b(?-i:M\.?D|D\.?O)\b)))\s+"
    rf"(?P<reader>[^\d]{{2,60}}?)(?: ?\(\d+\))?(?:[\s,]+(?:on|at|date:)?\s*(?P<signed>{_MONTH_OR_DAY}??\d.*))?\W*",
    re.I,
)
_REPORTED = "reported by"
_REPORTED_BY = re.compile(
    r"(?:reported|interpreted|read|authori[sz]ed) by(?::|(?=.*\d{4})) ?(?P<reader>[^\d():]{2,60}?)(?: ?\([^()]*\))??"
    rf"(?:[ ,]+(?:on |at |\()?(?P<signed>{_MONTH_OR_DAY}??\d[^()]*))?\)?\.?",
    re.I,
)
_UNFILLED = re.compile(r"[\W_]*|[\[<{].*")


def sex_of(written: str) -> str:
    """Return `male`, `female` or nothing. Numeric codes differ from one system to the next, so they are not read."""
    return _SEX_BY_WORD.get(written.strip().casefold(), "")


def patient_class_of(written: str) -> str:
    """Return `inpatient`, `outpatient`, `emergency` or nothing."""
    return next((name for name, pattern in _PATIENT_CLASSES.items() if pattern.fullmatch(written)), "")


def age_in_years(born: str, examined: str) -> int | None:
    """Return the age between two dates that start YYYYMMDD. Anonymisers often set both to one day, which gives None."""
    born, examined = born[:8], examined[:8]
    return (
        (int(examined) - int(born)) // 10_000 if re.fullmatch(r"\d{16}", born + examined) and born < examined else None
    )


def subject_of(exam: str) -> str:
    """Return `CHEST` if an examination's name is that of a chest radiograph, or else nothing."""
    return CHEST if _CHEST_EXAM.search(exam) and not _OTHER_EXAM.search(exam) else ""


def tidy_details(
    rows: Sequence[Mapping[str, str]],
    notify: Notify,
    order: str | None = None,
    headers: Mapping[str, str] | None = None,
) -> list[dict[str, str]]:
    """Put dates and sexes in one form. It takes all of a file's rows, because one date can settle the others' order."""
    tidied = [{key: " ".join(value.replace("\0", " ").split()) for key, value in row.items()} for row in rows]
    written = {key: {row[key] for row in tidied if row.get(key)} for key in DATES}
    orders = {key: order or day_order(values) for key, values in written.items()}
    for key, values in written.items():
        column_order = orders[key] or (day_order(set().union(*written.values())) if any(orders.values()) else None)
        dates = {value: to_iso(value, column_order) for value in values}
        unread = 0
        for row in tidied:
            if row.get(key):
                row[key] = dates[row[key]]
                unread += not row[key]
        if unread:
            in_doubt = not column_order and any(to_iso(value, DAY_FIRST) for value in values if not dates[value])
            notify(_dates_left_out((headers or {}).get(key, key), unread, in_doubt))
    for row in tidied:
        row["sex"] = sex_of(row.get("sex", ""))
        if born := row.get("birth_date", "")[:10]:
            # A year of two digits is read as this century's.
            row["birth_date"] = "19" + born[2:] if born > (row.get("date") or date.today().isoformat()) else born
        if "patient_class" in row:
            row["patient_class"] = patient_class_of(row["patient_class"])
    return [{key: value for key, value in row.items() if value} for row in tidied]


def _dates_left_out(header: str, count: int, in_doubt: bool) -> Message:
    doubt = Message("nothing shows whether the day or the month comes first")
    cause = doubt if in_doubt else Message("they are not dates")
    return Message(
        'Values of "{header}" were left out ({count:,} in all): {cause}.', header=header, count=count, cause=cause
    )


def with_header_details(
    reports: Sequence[Document], notify: Notify, order: str | None = None, left_out: Collection[str] = ()
) -> list[Document]:
    """Fill in the details that some reports from one source lack from their own headers and signature lines.

    `left_out` are the roles that the user has chosen a column for, or chosen not to read.
    """
    edges = [_edges(report.text) + _edges(report.details.get(PAGE_HEADER, "")) for report in reports]
    stated = [
        dict(reversed([*_labelled_values(lines), *_dictated_values(report.text)]))
        for report, lines in zip(reports, edges, strict=True)
    ]
    wanted = [
        {role: value for role, value in found.items() if role not in report.details and role not in left_out}
        for report, found in zip(reports, stated, strict=True)
    ]
    if not order and any(found.keys() & DATES for found in wanted):
        order = day_order({day for lines in edges for day in _NUMERIC_DATE.findall("\n".join(lines))})
    for found in wanted:  # A birth date parts two patients, so one that could be misread is not taken.
        readings = {
            to_iso(found.get("birth_date", ""), one) for one in ([order] if order else (DAY_FIRST, MONTH_FIRST))
        }
        if len(readings - {"", None}) != 1 or not re.search(r"\d{4}|年", found["birth_date"]):
            found.pop("birth_date", None)
    filled = []
    for report, found, details in zip(reports, stated, tidy_details(wanted, notify, order), strict=True):
        ids = {one.get("patient_id", "") for one in (found, report.details)}
        if len({id.lstrip("0") for id in ids if not is_placeholder(id)}) > 1 and "format" in report.details:
            notify(Message("The text of {id} names another patient ID than its file does.", id=report.id))
        details |= report.details
        details.pop(PAGE_HEADER, None)
        if subject := subject_of(details["exam_type"]) if "exam_type" in details else _subject_in(report.text):
            details["subject"] = subject
        filled.append(replace(report, details=details))
    return filled


def labelled_details(text: str) -> list[tuple[str, str]]:
    """Return each detail that stands after its label anywhere in a text, as its role and its value as written."""
    return [(role, value) for _, role, value in _labelled(_lines(text.splitlines()))]


def by_patient(text: str) -> list[str]:
    """Split a printout at the page breaks where the patient changes. Refuse one that changes patient within a page."""
    if len(_patients_in(text)) < 2:
        return [text]
    reports, patient = [""], list[str]()
    for page in text.split("\f"):
        if len(here := _patients_in(page)) > 1:
            raise InputError(
                "It names more than one patient, so it may hold several reports. Save each as a file of its own.",
                code="different_patients",
            )
        if here and patient and here != patient:
            reports.append("")
        patient = here or patient
        reports[-1] += "\f" * bool(reports[-1]) + page
    return [report.strip("\r\n") for report in reports]


def _patients_in(text: str) -> list[str]:
    """Only one label's values are compared, since a patient can have a hospital's number and a national one."""
    values: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for label, role, value in _labelled(filter(_MAY_NAME_A_PATIENT.search, _lines(text.splitlines()))):
        if role == "patient_id" and not is_placeholder(value):
            values["", label.casefold()][re.sub(r"\W", "", value).lstrip("0").casefold()] = None
        elif role == "patient_name" and re.search("(?i)patient|患者", label) and not is_placeholder(value):
            values[role, label.casefold()][" ".join(sorted(re.findall(r"\w+", value.casefold())))] = None
    # Names count only where there is no ID, since a page's header may shorten one.
    telling = [one for one in values if not one[0]] or list(values)
    most = max(telling, key=lambda one: len(values[one]), default=None)
    return list(values[most]) if most else []


def _subject_in(text: str) -> str:
    """Without the examination's name, a chest radiograph's report is known by its title, or by what it speaks of."""
    title = text.lstrip()[:_LONGEST_TITLE].partition("\n")[0]
    is_chest = _CHEST_FILM.search(title) or _OF_A_CHEST_FILM.search(text)
    return CHEST if is_chest and not (_OTHER_EXAM.search(title) or _NOT_ON_A_FILM.search(text)) else ""


def _edges(text: str) -> list[str]:
    head = text.split("\n", _HEADER_LINES)
    tail = head.pop().rstrip().rsplit("\n", _SIGNATURE_LINES)[-_SIGNATURE_LINES:] if len(head) > _HEADER_LINES else []
    return _lines(head + tail)


def without_markup(text: str) -> str:
    """Return a text of the same length, in which labels are set off only by a colon or a tab."""
    return text.translate(_MARKUP).replace("**", "  ")


def cells_under_labels(labels: str, values: str) -> list[tuple[str, str]]:
    """Pair the cells of two lines, if the first is a row of details' labels, and otherwise return nothing."""
    gap = next((one for one in _COLUMN_GAPS if one.search(labels.strip())), None)
    if not gap or len(labels) > _LONGEST_LINE or re.search(r"\d", labels):
        return []
    above, below = ([cell.strip(" :：") for cell in gap.split(line.strip(" "))] for line in (labels, values))
    has_labels = any(_role(one) and _role(other) for one, other in pairwise(above))
    return list(zip(above, below, strict=True)) if has_labels and len(above) == len(below) else []


def _lines(lines: Iterable[str]) -> list[str]:
    """Return the lines that may hold a detail, with any row of values put beside its labels."""
    short = [without_markup(line) for line in lines if len(line) <= _LONGEST_LINE and not _RULE.fullmatch(line)]
    found: list[str] = []
    for line, following in zip(short, [*short[1:], ""], strict=False):
        if pairs := cells_under_labels(line, following):
            found += (f"{label}: {value}" for label, value in pairs)
        elif line.rstrip().endswith((":", "：")) and _role(line.strip(" :：")) and not re.search("[:：]", following):
            found.append(f"{line.rstrip()} {following.strip()}")
        elif _MAY_HOLD_A_DETAIL.search(line):
            found.append(line)
    return found


def _labelled_values(lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    # The day that it was reported stands in only where no day of signing is given, and a bare ID likewise.
    ordered = sorted(_labelled(lines), key=lambda one: one[:2] == (_REPORTED, "signed") or one[0] in _BARE_ID)
    found = [(role, value) for _, role, value in ordered]
    given = next((value for role, value in found if role == _GIVEN_NAME), "")
    for role, value in found:
        if role != _GIVEN_NAME:
            yield role, f"{value}, {given}" if role == "patient_name" and given not in value else value


def _labelled(lines: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """A label counts only if it is the whole of its cell's label, so "Prior study date" is not the study's date."""
    lines = list(lines)
    has_japanese_name = any(map(_JAPANESE_NAME.search, lines))
    for line in lines:
        if signature := _SIGNATURE.fullmatch(line):
            yield from (("", role, value.strip(" ,")) for role, value in signature.groupdict().items() if value)
            continue
        cells = _CELL_BREAK.split(_JAPANESE_NAME.sub(_name_in_one_cell, line).strip())
        for cell, following in zip(cells, [*cells[1:], ""], strict=True):
            if (by := _REPORTED_BY.fullmatch(cell)) and _fits("reader", by["reader"]):
                told = {role: value for role, value in by.groupdict().items() if not _UNFILLED.fullmatch(value or "")}
                yield from ((_REPORTED, role, value) for role, value in told.items() if _fits(role, value))
                continue
            if signed := _SIGNED_ON.fullmatch(cell):
                cell = f"Signed: {signed[1]}"
            field = _FIELD.fullmatch(cell)
            label, value = (
                (field[1].strip(), field[2].strip()) if field else (cell if re.search("[\t　]", line) else "", "")
            )
            if not value and not _FIELD.fullmatch(following) and not meaning_of(following)[0]:
                value = following
            is_beside_a_name = label.upper() in _BARE_ID and (
                has_japanese_name or re.search("(?i)患者|name|patient", line)
            )
            if (
                (role := "patient_id" if is_beside_a_name else _role(label))
                and not _UNFILLED.fullmatch(value)
                and _fits(role, value)
            ):
                yield label, role, unicodedata.normalize("NFKC", value) if role == "patient_id" else value


def _name_in_one_cell(found: re.Match[str]) -> str:
    """A full-width space parts a Japanese name as it does a header's cells."""
    given = found["given"] if found["given"] and not (sex_of(found["given"]) or _role(found["given"])) else ""
    rest = "" if given or not found["given"] else f"　{found['given']}"
    return f"{''.join(found['label'].split())}：{found['family']} {given}".rstrip() + rest


def _dictated_values(text: str) -> Iterator[tuple[str, str]]:
    """A dictation opens by saying them, with no colons."""
    for role, words in _DICTATED.items():
        if (found := words.search(text, 0, _LONGEST_LINE)) and _fits(role, found[1]):
            yield role, found[1]


def _role(label: str) -> str:
    if _PLACE.fullmatch(label):
        return "patient_class"
    if _ACCESSION.fullmatch(label):
        return "accession"
    role = meaning_of(label)[0]
    return role if role in (*_IN_HEADER, _GIVEN_NAME) and label.casefold() not in _VAGUE_LABELS else ""


def _fits(role: str, value: str) -> bool:
    """The word "Patient" also labels a description, such as "Patient: 67 year old with chest pain"."""
    if role in ("patient_id", "accession"):
        return " " not in value or value.replace(" ", "").isdigit()
    if role in ("patient_name", _GIVEN_NAME, "reader", "sonographer"):
        return len(value) <= 60 and not re.search(r"\d|[:：。]", value) and not re.search(r"\b[a-z]{4}", value)
    if role == "patient_class":
        return bool(patient_class_of(value))
    return role not in DATES or any(to_iso(value, order) for order in (DAY_FIRST, MONTH_FIRST))
