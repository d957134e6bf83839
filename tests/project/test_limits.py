"""More phones than the server may have files or connections."""

import socket
from contextlib import ExitStack

import pytest

from tests.servers import COMMAND, PATIENCE, Server, with_final
from tournament.project.servers import running
from tournament.project.servers.open_files import allowed_connections
from tournament.project.servers.with_waitress import MOST_CONNECTIONS

POLL = b"GET /time/ HTTP/1.1\r\nHost: venue\r\n\r\n"


@pytest.fixture
def connect():
    def connect(server):
        return stack.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))

    allowed_connections(1000, threads=0)
    with ExitStack() as stack:
        yield connect


@pytest.mark.slow
@pytest.mark.parametrize("limit", ["-Sn", "-n"], ids=["may be raised", "is firm"])
def test_350_phones_are_served_with_256_open_files(tmp_path, connect, limit):
    command = ["sh", "-c", f'ulimit {limit} 256; exec "$@"', "sh", *COMMAND]
    with with_final(Server(tmp_path, command=command, HANABI_WORKERS="1")) as server:
        phones = []
        for _ in range(350):
            phones.append(connect(server))
            phones[-1].sendall(POLL)
        assert {phone.recv(12) for phone in phones} == {b"HTTP/1.1 200"}
    assert "Too many open files" not in server.output


@pytest.mark.slow
def test_at_the_windows_cap_an_idle_connection_makes_room_for_a_newcomer(tmp_path, connect):
    with with_final(Server(tmp_path)) as server:
        idle = [connect(server) for _ in range(MOST_CONNECTIONS + 20)]
        assert server.get("/health/").status == 200
        assert idle[0].recv(1) == b""
        # Had the newcomer waited for their timeout, these would be gone too.
        assert {(each.sendall(POLL), each.recv(12))[1] for each in idle[300:310]} == {b"HTTP/1.1 200"}


@pytest.mark.parametrize(
    ("platform", "proxies", "variable", "expected"),
    [
        ("linux", 0, "", "waitress"),
        ("linux", 1, "", "gunicorn"),
        ("darwin", 1, "", "waitress"),
        ("win32", 1, "", "waitress"),
        ("linux", 0, "gunicorn", "gunicorn"),
        ("linux", 1, "waitress", "waitress"),
    ],
)
def test_each_use_has_its_server(monkeypatch, settings, platform, proxies, variable, expected):
    settings.PROXIES = proxies
    monkeypatch.setattr("sys.platform", platform)
    monkeypatch.setenv("HANABI_SERVER", variable)
    assert running.chosen_server() == expected
