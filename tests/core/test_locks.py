"""Locks are taken in one order, so that actions sent at the same moment all succeed."""

from itertools import combinations

import pytest
from django.db import connection

from tests.builders import client_of, make_event
from tests.forms import open_form
from tests.qualification.builders import confirm
from tests.races import together
from tournament.core.changes import change
from tournament.core.locks import LockOrderWarning, held_locks, locked
from tournament.models import Event, Player, Team
from tournament.seasons.championships import create_championship

FINAL, REGIONAL = "/events/final/desk/", "/events/regional/desk/"


def locks_of(*targets):
    with locked(*targets):
        return held_locks()


def test_a_lock_that_comes_earlier_cannot_be_nested(regional, final, organiser):
    season = create_championship(organiser, "France")
    in_order = ["accounts", "addresses", season, regional.event, final.event]
    for earlier, later in combinations(in_order, 2):
        with locked(earlier), locked(later), locked(earlier):
            assert held_locks() == locks_of(later, earlier)
        with pytest.warns(LockOrderWarning), locked(later), locked(earlier):
            pass


def test_a_nested_lock_lasts_as_long_as_the_outer_one(regional, final):
    with locked("slugs"):
        with change(final):
            pass
        with pytest.warns(LockOrderWarning), change(regional):
            pass
    assert held_locks() == []


def test_unrelated_events_share_no_lock(regional, final):
    assert not set(locks_of(regional.event)) & set(locks_of(final.event))


def test_events_that_share_a_finalist_lock_each_other_even_outside_a_championship(events):
    regional, final = events
    confirm(regional)
    Event.objects.update(championship=None)
    regional.event.refresh_from_db()
    final.event.refresh_from_db()
    assert locks_of(regional.event) == locks_of(final.event) == locks_of(regional.event, final.event)


def test_an_event_that_has_just_joined_a_championship_takes_its_lock(regional, organiser):
    season = create_championship(organiser, "France")
    Event.objects.update(championship=season)
    assert regional.event.championship is None
    assert set(locks_of(season)) <= set(locks_of(regional.event))


def sending(user, url, **values):
    form = open_form(client_of(user), url, having=next(iter(values)))
    return lambda: form.send(**values).status_code


@pytest.fixture
def qualified(transactional_db, events):
    return confirm(events[0])


def test_settings_and_front_pages_saved_at_once_all_hold(qualified, organiser):
    other = make_event(organiser, slug="alone").event
    for burst in range(6 if connection.vendor == "postgresql" else 1):
        text = f"Burst {burst}"
        sends = [sending(organiser, "/championships/france/desk/settings/", description=text)]
        for desk in (FINAL, REGIONAL, f"/events/{other.slug}/desk/"):
            sends.append(sending(organiser, f"{desk}settings/", name=text))
            sends.append(sending(organiser, f"{desk}front-page/", town=text))
        assert set(together(*sends)) == {302}
        assert set(Event.objects.values_list("name", "town")) == {(text, text)}


@pytest.mark.parametrize("in_championship", [True, False])
def test_a_finalist_is_removed_while_its_regional_renames_a_player(qualified, organiser, in_championship):
    if not in_championship:
        Event.objects.update(championship=None)
    number = qualified.finalist.number
    removal = open_form(client_of(organiser), f"{FINAL}teams/{number}/", action="remove/")
    renaming = sending(organiser, f"{REGIONAL}teams/1/", player_1="Nord Un")
    assert together(lambda: removal.send().status_code, renaming) == [302, 302]
    assert Player.objects.filter(event__slug="regional", name="Nord Un").exists()
    # The removal is turned down if it comes second, since its page showed the former name.
    left = Team.objects.filter(event__slug="final", number=number).first()
    assert left is None or left.line_up()[0].name == "Nord Un"
