"""The real `launch` command, as a volunteer meets it."""

import contextlib
import re
import signal
import socket
from urllib.parse import urlsplit

import pytest

from tests.servers import (
    JARGON,
    PATIENCE,
    ROOT,
    Server,
    Visitor,
    eventually,
    first_administrator,
    link_in,
    with_final,
)

PASSWORD = "feu-de-bengale-25"

pytestmark = pytest.mark.slow


def laptop(folder, *arguments, **variables):
    return Server(folder, "--no-browser", *arguments, verb="launch", HANABI_WORKERS="1", **variables)


def listens(port, host="127.0.0.1"):
    with contextlib.suppress(ConnectionError), socket.create_connection((host, port), PATIENCE):
        return True
    return False


def test_a_first_day_from_the_double_click_to_closing_the_window(tmp_path):
    with laptop(tmp_path) as site:
        owner = Visitor(site.port)
        account_page = owner.arrive(link_in(site.output))
        owner.post(account_page, name="Élodie", username="Élodie", password=PASSWORD, again=PASSWORD)

        # Another address of the loopback network stands for the Wi-Fi's: only an open port answers there.
        assert not listens(site.port, "127.0.0.2")
        owner.post("/administration/phones/open/")
        assert listens(site.port, "127.0.0.2")
        assert "Disconnect the phones" in owner.get("/administration/phones/").text
        owner.post("/administration/phones/close/")
        eventually(lambda: not listens(site.port, "127.0.0.2"))

        second = site.run("launch", "--no-browser").stdout
        assert "already running" in second
        assert f"{site.url}/links/launcher/" in second
        forgetful = Visitor(site.port)
        assert forgetful.arrive(link_in(second)).startswith("/sign-in/")
        link = forgetful.post("/sign-in/forgotten/", user=1).headers["Location"]
        assert "Choose your password" in forgetful.get(link).text

        site.process.send_signal(signal.SIGHUP)
        site.process.wait(PATIENCE)
        assert not listens(site.port)
    assert not JARGON.search(site.output.replace(str(tmp_path), "") + second)


def test_gunicorn_cannot_open_the_network_and_stops_with_the_window(tmp_path):
    with with_final(laptop(tmp_path, HANABI_SERVER="gunicorn")) as site:
        first_administrator(site).post("/administration/phones/open/")
        assert not listens(site.port, "127.0.0.2")
        site.process.send_signal(signal.SIGHUP)
        site.process.wait(PATIENCE)
        assert not listens(site.port)


def test_a_busy_port_falls_back_unless_it_was_asked_for(tmp_path):
    site = with_final(laptop(tmp_path))
    with socket.create_server(("127.0.0.1", site.port)):
        assert "is in use" in site.run("launch", "--no-browser", check=False).stderr
        del site.environment["HANABI_PORT"]
        (site.data_dir / "last-port").write_text(str(site.port))
        try:
            site.spawn()
            port = int(eventually(lambda: re.search(r":(\d+)/links/", site.output))[1])
            assert port != site.port
            assert Visitor(port).get("/health/").status == 200
        finally:
            site.stop()
    assert (site.data_dir / "last-port").read_text() == str(port)


def test_the_demo_is_one_click_away_and_ends_with_the_site(tmp_path):
    with laptop(tmp_path) as site:
        owner = Visitor(site.port)
        assert "Try the demo" in owner.get(owner.arrive(link_in(site.output))).text
        waiting = owner.post("/demo/").headers["Location"]
        link = urlsplit(eventually(lambda: re.search("http.*", owner.get(waiting).headers["Refresh"]))[0])
        guest = Visitor(link.port)
        assert "fictif" in guest.get(guest.arrive(link.path)).text
        assert guest.get("/administration/").status == 200
        assert guest.cookies["csrftoken"] == owner.cookies["csrftoken"]
        assert "No event yet" in owner.get("/").text
        site.process.terminate()
        eventually(lambda: not listens(link.port))


def test_a_damaged_database_is_restored_by_pressing_enter(tmp_path):
    site = laptop(tmp_path)
    site.run("restore", ROOT / "tests" / "stored" / "format-1.sqlite3")
    (file := site.data_dir / "hanabi.sqlite3").write_bytes(b"not a database " * 1000)
    declined = site.run("launch", "--no-browser", check=False, typed="no\n")
    assert (declined.stderr, file.read_bytes()[:5]) == ("Nothing was changed.\n", b"not a")
    with contextlib.closing(site.start(typed="\n")):
        assert site.get("/events/final/").status == 200
    assert "The damaged file is kept as" in site.output


def test_a_backup_dropped_on_the_launcher_is_restored(tmp_path):
    backup = with_final(Server(tmp_path / "old")).run("backup").stdout.strip()
    with contextlib.closing(laptop(tmp_path / "new", backup).start(typed="\n")) as site:
        assert site.get("/events/final/").status == 200
        assert "first close" in site.run("launch", backup, check=False).stderr


def test_reload_shows_tracebacks_and_only_on_this_machine(tmp_path):
    with with_final(Server(tmp_path, "--reload")) as site:
        assert "DEBUG = True" in site.get("/nowhere/").text
        assert site.get("/static/css/work.css").status == 200
        assert site.get("/", {"Host": "elsewhere.example.org"}).status == 400
        assert first_administrator(site).get("/administration/").status == 200
        assert "this machine only" in site.run("serve", "--reload", "--lan", check=False).stderr
