"""How a file's faults reach the user. Other libraries' warnings and errors quote patient data, so none is passed on."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from readroom.errors import InputError, Message

# Set once, because catch_warnings is not safe while films decode on several threads.
warnings.filterwarnings("ignore", module=r"pydicom|PIL|readroom\.intake")
for _library in ("pydicom", "hl7"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


class NothingToRead(InputError):
    """A sound file has no image or report in it. In a folder it is passed over."""


@contextmanager
def explaining(cause: str) -> Iterator[None]:
    """Turn any other library's failure into an `InputError` that gives the system's reason, or else `cause`."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in a Rust library is not an Exception.
        if isinstance(error, OSError) and error.strerror:
            code = "not_found" if isinstance(error, FileNotFoundError) else "unreadable_file"
            raise InputError("{reason}.", code=code, reason=error.strerror) from None
        raise InputError(cause, code="damaged_file") from None


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before the message of an `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(about(name, error.message), code=error.code) from error


def about(place: str, sentence: str) -> Message:
    """Return a sentence with the file or row that it is about."""
    return Message("{place}: {sentence}", place=place, sentence=sentence)
