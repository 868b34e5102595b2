#!/usr/bin/env python3
"""Times `ungar solve weak W` on seeded uniform permutations, for one program or several in turn.

A run that reaches the time limit, or any other, counts as unsolved and as taking all the time.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time


def seconds_to_solve(program: str, word: list[int], limit: float) -> float | None:
    """Returns the wall time for the winner and a move, or `None` at a limit."""
    command = [program, "solve", "weak", ",".join(map(str, word)), "--timeout", str(limit)]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"failed: {' '.join(command)}\n{done.stderr}")
    seconds = time.perf_counter() - start
    return seconds if done.returncode == 0 and seconds < limit else None


def report(times: list[float | None], limit: float) -> str:
    capped = [limit if seconds is None else seconds for seconds in times]
    solved = len(times) - times.count(None)
    median = (
        f"{statistics.median(capped):.3g} s" if 2 * solved > len(times) else f"over {limit:g} s"
    )
    return f"{solved} of {len(times)} solved, median {median}, total {sum(capped):.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("letters", type=int, nargs="+")
    parser.add_argument("--program", action="append", help="may be repeated; by default, ungar")
    parser.add_argument("--samples", type=int, default=20)
    parser.add_argument("--limit", type=float, default=10, help="in seconds, for each run")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    programs = options.program or ["ungar"]
    for n in options.letters:
        generator = random.Random(1000 * options.seed + n)
        words = [generator.sample(range(1, n + 1), n) for _ in range(options.samples)]
        runs = [
            [seconds_to_solve(each, word, options.limit) for each in programs] for word in words
        ]
        for program, times in zip(programs, zip(*runs, strict=True), strict=True):
            print(f"{n} letters, {program}: {report(list(times), options.limit)}", flush=True)


if __name__ == "__main__":
    main()
