"""Drawing rounds that have no tables yet."""

import secrets

from django.utils.translation import gettext_lazy as _

from games import pairing
from games.formats import Seating
from games.models import Round
from games.seats import active_pairs, seat_tables, seatings
from tournament.changes import Actor, change
from tournament.journal import Line
from tournament.refusal import Refusal

DRAWN = Line("round.drawn", _("Drew round %(round)s."))


def draw_round(actor: Actor, round: Round, seed: int | None = None) -> None:
    with change(actor, round) as log:
        if round.tables.exists():
            raise Refusal("Round %(round)s is already drawn.", round=round.number)
        seed = secrets.randbits(32) if seed is None else seed
        drawn = seatings(actor.event)
        undrawn = actor.event.rounds.exclude(number__in=[round.number, *drawn])
        tables = pairing.draw(
            active_pairs(actor.event),
            Seating(round.seating),
            [list(tables.values()) for tables in drawn.values()],
            seed,
            ahead=[Seating(other.seating) for other in undrawn],
        )
        seat_tables(round, dict(enumerate(tables, 1)))
        log(DRAWN, round=round.number, seed=seed)


def draw_remaining_rounds(actor: Actor, seed: int | None = None) -> list[Round]:
    """All of them, or none."""
    with change(actor):
        rounds = list(actor.event.rounds.filter(tables=None))
        for round in rounds:
            draw_round(actor, round, None if seed is None else seed * 100 + round.number)
    return rounds
