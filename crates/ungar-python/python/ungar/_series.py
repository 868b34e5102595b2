"""Counting sequences, and guessing their formulas."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _core
from ._arguments import integer, items, text, whole
from ._limits import Limits, Meter, start

if TYPE_CHECKING:
    from typing_extensions import Unpack

# About what a term takes beside its digits, in Python and in the library.
TERM_BYTES = 100


def series(name: str, last_n: int, **limits: Unpack[Limits]) -> list[int]:
    """Returns a(0), a(1), …, a(`last_n`) for a sequence of ``ungar series``, such as ``"young"``.

    >>> series("tamari", 8)[1:]
    [1, 1, 2, 4, 9, 20, 48, 115]
    """
    return _core.series(text(name, "the name"), whole(last_n, "last_n"), start(limits))


def avoiders(patterns: str | Iterable[str], last_n: int, **limits: Unpack[Limits]) -> list[int]:
    """Counts the permutations of 0, 1, …, `last_n` letters that consecutively avoid the patterns.

    >>> avoiders(["132", "231"], 5)
    [1, 1, 2, 4, 8, 16]
    """
    if not isinstance(patterns, str):
        each = items(patterns, "patterns", "a string or a list of strings")
        patterns = ",".join(text(pattern, "each pattern") for pattern in each)
    return _core.avoiders(patterns, whole(last_n, "last_n"), start(limits))


@dataclass(frozen=True)
class Guess:
    """A `formula` that fits the terms of a sequence, and is **not proved**.

    In an equation, y is the series a(0) + a(1)z + a(2)z² + …. The evidence is `spare_equations`:
    how many more equations hold than it took to determine the formula.
    """

    formula: str
    spare_equations: int
    _question: tuple[tuple[int, ...], int, bool] = field(repr=False)

    def next_terms(self, count: int = 5, **limits: Unpack[Limits]) -> list[int]:
        """Returns the terms after those given, if the guess is right."""
        found = _core.guess(*self._question, whole(count, "count"), start(limits))
        assert found is not None
        return found[2]

    def __str__(self) -> str:
        return self.formula


def guess(
    terms: Iterable[int], *, first_n: int = 0, algebraic: bool = False, **limits: Unpack[Limits]
) -> Guess | None:
    """Guesses a formula from a(`first_n`), a(`first_n` + 1), …, or returns None if none fits.

    It tries a rational generating function, an algebraic one, and then, unless `algebraic` is set,
    a linear recurrence with polynomial coefficients.

    >>> guess([1, 1, 2, 3, 5, 8, 13, 21, 34, 55]).next_terms(2)
    [89, 144]
    """
    job, given = start(limits), []
    with Meter(job, "terms read") as meter:
        for term in items(terms, "terms", "a list of integers"):
            given.append(integer(term, "each term"))
            meter.add(TERM_BYTES + given[-1].bit_length() // 4, 1)
    question = tuple(given), whole(first_n, "first_n"), bool(algebraic)
    found = _core.guess(*question, 0, job)
    return None if found is None else Guess(found[0], found[1], question)
