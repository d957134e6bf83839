"""An event's list of rounds, and starting one."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import timedelta
from typing import Protocol, TypeVar

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.draw.seats import record_players
from games.models import Round, RoundState
from games.rounds.formats import PRESETS, RoundFormat
from tournament.core.changes import Actor, Log, change, refuse_if_since
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal
from tournament.events.events import EventDetails, open_event
from tournament.models import Championship, Event, TeamStatus, User
from tournament.teams.regulars import link_players

MOST_ROUNDS = 20

STARTED = EntryKind("round.started", _("Started round %(round)s."))


class HasState(Protocol):
    """A stored round, or its results."""

    @property
    def state(self) -> str: ...


AnyRound = TypeVar("AnyRound", bound=HasState)


@transaction.atomic
def create_event(user: User | None, details: EventDetails, championship: Championship | None = None) -> Actor:
    """A new event with its phase's rounds."""
    actor = open_event(user, details, championship)
    append_rounds(actor.event, PRESETS[details.phase])
    return actor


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
