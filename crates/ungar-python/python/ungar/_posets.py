"""The caller's posets, each taken by its type: graphs and mappings here, and the rest as tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from typing import Any

from . import _kinds, _tables
from ._arguments import shown, wrong_type
from ._core import Job
from ._errors import InputError
from ._kinds import is_a, is_list, members
from ._limits import Meter
from ._relation import Listing, Relation, listed

GRAPHS = "networkx.Graph", "sage.graphs.generic_graph.GenericGraph"
VIEWS = "networkx.classes.reportviews."
EDGE_VIEWS = VIEWS + "OutEdgeView", VIEWS + "OutEdgeDataView"
UNDIRECTED_VIEWS = [
    VIEWS + name for name in ("EdgeView", "EdgeDataView", "MultiEdgeView", "MultiEdgeDataView")
]
UNDIRECTED = "the graph must be directed, with edges from lower to upper"
EXPECTED = "a name, a SageMath poset, a directed graph, a mapping, a list of pairs or a table"


def from_object(source: Any, job: Job) -> Relation:
    """Lists a poset of any type that `Lattice` takes, but for a name or a path."""
    if is_a(source, "sage.combinat.posets.posets.FinitePoset"):
        return listed(source, source.cover_relations_iterator(), job)
    if is_a(source, *GRAPHS):
        return _of_edges(source, source.edges(), source.is_directed(), job)
    if is_a(source, "sage.graphs.views.EdgesView"):
        return _of_edges((), source, source._graph.is_directed(), job)
    if is_a(source, *EDGE_VIEWS):
        return _of_edges((), source, not is_a(source, *UNDIRECTED_VIEWS), job)
    if is_a(source, VIEWS + "NodeView", VIEWS + "NodeDataView"):
        raise wrong_type("a lattice", "the graph or its edges", source)
    if is_a(source, _kinds.SERIES):
        return _of_series(source, job)
    if isinstance(source, Mapping):
        _check_not_columns(source, job)
        _check_not_edges(source)
        return listed(source, _pairs_of_lists(source.items(), source), job)
    if _is_elements_and_pairs(source):
        return listed(source[0], source[1], job)
    return _tables.read(source, "a lattice", EXPECTED, None, None, job)


def _of_edges(nodes: Iterable[Any], edges: Any, is_directed: bool, job: Job) -> Relation:
    if not is_directed:
        raise InputError(UNDIRECTED)
    return listed(nodes, (edge[:2] for edge in edges), job)


def _of_series(series: Any, job: Job) -> Relation:
    """Lists a Series as a mapping from its index, upwards unless its names say otherwise."""
    if _kinds.has_default_index(series) and all(is_list(x) and len(x) == 2 for x in series):
        raise InputError(
            "this Series could hold pairs, or the elements above 0, 1, 2, …; "
            "give list(series) or dict(series)"
        )
    keys = series.index.tolist()
    pairs = _pairs_of_lists(zip(keys, series, strict=True), series.index)
    is_down = _tables.direction([series.index.name, series.name], job) == "down"
    return listed(keys, (pair[::-1] for pair in pairs) if is_down else pairs, job)


def _pairs_of_lists(lists: Iterable[tuple[Any, Any]], keys: Any) -> Iterator[tuple[Any, Any]]:
    for x, above in lists:
        if _could_be_element(above, x, keys):
            raise InputError(
                f"{shown(above)} could be one element above {shown(x)}, or several; "
                "put the elements above each in a list"
            )
        for y in _neighbours(above, "each value of the mapping"):
            yield x, y


def _could_be_element(value: Any, key: Any, keys: Any) -> bool:
    """Returns whether a tuple or a frozenset, given for the elements above `key`, could be one."""
    if not isinstance(value, tuple | frozenset) or not value:
        return False
    try:
        if value in keys:
            return True
        has_members = all(type(y) is type(key) or y in keys for y in value)
    except TypeError:
        return False
    return type(value) is type(key) and not has_members


def _neighbours(value: Any, what: str) -> Iterator[Any]:
    """Lists a collection, or the keys of a mapping from each neighbour to the data of its edge."""
    if not isinstance(value, Mapping):
        return members(value, what, "a list of elements")
    if not all(data is None or isinstance(data, Mapping) for data in value.values()):
        raise InputError(
            f"{what} must be a list of elements, but {shown(value)} has values of its own; "
            "give a table as a DataFrame"
        )
    return iter(value)


def _check_not_columns(mapping: Mapping[Any, Any], job: Job) -> None:
    """Refuses lists of one length that repeat an entry, or that have the names of columns."""
    if len(mapping) < 2 or not all(map(is_list, mapping.values())):
        return
    if any(isinstance(key, tuple | frozenset) for key in mapping):
        return
    lengths = {len(column) for column in mapping.values()}
    if len(lengths) > 1 or lengths == {0}:
        return
    try:
        columns = [set(column) for column in mapping.values()]
    except TypeError:
        return
    is_apart = all(column.isdisjoint(mapping) for column in columns)
    if min(map(len, columns)) < min(lengths) or is_apart and _tables.is_header([*mapping], job):
        raise InputError(
            f"the keys {shown([*mapping])} seem to name columns, and not elements; give a "
            "DataFrame, or if they are elements, give those above each as a set"
        )


def _check_not_edges(mapping: Mapping[Any, Any]) -> None:
    """Refuses a mapping from pairs to empty mappings, which is also how NetworkX keeps edges."""
    is_edge = (isinstance(x, tuple) and len(x) in (2, 3) for x in mapping)
    if mapping and all(is_edge) and all(isinstance(y, dict) and not y for y in mapping.values()):
        raise InputError(
            "the keys could be edges or elements; give the edges as a list, or give each "
            "element a list of those above it"
        )


def _is_elements_and_pairs(source: Any) -> bool:
    """Returns whether this is SageMath's (elements, relations), and not two pairs."""
    if not isinstance(source, tuple | list) or len(source) != 2:
        return False
    elements, pairs = source
    if not all(_kinds.is_collection(part) and isinstance(part, Sized) for part in source):
        return False
    if not all(is_list(pair) and len(pair) == 2 for pair in pairs):
        return False
    if len(elements) != 2 or len(pairs) != 2:
        return isinstance(source, tuple) or len(pairs) > 0
    return not isinstance(pairs, tuple) and all(x in elements for pair in pairs for x in pair)


def from_covers(top: object, lower_covers: Callable[[Any], Iterable[Any]], job: Job) -> Relation:
    """Lists all that `lower_covers` reaches from `top`."""
    if not callable(lower_covers):
        raise wrong_type("lower_covers", "a function", lower_covers)
    with Meter(job, "elements listed") as meter:
        listing = Listing(meter)
        listing.number(top)
        # The list grows as it is read.
        for upper, x in enumerate(listing.relation.elements):
            for y in _neighbours(lower_covers(x), "what lower_covers returns"):
                listing.join(listing.number(y), upper)
    return listing.relation
