"""Against SageMath itself."""

import pickle
from ast import literal_eval
from fractions import Fraction

import passagemath_combinat as combinat
import passagemath_graphs as graphs
import passagemath_modules  # noqa: F401
import pytest
from sage.combinat.nu_tamari_lattice import NuTamariLattice

import ungar

from definition import Game

posets = graphs.posets

LATTICES = {
    "tamari:6": lambda: posets.TamariLattice(6),
    "nu-tamari:EENENEENNEN": lambda: NuTamariLattice("EENENEENNEN"),
    "nu-tamari:NEENEENEENEE": lambda: NuTamariLattice("NEENEENEENEE"),
    "set-partitions:5": lambda: posets.SetPartitions(5),
    "asm:4": lambda: combinat.AlternatingSignMatrices(4).lattice(),
    "asm:5": lambda: combinat.AlternatingSignMatrices(5).lattice(),
}


@pytest.mark.parametrize("name", LATTICES)
def test_winners_agree_with_a_brute_force_on_the_meets_of_sage(name):
    theirs = LATTICES[name]()
    game, ours = Game(theirs.lower_covers, theirs.meet), ungar.Lattice(theirs)
    wins = {x for x in theirs if game.is_eeta(x)}
    assert set(ungar.eeta_wins(theirs)) == wins
    for x in theirs:
        solution = ungar.solve(ours, x)
        assert solution.winner == ("Eeta" if x in wins else "Atniss")
        assert x in wins or solution.move in game.moves(x) & wins
    assert ungar.grundy_values(ours) == {x: game.grundy(x) for x in theirs}
    # Our own family of that name shares nothing with SageMath's.
    for count in ungar.census(theirs), ungar.census(name):
        assert (count.elements, count.eeta) == (theirs.cardinality(), len(wins))
    assert ungar.grundy_values(name).tally() == ungar.grundy_values(ours).tally()


@pytest.mark.parametrize("facade", [True, False])
def test_a_lattice_goes_there_and_back(facade):
    theirs = posets.PentagonPoset(facade=facade)
    back = pickle.loads(pickle.dumps(ungar.Lattice(theirs))).to_sage()
    assert sorted(back.cover_relations(), key=str) == sorted(theirs.cover_relations(), key=str)
    assert back.meet(*theirs.coatoms()) == theirs.bottom()
    assert type(ungar.solve(theirs).move) is type(theirs.top())


def test_our_families_are_those_of_sage():
    assert ungar.Lattice("tamari:5").to_sage().is_isomorphic(posets.TamariLattice(5))
    assert ungar.Lattice("chain:1").to_sage().cardinality() == 1
    without_top = ungar.Lattice("young:4").to_sage()
    assert not without_top.has_top()
    assert without_top.meet("3,1", "2,2") == "2,1"


def test_ideals_are_those_of_sage():
    poset = posets.ProductOfChains([2, 3])
    theirs = poset.order_ideals_lattice()
    assert set(ungar.Lattice.ideals(poset)) == set(map(frozenset, theirs))
    wins = ungar.eeta_wins(ungar.Lattice.ideals(poset))
    assert set(wins) == set(map(frozenset, ungar.eeta_wins(theirs)))
    assert ungar.Table(ungar.Lattice.ideals(poset)).winner(theirs.bottom()) == "Eeta"


def test_graphs_numbers_and_positions_of_sage():
    pentagon = posets.PentagonPoset()
    assert ungar.Lattice(pentagon.hasse_diagram()) == ungar.Lattice(pentagon)
    assert ungar.solve("young", combinat.Partition([7, 5, 3, 1])).move == "6,4,2"
    assert ungar.solve("tamari", combinat.Permutation([3, 2, 1])).move == "1,2,3"
    one = graphs.Integer(1)
    assert ungar.series("tamari", 5 * one, timeout=one * 60, threads=one, memory=one << 30)[5] == 9
    assert ungar.MarkovChain("chain:2", one / 3).exact_time(one).mean == Fraction(3)
    with pytest.raises(ungar.InputError, match="directed"):
        ungar.census(pentagon.cover_relations_graph())


def test_a_poset_that_is_no_lattice_names_two_of_its_elements():
    poset = posets.Crown(2).with_bounds()
    with pytest.raises(ungar.NotALatticeError) as raised:
        ungar.census(poset)
    assert set(raised.value.elements) == set(poset.lower_covers(poset.top()))


@pytest.mark.parametrize("name", ["tamari:4", "chain:1", "chain:2", "chain:3", "boolean:2"])
def test_the_recipes_for_our_files_load_every_size(name, tmp_path):
    ours, path = ungar.Lattice(name), tmp_path / "lattice.txt"
    for format in "sage-dict", "sage-covers":
        ours.write(path, format)
        data = literal_eval(path.read_text())
        theirs = graphs.LatticePoset(([], data) if isinstance(data, list) else data)
        assert ungar.Lattice(theirs.relabel(str)) == ungar.Lattice(ours.to_networkx())
