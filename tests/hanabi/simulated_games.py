"""A simulated game for each seed, and its review."""

from functools import cache
from random import Random

from games.hanabi.cards import shuffle
from games.hanabi.review.losses import review
from games.hanabi.simulation import simulated_game
from games.rounds.formats import Variant


def simulated(seed, slips=0.5):
    random = Random(seed)
    return simulated_game(shuffle(list(Variant)[seed % 2], random), random, slips)


@cache
def reviewed(seed):
    return review(simulated(seed))
