"""An erasure reaches the copies and the deleted events that name the person, and spares namesakes."""

import datetime

import pytest

from tests.event_files.builders import node
from tests.leagues.builders import friendly, make_league, totals
from tournament.core.staff import guest_organiser
from tournament.event_files.format.exporting import export_event, export_text
from tournament.event_files.format.importing import replace_event, restore_copy
from tournament.events.deleting import delete_event, undelete_event
from tournament.privacy.people import erase_person
from tournament.registration.line_ups import edit_team
from tournament.seasons.copying import copy_event
from tournament.teams.teams import TeamDetails, register_team


def erase(actor, name):
    return list(map(str, erase_person(actor, actor.event.players.get(name=name))))


@pytest.fixture
def namesake(regional):
    """Duo 1 is erased, and someone else of that name then registers."""
    erase(regional, "Duo 1")
    details = TeamDetails("Autres", ["Duo 1", "Luc"], contact_name="Duo 1", contact_email="d@example.org")
    register_team(regional, details)
    return export_event(regional.event)["teams"]


@pytest.fixture
def copy(regional, organiser):
    event = copy_event(organiser, regional.event, "Bis", datetime.date(2028, 4, 8), with_teams=True)
    return guest_organiser(event, organiser)


def test_undoing_a_deletion_spares_a_namesake(regional, organiser, namesake):
    event = undelete_event(organiser, delete_event(regional))
    assert export_event(event)["teams"] == namesake


def test_bringing_back_an_earlier_version_spares_a_namesake(regional, namesake):
    replace_event(regional, node(export_event(regional.event) | {"teams": namesake[:-1]}))
    restore_copy(regional, regional.event.kept_copies.get())
    assert export_event(regional.event)["teams"] == namesake


def test_an_erasure_reaches_a_copy_made_with_the_teams(regional, copy):
    assert erase(regional, "Duo 1") == []
    assert "Duo 1" not in export_text(copy.event)


def test_a_copy_that_others_now_run_is_named_and_left(regional, copy):
    copy.event.staff.update(user=None)
    [left] = erase(regional, "Duo 1")
    assert "“Bis”, which you do not run" in left
    assert "Duo 1" in export_text(copy.event)


def test_someone_who_took_the_place_in_a_copy_is_another_person(regional, copy):
    edit_team(copy, copy.event.teams.get(name="Duo"), TeamDetails("Duo", ["Inès", "Duo 2"]))
    erase(copy, "Inès")
    assert "Duo 1" in export_text(regional.event)


def test_an_erasure_reaches_a_deleted_copy(regional, copy, organiser):
    deletion = delete_event(copy)
    erase(regional, "Duo 1")
    text = export_text(undelete_event(organiser, deletion))
    assert ("Duo 1" in text, "Duo 2" in text) == (False, True)


def test_an_erased_regular_does_not_come_back_with_a_deleted_friendly(organiser):
    league = make_league(organiser)
    first, second = (friendly(league, month, "Marie Bob Cid Dan", scores=[[20]]) for month in (1, 2))
    deletion = delete_event(first, "Month 1")
    erase(second, "Marie")
    undelete_event(organiser, deletion)
    assert {name for name, _total in totals(league)} == {"", "Bob", "Cid", "Dan"}


def test_a_deleted_copy_that_others_ran_is_named_and_left(regional, copy, stranger):
    copy.event.staff.update(user=stranger)
    deletion = delete_event(guest_organiser(copy.event, stranger))
    [left] = erase(regional, "Duo 1")
    assert "“Bis”, a deleted event that you did not run" in left
    assert "Duo 1" in export_text(undelete_event(stranger, deletion))


def test_a_guest_reaches_the_deleted_friendly_that_they_ran_and_no_other(organiser, stranger):
    league = make_league(organiser)
    hosts = enumerate((organiser, stranger, stranger), 1)
    *gone, third = (friendly(league, month, "Marie Bob Cid Dan", user=user) for month, user in hosts)
    deletions = [delete_event(guest_organiser(each.event, organiser)) for each in gone]
    left = erase(third, "Marie")
    assert ["Marie" in export_text(undelete_event(organiser, each)) for each in deletions] == [True, False]
    assert ["“Month 1”, a deleted event" in phrase for phrase in left] == [True]
