"""What the SAT stage answers with no quick search and no bound: the solver must agree with it."""

from contextlib import closing
from functools import partial
from itertools import product

from games.hanabi.cards import TOP_VALUE, Deck
from games.hanabi.engine import GameState
from games.hanabi.recorded import RecordedGame
from games.hanabi.solver.bounds import Stacks
from games.hanabi.solver.sat import Prover


def solve_by_sat_alone(deck: Deck) -> int:
    """From the top score down."""

    def every_way(score: int) -> list[Stacks]:
        return [
            tops
            for tops in product(range(TOP_VALUE + 1), repeat=len(deck.variant.colours))
            if sum(tops) == score
        ]

    score = deck.variant.top_score
    with closing(Prover(deck, every_way)) as prover:
        while not (reached := prover.reaches(score)):
            score -= reached is False
    return score


def every_way(game: GameState, score: int) -> list[Stacks]:
    ways = product(*(range(top, TOP_VALUE + 1) for top in game.tops))
    return [tops for tops in ways if sum(tops) == score]


def sat_reaches(game: GameState, score: int) -> bool:
    if game.ending or score <= game.score:
        return score <= game.score
    with closing(Prover(game.deck, partial(every_way, game), game)) as prover:
        while (reached := prover.reaches(score)) is None:
            pass
    return reached


def best_by_sat_alone(game: RecordedGame) -> tuple[int, ...]:
    """For each score, from the lowest, bisects for the first position from which it is out of reach."""
    best, out_of_reach = [game.end.score] * len(game.positions), len(game.positions)
    for score in range(game.end.score + 1, game.deck.variant.top_score + 1):
        low = 0
        while low < out_of_reach:
            middle = (low + out_of_reach) // 2
            if sat_reaches(game.positions[middle], score):
                low = middle + 1
            else:
                out_of_reach = middle
        best[:low] = [score] * low
    return tuple(best)
