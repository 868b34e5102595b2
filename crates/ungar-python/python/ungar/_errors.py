"""The exceptions. The compiled module raises these too."""

from collections.abc import Iterable
from typing import Any


class Error(Exception):
    """The base of all this package's exceptions. A failed read or write is an `OSError`."""

    __module__ = "ungar"


class InputError(Error, ValueError):
    """An argument, or the content of a file, is at fault."""

    __module__ = "ungar"


class InputTypeError(InputError, TypeError):
    """An argument is of the wrong type."""

    __module__ = "ungar"


class NotALatticeError(InputError):
    """The order is empty, has a cycle, or lacks a meet.

    `elements` holds the cycle, or two elements that have no meet.
    """

    __module__ = "ungar"

    def __init__(self, message: str, elements: Iterable[Any] = ()) -> None:
        super().__init__(message)
        self.elements = tuple(elements)


class LimitError(Error):
    """The input is sound, but the job is beyond a limit.

    `winner` is ``"Atniss"`` if that was proved and only her move was still to find, or else None.
    """

    __module__ = "ungar"

    def __init__(self, message: str, winner: str | None = None) -> None:
        super().__init__(message)
        self.winner = winner


class MemoryLimitError(LimitError, MemoryError):
    """The job needs more than its `memory`."""

    __module__ = "ungar"

    # Dask unpickles an exception by its `__new__`, and that of `MemoryError` refuses this class.
    def __new__(cls, *args: Any, **keywords: Any) -> "MemoryLimitError":
        return Exception.__new__(cls, *args)


class TimeLimitError(LimitError, TimeoutError):
    """The job ran past its `timeout`."""

    __module__ = "ungar"
