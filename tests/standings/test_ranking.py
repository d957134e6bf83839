from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.standings.ranking import Contender, TieBreak, rank, round_score


def ranked(*rounds, excluded=()):
    return rank(
        [
            Contender(n, [s if s is None else Fraction(s) for s in scores], n in excluded)
            for n, scores in enumerate(rounds, 1)
        ]
    )


@pytest.mark.parametrize(
    ("pairs", "tables", "expected"),
    [
        (2, [21, 21], 21),
        (2, [22, 19], Fraction(41, 2)),
        (1, [21], 21),
        (2, [21], Fraction(21, 2)),
        (2, [0, 0], 0),
        (2, [22, None], None),
        (2, [], None),
    ],
)
def test_a_round_score_is_the_mean_over_the_pairs(pairs, tables, expected):
    assert round_score(pairs, tables) == expected


def test_the_rulebooks_tie_breaks():
    places = ranked([22, 19, 19], [22, 20, 18], [22, 20, 19], [23, 19, 19])
    assert [(p.number, p.rank, p.tie_break) for p in places] == [
        (4, 1, TieBreak(1, 23)),
        (3, 2, TieBreak(1, 22)),
        (2, 3, TieBreak(2, 20)),
        (1, 4, TieBreak(2, 19)),
    ]


def test_thirds_are_added_and_compared_exactly():
    places = ranked(["61/3", "62/3"], [20, 21], ["41/2", "61/3"], ["2033/100", "41/2"])
    assert [(p.number, p.total) for p in places][:3] == [(2, 41), (1, 41), (3, Fraction(245, 6))]
    assert (places[1].tie_break, places[3].rank) == (TieBreak(1, Fraction(62, 3)), 4)


def test_level_teams_share_a_rank_and_follow_their_numbers():
    places = ranked([10, 10], [18, 22], [22, 18])
    assert [(p.number, p.rank, p.shared, p.tie_break) for p in places] == [
        (2, 1, True, None),
        (3, 1, True, None),
        (1, 3, False, None),
    ]


def test_excluded_teams_come_last_by_number_and_keep_their_total():
    places = ranked([20], [5], [25], excluded={1, 3})
    assert [(p.number, p.rank, p.total) for p in places] == [(2, 1, 5), (1, None, 20), (3, None, 25)]


scores = st.none() | st.integers(118, 123).map(lambda sixths: Fraction(sixths, 6)) | st.just(Fraction(0))
fields = st.integers(0, 4).flatmap(
    lambda rounds: st.lists(st.tuples(st.lists(scores, min_size=rounds, max_size=rounds), st.booleans()))
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(fields, st.randoms())
def test_a_rank_is_one_more_than_the_number_of_better_teams(field, random):
    contenders = [Contender(n, rounds, excluded) for n, (rounds, excluded) in enumerate(field)]
    merit = {
        c.number: (sum(s or 0 for s in c.scores), sorted(s or 0 for s in c.scores)[::-1]) for c in contenders
    }
    rivals = [merit[c.number] for c in contenders if not c.excluded]
    expected = {
        c.number: None if c.excluded else 1 + sum(other > merit[c.number] for other in rivals)
        for c in contenders
    }
    random.shuffle(contenders)

    places = rank(contenders)

    order = sorted(expected, key=lambda n: (expected[n] is None, expected[n] or 0, n))
    assert [(p.number, p.rank, p.total) for p in places] == [(n, expected[n], merit[n][0]) for n in order]
