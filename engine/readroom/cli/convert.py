"""`readroom convert`."""

from argparse import Namespace
from collections.abc import Iterable, Iterator

from readroom.api import Document, Failure, FolderWriter, Written, import_notes, read_annotated
from readroom.cli.batch import printable, report, tell


def run(arguments: Namespace) -> int:
    writer = FolderWriter(arguments.format, arguments.out, arguments.overwrite)
    return export(writer, read_annotated(arguments.paths, arguments.encoding), arguments.json)


def export(writer: FolderWriter, items: Iterable[Document | Failure], as_json: bool) -> int:
    """In JSON each document carries its own losses. For people they are added up, on standard error."""
    results = writer.write(items)
    status = report(results if as_json else _each_file_once(results), as_json, _describe)
    for sentence in writer.warnings if as_json else writer.summary():
        tell(sentence)
    return status


def _each_file_once(results: Iterable[Written | Failure]) -> Iterator[Written | Failure]:
    latest = None
    for result in results:
        if isinstance(result, Written):
            for note in import_notes(result.document):
                tell(f"{result.document.id}: {note}")
            if result.paths == latest:
                continue
            latest = result.paths
        yield result


def _describe(written: Written) -> str:
    return printable(f"Wrote {' and '.join(map(str, written.paths))}")
