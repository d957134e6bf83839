"""Phones that fall silent or are cut off in mid-request, against the real servers."""

import json
import select
import socket
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest

from tests.servers import (
    PATIENCE,
    Server,
    carded_referee,
    first_administrator,
    load_event,
    no_room_to_write,
    open_tables,
)

ENTRIES = "/events/final/referee/entries/"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["gunicorn", "waitress"])
def server(tmp_path_factory, request):
    variables = {"HANABI_SERVER": request.param, "HANABI_WORKERS": "1", "HANABI_THREADS": "1"}
    server = Server(tmp_path_factory.mktemp("room"), **variables)
    server.is_gunicorn = request.param == "gunicorn"
    load_event(server, 5)
    with server:
        yield server


@pytest.fixture(scope="module")
def desk(server):
    return first_administrator(server)


@pytest.fixture(scope="module")
def phone(desk):
    return carded_referee(desk, "final", "Rémi")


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
    # waitress hangs up without a word.
    assert (cut.recv(12)[9:], score_at(server, table)) == (b"400" if server.is_gunicorn else b"", None)


def test_stalled_phones_hold_nobody_back(server, phone, connect):
    if server.is_gunicorn:
        pytest.skip("Its proxy deals with them.")
    table = open_tables(phone, "final")[1]
    stalled = [
        connect(text) for text in (sheet_of_21(phone, table)[:-1], "GET /health/ HTTP/1.1\r\n", "") * 2
    ]
    assert server.get("/health/").status == 200
    assert score_at(server, table) is None
    assert (status(connect(sheet_of_21(phone, table))), score_at(server, table)) == (200, 21)
    assert select.select(stalled, [], [], 0)[0] == [], "they were waited for, until one was dropped"


def test_on_a_full_disk_an_upload_is_told_so_and_a_backup_downloads(server, desk):
    with no_room_to_write(server):
        upload = desk.upload("/new/upload/", "event.json", b" " * 12_000_000)
        backup = desk.get("/administration/backup/")
    assert (upload.status, "The disk is full" in upload.text) == (503, True)
    assert backup.body.startswith(b"SQLite format 3")


def test_a_huge_request_is_refused_before_it_is_sent(connect):
    assert status(connect(f"POST / HTTP/1.1\r\nHost: venue\r\nContent-Length: {10**9}\r\n\r\n")) == 413
