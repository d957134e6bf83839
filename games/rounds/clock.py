"""The round's clock. The server holds deadlines, and each screen counts down to them."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game, Round, RoundState
from tournament.core.changes import Actor, change, refuse_if_since
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal
from tournament.models import Authority

MOST_EXTRA_MINUTES = 60

PAUSED = EntryKind("clock.paused", _("Paused the clock of round %(round)s."))
RESUMED = EntryKind("clock.resumed", _("Resumed the clock of round %(round)s."))
RESTARTED = EntryKind("clock.restarted", _("Restarted the clock of round %(round)s."))
EXTENDED = EntryKind(
    "clock.extended", _("Round %(round)s, table %(table)s: extra time is now %(minutes)s min.")
)
# The journal codes of whatever sets a round's clock, or gives one of its tables a clock of its own.
CLOCK_CODES = (
    "clock.",
    "round.started",
    "round.reopened",
    "round.swapped",
    "round.table-added",
    "round.repaired",
    "round.rest-",
    "game.voided",
)


def fresh_deadline(round: Round) -> datetime | None:
    """The deadline of a game that begins now. None if its round has not started."""
    if not round.is_started:
        return None
    return (round.paused_at or timezone.now()) + timedelta(minutes=round.minutes)


def pause_clock(actor: Actor, round: Round) -> None:
    with change(actor, round) as log:
        _require_in_play(round)
        if round.deadline and not round.paused_at:
            log.refuse_if_since(RESUMED, RESTARTED, round=round.number)
            round.paused_at = timezone.now()
            round.save(update_fields=["paused_at"])
            log(PAUSED, round=round.number)


def resume_clock(actor: Actor, round: Round) -> None:
    with change(actor, round) as log:
        if round.deadline and round.paused_at:
            log.refuse_if_since(PAUSED, round=round.number)
            pause = timezone.now() - round.paused_at
            round.deadline, round.paused_at = round.deadline + pause, None
            round.save(update_fields=["deadline", "paused_at"])
            on_their_own = Game.objects.filter(table__round=round, live=True, own_deadline__isnull=False)
            on_their_own.update(own_deadline=F("own_deadline") + pause)
            log(RESUMED, round=round.number)


def restart_clock(actor: Actor, round: Round) -> None:
    with change(actor, round) as log:
        _require_in_play(round)
        refuse_if_since(actor, CLOCK_CODES, round=round.number)
        round.paused_at = None
        round.deadline = fresh_deadline(round)
        round.save(update_fields=["deadline", "paused_at"])
        Game.objects.filter(table__round=round, live=True).update(own_deadline=None, extra_seconds=0)
        log(RESTARTED, round=round.number)


def set_extra_time(actor: Actor, game: Game, minutes: int) -> None:
    """Sets the table's extra time. `minutes` is the total, so a double tap cannot give it twice."""
    with change(actor, game, also=Authority.REFEREE) as log:
        _require_in_play(Round.objects.get(tables=game.table_id))
        if not 0 <= minutes <= MOST_EXTRA_MINUTES:
            raise Refusal(
                "Extra time is from 0 to %(limit)s minutes.", field="minutes", limit=MOST_EXTRA_MINUTES
            )
        game.extra_seconds = minutes * 60
        game.save(update_fields=["extra_seconds"])
        log(EXTENDED, round=game.round.number, table=game.table.number, minutes=minutes)


def _require_in_play(round: Round) -> None:
    if round.state != RoundState.PLAYING:
        raise Refusal("Round %(round)s is not in play.", round=round.number)
