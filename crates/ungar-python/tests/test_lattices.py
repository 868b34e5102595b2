"""The caller's objects in, and the same objects out."""

import pickle
import random
from math import gcd
from pathlib import Path

import networkx
import pytest

import ungar
from ungar import Lattice

from definition import Game, divisor_covers

PENTAGON = [(0, "a"), ("a", "b"), ("b", 1), (0, "c"), ("c", 1)]


class Opaque:
    """Is equal only to itself, and prints like all the others."""

    def __str__(self):
        return "same"


def test_every_way_to_give_a_lattice_gives_the_same_one():
    graph = networkx.DiGraph(PENTAGON)
    ways = [
        iter(PENTAGON),
        [[*pair] for pair in PENTAGON] + [(0, 1), (1, 1), (0, "a")],
        graph,
        networkx.MultiDiGraph(PENTAGON * 2),
        networkx.transitive_closure(graph),
        networkx.to_dict_of_lists(graph),
        Lattice.from_covers(1, graph.predecessors),
    ]
    for way in ways:
        lattice = Lattice(way)
        assert lattice == Lattice(PENTAGON) and hash(lattice) == hash(Lattice(PENTAGON))
        assert networkx.utils.graphs_equal(lattice.to_networkx(), graph)
    assert Lattice(graph.reverse()) != Lattice(graph) != Lattice.ideals(graph)
    assert Lattice(graph).below("a") != Lattice(graph).below("b")


def test_a_lone_vertex_is_an_element():
    assert list(Lattice(networkx.empty_graph(1, networkx.DiGraph))) == [0]
    assert ungar.census(Lattice.ideals({1: [], 2: [], 3: []})).elements == 8
    assert list(Lattice.ideals([])) == [frozenset()]


def test_elements_that_print_alike_stay_apart():
    chain = [
        1,
        "1",
        "1 #1",
        "1 #3",
        Opaque(),
        Opaque(),
        "",
        "\ud800",
        10**5000,
        "x" * 300,
        "x" * 301,
    ]
    lattice = Lattice(zip(chain, chain[1:], strict=False))
    assert all(x is y for x, y in zip(lattice, chain, strict=True))
    assert list(ungar.eeta_wins(lattice)) == chain[::2]
    assert ungar.solve(lattice, chain[5]).move is chain[4]
    ideals = Lattice.ideals(lattice)
    assert [ideals.pop({x}) for x in chain] == [set(chain[:i]) for i in range(len(chain))]


def test_generators_with_commas_have_one_meaning():
    ideals = Lattice.ideals({"a": [], "b": [], "a, b": []})
    assert ungar.solve(ideals, ["a", "b"]).position == {"a", "b"}
    assert ungar.solve(ideals, ["a, b"]).position == {"a, b"}


def test_the_function_of_covers_is_called_once_for_each_element():
    calls = []
    lattice = Lattice.from_covers(360, lambda n: calls.append(n) or divisor_covers(n))
    assert ungar.census(lattice).elements == 24
    assert sorted(calls) == sorted(lattice)


def test_the_order_and_the_moves():
    lattice, game = Lattice.from_covers(840, divisor_covers), Game(divisor_covers, gcd)
    assert (lattice.bottom, lattice.top) == (1, 840)
    for x in lattice:
        assert lattice.meet(x, 60) == gcd(x, 60)
        assert sorted(lattice.lower_covers(x)) == sorted(divisor_covers(x))
        assert sorted(lattice.moves(x)) == sorted(game.moves(x))
        assert lattice.pop(x) == min(game.moves(x), default=x)
    assert sorted(lattice.below(60).below(12)) == [1, 2, 3, 4, 6, 12]
    assert 12 in lattice and 9 not in lattice and [] not in lattice and 5 not in lattice.below(12)


@pytest.mark.parametrize("seed", range(20))
def test_ideals_agree_with_the_definition(seed):
    rng = random.Random(seed)
    names = rng.sample(range(100), 7)
    above = {x: [y for y in names[i + 1 :] if rng.random() < 0.3] for i, x in enumerate(names)}
    game = Game(lambda s: [s - {x} for x in s if s.isdisjoint(above[x])], frozenset.intersection)
    ideals = Lattice.ideals(above)
    wins = {x for x in ideals if game.is_eeta(x)}
    assert set(ungar.eeta_wins(ideals)) == wins
    table = pickle.loads(pickle.dumps(ungar.Table(ideals)))
    assert {x for x in ideals if table.winner(x) == "Eeta"} == wins
    assert set(ungar.winning_moves(ideals)) == game.moves(ideals.top) & wins


def test_generators_give_a_position_but_are_not_a_member():
    ideals = Lattice.ideals([(1, 2)])
    assert ungar.solve(ideals, [2]).position == {1, 2}
    assert {1, 2} in ideals and {2} not in ideals and {2} not in ungar.outcomes(ideals)


def test_positions_of_named_lattices():
    assert ungar.solve("weak", "321").move == "123"
    assert ungar.solve("weak", (3, 2, 1)).move == "1,2,3"
    assert ungar.solve("divisors:360", 360).move == "36"
    assert ungar.solve("boolean:3", {1, 3}).move == Lattice("boolean:3").bottom
    assert ungar.solve("young", []).winner == "Eeta"
    assert all(Lattice(name) for name in ungar.families() if not name.endswith(("N", "M")))


@pytest.mark.parametrize("format", ["pairs", "json", "dot", "sage-dict"])
def test_files_go_there_and_back(format, tmp_path):
    path, labelled = tmp_path / "pentagon", [(str(x), str(y)) for x, y in PENTAGON]
    Lattice(PENTAGON).write(path, format)
    assert Lattice(path) == Lattice.read(str(path), format=format) == Lattice(labelled)
    assert Lattice.parse(Path(path).read_text(), edges="down").top == "0"
    assert Lattice.ideals(path) == Lattice.read(path, ideals=True) == Lattice.ideals(labelled)


def test_the_extension_chooses_the_format_or_is_refused(tmp_path):
    lattice, thesis = Lattice.parse("0 < a < 1"), tmp_path / "t.tex"
    for name, start in ("g.dot", "digraph"), ("g.csv", "lower,upper"), ("g.txt", "0 < a"):
        lattice.write(tmp_path / name)
        assert (tmp_path / name).read_text().startswith(start)
        assert Lattice(tmp_path / name) == lattice
    thesis.write_text("mine")
    for format in None, "pairs":
        with pytest.raises(ungar.InputError, match="t.tex"):
            lattice.write(thesis, format)
    assert thesis.read_text() == "mine"
