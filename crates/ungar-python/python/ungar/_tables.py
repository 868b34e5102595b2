"""Data frames, arrays and lists of rows, as tables of cells for the library's reader of files.

The reader decides what a table means. Here each cell gets a text, and each label its object back.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from . import _core, _kinds
from ._arguments import shown, wrong_type
from ._errors import InputError, NotALatticeError
from ._kinds import is_a, is_list, is_missing, members
from ._limits import Meter
from ._relation import Relation, hashable, label_of, listed

# About what a row and a cell take, in Python and in the library, beside the caller's objects.
ROW_BYTES = 150
CELL_BYTES = 60
# The text of an object that has no text of its own in a table.
TOKEN = re.compile(r"Object\d+")
LARGEST_WRITTEN = 2**53
SPARSE = "scipy.sparse.sparray", "scipy.sparse.spmatrix"


@dataclass
class Table:
    """Rows of the caller's objects, with the names of the columns and of the rows if it has any."""

    rows: Iterable[Sequence[Any]]
    columns: Sequence[Any] | None = None
    index: Sequence[Any] | None = None
    # What the type of the table settles.
    format: str | None = None
    edges: str | None = None
    # Whether a string is read as it would be in a file, and not as just another object.
    has_text: bool = True


def read(
    source: Any, what: str, expected: str, format: str | None, edges: str | None, job: _core.Job
) -> Relation:
    """Lists the poset in a DataFrame, an array, a matrix, or a collection of rows."""
    if is_a(source, _kinds.FRAME):
        table = _of_frame(source, job)
    elif is_a(source, *SPARSE):
        job.check(CELL_BYTES * source.shape[0] * source.shape[1])
        table = Table((row.tolist() for row in source.toarray()), format="matrix")
    elif is_a(source, _kinds.SAGE_MATRIX):
        table = Table(map(list, source), format="matrix" if source.is_square() else None)
    elif is_a(source, _kinds.ARRAY) and (source.ndim == 2 or source.dtype.names):
        job.check(CELL_BYTES * source.size)
        table = Table(source.tolist(), source.dtype.names)
    else:
        rows = _rows(members(source, what, expected), job)
        table = _of_rows(rows, job)
        # A tuple of two is a pair by its type.
        is_pairs = not table.has_text and all(isinstance(row, tuple) for row in rows)
        if is_pairs and format is None and edges is None:
            _check_not_lists(rows)
            return listed((), rows, job)
    table.format, table.edges = format or table.format, edges or table.edges
    return _interpret(table, job)


def _check_not_lists(pairs: list[Any]) -> None:
    """Refuses pairs that each have a different element, and then a tuple or a set of others."""
    if not all(isinstance(y, tuple | frozenset) and type(x) is not type(y) for x, y in pairs):
        return
    firsts = {hashable(x) for x, _ in pairs}
    is_mapping = len(firsts) == len(pairs) and not any(x in y for x, y in pairs)
    if is_mapping and any(hashable(z) in firsts for _, y in pairs for z in y):
        raise InputError(
            f"{shown(pairs[0])} could be a pair, or an element and those above it; "
            "give a dict from each element to a list of those above it"
        )


def is_header(names: Sequence[Any], job: _core.Job) -> bool:
    """Returns whether these names of columns say which holds the lower elements."""
    return direction(names, job) is not None


def direction(names: Sequence[Any], job: _core.Job) -> str | None:
    """Returns the direction, "up" or "down", of a row under a header, or None if it is not one."""
    if not all(isinstance(name, str) and name.isprintable() for name in names):
        return None
    row = [str(place + 2) for place in range(len(names))]
    try:
        labels, pairs, format = _core.read_table([[*names], [*row]], None, None, None, None, job)
    except InputError:
        return None
    if format != "table":
        return None
    return "down" if any(int(labels[x]) > int(labels[y]) for x, y in pairs) else "up"


def _of_frame(frame: Any, job: _core.Job) -> Table:
    sides = frame.index.name, frame.columns.name
    if (
        None not in sides
        and frame.index.is_unique
        and frame.columns.is_unique
        and not is_header(frame.columns.tolist(), job)
    ):
        # A pivot table leaves out the rows and the columns that would be empty.
        names = [*dict.fromkeys([*frame.index, *frame.columns])]
        job.check(CELL_BYTES * len(names) ** 2)
        square = frame.reindex(index=names, columns=names).itertuples(index=False, name=None)
        rows = ([0 if is_missing(x) else x for x in row] for row in square)
        return Table(rows, names, names, "matrix", direction(sides, job))
    is_square = frame.shape[0] == frame.shape[1] and frame.shape[0] > 2
    if any(frame.index.names) and not is_square and set(frame.index) != set(frame.columns):
        frame = frame.reset_index(allow_duplicates=True)
    columns = frame.columns.tolist()
    index = None if _kinds.has_default_index(frame) else frame.index.tolist()
    if index is None and columns == list(range(len(columns))):
        columns = None
    return Table(frame.itertuples(index=False, name=None), columns, index)


def _rows(items: Iterable[Any], job: _core.Job) -> list[Any]:
    rows = []
    with Meter(job, "rows listed") as meter:
        for row in items:
            if not is_list(row) and not isinstance(row, Mapping):
                raise wrong_type("each item of the list", "a pair (lower, upper), or a row", row)
            meter.add(ROW_BYTES + CELL_BYTES * len(row), 1)
            rows.append(row.tolist() if is_a(row, _kinds.ARRAY) else row)
    return rows


def _of_rows(rows: list[Any], job: _core.Job) -> Table:
    """Finds the names of the columns: the keys of records, the fields of tuples, or a first row."""
    first: Any = rows[0] if rows else ()
    if any(isinstance(row, Mapping) for row in rows):
        if not all(isinstance(row, Mapping) and row.keys() == first.keys() for row in rows):
            raise InputError("if one row is a mapping, all must be, and with the same keys")
        return Table([[row[key] for key in first] for row in rows], [*first])
    fields = getattr(first, "_fields", None)
    if fields and (len(fields) > 2 or is_header(fields, job)):
        return Table(rows, fields)
    if len(rows) > 1 and is_header(first, job):
        cells = (x for row in rows[1:] for x in row if isinstance(x, str))
        if set(first).isdisjoint(cells):
            return Table(rows[1:], first)
    for row in rows:
        if any(x is None for x in list(row)[:2]) and len(row) < 4:
            raise InputError(f"None cannot be an element, as it is in {shown(row)}")
    return Table(rows, has_text=any(len(row) != 2 for row in rows))


class Cells:
    """Gives each object its text in a table, and finds the object again from that text."""

    def __init__(self, has_text: bool) -> None:
        self.has_text = has_text
        self.objects: dict[str, Any] = {}
        self.tokens: dict[Any, str] = {}

    def text(self, x: Any) -> str | None:
        if is_missing(x) or self.has_text and isinstance(x, str) and not x:
            return None
        if self.has_text and isinstance(x, Mapping):
            return repr(dict(x))
        if self.has_text and (isinstance(x, list | set) or is_a(x, _kinds.ARRAY)):
            return f"[{self.joined(x)}]"
        text = self.own_text(x) or self.tokens.setdefault(hashable(x), f"Object{len(self.tokens)}")
        self.objects.setdefault(text, x)
        return text

    def own_text(self, x: Any) -> str | None:
        if isinstance(x, bool) or is_a(x, "numpy.bool_"):
            return str(bool(x)).lower()
        is_real = isinstance(x, Real)
        if is_real and abs(x) < LARGEST_WRITTEN and x == int(x):
            return str(int(x))
        if is_a(x, "sage.rings.finite_rings.integer_mod.IntegerMod_abstract") and self.has_text:
            return str(int(x))
        if not self.has_text:
            return None
        if isinstance(x, tuple | frozenset):
            return f"({self.joined(x)})" if isinstance(x, tuple) else f"frozenset({self.joined(x)})"
        return x if isinstance(x, str) and x.isprintable() and not TOKEN.search(x) else None

    def joined(self, x: Any) -> str:
        texts = [self.text(y) or "nan" for y in members(x, "a cell", "a list")]
        return ", ".join(sorted(texts) if isinstance(x, frozenset) else texts)

    def element(self, label: str) -> Any:
        if label not in self.objects:
            raise InputError(f"{self.explained(label)} is a list, and cannot be an element")
        return self.objects[label]

    def explained(self, message: str) -> str:
        return TOKEN.sub(lambda token: label_of(self.objects.get(token[0], token[0])), message)


def _interpret(table: Table, job: _core.Job) -> Relation:
    cells, names = Cells(table.has_text), Cells(True)
    # The names share their tokens with the cells, but a matrix has no elements among its cells.
    names.tokens = cells.tokens
    index, columns = (
        None if side is None else [names.text(name) or "" for name in side]
        for side in (table.index, table.columns)
    )
    rows = []
    with Meter(job, "rows read") as meter:
        for row in table.rows:
            meter.add(ROW_BYTES + CELL_BYTES * len(row), 1)
            rows.append([cells.text(x) for x in row])
    cells.objects = names.objects | cells.objects
    try:
        labels, pairs, format = _core.read_table(
            rows, columns, index, table.format, table.edges, job
        )
    except NotALatticeError as error:
        elements = (cells.objects.get(x, int(x) if x.isdecimal() else x) for x in error.elements)
        raise NotALatticeError(cells.explained(str(error)), elements) from None
    except InputError as error:
        hint = " (Lattice.from_table takes `format` and `edges`)"
        message = cells.explained(str(error))
        raise InputError(message + hint * any(x in message for x in ("format", "edges"))) from None
    if format == "matrix":
        elements = (names.objects[x] if x in names.objects else int(x) for x in labels)
    else:
        elements = (cells.element(label) for label in labels)
    found = list(elements)
    return listed(found, ((found[x], found[y]) for x, y in pairs), job)
