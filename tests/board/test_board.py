import gzip
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pydantic import TypeAdapter

from scoring.api import schemas
from tests.board.pages import rows
from tests.builders import drawn, enter, make_event, play


def test_the_board_shows_halves_with_both_tables_in_each_language(organiser, client):
    final = make_event(organiser, "final", full=["Nord", "Sud"])
    play(final, 1, [22, 19])
    enter(final, 0, round=3)
    assert rows(client.get("/events/final/?lang=fr"))[0] == "1= Nord 20,5 22 + 19 · 0 · 20,5"
    assert re.fullmatch(
        r"1= Sud 20\.5 (22 \+ 19|19 \+ 22) · awaited · 20\.5", rows(client.get("/events/final/?lang=en"))[1]
    )


def test_the_board_names_the_tie_break(organiser, client):
    regional = make_event(organiser, full=["Nord", "Sud"])
    for number, scores in enumerate([[22, 23], [20, 19], [19, 19]], 1):
        play(regional, number, scores)
    response = client.get("/events/regional/")
    assert rows(response) == [
        "1 Sud tie-break: best round 23 23 19 19 61",
        "2 Nord tie-break: best round 22 22 20 19 61",
    ]
    assert "Final standings" in response.text


def test_a_poll_with_nothing_new_is_one_query_and_a_sheet_ends_it(regional, desk, django_assert_num_queries):
    tag = desk.get("/events/regional/?lang=fr")["ETag"]
    with django_assert_num_queries(1):
        assert desk.get("/events/regional/?lang=fr", headers={"If-None-Match": tag}).status_code == 304
    enter(regional, 21)
    assert desk.get("/events/regional/?lang=fr", headers={"If-None-Match": tag}).status_code == 200


def test_only_an_address_with_its_language_may_be_shared(regional, desk):
    shared, bare = (
        desk.get("/events/regional/?lang=fr"),
        desk.get("/events/regional/", headers={"Accept-Language": "en"}),
    )
    assert (shared["Cache-Control"], shared["Vary"], shared.cookies) == (
        "public, max-age=0, s-maxage=1",
        "Accept-Encoding",
        {},
    )
    assert (bare["Cache-Control"], bare["Content-Language"]) == ("private, no-cache", "en")


@pytest.mark.parametrize("page", ["", "draw/", "projector/", "teams/1/", "desk/", "desk/teams/", "referee/"])
@pytest.mark.slow
def test_more_teams_cost_no_more_queries(organiser, desk, page):
    counts = []
    for size in (4, 24):
        final = make_event(organiser, "final", full=[f"T{n}" for n in range(size)], slug=f"f{size}")
        play(final, 1, [20] * size)
        drawn(final, 2)
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(f"/events/f{size}/{page}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.slow
def test_the_board_after_a_sheet_costs_as_many_queries_at_500_teams_as_at_10(organiser, client):
    counts = []
    for size in (10, 500):
        final = make_event(organiser, "final", full=[f"T{n}" for n in range(size)], slug=f"f{size}")
        enter(final, 20)
        with CaptureQueriesContext(connection) as queries:
            assert len(rows(client.get(f"/events/f{size}/"))) == size
        counts.append(len(queries))
    assert counts[0] == counts[1] > 0


def test_the_first_load_fits_in_45_kb(world, client):
    page = client.get("/events/final/?lang=fr").content
    names = set(re.findall(r'"/static/(\S+?)"', page.decode())) | {
        "vendor/inter/inter-small.woff2",
        "img/fireworks.svg",
    }
    files = [Path(finders.find(name)).read_bytes() for name in names]
    assert sum(len(gzip.compress(body)) for body in [page, *files]) < 45_000


@pytest.mark.parametrize(
    ("path", "shape"),
    [
        ("championships", list[schemas.Championship]),
        ("championships/france", schemas.Championship),
        ("events", list[schemas.EventSummary]),
        ("events/regional", schemas.Event),
        ("events/final/standings", schemas.Standings),
        ("events/final/draws", list[schemas.Draw]),
        ("events/final/sheets", list[schemas.Sheet]),
        ("events/final/clock", schemas.Clock),
        ("events/final/deals", list[schemas.Deal]),
    ],
)
def test_the_api_answers_as_its_document_says(world, client, path, shape):
    response, adapter = client.get(f"/api/v1/{path}"), TypeAdapter(shape)
    described = adapter.dump_python(adapter.validate_python(response.json()), exclude_unset=True)
    assert response.json()
    assert keys_of(described) == keys_of(response.json())
    assert (response["Access-Control-Allow-Origin"], response.cookies) == ("*", {})
    assert client.post(f"/api/v1/{path}").status_code == 405


def keys_of(value):
    if isinstance(value, dict):
        return {key: keys_of(part) for key, part in value.items()}
    return list(map(keys_of, value)) if isinstance(value, list) else None


def test_the_api_gives_exact_values(world, client):
    assert client.get("/api/v1/events/regional/standings").json()["standings"][2] == {
        "rank": 3, "team": "Duo", "number": 3, "status": "active", "rounds": [12, 15, 15], "total": 42,
    }  # fmt: skip
    assert client.get("/api/v1/events/regional").json()["qualifier"]["players"] == [
        "Nord 1",
        "Nord 2",
        "Nord 3",
        "Alpes 1",
    ]
    assert [each["table"] for each in client.get("/api/v1/events/final/clock").json()["tables"]] == [2, 5]
    assert client.get("/api/v1/events/nowhere/standings").status_code == 404
