"""A repeated answer is the one that the view would have given."""

import gzip
import json

import pytest
from django.db import OperationalError, connection
from django.test import RequestFactory

from games.models import Hold
from games.round_edits import hold_scores
from tests.builders import drawn, enter
from tournament.models import Event
from tournament.project.servers import handler

pytestmark = pytest.mark.django_db(transaction=True)

BOARD, STANDINGS = "/events/regional/?lang=fr", "/api/v1/events/regional/standings"


@pytest.fixture
def application():
    return handler.RepeatingHandler()


@pytest.fixture
def ask(application, regional):
    """Gives the status, headers and body. `ask.repeated` says whether the view was spared."""

    def ask(path, method="GET", **environ):
        request = RequestFactory().generic(method, path, **{"HTTP_ACCEPT_ENCODING": "gzip"} | environ)
        started = []
        body = application(request.environ, lambda *start: started.extend(start))
        ask.repeated = isinstance(body, list)
        return int(started[0][:3]), dict(started[1]), b"".join(body)

    return ask


@pytest.mark.parametrize("path", [BOARD, STANDINGS, "/events/regional/embed/?lang=en"])
def test_a_repeat_is_the_same_answer_for_one_query(ask, path, django_assert_num_queries):
    whole = ask(path)
    unchanged = ask(path, HTTP_IF_NONE_MATCH=whole[1]["ETag"])
    assert (whole[0], unchanged[0], ask.repeated) == (200, 304, False)
    for tag, answer in (('"older"', whole), (whole[1]["ETag"], unchanged)):
        with django_assert_num_queries(1):
            assert ask(path, HTTP_IF_NONE_MATCH=tag) == answer
        assert ask.repeated


def test_a_change_ends_the_repeats_at_once(ask, regional):
    def best_total(**environ):
        return json.loads(gzip.decompress(ask(STANDINGS, **environ)[2]))["standings"][0]["total"]

    tag = ask(STANDINGS)[1]["ETag"]
    ask(STANDINGS, HTTP_IF_NONE_MATCH=tag)
    enter(regional, 21)
    assert best_total(HTTP_IF_NONE_MATCH=tag) == best_total() == 21
    hold_scores(regional, drawn(regional), Hold.UNTIL_REVEALED)
    assert best_total() == 0
    Event.objects.update(slug="elsewhere")
    assert ask(STANDINGS)[0] == 404


def test_another_question_gets_its_own_answer(ask, settings):
    settings.ALLOWED_HOSTS = ["testserver"]
    ask(BOARD)
    assert ask(BOARD.replace("=fr", "=en"))[1]["Content-Language"] == "en"
    assert ask(BOARD, HTTP_ACCEPT_ENCODING="identity")[2].lstrip().startswith(b"<!DOCTYPE")
    assert ask(BOARD, HTTP_HOST="other.example.org")[0] == 400
    assert ask(BOARD, "POST")[0] == 405
    for language in ("fr", "en"):
        assert ask("/events/regional/", HTTP_ACCEPT_LANGUAGE=language)[1]["Content-Language"] == language


def test_nothing_is_repeated_while_the_database_is_away(ask):
    def fail(*arguments):
        raise OperationalError("away")

    ask(BOARD)
    with connection.execute_wrapper(fail):
        assert ask(BOARD)[0] == 503


def test_what_is_kept_is_bounded(ask, application, monkeypatch):
    monkeypatch.setattr(handler, "MOST_QUESTIONS", 3)
    for number in range(10):
        ask(f"{BOARD}&n={number}")
        assert 1 <= len(application.versions) <= 3
