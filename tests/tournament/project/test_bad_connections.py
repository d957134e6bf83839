"""Phones that fall silent or are cut off in mid-request, against the real gunicorn."""

import json
import select
import socket
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest

from tests.servers import PATIENCE, Server, carded_referee, first_administrator, load_event, open_tables

ENTRIES = "/events/final/referee/entries/"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("room"), HANABI_WORKERS="1", HANABI_THREADS="1")
    load_event(server, 5)
    with server:
        yield server


@pytest.fixture(scope="module")
def phone(server):
    return carded_referee(first_administrator(server), "final", "Rémi")


@pytest.fixture
def connect(server):
    def connect(text):
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
        connection.sendall(text.encode())
        return connection

    with ExitStack() as stack:
        yield connect


def sheet_of_21(phone, table):
    body = urlencode(table | {"key": table["game"], "score": 21})
    cookies = "; ".join(f"{name}={phone.cookies[name]}" for name in ("csrftoken", "sessionid"))
    return (
        f"POST {ENTRIES} HTTP/1.1\r\nHost: venue\r\nCookie: {cookies}\r\n"
        f"X-CSRFToken: {phone.cookies['csrftoken']}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}"
    )


def status(connection):
    return int(connection.recv(12).split()[1])


def score_at(server, table):
    first_round = json.loads(server.get("/api/v1/events/final/draws").text)[0]
    return first_round["tables"][int(table["table"]) - 1]["score"]


def test_a_sheet_cut_short_is_not_saved_as_another_score(server, phone, connect):
    table = open_tables(phone, "final")[0]
    cut = connect(sheet_of_21(phone, table)[:-1])
    cut.shutdown(socket.SHUT_WR)
    assert (status(cut), score_at(server, table)) == (400, None)


def test_a_phone_that_stalls_gives_its_thread_back(server, phone, connect):
    table = open_tables(phone, "final")[1]
    assert status(connect(sheet_of_21(phone, table)[:-1])) == 400
    assert (status(connect(sheet_of_21(phone, table))), score_at(server, table)) == (200, 21)


def test_a_sheet_does_not_wait_behind_readers(server, phone, connect):
    table = open_tables(phone, "final")[2]
    reader = connect("GET /health/ HTTP/1.1\r\n")
    assert status(connect(sheet_of_21(phone, table))) == 200
    reader.sendall(b"Host: venue\r\n\r\n")
    assert status(reader) == 200


def test_connections_that_ask_nothing_hold_no_thread(server, connect):
    silent = [connect("") for _ in range(6)]
    assert server.get("/health/").status == 200
    assert select.select(silent, [], [], 0)[0] == [], "they were waited for, until the first was dropped"


def test_a_huge_request_is_refused_before_it_is_sent(connect):
    assert status(connect(f"POST / HTTP/1.1\r\nHost: venue\r\nContent-Length: {10**9}\r\n\r\n")) == 413
