"""A released deal: its diagram, the tables against par, and the perfect line."""

import json
from dataclasses import dataclass
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.hanabi import hanab_live
from games.hanabi.cards import Card
from games.hanabi.walkthrough import Turn, walk_through
from scoring.board.caching import JSON, cached_response, public_page
from scoring.board.pages import page
from scoring.board.revisions import results_of, revision_of
from scoring.released_deals import ReleasedDeal, released_deals
from scoring.results.shapes import Results
from tournament.web.access import anyone


@dataclass(frozen=True)
class ShownTurn:
    turn: Turn

    @property
    def hands(self) -> list[list[tuple[Card, bool]]]:
        """The hands before the move, each card with whether the move concerns it."""
        game, about = self.turn.before, self.turn.touched or (getattr(self.turn.move, "position", None),)
        return [[(game.deck.cards[position], position in about) for position in hand] for hand in game.hands]

    @property
    def names_a_colour(self) -> bool:
        return isinstance(getattr(self.turn.move, "about", None), str)


def _find(deals: tuple[ReleasedDeal, ...], number: int, spare: int) -> ReleasedDeal:
    deal = next((deal for deal in deals if (deal.round, deal.spare) == (number, spare)), None)
    if deal is None:
        raise Http404
    return deal


@public_page
def released_deal(results: Results, number: int, spare: int = 0) -> str:
    deals = released_deals(results.event)
    deal = _find(deals, number, spare)
    tables = [table for table in results.rounds[number - 1].tables if table.number in deal.tables]
    return page(
        "deal",
        results,
        tab="deals",
        deals=deals,
        deal=deal,
        round=results.rounds[number - 1],
        tables=[
            (table, None if table.score is None else table.score - deal.par.score)
            for table in sorted(tables, key=lambda table: -(table.score or 0))
        ],
        steps=[ShownTurn(turn) for turn in walk_through(deal.deck, deal.par.line)],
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
