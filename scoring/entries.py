"""What sheets and penalties share on their way in: a key, a table, and nowhere to get lost."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.models import Game
from scoring.models import Conflict
from tournament.core.changes import Actor, Log
from tournament.core.journal import EntryKind
from tournament.models import Event

SET_ASIDE = EntryKind(
    "conflict.raised",
    _("Round %(round)s, table %(table)s: an entry was set aside. %(cause)s."),
    cause=[*Conflict.Cause.choices, *Conflict.Outcome.choices],
)


@dataclass(frozen=True)
class Address:
    """The game that the sender had on screen. It may have been redrawn or voided since."""

    game_key: str
    round_number: int
    table_number: int

    @classmethod
    def of(cls, game: Game) -> "Address":
        return cls(game.key, game.round.number, game.table.number)

    def game(self, event: Event) -> Game | None:
        games = Game.objects.select_related("table__round")
        return games.filter(key=self.game_key, table__round__event=event).first()


def place(game: Game) -> dict[str, int]:
    """The facts with which a journal line says where."""
    return {"round": game.round.number, "table": game.table.number}


def obstacle(actor: Actor, game: Game | None) -> Conflict.Cause | None:
    """Why an entry for this game cannot be applied, if it cannot."""
    if game is None or not game.live:
        return Conflict.Cause.REDRAWN
    round = game.round
    if round.is_closed and not actor.organises:
        return Conflict.Cause.CLOSED
    # A first entry starts its round, which a slip of the finger must not do ahead of time.
    earlier = Game.objects.filter(table__round__event=actor.event, table__round__number__lt=round.number)
    if not round.is_started and earlier.filter(live=True, sheets=None).exists():
        return Conflict.Cause.EARLY
    return None


def set_aside(
    log: Log,
    key: str,
    address: Address,
    kind: Conflict.Kind,
    cause: Conflict.Cause,
    values: dict[str, Any],
    outcome: Conflict.Outcome = Conflict.Outcome.OPEN,
) -> Conflict:
    event = log.actor.event
    conflict = event.conflicts.create(
        key=key,
        author=log.actor.staff,
        kind=kind,
        cause=cause,
        game=address.game(event),
        round_number=address.round_number,
        table_number=address.table_number,
        values=values,
        outcome=outcome,
    )
    why = outcome if outcome == Conflict.Outcome.AGREED else cause
    log(SET_ASIDE, round=address.round_number, table=address.table_number, cause=why)
    return conflict
