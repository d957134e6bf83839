import pytest

from scoring.qualification.selection import Candidate, Proposal, propose


def team(number, rank, *pairs):
    return Candidate(number, rank, pairs)


SECOND, THIRD = team(2, 2, (21, 22), (23, 24)), team(3, 3, (31, 32), (33, 34))


@pytest.mark.parametrize(
    ("field", "players"),
    [
        ([team(1, 1, (11, 12), (13, 14)), SECOND], (11, 12, 13, 14)),
        ([team(1, 1, (11, 12)), SECOND], (11, 12, 21, 22)),
        ([team(1, 1, (11,), (13, 14)), SECOND], (13, 14, 11, 21)),
        ([team(1, 1, (11,), (13, 14)), team(2, 2, (21, 22), (24,))], (13, 14, 11, 24)),
        ([team(1, 1, (11,), ()), SECOND], (11, 23, 21, 22)),
        ([team(1, 1, (11,)), team(2, 2, (22,)), THIRD], (11, 22, 31, 32)),
        ([team(1, 1, (), ()), SECOND], (21, 22, 23, 24)),
        ([team(1, 1, (11,)), team(2, 2, (21, 22))], (21, 22, 11)),
    ],
)
def test_the_winner_is_completed_in_order_and_pairs_stay_together(field, players):
    proposal = propose(field)
    assert (proposal.winner, proposal.players, proposal.tie) == (1, players, ())


def test_a_tie_is_raised_only_where_it_decides_who_goes():
    level = [team(2, 2, (21, 22)), team(3, 2, (31, 32))]
    assert propose([team(1, 1, (11, 12), (13, 14)), *level]).tie == ()
    assert propose([team(1, 1, ()), *level]).players == (21, 22, 31, 32)
    assert propose([team(1, 1, (11, 12)), *level]) == Proposal(1, (11, 12), (2, 3), 1)
    assert propose(level) == Proposal(None, (), (2, 3), 0)
