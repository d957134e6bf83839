"""A finalist between two organisers: the club's, Sam, and the final's, Odile."""

import pytest

from scoring.qualification import finalists
from scoring.qualification.proposals import field_of, qualification_of
from tests.builders import client_of, enter, make_event, play
from tests.forms import open_form
from tests.qualification.builders import confirm, line_up, stay_home
from tournament.core.changes import change
from tournament.core.journal import worded_entries
from tournament.core.refusal import Refusal
from tournament.registration.attendance import confirm_coming
from tournament.registration.line_ups import edit_team, remove_team
from tournament.seasons.championships import create_championship
from tournament.teams.people import finalists_following
from tournament.teams.teams import TeamDetails, register_team

PAGE = "/events/regional/desk/qualification/"
NORD = ["Nord 1", "Nord 2", "Nord 3", "Nord 4"]


@pytest.fixture
def sam(stranger):
    return client_of(stranger)


def player(actor, name):
    return actor.event.players.get(name=name)


def respell(actor, old, new):
    with change(actor), finalists_following(actor):
        actor.event.players.filter(name=old).update(name=new)


def test_renaming_a_confirmed_finalist_keeps_the_chosen_players(events, sam):
    regional, _final = events
    stay_home(regional, "Nord 4")
    open_form(sam, PAGE).send(player_4=player(regional, "Sud 3").pk)
    open_form(sam, PAGE).send(name="Les Nordistes")
    qualification = qualification_of(regional.event)
    assert (qualification.finalist.name, line_up(qualification)) == ("Les Nordistes", [*NORD[:3], "Sud 3"])


def test_two_organisers_who_confirm_differently_are_told(events, sam, desk):
    regional, _final = events
    first, second = open_form(sam, PAGE), open_form(desk, PAGE)
    first.send(name="Nordiques")
    page = second.send(name="Boréales").text
    assert "Sam changed “Name in the final” to “Nordiques”." in page
    assert 'value="Boréales"' in page
    assert qualification_of(regional.event).name == "Nordiques"


def test_travel_ticks_are_saved_with_a_tie_and_typing_outlasts_an_update(events, sam):
    regional, _final = events
    for number in (1, 2, 3):
        enter(regional, 22, number, table=2, amends=1, reason="Fiche relue")
    ticks = {f"staying_{player(regional, 'Sud 1').pk}": "on"}
    open_form(sam, PAGE).send(method="lots", place_1=2, **ticks)
    assert [each.name for each in regional.event.players.filter(cannot_travel=True)] == ["Sud 1"]

    ticks = {f"staying_{player(regional, 'Sud 2').pk}": "on"}
    assert "Cannot travel: Sud 2." in open_form(sam, PAGE).send(**ticks).text
    updated = open_form(sam, PAGE).send(update="", name="Sudistes", **ticks)
    open_form(sam, updated["Location"]).send()
    qualification = qualification_of(regional.event)
    assert (qualification.name, line_up(qualification)) == (
        "Sudistes",
        ["Sud 3", "Sud 4", "Nord 1", "Nord 2"],
    )


def test_entering_again_undoes_no_edit_of_the_finals_organiser(events, sam):
    regional, final = events
    team = confirm(regional).finalist
    edit_team(final, team, TeamDetails("Nord FC", ["Nadia", *NORD[1:]], club="Lille"))
    sam.post(PAGE + "enter/")
    confirm(regional)
    team.refresh_from_db()
    assert (team.name, team.club, team.line_up()[0].name) == ("Nord FC", "Lille", "Nadia")
    with pytest.raises(Refusal, match="organiser has edited “Nord FC”"):
        confirm(regional, "Autre nom")
    stay_home(regional, "Nord 4")
    assert line_up(confirm(regional)) == ["Nadia", "Nord 2", "Nord 3", "Sud 1"]


def test_only_the_finals_organiser_enters_a_removed_finalist_again(events, sam, desk):
    regional, final = events
    remove_team(final, confirm(regional).finalist)
    assert "only they can enter it again" in sam.post(PAGE + "enter/", follow=True).text
    assert confirm(regional, "Nord bis").finalist is None
    open_form(desk, PAGE, action="enter/").send()
    assert [team.name for team in final.event.teams.all()] == ["Centre", "Nord bis"]


def test_the_finals_journal_names_the_club_organiser_who_gains_no_right(events, sam):
    regional, final = events
    confirm(regional)
    latest = next(iter(worded_entries(final.event, final.event.journal.all())))
    assert (latest.author, latest.text) == ("Sam", "Registered Nord.")
    assert sam.get("/events/final/desk/").status_code == 403


def test_a_respelling_reaches_the_final_but_not_over_its_own_nor_after_play(events):
    regional, final = events
    qualification = confirm(regional)
    final.event.players.filter(name="Nord 2").update(name="Noémie")
    respell(regional, "Nord 1", "Nadia")
    respell(regional, "Nord 2", "Noemi")
    enter(final, 20)
    respell(regional, "Nord 3", "Un champion")
    assert line_up(qualification) == ["Nadia", "Noémie", "Nord 3", "Nord 4"]


def test_quoting_the_names_of_a_team_in_the_final_gives_no_hold_on_them(events):
    regional, final = events
    direct = register_team(final, TeamDetails("Invités", NORD))
    confirm(regional)
    respell(regional, "Nord 1", "Nadia")
    assert [each.name for each in direct.line_up()] == NORD


def test_runners_up_who_go_alone_go_under_their_own_name(events):
    regional, _final = events
    stay_home(regional, *NORD)
    assert field_of(regional.event).proposed_name == "Sud"


def test_two_half_teams_go_under_both_names_and_keep_both_contacts(organiser):
    championship = create_championship(organiser, "France")
    regional = make_event(organiser, full=["Sud"], championship=championship)
    make_event(organiser, "final", championship=championship)
    for name in ("Duo", "Tandem"):
        register_team(
            regional, TeamDetails(name, [f"{name} 1", f"{name} 2"], contact_email=f"{name}@example.org")
        )
    for number in (1, 2, 3):
        play(regional, number, [15, 22])
    finalists.settle_tie(regional, [2, 3], finalists.TieMethod.LOTS)
    team = confirm(regional, field_of(regional.event).proposed_name).finalist
    assert team.name == "Duo + Tandem"
    assert [(each.party or team).contact_email for each in team.line_up()] == [
        *["Duo@example.org"] * 2,
        *["Tandem@example.org"] * 2,
    ]


def test_another_team_has_not_said_that_it_is_coming(events):
    regional, final = events
    confirm_coming(final, confirm(regional).finalist)
    stay_home(regional, "Nord 4")
    assert confirm(regional).finalist.coming_confirmed_at
    stay_home(regional, *NORD)
    assert confirm(regional, "Sud").finalist.coming_confirmed_at is None
