"""An event's public pages. Each is a function of the public results alone."""

from typing import Any

import segno
from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt

from scoring.board.caching import public_page
from scoring.board.chart import chart_of
from scoring.board.rows import standings_rows
from scoring.board.seating import by_team
from scoring.results.shapes import Results, RoundResult, Standing
from tournament.models import Event
from tournament.web.access import anyone
from tournament.web.addresses import reachable_url

_PODIUM = 3


def page(template: str, results: Results, **context: Any) -> str:
    shared = {
        "results": results,
        "event": results.event,
        "current": results.current_round,
        "lang": f"?lang={get_language()}",
    }
    return render_to_string(f"board/{template}.html", shared | context)


@public_page
def board(results: Results) -> str:
    return page("board", results, rows=standings_rows(results), tab="board")


@csp_replace({"frame-ancestors": ["*"]})
@xframe_options_exempt
@public_page
def embed(results: Results) -> str:
    return page("embed", results, rows=standings_rows(results, linked=False))


@public_page
def draw(results: Results, number: int | None = None) -> str:
    drawn = [round for round in results.rounds if round.tables]
    round = _draw_to_show(results) if number is None else next((r for r in drawn if r.number == number), None)
    if number is not None and round is None:
        raise Http404
    return page("draw", results, drawn=drawn, round=round, tab="draw")


@public_page
def team(results: Results, number: int) -> str:
    row = _standing(results, number)
    rounds = [
        (round, cell, by_team(round, number)) for round, cell in zip(results.rounds, row.cells, strict=True)
    ]
    return page("team", results, row=row, rounds=rounds, chart=chart_of(results, row))


@public_page
def team_card(results: Results, number: int) -> str:
    """What the board shows first to someone who follows this team."""
    round = results.current_round
    return page(
        "team_card", results, row=_standing(results, number), places=by_team(round, number) if round else []
    )


@public_page
def projector(results: Results) -> str:
    round = results.current_round
    if not results.provisional:
        podium = [row for row in results.standings if row.rank and row.rank <= _PODIUM]
        return page("projector", results, stage="podium", podium=podium)
    if round and round.state == "planned" and round.tables:
        return page("projector", results, stage="draw", places=by_team(round))
    following = results.rounds[round.number :] if round and round.state == "playing" else (round,)
    return page(
        "projector",
        results,
        stage="standings",
        rows=standings_rows(results, linked=False),
        following=following[:1],
    )


@anyone
@never_cache
def board_code(request: HttpRequest, slug: str) -> HttpResponse:
    """Apart from the projector's page, which is cached and so cannot know by which address it is reached."""
    link = reachable_url(request, reverse("board", args=[get_object_or_404(Event, slug=slug).slug]))
    response = HttpResponse(content_type="image/svg+xml")
    segno.make_qr(link, error="m").save(response, kind="svg", omitsize=True, light="#fff")  # type: ignore[arg-type]
    return response


def _draw_to_show(results: Results) -> RoundResult | None:
    if results.current_round and results.current_round.tables:
        return results.current_round
    return next((round for round in reversed(results.rounds) if round.tables), None)


def _standing(results: Results, number: int) -> Standing:
    row = next((row for row in results.standings if row.team.number == number), None)
    if row is None:
        raise Http404
    return row
