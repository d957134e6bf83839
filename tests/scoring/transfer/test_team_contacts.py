"""The worksheet of teams, for a team of people who registered separately."""

from games.registration.parties import register_parties
from games.registration.team_making import make_teams, propose_teams
from scoring.transfer.exports import WORKSHEETS
from tests.builders import make_event
from tournament.teams import TeamDetails


def test_it_has_the_first_contact_that_can_be_reached(db):
    actor = make_event()
    people = [TeamDetails("", ["Ana"]), TeamDetails("", ["Bob"], "", "Bob", "bob@example.org")]
    make_teams(actor, propose_teams(actor.event, register_parties(actor, people)))
    [row] = WORKSHEETS["teams"](actor.event).rows
    assert row[6:8] == ["Bob", "bob@example.org"]
