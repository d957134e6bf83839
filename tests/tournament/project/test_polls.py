"""Polls that are answered in batches get what they would have got alone."""

import gzip
import http.client
import json
import threading
from contextlib import closing
from queue import SimpleQueue

import pytest
from django.db import connection
from django.test import RequestFactory

from tests.builders import enter
from tests.servers import PATIENCE, Server, first_administrator, load_event, open_tables
from tournament.models import Event
from tournament.project.servers.handler import RepeatingHandler
from tournament.project.servers.polls import PollLane

PHONE = {"HTTP_HOST": "venue", "HTTP_ACCEPT_ENCODING": "gzip", "HTTP_IF_NONE_MATCH": '"old"'}
BOARD = ("/events/regional/", "lang=fr")


@pytest.fixture
def lane(transactional_db, regional):
    """Its thread waits after each delivery for `lane.go_on`, so that a test decides what a batch holds."""
    handler, deliveries, go_on = RepeatingHandler(), SimpleQueue(), threading.Semaphore(0)

    def deliver(*delivery):
        connection.close()
        deliveries.put(delivery)
        go_on.acquire()

    handler(RequestFactory().get("?".join(BOARD), **PHONE).environ, lambda *start: None)
    lane = PollLane(handler, deliver)
    lane.delivered, lane.go_on = lambda: deliveries.get(timeout=PATIENCE), go_on.release
    return lane


def test_polls_that_wait_together_share_one_answer_which_holds_the_latest_sheet(lane, regional):
    assert lane.takes("first", *BOARD, PHONE)
    _, (_, headers, _) = lane.delivered()
    assert all(lane.takes(phone, *BOARD, PHONE | {"HTTP_COOKIE": phone}) for phone in "abc")
    enter(regional, 23)
    lane.go_on()
    phones, (status, later_headers, body) = lane.delivered()
    assert (phones, status) == (["a", "b", "c"], "200 OK")
    assert dict(later_headers)["ETag"] != dict(headers)["ETag"]
    assert "23" in gzip.decompress(body).decode()


def test_what_is_not_a_known_public_page_is_served_the_ordinary_way(lane):
    assert not lane.takes("referee", "/events/regional/referee/", "lang=fr", PHONE)
    assert not lane.takes("own language", "/events/regional/", "", PHONE)
    assert not lane.takes("proxy", *BOARD, PHONE | {"HTTP_X_FORWARDED_PROTO": "https"})
    assert not lane.takes("body", *BOARD, PHONE | {"HTTP_CONTENT_LENGTH": "5"})
    Event.objects.update(slug="moved")
    assert lane.takes("late", *BOARD, PHONE)
    assert lane.delivered() == (["late"], None)


@pytest.mark.slow
@pytest.mark.parametrize("program", ["gunicorn", "waitress"])
def test_a_phone_that_keeps_its_connection_sees_each_sheet_at_its_next_poll(tmp_path, program):
    server = Server(tmp_path, HANABI_SERVER=program, HANABI_WORKERS="1")
    load_event(server, 3)
    with server, closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as phone:

        def poll(path, tag):
            phone.request("GET", path, headers={"Accept-Encoding": "gzip", "If-None-Match": tag})
            response = phone.getresponse()
            return response, response.read()

        desk, tag, draws = first_administrator(server), '"none"', "/api/v1/events/final/draws"
        for place, table in enumerate(open_tables(desk, "final")):
            desk.post("/events/final/referee/entries/", key=f"k{place}", score=20 + place, **table)
            response, body = poll(draws, tag)
            assert json.loads(gzip.decompress(body))[0]["tables"][place]["score"] == 20 + place
            assert "default-src" in response.headers["Content-Security-Policy"]
            tag = response.headers["ETag"]
            assert [poll(path, tag)[0].status for path in (draws, "/nowhere/", draws)] == [304, 404, 304]
        assert place == 2
