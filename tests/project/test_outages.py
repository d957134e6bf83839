"""Wherever the database or the disk fails, the answer is a 503 that names the cause."""

import errno
import logging

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test import Client


@pytest.fixture
def visitor(desk):
    desk.raise_request_exception = False
    return desk


def failing(statement, error):
    def execute(run, sql, *rest):
        if statement in sql:
            raise error
        return run(sql, *rest)

    return connection.execute_wrapper(execute)


@pytest.mark.parametrize("page", ["/events/regional/", "/events/regional/desk/"])
def test_in_a_view_it_is_logged_in_one_line(regional, visitor, page, caplog):
    with failing("", OperationalError("away")):
        response = visitor.get(page, headers={"Accept-Language": "fr"})
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "indisponible" in response.text
    assert [(record.levelno, record.exc_info) for record in caplog.records] == [(logging.ERROR, None)]


def test_before_the_view(regional, visitor):
    with failing("", OperationalError("away")):
        assert visitor.post("/events/regional/desk/announcement/", {"form_key": "k"}).status_code == 503


def test_while_the_session_is_saved(regional, visitor, settings):
    settings.SESSION_SAVE_EVERY_REQUEST = True
    with failing('UPDATE "django_session"', OperationalError("away")):
        assert visitor.get("/events/regional/desk/").status_code == 503


def test_while_an_upload_is_written(db, settings, monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 1
    monkeypatch.setattr("django.core.files.uploadhandler.TemporaryUploadedFile", full)
    upload = {"file": SimpleUploadedFile("event.json", b"{}")}
    response = Client(raise_request_exception=False).post("/new/upload/", upload)
    assert (response.status_code, "The disk is full" in response.text) == (503, True)


def test_a_bug_is_no_outage(regional, visitor, caplog):
    with failing("", FileNotFoundError(errno.ENOENT, "No such file")):
        assert visitor.get("/events/regional/").status_code == 500
    assert "Traceback" in caplog.text
