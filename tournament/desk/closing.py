"""Closing and reopening rounds."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.draw.draw import draw_round
from games.models import Game, Round, RoundState
from games.rounds.clock import CLOCK_CODES
from games.rounds.round_edits import ADDED, remove_round
from games.rounds.rounds import CLOSED, REOPENED
from scoring.sheets.entries import awaited_tables
from tournament.backups.snapshots import take_snapshot
from tournament.core.changes import Actor, change, refuse_if_since
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal

UNSTARTED = EntryKind("round.unstarted", _("Cancelled the start of round %(round)s."))


def close_round(actor: Actor, round: Round) -> None:
    with change(actor, round) as log:
        if round.is_closed:
            return
        if not round.is_started:
            raise Refusal("Round %(round)s has not started.", round=round.number)
        if awaited := awaited_tables(round):
            raise Refusal(
                "Round %(round)s cannot close until these tables have a sheet: %(tables)s.",
                round=round.number,
                tables=awaited,
            )
        log.refuse_if_since(REOPENED, round=round.number)
        round.state = RoundState.CLOSED
        round.save(update_fields=["state"])
        # A call that nobody took would tell the next round's table to stop playing.
        if not actor.event.rounds.filter(state=RoundState.PLAYING).exists():
            actor.event.referee_calls.filter(closed_at=None).update(closed_at=timezone.now())
        log(CLOSED, round=round.number)
        # With robust=True, the round is closed even if the disk has no room for a snapshot.
        transaction.on_commit(lambda: take_snapshot(f"{actor.event.slug}-round-{round.number}"), robust=True)


def close_and_draw_next(actor: Actor, round: Round) -> Round | None:
    """Closes the round, then draws the next if it has no tables. Returns the round that it drew."""
    with change(actor):
        close_round(actor, round)
        following = actor.event.rounds.filter(number=round.number + 1, tables=None).first()
    # In its own transaction, so that a draw that is refused leaves the round closed.
    if following:
        draw_round(actor, following)
    return following


def close_as_last(actor: Actor, round: Round) -> None:
    """Ends the event early: closes the round, and removes those that follow."""
    with change(actor) as log:
        log.refuse_if_since(ADDED)
        close_round(actor, round)
        for later in actor.event.rounds.filter(number__gt=round.number).order_by("-number"):
            remove_round(actor, later)


def cancel_start(actor: Actor, round: Round) -> None:
    """Puts a round that was started by mistake back to drawn."""
    with change(actor, round) as log:
        if round.state != RoundState.PLAYING or has_records(round):
            raise Refusal("Round %(round)s is not in play, or already has records.", round=round.number)
        refuse_if_since(actor, CLOCK_CODES, round=round.number)
        round.state, round.deadline, round.paused_at = RoundState.PLANNED, None, None
        round.save(update_fields=["state", "deadline", "paused_at"])
        round.seats.exclude(pair=None).update(first_player=None, second_player=None)
        Game.objects.filter(table__round=round).update(own_deadline=None, extra_seconds=0)
        log(UNSTARTED, round=round.number)


def has_records(round: Round) -> bool:
    """Whether the round has a sheet, a voided game, or a penalty that was not cancelled."""
    penalised = Q(penalties__isnull=False, penalties__cancelled_at=None)
    recorded = Q(sheets__isnull=False) | penalised | ~Q(void_reason="")
    return Game.objects.filter(recorded, table__round=round).exists()
