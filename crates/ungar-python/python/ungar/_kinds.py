"""What kind of thing an object is, by its type, without importing the package that defines it."""

import sys
from array import array
from collections import UserString
from collections.abc import Iterable, Iterator, Sequence, Set, ValuesView
from typing import Any

from ._arguments import wrong_type

ARRAY = "numpy.ndarray"
FRAME = "pandas.DataFrame"
SERIES = "pandas.Series"
SAGE_MATRIX = "sage.matrix.matrix0.Matrix"
# The commonest types, which no other package defines.
BUILT_IN = frozenset([int, str, float, list, tuple, set, frozenset, dict])


def _loaded(path: str) -> Any:
    """Returns a member of a module, or None if nobody has imported the module."""
    module, _, name = path.rpartition(".")
    return getattr(sys.modules.get(module), name, None)


def is_a(value: object, *types: str) -> bool:
    """Returns whether `value` is of one of the `types`, each given by its module and its name."""
    if type(value) in BUILT_IN:
        return False
    for each in types:
        kind = _loaded(each)
        if isinstance(kind, type) and isinstance(value, kind):
            return True
    return False


def is_list(value: Any) -> bool:
    """Returns whether `value` is items in an order, and nothing more. Text is not."""
    if type(value) in (list, tuple):
        return True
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


def is_iterator(value: object) -> bool:
    """SageMath's partitions and permutations have a `__next__` too, which is their successor."""
    return isinstance(value, Iterator) and iter(value) is value


def is_in_category(value: object, category: str) -> bool:
    """Returns whether `value` is in a category of SageMath, given by its module and its name."""
    make = _loaded(category)
    return make is not None and is_a(value, "sage.structure.parent.Parent") and value in make()


def is_collection(value: object) -> bool:
    """Returns whether `value` is a list, a set, or an iterator such as a generator."""
    listed = "sage.categories.finite_enumerated_sets.FiniteEnumeratedSets"
    return is_list(value) or is_iterator(value) or is_set(value) or is_in_category(value, listed)


def members(value: Any, what: str, expected: str) -> Iterator[Any]:
    """Lists a collection, with Python's own numbers for those in an array. Refuses all else."""
    if not is_collection(value):
        raise wrong_type(what, expected, value)
    items: Iterable[Any] = value.tolist() if is_a(value, ARRAY) else value
    return iter(items)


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
