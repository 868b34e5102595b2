"""What kind of thing an object is, by its type, without importing the package that defines it."""

import sys
from array import array
from collections import UserString
from collections.abc import Iterator, Sequence, Set, ValuesView
from typing import Any

from ._arguments import wrong_type

ARRAY = "numpy.ndarray"
FRAME = "pandas.DataFrame"
SERIES = "pandas.Series"
SAGE_MATRIX = "sage.matrix.matrix0.Matrix"


def is_a(value: object, *types: str) -> bool:
    """Returns whether `value` is of one of the `types`, each given by its module and its name."""
    for each in types:
        module, _, name = each.rpartition(".")
        kind = getattr(sys.modules.get(module), name, None)
        if isinstance(kind, type) and isinstance(value, kind):
            return True
    return False


def is_list(value: Any) -> bool:
    """Returns whether `value` is items in an order, and nothing more. Text is not."""
    if isinstance(value, str | bytes | bytearray | memoryview | UserString):
        return False
    if isinstance(value, Sequence | ValuesView | array):
        return True
    if is_a(value, ARRAY):
        return bool(value.ndim)
    return is_a(
        value,
        "pandas.Index",
        "pandas.api.extensions.ExtensionArray",
        "sage.modules.free_module_element.FreeModuleElement",
        "sage.combinat.integer_vector.IntegerVector",
    )


def is_set(value: object) -> bool:
    """Returns whether `value` is items in no order."""
    return isinstance(value, Set) or is_a(
        value,
        "sage.sets.set.Set_object_enumerated",
        "sage.sets.finite_enumerated_set.FiniteEnumeratedSet",
    )


def is_collection(value: object) -> bool:
    """Returns whether `value` is a list, a set, or an iterator such as a generator."""
    return is_list(value) or isinstance(value, Iterator) or is_set(value)


def members(value: Any, what: str, expected: str) -> Iterator[Any]:
    """Lists a collection, with Python's own numbers for those in an array. Refuses all else."""
    if not is_collection(value):
        raise wrong_type(what, expected, value)
    return iter(value.tolist() if is_a(value, ARRAY) else value)


def is_missing(value: Any) -> bool:
    """Returns whether `value` is None, a NaN of any type, or pandas' NA or NaT."""
    if isinstance(value, int | str | tuple | frozenset):
        return False
    if value is None or is_a(value, "pandas.api.typing.NAType", "pandas.api.typing.NaTType"):
        return True
    is_number = isinstance(value, float | complex) or is_a(
        value,
        "decimal.Decimal",
        "numpy.generic",
        "sage.rings.real_mpfr.RealNumber",
        "sage.rings.real_double.RealDoubleElement",
    )
    return is_number and str(value).lower().strip("(-").startswith(("nan", "snan", "nat"))


def has_default_index(table: Any) -> bool:
    """Returns whether the rows of a Series or a DataFrame are only numbered, 0, 1, 2, …."""
    return table.index.name is None and table.index.tolist() == list(range(len(table)))
