"""Sheets and penalties as forms send them."""

import pytest
from django.db import connection

from scoring.models import Conflict, Penalty, Sheet
from tests.builders import drawn, enter, game_at, phone_of, play
from tournament.core.changes import Actor
from tournament.desk.closing import close_round

TABLE = "/events/regional/referee/rounds/1/tables/1/"
ENTRIES = "/events/regional/referee/entries/"


@pytest.fixture
def phone(referee):
    return phone_of(referee)


def fields(actor: Actor, **more):
    return {"key": "k1", "game": game_at(actor).key, "round": 1, "table": 1, "amends": 0, **more}


def test_an_impossible_sheet_is_refused_and_keeps_what_was_typed(regional, phone):
    page = phone.post(TABLE, fields(regional, kind="sheet", K=4, R=5, B=3, Y=5, G=4, ending="perfect")).text
    page = " ".join(page.split())
    assert "With every colour complete the score is 25, not 21." in page
    assert 'name="B" value="3" checked' in page
    assert 'value="perfect" selected' in page
    assert not Sheet.objects.exists()


@pytest.mark.parametrize(
    "typed", [{"score": "20.5"}, {"score": 26}, {"K": 6}, {"score": 1, "reason": "\0"}, {}]
)
def test_the_queue_hears_a_refusal_without_its_key(regional, phone, typed):
    response = phone.post(ENTRIES, fields(regional, **typed))
    assert (response.status_code, list(response.json())) == (422, ["refusal"])


def test_an_offline_correction_follows_its_own_sheet_and_never_another(regional, phone):
    correction = fields(regional, key="k2", follows="k1", score=19, reason="Recompté")
    phone.post(ENTRIES, fields(regional, score=18))
    assert phone.post(ENTRIES, correction).json()["counts"]
    enter(regional, 20, amends=2, reason="Vu la fiche")
    assert not phone.post(ENTRIES, correction | {"key": "k3", "follows": "k2", "score": 5}).json()["counts"]
    assert [sheet.score for sheet in Sheet.objects.all()] == [18, 19, 20]


def test_a_late_entry_goes_to_the_organiser_who_can_accept_it(regional, phone, desk):
    close_round(regional, play(regional, 1, [20] * 4, close=False))
    phone.post(ENTRIES, fields(regional, score=18))
    accept = (
        f"/events/regional/referee/conflicts/{Conflict.objects.get().pk}/",
        {"accept": "", "target": f"{game_at(regional).key} 1"},
    )
    assert "The organiser has it" in phone.get("/events/regional/referee/").text
    phone.post(*accept)
    assert Sheet.objects.count() == 4
    assert "Replace with 18" in desk.get("/events/regional/desk/").text
    desk.post(*accept)
    sheet = game_at(regional).sheets.last()
    assert (sheet.score, sheet.referee.name, sheet.author.name) == (18, "Rémi", "Odile")


def test_a_plain_form_gives_the_red_token_and_asks_before_excluding(regional, phone):
    phone.post(TABLE, fields(regional, kind="penalty", offence="split-clue", no_blue="on"))
    cheating = fields(regional, kind="penalty", offence="cheating", team=1)
    assert "Exclude “Nord” from the championship?" in phone.post(TABLE, cheating).text
    assert [penalty.sanction for penalty in Penalty.objects.all()] == ["red"]
    phone.post(TABLE, cheating | {"confirmed": 1})
    assert regional.event.teams.get(number=1).status == "excluded"


def paper(actor, *scores, **more):
    typed = {"round": 1, "token": "t", **more}
    for table, score in enumerate(scores, 1):
        key = game_at(actor, 1, table).key
        typed |= {f"score-{key}": score, f"table-{key}": table, f"referee-{key}": "Margot"}
    return typed


def test_the_paper_pass_saves_all_or_nothing_and_once(regional, desk):
    page = desk.post("/events/regional/desk/", paper(regional, 21, 26, "2O")).text
    assert all(
        text in page
        for text in ("26 is impossible", "“2O” is not a whole score", 'value="21"', 'value="Margot"')
    )
    assert not Sheet.objects.exists()
    for _ in range(2):
        desk.post("/events/regional/desk/", paper(regional, 21, "", 0))
    assert [(s.score, s.referee.name, s.author.name) for s in Sheet.objects.order_by("pk")] == [
        (21, "Margot", "Odile"),
        (0, "Margot", "Odile"),
    ]


def test_an_earlier_version_is_restored_as_a_new_one(regional, phone):
    enter(regional, 18)
    enter(regional, 19, amends=1, reason="Recompté")
    phone.post(f"/events/regional/referee/games/{game_at(regional).key}/sheets/1/over/2/", {"reason": "Non"})
    assert [sheet.score for sheet in Sheet.objects.all()] == [18, 19, 18]


@pytest.mark.django_db(transaction=True)
def test_a_full_sqlite_database_is_an_error_and_saves_nothing(regional, phone):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be given a size.")
    sheet, statuses = fields(regional, score=18, reason="x" * 500), []
    drawn(regional)
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count = 1")
    phone.raise_request_exception = False
    while 503 not in statuses and len(statuses) < 2000:
        statuses.append(
            phone.post(ENTRIES, sheet | {"key": len(statuses), "amends": len(statuses)}).status_code
        )
    connection.close()
    assert statuses == [200] * Sheet.objects.count() + [503]
