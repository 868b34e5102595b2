"""The game from its definition, on anyone's covers and meets."""

from functools import cache, reduce
from itertools import combinations, count


class Game:
    def __init__(self, lower_covers, meet):
        self.lower_covers, self.meet = lower_covers, meet
        for name in ("moves", "grundy", "remoteness", "is_misere_p"):
            setattr(self, name, cache(getattr(self, name)))

    def moves(self, x):
        covers = self.lower_covers(x)
        subsets = (some for k in range(len(covers)) for some in combinations(covers, k + 1))
        return {reduce(self.meet, some) for some in subsets}

    def grundy(self, x):
        below = {self.grundy(y) for y in self.moves(x)}
        return next(value for value in count() if value not in below)

    def is_eeta(self, x):
        return self.grundy(x) == 0

    def remoteness(self, x):
        below = [self.remoteness(y) for y in self.moves(x)]
        wins = [value for value in below if value % 2 == 0]
        return 1 + (min(wins) if wins else max(below, default=-1))

    def is_misere_p(self, x):
        return bool(self.moves(x)) and not any(map(self.is_misere_p, self.moves(x)))


def divisor_covers(n):
    return [n // p for p in (2, 3, 5, 7) if n % p == 0]
