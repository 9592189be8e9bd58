"""Failures whose message is written for the user: one line, naming the cause."""

from traceback import extract_tb


class ReadroomError(Exception):
    """Base of every failure that Readroom expects and explains."""


class InputError(ReadroomError):
    """A file, text or study cannot be used."""


class PackError(ReadroomError):
    """A model pack is missing, damaged, or of the wrong kind."""


class DeviceError(ReadroomError):
    """The requested device cannot run the model."""


def explain(error: Exception) -> str:
    """One line for the user. An unforeseen error's own message could quote patient data, so it is left out."""
    if isinstance(error, ReadroomError):
        return str(error)
    places = [f" in {frame.name}, line {frame.lineno}" for frame in extract_tb(error.__traceback__)]
    return f"Readroom failed unexpectedly ({type(error).__name__}{''.join(places[-1:])})."
