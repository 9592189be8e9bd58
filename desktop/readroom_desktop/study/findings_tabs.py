"""The checklist, with the prior report and the knowledge graph on tabs behind it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from readroom.chest.draft import Draft
from readroom.chest.topic_graph import TopicGraph
from readroom_desktop import theme
from readroom_desktop.study.checklist_view import ChecklistView, Suggestions
from readroom_desktop.study.prior_view import Prior, PriorView
from readroom_desktop.study.topic_view import TopicView
from readroom_desktop.translation import tr
from readroom_desktop.widgets import column, label, panel


class FindingsTabs(QTabWidget):
    topics_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(documentMode=True)
        self.checklist, self.suggestions = ChecklistView(), Suggestions()
        self.prior, self.topics = PriorView(), TopicView()
        self._draft: Draft | None = None
        self._graphed: Draft | None = None
        self._checklist_scroller = _scroller(self.checklist)
        words = tr("Lines join topics that reports often mention together. Filled topics are active in this study.")
        legend = label(words, "muted", wrap=True)
        legend.setFont(theme.scaled_font(0.88))
        self.graph_tab = panel(column(_scroller(self.topics), legend, spacing=2))
        self.tabBar().setDrawBase(False)
        self.tabBar().setProperty("role", "quiet")
        self.addTab(panel(column(self._checklist_scroller, self.suggestions, spacing=3)), tr("Checklist"))
        self.addTab(self.prior, "")
        self.addTab(self.graph_tab, tr("Knowledge graph"))
        self.show_prior(None)
        self.currentChanged.connect(self._want_topics)

    def clear_study(self) -> None:
        self._draft = self._graphed = None
        self.topics.show_graph(TopicGraph((), ()))
        self._checklist_scroller.verticalScrollBar().setValue(0)

    def show_prior(self, prior: Prior | None) -> None:
        place = self.indexOf(self.prior)
        if not prior and self.currentIndex() == place:
            self.setCurrentIndex(0)
        self.prior.show_prior(prior)
        count = self.prior.list.count()
        title = tr("Prior: {count} found (F3)") if count else tr("Prior (F3)")
        self.setTabText(place, title.format(count=count) if prior else "")
        self.setTabVisible(place, bool(prior))

    def follow_draft(self, draft: Draft) -> None:
        self._draft = draft
        self._want_topics()

    def reveal(self, observation: str) -> None:
        if line := self.checklist.rows.get(observation):
            self._checklist_scroller.ensureWidgetVisible(line, 0, 0)

    def _want_topics(self) -> None:
        if self.currentWidget() is self.graph_tab and self._graphed is not self._draft:
            self._graphed = self._draft
            self.topics_wanted.emit()


def _scroller(content: QWidget) -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setMinimumHeight(40)
    made.setWidget(content)
    return made
