#!/usr/bin/env python3
"""Times the installed package `ungar`: small calls, and a long census beside the program's.

    benches/from_python.py PROGRAM [ROUNDS]

The program's time is that of its whole process, and so is the second of Python's two.
"""

import statistics
import subprocess
import sys
import time
import timeit

import ungar

LATTICE = "weak:14"
SMALL_CALLS = [
    'ungar.solve("young", "7,5,3,1")',
    'ungar.solve("tamari", "237986541")',
    'ungar.solve("weak", "31524")',
    'ungar.solve("nim", [3, 4, 5])',
    "ungar.solve(divisors, 360)",
    'table.winner("3,10,9,8,4,7,2,5,1,6")',
]


def time_small_calls() -> None:
    divisors = ungar.Lattice.from_covers(360, lambda n: [n // p for p in (2, 3, 5) if n % p == 0])
    names = {"ungar": ungar, "divisors": divisors, "table": ungar.Table("weak:10")}
    for call in SMALL_CALLS:
        rounds = timeit.repeat(call, globals=names, number=10_000, repeat=7)
        print(f"{call}: {statistics.median(rounds) * 100:.1f} µs")


def time_census(program: str, rounds: int) -> None:
    script = f"import ungar; ungar.census({LATTICE!r})"
    ways = {
        "the program": lambda: subprocess.check_output([program, "count", LATTICE]),
        "a call": lambda: ungar.census(LATTICE),
        "a new interpreter": lambda: subprocess.check_output([sys.executable, "-c", script]),
    }
    seconds: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(rounds):
        for name, way in ways.items():
            start = time.perf_counter()
            way()
            seconds[name].append(time.perf_counter() - start)
    medians = {name: statistics.median(times) for name, times in seconds.items()}
    for name, median in medians.items():
        print(f"{LATTICE} by {name}: {median:.3f} s, ratio {median / medians['the program']:.2f}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    time_small_calls()
    time_census(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 7)
