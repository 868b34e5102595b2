"""Each question, against the definition or a published value."""

import itertools
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, permutations
from math import comb, gcd

import pytest

import ungar
from ungar import Lattice, misere

from definition import Game, divisor_covers


def game_of(lattice):
    return Game(lattice.lower_covers, lattice.meet)


def pairs(split):
    return {value: (count.elements, count.eeta) for value, count in split.items()}


@pytest.mark.parametrize(
    "lattice",
    [Lattice.from_covers(840, divisor_covers), *map(Lattice, ["weak:4", "young:6", "asm:3"])],
    ids=repr,
)
def test_values_agree_with_the_definition(lattice):
    game = game_of(lattice)
    questions = [
        (ungar.grundy, ungar.grundy_values, {}, game.grundy),
        (ungar.remoteness, ungar.remoteness_values, {}, game.remoteness),
        (ungar.outcome, ungar.outcomes, {}, lambda x: "NP"[game.is_eeta(x)]),
        (ungar.outcome, ungar.outcomes, {"misere": True}, lambda x: "NP"[game.is_misere_p(x)]),
    ]
    for of_one, of_all, options, definition in questions:
        expected, values = {x: definition(x) for x in lattice}, of_all(lattice, **options)
        assert {x: of_one(lattice, x, **options) for x in lattice} == expected
        assert dict(values) == dict(values.items()) == expected
        assert list(values.values()) == [values[x] for x in values]
        assert values.tally() == Counter(expected.values()) and len(values) == len(expected)
        assert values.get("no element") is None
    wins = set(filter(game.is_eeta, lattice))
    assert set(ungar.eeta_wins(lattice)) == wins and ungar.census(lattice).eeta == len(wins)
    for x in lattice:
        assert set(ungar.winning_moves(lattice, x)) == game.moves(x) & wins


def test_search_uses_no_shortcut():
    for ask, arguments in [
        (ungar.solve, ("young", "3,1")),
        (ungar.solve, ("nim", "1,2")),
        (ungar.census, ("tamari:5",)),
        (lambda *given, **how: ungar.census_by(*given, **how)[0], ("weak:4", "rank")),
    ]:
        assert ask(*arguments).method != "search" == ask(*arguments, search=True).method


def test_counts_are_integers_of_any_size():
    count = ungar.census("tamari:7500")
    assert type(count.eeta) is int and count.elements == comb(15000, 7500) // 7501
    assert len(repr(count)) > 4300
    assert ungar.census("boolean:63").elements == 2**63


def test_named_statistics_agree_with_functions():
    def on_letters(count):
        return lambda w: count([int(letter) for letter in w.split(",")])

    functions = {
        "descents": on_letters(lambda w: sum(w[i] > w[i + 1] for i in range(5))),
        "rank": on_letters(lambda w: sum(w[i] > w[j] for j in range(6) for i in range(j))),
        "peaks": on_letters(lambda w: sum(w[i] < w[i + 1] > w[i + 2] for i in range(4))),
        "pattern:213": on_letters(lambda w: sum(w[i + 1] < w[i] < w[i + 2] for i in range(4))),
        "grundy": game_of(Lattice("weak:6")).grundy,
    }
    table = ungar.Table("weak:6")
    for name, function in functions.items():
        expected = pairs(ungar.census_by("weak:6", function))
        assert list(expected) == sorted(expected)
        assert pairs(ungar.census_by("weak:6", name)) == pairs(table.census_by(name)) == expected
    mixed = ungar.Table("weak:2").census_by({"1,2": 1, "2,1": "a"}.get)
    assert pairs(mixed) == {1: (1, 1), "a": (1, 0)}


def test_wins_are_lazy_and_outlive_their_table():
    wins = ungar.eeta_wins("rectangle:30x30")
    assert isinstance(wins, Iterator)
    first = list(islice(wins, 600))
    assert len(set(first)) == 600 and {ungar.outcome("young", x) for x in first} == {"P"}


def test_a_table_lists_samples_and_solves():
    table, game = ungar.Table("box:2x2x3"), game_of(Lattice("box:2x2x3"))
    wins = set(filter(game.is_eeta, table.lattice))
    assert set(table.eeta_wins()) == set(table.sample(500)) == wins
    assert table.sample(9, seed=1) == table.sample(9, seed=1) != table.sample(9, seed=2)
    with_two = {x for x in wins if len(game.lower_covers(x)) == 2}
    assert set(table.eeta_wins(descents=2)) == set(table.sample(200, descents=2)) == with_two
    assert len(list(table.eeta_wins(rank=4))) == table.census_by("rank")[4].eeta > 0
    for x in table.lattice:
        assert table.solve(x).move in ({None} if x in wins else game.moves(x) & wins)
    assert table.solve().position == table.lattice.top
    table.verify(100)


def test_a_saved_table_names_its_lattice(tmp_path):
    path, fence = tmp_path / "table", Lattice.ideals([(1, 2), (3, 2), (3, 4)])
    for name in "weak:5", "asm:3":
        ungar.Table(name).save(path)
        assert ungar.Table.load(path).lattice == Lattice(name)
    ungar.Table(fence).save(str(path))
    wins = list(ungar.eeta_wins(fence))
    assert list(ungar.Table.load(path, fence).eeta_wins()) == wins
    assert list(ungar.Table.load(path).eeta_wins()) == [set(map(str, x)) for x in wins]
    with pytest.raises(ungar.InputError, match="another lattice"):
        ungar.Table.load(path, "weak:5")
    ungar.Table(Lattice("weak:5").below("35142")).save(path)
    with pytest.raises(ungar.InputError, match="does not name its lattice"):
        ungar.Table.load(path)


def test_pop_agrees_with_the_definition():
    lattice, game = Lattice.from_covers(360, divisor_covers), Game(divisor_covers, gcd)
    image, pop = {x: min(game.moves(x), default=x) for x in lattice}, ungar.PopMap(lattice)
    assert set(pop.image()) == set(image.values()) and pop.image_size == 6
    assert set(pop.preimages(2)) == {x for x in lattice if image[x] == 2}
    assert set(pop.sortable(2)) == {x for x in lattice if image[image[x]] == 1}
    assert pop.iterations(360) == 3 and pop.iteration_counts == [1, 7, 10, 6]


@pytest.mark.parametrize("p", [Fraction(1, 4), "1/4", "0.25", 0.25])
def test_a_chain_waits_a_geometric_time_at_each_step(p):
    chain = ungar.MarkovChain("chain", p)
    assert chain.exact_time(3) == ungar.Moments(Fraction(12), Fraction(36))
    assert type(chain.exact_time(3).mean) is Fraction
    assert chain.time(3).variance == pytest.approx(36)
    assert chain.time_distribution(1, steps=2) == [0, 1 / 4, 3 / 16]
    estimate = chain.simulate(3, runs=2000, seed=1)
    assert abs(estimate.mean - 12) < 4 * estimate.standard_error < 0.6
    assert estimate == chain.simulate(3, runs=2000, seed=1) != chain.simulate(3, runs=2000)


def test_a_rounded_probability_gives_no_exact_answer():
    assert ungar.MarkovChain("chain:2", 1 / 3e9).time().mean == pytest.approx(3e9)
    with pytest.raises(ungar.InputError, match="not exact"):
        ungar.MarkovChain("chain:2", 1 / 3).exact_time()


def test_series_and_guesses():
    terms = ungar.series("tamari", 70)
    assert terms[1:8] == [ungar.census(f"tamari:{n}", search=True).eeta for n in range(1, 8)]
    no_rise = [
        w for w in permutations(range(6)) if not any(w[i] < w[i + 1] < w[i + 2] for i in range(4))
    ]
    assert ungar.avoiders("123", 6)[6] == len(no_rise)
    catalan = [comb(2 * n, n) // (n + 1) for n in range(60)]
    guess = ungar.guess(iter(catalan[:50]), algebraic=True)
    assert guess.next_terms(10) == catalan[50:] and "not proved" in str(guess)
    assert ungar.guess([(-(2**70)) ** n for n in range(9)]).next_terms(1) == [-(2**630)]
    assert ungar.guess(catalan[1:20], first_n=1).next_terms() == catalan[20:25]
    assert ungar.guess([2, 3, 5, 7, 11, 13, 17, 19, 23, 29]) is None


def test_rulesets_by_name():
    assert {"nim", "chomp"} <= ungar.rulesets().keys()
    assert not ungar.rulesets().keys() & {name.split(":")[0] for name in ungar.families()}
    assert ungar.grundy("nim", [2**63, 5, 6]) == 2**63 ^ 5 ^ 6
    assert sorted(ungar.winning_moves("nim", "3,5,7")) == ["2,5,7", "3,4,7", "3,5,6"]
    assert ungar.outcome("moore:k=2", (5, 5, 5)) == "P" != ungar.outcome("moore:k=1", (5, 5, 5))
    assert ungar.outcome("nim", [1, 1], misere=True) == "N"
    assert ungar.remoteness("nim", [1, 1, 1]) == 3
    assert ungar.solve("chomp", "2x3").move == "3,2"


def test_misere_comparison():
    assert [misere.outcome(game) for game in (0, 1, -1, "*")] == ["N", "R", "L", "P"]
    assert (
        misere.compare("1-1", 0) == "||" and misere.compare("1-1", 0, modulo="dead-ending") == "="
    )
    assert misere.compare("*+*", 0, modulo=[]) == "=" != misere.compare("*+*", 0, modulo=[1])
    x = misere.distinguish("*+*", 0, modulo="dead-ending")
    assert misere.outcome(f"*+*+{x}") != misere.outcome(x)
    assert misere.distinguish("*+*", 0, modulo="dicot") is None
    assert misere.canonical("*+*", modulo="dicot") == "0" != misere.canonical("*+*")


@pytest.mark.parametrize("p", [2**-30, 1 - 2**-40, 2**-63, 0.375])
def test_a_round_float_is_an_exact_probability(p):
    assert ungar.MarkovChain("chain:2", p).exact_time().mean == 1 / Fraction(p)


@pytest.mark.parametrize("p", [1e-19, 1.2345678901234567e-15, 1 / 7, 0.1, 1 - 2**-50])
def test_any_other_float_is_good_for_floating_point(p):
    chain, exact = ungar.MarkovChain("chain:2", p), Fraction(p)
    assert chain.time().mean == pytest.approx(1 / exact, rel=1e-12, abs=0)
    assert chain.time().variance == pytest.approx((1 - exact) / exact**2, rel=1e-12, abs=0)
    with pytest.raises(ungar.InputError, match="not exact"):
        chain.exact_time()


def test_a_probability_too_small_to_hold_is_refused():
    with pytest.raises(ungar.InputError, match="at least"):
        ungar.MarkovChain("chain:2", 4e-20)


def test_a_table_replaces_another_file_only_by_force(tmp_path):
    path, table = tmp_path / "thesis.tex", ungar.Table("weak:4")
    path.write_text("mine")
    with pytest.raises(ungar.InputError, match="force=True"):
        table.save(path)
    assert path.read_text() == "mine"
    table.save(path, force=True)
    table.save(path)
    assert ungar.Table.load(path).census().eeta == 7


def test_labels_that_need_quotes_elsewhere_are_themselves():
    labels = ["@a", '"@a"', " b", "-c"]
    chain = ungar.Lattice(list(itertools.pairwise(labels)))
    assert [ungar.solve(chain, x).move for x in labels] == [None, "@a", None, " b"]
