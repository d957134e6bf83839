"""An event's front page form, and its format in Settings."""

import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.builders import client_of, make_event, picture_file
from tests.event_files.builders import SMALL, load
from tests.forms import open_form
from tests.qualification.builders import confirm
from tournament.core.refusal import Refusal
from tournament.events.events import edit_front_page
from tournament.models import Event, Picture
from tournament.seasons.championships import create_championship, create_league

PAGE = "/events/regional/desk/front-page/"
SETTINGS = "/events/regional/desk/settings/"


def logo(width=60):
    return SimpleUploadedFile("logo.png", picture_file((width, 40)))


def stored():
    return Event.objects.get(slug="regional")


def test_what_is_typed_reaches_the_public_page(regional, desk, client):
    typed = {"town": " Lyon ", "address": "3 rue Neuve", "fee": "5 €", "public_contact": "04 00"}
    open_form(desk, PAGE).send(
        starts_at="14:30", programme="Accueil\r\nRonde", description="**Venez**", **typed
    )
    event = stored()
    assert (event.town, event.starts_at, event.programme) == ("Lyon", datetime.time(14, 30), "Accueil\nRonde")
    page = client.get("/events/regional/about/").text
    assert all(text in page for text in ("3 rue Neuve", "5 €", "04 00", "<strong>Venez</strong>"))


def test_saving_it_untouched_changes_nothing(regional, desk):
    edit_front_page(regional, {"starts_at": datetime.time(14, 30), "programme": "a\nb"})
    before = stored().revision
    assert open_form(desk, PAGE).send(programme="a\r\nb").status_code == 302
    assert stored().revision == before


def test_an_old_page_changes_only_what_its_user_changed(regional, desk):
    old = open_form(desk, PAGE)
    open_form(desk, PAGE).send(status="cancelled", unlisted="on", town="Lyon", logo=logo())
    old.send(fee="Free")
    event = stored()
    assert (event.status, event.unlisted, event.town, event.fee) == ("cancelled", True, "Lyon", "Free")
    assert event.logo_id
    answer = old.send(town="Lille").text
    assert "Odile changed “Town” to “Lyon”" in answer
    assert 'value="Lille"' in answer


def test_two_new_logos_clash_and_the_former_one_is_dropped(regional, desk):
    old = open_form(desk, PAGE)
    open_form(desk, PAGE).send(logo=logo())
    first = stored().logo_id
    answer = old.send(logo=logo(50)).text
    assert "Odile changed “Logo” to “another picture”" in answer
    assert "choose it again" in answer
    assert stored().logo_id == first
    open_form(desk, PAGE).send(logo=logo(50))
    assert Picture.objects.get().pk == stored().logo_id != first
    open_form(desk, PAGE).send(remove_logo="on")
    assert (stored().logo_id, Picture.objects.count()) == (None, 0)


def test_a_file_that_is_no_picture_saves_nothing_and_keeps_the_typing(regional, desk):
    answer = open_form(desk, PAGE).send(town="Lyon", logo=SimpleUploadedFile("logo.png", b"<svg/>")).text
    assert "This is not a whole PNG" in answer
    assert 'value="Lyon"' in answer
    assert stored().town == ""


def test_unlisting_an_event_renews_the_pages_that_link_to_it(events):
    regional, final = events
    confirm(regional)
    for edited, linking in ((regional, final), (final, regional)):
        before = Event.objects.get(pk=linking.event.pk).revision
        edit_front_page(edited, {"unlisted": True})
        assert Event.objects.get(pk=linking.event.pk).revision != before


def test_a_first_event_can_be_a_friendly(desk):
    open_form(desk, "/", "/new/event/").send(name="Jeudi", phase="friendly")
    assert (Event.objects.get().phase, Event.objects.get().rounds.count()) == ("friendly", 3)


def test_a_regional_joins_a_league_by_becoming_a_friendly(regional, desk, organiser):
    league = create_league(organiser, "Jeudis")
    assert "it takes friendlies only" in open_form(desk, SETTINGS).send(championship=league.pk).text
    open_form(desk, SETTINGS).send(championship=league.pk, phase="friendly")
    assert (stored().championship, stored().phase) == (league, "friendly")


def test_a_championship_takes_no_friendly(organiser):
    with pytest.raises(Refusal, match="but no friendly"):
        make_event(organiser, "friendly", championship=create_championship(organiser, "France"))


def test_a_regional_keeps_its_format_in_a_championship_and_once_it_has_a_finalist(events, desk, stranger):
    open_form(client_of(stranger), SETTINGS).send(phase="friendly")
    open_form(desk, SETTINGS).send(championship="")
    old = open_form(desk, SETTINGS)
    confirm(events[0])
    assert "Nothing was saved" in old.send(phase="friendly").text
    assert stored().phase == "regional"


EXPLOSIVE = "[a]" * 800 + "\n\n[a]: https://example.org/" + "é" * 2500


@pytest.mark.parametrize("text", [EXPLOSIVE, ">>>>>>>>>>>>>>>>>>a\n\n" * 230])
def test_markdown_that_explodes_is_refused_in_the_form_and_in_a_file(regional, desk, text):
    answer = open_form(desk, PAGE).send(town="Lyon", programme=text)
    assert "too heavy" in answer.context["form"].errors["programme"][0]
    assert stored().town == ""
    with pytest.raises(Refusal, match=r"description.*too heavy"):
        load(SMALL | {"description": text})


def test_stored_markdown_that_explodes_is_shown_as_typed(regional, client):
    Event.objects.update(description=EXPLOSIVE, programme="<b>" + EXPLOSIVE)
    page = client.get("/events/regional/").text
    assert len(page) < 50_000 and "&lt;b&gt;[a][a]" in page


def test_a_reference_link_still_works(regional, desk, client):
    open_form(desk, PAGE).send(description="See [the map][1].\n\n[1]: https://example.org/map")
    assert '<a href="https://example.org/map"' in client.get("/events/regional/").text
