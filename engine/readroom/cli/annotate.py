"""`readroom annotate`, `readroom convert` and `readroom agree`."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from readroom.cli.batch import as_extracted, extract_all, printable, report, start_loading, tell
from readroom.cli.entities import describe_entities
from readroom.document import Document
from readroom.editing.agreement import agreement, gold_draft, pair_documents
from readroom.errors import InputError
from readroom.formats.catalogue import FORMATS
from readroom.formats.dictionary import load_dictionary
from readroom.formats.folder import read_scheme_file
from readroom.formats.jsonl import json_line
from readroom.formats.mixed import read_mixed
from readroom.formats.reading import read_annotated
from readroom.formats.source import PLAIN, import_notes, with_details
from readroom.formats.writing import FolderWriter, Written, render_annotated, write_annotated
from readroom.handoff.masking import masked
from readroom.handoff.privacy import NOT_DEIDENTIFIED, Pseudonyms
from readroom.intake.inputs import Failure, Input
from readroom.japanese.annotator import add_normals, without_dates_from_details
from readroom.job import Job
from readroom.label_scheme import LabelScheme


def run(arguments: Namespace) -> int:
    """Carry out one of the three commands, and return its exit status."""
    scheme = arguments.scheme and read_scheme_file(arguments.scheme)
    return {"annotate": _annotate, "convert": _convert, "agree": _agree}[arguments.command](arguments, scheme)


def _annotate(arguments: Namespace, scheme: LabelScheme | None) -> int:
    loading = start_loading(arguments, Job.ANNOTATE)
    format, dictionary = arguments.format or "jamie", arguments.dictionary and load_dictionary(arguments.dictionary)
    inputs = read_mixed(
        arguments.paths, arguments.encoding, columns=arguments.columns, notify=tell, annotations=False, scheme=scheme
    )

    def annotated(texts: Iterable[Input]) -> Iterator[Document | Failure]:
        readroom = loading.result()
        readroom.dictionary = dictionary
        return extract_all(readroom, Job.ANNOTATE, texts, as_extracted)

    if arguments.out:
        writer = FolderWriter(format, arguments.out, arguments.overwrite)
        if FORMATS[format].holds_corpus:
            # Its one file is written last, which is too late to learn that it cannot be.
            writer.check([_as_it_may_leave(one, arguments) for one in inputs if isinstance(one, Document)])
        return _export(writer, annotated(inputs), arguments)
    if arguments.format and (len(inputs) > 1 or arguments.json):
        raise InputError(
            "--format alone prints a single document. Name a folder for the files with --out.", code="invalid_option"
        )
    describe = partial(_rendered, format) if arguments.format else describe_entities
    return report(annotated(inputs), arguments.json, describe)


def _as_it_may_leave(text: Document, arguments: Namespace) -> Document:
    """Return a text as a corpus may hold it."""
    if _is_of_a_corpus(text):
        return text
    if not arguments.identifiers:
        return Pseudonyms.of_account().document(masked(without_dates_from_details(text)), text.text)
    if "case" in text.details or "patient_id" not in text.details:
        return text
    # One patient's texts share a `case`, so that training keeps them together.
    return with_details(text, {"case": Pseudonyms.of_account().patient(text.details["patient_id"])})


def _is_of_a_corpus(text: Document) -> bool:
    """Whether its id was given to it in a corpus: an annotated one, or JSON records that name no patient."""
    file = Path(text.details.get("file", ""))
    is_record = file.suffix.lower() in (".json", ".jsonl") and not text.id.startswith(f"{file.stem}:")
    is_anonymous = text.details.keys().isdisjoint(("patient_id", "patient_name", "accession"))
    return text.details.get("format", PLAIN) != PLAIN or (is_record and is_anonymous)


def _rendered(format: str, document: Document) -> str:
    text, losses = render_annotated(document, format)
    for sentence in losses:
        tell(sentence)
    return text.removesuffix("\n")  # Printing puts it back.


def _convert(arguments: Namespace, scheme: LabelScheme | None) -> int:
    writer = FolderWriter(arguments.format, arguments.out, arguments.overwrite)
    items = read_annotated(arguments.paths, arguments.encoding, scheme=scheme)
    if arguments.dictionary:
        dictionary = load_dictionary(arguments.dictionary)
        items = [add_normals(item, dictionary) if isinstance(item, Document) else item for item in items]
    return _export(writer, items, arguments)


def _export(writer: FolderWriter, items: Iterable[Document | Failure], arguments: Namespace) -> int:
    """In JSON each document carries its own losses. For people they are added up, on standard error."""
    own_ids: dict[str, str] = {}

    def leaving() -> Iterator[Document | Failure]:
        for item in items:
            left = _as_it_may_leave(item, arguments) if isinstance(item, Document) else item
            if left.id != item.id:
                own_ids[left.id] = item.id
            yield left

    def named(result: Written | Failure) -> Written | Failure:
        """What is printed says which input became which pseudonym."""
        if isinstance(result, Failure):
            return replace(result, id=own_ids.get(result.id, result.id))
        if (id := result.document.id) not in own_ids:
            return result
        return replace(result, document=replace(result.document, id=own_ids[id]), pseudonym=id)

    results, as_json = map(named, writer.write(leaving())), arguments.json
    status = report(results if as_json else _each_file_once(results), as_json, _describe_files)
    for sentence in writer.warnings if as_json else writer.summary():
        tell(sentence)
    if own_ids:
        tell(f"{NOT_DEIDENTIFIED} To keep your ids, add --identifiers.")
    return status


def _each_file_once(results: Iterable[Written | Failure]) -> Iterator[Written | Failure]:
    latest = None
    for result in results:
        if isinstance(result, Written):
            _tell_notes(result.document)
            if result.paths == latest and not result.pseudonym:
                continue
            latest = result.paths
        yield result


def _tell_notes(document: Document) -> None:
    for note in import_notes(document):
        tell(f"{document.id}: {note}")


def _describe_files(written: Written) -> str:
    which = f"{written.document.id} as {written.pseudonym} to " * bool(written.pseudonym)
    return printable(f"Wrote {which}{' and '.join(map(str, written.paths))}")


def _agree(arguments: Namespace, scheme: LabelScheme | None) -> int:
    read = [read_annotated([path], arguments.encoding, scheme=scheme) for path in (arguments.a, arguments.b)]
    first, second = ([item for item in items if isinstance(item, Document)] for items in read)
    for document in first + second:
        _tell_notes(document)
    pairing = pair_documents(first, second)
    failures = [item for items in read for item in items if isinstance(item, Failure)]
    for alone, lacking in ((pairing.only_first, arguments.b), (pairing.only_second, arguments.a)):
        error = InputError("{name} has no document with this text.", code="not_found", name=lacking.name)
        failures += [Failure.of(document.id, error) for document in alone]
    if arguments.out and pairing.pairs:
        drafts = [gold_draft(*pair) for pair in pairing.pairs]
        tell(f"Wrote {write_annotated(drafts, 'json', arguments.out, arguments.overwrite).paths[0]}")
    for pair in pairing.pairs if arguments.json else ():
        brief = {name: {k: v for k, v in row.items() if k != "labels"} for name, row in agreement([pair]).items()}
        print(json_line({"id": pair[0].id} | brief))
    status = report(failures, arguments.json, str)
    if not pairing.pairs:
        raise InputError("The two corpora have no text in common.", code="wrong_input")
    totals = {"documents": len(pairing.pairs)} | agreement(pairing.pairs)
    print(json_line(totals) if arguments.json else _describe_agreement(totals))
    return status


def _describe_agreement(totals: dict[str, Any]) -> str:
    def figure(value: float | None) -> str:
        return "-" if value is None else f"{value:.3f}"

    lines = []
    for name in ("entities", "modality", "relations"):
        lines.append(f"{name.capitalize():<16}{'A':>7}{'B':>7}{'F1':>7}")
        for label, row in totals[name]["labels"].items():
            lines.append(f"  {printable(label):<14}{row['a']:>7}{row['b']:>7}{figure(row['f1']):>7}")
    entities, modality, relations = (figure(totals[name]["f1"]) for name in ("entities", "modality", "relations"))
    kappa = figure(totals["modality"]["kappa"])
    lines.append(
        f"\n{totals['documents']} documents. F1: entities {entities}, with modality {modality} (kappa {kappa}), "
        f"relations {relations}."
    )
    return "\n".join(lines)
