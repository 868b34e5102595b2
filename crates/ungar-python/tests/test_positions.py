"""A position is taken by its type, and means what it means in SageMath."""

import random

import numpy as np
import pandas as pd
import passagemath_combinat as combinat
import passagemath_flint  # noqa: F401
import passagemath_graphs as graphs
import passagemath_modules as modules
import pytest
from sage.combinat.nu_tamari_lattice import NuTamariLattice

import ungar
from ungar import InputError, InputTypeError, Lattice
from ungar._positions import NOTATIONS

Permutation, Partition = combinat.Permutation, combinat.Partition
SIGNED = combinat.SignedPermutations(3)

SAME = [
    ("welter", {2, 3, 11}, "2,3,11"),
    ("nim", np.array([3, 4, 5]), "3,4,5"),
    ("nim", pd.Series([3, 4, 5]), "3,4,5"),
    ("nim", modules.vector([3, 4, 5]), "3,4,5"),
    ("chomp", Partition([5, 3, 3]), "5,3,3"),
    ("star-nim", [[1, 7], {4}], "1,7|4"),
    ("coin-ruler:poset=chain:8", {1, 3}, "1,3"),
    ("coin-ruler:poset=asm:4", [(0, 0, 1), (0, 1, 0)], "0.0.1,0.1.0"),
    ("young-fibonacci", [2, 1, 1, 2], "2112"),
    ("young-fibonacci", combinat.Word("2112"), "2112"),
    ("young-fibonacci:3", [], "-"),
    ("skew", combinat.SkewPartition([[5, 4, 2, 2], [3, 1]]), "5,4,2,2/3,1"),
    ("skew:5,4/3", [[5, 3], [3]], "5,3/3"),
    ("skew", combinat.SkewPartition([[2, 1], []]), "2,1/-"),
    ("set-partitions:3", combinat.SetPartition([[1, 3], [2]]), "1,3|2"),
    ("set-partitions", [{1}], "1"),
    ("noncrossing", [range(1, 12), [12]], "1,2,3,4,5,6,7,8,9,10,11|12"),
    ("box", combinat.PlanePartition([[3, 2], [1, 1]]), "3,2;1,1"),
    ("box:3x3x3", np.array([[3, 2, 0], [1, 0, 0], [0, 0, 0]]), "3,2;1"),
    ("boolean:4", graphs.Set([1, 3]), "{1,3}"),
    ("divisors", np.int64(360), "360"),
    ("roots:A3", [(1, 1, 0), (0, 0, 1)], "110,001"),
    ("asm:4", {(0, 1, 0)}, "{0.1.0}"),
    ("m-tamari", combinat.DyckWord([1, 1, 0, 0, 1, 0]), "NNEENE"),
    ("weak", Permutation("(1,2)"), "2,1"),
    ("weak:B3", SIGNED.one(), "-"),
    ("weak:B3", [1, 2, 3], "1,2,3"),
    ("weak:A2", Permutation([2, 3, 1]), "1,2"),
    ("cambrian:B3:1,2,3", SIGNED.from_reduced_word([1, 3]), "1,3"),
]

REFUSED = [
    ("nim", pd.DataFrame([[3, 4, 5]]), InputTypeError, "not DataFrame"),
    ("nim", pd.Series({5: 1, 7: 2}), InputTypeError, "not Series"),
    ("nim", {3, 4}, InputTypeError, "not set"),
    ("nim", [True, False], InputTypeError, "not bool"),
    ("nim", Permutation([2, 1]), InputTypeError, "a position of nim"),
    ("welter", Partition([3, 1]), InputTypeError, "a position of welter"),
    ("weak", {3, 1, 2}, InputTypeError, "not set"),
    ("weak", Partition([2, 1]), InputTypeError, "a permutation"),
    ("weak", [21], InputError, "letter 21"),
    ("weak", "(1,2)", InputError, r"\[2,1\] for the cycle, or \[1,2\]"),
    ("weak:3", SIGNED.one(), InputError, "not of type A3"),
    ("weak:A3", SIGNED.one(), InputError, "not of type A3"),
    ("weak:B3", Permutation([1, 2, 3]), InputError, "not of type B3"),
    ("weak:B3", combinat.ColoredPermutations(3, 3).one(), InputTypeError, "a Coxeter group"),
    ("weak:B3", [121], InputError, "generator"),
    ("weak:A2", modules.CoxeterGroup(["A", 1, 1]).one(), InputError, "not of type A2"),
    ("young", combinat.DyckWord([1, 1, 0, 0]), InputTypeError, "a partition"),
    ("young", Permutation([3, 2, 1]), InputTypeError, "a partition"),
    ("young", [2**40], InputError, "is written '1099511627776'"),
    ("young-fibonacci", [21], InputError, "each letter"),
    ("boolean:3", Permutation([1, 2]), InputTypeError, "a list or a set"),
    ("set-partitions", [1, 2, 3], InputTypeError, "blocks"),
    ("set-partitions", [[12]], InputError, "12"),
    ("skew:5,4/3", combinat.SkewPartition([[5, 4], []]), InputError, "inner partition"),
]


@pytest.mark.parametrize(("game", "position", "text"), SAME)
def test_an_object_is_the_position_of_its_text(game, position, text):
    assert ungar.solve(game, position) == ungar.solve(game, text)


@pytest.mark.parametrize(("game", "position", "kind", "cause"), REFUSED)
def test_an_object_with_no_one_meaning_is_refused(game, position, kind, cause):
    with pytest.raises(kind, match=cause):
        ungar.solve(game, position)


def test_each_notation_is_of_a_game():
    games = {name.partition(":")[0] for name in ungar.families()} | ungar.rulesets().keys()
    assert NOTATIONS.keys() <= games


def assert_same_covers(name, elements, lower_covers):
    ours = Lattice(name)

    def text(x):
        return ours.meet(x, x)

    for x in elements:
        assert sorted(ours.lower_covers(x)) == sorted(map(text, lower_covers(x)))


def right_covers(w):
    return w.weak_covers(side="right")


@pytest.mark.parametrize(
    "name", ["A4", "B4", "C3", "D4", "D5", "E6", "E7", "E8", "F4", "G2", "H3", "H4", "I2(7)"]
)
def test_coxeter_groups_have_the_weak_order_of_sage(name):
    rng = random.Random(name)
    kind = ["I", 7] if name == "I2(7)" else [name[0], int(name[1])]
    matrix = modules.CoxeterMatrix(kind)
    nodes = rng.sample(matrix.index_set(), matrix.rank())
    shuffled = [[matrix[s, t] for t in nodes] for s in nodes]
    for group in modules.CoxeterGroup(kind), modules.CoxeterGroup(modules.CoxeterMatrix(shuffled)):
        words = [rng.choices(group.index_set(), k=length) for length in range(0, 24, 4)]
        assert_same_covers(f"weak:{name}", map(group.from_reduced_word, words), right_covers)


def test_sage_numbers_type_h_from_the_other_end():
    w = modules.CoxeterGroup(["H", 3]).from_reduced_word([1, 2, 1])
    assert ungar.solve("weak:H3", w) == ungar.solve("weak:H3", "3,2,3")


def test_permutations_have_the_weak_order_of_sage():
    for name in "weak:B3", "weak:C3":
        assert_same_covers(name, SIGNED, right_covers)
    for name in "weak:4", "weak:A3", "weak:D3":
        assert_same_covers(name, combinat.Permutations(4), lambda w: w.permutohedron_pred())
    assert_same_covers("weak:4", modules.CoxeterGroup(["A", 3]), right_covers)


def test_dyck_words_and_trees_have_the_tamari_order_of_sage():
    order = graphs.posets.TamariLattice(4).relabel(lambda steps: combinat.DyckWord(steps[:-1]))
    for name in "tamari:4", "m-tamari:4,1", "nu-tamari:NENENENE":
        assert_same_covers(name, order, order.lower_covers)
    assert_same_covers("tamari:4", graphs.BinaryTrees(4), lambda tree: tree.tamari_pred())


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("nu-tamari:ENEENNE", lambda: NuTamariLattice("ENEENNE")),
        ("young-fibonacci:5", lambda: graphs.posets.YoungFibonacci(5)),
        ("set-partitions:4", lambda: graphs.posets.SetPartitions(4)),
        ("dominance:7", lambda: graphs.posets.IntegerPartitionsDominanceOrder(7)),
        ("young:5", lambda: graphs.posets.YoungsLattice(5)),
        ("boolean:3", lambda: graphs.posets.BooleanLattice(3, use_subsets=True)),
    ],
)
def test_the_elements_of_a_poset_of_sage_are_positions_of_our_family(name, make):
    theirs = make()
    assert_same_covers(name, theirs, theirs.lower_covers)
