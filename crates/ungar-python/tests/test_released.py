"""What release 0.1.1 pickled and saved still opens, whole.

That release wrote the files in `released` by running this file as a script. Beside each pickle it
put the `facts` of the object, as plain data. Never write them again with a later release.
"""

import pickle
from fractions import Fraction
from pathlib import Path

import pytest

import ungar
from ungar import Lattice, Table

RELEASED = Path(__file__).parent / "released"
PICKLES = RELEASED / "0.1.1.pickle"
ODD = [("a b", "x,y"), ("a b", "{z}"), ('é"q', "{z}"), ("-", "back\\slash"), ("{z}", " 1")]


def divisors():
    return Lattice.from_covers(360, lambda n: [n // p for p in (2, 3, 5) if n % p == 0])


def mixed():
    """Returns the ideals of a poset whose elements are of several types, and print alike."""
    return Lattice.ideals([(1, "1"), ((1, 2), "1"), ((1, 2), Fraction(1, 3)), (1, frozenset([4]))])


def from_text(**options):
    return Lattice.parse('{"0": ["a b", "x,y"], "a b": ["{z}"], "x,y": ["{z}"]}', **options)


def raised(function, *arguments, **options):
    with pytest.raises(ungar.Error) as caught:
        function(*arguments, **options)
    return caught.value


WITH_TABLES = {
    "weak": lambda: Lattice("weak:5"),
    "type B": lambda: Lattice("weak:B3"),
    "type D": lambda: Lattice("weak:D4"),
    "box": lambda: Lattice("box:2x2x3"),
    "skew": lambda: Lattice("skew:5,4,2,2/3,1"),
    "roots": lambda: Lattice("roots:B3"),
    "ideals": mixed,
    "ideals with odd labels": lambda: Lattice.ideals(ODD),
    "ideals from a text": lambda: from_text(ideals=True),
    "weak below": lambda: Lattice("weak:6").below("461352"),
    "type B below": lambda: Lattice("weak:B4").below("1,2,3,4,3,2,1,4"),
    "box below": lambda: Lattice("box:3x3x3").below("3,2,1;2,1;1"),
    "ideals below": lambda: mixed().below(["1", Fraction(1, 3)]),
    "odd labels below": lambda: Lattice.ideals(ODD).below(["x,y", " 1"]),
}
NAMES = """tamari:4 young:5 young-fibonacci:4 rectangle:2x3 shifted:3 chain:4 boolean:3 divisors:12
    set-partitions:4 noncrossing:4 dominance:6 m-tamari:3,2 nu-tamari:NEENE cambrian:A3:1,3,2 asm:3
    weak:I2(5)""".split()  # noqa: SIM905
LATTICES = {
    **WITH_TABLES,
    **{name: lambda name=name: Lattice(name) for name in NAMES},
    "listed": divisors,
    "listed below": lambda: divisors().below(60).below(12),
    "no top": lambda: Lattice([(0, "a"), (0, "b")]),
    "from a text": from_text,
    "from a text below": lambda: from_text().below("x,y"),
    "ideals from a text below": lambda: from_text(ideals=True).below(["x,y", "a b"]),
    "young below": lambda: Lattice("young:9").below("4,2,1"),
}
OBJECTS = {
    **{f"lattice: {name}": make for name, make in LATTICES.items()},
    **{f"table: {name}": lambda make=make: Table(make()) for name, make in WITH_TABLES.items()},
    "solution: named": lambda: ungar.solve("young", "7,5,3,1"),
    "solution: Eeta": lambda: ungar.solve("weak", "1234"),
    "solution: listed": lambda: ungar.solve(divisors()),
    "solution: ideals": lambda: ungar.solve(mixed()),
    "solution: from a table": lambda: Table("weak:5").solve("35142"),
    "solution: ruleset": lambda: ungar.solve("nim", [3, 4, 5]),
    "census": lambda: ungar.census("weak:8"),
    "census: large": lambda: ungar.census("rectangle:60x60"),
    "census: by descents": lambda: ungar.census_by("weak:5", "descents"),
    "values: outcomes": lambda: ungar.outcomes(divisors()),
    "values: misere": lambda: ungar.outcomes("tamari:4", misere=True),
    "values: grundy": lambda: ungar.grundy_values(mixed()),
    "values: remoteness": lambda: ungar.remoteness_values(Lattice("weak:5").below("35142")),
    "pop: named": lambda: ungar.PopMap("weak:4"),
    "pop: listed": lambda: ungar.PopMap(divisors()),
    "chain: named": lambda: ungar.MarkovChain("weak:4"),
    "chain: listed": lambda: ungar.MarkovChain(divisors(), Fraction(1, 3)),
    "chain: exact float": lambda: ungar.MarkovChain("tamari:4", 0.25),
    "chain: inexact float": lambda: ungar.MarkovChain("tamari:4", 0.1),
    "moments: exact": lambda: ungar.MarkovChain("weak:4").exact_time(),
    "moments: floats": lambda: ungar.MarkovChain("weak:4").time(),
    "estimate": lambda: ungar.MarkovChain("weak:4").simulate(runs=50),
    "guess: rational": lambda: ungar.guess([1, 1, 2, 3, 5, 8, 13, 21, 34, 55]),
    "guess: algebraic": lambda: ungar.guess(
        ungar.series("tamari", 22)[1:], first_n=1, algebraic=True
    ),
    "limits": lambda: ungar.Limits(memory="1G", threads=2),
    "misere": lambda: ungar.misere.canonical("{0,*|*}", modulo="dead-ending"),
    "error": lambda: ungar.Error("plain"),
    "error: input": lambda: raised(ungar.census, "weak:x"),
    "error: type": lambda: raised(ungar.series, 1, 2),
    "error: no lattice": lambda: raised(ungar.census, [(1, 3), ("b", 3)]),
    "error: limit": lambda: ungar.LimitError("far"),
    "error: memory": lambda: raised(ungar.census, "weak:14", memory="1M"),
    "error: time": lambda: ungar.TimeLimitError("late", "Atniss"),
}
# The program cannot save these.
SAVED = [name for name in WITH_TABLES if name.endswith("below")]


def table_file(name):
    return RELEASED / f"{name.replace(' ', '-')}.table"


def facts(x):
    """Returns what a user can learn from an object, but for what a later release may choose."""
    match x:
        case Lattice():
            return {y: set(x.lower_covers(y)) for y in x}
        case Table():
            x.verify_exactly()
            counts = {rank: count.eeta for rank, count in x.census_by("rank").items()}
            return facts(x.lattice), set(x.eeta_wins()), counts, x.sample(8, seed=7)
        case ungar.Solution():
            return x.position, x.winner, x.move, x.method, x._repr_svg_() is not None
        case ungar.Census():
            return x.elements, x.eeta, x.method
        case ungar.Values():
            return facts(x.lattice), dict(x.items()), x.tally()
        case ungar.PopMap():
            return facts(x.lattice), set(x.image()), x.iteration_counts
        case ungar.MarkovChain():
            try:
                exact = facts(x.exact_time())
            except ungar.InputError:
                exact = None
            return exact, round(x.time().mean, 6)
        case ungar.Moments():
            return x.mean, x.variance
        case ungar.Estimate():
            return x.mean, x.variance, x.standard_error
        case ungar.Guess():
            return x.formula, x.spare_equations, x.next_terms(3)
        case ungar.Error():
            return str(x), getattr(x, "elements", None), getattr(x, "winner", None)
        case dict():
            return {key: facts(value) for key, value in x.items()}
        case str() | int():
            return x
    raise TypeError(x)


@pytest.fixture(scope="module")
def released():
    return pickle.loads(PICKLES.read_bytes())


@pytest.mark.parametrize("name", OBJECTS)
def test_a_pickle_holds_what_it_held(name, released):
    content, kind, expected = released[name]
    found = pickle.loads(content)
    assert type(found).__name__ == kind and facts(found) == expected
    assert facts(pickle.loads(pickle.dumps(found))) == expected


@pytest.mark.parametrize("name", LATTICES)
def test_a_pickled_lattice_equals_a_new_one(name, released):
    found, new = pickle.loads(released[f"lattice: {name}"][0]), LATTICES[name]()
    assert found == new and hash(found) == hash(new)


@pytest.mark.parametrize("name", SAVED)
def test_the_saved_table_of_a_principal_ideal_opens(name, released):
    table = Table.load(table_file(name), WITH_TABLES[name]())
    assert facts(table) == released[f"table: {name}"][2]


def test_the_pickles_hold_the_values_in_the_manual(released):
    def load(name):
        return pickle.loads(released[name][0])

    assert load("census").eeta == 3485
    assert load("solution: named").move == "6,4,2" and load("solution: listed").move == 36
    assert load("chain: named").exact_time().mean == Fraction(1270, 189)
    assert load("guess: rational").next_terms(2) == [89, 144]
    assert load("error: time").winner == "Atniss"


if __name__ == "__main__":
    assert ungar.__version__ == "0.1.1"
    made = {name: make() for name, make in OBJECTS.items()}
    entries = {name: (pickle.dumps(x), type(x).__name__, facts(x)) for name, x in made.items()}
    PICKLES.write_bytes(pickle.dumps(entries))
    for name in SAVED:
        made[f"table: {name}"].save(table_file(name))
