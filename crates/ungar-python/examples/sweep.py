"""Tallies who wins on J(P), for all the posets P of one size, on a Dask cluster.

    python sweep.py SIZE

That uses the cores of this machine; `sweep` takes the client of any cluster. Each worker needs the
package ungar, and nauty's genposetg.
"""

import shutil
import subprocess
import sys
from collections import Counter

from dask.distributed import Client, as_completed, get_worker

import ungar

# genposetg splits the posets of a size only from this one on.
LEAST_SPLIT = 6


def tally(size: int, part: int, parts: int, memory: int | None = None) -> Counter[str]:
    """Solves one of nauty's shares of the posets. If its worker dies, Dask calls it again."""
    program = shutil.which("nauty-genposetg") or "genposetg"
    command = [program, str(size), "o", "q"]
    if parts > 1:
        command += ["m", str(part), str(parts)]
    winners: Counter[str] = Counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as nauty:
        for line in nauty.stdout or ():
            ideals = ungar.Lattice.parse(line, ideals=True, format="digraph6")
            winners[ungar.solve(ideals, memory=memory, threads=1, progress=False).winner] += 1
    # A share that was cut short must not pass for a whole one.
    if nauty.returncode != 0:
        raise subprocess.CalledProcessError(nauty.returncode, command)
    return winners


def tally_on_worker(size: int, part: int, parts: int) -> Counter[str]:
    """As `tally`, within half of the worker's memory, which is below where Dask would pause it."""
    worker = get_worker()
    limit = worker.memory_manager.memory_limit
    return tally(size, part, parts, limit // (2 * worker.state.nthreads) if limit else None)


def sweep(client: Client, size: int, parts: int = 16) -> Counter[str]:
    """Returns how many posets each player wins. Give each worker several parts."""
    if parts < 1:
        raise ValueError(f"there must be at least one part, not {parts}")
    if size < LEAST_SPLIT:
        parts = 1
    # A share is let go once it is counted, so that it is not solved again if its worker ends.
    shares = as_completed([client.submit(tally_on_worker, size, n, parts) for n in range(parts)])
    return sum((share.result() for share in shares), Counter())


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdigit():
        sys.exit(__doc__)
    # Dask answers a few HTTP requests even with no dashboard, so that port is kept local too.
    with Client(
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as local:
        for winner, count in sorted(sweep(local, int(sys.argv[1])).items()):
            print(f"{winner}: {count}")
