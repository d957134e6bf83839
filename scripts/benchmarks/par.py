"""The solver against its SAT stage alone, on the same shuffled deals."""

from collections.abc import Iterator
from contextlib import closing
from itertools import product
from random import Random
from statistics import median
from time import perf_counter

from games.formats import Variant
from games.hanabi.cards import TOP_VALUE, Deck, shuffle
from games.hanabi.par import solve
from games.hanabi.solver.bounds import Stacks
from games.hanabi.solver.sat import Prover
from scripts.benchmarks.targets import at_least, at_most

DEALS = 300
COMPARED = 30


def solve_by_sat_alone(deck: Deck) -> int:
    """From the top score down, with no quick search and no bound."""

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


def measure() -> Iterator[str]:
    for variant in Variant:
        ours, alone, short = [], [], 0
        for seed in range(DEALS):
            deck, start = shuffle(variant, Random(seed)), perf_counter()
            score = solve(deck).score
            ours.append((perf_counter() - start) * 1000)
            short += score < variant.top_score
            if seed < COMPARED:
                start = perf_counter()
                assert solve_by_sat_alone(deck) == score
                alone.append((perf_counter() - start) * 1000)
        yield (
            f"{variant}: median {median(ours):.1f} ms, slowest {max(ours):.0f} ms of {DEALS} deals, "
            f"{short} below the full score; on the first {COMPARED}, "
            f"{median(ours[:COMPARED]):.1f} ms against {median(alone):.0f} ms for SAT alone"
        )
        yield at_most(f"{variant}, median par", median(ours), 90, "ms")
        yield at_least(f"{variant}, gain on SAT alone", median(alone) / median(ours[:COMPARED]), 10, "times")
