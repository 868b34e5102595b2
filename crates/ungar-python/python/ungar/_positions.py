"""Positions of the lattices and rulesets that have names: from the caller's objects to their text.

Each notation takes the types that have one meaning in it. Any other type is refused.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from . import _core, _kinds
from ._arguments import shown, whole, wrong_type
from ._errors import InputError
from ._kinds import is_a, is_list, is_set, members

T = TypeVar("T")

BINARY_TREE = "sage.combinat.binary_tree.BinaryTree"
COMPOSITION = "sage.combinat.composition.Composition"
DYCK_WORD = "sage.combinat.dyck_word.DyckWord"
NU_DYCK_WORD = "sage.combinat.nu_dyck_word.NuDyckWord"
PARTITION = "sage.combinat.partition.Partition"
PERMUTATION = "sage.combinat.permutation.Permutation"
PLANE_PARTITION = "sage.combinat.plane_partition.PlanePartition"
POSET_ELEMENT = "sage.combinat.posets.elements.PosetElement"
SET_PARTITION = "sage.combinat.set_partition.SetPartition"
SKEW_PARTITION = "sage.combinat.skew_partition.SkewPartition"
WORD = "sage.combinat.words.finite_word.FiniteWord_class"


def read(name: str, position: Any, parse: Callable[[str], T]) -> T:
    """Writes a `position` of the game called `name`, and returns what `parse` makes of the text."""
    if isinstance(position, str):
        return parse(position)
    text = _text(name, position)
    try:
        return parse(text)
    except InputError as error:
        if "column" in str(error):
            error.args = (f"the position {shown(position)} is written {shown(text)}: {error}",)
        raise


def bare(x: Any) -> Any:
    """Takes off the wrapper in which a SageMath poset that is no facade keeps an element."""
    return x.element if is_a(x, POSET_ELEMENT) else x


def _text(name: str, position: Any) -> str:
    x, (family, _, size) = bare(position), name.partition(":")
    if isinstance(x, str):
        return x
    if (
        hasattr(x, "__index__")
        and not hasattr(x, "__iter__")
        or is_a(x, _kinds.ARRAY)
        and not x.ndim
    ):
        return _number(x, "a position")
    if is_a(x, _kinds.SERIES) and _kinds.has_default_index(x):
        x = x.tolist()
    is_coxeter = family == "cambrian" or family == "weak" and size[:1].isalpha()
    write, expected = COXETER if is_coxeter else NOTATIONS.get(family, NUMBERS)
    text = write(x, size)
    if text is None:
        raise wrong_type(f"a position of {family}", f"a string, or {expected}", position)
    return text


def _number(x: object, what: str = "each entry of a position") -> str:
    if isinstance(x, bool):
        raise wrong_type(what, "an integer", x)
    return str(whole(x, what))


def _each(x: Any) -> Iterator[Any]:
    """Lists an object whose type has been accepted."""
    return members(x, "a position", "a list") if is_list(x) else iter(x)


def _joined(x: Any, separator: str = ",") -> str:
    return separator.join(map(_number, _each(x))) or "-"


def _braced(x: Any) -> str:
    """Writes a list so that one entry, such as 12, cannot be taken for the digits 1 and 2."""
    return "{" + ",".join(map(_number, _each(x))) + "}"


def _is_group(x: Any) -> bool:
    return is_list(x) or is_set(x)


def _holds(x: Any, kind: Callable[[Any], bool]) -> bool:
    return _is_group(x) and all(map(kind, _each(x)))


def _numbers(x: Any, size: str) -> str | None:
    return _joined(x) if is_list(x) or is_a(x, COMPOSITION) else None


def _cells(x: Any, size: str) -> str | None:
    return _joined(x) if _is_group(x) else None


def _coins(x: Any, size: str) -> str | None:
    if size.partition("=")[2].strip().startswith("asm"):
        return _triples(x, size) and (",".join(_joined(coin, ".") for coin in _each(x)) or "-")
    return _cells(x, size)


def _triples(x: Any, size: str) -> str | None:
    if not _holds(x, is_list):
        return None
    return "{" + ", ".join(_joined(triple, ".") for triple in _each(x)) + "}"


def _strips(x: Any, size: str) -> str | None:
    if is_list(x) and len(x) and _holds(x, _is_group):
        return "|".join(map(_joined, _each(x)))
    return _cells(x, size)


def _partition(x: Any, size: str) -> str | None:
    return _joined(x) if is_list(x) or is_a(x, PARTITION) else None


def _skew(x: Any, size: str) -> str | None:
    is_pair = is_list(x) and len(x) == 2 and _holds(x, lambda y: is_list(y) or is_a(y, PARTITION))
    if is_pair or is_a(x, SKEW_PARTITION):
        return "/".join(map(_joined, _each(x)))
    return _partition(x, size)


def _plane_partition(x: Any, size: str) -> str | None:
    if is_a(x, PLANE_PARTITION) or is_list(x) and _holds(x, is_list):
        return ";".join(map(_joined, _each(x))) or "-"
    return _joined(x) if is_list(x) else None


def _set_partition(x: Any, size: str) -> str | None:
    if is_a(x, SET_PARTITION) or _holds(x, _is_group):
        return "|".join(map(_braced, _each(x))) or "-"
    return None


def _fibonacci_word(x: Any, size: str) -> str | None:
    if is_a(x, WORD):
        x = [int(letter) if letter in ("1", "2") else letter for letter in x]
    elif not is_list(x) and not is_a(x, COMPOSITION):
        return None
    return _joined([whole(letter, "each letter", 1, 2) for letter in _each(x)], "")


def _path(x: Any, size: str) -> str | None:
    return "".join("EN"[step] for step in x) if is_a(x, DYCK_WORD, NU_DYCK_WORD) else None


def _roots(x: Any, size: str) -> str | None:
    if not _holds(x, is_list):
        return None
    digits = ([whole(c, "each coefficient", 0, 9) for c in _each(root)] for root in _each(x))
    return ",".join(_joined(root, "") for root in digits) or "-"


def _permutation(x: Any, size: str) -> str | None:
    if is_list(x) or is_a(x, PERMUTATION):
        return _braced(x)
    if is_a(x, "sage.groups.perm_gps.permgroup_element.SymmetricGroupElement"):
        raise InputError(
            "SymmetricGroup multiplies from left to right, so its weak order is not that of "
            "one-line notation; give Permutation(g) or Permutation(g.inverse())"
        )
    if not _is_in_coxeter_group(x):
        return None
    rank = len(x.parent().index_set())
    letters = list(range(1, rank + 2))
    for s in _reduced_word(x, f"A{rank}"):
        letters[s - 1], letters[s] = letters[s], letters[s - 1]
    return _braced(letters)


def _tamari(x: Any, size: str) -> str | None:
    if is_a(x, DYCK_WORD):
        x = x.to_binary_tree_tamari()
    return _permutation(x.to_312_avoiding_permutation() if is_a(x, BINARY_TREE) else x, size)


def _coxeter(x: Any, size: str) -> str | None:
    kind = size.partition(":")[0]
    if is_a(x, PERMUTATION):
        orders = [
            [{0: 1, 1: 3}.get(abs(i - j), 2) for j in range(1, len(x))] for i in range(1, len(x))
        ]
        return _braced(_renumbered(x, kind, list(range(1, len(x))), orders))
    if _is_in_coxeter_group(x):
        return _braced(_reduced_word(x, kind))
    return _braced(x) if is_list(x) else None


def _is_in_coxeter_group(x: Any) -> bool:
    groups = "sage.categories.coxeter_groups.CoxeterGroups"
    return is_a(x, "sage.structure.element.Element") and _kinds.is_in_category(x.parent(), groups)


def _reduced_word(x: Any, kind: str) -> list[int]:
    """Returns a reduced word, in our numbering, for an element of one of SageMath's groups."""
    matrix = x.parent().coxeter_matrix()
    nodes = list(matrix.index_set())
    # SageMath writes an infinite order as a negative number.
    orders = [[max(int(matrix[s, t]), 0) for t in nodes] for s in nodes]
    return _renumbered(x, kind, nodes, orders)


def _renumbered(x: Any, kind: str, nodes: list[Any], orders: list[list[int]]) -> list[int]:
    rows = _core.coxeter_nodes(kind, orders)
    if rows is None:
        raise InputError(f"{shown(x)} is in {x.parent()}, which is not of type {kind}")
    ours = {nodes[row]: s for s, row in enumerate(rows, 1)}
    return [ours[node] for node in x.reduced_word()]


# How an object is written, given what follows the colon in the name; and what may be given.
Notation = tuple[Callable[[Any, str], str | None], str]

NUMBERS: Notation = _numbers, "an integer, or integers in a list"
COXETER: Notation = _coxeter, "a reduced word in a list, or an element of a Coxeter group"
NOTATIONS: dict[str, Notation] = {
    family: (write, expected)
    for families, write, expected in [
        ("weak", _permutation, "a permutation"),
        ("tamari", _tamari, "a permutation, a DyckWord or a BinaryTree"),
        ("young shifted dominance chomp", _partition, "a partition"),
        ("skew rectangle", _skew, "a partition or a skew partition"),
        ("young-fibonacci", _fibonacci_word, "1s and 2s in a list"),
        ("box", _plane_partition, "a plane partition, by rows"),
        ("roots", _roots, "roots, each as a list of coefficients"),
        ("boolean welter saturated-welter", _cells, "integers in a list or a set"),
        ("set-partitions noncrossing", _set_partition, "blocks, each a list or a set"),
        ("m-tamari nu-tamari", _path, "a DyckWord or a NuDyckWord"),
        ("asm", _triples, "triples in a list or a set"),
        ("coin-ideal coin-ruler", _coins, "coins in a list or a set"),
        ("saturated-welter-sum star-silver-dollar star-nim", _strips, "a list of strips"),
    ]
    for family in families.split()
}
