"""The solver against its SAT stage alone, on the same shuffled deals."""

from collections.abc import Iterator
from random import Random
from statistics import median
from time import perf_counter

from games.hanabi.cards import shuffle
from games.hanabi.par import solve
from games.rounds.formats import Variant
from scripts.benchmarks.targets import at_least, at_most
from tests.hanabi.sat_alone import solve_by_sat_alone

DEALS = 300
COMPARED = 30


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
