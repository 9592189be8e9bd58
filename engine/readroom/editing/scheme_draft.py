"""A label scheme while a person changes it, and the scheme that some annotated texts imply."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from readroom.document import DATE_RELATION, MODEL, Document, Entity, Relation, scheme_of
from readroom.editing.operations import delete_annotations
from readroom.errors import InputError, Message
from readroom.label_scheme import (
    PRISM,
    SCHEME_FILE,
    Attribute,
    Label,
    LabelScheme,
    RelationType,
    bundled_scheme,
    with_free_keys,
)
from readroom.labels import CORRECTION, forbidden_annotations
from readroom.scheme import as_type

LABELS, ATTRIBUTES, RELATIONS = "labels", "attributes", "relations"
OWN_NAME = "my-study"
LABEL_LISTS = ("labels", "optional_for", "sources", "targets")
"""The fields of an attribute or relation that list labels."""
_MOST_VALUES = 20
"""An attribute with more values than this is free text, such as a note, and no choice."""

Renames = Mapping[tuple[str, str], str]
"""New names, by kind and old name."""


@dataclass(eq=False)
class Entry:
    """A label, attribute or relation, or the scheme's own settings."""

    kind: str
    fields: dict[str, Any]
    """The keys of its table in a scheme file. Lists of labels hold their entries, and so outlast a change of name."""
    first_name: str = ""
    """What the texts call it. It is empty for a new entry."""

    @property
    def name(self) -> str:
        """Its name as typed so far."""
        return str(self.fields["name"]).strip()


class SchemeDraft:
    """Entries that may be unfinished or at odds, until `scheme` is asked for."""

    def __init__(self, scheme: LabelScheme) -> None:
        fields = msgspec.structs.asdict(scheme)
        listed = {LABELS: "labels", ATTRIBUTES: "attributes", RELATIONS: "relation_types"}
        self.entries = {
            kind: [Entry(kind, msgspec.structs.asdict(one), one.name) for one in fields.pop(name)]
            for kind, name in listed.items()
        }
        labels = {entry.name: entry for entry in self.entries[LABELS]}
        for entry in self._users:
            entry.fields |= {key: [labels[one] for one in entry.fields[key]] for key in self._lists(entry)}
        is_bundled = isinstance(scheme.reference, str)
        self.settings = Entry("", fields | ({"name": OWN_NAME, "strict": True} if is_bundled else {}))

    def to_stored(self) -> dict[str, Any]:
        """Return the draft as JSON data, however unfinished it is."""
        labels = self.entries[LABELS]

        def stored(entry: Entry) -> list[Any]:
            places = {key: list(map(labels.index, entry.fields[key])) for key in self._lists(entry)}
            return [entry.fields | places, entry.first_name]

        kinds = {kind: list(map(stored, entries)) for kind, entries in self.entries.items()}
        return dict(msgspec.json.decode(msgspec.json.encode(kinds | {"settings": self.settings.fields})))

    def take_stored(self, stored: Mapping[str, Any]) -> None:
        """Become the draft that `to_stored` gave."""
        stored = deepcopy(stored)
        self.settings = Entry("", stored["settings"])
        self.entries = {kind: [Entry(kind, *one) for one in stored[kind]] for kind in self.entries}
        for entry in self._users:
            entry.fields |= {key: [self.entries[LABELS][at] for at in entry.fields[key]] for key in self._lists(entry)}

    def add(self, kind: str) -> Entry:
        """Add an entry that has no name yet."""
        blank = {LABELS: Label(""), ATTRIBUTES: Attribute("", ()), RELATIONS: RelationType("")}[kind]
        entry = Entry(kind, msgspec.structs.asdict(blank))
        if kind == ATTRIBUTES:
            entry.fields["values"] = ()
        self.entries[kind].append(entry)
        return entry

    def remove(self, entry: Entry) -> None:
        """Remove an entry. With a label goes whatever was only for that label, since an empty list would allow any."""
        self.entries[entry.kind].remove(entry)
        for user in self._users:
            for key in (key for key in self._lists(user) if entry in user.fields[key]):
                user.fields[key] = [one for one in user.fields[key] if one is not entry]
                if not user.fields[key] and key != "optional_for" and user in self.entries[user.kind]:
                    self.entries[user.kind].remove(user)

    def move(self, entry: Entry, step: int) -> None:
        """Move an entry earlier or later among its kind."""
        entries = self.entries[entry.kind]
        entries.insert(max(0, entries.index(entry) + step), entries.pop(entries.index(entry)))

    def renames(self) -> Renames:
        """Return the names that were changed, and that no entry still has."""
        entries = [entry for listed in self.entries.values() for entry in listed]
        kept = {(one.kind, one.name) for one in entries if one.name == one.first_name}
        return {
            (one.kind, one.first_name): one.name
            for one in entries
            if one.first_name and (one.kind, one.first_name) not in kept
        }

    def scheme(self) -> LabelScheme:
        """Return the scheme, or raise an `InputError` that says what is still wrong."""
        if fault := next(iter(self._faults()), None):
            raise InputError(fault, code="invalid_scheme")
        tables = {kind: list(map(self._table, entries)) for kind, entries in self.entries.items()}
        scheme = as_type(self.settings.fields | tables, LabelScheme, SCHEME_FILE)
        return bundled_scheme(PRISM) if msgspec.structs.replace(scheme, name=PRISM) == bundled_scheme(PRISM) else scheme

    def _faults(self) -> Iterable[Message]:
        if not self.entries[LABELS]:
            yield Message("A scheme needs a label.")
        if not (self.settings.name and all(one.name for one in (*self.entries[LABELS], *self._users))):
            yield Message("Something has no name yet.")
        for kind in (LABELS, ATTRIBUTES):
            counts = Counter(entry.name for entry in self.entries[kind])
            yield from (Message("The name {name} is given twice.", name=name) for name in counts if counts[name] > 1)
        for entry in self.entries[ATTRIBUTES]:
            if not entry.fields["labels"]:
                yield Message("Tick the labels that can take {name}.", name=entry.name)

    def _table(self, entry: Entry) -> dict[str, Any]:
        table = entry.fields | {key: [one.name for one in entry.fields[key]] for key in self._lists(entry)}
        if entry.kind == ATTRIBUTES:
            table["values"] = table["values"] or Attribute("", ()).values
            table["usual"] *= table["usual"] in table["values"]
        return table | {"name": entry.name}

    @property
    def _users(self) -> list[Entry]:
        return [*self.entries[ATTRIBUTES], *self.entries[RELATIONS]]

    @staticmethod
    def _lists(entry: Entry) -> list[str]:
        return [key for key in LABEL_LISTS if key in entry.fields]


def with_scheme(document: Document, scheme: LabelScheme, renames: Renames) -> Document:
    """Return a document that follows `scheme`, with its labels, attributes and relations under their new names.

    What the model proposed and the scheme forbids is left out. A person's work stays, for them to mend.
    """

    def renamed(kind: str, name: str) -> str:
        return renames.get((kind, name), name)

    entities = (
        replace(
            one,
            label=renamed(LABELS, one.label),
            attributes={renamed(ATTRIBUTES, name): value for name, value in one.attributes.items()},
        )
        for one in document.entities
    )
    relations = (replace(one, label=renamed(RELATIONS, one.label)) for one in document.relations)
    deleted = (replace(one, label=renamed(RELATIONS if one.target else LABELS, one.label)) for one in document.deleted)
    document = replace(
        document, entities=tuple(entities), relations=tuple(relations), deleted=tuple(deleted), scheme=scheme.reference
    )
    held = {id for one in document.relations if one.origin != MODEL for id in (one.source, one.target)}
    unwanted = [one for one, _ in forbidden_annotations(document) if one.origin == MODEL]
    ids = {one.id for one in unwanted if isinstance(one, Entity) and one.label not in scheme.by_name} - held
    kept = delete_annotations(document, [*ids, *(one for one in unwanted if isinstance(one, Relation))])
    return replace(kept, deleted=document.deleted)


def implied_scheme(documents: Iterable[Document]) -> LabelScheme:
    """Return a scheme that allows just what these documents have. Labels come commonest first."""
    counts, looks = Counter[str](), dict[str, Label]()
    owners, values = defaultdict[str, Counter[str]](Counter), defaultdict[str, Counter[str]](Counter)
    targets = defaultdict[tuple[str, str], set[str]](set)
    for document in documents:
        entities, looks = document.entities_by_id(), scheme_of(document).by_name | looks
        for entity in document.entities:
            counts[entity.label] += 1
            for name, value in entity.attributes.items():
                owners[name][entity.label] += 1
                values[name][value] += 1
        for link in document.relations:
            targets[link.label, entities[link.source].label].add(entities[link.target].label)
    if not counts:
        raise InputError("The texts have no annotations yet.", code="wrong_input")
    # The commonest comes first, and so is a label's modality.
    attributes = (
        Attribute(name, tuple(owners[name]), tuple(value for value, _ in values[name].most_common()))
        for name in sorted(values, key=lambda name: -values[name].total())
        if name not in (DATE_RELATION, CORRECTION, "note") and len(values[name]) <= _MOST_VALUES
    )
    sources = defaultdict[tuple[str, tuple[str, ...]], list[str]](list)
    for (name, source), ends in sorted(targets.items()):
        sources[name, tuple(sorted(ends))].append(source)
    relations = (RelationType(name, tuple(starts), ends) for (name, ends), starts in sources.items())
    marks = {kind: getattr(bundled_scheme(PRISM), kind) for kind in ("affirmed", "negated", "doubted")}
    labels = with_free_keys(looks.get(name, Label(name)) for name, _ in counts.most_common())
    return LabelScheme(OWN_NAME, labels, tuple(attributes), tuple(relations), **marks)
