"""A data folder on a disk that is full or read-only.

For a full one, the system really refuses the command's writes, through its limit on the size of files.
"""

import errno
import shutil
import sys

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from tests.servers import ROOT, Server
from tournament.backups import backup_files
from tournament.backups.integrity import is_good_copy

# The limit knows no disks, so it is lifted when the command turns to the other one.
ON_A_FULL_DISK = f"""
import resource, runpy, sys
limit = lambda size: resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
is_on_stick = lambda event, details: event == "tempfile.mkdtemp" and "stick" in str(details[0])
sys.addaudithook(lambda *call: is_on_stick(*call) and limit(resource.RLIM_INFINITY))
limit(1024)
sys.path.insert(0, {str(ROOT)!r})
runpy.run_module("tournament", run_name="__main__")
"""


def failing(code):
    def fail(*arguments):
        raise OSError(code, "refused")

    return fail


@pytest.mark.slow
def test_a_full_disk_is_named_and_a_backup_to_another_one_works(tmp_path):
    laptop = Server(tmp_path)
    laptop.data_dir.mkdir()
    (tmp_path / "stick").mkdir()
    shutil.copy(ROOT / "tests" / "stored" / "format-1.sqlite3", laptop.data_dir / "hanabi.sqlite3")
    (tmp_path / "before.json").write_text(before := laptop.run("export_event", "final").stdout, "utf-8")

    full = Server(tmp_path, command=[sys.executable, "-B", "-c", ON_A_FULL_DISK])
    for command in (["import_event", "before.json", "--replace"], ["backup"]):
        said = full.run(*command, check=False).stderr
        assert f"“{laptop.data_dir}” is full" in said
        assert "backup FILE" in said
    assert full.run("backup", "stick/rescued.sqlite3").stdout == "stick/rescued.sqlite3\n"

    spare = Server(tmp_path / "spare")
    spare.run("restore", tmp_path / "stick" / "rescued.sqlite3")
    assert spare.run("export_event", "final").stdout == before


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's disk is not the data folder's.")
def test_a_read_only_disk_is_named_and_a_backup_to_another_one_works(transactional_db, tmp_path, monkeypatch):
    monkeypatch.setattr("tournament.management.commands.backup.migrate_if_needed", failing(errno.EROFS))
    with pytest.raises(CommandError, match=r"(?s)is read-only.*backup FILE"):
        call_command("backup")
    call_command("backup", tmp_path / "rescued.sqlite3")
    assert is_good_copy(tmp_path / "rescued.sqlite3")


def test_a_backup_onto_a_full_disk_names_that_disk_and_leaves_nothing(
    transactional_db, tmp_path, monkeypatch
):
    monkeypatch.setattr(backup_files, "flush_to_disk", failing(errno.ENOSPC))
    with pytest.raises(CommandError, match=f"The disk that holds “{tmp_path}” is full"):
        call_command("backup", tmp_path)
    assert list(tmp_path.iterdir()) == []
