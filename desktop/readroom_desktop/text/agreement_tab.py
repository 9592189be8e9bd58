"""Agreement between two annotators, and the way in to adjudication."""

from dataclasses import replace
from itertools import combinations
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from readroom.document import Document
from readroom.editing.adjudication import ANNOTATORS
from readroom.editing.agreement import Pair, Pairing, agreement, gold_draft, pair_documents
from readroom.formats.source import with_details
from readroom.handoff.privacy import is_pseudonym
from readroom.job import Progress
from readroom.jobs.japanese import GOLD
from readroom.workspace.origins import with_patient_of
from readroom_desktop import clipboard
from readroom_desktop.text.corpus import Corpus
from readroom_desktop.text.tables import Rows, choice_box, figure, measure_titles, offer, table_of
from readroom_desktop.text.wording import label_title, term_title
from readroom_desktop.translation import tr
from readroom_desktop.widgets import button, column, label, row


def _gold_id(version: Document) -> str:
    return f"{version.id} (gold)"


class AgreementTab(QWidget):
    """How far two people's versions of the same texts agree, label by label."""

    chosen = Signal(int, str)
    """The key of the gold draft to start with, and no entity's id."""

    def __init__(self, corpus: Corpus) -> None:
        super().__init__()
        self._corpus, self._pairing, self._has_chosen = corpus, Pairing([], [], []), False
        self.first, self.second, self.summary = choice_box("A", 280), choice_box("B", 280), label(wrap=True)
        for box in (self.first, self.second):
            box.activated.connect(self._choose)
        self.rows = Rows((tr("Measure"), tr("Label"), "A", "B", "F1", ""), right=[2, 3, 4])
        self.draft = button(tr("Adjudicate"), self._adjudicate, "primary")
        self.copy = button(tr("Copy"), self._copy)
        hint = label(tr("Each text gets a gold version, in which one key settles each disagreement."), "muted")
        choices = row(label("A"), self.first, label("B"), self.second, None)
        table = table_of(self.rows, tr("Agreement"), (160, 220, 80, 80, 80))
        self.setLayout(column(choices, self.summary, table, row(hint, None, self.copy, self.draft), margin=10))

    def refresh(self) -> None:
        versions = self._corpus.versions
        for box, usual in zip((self.first, self.second), self._likeliest_pair(), strict=True):
            if not self._has_chosen:
                box.clear()
            offer(box, versions, usual)
        self._compare()

    def _likeliest_pair(self) -> tuple[int, int]:
        """Return the places of the two annotators who have most texts in common."""
        texts: dict[str, set[str]] = {name: set() for name in self._corpus.versions}
        for text in self._corpus.texts:
            if text.version and text.version != GOLD:
                texts[text.version].add(text.document.text)
        sets = list(texts.values())
        pairs = combinations(range(len(sets)), 2)
        return max(pairs, key=lambda pair: len(sets[pair[0]] & sets[pair[1]]), default=(0, 1))

    def _choose(self) -> None:
        self._has_chosen = True
        self._compare()

    def _adjudicate(self) -> None:
        """A text that has its gold version already keeps it, so adjudication can stop and go on."""
        corpus, pairs = self._corpus, self._pairing.pairs
        names = dict(zip(ANNOTATORS.values(), (self.first.currentText(), self.second.currentText()), strict=True))
        begun = {(text.document.id, text.document.text) for text in corpus.texts if text.version == GOLD}
        wanted = [
            pair for pair in pairs if begun.isdisjoint((_gold_id(one), other.text) for one in pair for other in pair)
        ]

        def go_on() -> None:
            if first := next((text for text in corpus.texts if text.version == GOLD and not text.is_signed), None):
                self.chosen.emit(first.key, "")

        def draft(pair: Pair) -> Document:
            named = min(pair, key=lambda one: is_pseudonym(one.id))
            return with_details(with_patient_of(replace(gold_draft(*pair), id=_gold_id(named)), pair), names)

        corpus.add(map(draft, wanted), go_on)

    def _copy(self) -> None:
        table = [self.rows.headers, *map(self.rows.cells, range(self.rows.count))]
        clipboard.copy(clipboard.for_spreadsheet([[self.summary.text()], *(cells[:-1] for cells in table)]))

    def _compare(self) -> None:
        names, texts = (self.first.currentData(), self.second.currentData()), self._corpus.texts

        def compare(_: Progress) -> tuple[Pairing, dict[str, Any]]:
            first, second = ([text.document for text in texts if text.version == name] for name in names)
            pairing = pair_documents(first, second if names[0] != names[1] else [])
            return pairing, agreement(pairing.pairs)

        self.draft.setEnabled(False)
        self._corpus.compute(compare, self._show)

    def _show(self, found: tuple[Pairing, dict[str, Any]]) -> None:
        self._pairing, totals = pairing, _ = found
        scheme = self._corpus.scheme

        def named(measure: str, name: str) -> str:
            title = term_title(name) if measure == "relations" else label_title(scheme, name)
            return title if measure == "relations" or title == name else f"{title} ({name})"

        measures = list(zip(("entities", "modality", "relations"), measure_titles(), strict=True))
        lines = [(title, tr("All"), totals[measure]) for measure, title in measures]
        lines += [
            (title, named(measure, name), counts)
            for measure, title in measures
            for name, counts in totals[measure]["labels"].items()
        ]
        cells = [(*words, str(one["a"]), str(one["b"]), figure(one["f1"]), "") for *words, one in lines]
        self.rows.fill(cells if pairing.pairs else [])
        for one in (self.copy, self.draft):
            one.setEnabled(bool(pairing.pairs))
        counts = tr("Texts that both annotated: {count:,}. Only A: {a:,}. Only B: {b:,}. Kappa on modality: {kappa}.")
        summary = counts.format(
            count=len(pairing.pairs),
            a=len(pairing.only_first),
            b=len(pairing.only_second),
            kappa=figure(totals["modality"]["kappa"]),
        )
        none = tr("These two have no text in common. Open the other annotator's export, which is kept beside yours.")
        self.summary.setText(summary if pairing.pairs else none)
