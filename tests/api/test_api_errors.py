"""The API's errors are JSON, in the caller's language."""

import pytest
from django.db import OperationalError, connection

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["events/nowhere", "events/nowhere/standings", "championships/nowhere"])
@pytest.mark.parametrize(
    ("language", "detail"), [("en", "This page does not exist"), ("fr", "Cette page n’existe pas")]
)
def test_an_unknown_slug(client, path, language, detail):
    response = client.get(f"/api/v1/{path}", headers={"Accept-Language": language})
    assert (response.status_code, response.json()) == (404, {"detail": detail})


@pytest.mark.parametrize(
    ("language", "detail"),
    [("en", "The server is unavailable for now"), ("fr", "Le serveur est momentanément indisponible")],
)
def test_an_outage(client, language, detail):
    def fail(*arguments):
        raise OperationalError("away")

    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        response = client.get("/api/v1/events", headers={"Accept-Language": language})
    assert (response.status_code, response.json()) == (503, {"detail": detail})
    assert response["Retry-After"] == "5"
