"""What a table's headers mean, and which of its columns hold the report, its id and its details."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from readroom.document import DETAILS
from readroom.errors import InputError, Message

Columns = Mapping[str, str | Sequence[str]]
"""Headers by role. "text" may have several. "date_order" is no header, but `day-first` or `month-first`."""
DETAIL_ROLES = tuple(dict.fromkeys((*DETAILS, "patient_class", "birth_date")))
ROLES = ("text", "id", *DETAIL_ROLES)
DATE_ORDER = "date_order"
TEXT_MEANINGS = ("text", "findings", "conclusion", "section")
_ROWS_SAMPLED = 200
_PROSE_LENGTH = 40
_SHORTEST_REPORT = 12
_HEADERS_SHOWN = 30
_HOW_TO_NAME = Message("Choose the text's column: open the file by itself in the window, or add --column text=HEADER.")
_CODE = re.compile(r"[!-~]*[\d/\\@][!-~]*|[\d\W]+([AP]M)?", re.I | re.A)
ROWS_SEARCHED = 30
LONGEST_HEADER = 100
_EXAM = "(study|exam|examination|procedure|echo|test|scan)"
FAMILY_NAME = "(patient|pt|pat)?s?((last|family)name|surname)"
_NUMBER = "(id|no|nr|num|number)"
_DOCTOR = "(physician|doctor|cardiologist|radiologist|md|provider)"
_WHEN = "(date|datetime|dateandtime|time|on|at)"

# Headers are matched whole, without case, spaces or punctuation. Under each meaning, an earlier pattern wins.
_PATTERNS = {
    "text": (
        "(full|report|fullreport|free|note|echo|document|result)?text|fullreport|本文|テキスト",
        "(echo|echocardiogram|final|tte|radiology)?report(body|content|narrative)?|narrative|body|レポート|報告書",
    ),
    "findings": (f"({_EXAM}|report)?findings?(text)?|所見|検査所見|画像所見|読影所見|befund",),
    "conclusion": (
        "(final|report|echo)?(conclusions?|impressions?|summary|interpretation)(text)?|結論|まとめ|画像診断|beurteilung",
    ),
    "section": (
        f"(clinical)?(indications?|history)|reason(for{_EXAM})?|measurements?|comments?|notes?|description|technique",
        "comparison|recommendations?|(image|study|technical)quality|検査目的|コメント|診断",
        "(left|right)?(ventricles?|atrium|atria)|(aortic|mitral|tricuspid|pulmonic|pulmonary)?valves?|pericardium|aorta",
    ),
    "measurement": (
        "(lv)?ef|(lv)?ejectionfraction|gls|lvid[ds]|lve[ds][dv]i?|ivsd|(lv)?pwd|lavi|lavol(ume)?index|tapse|rvsp|pasp|rap"
        "|ava|mva|(av|mv|tr|lvot)(vmax|(peak|max)vel(ocity)?|(mean|peak|max)(grad(ient)?|pg))|(ao|aortic)root",
    ),
    "id": (
        f"id|(report|document|doc|note){_NUMBER}|レポート(id|番号)",
        f"(accession|acc){_NUMBER}?|({_EXAM}|case|order){_NUMBER}|検査(id|番号)",
    ),
    "reader": (
        f"reader(name)?|(reading|interpreting|reporting){_DOCTOR}(name)?|(read|interpreted|reported)by|読影医|読影者",
        f"(signed|verified|finali[sz]ed)by|signing{_DOCTOR}|cardiologist|radiologist|reporter|author|診断医",
        "reportauthor|reporting(physiologist|clinician|consultant)|authori[sz]edby",
        "physician|doctor",
    ),
    "sonographer": (
        "(sonographer|technologist|technician|tech|physiologist|operator)(name)?|(performed|scanned)by|技師|検査者",
        "(performing|scanning)(sonographer|technologist|technician|tech)",
    ),
    "date": (
        f"({_EXAM}|performed|service|acquisition)date(time|andtime)?|date(of)?({_EXAM}|service|performed)|検査日時?",
        f"{_EXAM}(end(ed)?|completed?|begin|began|start(ed)?){_WHEN}?|(end|begin){_EXAM}{_WHEN}?",
        f"date(time|andtime)?|performed(on|at)?|{_EXAM}time|dos|datum|日付|実施日",
    ),
    "signed": (
        f"(report)?(signed|sign|signoff|signedoff|signature|finali[sz]ed|verified){_WHEN}|datesigned|確定日時?",
        f"(final)?(signed|signature)|finali[sz]ed|datefinali[sz]ed|final(signed|report|result)?{_WHEN}",
        f"date(reported|verified|authori[sz]ed)|(reported|authori[sz]ed){_WHEN}",
    ),
    "exam_type": (f"{_EXAM}(type|name|description)|typeof{_EXAM}|検査種別", "exam|procedure|modality|type"),
    "patient_class": ("(patient|pt|encounter|visit)(class|type|status)|caresetting|入外(区分)?",),
    "sex": ("(patient|pt)?(sex|gender)|性別|geschlecht",),
    "patient_id": (
        f"(patient|pt|pat|hosp|hospital|medicalrecord|nhs){_NUMBER}|(patient)?mrn|mrno|患者(id|番号|no)|カルテ(番号|no)",
    ),
    "patient_name": ("(patient|pt|pat)s?name|患者(氏)?名|氏名", "patient|name", FAMILY_NAME),
    "given_name": ("(patient|pt|pat)?s?((first|given)name|forename)",),
    "birth_date": ("(patient|pt|pat)?s?(dob|birthdate|dateofbirth|birthday)|生年月日|geburtsdatum",),
}
_COMPILED = [
    (meaning, rank, re.compile(pattern))
    for meaning, patterns in _PATTERNS.items()
    for rank, pattern in enumerate(patterns)
]


class TextInDoubt(InputError):
    """More than one column could hold the reports."""


def squash(header: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", header).casefold().replace("#", "no"))


def meaning_of(header: str) -> tuple[str, int]:
    """What the header means, and how far it is from the likeliest wording of that. Empty if unknown."""
    return _meaning(header) if len(header) <= LONGEST_HEADER else ("", 0)


@lru_cache(maxsize=1024)
def _meaning(header: str) -> tuple[str, int]:
    squashed = squash(re.sub(r"(?<=\w) *\(.*\)", "", header))
    return next(((meaning, rank) for meaning, rank, pattern in _COMPILED if pattern.fullmatch(squashed)), ("", 0))


def known_headers(row: Sequence[str]) -> int:
    return sum(bool(meaning_of(cell)[0]) for cell in row)


def header_index(rows: Sequence[Sequence[str]], named: Collection[str] = ()) -> int | None:
    """Title rows come before the header and are narrower. None if the table starts straight with its reports."""
    top = [[cell.strip() for cell in row if cell.strip()] for row in rows[:ROWS_SEARCHED]]
    widest, wanted = max(map(len, top), default=0), set(map(squash, named))
    short = {index: row for index, row in enumerate(top) if max(map(len, row), default=0) <= LONGEST_HEADER}
    if holding := [index for index, row in short.items() if wanted and wanted <= set(map(squash, row))]:
        return max(holding, key=lambda index: len(top[index]))
    wide = [index for index, row in enumerate(top) if 3 * len(row) > 2 * widest]
    # A report can hold a header's word, such as "Summary", so below the first report a header needs two.
    first_report = next((index for index in wide if not _is_header(top[index]) and index), len(top))
    candidates = [
        index
        for index, row in short.items()
        if _is_header(row) and (known_headers(row) > 1 or (index in wide and index < first_report))
    ]
    best = max(candidates, key=lambda index: known_headers(top[index]), default=None)
    return best if best is None or known_headers(top[best]) or best == wide[0] else None


def _is_header(row: Sequence[str]) -> bool:
    """In doubt a row is a report: reading a header as one is harmless, and the reverse loses a report."""
    unknown = [cell for cell in row if not meaning_of(cell)[0]]
    values, odd = sum(map(_is_value, unknown)), sum(not _is_label(cell) for cell in unknown)
    known = len(row) - len(unknown)
    return known > 2 * values if known else not values and 2 * odd < len(row)


def _is_label(cell: str) -> bool:
    return len(cell) <= 40 and len(cell.split()) <= 4 and not re.search(r"\d\W*$", cell)


def _is_value(cell: str) -> bool:
    """A number, a date or a sentence."""
    return len(cell) > LONGEST_HEADER or bool(re.search(r"^[\W\d]*\d[\W\d]*$|。|\w\w \S{2,}\.$", cell))


def listed(headers: str | Sequence[str]) -> list[str]:
    return [header for header in ([headers] if isinstance(headers, str) else headers) if header]


def named_places(headers: Sequence[str], columns: Columns) -> dict[str, list[int]]:
    """The places of the columns that the user named."""
    if unknown := sorted(set(columns) - {*ROLES, DATE_ORDER}):
        raise InputError(
            "A column cannot be the {role}. The roles are {roles}.",
            code="unknown_role",
            role=unknown[0],
            roles=", ".join(ROLES),
        )
    return {role: [_place(headers, name) for name in listed(columns[role])] for role in ROLES if role in columns}


def _place(headers: Sequence[str], name: str) -> int:
    if name in headers:
        return headers.index(name)
    for place, header in enumerate(headers):
        if squash(header) == squash(name) != "":
            return place
    raise InputError(
        'It has no column "{name}". Its columns are {headers}.',
        code="missing_column",
        name=name,
        headers=_quoted(headers),
    )


def guess_details(headers: Sequence[str], named: Mapping[str, list[int]]) -> dict[str, list[int]]:
    """`named`, with a guess for each other role but the text."""
    taken = {place for places in named.values() for place in places}
    free = sorted((*meaning_of(header), place) for place, header in enumerate(headers) if place not in taken)
    guesses = {role: [place] for role, _, place in reversed(free) if role in ROLES and role != "text"}
    return guesses | dict(named)


def guess_text(headers: Sequence[str], rows: Sequence[Sequence[str]], taken: Mapping[str, list[int]]) -> list[int]:
    """An obvious header, else a report's sections, else the one column of prose."""
    sample = rows[:: len(rows) // _ROWS_SAMPLED + 1]
    used = {place for places in taken.values() for place in places}
    lengths = {place: _wordiness([row[place] for row in sample]) for place in range(len(headers)) if place not in used}
    # A column headed "Text" is taken at its word, however little it holds.
    lengths |= {place: 1 for place in lengths if meaning_of(headers[place]) == ("text", 0) and not lengths[place]}
    whole, findings, conclusions, sections = (
        [place for place, length in lengths.items() if length and meaning_of(headers[place])[0] == meaning]
        for meaning in TEXT_MEANINGS
    )
    unknown = [place for place, length in lengths.items() if length and not meaning_of(headers[place])[0]]
    prose = [place for place in unknown if lengths[place] >= _PROSE_LENGTH]
    if len(whole) > 1:
        # "Report" can be a status or a title beside the text.
        whole = [place for place in whole if lengths[place] >= _PROSE_LENGTH] or whole
    if len(whole) == 1 and (lengths[whole[0]] >= _SHORTEST_REPORT or not findings + conclusions + prose):
        is_complete = meaning_of(headers[whole[0]])[1] == 0
        apart = [p for p in findings + conclusions if any(row[p].strip() not in row[whole[0]] for row in sample)]
        return whole if is_complete else sorted(whole + apart)
    if len(whole) > 1 or len(prose) > 1 or (prose and findings + conclusions):
        raise _doubt(headers, sorted(whole + findings + conclusions + prose))
    if findings or conclusions or (prose and lengths[prose[0]] > 2 * sum(lengths[place] for place in sections)):
        measured = [place for place in lengths if meaning_of(headers[place])[0] == "measurement"]
        return prose or sorted(findings + conclusions + sections + measured)
    if prose:
        raise _doubt(headers, sorted(prose + sections))
    if sum(lengths[place] for place in sections) >= _SHORTEST_REPORT:
        return sections
    ranked = sorted(unknown + sections, key=lambda place: -lengths[place])
    if ranked and (len(headers) == 1 or lengths[ranked[0]] >= _SHORTEST_REPORT):
        if rivals := [place for place in ranked[1:] if 1.5 * lengths[place] > lengths[ranked[0]]]:
            raise _doubt(headers, sorted(ranked[:1] + rivals))
        return ranked[:1]
    raise InputError(
        "No column looks like report text. Its columns are {headers}. {advice}",
        code="missing_column",
        headers=_quoted(headers),
        advice=_HOW_TO_NAME,
    )


def _wordiness(cells: Sequence[str]) -> float:
    """The mean length of the filled cells, with Japanese counted double. Zero for numbers, dates, codes and paths."""
    filled = [cell.strip()[:1000] for cell in cells if cell.strip()]
    words = [cell for cell in filled if not (cell.isascii() and len(cell) < 200 and _CODE.fullmatch(cell))]
    return (
        sum((len(cell) + len(cell.encode())) / 2 for cell in words) / len(words) if 2 * len(words) > len(filled) else 0
    )


def _doubt(headers: Sequence[str], places: Sequence[int]) -> TextInDoubt:
    names = _quoted([headers[place] for place in places])
    return TextInDoubt(
        "More than one column could hold the reports: {names}. {advice}",
        code="column_in_doubt",
        names=names,
        advice=_HOW_TO_NAME,
    )


def _quoted(headers: Sequence[str]) -> str:
    more = ", ..." if len(headers) > _HEADERS_SHOWN else ""
    return ", ".join(f'"{header}"' for header in headers[:_HEADERS_SHOWN]) + more
