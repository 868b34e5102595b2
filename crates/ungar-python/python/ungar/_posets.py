"""The caller's posets, as numbered elements with labels and pairs."""

import sys
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ._arguments import shown, wrong_type
from ._core import Job
from ._errors import InputError
from ._kinds import members as items
from ._limits import Meter

# About what an element and a pair take, in Python and in the library, beside the caller's object.
ELEMENT_BYTES = 500
PAIR_BYTES = 150
LABEL_LENGTH = 200


@dataclass
class Relation:
    """Distinct elements, and pairs (lower, upper) of their places in that list."""

    elements: list[Any]
    pairs: list[tuple[int, int]]


class Listing:
    """Numbers elements as they arrive, and stops an endless supply at the limits."""

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.relation = Relation([], [])
        self.numbers: dict[Any, int] = {}

    def number(self, x: object) -> int:
        if x is None:
            raise InputError("None cannot be an element")
        number = self.numbers.setdefault(hashable(x), len(self.relation.elements))
        if number == len(self.relation.elements):
            self.relation.elements.append(x)
            self.meter.add(ELEMENT_BYTES + sys.getsizeof(x, 0), 1)
        return number

    def join(self, lower: int, upper: int) -> None:
        self.relation.pairs.append((lower, upper))
        self.meter.add(PAIR_BYTES, 0)


def hashable(x: object) -> object:
    try:
        hash(x)
    except TypeError as error:
        raise wrong_type("an element", "hashable", x) from error
    return x


def from_object(source: Any, job: Job) -> Relation:
    """Lists a SageMath poset, a digraph of SageMath or NetworkX, a mapping, or pairs."""
    elements: Iterable[Any] = source
    pairs: Iterable[Any]
    if hasattr(source, "cover_relations_iterator"):
        pairs = source.cover_relations_iterator()
    elif hasattr(source, "is_directed"):
        if not source.is_directed():
            raise InputError("the graph must be directed, with edges from lower to upper")
        pairs = (edge[:2] for edge in source.edges())
    elif isinstance(source, Mapping):
        what = "each value of the mapping"
        pairs = ((x, y) for x in source for y in items(source[x], what, "a list of elements"))
    else:
        expected = "a name, a SageMath poset, a directed graph, a mapping or a list of pairs"
        elements, pairs = (), map(_pair, items(source, "a lattice", expected))
    with Meter(job, "elements listed") as meter:
        listing = Listing(meter)
        for x in elements:
            listing.number(x)
        for lower, upper in pairs:
            listing.join(listing.number(lower), listing.number(upper))
    return listing.relation


def _pair(pair: object) -> tuple[Any, ...]:
    what, expected = "each item of a list of pairs", "a pair (lower, upper)"
    if isinstance(pair, Set | Mapping):
        raise wrong_type(what, expected, pair)
    ends = tuple(islice(items(pair, what, expected), 3))
    if len(ends) != 2:
        raise InputError(f"{what} must be {expected}, not {shown(pair)}")
    return ends


def from_covers(top: object, lower_covers: Callable[[Any], Iterable[Any]], job: Job) -> Relation:
    """Lists all that `lower_covers` reaches from `top`."""
    if not callable(lower_covers):
        raise wrong_type("lower_covers", "a function", lower_covers)
    with Meter(job, "elements listed") as meter:
        listing = Listing(meter)
        listing.number(top)
        # The list grows as it is read.
        for upper, x in enumerate(listing.relation.elements):
            for y in items(lower_covers(x), "what lower_covers returns", "a list of elements"):
                listing.join(listing.number(y), upper)
    return listing.relation


def labelled(elements: Iterable[Any], job: Job) -> dict[str, Any]:
    """Gives each element a short label of its own, for messages, pictures and files."""
    by_label: dict[str, Any] = {}
    with Meter(job, "elements labelled") as meter:
        for number, x in enumerate(elements):
            label = _label(x)
            while label in by_label:
                label += f" #{number}"
            by_label[label] = x
            meter.add(0, 1)
    return by_label


def _label(x: object) -> str:
    try:
        text = "{" + ", ".join(sorted(map(str, x))) + "}" if isinstance(x, frozenset) else str(x)
    except Exception:
        # No answer depends on a label, and a long integer refuses to be printed.
        text = type(x).__name__
    # A matrix goes on one line, and a lone surrogate cannot leave Python.
    return text[:LABEL_LENGTH].replace("\n", " ").encode(errors="replace").decode()
