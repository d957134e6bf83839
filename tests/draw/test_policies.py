from random import Random

import pytest

from games.draw.seating.pairing import BreachKind, breaches
from tests.draw.builders import (
    FINAL,
    HALVES,
    TEAMS,
    every_round,
    field,
    for_seeds,
    repeats,
    tables,
    whole_event,
)


def found(round, seating, *others):
    return [(b.kind, b.table, [pair.id for pair in b.pairs]) for b in breaches(round, seating, others)]


def test_a_drawn_final_breaks_no_policy():
    rounds = whole_event(field(6, 3), FINAL, 1)
    for index, seating in enumerate(FINAL):
        assert found(rounds[index], seating, *rounds[:index], *rounds[index + 1 :]) == []


def test_full_teams_may_sit_together_every_round():
    assert found(tables((10, 11)), TEAMS, tables((10, 11))) == []


def test_pairs_that_meet_again_are_reported_once_whichever_side_they_sit():
    assert found(tables((30, 40), (20, 10)), TEAMS, tables((10, 20))) == [("pairs-meet-again", 1, [20, 10])]


def test_teams_that_meet_again_are_reported_within_a_round_and_across_rounds():
    assert found(tables((10, 20), (11, 21)), HALVES) == [("teams-meet-again", 1, [11, 21])]
    assert found(tables((11, 20)), HALVES, tables((10, 20))) == [("teams-meet-again", 0, [11, 20])]


def test_stand_ins_twice_concerns_the_pair_and_not_its_team():
    assert found(tables((10, None)), HALVES, tables((10, None))) == [("stand-ins-twice", 0, [10])]
    assert found(tables((11, None)), HALVES, tables((10, None))) == []


def test_a_team_is_split_or_together_in_the_wrong_round():
    assert found(tables((10, 20), (30, 11)), TEAMS) == [("team-split", 0, [10, 11])]
    assert found(tables((20, 30), (10, 11)), HALVES) == [("team-together", 1, [10, 11])]


@pytest.mark.parametrize(("alone", "extra"), [(1, []), (2, [0, 1]), (3, [0, 1])])
def test_stand_ins_are_extra_where_two_pairs_could_sit_together(alone, extra):
    round = [(pair, None) for pair in field(half=alone)]
    assert found(round, TEAMS) == [("extra-stand-ins", index, [10 * index + 10]) for index in extra]


@for_seeds(50)
def test_every_repeat_is_reported_in_table_order(seed):
    *others, round = Random(seed).choices(every_round(field(3, 1), HALVES), k=3)
    reported = breaches(round, HALVES, others)
    pairs, stand_ins, teams = (a - b for a, b in zip(repeats(*others, round), repeats(*others), strict=True))
    kinds = [BreachKind.PAIRS_MEET_AGAIN, BreachKind.STAND_INS_TWICE, BreachKind.TEAMS_MEET_AGAIN]
    assert [sum(b.kind is kind for b in reported) for kind in kinds] == [pairs, stand_ins, teams - pairs]
    assert [b.table for b in reported] == sorted(b.table for b in reported)
