"""The user's dictionary and the bundled lists, as an edit uses them."""

from collections.abc import Iterable

from readroom.document import Document, Entity, scheme_of
from readroom.editing.operations import list_items, split_entity
from readroom.errors import Message, explain
from readroom.formats.dictionary import DictionaryFile
from readroom.japanese.annotator import add_normals, renew_normals
from readroom.japanese.terms import Dictionary, bundled_terms
from readroom.labels import TIME
from readroom_desktop.session.session import Session
from readroom_desktop.session.worker import Task, nothing


def dictionary_in_use(session: Session) -> Dictionary | None:
    """Return the user's dictionary if it has been read. It never waits for the file."""
    chosen = session.models.readroom.dictionary
    return chosen.loaded if isinstance(chosen, DictionaryFile) else chosen


def read_dictionary_early(session: Session) -> None:
    """Read the user's dictionary in the background, so that it is there for the first edit."""
    if isinstance(chosen := session.models.readroom.dictionary, DictionaryFile):

        def failed(error: Exception) -> None:
            advice = Message("Choose the dictionary again under Corpus, or stop using it.")
            session.notify(Message.joined([explain(error), advice]))

        session.run_task(Task(lambda _: chosen.load(), nothing, failed))


def split_lists(document: Document, entities: Iterable[Entity], dictionary: Dictionary | None) -> Document:
    """Split those of the entities that list diseases or drugs.

    Each item before the last must be a known term, since 胃 in 胃・十二指腸潰瘍 is none without the last one's ending.
    """
    labels = scheme_of(document).by_name
    for entity in (one for one in entities if one.label in labels and labels[one.label].codes):
        known = [terms for terms in (dictionary, bundled_terms(labels[entity.label].codes)) if terms]
        items = [document.text[start:end] for start, end in list_items(document, entity)[:-1]]
        if items and all(any(terms.look_up(item) for terms in known) for item in items):
            document = split_entity(document, entity.id)
    return document


def renewed(before: Document, after: Document, dictionary: Dictionary | None) -> Document:
    """Bring dates and codes up to date after an edit. The user's dictionary comes before the bundled lists."""
    after = renew_normals(before, after)
    if not dictionary:
        return after
    old = before.entities_by_id()
    return add_normals(after, dictionary, lambda one: one.label != TIME and one is not old.get(one.id))
