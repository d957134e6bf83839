"""Voiding a game, so that its table plays again."""

from django.utils.translation import gettext_lazy as _

from games import pairing
from games.clock import fresh_deadline
from games.deals import spare_deal_for
from games.meetings import table_of
from games.models import Game, Round, RoundState
from games.seats import retire, seat_games
from scoring.entries import place
from tournament.changes import Actor, change, checked_reason
from tournament.journal import Line
from tournament.refusal import Refusal

VOIDED = Line("game.voided", _("Round %(round)s, table %(table)s: voided the game, to be replayed."))


def needs_spare_deal(round: Round) -> bool:
    """A duplicate round whose diagrams were made elsewhere has no deal here, and so no spare either."""
    return round.duplicate and round.deals.exists()


def void_game(actor: Actor, game: Game, reason: str, leaving: int | None = None) -> Game:
    """Returns the replay. Stand-ins take the seats of the pair whose id is `leaving`."""
    with change(actor, game) as log:
        round = Round.objects.get(tables=game.table_id)
        if not game.live:
            raise Refusal("This game was already voided.")
        if round.state != RoundState.PLAYING:
            raise Refusal("Only a game of a round in play can be voided. Start or reopen the round first.")
        pairs = [
            pairing.Pair(seat.pair.pk, seat.pair.team_id) if seat.pair and seat.pair_id != leaving else None
            for seat in game.seats.all()
        ]
        if not any(pairs):
            raise Refusal("A replay needs at least one pair besides the stand-ins.", field="leaving")
        retire(game, checked_reason(reason))
        replay = game.table.games.create(
            attempt=game.attempt + 1,
            own_deadline=fresh_deadline(round),
            spare_deal=spare_deal_for(game) if needs_spare_deal(round) else None,
        )
        seat_games(round, [(replay, table_of(*pairs))])
        log(VOIDED, **place(game), reason=game.void_reason)
    return replay
