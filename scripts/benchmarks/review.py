"""Whole reviews, reasons included, against a binary search that asks the SAT stage alone."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import product
from random import Random
from statistics import median
from time import process_time

from games.formats import Variant
from games.hanabi.cards import TOP_VALUE, shuffle
from games.hanabi.engine import GameState
from games.hanabi.recorded import RecordedGame
from games.hanabi.review.losses import review
from games.hanabi.simulation import simulated_game
from games.hanabi.solver.bounds import Stacks
from games.hanabi.solver.sat import Prover
from scripts.benchmarks.targets import at_least, at_most

GAMES = 100
COMPARED = 20


def every_way(game: GameState, score: int) -> list[Stacks]:
    ways = product(*(range(top, TOP_VALUE + 1) for top in game.tops))
    return [tops for tops in ways if sum(tops) == score]


def sat_reaches(game: GameState, score: int) -> bool:
    """With no quick search and no bound."""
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


def measure() -> Iterator[str]:
    for variant in Variant:
        ours, alone, scores, losses = [], [], [], 0
        for seed in range(GAMES):
            random = Random(seed)
            game, start = simulated_game(shuffle(variant, random), random), process_time()
            found = review(game)
            ours.append((process_time() - start) * 1000)
            scores.append(found.score)
            losses += len(found.losses)
            if seed < COMPARED:
                start = process_time()
                assert best_by_sat_alone(game) == found.at_least
                alone.append((process_time() - start) * 1000)
        yield (
            f"{variant}: median {median(ours):.0f} ms, slowest {max(ours):.0f} ms of {GAMES} simulated games "
            f"(median score {median(scores):.0f}, {losses} losses); on the first {COMPARED}, "
            f"{median(ours[:COMPARED]):.0f} ms against {median(alone):.0f} ms for SAT alone"
        )
        yield at_most(f"{variant}, median review", median(ours), 1000, "ms")
        yield at_least(f"{variant}, gain on SAT alone", median(alone) / median(ours[:COMPARED]), 5, "times")
