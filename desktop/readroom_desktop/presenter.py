"""What the window asks of each job's page."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QWidget

from readroom.workspace.records import Item
from readroom_desktop.session.open_item import OpenItem


class Presenter(ABC):
    """Connects one job's widgets to the session."""

    keys: Mapping[str, Mapping[str, str]] = {}
    """For the Help menu: what each of the page's keys does, in titled groups."""

    @abstractmethod
    def show(self, opened: OpenItem) -> QWidget:
        """Show an item, or a later state of the same one, and return the widget that holds it."""

    @abstractmethod
    def clear(self) -> None:
        """Let go of the last item and of any settings, since they have been erased or replaced."""

    @abstractmethod
    def focus_subject(self) -> None:
        """Give the keys to where work on an item starts, as when it has just been opened."""

    def focus_editor(self) -> None:
        """Give the keys to the place where the user works, as on Tab from the worklist."""
        self.focus_subject()

    def start_amending(self) -> None:
        """Take the keys once the item is unlocked. Some that were meant for the form before may still be coming."""
        self.focus_editor()

    def take_typing(self, text: str) -> bool:
        """Put in text that was typed with the keys elsewhere, and return whether the page had a place for it."""
        return False

    def note_dropped(self, text: str) -> None:  # noqa: B027
        """Note text that was typed and reached nothing."""

    def seek(self, search: str) -> None:  # noqa: B027
        """Show what the worklist was searched for."""

    def finish_typing(self) -> None:  # noqa: B027
        """Hand over what is typed in a line that the model must read."""

    def is_ready_to_sign(self, opened: OpenItem) -> bool:
        """Return whether signing may go on. If it may not, say why and go to what remains."""
        return True

    def accept_as_normal(self) -> bool:
        """Make the item's report the normal one, and return whether that could be done."""
        return False

    def questions(self, item: Item) -> Sequence[str]:
        """Return what the signer is asked about."""
        return item.rules.objections(item)

    def show_objection(self) -> None:  # noqa: B027
        """Go to the first problem that the user has just declined to overrule."""
