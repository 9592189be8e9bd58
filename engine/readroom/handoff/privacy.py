"""What an export may say of a patient unless identifiers are asked for, and the pseudonyms that stand in."""

import hmac
import json
import re
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from readroom.echo.audit import set_aside_as
from readroom.echo.summary import hours_to_sign
from readroom.errors import Message
from readroom.handoff.masking import AnyDocument, masked_text
from readroom.saving import AlreadyExists, data_folder, save_bytes
from readroom.study import is_placeholder

if TYPE_CHECKING:
    from readroom.handoff.report import ChestReport

NOT_DEIDENTIFIED = Message(
    "Identifiers from tags, columns and file names are left out, and ids are pseudonyms. "
    "Free text is not de-identified: check it before you share this."
)
OLDEST_AGE = 90
"""Greater ages are rare enough to identify someone."""
# A detail that is not listed never leaves, so a new kind of column or tag is private until it is added here.
_OF_THE_LAB = ("reader", "sonographer", "reviewer", "exam_type", "patient_class", "sex")
_OF_THE_CORPUS = ("split", "status")
_DATES = ("date", "signed", "reviewed_at")
_FREE_TEXT = ("indication", "findings", "impression")
_MONTH = re.compile(r"\d{4}-(0[1-9]|1[0-2])")


@dataclass(frozen=True)
class Pseudonyms:
    """Stand-ins for ids, which are the same on every export.

    They are keyed by a secret, because a plain hash of a record number is undone by trying every number.
    """

    secret: bytes = field(repr=False)

    @classmethod
    def of_account(cls) -> Self:
        """Return the pseudonyms for exports that come from no workspace. The secret is made on first use."""
        path = data_folder() / "pseudonyms.key"
        if not path.exists():
            with suppress(AlreadyExists):
                save_bytes(path, secrets.token_bytes(32))
        return cls(path.read_bytes())

    def item(self, id: str, key: object = "") -> str:
        """Return the pseudonym of a text or study. `key` tells apart two that share an id."""
        return self._made("r", id, key)

    def patient(self, patient_id: str, issuer: str = "") -> str:
        """Return the pseudonym that links one patient's records, or nothing if the ID names nobody."""
        return "" if is_placeholder(patient_id) else self._made("p", patient_id.strip(), issuer)

    def version(self, name: str) -> str:
        """Return the pseudonym of the file or folder that a version of some annotations came in."""
        return self._made("v", name)

    def document(self, document: AnyDocument, key: object = "") -> AnyDocument:
        """Return a copy with pseudonyms for its id, case and patient, months for its dates, and no other identifier."""
        given = document.details
        details = {name: given.get(name, "") for name in (*_OF_THE_LAB, *_OF_THE_CORPUS)}
        details |= {name: month[0] for name in _DATES if (month := _MONTH.match(given.get(name, "")))}
        hours = hours_to_sign(given.get("date", ""), given.get("signed", ""))
        details["hours_to_sign"] = "" if hours is None else f"{hours:.0f}"
        details["since"] = set_aside_as(given)
        details["patient"] = self.patient(given.get("patient_id", ""), given.get("issuer", ""))
        details["case"] = self._made("c", given["case"]) if given.get("case") else details["patient"]
        kept = {name: value for name, value in details.items() if value}
        return replace(document, id=self.item(document.id, key), details=kept)

    def _made(self, kind: str, *parts: object) -> str:
        # The letter also stops a spreadsheet from reading 1234e567 as a number.
        return kind + hmac.new(self.secret, json.dumps([kind, *map(str, parts)]).encode(), "sha256").hexdigest()[:15]


def is_pseudonym(id: str) -> bool:
    """Return whether an id has the form that `Pseudonyms.item` gives, with any secret."""
    return bool(re.fullmatch("r[0-9a-f]{15}", id.rpartition("/")[2]))


def research_record(
    report: "ChestReport", identified: bool = False, pseudonyms: Pseudonyms | None = None, key: object = ""
) -> dict[str, Any]:
    """Return a chest report as JSON data for research, with no names, numbers or dates unless `identified`.

    `pseudonyms` defaults to the account's, and `key` to something that only this study has.
    """
    who, review = report.identity, report.review
    record = {
        "id": report.id,
        "age_years": who.age_years and min(who.age_years, OLDEST_AGE),
        "sex": who.sex,
        "indication": report.indication,
        "findings": report.findings,
        "impression": report.impression,
        "to_confirm": [] if review else [asdict(field) for field in report.to_confirm],
        "status": report.standing.value,
        "machine_draft": review is None,
        "lacks_films": report.lacks_films,
        "reviewer": review.reviewer if review else "",
        "pack": report.pack,
    }
    if identified:
        names = ("study_uid", "patient_id", "patient_name", "accession", "date", "age_years", "birth_date")
        more = {"accessions": list(who.accessions), "reviewed": review.time.isoformat() if review else ""}
        return record | {name: getattr(who, name) for name in names} | more
    pseudonyms = pseudonyms or Pseudonyms.of_account()
    spellings = who.patient_name, *who.tags.get("PatientName", "").split("=")
    numbers = who.patient_id, *who.accessions
    record |= {name: masked_text(str(record[name]), spellings, numbers) for name in _FREE_TEXT}
    return record | {
        "id": pseudonyms.item(report.id, key or replace(report, review=None).file_stem),
        "patient": pseudonyms.patient(who.patient_id, who.issuer) if who.is_identified else "",
        "notice": NOT_DEIDENTIFIED,
    }
