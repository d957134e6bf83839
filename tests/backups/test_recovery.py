"""A damaged, empty or missing SQLite file, met by the real commands and the real server."""

import json
import shlex
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.servers import ROOT, Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A data folder with two events and a snapshot of them, and the export of one."""
    server = Server(tmp_path_factory.mktemp("original"))
    server.run("restore", ROOT / "tests" / "stored" / "format-1.sqlite3")
    return server.data_dir, server.run("export_event", "final").stdout


@pytest.fixture
def laptop(tmp_path, original):
    server = Server(tmp_path / "un dossier d'été")
    shutil.copytree(original[0], server.data_dir)
    server.file = server.data_dir / "hanabi.sqlite3"
    [server.snapshot] = (server.data_dir / "backups").iterdir()
    with closing(sqlite3.connect(server.file)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return server


def spoil_a_page(file, table="tournament_team"):
    with closing(sqlite3.connect(file)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
        [(size,)] = database.execute("PRAGMA page_size")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xa5" * size)


ACCIDENTS = {
    "truncated": ("damaged", lambda file: file.write_bytes(file.read_bytes()[:50_000])),
    "overwritten": ("damaged", lambda file: file.write_bytes(b"not a database " * 1000)),
    "one bad page": ("damaged", spoil_a_page),
    "0 bytes": ("empty", lambda file: file.write_bytes(b"")),
    "deleted": ("missing", lambda file: file.unlink()),
}


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_the_start_names_the_file_and_the_one_step_that_restores_it(laptop, original, accident):
    state, happen = ACCIDENTS[accident]
    happen(laptop.file)
    damaged = [laptop.file.read_bytes()] if laptop.file.exists() else []

    done = laptop.run("serve", check=False)
    problem, remedy, _, command = done.stderr.splitlines()
    assert (done.returncode, problem) == (1, f"The data file “{laptop.file}” is {state}.")
    assert remedy.startswith(f"The newest good copy is “{laptop.snapshot}”")

    step = shlex.split(command)[-3:]
    assert step == ["restore", str(laptop.snapshot), "--replace"]
    said = laptop.run(*step).stdout
    aside = list(laptop.data_dir.glob("damaged-*.sqlite3"))
    assert [path.read_bytes() for path in aside if str(path) in said] == damaged
    assert laptop.run("export_event", "final").stdout == original[1]


def test_any_command_names_the_damage_in_french_and_passes_over_a_bad_snapshot(laptop):
    spoil_a_page(shutil.copy(laptop.snapshot, laptop.snapshot.with_name("snapshot-2999-later.sqlite3")))
    spoil_a_page(laptop.file)
    laptop.environment["LANG"] = "fr_FR.UTF-8"
    said = laptop.run("standings", "final", check=False).stderr
    assert "est endommagé" in said
    assert laptop.snapshot.name in said
    assert "2999" not in said


def test_a_bad_backup_leaves_the_damaged_file_where_it_is(laptop):
    laptop.file.write_bytes(b"rubbish" * 1000)
    assert "is damaged. Add --replace" in laptop.run("restore", laptop.snapshot, check=False).stderr
    spoil_a_page(laptop.snapshot)
    assert "is not a backup" in laptop.run("restore", laptop.snapshot, "--replace", check=False).stderr
    assert laptop.file.read_bytes() == b"rubbish" * 1000


def test_with_no_copy_one_may_start_empty_but_never_over_good_data(laptop):
    assert "is not damaged" in laptop.run("restore", "--empty", check=False).stderr
    laptop.snapshot.unlink()
    laptop.file.write_bytes(b"")
    (laptop.data_dir / "hanabi.sqlite3-wal").write_bytes(b"the last commits")
    said = laptop.run("standings", "final", check=False).stderr
    assert "is empty.\nIts folder holds no good copy" in said
    assert said.endswith("restore --empty\n")
    laptop.run("restore", "--empty")
    assert [path.read_bytes() for path in laptop.data_dir.glob("damaged-*-wal")] == [b"the last commits"]
    assert "There is no event" in laptop.run("standings", "final", check=False).stderr


def test_health_and_pages_name_a_bad_page_and_the_file_is_not_swapped_under_the_server(laptop):
    laptop.environment["HANABI_WORKERS"] = "1"
    with laptop:
        assert laptop.get("/health/").status == 200
        spoil_a_page(laptop.file)
        health, page = laptop.get("/health/"), laptop.get("/events/final/?lang=fr")
        assert (health.status, json.loads(health.text)["cause"]) == (503, "damaged")
        assert (page.status, "Le fichier de données est endommagé" in page.text) == (503, True)
        assert laptop.get("/api/v1/events/final/standings").status == 503
        assert "still running" in laptop.run("restore", laptop.snapshot, "--replace", check=False).stderr
    assert not list(laptop.data_dir.glob("damaged-*"))
