"""One visitor can neither fill an event nor have the site mail for them, and a whole venue still signs up."""

from dataclasses import replace

import pytest
from django.test import Client

from tests.builders import make_event
from tests.event_files.builders import load
from tests.forms import open_form
from tests.registration.builders import DESK, FORM, open_sign_up, signed_up, typed, visitor
from tournament.core.jobs import run_due_jobs
from tournament.event_files.format.exporting import export_event
from tournament.models import Team
from tournament.registration import sign_up
from tournament.teams.places import Places, awaiting_approval, waiting_list

FEW = sign_up.UNCHECKED_SIGN_UPS.most


@pytest.fixture
def club(organiser, settings):
    settings.SENDS_MAIL = True
    actor = make_event(organiser)
    open_sign_up(actor, capacity=6, unit="teams")
    return actor


def flood(count, address="192.0.2.7", **more):
    """Returns the private links. `{}` in the IP address is the sign-up's number."""
    forms = [typed(f"Team {n}", f"A{n}", f"B{n}", **more) for n in range(count)]
    return [
        Client().post(FORM, form, REMOTE_ADDR=address.format(n))["Location"] for n, form in enumerate(forms)
    ]


def held(actor):
    return [str(who) for who in awaiting_approval(actor.event)]


@pytest.mark.parametrize(
    ("address", "placed"),
    [("192.0.2.7", FEW), ("2001:db8::{}", FEW), ("2001:db8:0:{}::1", 6), ("::ffff:192.0.2.{}", 6)],
)
def test_one_sender_takes_only_a_few_places(club, address, placed):
    flood(6, address)
    assert (Places(club.event).taken, len(held(club))) == (placed, 6 - placed)


def test_those_held_get_no_place_by_themselves_and_keep_nobody_waiting(club, client):
    links = flood(6)
    lone = client.post(FORM, typed("", "Solo", partners="on"), REMOTE_ADDR="192.0.2.7")["Location"]
    assert "the organiser has to accept it" in client.get(lone).text
    client.post(lone, typed("Grown", "Solo", "Sacha", partners="on"))
    client.post(links[0], {"cancel": "yes"})
    assert "has a place" in client.get(signed_up("Real", "Rémi", "Rose")).text
    assert (held(club), waiting_list(club.event)) == (["Team 4", "Team 5", "Grown"], [])


def test_a_venue_is_accepted_in_one_tap_up_to_the_capacity(club, desk, mailoutbox):
    flood(8)
    open_form(desk, DESK, action="/approve/").send()
    assert (Places(club.event).taken, held(club)) == (6, [])
    assert [str(line.who) for line in waiting_list(club.event)] == ["Team 6", "Team 7"]
    run_due_jobs()
    assert [mail.to for mail in mailoutbox[8:]] == [["a4@example.org"], ["a5@example.org"]]


def test_removing_a_flood_spares_whoever_a_colleague_admitted(club, desk):
    flood(7)
    old = open_form(desk, DESK, action="/approve/")
    open_form(desk, DESK + "teams/", action="/5/admit/").send()
    old.send(reject="yes")
    assert list(Team.objects.values_list("status", flat=True)) == ["active"] * 5


def test_an_event_file_admits_nobody(club):
    flood(5)
    document = export_event(club.event)
    club.event.delete()
    assert [str(who) for who in awaiting_approval(load(document))] == ["Team 4"]


def test_a_flood_is_refused_in_the_end(club, client, monkeypatch):
    monkeypatch.setattr(sign_up, "SIGN_UPS", replace(sign_up.SIGN_UPS, most=2))
    flood(2)
    assert "Too many sign-ups" in client.post(FORM, typed("More", "M", "N"), REMOTE_ADDR="192.0.2.7").text
    assert Team.objects.count() == 2


def test_mail_holds_nothing_that_a_visitor_typed(club, client, mailoutbox):
    open_sign_up(club, capacity=1)
    spam = {"club": "SPAM", "contact_name": "SPAM", "contact_phone": "SPAM"}
    first = signed_up("SPAM one", "SPAM", "SPAM", contact_email="a@example.org", **spam)
    signed_up("SPAM two", "SPAM", contact_email="b@example.org", **spam)
    client.post(first, {"cancel": "yes"})
    run_due_jobs()
    assert len(mailoutbox) == 3
    assert not any("SPAM" in mail.subject + mail.body for mail in mailoutbox)


def test_one_mailbox_gets_few_mails_however_it_is_spelt(club, mailoutbox):
    for n, user in enumerate(["zoe", "ZOE", "zoe+1", "z.oe"]):
        form = typed(f"Team {n}", "A", "B", contact_email=f"{user}@example.org")
        page = visitor().post(FORM, form, follow=True).text
    run_due_jobs()
    assert (len(mailoutbox), Team.objects.count()) == (3, 4)
    assert "keep this link yourself" in page


def test_a_link_cannot_mail_one_stranger_after_another(club, client, mailoutbox):
    [link] = flood(1)
    for n in range(4):
        run_due_jobs()
        client.post(link, typed("Nord", "A", "B", contact_email=f"stranger{n}@example.org"))
    run_due_jobs()
    assert len(mailoutbox) == 3


def test_a_link_edits_only_so_often_and_can_still_cancel(club, client, monkeypatch):
    monkeypatch.setattr(sign_up, "LINK_EDITS", replace(sign_up.LINK_EDITS, most=2))
    link, neighbour = flood(2)
    pages = [client.post(link, typed(f"Name {n}", "A", "B")) for n in range(3)]
    assert "changed many times today" in pages[2].text
    client.post(neighbour, typed("Next door", "C", "D"))
    assert list(Team.objects.values_list("name", flat=True)) == ["Name 1", "Next door"]
    client.post(link, {"cancel": "yes"})
    assert Team.objects.count() == 1
