"""An item that the user has open: what the workspace holds of it, and what has happened to it since."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from readroom.chest.qualifiers import Choice
from readroom.chest.working_report import WorkingReport
from readroom.echo.comparison import Comparison
from readroom.intake.display import DisplayImage
from readroom.intake.inputs import Input
from readroom.review import Review
from readroom.study import Film, Study
from readroom.workspace.records import Item, Row, Work
from readroom.workspace.worklist import Successors


class ItemState(Enum):
    """Where an open item stands. What the window lets the user do to it follows from this."""

    NO_JOB = auto()
    """It is a file that could not be read, or an earlier report that is kept as a prior."""
    WAITING = auto()
    """The model has yet to give its first result."""
    STOPPED = auto()
    """The model failed, refused it or was cancelled before it gave one."""
    EDITABLE = auto()
    REWRITING = auto()
    """The user has made choices that the draft does not reflect yet."""
    REPLACING = auto()
    """Its work is about to be signed or replaced, so an edit would be lost."""
    SIGNED = auto()


@dataclass(eq=False)
class OpenItem:
    """An item on the screen, or one that has left it with work still to do."""

    item: Item
    """As it was last read or saved. Its audit, decisions and review are those to show."""
    work: Work | None = None
    """As it stands on the screen."""
    indication: str | None = None
    """As the user has typed it, if they have."""
    is_typing_indication: bool = False
    is_dirty: bool = False
    """Whether it has changes that have not been handed to the write queue."""
    is_being_replaced: bool = False
    pending_choices: dict[str, Choice | None] = field(default_factory=dict)
    wants_topics: bool = False
    stop_cause: str = ""
    """Why the model has stopped working on it, until the user tries again."""

    images: list[DisplayImage | None] = field(default_factory=list)
    """Only the current item has them, since each can be tens of megabytes. None is an unreadable film."""
    films_read: tuple[Film, ...] | None = None
    """The films that `images`, or `image_errors`, are of."""
    image_errors: Sequence[str] = ()
    successors: Successors = field(default_factory=Successors)
    reference: Item | None = None
    comparison: Comparison | None = None

    @classmethod
    def of(cls, item: Item, successors: Successors) -> "OpenItem":
        return cls(item, copy_of(item.work), successors=successors)

    @property
    def key(self) -> int:
        return self.item.key

    @property
    def row(self) -> Row:
        return self.item.row

    @property
    def state(self) -> ItemState:
        if self.row.job is None:
            return ItemState.NO_JOB
        if self.is_being_replaced:
            return ItemState.REPLACING
        if self.work is None:
            return ItemState.STOPPED if self.stop_cause or self.row.error else ItemState.WAITING
        if self.pending_choices:
            return ItemState.REWRITING
        return ItemState.SIGNED if self.item.is_locked else ItemState.EDITABLE

    @property
    def is_editable(self) -> bool:
        """Whether an edit would be taken. Where the model has stopped, a person can still annotate by hand."""
        return self.state not in (ItemState.NO_JOB, ItemState.WAITING, ItemState.REPLACING, ItemState.SIGNED)

    @property
    def is_settled(self) -> bool:
        """Whether it has a result that is not about to change, and so can be signed or handed on."""
        return self.state in (ItemState.EDITABLE, ItemState.SIGNED)

    @property
    def source(self) -> Input:
        source = self.item.source
        if isinstance(source, Study) and self.indication is not None:
            return replace(source, indication=self.indication)
        return source

    @property
    def report(self) -> WorkingReport | None:
        return self.work if isinstance(self.work, WorkingReport) else None

    @property
    def lacks_images(self) -> bool:
        return isinstance(self.item.source, Study) and self.films_read != self.item.source.films

    @property
    def review(self) -> Review | None:
        return self.item.review

    def snapshot(self) -> Item:
        """The item as it is on the screen, for another thread."""
        audit = self.item.audit if is_same_work(self.work, self.item.work) else None
        return replace(self.item, source=self.source, work=copy_of(self.work), audit=audit)


def copy_of(work: Work | None) -> Work | None:
    """The page changes a report in place. A document never changes."""
    return deepcopy(work) if isinstance(work, WorkingReport) else work


def is_same_work(one: Work | None, other: Work | None) -> bool:
    if isinstance(one, WorkingReport) and isinstance(other, WorkingReport):
        return (one.sections, one.choices) == (other.sections, other.choices)
    return one == other
