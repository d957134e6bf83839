"""A cached response is the one that the view would have given."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from time import perf_counter

import pytest
from django.db import OperationalError, connection
from django.test import Client, RequestFactory

from games.models import Hold
from games.rounds.round_edits import hold_scores
from scoring.board.caching import cached_response
from tests.builders import drawn, enter
from tests.cached_clients import CachedSite
from tournament.models import Event
from tournament.web.response_cache import ARRIVED_AT

BOARD, STANDINGS = "/events/regional/?lang=fr", "/api/v1/events/regional/standings"


@pytest.fixture
def phone(regional):
    return CachedSite().serve(Client(raise_request_exception=False))


def parts(response):
    return response.status_code, dict(response.headers), response.content


@pytest.mark.parametrize("path", [BOARD, STANDINGS, "/events/regional/embed/?lang=en"])
def test_a_hit_is_the_same_response_for_one_query(phone, path, django_assert_num_queries):
    etag = phone.get(path)["ETag"]
    for known, status in (('"older"', 200), (etag, 304), (f'"older", {etag.removeprefix("W/")}', 304)):
        headers = {"If-None-Match": known, "Accept-Encoding": "gzip"}
        miss = phone.get(path, headers=headers)
        with django_assert_num_queries(1):
            hit = phone.get(path, headers=headers)
        assert (miss.status_code, miss.from_cache, hit.from_cache) == (status, False, True)
        assert parts(hit) == parts(miss)


def test_a_change_shows_at_once(phone, regional):
    def best_total(**headers):
        return phone.get(STANDINGS, headers=headers).json()["standings"][0]["total"]

    etag = phone.get(STANDINGS)["ETag"]
    phone.get(STANDINGS, headers={"If-None-Match": etag})
    enter(regional, 21)
    assert best_total(if_none_match=etag) == best_total() == 21
    hold_scores(regional, drawn(regional), Hold.UNTIL_REVEALED)
    assert best_total() == 0
    Event.objects.update(slug="elsewhere")
    assert phone.get(STANDINGS).status_code == 404


def test_one_rendering_serves_those_who_were_queued_before_it_and_nobody_later(phone, regional):
    def poll(quoted, arrived_at):
        return phone.get(BOARD, headers={"If-None-Match": quoted}, **{ARRIVED_AT: arrived_at})

    queued_at = perf_counter()
    first = poll('"a"', queued_at)
    enter(regional, 21)
    queued, later = poll('"b"', queued_at), poll('"b"', perf_counter())
    assert (queued.from_cache, parts(queued)) == (True, parts(first))
    assert (later.from_cache, later["ETag"]) == (False, Client().get(BOARD)["ETag"])
    assert poll(later["ETag"], queued_at).status_code == poll("*", queued_at).status_code == 304


def test_another_request_gets_its_own_response(phone, settings):
    settings.ALLOWED_HOSTS = ["testserver"]
    page = phone.get(BOARD).content
    assert phone.get(BOARD.replace("=fr", "=en"))["Content-Language"] == "en"
    assert gzip.decompress(phone.get(BOARD, headers={"Accept-Encoding": "gzip"}).content) == page
    assert phone.get(BOARD, headers={"Host": "other.example.org"}).status_code == 400
    assert phone.post(BOARD).status_code == 405
    phone.cookies.clear()
    for language in ("fr", "en"):
        response = phone.get("/events/regional/", headers={"Accept-Language": language})
        assert response["Content-Language"] == language


def test_a_failed_precondition_is_given_to_nobody_else(phone):
    assert phone.get(BOARD, headers={"If-Match": '"other"'}).status_code == 412
    assert phone.get(BOARD).status_code == 200


def test_nothing_is_served_from_it_while_the_database_is_away(phone):
    def fail(*arguments):
        raise OperationalError("away")

    phone.get(BOARD)
    with connection.execute_wrapper(fail):
        assert phone.get(BOARD).status_code == 503


def test_it_is_bounded_and_drops_the_least_recently_used(regional):
    size = len(Client().get(BOARD).content)
    phone = CachedSite(capacity_bytes=size * 2 + 6000).serve()
    hits = [phone.get(f"{BOARD}&n={number}").from_cache for number in (1, 2, 1, 3, 1, 2)]
    assert hits == [False, False, True, False, True, False]
    phone = CachedSite(capacity_bytes=size // 2).serve()
    assert [phone.get(BOARD).from_cache for _ in range(2)] == [False, False]


def test_a_page_that_a_crowd_asks_for_is_rendered_once():
    renders, crowd = [], Barrier(8)

    def render():
        renders.append(1)
        return "1", "page"

    def ask(request):
        crowd.wait()
        return cached_response(request, render, lambda: "1", render).content

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(ask, [RequestFactory().get("/")] * 8)) == {b"page"}
    assert len(renders) == 1
