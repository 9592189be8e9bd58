"""The formats, by the names that the command line and the window use."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from readroom.document import Document
from readroom.errors import InputError
from readroom.formats.brat import write_brat
from readroom.formats.brat_reading import read_brat
from readroom.formats.conll import write_conll
from readroom.formats.conll_reading import read_conll
from readroom.formats.echograph import write_echograph
from readroom.formats.jamie import read_jamie, write_jamie
from readroom.formats.jsonl import read_json, write_doccano, write_json
from readroom.formats.medtxt import read_medtxt, write_medtxt
from readroom.formats.source import Source
from readroom.formats.svg import to_svg
from readroom.intake.inputs import Failure

Writer = Callable[[Sequence[Document]], str]


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    suffix: str
    holds_corpus: bool
    """Whether one file holds many documents. If not, each document has its own."""
    write: Writer
    read: Callable[[Source], Iterable[Document | Failure]] | None

    @property
    def readable(self) -> bool:
        """Every format can be written."""
        return self.read is not None


def _single(write: Callable[[Document], str]) -> Writer:
    return lambda documents: write(*documents)


FORMATS = {
    format.name: format
    for format in (
        Format("jamie", "JaMIE XML", ".xml", False, _single(write_jamie), read_jamie),
        Format("medtxt", "MedTxt XML", ".xml", True, write_medtxt, read_medtxt),
        Format("conll", "JaMIE CoNLL", ".conll", True, write_conll, read_conll),
        Format("brat", "brat", ".ann", False, _single(write_brat), read_brat),
        Format("doccano", "doccano JSONL", ".doccano.jsonl", True, write_doccano, read_json),
        Format("json", "Readroom JSON Lines", ".jsonl", True, write_json, read_json),
        Format("echograph", "EchoGraph JSON", ".json", True, write_echograph, read_json),
        Format("svg", "SVG graph", ".svg", False, _single(to_svg), None),
    )
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise InputError(f"There is no format {name}. The formats are {', '.join(FORMATS)}.")
    return FORMATS[name]
