"""Loads the deals that the public may see: those of closed rounds that the organiser has released."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet

from games.deals import deck_of, par_of
from games.hanabi.cards import Deck
from games.hanabi.par import Par
from games.models import Deal, DealRole, Game, RoundState
from scoring.results.shapes import EventResult
from tournament.core.reading import one_moment
from tournament.models import Event


@dataclass(frozen=True)
class ReleasedDeal:
    """A deal and its par. Its tables' scores are in the public results, which leave out the held ones."""

    round: int
    # 0 for the round's own deal, then 1, 2… for the spares on which tables replayed.
    spare: int
    tables: tuple[int, ...]
    deck: Deck
    par: Par


def released_deals(event: Event | EventResult) -> tuple[ReleasedDeal, ...]:
    """The released deals, in round order. A spare is listed once a game that counts was finished on it."""
    tables: dict[tuple[int, int | None], list[int]] = defaultdict(list)
    with one_moment():
        deals = list(_released(event.slug))
        for round, spare, table in _finished_games(event.slug) if deals else ():
            tables[round, spare].append(table)
    found: list[ReleasedDeal] = []
    for deal in deals:
        is_spare = deal.role == DealRole.SPARE
        number: int = deal.round_number  # type: ignore[attr-defined]
        played_at = tuple(sorted(set(tables[deal.round_id, deal.pk if is_spare else None])))
        if played_at or not is_spare:
            spare = is_spare + sum(other.round == number and other.spare > 0 for other in found)
            found.append(ReleasedDeal(number, spare, played_at, deck_of(deal), par_of(deal)))
    return tuple(found)


def _released(slug: str) -> QuerySet[Deal]:
    return (
        Deal.objects.filter(
            round__event__slug=slug, round__state=RoundState.CLOSED, round__deals_released=True
        )
        .exclude(role=DealRole.SPOILED)
        .annotate(round_number=F("round__number"))
        .order_by("round__number", "role", "id")
    )


def _finished_games(slug: str) -> QuerySet[Any, Any]:
    games = Game.objects.filter(
        table__round__event__slug=slug, table__round__deals_released=True, live=True, sheets__isnull=False
    )
    return games.values_list("table__round", "spare_deal", "table__number")
