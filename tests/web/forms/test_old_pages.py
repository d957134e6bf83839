"""A page that was left open changes only what its user changed, on the object that they saw."""

import pytest

from games.rounds.round_edits import remove_round
from tests.builders import client_of, enter
from tests.forms import forms_in, open_form
from tournament.events.events import EventDetails, edit_event
from tournament.events.organisers import add_organiser
from tournament.events.referees import card_holder, issue_card, revoke_card
from tournament.web.forms import pages

SETTINGS, ROUNDS = "/events/regional/desk/settings/", "/events/regional/desk/rounds/"


@pytest.fixture
def colleague(regional, stranger):
    add_organiser(regional, stranger)
    return client_of(stranger)


def stored(actor, *fields):
    actor.event.refresh_from_db()
    return tuple(getattr(actor.event, field) for field in fields)


def test_old_settings_do_not_show_the_names_again(regional, desk, colleague):
    old = open_form(desk, SETTINGS)
    open_form(colleague, SETTINGS).send(hides_player_names="on", date="2055-05-01")
    enter(regional, 20)
    assert old.send(venue="La Cave").status_code == 302
    assert stored(regional, "venue", "hides_player_names") == ("La Cave", True)
    assert str(regional.event.date) == "2055-05-01"


def test_a_clash_saves_nothing_says_who_and_keeps_the_typing(regional, desk, colleague):
    old = open_form(desk, SETTINGS)
    open_form(colleague, SETTINGS).send(venue="Le Grenier", hides_player_names="on")
    page = old.send(venue="La Cave", name="Lyon").text
    assert "Sam changed “Club or venue” to “Le Grenier”." in page
    assert stored(regional, "venue", "name") == ("Le Grenier", "Regional")
    next(form for form in forms_in(desk, SETTINGS, page) if "venue" in form.values).send()
    assert stored(regional, "venue", "name", "hides_player_names") == ("La Cave", "Lyon", True)


def test_the_same_change_from_both_is_no_clash(regional, desk, colleague):
    old = open_form(desk, SETTINGS)
    open_form(colleague, SETTINGS).send(venue="La Cave")
    assert old.send(venue="La Cave").status_code == 302


def test_a_change_between_the_merge_and_the_lock_is_kept(regional, desk, monkeypatch):
    old, merge = open_form(desk, SETTINGS), pages.merge

    def overtaken(form, submission):
        monkeypatch.undo()
        details = EventDetails("Regional", "regional", regional.event.date, "Ludo-club")
        edit_event(regional, details, None, fifth_colour="black", hides_player_names=True)
        return merge(form, submission)

    monkeypatch.setattr(pages, "merge", overtaken)
    old.send(venue="La Cave")
    assert stored(regional, "venue", "hides_player_names") == ("La Cave", True)


def test_a_program_that_sends_no_marker_sets_every_field(regional, desk, colleague):
    values = open_form(desk, SETTINGS).values
    open_form(colleague, SETTINGS).send(hides_player_names="on")
    desk.post(SETTINGS, {name: values[name] for name in values.keys() - {"form_key", "seen"}})
    assert stored(regional, "hides_player_names") == (False,)


@pytest.mark.parametrize("seen", ["", "[]", '{"ids": 1}', '{"ids": {}, "journal": 1e999}', "[" * 9999])
def test_a_damaged_marker_is_no_marker(regional, desk, seen):
    assert open_form(desk, SETTINGS).send(seen=seen, venue="La Cave").status_code == 302


def test_two_tabs_that_remove_round_2_remove_one_round(regional, desk, colleague):
    first, second = (open_form(each, ROUNDS, action="2/remove/") for each in (colleague, desk))
    first.send()
    assert "this page was out of date. Sam: Removed round 2." in second.send(follow=True).text
    assert regional.event.rounds.count() == 2


def test_typing_for_a_round_that_is_gone_is_shown_and_reaches_no_other(regional, desk):
    old = open_form(desk, ROUNDS + "2/format/")
    remove_round(regional, regional.event.rounds.get(number=2))
    answer = old.send(minutes="45")
    assert (answer.status_code, ">45<" in answer.text) == (409, True)
    assert [round.minutes for round in regional.event.rounds.all()] == [30, 30]


@pytest.mark.parametrize("button", ["/link/", "/card/"])
def test_an_old_page_does_not_undo_a_revocation(regional, referee, desk, button):
    old = open_form(desk, "/events/regional/desk/referees/", action=button)
    revoke_card(regional, referee.staff)
    assert "Revoked the card of Rémi." in old.send(follow=True).text
    assert regional.event.staff.get(name="Rémi").revoked_at


def test_an_old_page_does_not_end_the_cards_that_a_colleague_printed(regional, referee, desk):
    old = open_form(desk, "/events/regional/desk/referees/", action="/cards/")
    secret = issue_card(regional, referee.staff)
    old.send()
    assert card_holder(secret) == referee.staff
