from fractions import Fraction

import pytest

from scoring.leagues.ranking import mean_score, rank_players


def ranked(results, best=None):
    rows = [[None if each is None else Fraction(each) for each in row] for row in results]
    return [(place.index, place.rank, place.total) for place in rank_players(rows, best)]


def test_a_mean_is_exact_and_leaves_out_rounds_with_no_score():
    assert mean_score([Fraction(20), None, Fraction(20), Fraction(21)]) == Fraction(61, 3)
    assert (mean_score([Fraction(0)]), mean_score([None])) == (0, None)


@pytest.mark.parametrize(
    ("best", "expected"),
    [(None, [(0, 1, 54), (1, 2, 45)]), (2, [(1, 1, 45), (0, 2, 38)]), (9, [(0, 1, 54), (1, 2, 45)])],
)
def test_the_total_adds_the_best_results(best, expected):
    assert ranked([[18, 16, 20], [22, None, 23]], best) == expected


def test_the_results_that_count_are_named():
    [place] = rank_players([[Fraction(18), None, Fraction(20), Fraction(18)]], 2)
    assert place.counted == {0, 2}


@pytest.mark.parametrize(
    ("loser", "winner", "best"),
    [
        ([22, 20, 19], [23, 19, 19], None),
        ([22, 19, 19], [22, 20, 18], None),
        ([12, 12, None], [None, None, 24], None),
        ([22, 20, None], [22, 20, 10], 2),
    ],
)
def test_a_tie_goes_to_the_best_result_then_the_next(loser, winner, best):
    assert [place[:2] for place in ranked([loser, winner], best)] == [(1, 1), (0, 2)]


def test_level_players_share_a_rank_and_a_missed_friendly_is_a_zero():
    assert ranked([[10, None], [20, None], [0, 20]]) == [(1, 1, 20), (2, 1, 20), (0, 3, 10)]
