#!/usr/bin/env python3
"""The same work in SageMath, with the passagemath-combinat, -graphs and -modules packages.

    benches/with_sage.py weak N      count the Eeta wins in the weak order on S_N
    benches/with_sage.py box N       the same for plane partitions in an N x N x N box
    benches/with_sage.py tamari N    only validate the covers of Tam_N as a lattice

It prints the result, and the seconds that it took once SageMath had started.
"""

import sys
import time

import passagemath_combinat  # noqa: F401 (SageMath's modules must be loaded through these)
import passagemath_graphs  # noqa: F401
import passagemath_modules  # noqa: F401
from sage.combinat.posets.lattices import LatticePoset
from sage.combinat.posets.poset_examples import posets


def count_eeta_wins(lattice):
    wins = set()
    for x in lattice.linear_extension():
        moves = set()
        for cover in lattice.lower_covers(x):
            moves |= {cover} | {lattice.meet(cover, y) for y in moves}
        if wins.isdisjoint(moves):
            wins.add(x)
    return len(wins)


def main():
    if len(sys.argv) != 3 or sys.argv[1] not in ("weak", "box", "tamari"):
        sys.exit(__doc__)
    family, n = sys.argv[1], int(sys.argv[2])
    covers = posets.TamariLattice(n).hasse_diagram() if family == "tamari" else None
    start = time.perf_counter()
    if family == "weak":
        result = count_eeta_wins(LatticePoset(posets.SymmetricGroupWeakOrderPoset(n)))
    elif family == "box":
        result = count_eeta_wins(posets.ProductOfChains([n, n, n]).order_ideals_lattice())
    else:
        result = LatticePoset(covers, cover_relations=True).cardinality()
    print(f"{result} in {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main()
