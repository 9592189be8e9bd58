"""The steps from each released version of a workspace to the next.

A step works on SQL and plain JSON, never on the engine's types, so that it means the same in every later release.
"""

import hashlib
import json
import re
import secrets
import sqlite3
import uuid
import zlib
from collections.abc import Callable
from datetime import datetime
from typing import Any

from readroom.workspace import schema

APPLICATION_ID = int.from_bytes(b"RdRm")
Json = dict[str, Any]
_OBSERVATIONS_1 = (
    "no_finding enlarged_cardiomediastinum cardiomegaly lung_opacity lung_lesion edema consolidation pneumonia "
    "atelectasis pneumothorax pleural_effusion pleural_other fracture support_devices"
).split()
_FOR_UNDOING = ("withdrawn", "restored")
_NO_REASON = "Changed after signing. No reason was recorded."


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """Run every step after this version, inside the caller's transaction."""
    for step in _STEPS[version:]:
        step(db)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {VERSION}")


def upgraded_record(record: Any) -> Json:
    """Give a record today's shape. Those of version 1 are bare values."""
    if "version" not in record:
        record = {"version": 2, "value": _report_2(record) if "draft" in record else record, "messages": {}}
    if isinstance(record["value"], dict) and (read_back := record["value"].get("from_text")):
        # 0.3.0 kept these for undoing, and they hold nothing of the report.
        record["value"]["from_text"] = {name: read_back[name] for name in read_back if name not in _FOR_UNDOING}
    return dict(record)


def _run(db: sqlite3.Connection, script: str) -> None:
    """Run a script statement by statement, because `executescript` would commit the transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""


def _to_version_1(db: sqlite3.Connection) -> None:
    _run(db, schema.VERSION_1)


def _to_version_2(db: sqlite3.Connection) -> None:
    _run(db, schema.VERSION_2)
    db.execute("INSERT INTO settings (name, value) VALUES ('secret', ?)", [json.dumps(_first_secret(db))])
    db.execute("DELETE FROM settings WHERE name = 'audited_by'")
    db.execute("DELETE FROM origins WHERE item IN (SELECT item FROM sources WHERE kind != 'study')")
    for (item,) in db.execute("SELECT DISTINCT item FROM revisions WHERE reviewer > ''").fetchall():
        _bind_signatures(db, item)
    for table in ("sources", "revisions", "imports", "origins"):
        for (row,) in db.execute(f"SELECT rowid FROM {table} WHERE content NOTNULL").fetchall():
            (content,) = db.execute(f"SELECT content FROM {table} WHERE rowid = ?", [row]).fetchone()
            if (value := _unpacked(content)) is None:
                db.execute(f"UPDATE {table} SET checksum = -1 WHERE rowid = ?", [row])  # So that it stays damaged.
            else:
                db.execute(f"UPDATE {table} SET content = ? WHERE rowid = ?", [_packed(value), row])


def _first_secret(db: sqlite3.Connection) -> str:
    """A read-only workspace is upgraded afresh each time, so its secret follows from all that it holds."""
    if not db.execute("SELECT 1 FROM sources").fetchone():
        return secrets.token_hex(32)
    digest = hashlib.sha256()
    for (content,) in db.execute("SELECT content FROM sources UNION ALL SELECT CAST(time || account AS BLOB) FROM log"):
        digest.update(content)
    return digest.hexdigest()


def _bind_signatures(db: sqlite3.Connection, item: int) -> None:
    """Version 1 kept only the words of a signed revision, and let any edit withdraw it."""
    whole = "SELECT job, revision, content FROM items JOIN sources ON item = key WHERE key = ?"
    item_job, current, stored = db.execute(whole, [item]).fetchone()
    decided = db.execute("SELECT flag, accepted, reason, time, account FROM decisions WHERE item = ?", [item])
    decisions = {
        flag: {"accepted": bool(accepted), "reason": reason, "time": time, "account": account}
        for flag, accepted, reason, time, account in decided
    }
    signed = "SELECT key, job, time, reviewer, content FROM revisions WHERE item = ? AND reviewer > '' ORDER BY key"
    for key, job, time, reviewer, content in db.execute(signed, [item]).fetchall():
        source, work = _unpacked(stored), _unpacked(content)
        if source is None or work is None:
            continue
        if job == "chest" and key != current:
            reading = work["draft"]["reading"]
            if reading["id"] != source["id"]:
                continue  # It is the report of another study, which was joined to this one.
            source |= {"indication": reading["indication"], "films": source["films"][: len(reading["views"])]}
        uid = uuid.uuid5(uuid.NAMESPACE_OID, f"{key} {time} {reviewer} {hashlib.sha256(content).hexdigest()}")
        local = datetime.fromisoformat(time).astimezone().isoformat()  # It is quoted in the signer's time zone.
        bound = [str(uid), local, _packed(source), _packed(decisions), key]
        db.execute("UPDATE revisions SET uid = ?, time = ?, source = ?, decisions = ? WHERE key = ?", bound)
        if job == item_job:
            standing = [key, None if key == current else _NO_REASON * (job == "chest"), item]
            db.execute("UPDATE items SET signed_revision = ?, addendum = ? WHERE key = ?", standing)


def _report_2(report: Json) -> Json:
    """Version 1 kept heat maps by position, and each choice as the words that were typed."""
    for maps in filter(None, report["draft"]["reading"]["heat_maps"]):
        maps["names"] = _OBSERVATIONS_1
    return report | {"choices": {name: _choice_2(name, words) for name, words in report["choices"].items()}}


def _choice_2(observation: str, words: str) -> Json:
    choice = {"state": "present"}
    is_sized = observation in ("pleural_effusion", "pneumothorax", "lung_lesion", "lung_opacity")
    alike = {"mild": "small", "severe": "large"} if is_sized else {"small": "mild", "large": "severe"}
    for word in re.findall(r"[^\s,:/+]+", words):
        if word in ("unmentioned", "absent", "uncertain", "present"):
            choice["state"] = word
        else:
            choice["side" if word in ("left", "right", "bilateral") else "degree"] = alike.get(word, word)
    return choice


def _unpacked(content: bytes) -> Any:
    try:
        return json.loads(zlib.decompress(content))
    except zlib.error:
        return None


def _packed(value: Any) -> bytes:
    text = json.dumps(upgraded_record(value), ensure_ascii=False, separators=(",", ":"))
    return zlib.compress(text.encode(errors="surrogatepass"), 1)


_STEPS: tuple[Callable[[sqlite3.Connection], None], ...] = (_to_version_1, _to_version_2)
VERSION = len(_STEPS)
