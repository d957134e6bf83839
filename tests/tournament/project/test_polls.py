"""A phone polls a real server."""

import gzip
import http.client
import json
from contextlib import closing

import pytest

from tests.servers import PATIENCE, Server, first_administrator, load_event, open_tables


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
