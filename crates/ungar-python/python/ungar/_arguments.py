"""Checks on arguments, which also take SageMath's and NumPy's numbers."""

import operator
import os
import reprlib
from collections.abc import Iterator, Mapping, Set, Sized
from typing import Any, cast

from ._errors import InputError, InputTypeError

FilePath = str | os.PathLike[str]


def shown(value: object) -> str:
    """Returns a short text for a message, even if the value's own `repr` fails."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return f"a very long {type(value).__name__}"


def wrong_type(what: str, expected: str, value: object) -> InputTypeError:
    return InputTypeError(f"{what} must be {expected}, not {type(value).__name__} ({shown(value)})")


def text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(what, "a string", value)
    return value


def file_path(value: object) -> FilePath:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type("the path", "a string or a Path", value)
    return value


def integer(value: Any, what: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise wrong_type(what, "an integer", value) from None


def whole(value: object, what: str, least: int = 0, most: int = 2**64 - 1) -> int:
    number = integer(value, what)
    if not least <= number <= most:
        raise InputError(f"{what} must be from {least} to {most}, not {shown(number)}")
    return number


def items(value: Any, what: str, expected: str) -> Iterator[Any]:
    """Returns an iterator over `value`, unless that would split a text into its letters."""
    if isinstance(value, str | bytes | bytearray):
        raise wrong_type(what, expected, value)
    try:
        return cast("Iterator[Any]", iter(value))
    except TypeError as error:
        raise wrong_type(what, expected, value) from error


def notation(position: object) -> str:
    """Writes a position of a lattice or a ruleset that has a name."""
    if isinstance(position, str):
        return position
    if hasattr(position, "__index__") and not isinstance(position, Sized):
        return str(whole(position, "a position"))
    expected = "a string, an integer, or integers in a list or a set"
    if isinstance(position, Mapping) or not isinstance(position, Sized):
        raise wrong_type("a position", expected, position)
    parts = items(position, "a position", expected)
    numbers = ",".join([str(whole(part, "each entry of a position")) for part in parts])
    return f"{{{numbers}}}" if isinstance(position, Set) else numbers or "-"
