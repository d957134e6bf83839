"""Generating and entering deals. Each is solved under a time limit, before the event's lock is taken."""

from random import SystemRandom
from time import monotonic

from games.deals.deals import add_deal, deck_of, narrow_par, require_room
from games.hanabi.deal_file import read_deal
from games.hanabi.generation import generate
from games.hanabi.par import Stop, solve
from games.models import Deal, DealRole, Round
from games.rounds.formats import Variant
from tournament.core.changes import Actor

FIRST_SEARCH_SECONDS = 8
FURTHER_SEARCH_SECONDS = 25


def _after(seconds: float) -> Stop:
    end = monotonic() + seconds
    return lambda: monotonic() >= end


def next_role(round: Round) -> DealRole:
    has_main = any(deal.role == DealRole.MAIN for deal in round.deals.all())
    return DealRole.SPARE if has_main else DealRole.MAIN


def generate_deal(actor: Actor, round: Round, role: DealRole, *, perfect: bool = True) -> Deal:
    require_room(round, role)
    stop = _after(FURTHER_SEARCH_SECONDS if perfect else FIRST_SEARCH_SECONDS)
    return add_deal(
        actor, round, role, *generate(Variant(round.variant), SystemRandom(), perfect=perfect, stop=stop)
    )


def generate_missing_deals(actor: Actor) -> None:
    for round in actor.event.rounds.filter(duplicate=True).exclude(deals__role=DealRole.MAIN):
        if not round.is_started:
            generate_deal(actor, round, DealRole.MAIN)


def enter_deal(actor: Actor, round: Round, content: bytes, role: DealRole | None) -> Deal:
    """Adds the deal of a deal file: by default as the round's deal if it has none, else as a spare."""
    role, deck = role or next_role(round), read_deal(content, Variant(round.variant))
    require_room(round, role)
    return add_deal(actor, round, role, deck, solve(deck, _after(FIRST_SEARCH_SECONDS)))


def search_further(actor: Actor, deal: Deal) -> None:
    narrow_par(actor, deal, solve(deck_of(deal), _after(FURTHER_SEARCH_SECONDS)))
