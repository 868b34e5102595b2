"""All the Eeta wins of a lattice, as a decision diagram."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import FilePath, file_path, whole
from ._census import Census, Statistic, by_function, numbered
from ._lattice import Lattice, _wrap, as_lattice
from ._limits import Limits, restoring, start
from ._solve import Solution, solution

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Table:
    """All the Eeta wins of `lattice`, found without visiting its elements one by one.

    There is a table for the weak orders of types A to D, for the order ideals of any poset (boxes,
    skew shapes, `Lattice.ideals` and so on), and for the elements `Lattice.below` one of theirs.
    It pickles with its diagrams, so nothing is solved twice.

    A weak order can keep its work in the file `checkpoint`, and goes on from what is there already.

    >>> table = Table("weak:8")
    >>> table.winner("12345678")
    'Eeta'
    >>> next(table.eeta_wins(rank=2))
    '1,2,3,4,5,7,8,6'
    """

    lattice: Lattice

    def __init__(
        self, lattice: object, *, checkpoint: FilePath | None = None, **limits: Unpack[Limits]
    ) -> None:
        job, path = start(limits), None if checkpoint is None else file_path(checkpoint)
        self.lattice = as_lattice(lattice, job)
        self._native = _core.Table(self.lattice._native, None, path, job)

    @staticmethod
    def load(path: FilePath, lattice: object = None, **limits: Unpack[Limits]) -> Table:
        """Loads a table that `save` or the program has written.

        The file names its lattice, with strings for the elements of a poset. Give the `lattice` to
        get your own elements back, or if it is the part `Lattice.below` an element.
        """
        job, table = start(limits), object.__new__(Table)
        if lattice is None:
            lattice = _wrap(_core.Lattice.of_table(file_path(path), job))
        table.lattice = as_lattice(lattice, job)
        table._native = _core.Table(table.lattice._native, file_path(path), None, job)
        return table

    def save(self, path: FilePath, *, force: bool = False) -> None:
        """Writes the table, whole or not at all, in a format that every later release opens.

        It replaces an earlier table, and any other file only with `force`.
        """
        self._native.save(file_path(path), bool(force), restoring())

    def census(self) -> Census:
        """Counts the elements and the Eeta wins."""
        return Census(*self._native.census(start({})))

    def census_by(self, statistic: Statistic, **limits: Unpack[Limits]) -> dict[Any, Census]:
        """As `ungar.census_by`. Only a function, a Grundy value or a remoteness visits elements."""
        if isinstance(statistic, str):
            return numbered(self._native.census_by(statistic, start(limits)))
        return by_function(self.lattice, statistic, start(limits))

    def winner(self, position: Any) -> str:
        """Returns ``"Atniss"`` or ``"Eeta"``, by one look-up."""
        return self._native.winner(self.lattice._encode(position))

    def solve(self, position: Any = None, **limits: Unpack[Limits]) -> Solution:
        """Returns who wins from `position`, which by default is the top, and by what move."""
        x = (
            _core.Element.top(self.lattice._native)
            if position is None
            else self.lattice._encode(position)
        )
        return solution(self.lattice, x.key, *self._native.solve(x, start(limits)))

    def eeta_wins(
        self, *, rank: int | None = None, descents: int | None = None, **limits: Unpack[Limits]
    ) -> Iterator[Any]:
        """Lists lazily the Eeta wins, or those of one `rank` or one number of `descents`."""
        cursor = self._native.eeta_wins(*_condition(rank, descents), start(limits))
        return self.lattice._stream_elements(cursor)

    def sample(
        self,
        count: int,
        *,
        seed: int = 0,
        rank: int | None = None,
        descents: int | None = None,
        **limits: Unpack[Limits],
    ) -> list[Any]:
        """Draws `count` of the `eeta_wins`, uniformly and independently, so some may repeat."""
        draws = whole(count, "count"), whole(seed, "seed")
        keys = self._native.sample(*draws, *_condition(rank, descents), start(limits))
        return [self.lattice._decode(key) for key in keys]

    def verify(self, samples: int, *, seed: int = 0, **limits: Unpack[Limits]) -> None:
        """Checks the definition of the game at `samples` random Eeta wins and as many elements.

        Raises `InputError`, naming an element, if the table breaks it.
        """
        self._native.verify(whole(samples, "samples"), whole(seed, "seed"), start(limits))

    def verify_exactly(self, **limits: Unpack[Limits]) -> None:
        """As `verify`, for the whole table, which proves it. That costs more than building it."""
        self._native.verify_exactly(start(limits))

    def __repr__(self) -> str:
        return f"Table({self.lattice!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        with TemporaryDirectory() as directory:
            path = Path(directory, "table")
            self.save(path)
            return _restore, (self.lattice, path.read_bytes())


def _restore(lattice: Lattice, content: bytes) -> Table:
    with TemporaryDirectory() as directory:
        path = Path(directory, "table")
        path.write_bytes(content)
        return Table.load(path, lattice, memory=2**64 - 1)


def _condition(rank: object, descents: object) -> tuple[int | None, int | None]:
    return (
        None if rank is None else whole(rank, "rank"),
        None if descents is None else whole(descents, "descents"),
    )
