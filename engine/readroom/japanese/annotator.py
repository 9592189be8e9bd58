"""What follows the model on a Japanese text: written dates, known terms, cued modality, and dates and codes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count

from readroom.document import DATE_RELATION, DISPUTED, MODEL, PERSON, Document, Entity, Relation, Span, scheme_of
from readroom.extraction.normalise import Normalised
from readroom.japanese.boundaries import with_mended_edges
from readroom.japanese.copy import read_copy
from readroom.japanese.modality import with_cued_modality
from readroom.japanese.terms import Dictionary, bundled_terms
from readroom.japanese.timeline import read_dates, written_date
from readroom.japanese.times import TO_THE_DAY
from readroom.japanese.written_dates import find_times
from readroom.label_scheme import LabelScheme
from readroom.labels import CORRECTION, TEMPORAL_RELATIONS, TIME, usual_attributes

DATE_CONFIDENCE, TERM_CONFIDENCE = 0.95, 0.6
"""Of an entity that the model did not find. A term out of context is less sure than a date."""
SURE_OF_LABEL = 0.85
"""Below this confidence, a bundled list overrules the model's label."""
_AMBIGUOUS = re.compile(r"[!-~]{1,2}")
"""So short an abbreviation could be anything: MR is also a scan."""
_ANATOMY, _REGION = "a", "region"
_CANCER = re.compile("癌|がん|ガン")


def finish_annotations(found: Document, dictionary: Dictionary | None = None) -> Document:
    """Complete what the model found. The user's `dictionary` is consulted before the bundled lists."""
    copy, scheme = read_copy(found.text), scheme_of(found)
    found = with_mended_edges(found, copy)
    if TIME in scheme.by_name:
        found = _with_dates(found, copy)
    if dictionary:
        found = _with_terms(found, copy, _named_in(dictionary, copy, scheme))
    for label in (label for label in scheme.labels if label.codes):
        terms = bundled_terms(label.codes)
        found = _relabelled(found, label.name, terms)
        spans = (span for span, _ in terms.find(copy.text) if not _AMBIGUOUS.fullmatch(copy.text, *span))
        found = _with_terms(found, copy, ((span, label.name) for span in spans))
    return _placed_by_date(add_normals(_renumbered(with_cued_modality(found, copy)), dictionary))


def _placed_by_date(document: Document) -> Document:
    """Where a time's day and the day of writing are both known, they settle the model's relation between them."""
    written = written_date(document)

    def placed(time: Entity) -> Entity:
        day = time.normal.get("date", "")
        if not (len(day) == len(written) == TO_THE_DAY and DATE_RELATION in time.attributes):
            return time
        relation = "on" if day == written else "before" if day < written else "after"
        return replace(time, attributes=time.attributes | {DATE_RELATION: relation})

    return replace(document, entities=tuple(map(placed, document.entities))) if written else document


def apply_dictionary(document: Document, dictionary: Dictionary) -> Document:
    """Code an annotated document from a user's dictionary, and propose its terms where nothing is or was deleted."""
    copy, old = read_copy(document.text), document.entities_by_id()
    wider = with_cued_modality(_with_terms(document, copy, _named_in(dictionary, copy, scheme_of(document))), copy)
    ids = (id for number in count(len(old) + 1) if (id := f"T{number}") not in old)
    entities = (old.get(entity.id) or replace(entity, id=next(ids)) for entity in wider.entities)
    return add_normals(replace(document, entities=tuple(entities)), dictionary)


def add_normals(
    document: Document, dictionary: Dictionary | None = None, wanted: Callable[[Entity], bool] = lambda _: True
) -> Document:
    """Give times their dates, and diseases and drugs their standard names and codes.

    What a person gave stays, as does each annotator's own in a gold draft, and a code that the user's `dictionary`
    has no other for.
    """
    scheme, sites = scheme_of(document), _sites(document)
    dates = read_dates(document) if any(one.label == TIME and wanted(one) for one in document.entities) else {}

    def normal(entity: Entity) -> dict[str, str]:
        if not wanted(entity) or entity.normal.get("origin") == PERSON or entity.origin in DISPUTED:
            return entity.normal
        if entity.label == TIME:
            return {"date": dates[entity.id]} if entity.id in dates else entity.normal
        words, codes = entity.attributes.get(CORRECTION, entity.text), _codes(scheme, entity.label)
        if (term := dictionary and dictionary.look_up(words)) and (
            term.label == entity.label or (codes and not term.label)
        ):
            return term.normal
        return entity.normal or _listed(scheme, entity, sites)

    entities = (one if (new := normal(one)) == one.normal else replace(one, normal=new) for one in document.entities)
    return replace(document, entities=tuple(entities))


def renew_normals(before: Document, after: Document) -> Document:
    """Bring the codes of changed entities up to date after an edit, and every date if a time or its links changed."""
    old, new = before.entities_by_id(), after.entities_by_id()
    # An edit hands on the entities that it left alone, so a long text costs no comparing.
    touched = [(old.get(id), new.get(id)) for id in old | new if old.get(id) is not new.get(id)]
    changed = {now.id for was, now in touched if now and not (was and _wording(was) == _wording(now))}
    scheme, were, are = scheme_of(after), _sites(before), _sites(after)
    moved = (new[id] for id, _ in were.items() ^ are.items() if id in new)
    changed |= {one.id for one in moved if _listed(scheme, one, were) != _listed(scheme, one, are)}
    if any(_as_time(was) != _as_time(now) for was, now in touched) or _time_links(before) != _time_links(after):
        changed |= {one.id for one in after.entities if one.label == TIME and one.origin not in DISPUTED}
    return add_normals(_without_normals(after, changed), wanted=lambda one: one.id in changed) if changed else after


def _listed(scheme: LabelScheme, entity: Entity, sites: dict[str, str]) -> dict[str, str]:
    words, codes = entity.attributes.get(CORRECTION, entity.text), _codes(scheme, entity.label)
    term = bundled_terms(codes).look_up_in(sites.get(entity.id, ""), words) if codes else None
    return term.normal if term else {}


def _sites(document: Document) -> dict[str, str]:
    """By id, the words for the anatomy in which an entity lies, if it lies in only one."""
    anatomy = {one.id: one.text for one in document.entities if one.label == _ANATOMY}
    found = [(one.target, one.source) for one in document.relations if one.label == _REGION and one.source in anatomy]
    counts = Counter(id for id, _ in found)
    return {id: anatomy[site] for id, site in found if counts[id] == 1}


def _time_links(document: Document) -> list[Relation]:
    return [one for one in document.relations if one.label in TEMPORAL_RELATIONS]


def _wording(entity: Entity) -> object:
    return entity.label, entity.span, entity.attributes.get(CORRECTION)


def _as_time(entity: Entity | None) -> object:
    return (entity.span, entity.attributes, entity.normal) if entity and entity.label == TIME else None


def without_dates_from_details(document: Document) -> Document:
    """Return a document without the dates that were counted from its `date` detail, which they would give away."""
    if "date" not in document.details or not any("date" in entity.normal for entity in document.entities):
        return document
    told = read_dates(replace(document, details={}))
    return _without_normals(
        document, {one.id for one in document.entities if one.normal.get("date") != told.get(one.id)}
    )


def _without_normals(document: Document, ids: set[str]) -> Document:
    """Those that a person gave stay."""
    cleared = (
        replace(one, normal={}) if one.id in ids and one.normal and "origin" not in one.normal else one
        for one in document.entities
    )
    return replace(document, entities=tuple(cleared))


def _codes(scheme: LabelScheme, label: str) -> str:
    return scheme.by_name[label].codes if label in scheme.by_name else ""


def _named_in(dictionary: Dictionary, copy: Normalised, scheme: LabelScheme) -> Iterator[tuple[Span, str]]:
    """A term with no label is a disease if its code is ICD's, and is otherwise not proposed."""
    disease = next((label.name for label in scheme.labels if label.codes == "diseases"), "")
    return ((span, term.label or disease * term.system.startswith("ICD")) for span, term in dictionary.find(copy.text))


def _proposed(document: Document, label: str, span: Span, confidence: float) -> Entity:
    words = document.text[span[0] : span[1]]
    attributes = usual_attributes(scheme_of(document), label, words)
    return Entity(f"new {span[0]}", label, *span, words, attributes, MODEL, confidence)


def _with_dates(document: Document, copy: Normalised) -> Document:
    """The model knows few ways to write a date, and may tag a part, or both ends of a range as one.

    What it tagged grows or is split, and the first date keeps its relations.
    """
    owners = {place: entity for entity in document.entities for place in range(*entity.span)}
    entities, merged = document.entities_by_id(), dict[str, str]()
    written = [(copy.original(*span), kind) for span, kind in find_times(copy.text)]
    dates_in = Counter(one.id for (start, _), _ in written if (one := owners.get(start)))
    for (start, end), kind in written:
        met = {one.id: one for place in range(start, end) if (one := owners.get(place))}
        times = [one for one in met.values() if one.label == TIME]
        date = _proposed(document, TIME, (start, end), DATE_CONFIDENCE)
        date = replace(date, attributes=date.attributes | {"type": kind} if "type" in date.attributes else {})
        if len(met) == 1 and times and times[0].start <= start and end <= times[0].end and dates_in[times[0].id] == 1:
            if times[0].span == date.span and kind == "date":  # The model can take 令和2年 for a duration.
                entities[times[0].id] = replace(times[0], attributes=times[0].attributes | date.attributes)
            continue
        entities[date.id] = date
        for id in met:
            entities.pop(id, None)
        merged = {one.id: date.id for one in times} | merged
    links = (
        replace(r, source=merged.get(r.source, r.source), target=merged.get(r.target, r.target))
        for r in document.relations
    )
    kept = {
        (r.label, r.source, r.target): r
        for r in links
        if r.source != r.target and {r.source, r.target} <= entities.keys()
    }
    return _holding(document, entities.values(), relations=tuple(kept.values()))


def _relabelled(document: Document, label: str, terms: Dictionary) -> Document:
    """The model takes an unknown abbreviation for a drug or a test, and can stop short of がん."""
    text, starts = document.text, {entity.start for entity in document.entities}
    new = {}
    for one in document.entities:
        rest = None if one.end in starts else _CANCER.match(text, one.end)
        if not (rest or (one.label not in (label, TIME) and (one.confidence or 0) < SURE_OF_LABEL)):
            continue
        words = text[one.start : (end := rest.end() if rest else one.end)]
        if starts.isdisjoint(range(one.end, end)) and len(words) > 2 and terms.names(words):
            new[one.id] = replace(_proposed(document, label, (one.start, end), TERM_CONFIDENCE), id=one.id)
    # Its other relations were read for the wrong label.
    kept = (
        r for r in document.relations if r.label in TEMPORAL_RELATIONS or new.keys().isdisjoint((r.source, r.target))
    )
    return _holding(document, (new.get(one.id, one) for one in document.entities), tuple(kept)) if new else document


def _with_terms(document: Document, copy: Normalised, named: Iterable[tuple[Span, str]]) -> Document:
    used = [*(entity.span for entity in document.entities), *(one.span for one in document.deleted if not one.target)]
    taken, labels = {place for span in used for place in range(*span)}, scheme_of(document).by_name
    spans = ((copy.original(*span), label) for span, label in named if label in labels)
    more = (
        _proposed(document, label, span, TERM_CONFIDENCE) for span, label in spans if taken.isdisjoint(range(*span))
    )
    return _holding(document, [*document.entities, *more], document.relations)


def _holding(document: Document, entities: Iterable[Entity], relations: tuple[Relation, ...]) -> Document:
    return replace(document, entities=tuple(sorted(entities, key=lambda one: one.start)), relations=relations)


def _renumbered(document: Document) -> Document:
    ids = {entity.id: f"T{number}" for number, entity in enumerate(document.entities, start=1)}
    relations = tuple(replace(one, source=ids[one.source], target=ids[one.target]) for one in document.relations)
    return _holding(document, (replace(one, id=ids[one.id]) for one in document.entities), relations)
