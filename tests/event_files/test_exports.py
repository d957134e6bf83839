"""What an event's worksheets hold."""

from scoring.sheets.sheets import withdraw_sheet
from tests.builders import enter, game_at, make_event, play
from tournament.desk.replays import void_game
from tournament.event_files.spreadsheets.exports import WORKSHEETS
from tournament.registration.parties import register_parties
from tournament.registration.team_making import make_teams, propose_teams
from tournament.teams.teams import TeamDetails, substitute


def test_a_team_of_lone_players_has_the_first_contact_that_can_be_reached(db):
    actor = make_event()
    people = [TeamDetails("", ["Ana"]), TeamDetails("", ["Bob"], "", "Bob", "bob@example.org")]
    make_teams(actor, propose_teams(actor.event, register_parties(actor, people)))
    [row] = WORKSHEETS["teams"](actor.event).rows
    assert row[6:8] == ["Bob", "bob@example.org"]


def sheets_of(actor, *titles):
    sheet = WORKSHEETS["sheets"](actor.event)
    return [tuple(row[sheet.header.index(title)] for title in titles) for row in sheet.rows]


def test_every_version_of_a_sheet_is_listed_and_only_the_last_that_stands_counts(organiser):
    actor = make_event(organiser, full=["Nord", "Sud", "Est"])
    withdraw_sheet(actor, enter(actor, 10), "Wrong table")
    enter(actor, 11)
    enter(actor, 12, amends=2, reason="Miscounted")
    withdraw_sheet(actor, enter(actor, 20, table=2), "Not played yet")
    enter(actor, 23, table=3)
    void_game(actor, game_at(actor, table=3), "Card missing")
    enter(actor, 24, table=3)
    assert sheets_of(actor, "Table", "Score", "Counts", "Reason", "Reason for withdrawing it") == [
        (1, 10, "No", "", "Wrong table"),
        (1, 11, "No", "", ""),
        (1, 12, "Yes", "Miscounted", ""),
        (2, 20, "No", "", "Not played yet"),
        (3, 23, "No", "Card missing", ""),
        (3, 24, "Yes", "", ""),
    ]


def test_a_sheet_names_those_who_sat_at_its_table(organiser):
    actor = make_event(organiser, full=["Nord"])
    play(actor, 1, [20])
    substitute(actor, actor.event.players.get(name="Nord 2"), "Zoé")
    play(actor, 2, [21])
    assert sheets_of(actor, "Round", "Teams", "Players") == [
        (1, "Nord", "Nord 1, Nord 2, Nord 3, Nord 4"),
        (2, "Nord", "Nord 1, Zoé, Nord 3, Nord 4"),
    ]


def test_a_replay_with_the_same_players_keeps_its_stand_ins(organiser):
    actor = make_event(organiser, half=["Duo"])
    enter(actor, 12, stand_ins=["Paulette", "Marcel"])
    void_game(actor, game_at(actor), "Card missing")
    enter(actor, 18)
    assert sheets_of(actor, "Score", "Players") == [
        (12, "Duo 1, Duo 2, Paulette, Marcel"),
        (18, "Duo 1, Duo 2, Paulette, Marcel"),
    ]
    assert actor.event.players.count() == 4
