"""What a phone's entries share: the game that they name, and becoming a conflict when they cannot apply."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game, Round, RoundState
from scoring.models import Conflict
from tournament.core import limits
from tournament.core.changes import Actor, Log
from tournament.core.journal import EntryKind
from tournament.models import Event

RAISED = EntryKind(
    "conflict.raised",
    _("Round %(round)s, table %(table)s: an entry is in conflict. %(cause)s."),
    cause=[*Conflict.Cause.choices, *Conflict.Outcome.choices],
)
SETTLED = EntryKind(
    "conflict.settled",
    _("Round %(round)s, table %(table)s: settled a conflict. %(outcome)s."),
    outcome=Conflict.Outcome.choices,
)
REPORTED = EntryKind("report.sent", _("Round %(round)s, table %(table)s: reported a score of %(score)s."))


@dataclass(frozen=True)
class GameReference:
    """The game that the sender had on screen. It may have been redrawn or voided since."""

    game_key: str
    round_number: int
    table_number: int

    @classmethod
    def of(cls, game: Game) -> "GameReference":
        return cls(game.key, game.round.number, game.table.number)

    def game(self, event: Event) -> Game | None:
        games = Game.objects.select_related("table__round")
        return games.filter(key=self.game_key, table__round__event=event).first()


def place(game: Game) -> dict[str, int]:
    """The game's round and table numbers, as facts for a journal entry."""
    return {"round": game.round.number, "table": game.table.number}


def obstacle(actor: Actor, game: Game | None) -> Conflict.Cause | None:
    """Why an entry for this game cannot be applied, if it cannot."""
    if game is None or not game.live:
        return Conflict.Cause.REDRAWN
    round = game.round
    if round.is_closed and not actor.organises:
        return Conflict.Cause.CLOSED
    # An entry for a round that has not started, while an earlier one goes on, is probably a slip.
    earlier = Game.objects.filter(table__round__event=actor.event, table__round__number__lt=round.number)
    if not round.is_started and earlier.filter(live=True, sheets=None).exists():
        return Conflict.Cause.EARLY
    return None


def store_conflict(
    log: Log,
    key: str,
    reference: GameReference,
    kind: Conflict.Kind,
    cause: Conflict.Cause,
    values: dict[str, Any],
    outcome: Conflict.Outcome = Conflict.Outcome.OPEN,
    at: datetime | None = None,
) -> Conflict:
    """Stores an entry as a `Conflict`, for someone to settle."""
    event = log.actor.event
    limits.CONFLICTS.check_room(event.conflicts)
    conflict = event.conflicts.create(
        key=key,
        author=log.actor.staff,
        kind=kind,
        cause=cause,
        game=reference.game(event),
        round_number=reference.round_number,
        table_number=reference.table_number,
        values=values,
        outcome=outcome,
        at=at or timezone.now(),
    )
    log_conflict(log, conflict)
    return conflict


def log_conflict(log: Log, conflict: Conflict) -> None:
    if conflict.outcome == Conflict.Outcome.REPORTED:
        log(REPORTED, **conflict.place, score=conflict.values["score"])
    else:
        agreed = conflict.outcome == Conflict.Outcome.AGREED
        log(RAISED, **conflict.place, cause=conflict.outcome if agreed else conflict.cause)


def close_conflict(log: Log, conflict: Conflict, outcome: Conflict.Outcome) -> None:
    conflict.outcome = outcome
    conflict.save(update_fields=["outcome"])
    log(SETTLED, **conflict.place, outcome=outcome)


def awaited_tables(round: Round) -> list[int]:
    games = Game.objects.filter(table__round=round, live=True, sheets=None)
    return list(games.order_by("table__number").values_list("table__number", flat=True))


def awaited_sheets(event: Event) -> dict[int, list[int]]:
    """The numbers of the tables that await a sheet, by the number of each started round that has any."""
    games = Game.objects.filter(table__round__event=event, live=True, sheets=None)
    started = games.exclude(table__round__state=RoundState.PLANNED).order_by()
    awaited: dict[int, list[int]] = {}
    for round, table in sorted(started.values_list("table__round__number", "table__number")):
        awaited.setdefault(round, []).append(table)
    return awaited
