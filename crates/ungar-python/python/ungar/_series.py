"""Counting sequences, and guessing their formulas."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _core, _terms
from ._arguments import text, whole
from ._kinds import members
from ._limits import Limits, start

if TYPE_CHECKING:
    from typing_extensions import Unpack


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
        each = members(patterns, "patterns", "a string or a list of strings")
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
    terms: object, *, first_n: int | None = None, algebraic: bool = False, **limits: Unpack[Limits]
) -> Guess | None:
    """Guesses a formula from the `terms` of a sequence, or returns None if none fits.

    A list, an array or an iterator holds a(`first_n`), a(`first_n` + 1), …, by default from a(0).
    These have indices of their own, which may be negative and must have no gap: a mapping from n
    to a(n), a pandas Series, pairs (n, a(n)), and two columns. A `Census` stands for its `eeta`.

    It tries a rational generating function, an algebraic one, and then, unless `algebraic` is set,
    a linear recurrence with polynomial coefficients.

    >>> guess([1, 1, 2, 3, 5, 8, 13, 21, 34, 55]).next_terms(2)
    [89, 144]
    >>> guess({n: n * n for n in range(-1, 12)}).next_terms(2)
    [144, 169]
    """
    job = start(limits)
    first, given = _terms.indexed(terms, first_n, job)
    question = tuple(given), first, bool(algebraic)
    found = _core.guess(*question, 0, job)
    return None if found is None else Guess(found[0], found[1], question)
