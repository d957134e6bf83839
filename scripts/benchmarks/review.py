"""Whole reviews, reasons included, against a binary search that asks the SAT stage alone."""

from collections.abc import Iterator
from random import Random
from statistics import median
from time import process_time

from games.hanabi.cards import shuffle
from games.hanabi.review.losses import review
from games.hanabi.simulation import simulated_game
from games.rounds.formats import Variant
from scripts.benchmarks.targets import at_least, at_most
from tests.hanabi.sat_alone import best_by_sat_alone

GAMES = 100
COMPARED = 20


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
