import email
import email.policy
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
from aiosmtpd.controller import Controller
from django.db import connection
from django.utils import timezone

from tests.builders import enter, make_event
from tests.registration.builders import visitor
from tests.servers import free_port, link_in
from tournament.core.jobs import run_due_jobs
from tournament.models import Job, Team
from tournament.registration.sign_up import SignUpTerms, set_terms

FORM = "/events/regional/sign-up/"


def details(name, **more):
    contact = {"contact_name": "Zoé", "contact_email": f"{name.lower()}@example.org"}
    return {"name": name, "player_1": "Zoé", "player_2": "Zoé", **contact, **more}


def statuses():
    return dict(Team.objects.values_list("name", "status"))


@pytest.fixture
def one_place(organiser):
    actor = make_event(organiser)
    set_terms(actor, SignUpTerms(open=True, capacity=1))
    return actor


@pytest.fixture
def mailbox(settings):
    received = []

    class Keeper:
        async def handle_DATA(self, server, session, envelope):
            received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    server = Controller(Keeper(), hostname="127.0.0.1", port=free_port())
    server.start()
    settings.EMAIL_BACKEND, settings.SENDS_MAIL = "django.core.mail.backends.smtp.EmailBackend", True
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", server.port, False
    yield received
    server.stop()


def test_the_link_comes_by_mail_and_a_cancelled_place_goes_to_the_next(one_place, client, mailbox):
    for name in ("First", "Second", "Third"):
        page = client.post(FORM, details(name), follow=True).text
    assert "number 2 on the waiting list" in page
    assert mailbox == []
    run_due_jobs()
    link = link_in(mailbox[0].get_content())
    client.post(link, details("Renamed", player_3="Ugo", player_4="Eva"))
    assert [player.name for player in Team.objects.get(name="Renamed").line_up()] == [
        "Zoé",
        "Zoé",
        "Ugo",
        "Eva",
    ]
    client.post(link, {"cancel": "yes"})
    assert statuses() == {"Second": "active", "Third": "waiting"}
    run_due_jobs()
    assert (mailbox[-1]["To"], client.get(link).status_code) == ("second@example.org", 404)
    assert "You have a place at Regional. You are team no. 2." in mailbox[-1].get_content()


def test_a_mail_server_that_is_down_loses_no_sign_up_and_is_tried_again(
    one_place, client, desk, mailbox, settings
):
    working, settings.EMAIL_PORT = settings.EMAIL_PORT, free_port()
    assert "has a place" in client.post(FORM, details("First"), follow=True).text
    run_due_jobs()
    assert "1 e-mail could not be sent" in desk.get("/events/regional/desk/teams/").text
    settings.EMAIL_PORT = working
    Job.objects.update(run_at=timezone.now())
    run_due_jobs()
    assert [message["To"] for message in mailbox] == ["first@example.org"]


@pytest.mark.django_db(transaction=True)
def test_a_race_for_the_last_place_has_one_winner(one_place):
    start = Barrier(8)

    def race(number):
        start.wait()
        visitor().post(FORM, details(f"T{number}"))
        connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(race, range(8)))
    assert sorted(statuses().values()) == ["active"] + ["waiting"] * 7


def test_the_deadline_is_in_the_events_time_zone(one_place, desk, client):
    desk.post("/events/regional/desk/teams/sign-up/", {"open": "on", "deadline": "2127-01-10T18:00"})
    one_place.event.refresh_from_db()
    assert one_place.event.sign_up_deadline == datetime(2127, 1, 10, 17, tzinfo=UTC)
    assert "6 p.m. (Europe/Paris)" in client.get(FORM).text
    set_terms(one_place, SignUpTerms(True, timezone.now() - timedelta(seconds=1)))
    assert "Sign-up is closed" in client.post(FORM, details("Late")).text
    assert statuses() == {}


@pytest.mark.parametrize(
    ("typed", "message"),
    [({"homepage": "x"}, "automatically"), ({"player_3": "Ugo"}, "both players of pair B")],
)
def test_a_bad_form_registers_nobody(one_place, client, typed, message):
    assert message in client.post(FORM, details("First", **typed)).text
    assert statuses() == {}


def test_the_link_changes_nothing_once_play_has_begun(one_place, client):
    link = client.post(FORM, details("First"))["Location"]
    enter(one_place, 20)
    client.post(link, details("Renamed"))
    assert "too late" in client.post(link, {"cancel": "yes"}, follow=True).text
    assert statuses() == {"First": "active"}
