"""An event's list of rounds, and starting one."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import timedelta
from typing import Protocol, TypeVar

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.draw.seats import record_players
from games.models import Round, RoundState
from games.rounds.formats import RoundFormat
from tournament.core.changes import Actor, Log, change, checked_reason, refuse_if_since
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal
from tournament.models import Event, TeamStatus
from tournament.teams.regulars import link_players

MOST_ROUNDS = 20

STARTED = EntryKind("round.started", _("Started round %(round)s."))
CLOSED = EntryKind("round.closed", _("Closed round %(round)s."))
REOPENED = EntryKind("round.reopened", _("Reopened round %(round)s."))


class HasState(Protocol):
    """A stored round, or its results."""

    @property
    def state(self) -> str: ...


AnyRound = TypeVar("AnyRound", bound=HasState)


def append_rounds(event: Event, formats: Iterable[RoundFormat]) -> list[Round]:
    numbered = enumerate(formats, event.rounds.count() + 1)
    return Round.objects.bulk_create(Round(event=event, number=n, **asdict(each)) for n, each in numbered)


def current_round(rounds: Sequence[AnyRound]) -> AnyRound | None:
    """The latest round in play, or else the next to be played. None once all are closed."""
    playing = [round for round in rounds if round.state == RoundState.PLAYING]
    planned = (round for round in rounds if round.state == RoundState.PLANNED)
    return playing[-1] if playing else next(planned, None)


def start_round(actor: Actor, round: Round) -> None:
    with change(actor, round) as log:
        if not round.tables.exists():
            raise Refusal("Round %(round)s has not been drawn yet.", round=round.number)
        if not round.is_started:
            refuse_if_since(actor, ["round.unstarted"], round=round.number)
        begin(log, round)


def begin(log: Log, round: Round) -> None:
    """Inside a `change()`: starts the clock and records who sits where, unless play has begun."""
    if round.is_started:
        return
    round.state, round.paused_at = RoundState.PLAYING, None
    round.deadline = timezone.now() + timedelta(minutes=round.minutes)
    round.save(update_fields=["state", "deadline", "paused_at"])
    link_players(log.actor.event)
    record_players(round)
    # A rest is earned by taking part when its round starts, and no repair takes it back afterwards.
    round.rests.exclude(pair__team__status=TeamStatus.ACTIVE).delete()
    log(STARTED, round=round.number)


def reopen_round(actor: Actor, round: Round, reason: str) -> None:
    with change(actor, round) as log:
        if not round.is_closed:
            raise Refusal("Round %(round)s is not closed.", round=round.number)
        # A game may now be replayed, so the round's deals are secret again.
        round.state, round.deals_released = RoundState.PLAYING, False
        round.save(update_fields=["state", "deals_released"])
        log(REOPENED, round=round.number, reason=checked_reason(reason))
