"""Each fault comes back as an exception that names its cause."""

from itertools import count

import networkx
import pytest

import ungar
from ungar import InputError, InputTypeError, Lattice, LimitError, MemoryLimitError

CHAIN = [(0, 1), (1, 2)]

FAULTS = [
    (lambda: ungar.census(42), InputTypeError, "a lattice must be .* not int"),
    (lambda: ungar.census(None), InputTypeError, "not NoneType"),
    (lambda: ungar.census(b"weak:3"), InputTypeError, "not bytes"),
    (lambda: ungar.census("weak"), InputError, "needs a size"),
    (lambda: ungar.census("waek:3"), InputError, "nothing called waek.*weak"),
    (lambda: ungar.census("weak:" + "9" * 30), InputError, "must fit"),
    (lambda: ungar.census([1, 2]), InputTypeError, "a pair"),
    (lambda: ungar.census(["ab", "bc"]), InputTypeError, "a pair"),
    (lambda: ungar.census([{0, 1}]), InputTypeError, "a pair"),
    (lambda: ungar.census([(0, 1, 2)]), InputError, "`0 1 2` could be a pair with data"),
    (lambda: ungar.census([count()]), InputError, "a pair"),
    (lambda: ungar.census([([0], [1])]), InputTypeError, "hashable, not list"),
    (lambda: ungar.census([(None, 1)]), InputError, "None cannot"),
    (lambda: ungar.census({0: 1}), InputTypeError, "value of the mapping"),
    (lambda: ungar.census([]), ungar.NotALatticeError, "empty"),
    (lambda: ungar.census(networkx.path_graph(3)), InputError, "directed"),
    (lambda: ungar.solve(CHAIN, 7), InputError, "7 is not an element"),
    (lambda: ungar.solve(CHAIN, "1"), InputError, "'1' is not an element"),
    (lambda: ungar.solve(CHAIN, [1]), InputTypeError, "hashable"),
    (lambda: ungar.solve(Lattice(CHAIN).below(1), 2), InputError, "`2` is not an element"),
    (lambda: ungar.solve(Lattice.ideals(CHAIN), 1), InputTypeError, "a set of elements"),
    (lambda: ungar.solve(Lattice.ideals(CHAIN).below([0]), [1]), InputError, "not an element"),
    (lambda: ungar.solve(Lattice.parse("0<1"), 1), InputTypeError, "a string"),
    (lambda: ungar.solve([(0, 1), (0, 2)]), InputError, "no top"),
    (lambda: ungar.solve("tamari", "312"), InputError, "312"),
    (lambda: ungar.solve("young", 1.5), InputTypeError, "not float"),
    (lambda: ungar.solve("young", [2, -1]), InputError, "not -1"),
    (lambda: ungar.solve("young", [[2], [1]]), InputTypeError, "not list"),
    (lambda: ungar.solve("young", count()), InputTypeError, "not count"),
    (lambda: ungar.solve("young", 10**5000), InputError, "a position must be from"),
    (lambda: ungar.solve("nim"), InputError, "give a position"),
    (lambda: ungar.solve("moore", "1,2"), InputError, "needs k"),
    (lambda: ungar.census_by("weak:3", "height"), InputError, "nothing called height"),
    (lambda: ungar.census_by("weak:3", 3), InputTypeError, "a name or a function"),
    (lambda: ungar.census_by("weak:3", list), InputTypeError, "hashable"),
    (lambda: Lattice.from_covers(1, [0]), InputTypeError, "a function"),
    (lambda: Lattice.from_covers(1, lambda n: None), InputTypeError, "lower_covers returns"),
    (lambda: Lattice.parse("0 < 1 <"), InputError, "line 1"),
    (lambda: Lattice.parse("0 < 1", format="xml"), InputError, "xml"),
    (lambda: Lattice.read(3), InputTypeError, "the path"),
    (lambda: Lattice.read("no such file"), FileNotFoundError, "no such file"),
    (lambda: Lattice("weak:3").write("no such/file"), FileNotFoundError, "no such"),
    (lambda: Lattice("weak:9").to_svg(), InputError, "too large to draw"),
    (lambda: ungar.Table("tamari:3"), InputError, "no table"),
    (lambda: ungar.Table.load(__file__), InputError, "not a saved table"),
    (lambda: ungar.Table("weak:3").save("no such/file"), FileNotFoundError, "no such"),
    (lambda: ungar.Table("weak:3").sample(-1), InputError, "count must be from 0"),
    (lambda: ungar.Table("weak:3").sample(1, rank=9), InputError, "no such Eeta win"),
    (lambda: ungar.Table("weak:3").eeta_wins(rank=1, descents=1), InputError, "not both"),
    (lambda: ungar.MarkovChain("weak:3", 0), InputError, "above 0"),
    (lambda: ungar.MarkovChain("weak:3", "1/0"), InputError, "a number such as"),
    (lambda: ungar.MarkovChain("weak:3", [1]), InputTypeError, "p must be"),
    (lambda: ungar.MarkovChain("weak:3").simulate(runs=1), InputError, "two runs"),
    (lambda: ungar.series("tamari", 2.0), InputTypeError, "last_n"),
    (lambda: ungar.series("tamari", 2**64 - 1), InputError, "limit"),
    (lambda: ungar.avoiders(["11"], 3), InputError, "not a pattern"),
    (lambda: ungar.guess([1, 2, 3.5, 4]), InputTypeError, "each term"),
    (lambda: ungar.guess([1]), InputError, "at least"),
    (lambda: ungar.guess([1] * 9).next_terms(2**64 - 1), InputError, "limit"),
    (lambda: ungar.misere.compare("{0|", 0), InputError, "expected"),
    (lambda: ungar.misere.compare(0, 0, modulo="some"), InputError, "dicot"),
    (lambda: ungar.misere.outcome(0.5), InputTypeError, "a game"),
    (lambda: ungar.census("weak:3", memory="lots"), InputError, "memory must be"),
    (lambda: ungar.census("weak:3", timeout=float("nan")), InputError, "timeout must be"),
    (lambda: ungar.census("weak:3", timeout="1"), InputTypeError, "timeout must be"),
    (lambda: ungar.census("weak:3", threads=0), InputError, "threads must be"),
    (lambda: ungar.census("weak:3", progress=1), InputTypeError, "progress must be"),
    (lambda: ungar.census("weak:3", timeuot=1), InputTypeError, "timeuot"),
]

# None of these may take all the memory that it would need.
TOO_LARGE = [
    lambda **small: ungar.census("weak:18", **small),
    lambda **small: ungar.grundy_values("weak:14", **small),
    lambda **small: ungar.PopMap("weak:14", **small),
    lambda **small: ungar.census(((n, n + 1) for n in count()), **small),
    lambda **small: Lattice.from_covers(0, lambda n: [n + 1], **small),
    lambda **small: Lattice.from_covers(1, lambda n: [n << 100_000], **small),
    lambda **small: Lattice.from_covers(1, lambda n: (0 for _ in count()), **small),
    lambda **small: Lattice("boolean:60").moves(set(range(1, 61)), **small),
    lambda **small: Lattice("chain:1000000000000").to_networkx(**small),
    lambda **small: ungar.Table("weak:5").sample(10**15, **small),
    lambda **small: ungar.MarkovChain("weak:3").time_distribution(steps=2**64 - 1, **small),
    lambda **small: ungar.MarkovChain("set-partitions:60").simulate(runs=2, **small),
    lambda **small: ungar.guess(count(), **small),
]


@pytest.mark.parametrize(("call", "kind", "cause"), FAULTS)
def test_a_fault_names_its_cause(call, kind, cause):
    with pytest.raises(kind, match=cause) as raised:
        call()
    assert isinstance(raised.value, OSError | ValueError)


@pytest.mark.parametrize("call", TOO_LARGE)
def test_too_much_stops_at_the_memory_limit(call):
    with pytest.raises(MemoryLimitError, match="memory limit of 1.5 MiB"):
        call(memory="1.5M")


def test_a_fixed_limit_is_no_fault_of_the_input():
    with pytest.raises(LimitError, match="denominator") as raised:
        ungar.MarkovChain("skew:1201,1/1", f"1/{2**64 - 1}").exact_time()
    assert type(raised.value) is LimitError


def test_a_non_lattice_comes_with_the_callers_elements():
    a, b = (1,), (2,)
    with pytest.raises(
        ungar.NotALatticeError, match=r"`\(1,\)` and `\(2,\)` have no meet"
    ) as raised:
        Lattice([(0, "x"), (0, "y"), ("x", a), ("x", b), ("y", a), ("y", b)])
    assert raised.value.elements == (a, b)
    with pytest.raises(ungar.NotALatticeError, match="cycle") as raised:
        Lattice.from_covers(0, lambda n: [(n + 1) % 3])
    assert set(raised.value.elements) == {0, 1, 2}


@pytest.mark.parametrize("error", [ZeroDivisionError("mine"), TypeError("mine"), SystemExit(3)])
def test_the_callers_exception_passes_through(error):
    def fail(*_):
        raise error

    for call in [
        lambda: Lattice.from_covers(1, fail),
        lambda: Lattice.from_covers(1, lambda n: map(fail, [n])),
        lambda: Lattice(map(fail, [1])),
        lambda: ungar.census_by("weak:3", fail),
        lambda: ungar.census("weak:15", progress=fail),
    ]:
        with pytest.raises(type(error)) as raised:
            call()
        assert raised.value is error
