"""Places after a settled tie, and what outputs say of replays, reinstated teams and events never played."""

from fractions import Fraction

import pytest
from django.utils import translation

from scoring.models import Offence, Sanction, TieMethod
from scoring.qualification.finalists import settle_tie
from scoring.qualification.proposals import field_of
from scoring.sheets.entries import GameReference
from scoring.sheets.penalties import PenaltyEntry, record_penalty
from scoring.standings import public_results
from scoring.standings.ranking import TieBreak
from scoring.standings.wording import place_figure, tie_break_text
from tests.board.pages import words
from tests.builders import enter, game_at, make_event, play
from tests.qualification.builders import confirm, stay_home
from tournament.desk.replays import void_game
from tournament.event_files.spreadsheets.exports import WORKSHEETS
from tournament.seasons.workbook import season_worksheets
from tournament.teams.teams import reinstate_team, withdraw_team


def finished(organiser, *scores):
    regional = make_event(organiser, full=["Nord", "Sud", "Est"])
    for number in (1, 2, 3):
        play(regional, number, scores)
    return regional


def places(regional):
    return [f"{place_figure(row)} {row.team.name}" for row in public_results(regional.event).standings]


def columns(sheet, *titles):
    return [tuple(row[sheet.header.index(title)] for title in titles) for row in sheet.rows]


def test_a_tie_for_second_is_settled_for_second(organiser, desk):
    regional = finished(organiser, 22, 20, 20)
    stay_home(regional, "Nord 3", "Nord 4")
    settle_tie(regional, [3, 2], TieMethod.LOTS)
    assert places(regional) == ["1 Nord", "2 Est", "3 Sud"]
    chosen = confirm(regional).players.values_list("player__name", flat=True)
    assert list(chosen) == ["Nord 1", "Nord 2", "Est 1", "Est 2"]
    diplomas = words(desk.get("/events/regional/desk/paper/diplomas/"))
    assert "Nord 4 First place Regional" in diplomas
    assert "Est 4 Second place tie settled by drawing of lots" in diplomas
    assert "Sud 4 Third place tie settled by drawing of lots" in diplomas


def test_a_withdrawn_team_follows_the_tie_that_was_settled_without_it(organiser):
    regional = finished(organiser, 20, 20, 20)
    withdraw_team(regional, regional.event.teams.get(name="Nord"))
    settle_tie(regional, [3, 2], TieMethod.LOTS)
    results = public_results(regional.event)
    assert places(regional) == ["1 Est", "2 Sud", "3 Nord"]
    assert [row.rank for row in results.standings] == [1, 1, 1]
    assert [row.team.name for row in results.winners] == ["Est"]


def test_a_decision_does_not_cover_a_team_that_joined_the_tie_since(organiser):
    regional = finished(organiser, 20, 20, 19)
    settle_tie(regional, [2, 1], TieMethod.LOTS)
    for number in (1, 2, 3):
        enter(regional, 20, number, table=3, amends=1, reason="Fiche relue")
    assert places(regional) == ["1= Nord", "1= Sud", "1= Est"]
    assert field_of(regional.event).proposal.tie == (1, 2, 3)


def test_a_reinstated_team_is_no_longer_called_a_cheat(regional, client):
    where = GameReference.of(game_at(regional))
    record_penalty(regional, PenaltyEntry(where, Offence.SIGN, Sanction.RED))
    record_penalty(regional, PenaltyEntry(where, Offence.CHEATING, Sanction.EXCLUSION, 1))
    enter(regional, 12)

    def told():
        [sheet] = client.get("/api/v1/events/regional/sheets").json()
        return (
            "Proven cheating" in words(client.get("/events/regional/teams/1/")),
            [penalty["offence"] for penalty in sheet["penalties"]],
            columns(WORKSHEETS["penalties"](regional.event), "Team reinstated"),
        )

    assert told() == (True, ["sign", "cheating"], [("",), ("",)])
    reinstate_team(regional, regional.event.teams.get(number=1), "Erreur de table")
    assert told() == (False, ["sign"], [("",), ("Yes",)])


def test_an_event_never_played_gives_no_place(events):
    _regional, final = events
    standings = season_worksheets(final.event.championship)[1]
    ranks = columns(standings, "Event", "Rank")
    assert sorted(ranks, key=str) == [("Final", None), *(("Regional", rank) for rank in (1, 2, 3, 4))]


def test_a_replay_is_marked_on_paper_and_in_files(organiser, desk):
    regional = make_event(organiser, full=["Nord", "Sud"])
    enter(regional, 19, table=2)
    void_game(regional, game_at(regional), "Carte manquante")
    enter(regional, 21)
    assert "Nord 4 21 (replayed)" in words(desk.get("/events/regional/desk/paper/standings/"))
    assert columns(WORKSHEETS["standings"](regional.event), "Replays in round") == [("1",), ("",)]
    assert desk.get("/api/v1/events/regional/standings").json()["standings"][0]["replays"] == [1]
    sheets = WORKSHEETS["sheets"](regional.event)
    assert columns(sheets, "Teams", "Score", "Counts", "Game voided", "Reason for voiding it") == [
        ("Nord", None, "No", "Yes", "Carte manquante"),
        ("Nord", 21, "Yes", "No", ""),
        ("Sud", 19, "Yes", "No", ""),
    ]


@pytest.mark.parametrize(
    ("language", "nth", "text"),
    [
        ("en", 3, "tie-break: third best round 18"),
        ("en", 4, "tie-break: 4th best round 18"),
        ("fr", 3, "départage\u00a0: 3e meilleure ronde 18"),
    ],
)
def test_a_tie_break_does_not_read_as_a_rounds_number(language, nth, text):
    with translation.override(language):
        assert tie_break_text(TieBreak(nth, Fraction(18))) == text
