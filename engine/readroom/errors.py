"""Failures whose message is written for the user: one line, naming the cause."""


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
    return str(error) if isinstance(error, ReadroomError) else f"Readroom failed unexpectedly ({type(error).__name__})."
