#!/usr/bin/env python3
"""Runs shell commands in turn, and compares their median wall time and peak memory.

    benches/side_by_side.py ROUNDS 'first command' 'second command' ...

Each line of the report ends with the first command's figures over that command's.
"""

import os
import shlex
import statistics
import subprocess
import sys
import time


def measure(command):
    """Returns the seconds, the peak MiB and the output of one run."""
    start = time.perf_counter()
    process = subprocess.Popen(shlex.split(command), stdout=subprocess.PIPE, text=True)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {command}")
    # Linux counts in KiB and macOS in bytes. A child's peak is never below this script's own.
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output


def main():
    if len(sys.argv) < 3 or not sys.argv[1].isdigit() or int(sys.argv[1]) == 0:
        sys.exit(__doc__)
    commands = sys.argv[2:]
    rounds = [[measure(command) for command in commands] for _ in range(int(sys.argv[1]))]
    first = None
    for command, runs in zip(commands, zip(*rounds, strict=True), strict=True):
        seconds, memory = (statistics.median(run[i] for run in runs) for i in (0, 1))
        first = first or (seconds, memory)
        print(command)
        print("  prints:", " ".join(runs[0][2].split())[:100])
        print(f"  {seconds:.3f} s, {memory:.0f} MiB;", end=" ")
        print(f"ratios {first[0] / seconds:.3g} and {first[1] / memory:.3g}")


if __name__ == "__main__":
    main()
