"""NetworkX, pandas, NumPy and SageMath write random posets, which are read rightly or refused.

A form that a program writes by default must be read. Any other may be refused, with its place.
"""

import json
import random
import re
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import passagemath_graphs as graphs
import passagemath_modules  # noqa: F401
import pytest

import ungar

WORDS = ["ash", "birch", "cedar", "elm", "fir", "hazel", "larch", "oak", "pine", "yew"]
LABELS = {
    "from 0": lambda n: range(n),
    "from 1": lambda n: range(1, n + 1),
    "letters": lambda n: "abcdefghk"[:n],
    "words": lambda n: WORDS[:n],
    "tuples": lambda n: [divmod(x, 3) for x in range(n)],
    "phrases": lambda n: [f"{word} tree" for word in WORDS[:n]],
}
SIMPLE = ["from 0", "from 1", "letters", "words"]


def random_poset(rng, labels):
    """Returns a Hasse diagram with at least three edges, in no helpful order."""
    while True:
        nodes = list(LABELS[labels](rng.randint(4, 8)))
        rng.shuffle(nodes)
        density, has_bottom = rng.choice([0.25, 0.5]), rng.random() < 0.5
        order = nx.DiGraph()
        order.add_nodes_from(nodes)
        for x, y in combinations(nodes, 2):
            if rng.random() < density or (has_bottom and x == nodes[0]):
                order.add_edge(x, y)
        covers = sorted(nx.transitive_reduction(order).edges, key=str)
        if len(covers) >= 3:
            hasse = nx.DiGraph()
            hasse.add_nodes_from(rng.sample(nodes, len(nodes)))
            hasse.add_edges_from(rng.sample(covers, len(covers)))
            return hasse


def with_data(hasse, **data):
    graph = hasse.copy()
    for name, value in data.items():
        nx.set_edge_attributes(graph, value, name)
    return graph


def text(make):
    return lambda hasse, path: path.write_text(str(make(hasse)), encoding="utf-8")


def pairs(hasse, columns=("lower", "upper")):
    return pd.DataFrame(list(hasse.edges), columns=columns)


def entries(hasse):
    return nx.to_numpy_array(hasse, dtype=int)


def order(hasse):
    return entries(nx.transitive_closure(hasse, reflexive=True))


def frame(hasse, values=entries):
    names = [str(x) for x in hasse]
    return pd.DataFrame(values(hasse), index=names, columns=names)


def all_pairs(hasse):
    rows = [(x, y, int(hasse.has_edge(x, y))) for x in hasse for y in hasse if x != y]
    return pd.DataFrame(rows, columns=["source", "target", "weight"])


def cover_lists(hasse):
    rows = [(x, list(hasse.pred[x]), list(hasse.succ[x])) for x in hasse]
    return pd.DataFrame(rows, columns=["element", "lower_covers", "upper_covers"])


def sage(hasse):
    return graphs.Poset((list(hasse), list(hasse.edges)), cover_relations=True)


def sage_graph(hasse):
    return sage(hasse).hasse_diagram()


# What the file calls each element that it holds.
def by_label(hasse):
    return {x: str(x) for x in hasse}


def in_pairs(hasse):
    return {x: str(x) for x in hasse if hasse.degree[x]}


def by_place(hasse):
    return {x: str(i) for i, x in enumerate(hasse)}


def by_sage_place(hasse):
    return {x: str(i) for i, x in enumerate(sage(hasse))}


def by_sorted_place(hasse):
    return {x: str(i) for i, x in enumerate(sorted(hasse))}


def as_floats(hasse):
    return {x: f"{x:.18e}" for x in in_pairs(hasse)}


FORMS = {}


def form(name, write, names=by_label, *, labels=SIMPLE, read=True, asks=None):
    """Adds a form, which must be `read`. If the reader has a question, `asks` holds the answer."""
    FORMS[name] = write, names, labels, read, asks


ANY, NO_SPACES, NUMBERS = list(LABELS), [*SIMPLE, "tuples"], SIMPLE[:2]
PAIRS, DOWN = {"format": "pairs"}, {"edges": "down"}

form("nx edgelist", nx.write_edgelist, in_pairs, labels=NO_SPACES)
form("nx edgelist, phrases", nx.write_edgelist, in_pairs, labels=["phrases"], read=False)
form("nx edgelist, bare", lambda g, p: nx.write_edgelist(g, p, data=False), in_pairs, asks=PAIRS)
form("nx edgelist, commas", lambda g, p: nx.write_edgelist(g, p, delimiter=","), in_pairs)
form(
    "nx edgelist, tabs", lambda g, p: nx.write_edgelist(g, p, delimiter="\t"), in_pairs, labels=ANY
)
form(
    "nx edgelist, data",
    lambda g, p: nx.write_edgelist(with_data(g, weight=2, color="red"), p),
    in_pairs,
)
form(
    "nx weighted",
    lambda g, p: nx.write_weighted_edgelist(with_data(g, weight=0.5), p),
    in_pairs,
    asks={"format": "edgelist"},
)
form("nx adjlist", nx.write_adjlist, labels=NO_SPACES)
form("nx adjlist, phrases", nx.write_adjlist, labels=["phrases"], read=False)
form("nx adjlist, commas", lambda g, p: nx.write_adjlist(g, p, delimiter=","), labels=ANY)
form("nx multiline adjlist", nx.write_multiline_adjlist, labels=ANY, read=False)
form("nx graphml", nx.write_graphml_xml, labels=ANY)
form(
    "nx graphml, named keys",
    lambda g, p: nx.write_graphml_xml(with_data(g, label="x"), p, named_key_ids=True),
)
form("nx node-link", text(lambda g: json.dumps(nx.node_link_data(g))), labels=ANY)
form(
    "nx node-link, links",
    text(lambda g: json.dumps(nx.node_link_data(with_data(g, weight=1), edges="links"), indent=1)),
)
form("nx adjacency data", text(lambda g: json.dumps(nx.adjacency_data(g))), read=False)
form("nx cytoscape", text(lambda g: json.dumps(nx.cytoscape_data(g))), read=False)
form("nx edges", text(lambda g: g.edges), in_pairs, labels=ANY)
form("nx edges, data", text(lambda g: g.edges(data=True)), in_pairs, labels=ANY)
form("nx dict of lists", text(nx.to_dict_of_lists), labels=ANY)
form("nx dict of dicts", text(nx.to_dict_of_dicts), labels=ANY)
form("nx gml", nx.write_gml, read=False)
form("nx gexf", nx.write_gexf, read=False)
form("nx pajek", nx.write_pajek, read=False)
form("nx network text", text(lambda g: "\n".join(nx.generate_network_text(g))), read=False)

for options in [
    {},
    {"index": False},
    {"sep": "\t"},
    {"sep": ";"},
    {"sep": " "},
    {"sep": "|"},
    {"quoting": 1},
    {"encoding": "utf-16"},
    {"encoding": "utf-8-sig"},
    {"lineterminator": "\r\n"},
    {"index_label": "index"},
]:
    form(
        f"pd pairs {options}", lambda g, p, o=options: pairs(g).to_csv(p, **o), in_pairs, labels=ANY
    )
    form(f"pd matrix {options}", lambda g, p, o=options: frame(g).to_csv(p, **o), labels=ANY)
form("pd pairs, unnamed", lambda g, p: pairs(g, None).to_csv(p), in_pairs, labels=ANY)
form("pd pairs, no header", lambda g, p: pairs(g).to_csv(p, header=False), in_pairs, read=False)
form(
    "pd pairs, bare",
    lambda g, p: pairs(g).to_csv(p, header=False, index=False),
    in_pairs,
    asks=PAIRS,
)
form("pd pairs, no corner", lambda g, p: pairs(g).to_csv(p, index_label=False), in_pairs)
form("pd pairs, swapped", lambda g, p: pairs(g)[["upper", "lower"]].to_csv(p), in_pairs)
form("pd pairs, sorted", lambda g, p: pairs(g).sort_values("upper").to_csv(p), in_pairs)
form(
    "pd pairs, family",
    lambda g, p: pairs(g.reverse(), ["parent", "child"]).to_csv(p),
    in_pairs,
    asks=DOWN,
)
form("pd pairs, printed", text(pairs), in_pairs)
form("pd pairs, printed bare", text(lambda g: pairs(g).to_string(index=False)), in_pairs)
form("pd pairs, html", text(lambda g: pairs(g).to_html()), in_pairs, read=False)
form("pd pairs, dict", text(lambda g: pairs(g).to_dict("list")), in_pairs, labels=ANY)
for orient in ["columns", "values", "records", "split", "index", "table"]:
    read = orient in ("columns", "values")
    form(
        f"pd pairs, json {orient}",
        lambda g, p, o=orient: pairs(g).to_json(p, orient=o),
        in_pairs,
        read=read,
    )
    form(
        f"pd matrix, json {orient}",
        lambda g, p, o=orient: frame(g).to_json(p, orient=o),
        by_place,
        read=orient == "values",
    )
form("pd edgelist", lambda g, p: nx.to_pandas_edgelist(with_data(g, weight=2)).to_csv(p), in_pairs)
form("pd all pairs", lambda g, p: all_pairs(g).to_csv(p), read=False)
form("pd cover lists", lambda g, p: cover_lists(g).to_csv(p, index=False), labels=ANY)
form("pd series", lambda g, p: pd.Series(nx.to_dict_of_lists(g)).to_csv(p), read=False)
form("pd adjacency", lambda g, p: nx.to_pandas_adjacency(g).to_csv(p))
form("pd matrix, printed", text(frame))
form("pd matrix, unnamed", lambda g, p: pd.DataFrame(entries(g)).to_csv(p), by_place)
form("pd matrix, of truth", lambda g, p: frame(g, order).astype(bool).to_csv(p))
form("pd matrix, blanks", lambda g, p: frame(g).replace(0, np.nan).to_csv(p))
form("pd matrix, no header", lambda g, p: frame(g).to_csv(p, header=False))
form("pd matrix, rows sorted", lambda g, p: frame(g).sort_index().to_csv(p), read=False)
form(
    "pd crosstab",
    lambda g, p: pd.crosstab(pairs(g).lower, pairs(g).upper).to_csv(p),
    in_pairs,
    read=False,
)

for options in [{}, {"fmt": "%d"}, {"fmt": "%g", "delimiter": ","}, {"header": "A poset"}]:
    form(f"np matrix {options}", lambda g, p, o=options: np.savetxt(p, entries(g), **o), by_place)
form("np order, printed", text(order), by_place)
form("np order, floats", text(lambda g: order(g).astype(float)), by_place)
form("np order, of truth", text(lambda g: order(g).astype(bool)), by_place)
form("np order, list", text(lambda g: order(g).tolist()), by_place)
form("np order, repr", text(lambda g: repr(order(g))), by_place, read=False)
form("np order, flat", lambda g, p: order(g).tofile(p, sep=","), by_place, read=False)
form("np pairs", lambda g, p: np.savetxt(p, list(g.edges)), as_floats, labels=NUMBERS)
form("np pairs, as text", lambda g, p: np.savetxt(p, list(g.edges), "%s"), in_pairs, asks=PAIRS)
form(
    "np pairs, upper first",
    lambda g, p: np.savetxt(
        p, [(y, x) for x, y in g.edges], "%s", header="upper lower", comments=""
    ),
    in_pairs,
)
form(
    "np pairs, in a comment",
    lambda g, p: np.savetxt(p, [(y, x) for x, y in g.edges], "%s", header="upper lower"),
    in_pairs,
    asks={**PAIRS, **DOWN},
)
form("np pairs, printed", text(lambda g: np.array(g.edges)), in_pairs)
form("np pairs, transposed", text(lambda g: np.array(g.edges).T), in_pairs, read=False)

form("sage covers", text(lambda g: sage(g).cover_relations()), in_pairs, labels=ANY)
form("sage relations", text(lambda g: sage(g).relations()), labels=ANY)
form("sage both", text(lambda g: (sage(g).list(), sage(g).cover_relations())), labels=ANY)
form("sage upper", text(lambda g: {x: sage(g).upper_covers(x) for x in g}), labels=ANY)
form("sage lists", text(lambda g: [sage(g).upper_covers(x) for x in g]), read=False)
form("sage order", text(lambda g: sage(g).lequal_matrix().str()), by_sage_place)
form("sage intervals", text(lambda g: (sage(g).lequal_matrix() ** 2).str()), read=False)
form("sage edges", text(lambda g: sage_graph(g).edges(sort=False)), in_pairs, labels=ANY)
form("sage dictionary", text(lambda g: sage_graph(g).to_dictionary()), labels=ANY)
form("sage dictionary, labels", text(lambda g: sage_graph(g).to_dictionary(edge_labels=True)))
form(
    "sage dig6",
    text(lambda g: sage_graph(g).dig6_string()),
    by_sorted_place,
    asks={"format": "digraph6"},
)
form("sage dot", text(lambda g: sage_graph(g).graphviz_string()), labels=ANY)
form("sage dot, of the poset", text(lambda g: sage(g).graphviz_string()), asks=DOWN)


def check(path, hasse, **options):
    """Reads the file with and without ideals, and compares both with the definition."""
    below = {x: nx.ancestors(hasse, x) | {x} for x in hasse}
    subsets = (set(s) for size in range(len(hasse) + 1) for s in combinations(hasse, size))
    ideals = {frozenset(s) for s in subsets if all(below[x] <= s for x in s)}
    assert set(ungar.Lattice.read(path, ideals=True, **options)) == ideals, path.read_bytes()
    if all(below[x] & below[y] in below.values() for x in hasse for y in hasse):
        lattice = ungar.Lattice.read(path, **options)
        covers = {x: set(lattice.lower_covers(x)) for x in lattice}
        assert covers == {x: set(hasse.pred[x]) for x in hasse}
    else:
        with pytest.raises(ungar.NotALatticeError):
            ungar.Lattice.read(path, **options)


@pytest.mark.parametrize("name", FORMS)
def test_a_file_is_read_rightly_or_refused(name, tmp_path):
    write, names, kinds, must_read, answer = FORMS[name]
    rng, path = random.Random(name), tmp_path / "poset"
    for labels in kinds * 3:
        hasse = random_poset(rng, labels)
        write(hasse, path)
        expected = nx.relabel_nodes(hasse.subgraph(names(hasse)), names(hasse))
        try:
            check(path, expected)
        except ungar.InputError as error:
            message = f"{error}\n{path.read_bytes()!r}"
            assert re.search(r"line \d+|direction", str(error)), message
            assert answer or not must_read, message
            if answer:
                check(path, expected, **answer)
