"""The deals that the public may see: those of closed rounds that the organiser has released."""

from dataclasses import dataclass

from games.deals.deals import deck_of, par_of
from games.hanabi.cards import Deck
from games.hanabi.par import Par
from games.models import DealRole
from scoring.standings import Results, queries


@dataclass(frozen=True)
class ReleasedDeal:
    """A deal and its par. Its tables' scores are in the public results, which leave out the held ones."""

    round: int
    # 0 for the round's own deal, then 1, 2… for the spares on which tables replayed.
    spare: int
    tables: tuple[int, ...]
    deck: Deck
    par: Par


def released_deals(results: Results) -> tuple[ReleasedDeal, ...]:
    """The released deals, in round order. A spare is listed once a game that counts was finished on it."""
    rounds = {round.number: round for round in results.rounds if round.deals_released}
    found: list[ReleasedDeal] = []
    for deal in queries.released_deals(results.event.pk) if rounds else ():
        if round := rounds.get(deal.round_number):  # type: ignore[attr-defined]
            is_spare = deal.role == DealRole.SPARE
            own = deal.pk if is_spare else None
            tables = tuple(t.number for t in round.tables if t.has_sheet and t.spare_deal == own)
            if tables or not is_spare:
                spare = is_spare + sum(other.round == round.number and other.spare > 0 for other in found)
                found.append(ReleasedDeal(round.number, spare, tables, deck_of(deal), par_of(deal)))
    return tuple(found)
