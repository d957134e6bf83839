"""The deal that a recording phone loads, and the moves that it sends."""

import json

import pytest

from games.deals import deck_of, mark_of
from games.rounds import start_round
from scoring.models import Recording
from tests.builders import drawn, game_at, make_referee, phone_of
from tests.forms import open_form
from tests.world import add_deal
from tournament.referees import allow_deals

ROOM = "/events/final/referee/"


@pytest.fixture
def deal(final):
    deal = add_deal(final, 1, seed=1)
    start_round(final, drawn(final))
    return deal


def trusted_phone(final, name="Rémi"):
    referee = make_referee(final, name)
    allow_deals(final, referee.staff, allowed=True)
    return phone_of(referee)


def start(phone, final):
    return phone.get(f"{ROOM}games/{game_at(final).key}/recording/")


def send(phone, final, deal, steps):
    entry = {"kind": "recording", "key": "k", "game": game_at(final).key, "round": 1, "table": 1, "first": 2}
    text = steps if isinstance(steps, str) else json.dumps(steps)
    return phone.post(f"{ROOM}entries/", entry | {"deal": mark_of(final.event, deal), "steps": text}).json()


def test_only_who_may_see_the_deal_records(final, deal):
    phone = phone_of(make_referee(final))
    assert 'class="recorder"' not in phone.get(ROOM).text
    assert start(phone, final).status_code == 403
    assert "may see the deals" in send(phone, final, deal, [["clue"]])["refusal"]
    assert 'class="recorder"' in trusted_phone(final, "Sacha").get(ROOM).text


def test_loading_the_deal_is_noted_and_brings_back_ones_own_moves(final, deal):
    phone = trusted_phone(final)
    assert " ".join(start(phone, final).json()["deck"]["cards"]) == str(deck_of(deal))
    assert final.event.journal.filter(code="deal.opened").count() == 1
    assert send(phone, final, deal, [["clue"], ["discard", 12]])["key"] == "k"
    again = start(phone, final).json()
    assert (again["first"], again["steps"]) == (2, [["clue"], ["discard", 12]])
    assert "Someone else" in start(trusted_phone(final, "Sacha"), final).json()["refusal"]


def test_a_round_with_no_deal_says_so(final):
    assert "no deal" in start(trusted_phone(final), final).json()["refusal"]


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([["clue"], ["play", 0]], "Move 2: Card 0 is not in"),
        ([["discard", 8]], "all eight blue tokens"),
        ("[" * 20_000, "no move"),
        ("null", "is not a move"),
    ],
    ids=["another's card", "a discard with every token", "deep brackets", "not a list"],
)
def test_impossible_moves_are_refused_with_their_cause(final, deal, steps, cause):
    assert cause in send(trusted_phone(final), final, deal, steps)["refusal"]
    assert not Recording.objects.exists()


def test_a_phone_abandons_only_its_own_recording_and_an_organiser_removes_any(final, deal, desk):
    phone = trusted_phone(final)
    send(phone, final, deal, [["clue"]])
    send(desk, final, deal, [])
    assert Recording.objects.count() == 1
    send(phone, final, deal, [])
    assert Recording.objects.count() == 0
    send(phone, final, deal, [["clue"]])
    open_form(desk, f"{ROOM}games/{game_at(final).key}/", "/recording/remove/").send()
    assert Recording.objects.count() == 0
