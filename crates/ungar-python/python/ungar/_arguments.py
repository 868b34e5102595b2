"""Checks on arguments, which also take SageMath's and NumPy's numbers."""

import operator
import os
import reprlib
from typing import Any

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
