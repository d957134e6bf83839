"""Par: the best score of four players who see every card, from the best starting seat."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import cycle

from games.hanabi.cards import Deck
from games.hanabi.engine import LineOfPlay, replay
from games.hanabi.solver.bounds import Bounds, Stacks
from games.hanabi.solver.search import quick_games

QUICK_GAMES = 120

Stop = Callable[[], bool]
"""Asked between short spells of work. Once it answers yes, the work ends with what is proven so far."""


@dataclass(frozen=True)
class Par:
    """What is proven of a deal's best score: `line` reaches `score`, and no line beats `at_most`.

    The engine has replayed `line` to check it.
    """

    score: int
    at_most: int
    line: LineOfPlay

    @property
    def exact(self) -> bool:
        return self.score == self.at_most

    def as_json(self) -> dict[str, object]:
        bound = {} if self.exact else {"at_most": self.at_most}
        return {
            "par": self.score,
            "exact": self.exact,
            **bound,
            "first": self.line.first,
            "moves": self.line.codes(),
        }


def never() -> bool:
    return False


def solve(deck: Deck, stop: Stop = never, progress: Callable[[Par], None] | None = None) -> Par:
    """The deck's par, exact unless stopped. Calls `progress` with the bounds after each spell of work."""
    for par in narrow(deck):
        if progress:
            progress(par)
        if par.exact or stop():
            break
    return par


def narrow(deck: Deck) -> Iterator[Par]:
    """Yields par's bounds after each spell of work, until they meet. They never widen."""
    bounds = Bounds(deck)
    par = quick_par(deck, bounds)
    yield par
    if not par.exact:
        yield from narrow_by_sat(deck, par, bounds.stacks)


def quick_par(deck: Deck, bounds: Bounds) -> Par:
    at_most = bounds.at_most()
    best, best_line = 0, LineOfPlay(0, ())
    for score, line in quick_games(deck, bounds.stacks(at_most), QUICK_GAMES):
        if score > best:
            best, best_line = score, line
        if best == at_most:
            break
    return Par(best, at_most, _proven(deck, best_line, best))


def narrow_by_sat(deck: Deck, par: Par, stacks: Callable[[int], Sequence[Stacks]]) -> Iterator[Par]:
    """Tightens `par` with the SAT solver, and yields it after each slice of work.

    Ruling out one score rules out all above it, since a line to a higher score passes through it.
    """
    from games.hanabi.solver.sat import Prover  # Most deals never need python-sat, so it loads late.

    # Par is usually the upper bound. Turning to the lower one now and then keeps a stopped search useful.
    from_above = cycle((True, True, False))
    with closing(Prover(deck, stacks)) as prover:
        while not par.exact:
            score = par.at_most if next(from_above) else par.score + 1
            reached = prover.reaches(score)
            if reached:
                par = replace(par, score=score, line=_proven(deck, prover.line(), score))
            elif reached is not None:
                par = replace(par, at_most=score - 1)
            yield par


def _proven(deck: Deck, line: LineOfPlay, score: int) -> LineOfPlay:
    if (replayed := replay(deck, line).score) != score:
        raise AssertionError(f"The solver claims {score} for a line that scores {replayed}.")
    return line
