import sqlite3
from datetime import UTC, datetime, timedelta

import pytest
from django.apps import apps
from django.db import OperationalError, connection
from django.utils import timezone

from tournament.backups import snapshots
from tournament.backups.backup_files import stored_models
from tournament.backups.backups import backup_content, restore_backup, write_backup
from tournament.backups.copies import saved_copies
from tournament.models import AccountLink, EncryptedValue
from tournament.project.outages import server_error

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has no snapshots.")


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def every_row():
    """Revisions are left out, since a restore renews them."""
    return {
        model._meta.label: [row | {"revision": None} for row in model._base_manager.order_by("pk").values()]
        for model in stored_models()
    }


def test_a_backup_has_every_table_but_those_of_signing_in():
    left_out = {model._meta.app_label for model in set(apps.get_models(True)) - set(stored_models())}
    assert left_out == {"auth", "axes", "contenttypes", "sessions"}


def downloaded(folder):
    (path := folder / "download.sqlite3").write_bytes(backup_content())
    return path


@pytest.mark.parametrize("backed_up", [write_backup, downloaded])
def test_every_row_comes_back_as_it_was(transactional_db, world, tmp_path, backed_up):
    for model in (EncryptedValue, AccountLink):
        model.objects.all().delete()
    before = every_row()
    EncryptedValue.objects.create(key_hash="k", content=b"a secret link", expires_at=timezone.now())
    restore_backup(backed_up(tmp_path), replace=True)
    assert every_row() == before


@on_sqlite
def test_with_the_clock_set_back_the_oldest_snapshot_is_still_pruned_first(transactional_db, monkeypatch):
    monkeypatch.setattr(snapshots, "KEPT_SNAPSHOTS", 2)
    taken = []
    for days in range(4):
        moment = datetime(2027, 5, 16, tzinfo=UTC) - timedelta(days)
        monkeypatch.setattr(timezone, "now", lambda moment=moment: moment)
        taken.append(snapshots.write_snapshot("round"))
    assert saved_copies() == taken[2:]


def failure(cause, **attributes):
    vars(cause).update(attributes)
    error = OperationalError()
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("error", "heading"),
    [
        (failure(sqlite3.OperationalError(), sqlite_errorcode=sqlite3.SQLITE_FULL), "The disk is full"),
        (failure(sqlite3.OperationalError(), sqlite_errorcode=sqlite3.SQLITE_READONLY), "is read-only"),
        (failure(sqlite3.OperationalError(), sqlite_errorcode=sqlite3.SQLITE_BUSY), "is unavailable for now"),
        (failure(Exception(), sqlstate="53100"), "The disk is full"),
        (OSError(28, "No space left on device"), "The disk is full"),
    ],
)
def test_the_503_page_names_the_cause(rf, error, heading):
    try:
        raise error
    except Exception:
        response = server_error(rf.get("/"))
    assert (response.status_code, heading in response.text) == (503, True)
