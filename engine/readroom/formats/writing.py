"""Writes documents to a folder in any format, and says what the format could not hold."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from readroom.document import Document
from readroom.errors import InputError, Message
from readroom.formats.catalogue import format_named
from readroom.formats.conll import load_mecab
from readroom.formats.folder import LISTING, listing_entry, read_listing, write_listing
from readroom.formats.losses import Losses, find_losses, statements
from readroom.formats.offsets import with_unix_newlines
from readroom.formats.source import corpus_details, import_notes
from readroom.intake.inputs import Failure
from readroom.job import Progress, no_progress
from readroom.label_scheme import SCHEME_FILE, LabelScheme
from readroom.saving import FileStems, check_free, file_stem, reachable, save_text

CORPUS_NAME = "corpus"


class Export(NamedTuple):
    paths: list[Path]
    losses: list[str]
    """Sentences on what the format could not hold."""


class Rendered(NamedTuple):
    text: str
    losses: list[str]


@dataclass(frozen=True)
class Written:
    document: Document
    paths: list[Path]
    losses: list[str]
    pseudonym: str = ""
    """The id that the files give the document, if it is not its own."""

    def to_json(self) -> dict[str, Any]:
        where = {"paths": list(map(str, self.paths)), "losses": import_notes(self.document) + self.losses}
        renamed = {"pseudonym": self.pseudonym} if self.pseudonym else {}
        return self.document.to_json() | corpus_details(self.document) | where | renamed


def render_annotated(document: Document, format: str) -> Rendered:
    """Return one document as its file would hold it, and what that loses. For brat the file is the `.ann`."""
    document, chosen = with_unix_newlines(document), format_named(format)
    content = chosen.write([document])
    return Rendered(content, statements(find_losses(document, chosen, content, document.id)))


def write_annotated(
    documents: Iterable[Document],
    format: str,
    folder: Path | str,
    overwrite: bool = False,
    progress: Progress = no_progress,
    shared: bool = False,
) -> Export:
    """Write documents to a folder in one of the formats, and return the files and what they lose.

    If a file is in the way, it writes nothing and raises `AlreadyExists`. The files are their owner's alone, unless
    `shared` gives them the folder's usual permissions.
    """
    documents = list(documents)
    writer = FolderWriter(format, Path(folder), overwrite, shared)
    writer.check(documents)
    for done, result in enumerate(writer.write(documents)):
        if isinstance(result, Failure):
            raise InputError("{name}: {cause}", code="format_cannot_hold", name=result.id, cause=result.error)
        progress(done / len(documents))
    return Export(writer.paths, writer.summary())


class FolderWriter:
    """One export. A corpus file is called `corpus`, or after the id of its only document."""

    def __init__(self, format: str, folder: Path, overwrite: bool = False, shared: bool = False) -> None:
        self._format, self._folder, self._overwrite = format_named(format), folder, overwrite
        self._names, self._losses = FileStems(), Losses()
        self._shared = shared
        self._written: list[Document] = []
        """Those that the folder needs a configuration for."""
        self._schemes: dict[LabelScheme | None, set[str]] = {}
        """The labels and relations in use under each."""
        self._has_listing = self._format.readable and not self._format.holds_corpus
        self._listed_before = read_listing(folder) if self._has_listing else {}
        self._listing = dict(self._listed_before)
        self.paths: list[Path] = []
        self.warnings: list[str] = []
        """About the folder, and no one document."""
        if format == "conll":
            load_mecab()

    def check(self, documents: list[Document]) -> None:
        """Raises `AlreadyExists` if writing these would replace a file."""
        if self._format.holds_corpus:
            self._check_free({self._corpus_path(documents): ""} if documents else {})
            return
        names = FileStems()
        for document in documents:
            self._check_free(self._files(with_unix_newlines(document), names.take(document.id), ""))

    def write(self, items: Iterable[Document | Failure]) -> Iterator[Written | Failure]:
        """One result for each item, in order, once its file is saved. A document that fails does not stop the rest."""
        if self._format.holds_corpus:
            yield from self._write_corpus(list(items))
        else:
            try:
                for item in items:
                    yield item if isinstance(item, Failure) else self._attempt(item)
            finally:
                self._save_listing()
        if self._written:
            self._configure()

    def summary(self) -> list[str]:
        return statements(self._losses) + self.warnings

    def _write_corpus(self, items: list[Document | Failure]) -> list[Written | Failure]:
        path = self._corpus_path([item for item in items if isinstance(item, Document)])
        results = [item if isinstance(item, Failure) else self._attempt(item, path) for item in items]
        if documents := [result.document for result in results if isinstance(result, Written)]:
            self._save({path: self._format.write(documents)})
        return results

    def _attempt(self, document: Document, corpus: Path | None = None) -> Written | Failure:
        try:
            document, name = with_unix_newlines(document), self._names.take(document.id)
            content = "" if corpus and not self._format.readable else self._format.write([document])
            unlisted = replace(document, id=name, details={}) if self._has_listing else document
            losses = find_losses(unlisted, self._format, content, name)
            files = {} if corpus else self._files(document, name, content)
            self._save(files)
        except Exception as error:
            return Failure.of(document.id, error)
        self._losses += losses
        if self._has_listing and ((entry := listing_entry(document, name)) or name in self._listing):
            self._listing[name] = entry
        if self._format.configuration or (document.own_scheme and self._format.readable):
            self._written.append(document)
        in_use = self._schemes.setdefault(document.own_scheme, set())
        in_use.update((one.label for one in document.entities), (one.label for one in document.relations))
        return Written(document, [corpus] if corpus else list(files), statements(losses))

    def _corpus_path(self, documents: list[Document]) -> Path:
        name = file_stem(documents[0].id) if len(documents) == 1 else CORPUS_NAME
        return self._folder / f"{name}{self._format.suffix}"

    def _files(self, document: Document, name: str, content: str) -> dict[Path, str]:
        text = {self._folder / f"{name}.txt": document.text} if self._format.name == "brat" else {}
        return {**text, self._folder / f"{name}{self._format.suffix}": content}

    def _check_free(self, files: dict[Path, str]) -> None:
        """A `.txt` that already holds the text is not in the way, so an `.ann` can be written beside its source."""
        if not self._overwrite:
            check_free(path for path, content in files.items() if not (path.suffix == ".txt" and _holds(path, content)))

    def _save(self, files: dict[Path, str]) -> None:
        self._check_free(files)
        for path, content in files.items():
            if not _holds(path, content):
                save_text(path, content, self._overwrite, self._shared)
        self.paths += files

    def _save_listing(self) -> None:
        """It keeps what it said of the folder's other documents, so it is never in the way."""
        if self._listing != self._listed_before:
            save_text(self._folder / LISTING, write_listing(self._listing), overwrite=True, shared=self._shared)
        if any(self._listing.values()) and self.paths:
            self.paths.append(self._folder / LISTING)

    def _configure(self) -> None:
        """Saves what the format's own tool needs, and a user's scheme, which only Readroom's JSON holds itself."""
        files = self._format.configuration(self._written) if self._format.configuration else {}
        if self._format.name != "json" and any(self._schemes):
            if scheme := self._common_scheme():
                files[SCHEME_FILE] = scheme.to_toml()
            else:
                none = Message("The documents follow different label schemes, so none was saved with them.")
                self.warnings.append(none)
        for name, content in files.items():
            path = self._folder / name
            if _holds(path, content):
                self.paths.append(path)
            elif os.path.lexists(path) and not self._overwrite:
                self.warnings.append(
                    Message("{path} was left as it is, and may not list every label of these documents.", path=path)
                )
            else:
                self._save({path: content})

    def _common_scheme(self) -> LabelScheme | None:
        """A study's scheme grows, and reviewed texts keep the earlier one. Return one that has all that they use."""

        def names(scheme: LabelScheme) -> set[str]:
            return {*scheme.by_name, *(one.name for one in scheme.relation_types)}

        def serves_all(scheme: LabelScheme) -> bool:
            return all(used <= names(scheme) for other, used in self._schemes.items() if other != scheme)

        fitting = filter(serves_all, filter(None, self._schemes))
        return max(fitting, key=lambda one: len(names(one)) + len(one.attributes), default=None)


def _holds(path: Path, content: str) -> bool:
    with suppress(OSError):
        return reachable(path).read_bytes() == content.encode()
    return False
