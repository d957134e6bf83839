"""Phones that poll, fall silent or are cut off in mid-request, against each real server."""

import gzip
import http.client
import json
import re
import select
import socket
from contextlib import ExitStack, closing
from urllib.parse import urlencode

import pytest

from tests.servers import (
    PATIENCE,
    Server,
    carded_referee,
    first_administrator,
    no_room_to_write,
    open_tables,
    with_final,
)

ENTRIES = "/events/final/referee/entries/"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["gunicorn", "waitress"])
def server(tmp_path_factory, request):
    variables = {"HANABI_SERVER": request.param, "HANABI_WORKERS": "1", "HANABI_THREADS": "1"}
    with with_final(Server(tmp_path_factory.mktemp("room"), **variables)) as server:
        server.program = request.param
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


def test_the_board_comes_with_its_styles(server):
    board = server.get("/events/final/?lang=fr")
    assert server.program in board.headers["Server"]
    assert server.get(re.search(r'href="(\S+board\.\w+\.css)"', board.text)[1]).status == 200


def test_a_phone_that_keeps_its_connection_sees_each_sheet_at_its_next_poll(server, desk):
    def poll(path, etag):
        connection.request("GET", path, headers={"Accept-Encoding": "gzip", "If-None-Match": etag})
        response = connection.getresponse()
        return response, response.read()

    tables, etag, draws = open_tables(desk, "final"), '"none"', "/api/v1/events/final/draws"
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        for place in (2, 3, 4):
            desk.post(ENTRIES, key=f"k{place}", score=20 + place, **tables[place])
            response, body = poll(draws, etag)
            assert json.loads(gzip.decompress(body))[0]["tables"][place]["score"] == 20 + place
            assert "default-src" in response.headers["Content-Security-Policy"]
            etag = response.headers["ETag"]
            assert [poll(path, etag)[0].status for path in (draws, "/nowhere/", draws)] == [304, 404, 304]


def test_a_sheet_cut_short_is_not_saved_as_another_score(server, phone, connect):
    table = open_tables(phone, "final")[0]
    cut = connect(sheet_of_21(phone, table)[:-1])
    cut.shutdown(socket.SHUT_WR)
    # waitress hangs up without a word.
    assert (cut.recv(12)[9:], score_at(server, table)) == (
        b"400" if server.program == "gunicorn" else b"",
        None,
    )


def test_stalled_phones_hold_nobody_back(server, phone, connect):
    if server.program == "gunicorn":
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
