"""Copying an event or a season to a new date, and the season's workbook."""

import datetime
import io
from zoneinfo import ZoneInfo

import pytest
from python_calamine import CalamineWorkbook

from tests.builders import client_of, make_event, play
from tests.event_files.builders import SMALL, node
from tests.forms import open_form
from tournament.event_files.format.exporting import export_event
from tournament.event_files.format.importing import details_in, import_event
from tournament.event_files.spreadsheets.exports import WORKSHEETS
from tournament.models import Championship, Event, Player
from tournament.teams.regulars import regulars_of
from tournament.teams.teams import withdraw_team

PARIS = ZoneInfo("Europe/Paris")


@pytest.mark.parametrize("with_teams", [None, "on"])
def test_a_copy_has_the_settings_and_no_play(full_world, desk, with_teams):
    original = full_world.final.event
    original.teams.update(needs_approval=False)
    before = export_event(original)
    form = open_form(desk, "/events/final/desk/copy/")
    answers = {form.send(name="Bis", date="2056-05-06", with_teams=with_teams)["Location"] for _ in range(2)}
    assert answers == {"/events/bis/desk/"}
    copy = Event.objects.get(slug="bis")
    assert (copy.date, copy.championship) == (datetime.date(2056, 5, 6), None)
    assert (copy.status, copy.sign_up_open, copy.announcement) == ("planned", False, "")
    for field in ("description", "logo", "town", "capacity", "fifth_colour", "hides_player_names"):
        assert getattr(copy, field) == getattr(original, field)
    rounds = [
        (round.minutes, round.state, round.tables.count(), round.deals.count()) for round in copy.rounds.all()
    ]
    assert rounds == [(30, "planned", 0, 0)] * 3 + [(45, "planned", 0, 0)]
    wanted = original.teams.exclude(status__in=["excluded", "withdrawn"]) if with_teams else []
    assert [roll(team) for team in copy.teams.all()] == [roll(team) for team in wanted]
    assert not copy.teams.exclude(link_hash=None, checked_in_at=None).exists()
    assert copy.identity != original.identity
    assert export_event(original) == before


def test_a_copy_leaves_out_the_teams_that_withdrew(regional, desk):
    withdraw_team(regional, regional.event.teams.get(name="Sud"))
    open_form(desk, "/events/regional/desk/copy/").send(name="Bis", with_teams="on")
    assert [team.name for team in Event.objects.get(slug="bis").teams.all()] == [
        "Nord",
        "Duo",
        "Tandem",
        "Binôme",
    ]


def roll(team):
    contacts = [player.party.contact_email for player in team.line_up() if player.party]
    return team.name, team.contact_email, contacts, [player.name for player in team.line_up()]


def test_a_club_cannot_copy_into_a_championship_that_it_does_not_own(events, stranger):
    season = Championship.objects.get()
    open_form(client_of(stranger), "/events/regional/desk/copy/").send(championship=season.pk)
    assert (Event.objects.count(), season.events.count()) == (3, 2)


def test_a_season_moves_whole_and_its_final_starts_empty(events, desk, stranger):
    Championship.objects.update(name="France 2055", regionals_until=datetime.date(2055, 4, 30))
    Event.objects.filter(slug="final").update(name="Finale 2055", date=datetime.date(2055, 5, 15))
    Event.objects.filter(slug="regional").update(
        sign_up_deadline=datetime.datetime(2055, 4, 1, 20, tzinfo=PARIS)
    )
    form = open_form(desk, "/championships/france/desk/copy/")
    answer = form.send(name="France 2056", date="2056-03-11", with_teams="on")
    assert answer["Location"] == "/championships/france-2056/desk/"
    season = Championship.objects.get(slug="france-2056")
    regional, final = season.events.all()
    assert (final.name, str(final.date), str(season.regionals_until)) == (
        "Finale 2056",
        "2056-04-15",
        "2056-03-31",
    )
    assert (regional.teams.count(), regional.sheets.count(), final.teams.count()) == (4, 0, 0)
    assert regional.sign_up_deadline == datetime.datetime(2056, 3, 2, 20, tzinfo=PARIS)
    assert client_of(stranger).get(f"/events/{regional.slug}/desk/").status_code == 200


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_seasons_workbook_holds_every_cell_of_every_event(full_world, desk, language):
    content = desk.get(f"/championships/france/desk/season.xlsx?lang={language}").content
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    overview, standings, *others = (book.get_sheet_by_name(name).to_python() for name in book.sheet_names)
    assert [(row[0], row[7]) for row in overview[1:]] == [("Final", 5), ("Regional", 3)]
    assert [title[-1] for title in standings[0][4:8]] == list("1234")
    filled = sum(cell != "" for sheet in (standings, *others) for row in sheet[1:] for cell in row[2:])
    events = Event.objects.filter(championship__slug="france")
    own = [make(event) for event in events for make in WORKSHEETS.values()]
    assert filled == sum(cell not in ("", None) for sheet in own for row in sheet.rows for cell in row)


def test_the_spreadsheets_show_a_rest(full_world):
    event = full_world.regional.event
    assert WORKSHEETS["draws"](event).rows[-1][:3] == [4, "rest", "Duo"]
    standings = WORKSHEETS["standings"](event)
    assert (standings.header[-1], standings.rows[-1][-1]) == ("Rests in round", "4")


@pytest.fixture
def league(organiser):
    """Nord and Sud have played January."""
    league = Championship.objects.create(slug="ligue", name="Ligue", kind="league", owner=organiser)
    play(
        make_event(organiser, "friendly", full=["Nord", "Sud"], slug="janvier", championship=league),
        1,
        [21, 18],
    )
    return league


def test_next_months_friendly_has_the_same_regulars(league, desk):
    open_form(desk, "/events/janvier/desk/copy/").send(name="Février", with_teams="on")
    assert [len(regular.appearances) for regular in regulars_of(league)] == [2] * 8
    book = CalamineWorkbook.from_filelike(
        io.BytesIO(desk.get("/championships/ligue/desk/season.xlsx").content)
    )
    assert book.get_sheet_by_name("League").to_python()[1] == [1, "Nord 1", 21, 21]


def test_a_file_reaches_a_regular_only_under_their_name(league, organiser):
    regular = Player.objects.get(name="Nord 1").regular
    team = {"name": "Duo", "players": ["Intrus", "sud 2"], "regulars": [str(regular), None]}
    file = node(SMALL | {"phase": "friendly", "teams": [team], "rounds": []})
    import_event(organiser, file, details_in(file), league)
    twice = [each.name.lower() for each in regulars_of(league) if len(each.appearances) == 2]
    assert twice == ["sud 2"]
