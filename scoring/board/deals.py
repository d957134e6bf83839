"""A released deal: its diagram, the tables against par and against each other, and the perfect line."""

import json
from fractions import Fraction
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.hanabi import hanab_live
from games.hanabi.walkthrough import walk_through
from scoring.board.caching import JSON, cached_response, public_page
from scoring.board.pages import page
from scoring.board.reviews.charts import room_chart
from scoring.board.reviews.viewer import shown_line
from scoring.board.revisions import results_of, revision_of
from scoring.released_deals import ReleasedDeal, released_deals
from scoring.results.shapes import Results, TableResult
from scoring.results.sheets import public_sheets
from scoring.reviews.released import costliest_card, released_games
from tournament.tokens import hashed
from tournament.web.access import anyone


@public_page
def released_deal(results: Results, number: int, spare: int = 0) -> str:
    deals = released_deals(results.event)
    deal = _find(deals, number, spare)
    round = results.rounds[number - 1]
    tables = sorted((t for t in round.tables if t.number in deal.tables), key=lambda t: -(t.score or 0))
    games = [played for played in released_games(results, number) if played.table.number in deal.tables]
    reviews = {played.table.number: played.review for played in games if played.review}
    return page(
        "deal",
        results,
        tab="deals",
        deals=deals,
        deal=deal,
        round=round,
        tables=[(table, None if table.score is None else table.score - deal.par.score) for table in tables],
        by_colour=_by_colour(results, deal, tables),
        recorded={played.table.number for played in games},
        chart=reviews and room_chart(reviews),
        costliest=costliest_card(reviews.values()),
        steps=shown_line(walk_through(deal.deck, deal.par.line), results.event),
        steps_version=hashed(f"{deal.deck} {deal.par.score}")[:12],
    )


@anyone
@require_safe
def replay_file(request: HttpRequest, slug: str, number: int, spare: int) -> HttpResponse:
    def render() -> tuple[str, str]:
        event = results_of(slug).event
        deal = _find(released_deals(event), number, spare)
        return event.revision, json.dumps(hanab_live.export(deal.deck, deal.par.line))

    return cached_response(
        request, (replay_file, slug, number, spare), partial(revision_of, slug), render, content_type=JSON
    )


def _find(deals: tuple[ReleasedDeal, ...], number: int, spare: int) -> ReleasedDeal:
    deal = next((deal for deal in deals if (deal.round, deal.spare) == (number, spare)), None)
    if deal is None:
        raise Http404
    return deal


def _by_colour(results: Results, deal: ReleasedDeal, tables: list[TableResult]) -> dict[str, Any] | None:
    """Each table's top cards, and each colour's mean, from the public sheets that give them."""
    sheets, colours = public_sheets(results), deal.deck.variant.colours
    rows = [
        (table, list(sheet.stacks.items()))
        for table in tables
        if (sheet := sheets.get((deal.round, table.number))) and sheet.stacks
    ]
    if not rows:
        return None
    totals = (sum(tops[index][1] for _, tops in rows) for index in range(len(colours)))
    means = [round(Fraction(total, len(rows)), 1) for total in totals]
    return {"colours": colours, "rows": rows, "means": means, "is_partial": len(rows) < len(tables)}
