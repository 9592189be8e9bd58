"""Reads each file under some paths as what it is."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from readroom.document import Document
from readroom.errors import InputError, Message
from readroom.intake.columns import DATE_ORDER, Columns, listed
from readroom.intake.details import PAGE_HEADER, by_patient, with_header_details
from readroom.intake.faults import NothingToRead, about, naming
from readroom.intake.folders import Found, find_files, is_named_like_an_image
from readroom.intake.grouping import Fragment, Rejection, group_studies
from readroom.intake.hl7_results import Result, read_results, standing_reports
from readroom.intake.inputs import Failure, Input, Notify, no_notice
from readroom.intake.kinds import Kind, kind_of
from readroom.intake.limits import LARGEST_TABLE_MB, LONGEST_TEXT, check_size, too_long
from readroom.intake.pdf import pdf_reports
from readroom.intake.pixels import picture_film
from readroom.intake.records import read_records
from readroom.intake.sheets import is_table
from readroom.intake.tables import read_table
from readroom.intake.text import decode, plain_document
from readroom.intake.word import page_header_text, word_text
from readroom.job import Progress, no_progress
from readroom.study import Study

PASSED_OVER = "Passed over what is neither an image nor a report"
"""How the notice on such files starts."""
_NAMES_SHOWN = 5
_LONGEST_HEADER_ROW = 10_000
_Part = Input | Fragment | Rejection | Result
"""What one file yields. Films and HL7 results become inputs only when every file has been read."""


@dataclass(frozen=True)
class _Options:
    encoding: str | None
    columns: Columns
    notify: Notify

    @property
    def date_order(self) -> str | None:
        return next(iter(listed(self.columns.get(DATE_ORDER, ""))), None)


def read_inputs(
    paths: Iterable[Path | str] | Path | str,
    encoding: str | None = None,
    progress: Progress = no_progress,
    columns: Columns | None = None,
    notify: Notify = no_notice,
) -> list[Input]:
    """Read every study and report under `paths`, in order, with a `Failure` in the place of each that is unusable.

    DICOM files group by study, and HL7 messages by order. Pixels are decoded later, when they are needed.
    `columns` names a table's headers by role. A role that it omits is guessed, and one mapped to "" is not read.
    """
    options = _Options(encoding, columns or {}, notify)
    searches = [find_files(Path(path)) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    files = [file for found, _ in searches for file in found]
    passed_over = [name for _, names in searches for name in names]
    parts: dict[int, _Part] = {}
    films: dict[int, Study | Fragment | Rejection] = {}
    empty_handed: list[Input] = []
    unread_images, places = [], count()
    for done, file in enumerate(files):
        progress(done / len(files))
        try:
            kind = kind_of(file.path)
            for part in _read_file(file, kind, options):
                if kind == Kind.DICOM and isinstance(part, Study | Fragment | Rejection):
                    films[next(places)] = part
                else:
                    parts[next(places)] = part
        except Exception as error:
            failure = Failure.of(file.id, error, file.path)
            if isinstance(error, NothingToRead) and file.in_folder:
                passed_over.append(file.id)
                empty_handed.append(failure)
            else:
                parts[next(places)] = failure
                unread_images += [file.path] if file.in_folder and is_named_like_an_image(file.path) else []
    if passed_over:
        notify(_passed_over(passed_over))
    parts |= standing_reports({place: part for place, part in parts.items() if isinstance(part, Result)}, notify)
    parts |= _with_headers({place: part for place, part in parts.items() if isinstance(part, Document)}, options)
    parts |= group_studies(films, unread_images, notify)
    return _with_carts([part for _, part in sorted(parts.items()) if isinstance(part, Input)]) or empty_handed


def _passed_over(names: Sequence[str]) -> Message:
    return Message(
        "Passed over what is neither an image nor a report ({count:,} in all): {names}",
        count=len(names),
        names=", ".join(names[:_NAMES_SHOWN]) + (", ..." if len(names) > _NAMES_SHOWN else "."),
    )


def _read_file(file: Found, kind: Kind, options: _Options) -> list[_Part]:
    def located(part: _Part) -> _Part:
        if isinstance(part, Document):
            return replace(part, details=part.details | {"file": str(path)})
        return replace(part, path=path) if isinstance(part, Failure) else part

    path = file.path.absolute()
    return [located(part) for part in _parts(file.id, file.path, kind, options)]


def _parts(id: str, path: Path, kind: Kind, options: _Options) -> Sequence[_Part]:
    def tell(sentence: str) -> None:
        options.notify(about(path.name, sentence))

    encoding = options.encoding
    match kind:
        case Kind.DICOM:
            from readroom.intake.dicom_header import read_dicom  # pydicom is slow to import.

            return [read_dicom(id, path, tell)]
        case Kind.PICTURE:
            return [Study(id, (picture_film(path),))]
        case Kind.CSV | Kind.WORKBOOK:
            return read_table(id, path, kind, encoding, options.columns, tell)
        case Kind.RECORDS:
            return read_records(id, path, encoding, options.date_order, _listed_image, tell)
        case Kind.HL7:
            return read_results(id, path, encoding, tell)
        case Kind.WORD:
            return _reports(id, by_patient(word_text(path)), {PAGE_HEADER: page_header_text(path)})
        case Kind.PDF:
            return _reports(id, pdf_reports(path.read_bytes(), tell), {})
        case Kind.TEXT:
            if path.stat().st_size > 4 * LONGEST_TEXT:
                with path.open("rb") as file:
                    if b"\t" not in file.readline(_LONGEST_HEADER_ROW):
                        raise too_long()
                check_size(path.stat().st_size, LARGEST_TABLE_MB)
            text, encoding = decode(path.read_bytes(), encoding)
            if is_table(text):
                return read_table(id, path, Kind.CSV, encoding, options.columns, tell)
            return _reports(id, by_patient(text), {"encoding": encoding})


def _reports(id: str, texts: Sequence[str], details: dict[str, str]) -> list[Document]:
    ids = [f"{id}:{number}" for number in range(1, len(texts) + 1)] if len(texts) > 1 else [id]
    return [plain_document(*report, details) for report in zip(ids, texts, strict=True)]


def _listed_image(id: str, path: Path) -> Study:
    with naming(path.name):
        if (kind := kind_of(path)) in (Kind.DICOM, Kind.PICTURE):
            match _parts(id, path, kind, _Options(None, {}, no_notice)):
                case [Study() as study]:
                    return study
                case [Fragment(study)]:
                    raise InputError(study.films[0].damage, code="damaged_file")
        raise InputError("It is not a DICOM, JPG or PNG image.", code="unsupported_format")


def _with_headers(reports: dict[int, Document], options: _Options) -> dict[int, Document]:
    """One date can show whether the others in its file, or in its folder of single reports, put the day first."""
    sizes = Counter(report.details["file"] for report in reports.values())
    sources = {file: file if size > 1 else os.path.dirname(file) for file, size in sizes.items()}
    batches: dict[str, dict[int, Document]] = defaultdict(dict)
    for place, report in reports.items():
        batches[sources[report.details["file"]]][place] = report
    filled: dict[int, Document] = {}
    for batch in batches.values():
        filled |= zip(
            batch,
            with_header_details([*batch.values()], options.notify, options.date_order, options.columns),
            strict=True,
        )
    return filled


def _with_carts(inputs: list[Input]) -> list[Input]:
    """Give each report the text of the cart's measurements for its accession, so that the two can be compared."""
    reports = [one for one in inputs if isinstance(one, Document)]
    carts = {one.details.get("accession"): one for one in reports if one.details.get("result_status") == "cart"}

    def with_cart(report: Document) -> Document:
        cart = carts.get(report.details.get("accession", report.id))
        if not cart or report.details.get("result_status") == "cart":
            return report
        patient = report.details.get("patient_id")
        is_own = patient == cart.details.get("patient_id") if patient else "accession" in report.details
        return replace(report, details=report.details | {"cart": cart.text}) if is_own else report

    return [with_cart(one) if isinstance(one, Document) else one for one in inputs] if carts else inputs
