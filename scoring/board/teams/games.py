"""A team's games for its public page: where it sat, its sheets, and the links to their deals and reviews."""

from typing import NamedTuple

from django.urls import reverse

from scoring.board.seating import SeatListing, by_team
from scoring.reviews.released import reviewed_tables
from scoring.reviews.released_deals import released_deals
from scoring.standings.shapes import Results, RoundResult, TableResult
from scoring.standings.sheets import SheetResult, public_sheets


class TeamGame(NamedTuple):
    place: SeatListing
    # None while it is awaited or held.
    sheet: SheetResult | None
    # Addresses, empty while there is nothing public there.
    deal: str
    review: str


def games_of(results: Results, team: int) -> list[list[TeamGame]]:
    """For each round, one game, or two when the team's pairs sat apart."""
    sheets, reviewed = public_sheets(results, team), reviewed_tables(results)

    def game(round: RoundResult, place: SeatListing) -> TeamGame:
        at = round.number, place.table.number
        review = reverse("review", args=[results.event.slug, *at]) if at in reviewed else ""
        return TeamGame(place, sheets.get(at), _deal_url(results, round, place.table), review)

    return [[game(round, place) for place in by_team(round, team)] for round in results.rounds]


def _deal_url(results: Results, round: RoundResult, table: TableResult) -> str:
    if not (round.duplicate and round.deals_released):
        return ""
    deals = released_deals(results) if table.replayed else ()
    spare = [d.spare for d in deals if d.spare and d.round == round.number and table.number in d.tables]
    return reverse("released-deal", args=[results.event.slug, round.number, *spare])
