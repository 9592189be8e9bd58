"""Finds a table's header row, and what each header is likely to mean."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache

ROWS_SEARCHED = 30
LONGEST_HEADER = 100
_EXAM = "(study|exam|examination|procedure|echo|test|scan)"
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
        "comparison|recommendations?|検査目的|コメント|診断",
        "(left|right)?(ventricles?|atrium|atria)|(aortic|mitral|tricuspid|pulmonic|pulmonary)?valves?|pericardium|aorta",
    ),
    "id": (
        f"id|(report|document|doc|note){_NUMBER}|レポート(id|番号)",
        f"(accession|acc){_NUMBER}?|({_EXAM}|case|order){_NUMBER}|検査(id|番号)",
    ),
    "reader": (
        f"reader(name)?|(reading|interpreting|reporting){_DOCTOR}(name)?|(read|interpreted|reported)by|読影医|読影者",
        f"(signed|verified|finali[sz]ed)by|signing{_DOCTOR}|cardiologist|radiologist|reporter|author|診断医",
        "physician|doctor",
    ),
    "sonographer": (
        "(sonographer|technologist|technician|tech|physiologist|operator)(name)?|(performed|scanned)by|技師|検査者",
    ),
    "date": (
        f"({_EXAM}|performed|service|acquisition)date(time|andtime)?|date(of)?({_EXAM}|service|performed)|検査日時?",
        f"date(time|andtime)?|performed(on|at)?|{_EXAM}time|dos|datum|日付|実施日",
    ),
    "signed": (
        f"(report)?(signed|sign|signoff|signedoff|signature|finali[sz]ed|verified){_WHEN}|datesigned|確定日時?",
        "signed|finali[sz]ed|datefinali[sz]ed",
    ),
    "exam_type": (f"{_EXAM}(type|name|description)|typeof{_EXAM}|検査種別", "exam|procedure|modality|type"),
    "sex": ("(patient|pt)?(sex|gender)|性別|geschlecht",),
    "patient_id": (f"(patient|pt|pat|hospital|medicalrecord|nhs){_NUMBER}|(patient)?mrn|患者(id|番号)|カルテ番号",),
    "patient_name": ("(patient|pt|pat)s?name|患者(氏)?名|氏名", "patient|name"),
}
_COMPILED = [
    (meaning, rank, re.compile(pattern))
    for meaning, patterns in _PATTERNS.items()
    for rank, pattern in enumerate(patterns)
]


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
