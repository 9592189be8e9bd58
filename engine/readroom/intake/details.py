"""What comes with a report, in one spelling."""

from collections.abc import Mapping, Sequence

from readroom.intake.dates import DAY_FIRST, day_order, to_iso
from readroom.intake.inputs import Notify

DATES = ("date", "signed")
_SEXES = {
    "male": "m male man masculine männlich homme masculin masculino hombre 男 男性",
    "female": "f w female woman feminine weiblich femme féminin femenino mujer 女 女性",
}
_SEX_BY_WORD = {word: sex for sex, words in _SEXES.items() for word in words.split()}


def sex_of(written: str) -> str:
    """Numeric codes differ from one system to the next, so they are not read."""
    return _SEX_BY_WORD.get(written.strip().casefold(), "")


def tidy_details(
    rows: Sequence[Mapping[str, str]],
    notify: Notify,
    order: str | None = None,
    headers: Mapping[str, str] | None = None,
) -> list[dict[str, str]]:
    """Takes all of a file's rows, because one date can settle whether the others put the day first."""
    tidied = [{key: " ".join(value.split()) for key, value in row.items()} for row in rows]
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
            cause = "nothing shows whether the day or the month comes first" if in_doubt else "they are not dates"
            notify(f'Values of "{(headers or {}).get(key, key)}" were left out ({unread:,} in all): {cause}.')
    for row in tidied:
        row["sex"] = sex_of(row.get("sex", ""))
    return [{key: value for key, value in row.items() if value} for row in tidied]
