"""All the Japanese texts of a workspace at once: reading them, and changing many of them in one step."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from readroom.document import MASK, Document, scheme_of
from readroom.editing.adjudication import disagreements
from readroom.editing.agreement import is_same_but_masked
from readroom.editing.scheme_draft import Renames, with_scheme
from readroom.errors import InputError, Message
from readroom.formats.dictionary import DictionaryFile
from readroom.formats.jsonl import write_json
from readroom.intake.faults import about
from readroom.japanese.annotator import apply_dictionary
from readroom.japanese.terms import Dictionary
from readroom.job import Job, Progress
from readroom.jobs.japanese import GOLD, version_of
from readroom.label_scheme import PRISM, LabelScheme, bundled_scheme
from readroom.labels import scheme_faults
from readroom.workspace.records import Item, Status
from readroom.workspace.worklist import Query
from readroom_desktop.session.events import Event
from readroom_desktop.session.session import Session
from readroom_desktop.session.worker import Task, nothing
from readroom_desktop.text.terms import dictionary_in_use
from readroom_desktop.translation import tr

FEWEST_TO_TRAIN_ON = 3
Value = TypeVar("Value")
Change = Callable[[int, Document], Document]
"""Returns what an item's document should become, given the item's key."""


@dataclass(frozen=True)
class Text:
    """One version of one text."""

    key: int
    title: str
    document: Document
    version: str
    """Whose annotations these are, or an empty string while they are the model's."""
    is_signed: bool
    is_disputed: bool


@dataclass(frozen=True)
class _Step:
    """One change to the corpus."""

    changed: Mapping[int, tuple[Document, Document]]
    """Each document before and after."""
    drafts: Collection[int]
    """The keys of those that were machine drafts before."""
    signed: int
    take_back: Callable[[], object] = nothing
    """Undoes what it did besides changing documents."""


class Corpus:
    """Holds a copy of the texts. A change reads each text again, so that it overwrites no later work."""

    def __init__(self, session: Session) -> None:
        self.texts: list[Text] = []
        self.labels: list[str] = []
        """Those that the texts have, whatever their schemes say."""
        self.schemes = [bundled_scheme(PRISM)]
        """The study's scheme, and then any others that texts follow."""
        self.waiting: set[int] = set()
        """The keys of the texts that are left out because the model has not read them yet."""
        self._read_since: set[int] = set()
        self.is_busy, self.changed, self.said = False, Event[()](), Event[str]()
        self._session, self._workspace = session, session.workspace
        self._steps: list[_Step] = []
        self._computing: dict[object, Task] = {}
        session.events.erased.connect(self._forget)
        session.events.results_saved.connect(self._catch_up)

    @property
    def scheme(self) -> LabelScheme:
        return self.schemes[0]

    @property
    def versions(self) -> dict[str, str]:
        """Each version's title, by its name."""
        return {name: tr(name) for name in dict.fromkeys(text.version for text in self.texts) if name}

    @property
    def dictionary(self) -> Dictionary | None:
        return dictionary_in_use(self._session)

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    def load(self) -> None:
        """Read the texts in the background, and then emit `changed`."""
        self._in_background(nothing, nothing)

    def compute(self, work: Callable[[Progress], Value], then: Callable[[Value], object]) -> None:
        """Work something out in the background. Whatever was still on its way to the same `then` is dropped."""
        if earlier := self._computing.get(then):
            earlier.cancelled = True
        task = Task(work, lambda value: task.cancelled or then(value), self._session.report_failure)
        self._computing[then] = self._session.run_task(task)

    def change(self, change: Change, keys: Collection[int]) -> None:
        """Change the texts with these keys, as one step to undo. Signed ones stay as they are."""
        self._in_background(lambda: self._save(change, keys, stay_drafts=()), self._keep)

    def undo(self) -> None:
        """Take back the last change, in each text that has not been edited since."""
        step = self._steps.pop()

        def restored(key: int, document: Document) -> Document:
            before, after = step.changed[key]
            return before if document == after else document

        def work() -> _Step:
            step.take_back()
            return self._save(restored, step.changed, stay_drafts=step.drafts)

        def done(undone: _Step) -> None:
            edited = len(step.changed) - len(undone.changed) - undone.signed
            kept = Message("Edited since, and left as they are: {count:,}.", count=edited)
            self._report(
                undone, Message("Texts put back: {count:,}.", count=len(undone.changed)), [kept] * bool(edited)
            )

        self._in_background(work, done)

    def add(self, documents: Iterable[Document], then: Callable[[], object]) -> None:
        """Add documents to the workspace as items of their own."""

        def done(count: int) -> None:
            self._session.refresh()
            self.said.emit(Message("New items in the list: {count:,}.", count=count))
            then()

        self._in_background(lambda: self._workspace.importer.add(list(documents)).new, done)

    def use_scheme(self, scheme: LabelScheme, renames: Renames) -> None:
        """Have every text that is not signed follow a scheme, and every text that is added from now on."""
        importer = self._workspace.importer

        def work() -> tuple[_Step, list[Message]]:
            before = importer.label_scheme()
            importer.set_label_scheme(scheme)
            step = self._apply(lambda document: with_scheme(document, scheme, renames))
            count = sum(bool(scheme_faults(after)) for _, after in step.changed.values())
            faults = Message("Texts that have something that the scheme forbids: {count:,}.", count=count)
            return replace(step, take_back=lambda: importer.set_label_scheme(before)), [faults] * bool(count)

        self._in_background(work, lambda outcome: self._keep(*outcome))

    def use_dictionary(self, path: Path) -> None:
        """Code the texts from a dictionary and propose its terms, now and whenever the model runs."""
        file = DictionaryFile(path.absolute())

        def work() -> _Step:
            terms = file.load()
            return self._apply(lambda document: apply_dictionary(document, terms))

        def done(step: _Step) -> None:
            self._set_dictionary(file)
            self._keep(step)

        self._in_background(work, done)

    def forget_dictionary(self) -> None:
        self._set_dictionary(None)
        self.changed.emit()

    def to_train_on(self, version: str) -> list[Text]:
        """Return one version's texts, or with an empty string the signed ones. A gold text replaces its others."""
        chosen = (one for one in self.texts if (one.version == version if version else one.is_signed))
        settled = sorted((one for one in chosen if not one.is_disputed), key=lambda one: one.version == GOLD)
        last = {one.document.text: one for one in settled}
        for words in [words for words in last if MASK in words]:
            if any(other != words and is_same_but_masked(words, other) for other in last):
                del last[words]
        return list(last.values())

    def copy_for_training(self, version: str, then: Callable[[TemporaryDirectory[str]], object]) -> None:
        """Write those texts to a private folder, under the study's scheme and without identifiers."""
        texts, scheme = self.to_train_on(version), self.scheme

        def work() -> TemporaryDirectory[str]:
            if len(texts) < FEWEST_TO_TRAIN_ON:
                raise InputError("Training takes three texts or more. Review some first.", code="too_few")
            documents, pseudonyms = [], self._workspace.pseudonyms
            for text in texts:
                document = replace(text.document, scheme=scheme.reference)
                for fault in scheme_faults(document):
                    raise InputError(about(text.title, fault), code="against_scheme")
                documents.append(pseudonyms.document(document, text.key))
            folder = TemporaryDirectory(prefix="readroom-")
            Path(folder.name, "corpus.jsonl").write_text(write_json(documents), "utf-8")
            return folder

        self._in_background(work, then)

    def _set_dictionary(self, file: DictionaryFile | None) -> None:
        self._session.set_setting("dictionary", file and str(file.path))
        self._session.models.readroom.dictionary = file

    def _in_background(self, work: Callable[[], Value], then: Callable[[Value], object]) -> None:
        def attempt() -> tuple[Value, Any] | Exception:
            try:
                return work(), self._read()
            except Exception as error:
                return error

        def ended(outcome: tuple[Value, Any] | Exception) -> None:
            self.is_busy = False
            if isinstance(outcome, Exception):
                self._session.report_failure(outcome)
            else:
                self.texts, self.waiting, self.labels, self.schemes = outcome[1]
                then(outcome[0])
            self.changed.emit()
            self._catch_up()

        self.is_busy = True
        self.changed.emit()
        self._session.read_when_saved(attempt, ended)

    def _catch_up(self, keys: Iterable[int] = ()) -> None:
        """Read the texts again when the model has done all that waited. Each time would disturb the user's search."""
        self._read_since.update(keys)
        if self.waiting and self.waiting <= self._read_since and not self.is_busy:
            self._read_since.clear()
            self._session.read_when_saved(self._read, self._caught_up)

    def _caught_up(self, found: Any) -> None:
        if self.waiting:  # Or else an erasure or a later reading has come between.
            self.texts, self.waiting, self.labels, self.schemes = found
            self.changed.emit()
            self._catch_up()

    def _keys(self, *statuses: Status) -> list[int]:
        return list(self._workspace.worklist.find(Query(job=Job.ANNOTATE, statuses=statuses)).tolist())

    def _read(self) -> tuple[list[Text], set[int], list[str], list[LabelScheme]]:
        waiting = set(self._keys(Status.WAITING))
        texts = [_text(one) for one in map(self._workspace.items.get, self._keys()) if isinstance(one.work, Document)]
        labels = sorted({entity.label for text in texts for entity in text.document.entities})
        followed = Counter(scheme_of(text.document) for text in texts)
        schemes = [self._workspace.importer.label_scheme(), *(scheme for scheme, _ in followed.most_common())]
        return texts, waiting, labels, list(dict.fromkeys(filter(None, schemes))) or [bundled_scheme(PRISM)]

    def _apply(self, rule: Callable[[Document], Document]) -> _Step:
        """Put every text through a rule. Nobody judges a text by that, so a machine draft stays one."""
        return self._save(lambda _, document: rule(document), self._keys(), stay_drafts=None)

    def _save(self, change: Change, keys: Collection[int], stay_drafts: Collection[int] | None) -> _Step:
        """`stay_drafts` are the keys to save as machine drafts. None stands for those that are."""
        changed, drafts, signed = {}, set(), 0
        for item in map(self._workspace.items.get, keys):
            if not isinstance(before := item.work, Document):
                continue
            after = change(item.key, before)
            if (after, after.own_scheme) == (before, before.own_scheme):
                continue
            if item.is_locked:
                signed += 1
                continue
            if item.row.status == Status.MACHINE:
                drafts.add(item.key)
            is_draft = item.key in (drafts if stay_drafts is None else stay_drafts)
            (self._workspace.batch.redraft if is_draft else self._workspace.items.save)(item.key, after)
            changed[item.key] = before, after
        return _Step(changed, drafts, signed)

    def _keep(self, step: _Step, remarks: Iterable[Message] = ()) -> None:
        self._steps += [step] * bool(step.changed)
        self._report(step, Message("Texts changed: {count:,}.", count=len(step.changed)), remarks)

    def _report(self, step: _Step, outcome: Message, remarks: Iterable[Message]) -> None:
        session = self._session
        if session.current and session.current.key in step.changed:
            session.change(self._workspace.items.get, replaces_work=True)
        session.refresh()
        signed = [Message("Reviewed, and left as they are: {count:,}.", count=step.signed)] * bool(step.signed)
        self.said.emit(Message.joined([outcome, *signed, *remarks]))

    def _forget(self) -> None:
        self.texts, self.labels, self._steps, self.waiting = [], [], [], set()
        self.changed.emit()


def _text(item: Item) -> Text:
    assert isinstance(item.source, Document) and isinstance(item.work, Document)
    version = version_of(item.source, item.row.reviewer) or Message("Not reviewed")
    is_disputed = bool(disagreements(item.work))
    version = "" if item.row.status == Status.MACHINE else version
    return Text(item.key, item.row.title, item.work, version, item.is_locked, is_disputed)
