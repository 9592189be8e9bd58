"""Hides what is known of a patient in free text, letter for letter, so that every offset still holds."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from readroom.document import MASK, Document
from readroom.echo.audit import Audit
from readroom.intake.details import cells_under_labels, labelled_details, without_markup
from readroom.labels import CORRECTION
from readroom.study import is_placeholder

_BORN = r"(?:\bD\.?O\.?B\b|date of birth|birth ?(?:date|day)|\bborn|生年月日|誕生日)(?:\W{1,3}(?:is|was|on)\b|は)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_ERA = r"(?:\(\w{2,8}\))?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = "|".join(
    (
        rf"(?:{_DAY}(?: of)?\W{{0,2}})?{_MONTH}\W{{0,2}}(?:{_DAY}\W{{1,2}})?\d{{2,4}}",
        rf"(?:(?:[明大昭平令][治正和成]?|[MTSHR]|西暦)[ .]?)?(?:\d{{1,4}}|元) ?{_ERA} ?[-/.年] ?{_ERA} ?"
        r"\d\d? ?[-/.月] ?\d{1,4} ?日?",
        r"\d{6,8}",
    )
)
_BORN_AFTER = r" ?(?:生まれ|生(?!\w))"
_IDENTIFYING = (
    r"(?:(?:patient|pt|pat)(?:'?s)?\.? ?)?(?:(?:(?:first|last|given|family|middle|full|maiden|sur|fore) ?)?name|"
    r"preferred name|next of kin|\bchi|med\.? ?rec\.?|"
    r"(?:home |street )?address|(?:tele)?phone|tel|mobile|e-?mail|post ?code|zip(?: code)?|mrn|ssn|urn|csn|"
    r"id(?=\W+\w*\d)|accession|"
    r"(?:nhs|hosp\w*|medical record|record|unit|account|acc\w*|insurance|order|visit)\.? ?(?:#|no\.?|num\w*|id)|"
    r"d\.?o\.?b\.?|date of birth|birth ?(?:date|day))(?: ?#| no\.?| number)?|"
    r"(?:patient|pt)(?=: *(?-i:[A-Z][\w'-]+,? [A-Z]))|"
    r"(?:患者)?(?:氏 *名|名前|住所|電話(?:番号)?|連絡先)|患者(?:名|id|番号)|"
    r"(?:カルテ|診察券|保険証)番号|フリガナ|カナ氏名|生年月日|誕生日"
)
_FIELD_START = r"(?m:^|(?<=  )|(?<=[\t|/;,。(\[【])|(?<=\d )|(?<=[^\x00-~] )|(?<= )(?!name|id|mobile))"
_FIELD = rf"{_FIELD_START} ?(?:{_IDENTIFYING})[】\]]? ?[:\t】] *+(?:\n(?=.{{1,40}}(?m:$)) *+)?(?![^\W\d]+:)"
_VALUE = r"((?:(?!  | / | [^\W\d]+:)[^\t|;。\n]){1,100})"
"""A field's value runs to a wide gap, a separator or the next label."""
_CELL_START = r"(?m:^|(?<=  )|(?<=[\t|　]))"
_LEADER = re.compile(
    rf"({_CELL_START} ?(?:{_IDENTIFYING}))(?!(?:[-_]|\. ?)[^\W_])"
    r"((?:[ :：]*+[-.·•…‥・_=~*>‐–—―−－．＝＿])++[ :：]*+)(?=\S)",
    re.IGNORECASE,
)
"""A label that opens a cell, and the dots, dashes or other marks that lead to its value."""
_ADDRESS = rf"{_CELL_START} ?(?:(?:patient(?:'?s)?|pt|home|street) )?address ?[:\t].*+"
_ADDRESS_LINE = r"\n[^\n:%=]{2,50}"
_POSTCODE = r"(?-i:(?:\d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d))"
_REST_OF_ADDRESS = (
    rf"(?m:{_ADDRESS}((?:\n[ \t]{{4,}}[^\n:%]{{1,50}}$){{1,3}}))",
    rf"(?m:{_ADDRESS}((?:(?:(?<=[,:])|(?<=[,:]\s)){_ADDRESS_LINE}$){{1,4}}))",
    rf"(?m:{_ADDRESS}((?:{_ADDRESS_LINE}$){{0,4}}?\n[^\n:%=]{{0,50}}\b{_POSTCODE}(?:,? USA?|,? UK)?)[. \r]*$)",
)
"""The lines under an address are part of it if they are indented, follow a comma, or lead up to a postcode."""
_NUMBER_AFTER_LABEL = (
    r"(?:\bMRN|\bNHS|\bSSN|\bpatient ID|\baccession|患者(?:ID|番号)|カルテ番号|"
    r"(?:(?<![a-z])(?:ID|no\.?|number)|#|番号)(?=[ #:\t]+[a-z-]*\d{5}))"
    r"(?: no\.?| number| is)?[ #:\t]{1,6}([a-z-]*\d[\da-z-]{3,30})"
)
_JAPANESE_PATIENT = r"患者 ?: ?(?![男女])((?:[^\W!-~]{1,4} ?){1,2}?)(?:様|殿)?(?=[\s(,、]*(?:\d|[男女]|\n))"
_READING = r"(?:氏 *名|患者名?)[:\t ][^\n(]{1,20}\(([ぁ-ゖー\u3099 ]{2,30})\)"
_JAPANESE_ADDRESS = (
    r"(〒 ?\d{3}-?\d{4}|(?:東京都|北海道|[京大][都阪]府|[一-鿿]{2,3}県)\w{1,8}[市区町村]\w{1,12}\d[-\d丁目番地号]*)"
)
_TELEPHONE = r"(?!0\d-[0-3]\d-(?:19|20))0\d{1,3}-\d{2,4}-\d{4}|\(?\d{3}[-)] ?\d{3}-\d{4}"
_CONTACT = rf"(?a:(?<![\w.-])({_TELEPHONE}|[\w.+-]{{1,64}}@[\w-]+\.[\w.-]*\w)(?![\d-]))"
_CLINICAL_NAMES = frozenset(
    "base best bone cross early fair good heart high large left long low lung mark may mild new patient ray right "
    "ring root see short small test trace wall white will young".split()
)
_SHORTEST_LONE_NAME = 3
"""A shorter one could be an abbreviation, as NG is."""
_VARIANTS: dict[int, int | str] = {
    **str.maketrans("’髙﨑嵜邊邉齋齊斎濱澤廣櫻國𠮷德嶋", "'高崎崎辺辺斉斉斉浜沢広桜国吉徳島")
}
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"})
_MOST_SOUGHT = 100
"""A text that labels more values than this has the rest masked only where they are labelled."""
_NUMBERS = ("patient_id", "accession", "other_ids")
_NAMES = ("patient_name", "given_name", "other_names")
_NUMBERED = r"(?:MRN|ID|accession|\bno|number|番号)"
_RECORD_NUMBER = re.compile(r"\A[A-Za-z-]*\d{5,}\Z")
"""An id that the text may quote, such as one from a table's column of accession numbers."""
_LONGEST_MEASUREMENT = 4
_KATAKANA_FROM_HIRAGANA = ord("ァ") - ord("ぁ")
_TITLE = r"\b(?:mr|mrs|ms|miss|mx|master|patient|pt)\b[.: ]{1,3}"
_HONORIFIC = r" ?(?:さん|様|さま|氏|殿|君|くん|ちゃん)"
_BETWEEN_NAMES = r"[-\s,.^=']{0,3}"
_EPONYM = r"(?:'?s)? ?(?:病|症候群|disease|syndrome)"

AnyDocument = TypeVar("AnyDocument", bound=Document)


def masked(document: AnyDocument) -> AnyDocument:
    """Return a text with its patient's known names, numbers and labelled birth date masked."""
    noted = (
        replace(one, attributes=one.attributes | {name: masked_words(one.attributes[name], document) for name in typed})
        if (typed := one.attributes.keys() & ("note", CORRECTION))
        else one
        for one in document.entities
    )
    hidden = with_same_length_text(replace(document, entities=tuple(noted)), masked_words(document.text, document))
    if not isinstance(hidden, Audit) or hidden.text == document.text:
        return hidden

    secrets = {document.text[slice(*found.span())].strip(",.") for found in re.finditer(f"{MASK}+", hidden.text)}

    def quoted(words: str) -> str:
        return masked_words(words, document) if any(one in words for one in secrets) else words

    flags = (replace(one, message=quoted(one.message), words=tuple(map(quoted, one.words))) for one in hidden.flags)
    unread = (replace(one, label=quoted(one.label), value=quoted(one.value)) for one in hidden.unread)
    return replace(hidden, flags=tuple(flags), unread=tuple(unread))


def masked_words(words: str, report: Document) -> str:
    """Return any words, such as a reviewer's note, with what a report tells of its patient masked.

    What its text labels counts as well as its details, since the two can spell a name differently.
    """
    # A corrected detail's imported value is kept under its name with a prefix.
    known = [
        *((name.rpartition(".")[2], value) for name, value in report.details.items()),
        *labelled_details(_without_leaders(report.text)),
    ]
    numbers = {one for role, value in known if role in _NUMBERS for one in value.split("=")}
    numbers |= set(_RECORD_NUMBER.findall(report.id))
    names = {name for role, value in known if role in _NAMES for name in value.split("=")}
    return masked_text(words, names, numbers)


def masked_text(text: str, names: Iterable[str], numbers: Iterable[str]) -> str:
    """Return a text without these names and numbers, however they are written, or any field that is labelled as one."""
    letters, plain = list(text), without_markup(_plain(_without_leaders(text)))
    names = sorted({*names, *re.findall(_JAPANESE_PATIENT, plain), *re.findall(_READING, plain)})[:_MOST_SOUGHT]
    names += [spelt for name in names if (spelt := name.translate(_SPELT_OUT)) != name]
    numbers = sorted({*numbers, *re.findall(_plain(_NUMBER_AFTER_LABEL), plain, re.IGNORECASE)})[:_MOST_SOUGHT]
    patterns = [
        rf"{_BORN}\W{{0,5}}({_DATE})",
        rf"({_DATE}){_BORN_AFTER}",
        _CONTACT,
        _JAPANESE_ADDRESS,
        *_REST_OF_ADDRESS,
    ]
    patterns += (pattern for name in names if not is_placeholder(name) for pattern in _of_a_name(_plain(name)))
    patterns += (pattern for one in numbers if not is_placeholder(one) for pattern in _of_a_number(_plain(one)))
    lines = [line for line in re.finditer(r".+", plain) if re.search(r"\w", line[0])]
    tables = {one.span(): pairs for one, other in pairwise(lines) if (pairs := cells_under_labels(one[0], other[0]))}
    cells = [value for pairs in tables.values() for label, value in pairs if value and _is_identifying(label)]
    patterns += (rf"(?<!\w)({re.escape(cell)})(?!\w)" for cell in cells[:_MOST_SOUGHT])

    def hide(found: re.Match[str]) -> None:
        letters[slice(*found.span(1))] = re.sub(r"\S", MASK, text[slice(*found.span(1))])

    for found in (one for pattern in patterns for one in re.finditer(_plain(pattern), plain, re.IGNORECASE)):
        hide(found)
    # Where a value was recognised, its end is known. Any other is masked to the end of its field.
    for found in re.finditer(_plain(_FIELD + _VALUE), plain, re.IGNORECASE):
        is_a_label = any(start <= found.start(1) < end for start, end in tables)
        if letters[found.start(1)] != MASK and not is_a_label:
            hide(found)
    return "".join(letters)


def with_same_length_text(document: AnyDocument, text: str) -> AnyDocument:
    """Return a document whose entities quote another text, in which every offset still holds."""
    if text == document.text:
        return document
    quoting = ((one, text[one.start : one.end]) for one in document.entities)
    entities = (replace(one, text=words, normal={} if MASK in words else one.normal) for one, words in quoting)
    return replace(document, text=text, entities=tuple(entities))


def _without_leaders(text: str) -> str:
    """Return a text of the same length, with a colon in place of each leader after an identifying label."""
    return _LEADER.sub(lambda found: found[1] + ":".ljust(len(found[2])), text)


def _is_identifying(label: str) -> bool:
    return bool(re.fullmatch(_plain(f"{_IDENTIFYING}|patient|id"), label, re.IGNORECASE))


def _plain(text: str) -> str:
    """Return a text of the same length, with one form for each width, accent, kana and apostrophe."""

    def plain(letter: str) -> str:
        first = unicodedata.normalize("NFKD", letter)[0]
        if "ァ" <= first <= "ヶ":
            return chr(ord(first) - _KATAKANA_FROM_HIRAGANA)
        return first if first.isascii() or "ぁ" <= first <= "ー" else letter

    return text.translate({ord(letter): plain(letter) for letter in set(text)} | _VARIANTS)


def _of_a_name(name: str) -> Iterator[str]:
    """Any two parts together are the name. A clinical word alone, such as Small or 橋本, must read as a name."""
    parts = re.findall(r"[^\W_]+", name := name.replace("\u3099", ""))
    any_part = "|".join("".join(f"{letter}\u3099?" for letter in part) for part in sorted(parts, key=len, reverse=True))
    if len(name) > 1 and parts:
        gap = _BETWEEN_NAMES if min(map(len, parts)) > 1 or not name.isascii() else _BETWEEN_NAMES.replace("{0", "{1")
        more = "{1,5}" if len(parts) > 1 else "{0}"
        yield rf"(?<![a-z])((?:{any_part})(?:{gap}(?:{any_part})){more})(?![a-z])"
    for part in {*re.findall(r"[^\s,^=]+", name), *re.findall(r"[^-\s,^=・]+", name)}:
        spelt = r"\W?".join(re.findall(r"[^\W_]+", part))
        if part.isascii() and len(spelt) > 1:
            yield rf"{_TITLE}({spelt})\b"
            is_clinical = part.casefold() in _CLINICAL_NAMES or len(spelt) < _SHORTEST_LONE_NAME
            yield rf"\b(?=(?-i:[A-Z]))({spelt})\b" + (r"(?='s| (?:was|has|had)\b)" if is_clinical else f"(?!{_EPONYM})")
        elif not part.isascii() and spelt:
            yield rf"({spelt})(?!{_EPONYM})" if len(part) > 1 else rf"({spelt}){_HONORIFIC}"
            # A Japanese name is often written with no space, so any start of it may be the family name.
            yield from (rf"({re.escape(part[:end])}){_HONORIFIC}" for end in range(1, min(len(part), 4)))


def _of_a_number(number: str) -> Iterator[str]:
    """A short number could be a measurement, so it counts only after its label."""
    figures = re.sub(r"[\W_]", "", number)
    spelt = "[-/ _]?".join(figures.lstrip("0"))
    is_long = len(figures.lstrip("0")) > _LONGEST_MEASUREMENT
    zeros, labelled = "(?:0[-/ ]?){0,12}", rf"{_NUMBERED}\W{{0,5}}"
    yield rf"{labelled}({zeros}{spelt})(?![a-z\d])"
    if len(number) > _LONGEST_MEASUREMENT:
        whole = f"{re.escape(number)}|{zeros}{spelt}" if is_long else re.escape(number)
        yield rf"(?<![a-z\d])(?<!\d\.)({whole})(?![a-z\d])"
