"""The three jobs behind one object."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from readroom.document import Document
from readroom.echo.scores import PAPER
from readroom.errors import InputError
from readroom.intake.pixels import read_study_images
from readroom.intake.text import plain_document
from readroom.japanese.script import japanese_share
from readroom.job import Job, Progress, no_progress
from readroom.labels import LABEL_SETS
from readroom.runtime.pack import Pack
from readroom.study import Study

# A job's modules are imported as it is first used, so that a command starts without those of the other two.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from readroom.chest.draft import Draft
    from readroom.chest.drafter import Drafter
    from readroom.chest.qualifiers import Choice
    from readroom.chest.topic_graph import TopicGraph
    from readroom.echo.audit import Audit
    from readroom.echo.comparison import Comparison
    from readroom.echo.guidelines import Guidelines
    from readroom.extraction.extractor import Extractor
    from readroom.japanese.terms import Dictionary

JAPANESE_FROM = 0.1
TOO_JAPANESE_TO_AUDIT = 0.5


class Readroom:
    """Runs the models that draft chest reports, audit echo reports and annotate Japanese text.

    Each model, and ONNX Runtime itself, loads on first use. Use an instance from one thread at a time.
    """

    def __init__(
        self,
        device: str = "auto",
        packs: Mapping[Job, Path | str | None] | None = None,
        dictionary: Dictionary | None = None,
    ) -> None:
        self.dictionary = dictionary
        """A user's terms, which `annotate` looks up before the bundled ones."""
        self._device = device
        self._packs = packs or {}
        self._drafter: Drafter | None = None
        self._extractors: dict[Job, Extractor] = {}

    def unloaded(self, device: str) -> Readroom:
        """Return an instance with the same packs and dictionary and no model loaded, as for another process."""
        return Readroom(device, self._packs, self.dictionary)

    def unload(self) -> None:
        """Free the memory of the loaded models. Each loads again when it is next used."""
        self._drafter, self._extractors = None, {}

    def pack(self, job: Job) -> Pack:
        """Return the model pack that a job uses."""
        return Pack.open(job, self._packs.get(job))

    def device(self, job: Job) -> str:
        """Name the device that the job's model really runs on, loading the model if need be."""
        return self.drafter().device if job == Job.DRAFT else self.extractor(job).device

    def draft(
        self,
        study: Study,
        choices: Mapping[str, Choice | str] | None = None,
        pixels: Sequence[NDArray[np.uint8]] | None = None,
        anyway: bool = False,
    ) -> Draft:
        """Read a study's films and draft its report. `choices` maps findings to states.

        Pass `pixels` if `read_study_pixels` has been called already. A study that does not look like a chest
        radiograph raises an `InputError` with the code `not_a_chest`, unless it is read `anyway`.
        """
        reading = self.drafter().read(study, pixels or read_study_pixels(study), anyway)
        return self.drafter().write(reading, choices or {})

    def blank_draft(self, study: Study) -> Draft:
        """Start a report that is to be written by hand, without reading the films."""
        from readroom.chest.writer import blank_draft

        return blank_draft(study)

    def redraft(self, draft: Draft, choices: Mapping[str, Choice | str]) -> Draft:
        """Write again with other choices, without reading the films again."""
        return self.drafter().write(draft.reading, choices)

    def topic_graph(self, draft: Draft) -> TopicGraph:
        """Return the graph of the findings that are related to those of a draft."""
        return self.drafter().topic_graph(draft)

    def audit(
        self, report: Document | str, progress: Progress = no_progress, guidelines: Guidelines | None = None
    ) -> Audit:
        """Read an echo report, and check it against the guidelines."""
        from readroom.echo.auditor import audit_graph

        return audit_graph(self.extract(Job.AUDIT, [report], progress)[0], guidelines)

    def annotate(self, text: Document | str, progress: Progress = no_progress) -> Document:
        """Find the entities and relations in a Japanese text."""
        return self.extract(Job.ANNOTATE, [text], progress)[0]

    def compare(
        self,
        reference: Document | str,
        candidate: Document | str,
        progress: Progress = no_progress,
        guidelines: Guidelines | None = None,
        weights: str = PAPER,
    ) -> Comparison:
        """Compare an echo report with a reference. `weights` says whose EchoGraph F1 uses: `paper` or `code`."""
        from readroom.echo.comparison import compare_graphs

        wanted, given = self.extract(Job.AUDIT, [reference, candidate], progress)
        return compare_graphs(wanted, given, guidelines, weights)

    def extract(self, job: Job, texts: Sequence[Document | str], progress: Progress = no_progress) -> list[Document]:
        """Return the graphs of many texts, which is quicker than one at a time. `audit_graph` audits an echo graph."""
        documents = [plain_document("text", text) if isinstance(text, str) else text for text in texts]
        if job == Job.AUDIT and any(japanese_share(document.text) > TOO_JAPANESE_TO_AUDIT for document in documents):
            raise InputError(
                "The text is not English. Audit reads English echo reports; Annotate reads Japanese.",
                code="wrong_input",
            )
        graphs = self.extractor(job).extract_each(documents, progress)
        if job != Job.AUDIT:
            from readroom.japanese.annotator import finish_annotations

            return [finish_annotations(graph, self.dictionary) for graph in graphs]
        from readroom.echo.missed_entities import add_missed_entities

        return list(map(add_missed_entities, graphs))

    def drafter(self) -> Drafter:
        from readroom.chest.drafter import Drafter

        self._drafter = self._drafter or Drafter(self.pack(Job.DRAFT), self._device)
        return self._drafter

    def extractor(self, job: Job) -> Extractor:
        from readroom.extraction.extractor import Extractor

        if job not in self._extractors:
            self._extractors[job] = Extractor.load(self.pack(job), self._device)
        return self._extractors[job]


def suggest_job(source: Study | Document) -> Job:
    """Choose the job that suits an input, by its kind, its label scheme and its language."""
    if isinstance(source, Study):
        return Job.DRAFT
    if source.own_scheme and source.own_scheme.by_name.keys().isdisjoint(LABEL_SETS[Job.AUDIT].by_name):
        return Job.ANNOTATE
    return Job.ANNOTATE if japanese_share(source.text) >= JAPANESE_FROM else Job.AUDIT


def read_study_pixels(study: Study) -> list[NDArray[np.uint8]]:
    return [image.greys for image in read_study_images(study)]
