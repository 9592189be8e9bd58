"""Echo texts of one order that arrive at different times: its versions, and the machine's measurements."""

from collections.abc import Sequence
from dataclasses import replace

from readroom.document import Document
from readroom.echo.audit import REPLACED_BY, WITHDRAWN
from readroom.errors import Message
from readroom.intake.hl7_results import rank, versions_of, with_versions
from readroom.intake.inputs import Failure
from readroom.jobs.echo import is_cart
from readroom.jobs.texts import document
from readroom.workspace.origins import with_corrections
from readroom.workspace.records import Item
from readroom.workspace.repository import Repository
from readroom.workspace.worklist import SET_ASIDE


def are_related(one: Document, other: Document) -> bool:
    """Return whether `settle_order` knows what two texts of one order are to each other."""
    return is_cart(one) or is_cart(other) or (_is_version(one) and _is_version(other))


def with_earlier_text(arrived: Document, earlier: Sequence[Item]) -> Document:
    """Return an HL7 report merged with its order's other versions, as if all had been opened together."""
    standing = [document(item.source) for item in _standing_versions(earlier)]
    if not (standing and versions_of(arrived)):
        return arrived
    texts, latest = [document(item.source) for item in earlier], standing[-1]
    cancelled = [text.details[WITHDRAWN] for text in texts if WITHDRAWN in text.details]
    merged = with_versions(arrived, versions_of(*texts), cancelled)
    if _rank(arrived) >= _rank(latest):
        return merged
    # The report came after its correction, so the two together now take the correction's place.
    people = {name: latest.details[name] for name in ("reader", "sonographer") if name in latest.details}
    return arrived if merged.text == latest.text else replace(merged, details=merged.details | people)


def holds_already(item: Item, arrived: Document) -> bool:
    """Return whether an item was merged from all of a report's messages."""
    return versions_of(arrived) <= versions_of(document(item.source))


def is_outdated(arrived: Document, stored: Document) -> bool:
    """Return whether a text is an earlier version than the stored one, and so corrects none of its details."""
    return _is_version(arrived) and _rank(arrived) < _rank(stored)


def settle_order(repository: Repository, new: int, earlier: Sequence[Item]) -> list[Message]:
    """Leave one version of an order standing, with the machine's measurements, now that item `new` has come.

    The others stay in the workspace, and the lab's figures leave them out. Return the notices for the user.
    """
    items = [*earlier, repository.load(new)]
    if is_cart(document(items[-1].source)):
        repository.database.log(new, SET_ASIDE, "the machine's measurements")
    notices = _replace_versions(repository, _standing_versions(items))
    if carts := [text for item in items if is_cart(text := document(item.source))]:
        for item in items:
            text = document(repository.source(item.key))
            if not (is_cart(text) or item.is_locked or text.details.get("cart") == carts[-1].text):
                _store(repository, item.key, replace(text, details=text.details | {"cart": carts[-1].text}))
    return notices


def withdraw(repository: Repository, items: Sequence[Item], cancellation: Failure) -> list[Message]:
    """Leave out of the lab's figures each report of an order that was issued before its cancellation."""
    notices = []
    for item in items:
        text = document(item.source)
        if is_cart(text) or {REPLACED_BY, WITHDRAWN} & text.details.keys() or _rank(text) > _rank(cancellation):
            continue
        details = text.details | {WITHDRAWN: cancellation.details.get("issued", "")}
        _store(repository, item.key, replace(text, details=details))
        repository.database.log(item.key, SET_ASIDE, "the order was cancelled")
        notices.append(Message("{id}: The order was cancelled, so its report no longer counts.", id=item.row.id))
    return notices


def reinstates(arrived: Document, item: Item) -> bool:
    """Return whether a text issues anew the words of an item that was withdrawn or replaced."""
    text = document(item.source)
    if WITHDRAWN in text.details:
        return _is_version(arrived) and _rank(arrived) > rank("cancelled", text.details[WITHDRAWN])
    return _is_version(arrived) and REPLACED_BY in text.details and _rank(arrived) > _rank(text)


def _replace_versions(repository: Repository, versions: Sequence[Item]) -> list[Message]:
    if len(versions) < 2:
        return []
    *older, latest = versions
    notices = []
    for item in older:
        text = document(item.source)
        _store(repository, item.key, replace(text, details=text.details | {REPLACED_BY: str(latest.key)}))
        repository.database.log(item.key, SET_ASIDE, f"replaced by item {latest.key}")
        notice = Message("{id}: The latest version stands, and the earlier one no longer counts.", id=latest.row.id)
        if item.decisions or item.review:
            notice = Message(
                "{id}: The latest version stands. What was decided on the earlier one stays in the quarter's record.",
                id=latest.row.id,
            )
        notices.append(notice)
    # Timeliness counts to the first signature.
    if signed := min(filter(None, (item.row.signed for item in versions)), default=""):
        _store(repository, latest.key, with_corrections(document(latest.source), {"signed": signed}))
    return notices


def _standing_versions(items: Sequence[Item]) -> list[Item]:
    """Oldest first."""
    versions = [
        item
        for item in items
        if _is_version(text := document(item.source)) and text.details.keys().isdisjoint((REPLACED_BY, WITHDRAWN))
    ]
    return sorted(versions, key=lambda item: _rank(document(item.source)))


def _is_version(text: Document) -> bool:
    return text.details.get("format") == "HL7"


def _rank(text: Document | Failure) -> tuple[bool, str, bool, bool]:
    return rank(text.details.get("result_status", ""), text.details.get("issued", ""))


def _store(repository: Repository, key: int, text: Document) -> None:
    repository.put_source(key, text)
    repository.summarise(key)
