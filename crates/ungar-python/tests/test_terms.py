"""Terms keep their indices, whatever holds them."""

import pickle
from math import comb

import numpy as np
import pandas as pd
import passagemath_combinat as combinat
import passagemath_modules as modules
import pytest

import ungar
from ungar import InputError, InputTypeError

CATALAN = [comb(2 * n, n) // (n + 1) for n in range(15)]

HOLDERS = [
    dict,
    iter,
    np.array,
    modules.matrix,
    pd.DataFrame,
    lambda pairs: dict(reversed(pairs)),
    lambda pairs: dict(pairs).items(),
    lambda pairs: [[*pair] for pair in pairs],
    lambda pairs: pd.Series(dict(pairs)),
    lambda pairs: pd.DataFrame(pairs, columns=["n", "a"]).set_index("n"),
    lambda pairs: pd.DataFrame(pairs, columns=["n", "a"])[["a", "n"]],
]


@pytest.mark.parametrize("first_n", [-3, 0, 1, 7])
@pytest.mark.parametrize("hold", HOLDERS)
def test_indices_are_kept_and_a_gap_is_refused(hold, first_n):
    pairs = list(enumerate(CATALAN[:12], first_n))
    guess = ungar.guess(hold(pairs))
    assert guess == ungar.guess(CATALAN[:12], first_n=first_n)
    assert pickle.loads(pickle.dumps(guess)).next_terms(3) == [208012, 742900, 2674440]
    with pytest.raises(InputError, match=f"term {first_n + 4} is missing"):
        ungar.guess(hold(pairs[:4] + pairs[5:]))


@pytest.mark.parametrize("hold", [tuple, np.array, pd.Series, modules.vector])
def test_a_list_starts_at_first_n(hold):
    assert "1 - y + zy^2 = 0" in str(ungar.guess(hold(CATALAN)))
    assert "z - y + y^2 = 0" in str(ungar.guess(hold(CATALAN), first_n=1))


def test_a_census_by_rank_stands_for_its_eeta_wins():
    guess = ungar.guess(ungar.census_by("young-fibonacci:16", "rank"))
    assert guess.next_terms(3) == ungar.series("young-fibonacci", 19)[17:]


def test_leading_zeros_do_not_hide_a_formula():
    guess = ungar.guess([0] * 6 + [2**k for k in range(10)])
    assert "a(n) = 2 a(n-1) for n ≥ 7" in str(guess) and guess.next_terms(1) == [1024]
    assert ungar.guess([0] * 9 + CATALAN[:10], algebraic=True).next_terms() == CATALAN[10:]


@pytest.mark.parametrize(
    ("terms", "kind", "cause"),
    [
        (combinat.Partition([8, 4, 2, 1]), InputTypeError, "terms must be"),
        (set(CATALAN), InputTypeError, "not set"),
        (dict(enumerate(CATALAN)).keys(), InputTypeError, "not dict_keys"),
        (ungar.Lattice([(0, 1), (1, 2), (2, 3)]), InputTypeError, "not Lattice"),
        (pd.Series([1, 2, 4, 8], index=[*"abcd"]), InputTypeError, "each index"),
        (pd.Series([1, 2, None, 8, 16]), InputError, "term 2 is missing"),
        (pd.Series([1, 2, None, 8, 16], dtype="Int64"), InputError, "term 2 is missing"),
        (pd.DataFrame([[1, 2, 3]] * 9), InputError, "choose the terms"),
        (np.array([range(9), CATALAN[:9]]), InputError, "a pair"),
        ([(0, 1), (1, 1), (1, 2), (2, 5)], InputError, "term 1 is given twice"),
        ({10**30: 1}, InputError, "index"),
    ],
)
def test_what_is_not_terms_is_refused(terms, kind, cause):
    with pytest.raises(kind, match=cause):
        ungar.guess(terms)


def test_first_n_cannot_contradict_the_indices():
    with pytest.raises(InputError, match="own indices start at 0"):
        ungar.guess(dict(enumerate(CATALAN)), first_n=1)
