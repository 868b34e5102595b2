"""A poset is taken by its type, in every form that NetworkX, pandas, NumPy and SageMath give it."""

import csv
import io
import random

import networkx as nx
import numpy as np
import pandas as pd
import passagemath_combinat as combinat
import passagemath_graphs as graphs
import passagemath_modules as modules
import pytest

import ungar
from ungar import InputError, InputTypeError, Lattice

A = [(0, 1), (0, 2), (0, 3), (1, 4), (2, 4), (3, 4), (4, 5)]
NAMES = ["lower", "upper"]


def counts(lattice):
    census = ungar.census(lattice)
    return census.elements, census.eeta


def frame(graph, columns=NAMES):
    return pd.DataFrame([*graph.edges], columns=columns)


def sage_graph(graph):
    return graphs.DiGraph([[*graph], [*graph.edges]], format="vertices_and_edges")


# These keep only the elements that are in a pair.
OF_PAIRS = {
    "edges": lambda g: g.edges,
    "edges()": lambda g: g.edges(),
    "in_edges": lambda g: g.in_edges,
    "edges with data": lambda g: g.edges(data=True),
    "list of edges with data": lambda g: [*g.edges(data=True)],
    "multi-edges": lambda g: nx.MultiDiGraph(g).edges,
    "Sage edges": lambda g: sage_graph(g).edges(),
    "list of Sage edges": lambda g: [*sage_graph(g).edges()],
    "lists": lambda g: [[*edge] for edge in g.edges],
    "set": lambda g: set(g.edges),
    "header": lambda g: [NAMES, *g.edges],
    "frame": frame,
    "unnamed frame": lambda g: frame(g, None),
    "swapped frame": lambda g: frame(g)[NAMES[::-1]],
    "shuffled frame": lambda g: frame(g).sample(frac=1, random_state=1),
    "indexed frame": lambda g: frame(g).set_index("lower"),
    "crosstab": lambda g: pd.crosstab(frame(g).lower, frame(g).upper),
    "grouped": lambda g: frame(g).groupby("lower").upper.apply(list),
    "grouped downwards": lambda g: frame(g).groupby("upper").lower.apply(list),
    "edge list": nx.to_pandas_edgelist,
    "values": lambda g: frame(g).values,
    "records": lambda g: frame(g)[NAMES[::-1]].to_dict("records"),
    "record array": lambda g: frame(g)[NAMES[::-1]].to_records(index=False),
    "named tuples": lambda g: frame(g)[NAMES[::-1]].itertuples(index=False),
    "numbered tuples": lambda g: frame(g).itertuples(),
}
WHOLE = {
    "adjacency": lambda g: g.adj,
    "dict of dicts": nx.to_dict_of_dicts,
    "Series": lambda g: pd.Series(nx.to_dict_of_lists(g)),
    "elements and pairs": lambda g: ([*g], [*g.edges]),
    "adjacency frame": nx.to_pandas_adjacency,
    "Boolean frame": lambda g: nx.to_pandas_adjacency(g, dtype=bool),
    "pivot": lambda g: nx.to_pandas_adjacency(g).T.rename_axis(index="upper", columns="lower"),
    "covers frame": lambda g: pd.DataFrame({"element": [*g], "upper_covers": [[*g[x]] for x in g]}),
    "tuples frame": lambda g: pd.DataFrame(
        {"element": [*g], "upper_covers": [(*g[x],) for x in g]}
    ),
    "Sage digraph": sage_graph,
    "Sage poset": lambda g: graphs.Poset(sage_graph(g), facade=True),
}
MATRICES = {
    "array": nx.to_numpy_array,
    "Boolean array": lambda g: nx.to_numpy_array(g, dtype=bool),
    "lists": lambda g: nx.to_numpy_array(g, dtype=int).tolist(),
    "frame": lambda g: pd.DataFrame(nx.to_numpy_array(g)),
    "Sage": lambda g: modules.matrix(nx.to_numpy_array(g, dtype=int).tolist()),
}


def random_graph(seed, label):
    rng = random.Random(seed)
    order = rng.sample(range(size := rng.randint(4, 8)), size)
    graph = nx.DiGraph()
    graph.add_nodes_from(map(label, range(size)))
    pairs = [(label(x), label(y)) for i, x in enumerate(order) for y in order[i + 1 :]]
    graph.add_edges_from(rng.sample(pairs, rng.randint(3, len(pairs) // 2)))
    return graph


@pytest.mark.parametrize("form", OF_PAIRS | WHOLE)
def test_each_form_gives_the_poset_of_its_graph(form):
    for seed in range(12):
        graph = random_graph(seed, [int, "x{}".format, lambda n: n + 0.5][seed % 3])
        if form in OF_PAIRS:
            graph.remove_nodes_from([*nx.isolates(graph)])
        assert Lattice.ideals((OF_PAIRS | WHOLE)[form](graph)) == Lattice.ideals(graph), seed
    assert counts((OF_PAIRS | WHOLE)[form](nx.DiGraph(A))) == (6, 2)


@pytest.mark.parametrize("form", MATRICES)
def test_a_matrix_has_the_elements_0_1_2(form):
    for seed in range(12):
        graph = random_graph(seed, int)
        ideals = Lattice.ideals(MATRICES[form](graph))
        assert ideals == Lattice.ideals(graph) and {type(x) for x in ideals.top} == {int}


def test_the_counts_of_one_poset():
    assert counts(Lattice.ideals(nx.DiGraph(A).edges())) == (11, 5)
    theirs = graphs.LatticePoset((range(6), A))
    for form in theirs.lequal_matrix(), theirs.hasse_diagram().edges(), theirs.cover_relations():
        assert counts(form) == (6, 2)
    series = pd.Series({"o": ["a", "b"], "a": ["c", "d"], "b": ["d", "e"]})
    assert counts(Lattice.ideals(series)) == (14, 5)
    assert counts(csv.reader(io.StringIO(frame(nx.DiGraph(A)).to_csv(index=False)))) == (6, 2)


def test_nan_is_a_blank_cell():
    table = pd.DataFrame([(0, 1), (0, 2), (3, None), (4, None)])
    for form in table, table.values, table.values.tolist(), table.astype("Int64"):
        assert counts(Lattice.ideals(form)) == (20, 3)


def test_a_table_with_two_readings_takes_a_format():
    zeros = np.zeros((2, 2), int)
    with pytest.raises(InputError, match="matrix.*Lattice.from_table"):
        Lattice.ideals(zeros)
    assert counts(Lattice.from_table(zeros, ideals=True, format="matrix")) == (4, 1)
    assert counts(Lattice.ideals(modules.matrix(2, 2))) == (4, 1)
    assert Lattice.from_table(A, edges="down").top == 0


def test_rows_keep_objects_that_a_file_would_confuse():
    chain = ["none", 1, "1", "a, b", "Top", "top", (1,), "Object0", 2**80, frozenset(), "total"]
    assert list(Lattice([[x, y] for x, y in zip(chain, chain[1:], strict=False)])) == chain
    with pytest.raises(ungar.NotALatticeError, match="`a`") as raised:
        Lattice([["a", (1,)], [(1,), "a"]])
    assert set(raised.value.elements) == {"a", (1,)}


def test_tuples_can_be_elements_or_lists_of_them():
    chain = Lattice([((0, 0), (0, 1)), ((0, 1), (1, 1))])
    assert Lattice({(0, 0): ((0, 1),), (0, 1): [(1, 1)]}) == chain
    assert Lattice(pd.DataFrame([*chain.to_networkx().edges], columns=NAMES)) == chain
    assert counts(Lattice.ideals(chain)) == (4, 2)
    with pytest.raises(InputError, match="is an element of the poset"):
        ungar.solve(Lattice.ideals([(0, 1), (1, (0, 1))]), (0, 1))


@pytest.mark.parametrize(
    ("poset", "kind", "cause"),
    [
        (nx.Graph(A).edges, InputError, "directed"),
        (nx.MultiGraph(A).edges(data=True), InputError, "directed"),
        (graphs.Graph(A).edges(), InputError, "directed"),
        (nx.DiGraph(A).nodes, InputTypeError, "its edges"),
        (frame(nx.DiGraph(A)).to_dict("list"), InputError, "name columns"),
        (frame(nx.DiGraph(A), None).to_dict("list"), InputError, "name columns"),
        ({"source": [1, 2], "target": [3, 4]}, InputError, "name columns"),
        (frame(nx.DiGraph(A)).to_dict(), InputError, "values of its own"),
        (frame(nx.DiGraph(A)).to_dict("series"), InputTypeError, "not Series"),
        (nx.to_pandas_adjacency(nx.DiGraph(A)).to_dict(), InputError, "values of its own"),
        ({(0, 0): (0, 1), (0, 1): (1, 1)}, InputError, "one element above"),
        ({(0, 0): (0, 1)}, InputError, "one element above"),
        ({frozenset(): frozenset([1])}, InputError, "one element above"),
        ({0: combinat.Partition([2, 1])}, InputTypeError, "a list of elements"),
        (dict(nx.DiGraph(A).edges), InputError, "edges or elements"),
        ([(0, (1, 2)), (1, (2,))], InputError, "those above it"),
        (pd.Series(A), InputError, "could hold pairs"),
        ([(0, 1), (2, float("nan"))], InputError, "nan cannot be an element"),
        ({0: [np.float32("nan")]}, InputError, "cannot be an element"),
        ({pd.NA: []}, InputError, "cannot be an element"),
        ([[1, 2], [3], [3], []], InputError, "row 2"),
        (combinat.SkewPartition([[3, 2], [2, 1]]), InputTypeError, "a lattice must be"),
        (list(combinat.Permutations(2)), InputTypeError, "a pair"),
    ],
)
def test_what_has_no_one_meaning_is_refused(poset, kind, cause):
    with pytest.raises(kind, match=cause):
        Lattice.ideals(poset)


def test_covers_may_be_a_set_of_sage_but_an_ideal_is_no_mask():
    subsets = Lattice.from_covers(
        graphs.Set([1, 2, 3]), lambda s: combinat.Subsets(s, len(s) - 1) if s else []
    )
    assert counts(subsets) == (8, 1)
    with pytest.raises(InputTypeError, match="not bool"):
        Lattice.ideals(A).pop(np.arange(6) < 3)


def test_a_poset_that_is_no_facade_takes_bare_elements():
    theirs = graphs.LatticePoset((range(6), A), facade=False)
    solution = ungar.solve(theirs, 4)
    assert (solution.winner, solution.move) == ("Atniss", 0)
    assert ungar.solve(theirs, theirs(4)).move == theirs(0)
    assert ungar.solve(A, theirs(4)).move == 0
    ours = Lattice(theirs)
    assert ours.meet(1, 2) == 0 and 4 in ours and ungar.outcomes(ours)[0] == "P"
    assert {0, 1} in Lattice.ideals(theirs)
