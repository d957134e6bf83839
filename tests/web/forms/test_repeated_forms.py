"""A form that is sent again gets its first answer."""

import re

import pytest
from django.test import Client

from tests.builders import client_of
from tests.forms import open_form
from tests.races import together
from tests.servers import link_in
from tournament.accounts.links import first_administrator_link
from tournament.events.referees import card_holder, revoke_card
from tournament.models import Championship, EncryptedValue, Event, User
from tournament.seasons.championships import create_championship
from tournament.web.forms import idempotency

REFEREES = "/events/regional/desk/referees/"


def test_a_referee_is_added_once_and_the_link_survives_in_that_browser_alone(regional, desk, organiser):
    form = open_form(desk, REFEREES)
    first, second = (form.send(name="Rémi")["Location"] for _ in range(2))
    assert (first, regional.event.staff.filter(name="Rémi").count()) == (second, 1)
    pages = [desk.get(first).text, desk.get(first + "&lang=fr").text]
    [secret] = {re.search(r"/links/referee/([^/]+)/", page)[1] for page in pages}
    assert card_holder(secret).name == "Rémi"
    assert secret not in client_of(organiser).get(first).text
    assert not any(secret.encode() in bytes(note.content) for note in EncryptedValue.objects.all())


def test_the_same_page_with_other_values_is_another_request(regional, desk):
    form = open_form(desk, REFEREES)
    for name in ("Rémi", "Rose"):
        form.send(name=name)
    assert regional.event.staff.filter(role="referee").count() == 2


def test_resending_neither_ends_the_printed_cards_nor_undoes_a_revocation(regional, referee, desk):
    form = open_form(desk, REFEREES, action="/cards/")
    page = form.send()["Location"]
    printed = regional.event.staff.get(name="Rémi").link_hash
    assert "Rémi" in desk.get(page + "&lang=fr").text
    form.send()
    assert regional.event.staff.get(name="Rémi").link_hash == printed
    revoke_card(regional, referee.staff)
    assert "replaced or revoked" in desk.get(form.send()["Location"] + "&lang=en").text
    assert regional.event.staff.get(name="Rémi").revoked_at


def test_an_invitation_makes_one_account(administrator):
    form = open_form(client_of(administrator), "/administration/")
    links = {link_in(form.send(name="Odile", follow=True).text) for _ in range(2)}
    assert (len(links), User.objects.count()) == (1, 2)


def test_a_lost_answer_to_the_first_account_still_signs_it_in(db):
    form = open_form(Client(), first_administrator_link())
    values = {"name": "Ada", "username": "ada", "password": "feu-de-bengale", "again": "feu-de-bengale"}
    form.send(**values)
    form.client = Client()
    assert "Create your first event" in form.send(follow=True, **values).text


def test_a_form_that_met_an_expired_sign_in_works_once_signed_in_again(regional, desk, organiser):
    form = open_form(desk, REFEREES)
    form.client = Client()
    assert form.send(name="Rémi")["Location"].startswith("/sign-in/")
    form.client = desk
    form.send(name="Rémi")
    assert regional.event.staff.filter(name="Rémi").count() == 1


def test_a_crash_between_saving_and_answering_saves_once(regional, desk, monkeypatch):
    form = open_form(desk, "/events/regional/desk/teams/sign-up/")
    with monkeypatch.context() as patch:
        patch.setattr(idempotency, "store_value", lambda key, answer: None)
        form.send(capacity=12)
    assert "This was already saved." in form.send(capacity=12, follow=True).text
    assert regional.event.journal.filter(code="sign-up.settled").count() == 1


def test_such_a_crash_loses_no_link_that_was_just_issued(regional, desk, monkeypatch):
    form = open_form(desk, REFEREES)
    with monkeypatch.context() as patch:
        patch.setattr(idempotency, "store_value", lambda key, answer: None)
        form.send(name="Rémi")
    assert "/links/" in form.send(name="Rémi", follow=True).text
    assert regional.event.staff.filter(name="Rémi").count() == 1


@pytest.mark.parametrize("same_page", [True, False])
@pytest.mark.parametrize(("page", "model"), [("/new/event/", Event), ("/new/championship/", Championship)])
def test_four_creations_at_once(transactional_db, organiser, page, model, same_page):
    forms = [open_form(client_of(organiser), page) for _ in range(4)]
    values = forms[0].values if same_page else {}
    answers = together(*(lambda form=form: form.send(**values | {"name": "Lyon"}) for form in forms))
    made = 1 if same_page else 4
    assert (len({answer["Location"] for answer in answers}), model.objects.count()) == (made, made)


def test_two_finals_at_once_make_one_and_a_message(transactional_db, organiser):
    create_championship(organiser, "France")
    forms = [open_form(client_of(organiser), "/championships/france/desk/new/") for _ in range(2)]
    answers = together(*(lambda form=form: form.send(name="Finale", phase="final") for form in forms))
    assert sorted("already has its final" in answer.text for answer in answers) == [False, True]
    assert Event.objects.count() == 1
