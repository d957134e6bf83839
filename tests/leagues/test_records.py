import re

import pytest

from tests.board.pages import edit, sentences
from tests.leagues.builders import friendly, make_league, regulars_called


@pytest.fixture
def league(organiser):
    league = make_league(organiser)
    friendly(league, 1, "Ana Bob Cid Dan", scores=[[20], [23]])
    return league


def record(league, name):
    return f"/championships/jeudis/players/{regulars_called(league, name)[0].identity}/"


def test_a_name_leads_to_its_evenings_partners_and_scores(league, client):
    friendly(league, 2, "Ana Bob Eve Fay", scores=[[18]])
    assert record(league, "Ana") in client.get("/championships/jeudis/").text
    page = client.get(record(league, "Ana"))
    assert "39.5 points, in place 1 of 6 · shared" in sentences(page)
    assert "Partners Bob 2 evenings Eve 1 evening" in sentences(page).replace(
        "Cid 1 evening Dan 1 evening ", ""
    )
    assert "Month 2 Feb. 7, 2055 Bob, Eve, Fay 18" in sentences(page)
    assert re.findall(r'class="own"[^>]*>([^<]*)', page.text) == ["21.5", "18"]


def test_a_hidden_player_has_no_record_and_is_in_no_other(league, client):
    league.events.get().players.filter(name="Bob").update(hidden=True)
    friendly(league, 2)
    assert client.get(record(league, "Bob")).status_code == 404
    assert "Bob" not in client.get(record(league, "Ana")).text


def test_an_unlisted_evening_gives_its_score_and_nothing_else(league, client):
    edit(friendly(league, 2, "Ana Bob Eve Fay", scores=[[18]]), unlisted=True)
    page = client.get(record(league, "Ana"))
    assert ("2055 18" in sentences(page), "Bob 1 evening" in sentences(page)) == (True, True)
    assert not re.search("Eve\\b|Month 2|month-2", page.text)
    assert client.get(record(league, "Eve")).status_code == 404
