"""The caller's elements, numbered and labelled, with the pairs that order them."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ._arguments import shown, wrong_type
from ._core import Job
from ._errors import InputError
from ._kinds import is_missing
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
        number = self.numbers.setdefault(hashable(x), len(self.relation.elements))
        if number == len(self.relation.elements):
            if is_missing(x):
                raise InputError(f"{shown(x)} cannot be an element: it stands for a missing value")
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


def listed(elements: Iterable[Any], pairs: Iterable[Any], job: Job) -> Relation:
    """Numbers the `elements`, and then any others in the `pairs`."""
    with Meter(job, "elements listed") as meter:
        listing = Listing(meter)
        for x in elements:
            listing.number(x)
        for lower, upper in pairs:
            listing.join(listing.number(lower), listing.number(upper))
    return listing.relation


def labelled(elements: Iterable[Any], job: Job) -> dict[str, Any]:
    """Gives each element a short label of its own, for messages, pictures and files."""
    by_label: dict[str, Any] = {}
    with Meter(job, "elements labelled") as meter:
        for number, x in enumerate(elements):
            label = label_of(x)
            while label in by_label:
                label += f" #{number}"
            by_label[label] = x
            meter.add(0, 1)
    return by_label


def label_of(x: object) -> str:
    try:
        text = "{" + ", ".join(sorted(map(str, x))) + "}" if isinstance(x, frozenset) else str(x)
    except Exception:
        # No answer depends on a label, and a long integer refuses to be printed.
        text = type(x).__name__
    # A matrix goes on one line, and a lone surrogate cannot leave Python.
    return text[:LABEL_LENGTH].replace("\n", " ").encode(errors="replace").decode()
