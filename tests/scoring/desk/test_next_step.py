"""The desk's one next step, in a friendly, after a regional, and in an event that does not go ahead."""

import pytest

from games.formats import RoundFormat, Seating
from games.round_edits import add_round
from scoring.models import Qualification
from tests.builders import client_of, make_event, play
from tests.finalists import confirm
from tests.forms import open_form
from tournament.models import Event, EventStatus

DESK = "/events/friendly/desk/"


@pytest.fixture
def friendly(organiser):
    return make_event(organiser, "friendly", full=["Nord", "Sud"])


def test_a_friendly_ends_after_any_round_on_the_podium(friendly, desk):
    play(friendly, 1, [20, 21], close=False)
    page = open_form(desk, DESK, "close/", having="last").send(follow=True)
    choices = [choice.label for choice in page.context["step"].choices]
    assert choices == ["Show the podium", "Print the diplomas", "Add a round"]
    assert [round.is_closed for round in friendly.event.rounds.all()] == [True]
    assert "Qualification" not in page.text
    add_round(friendly, RoundFormat(Seating.HALVES, duplicate=True))
    assert desk.get(DESK).context["step"].title == "Draw round 2"


def test_an_old_page_does_not_end_a_friendly_that_has_gained_a_round(friendly, desk):
    play(friendly, 1, [20, 21], close=False)
    page = open_form(desk, DESK, "close/", having="last")
    add_round(friendly, RoundFormat(Seating.TEAMS))
    assert "Added round 4." in page.send(follow=True).text
    assert [round.is_closed for round in friendly.event.rounds.all()] == [False] * 4


@pytest.mark.parametrize("status", [EventStatus.POSTPONED, EventStatus.CANCELLED])
def test_the_desk_says_that_its_event_does_not_go_ahead(friendly, desk, status):
    Event.objects.update(status=status)
    assert f"This event is {status}" in desk.get(DESK).text


def test_a_regional_ends_by_entering_its_finalist_then_publishing(events, stranger):
    regional, final = events
    confirm(regional).finalist.delete()
    Qualification.objects.update(entered_in=None)  # As when a club's file has just been taken in.
    club, url = client_of(stranger), "/events/regional/desk/"
    assert club.get(url).context["step"].title == "Enter in the final"
    open_form(club, url, "enter/").send()
    assert final.event.teams.filter(name="Nord").exists()
    assert club.get(url).context["step"].choices[0].label == "Publish"
