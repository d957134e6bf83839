import json
import re
from random import Random

import pytest
from django.urls import reverse

from games.deals import deals
from games.hanabi import hanab_live
from games.hanabi.generation import generate
from games.models import DealRole
from games.rounds.formats import Variant
from tests.builders import drawn, game_at, make_referee, phone_of
from tests.forms import open_form
from tests.world import add_deal
from tournament.models import Event

PAGE = "/events/final/desk/deals/"


def roles(actor):
    return sorted(actor.event.rounds.get(number=1).deals.values_list("role", flat=True))


def stacking(actor, deal):
    return f"/events/final/referee/deals/{deals.mark_of(actor.event, deal)}/stacking/"


def test_duplicate_and_par_are_explained(desk, final):
    page = desk.get(PAGE).text
    assert "In a duplicate round, every table plays the same deal." in page
    assert "Par is the best score of four players who see every card." in page


def test_generate_sent_twice_or_from_an_old_page_adds_no_spare(desk, final):
    first, old = (open_form(desk, PAGE, "rounds/1/generate/") for _tab in range(2))
    first.send()
    first.send()
    old.send()
    assert roles(final) == ["main"]


def test_an_old_page_cannot_remove_the_spare_that_became_the_deal(desk, final):
    add_deal(final, 1, seed=1)
    spare = add_deal(final, 1, seed=2, role=DealRole.SPARE)
    remove = open_form(desk, PAGE, f"{deals.mark_of(final.event, spare)}/remove/")
    deals.promote_spare(final, spare)
    assert "this page was out of date" in remove.send(follow=True).text
    assert roles(final) == ["main", "spoiled"]


def test_removing_a_deal_from_two_tabs_says_that_it_is_gone(desk, final):
    mark = deals.mark_of(final.event, add_deal(final, 1, seed=1))
    first, second = (open_form(desk, PAGE, f"{mark}/remove/") for _tab in range(2))
    first.send()
    assert f"Deal {mark} has been removed." in second.send(follow=True).text


def test_a_replaced_deal_shows_no_card_and_leads_to_its_successor(desk, final):
    replaced, spare = add_deal(final, 1, seed=1), add_deal(final, 1, seed=2, role=DealRole.SPARE)
    deals.promote_spare(final, spare)
    page = desk.get(stacking(final, replaced))
    assert page.status_code == 410
    assert stacking(final, spare) in page.text
    assert "data-steps" not in page.text


def test_the_steps_follow_the_deal_the_boxes_and_the_language(desk, final):
    deal, spare = add_deal(final, 1, seed=1), add_deal(final, 1, seed=2, role=DealRole.SPARE)

    def picks(deal, language="en"):
        page = desk.get(stacking(final, deal), {"lang": language}).text
        return re.findall(r'suit-name">(\w+)</span> <b class="card-value">(\d)', page)

    def colours(found):
        return {colour for colour, _value in found} - {"Red", "Blue", "Yellow", "Green"}

    assert picks(deal) != picks(spare) and colours(picks(deal)) == {"Black"}
    assert "Noir" in colours(picks(deal, "fr"))
    Event.objects.update(fifth_colour="white")
    assert colours(picks(deal)) == {"White"}


def test_each_table_has_its_own_tick(desk, final):
    deal = add_deal(final, 1, seed=1)
    drawn(final, 1)
    deals.check_deck(final, game_at(final, 1, 2), True)
    ticks = re.findall(
        r'formaction="([^"]+)"\s+name="checked"\s+value="(\w+)"', desk.get(stacking(final, deal)).text
    )
    assert ticks == [
        (reverse("deck-check", args=["final", game_at(final, 1, table).key]), "no" if table == 2 else "yes")
        for table in range(1, 6)
    ]


def test_a_referee_can_stack_before_any_draw(final):
    deal, referee = add_deal(final, 1, seed=1), make_referee(final)
    referee.staff.sees_deals = True
    referee.staff.save()
    phone = phone_of(referee)
    assert stacking(final, deal) in phone.get("/events/final/referee/deals/").text
    assert phone.get(stacking(final, deal)).status_code == 200


@pytest.mark.parametrize("count", [3, 4])
def test_a_hanab_live_game_is_dealt_to_four(desk, final, count):
    deck, par = generate(Variant(final.event.rounds.get(number=1).variant), Random(1))
    game = hanab_live.export(deck, par.line, tuple("abcd"[:count]))
    page = open_form(desk, PAGE + "rounds/1/enter/").send(pasted=json.dumps(game), follow=True)
    assert ("dealt to four" in page.text) == (count != 4)
    assert roles(final) == ["main"]


def test_a_referee_who_may_not_see_the_deals_is_told_so(final):
    answer = phone_of(make_referee(final)).get("/events/final/referee/deals/")
    assert (answer.status_code, "scan their card again" in answer.text) == (403, False)
    assert "it does not let you see the deals" in answer.text
