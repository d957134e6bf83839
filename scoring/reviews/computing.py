"""The background job that reviews an event's recordings. No request waits for it."""

import logging
from subprocess import SubprocessError

from django.db.models import Q

from games.hanabi.recorded import RecordedGame
from games.hanabi.review.process import review_in_child
from games.models import RoundState
from scoring.models import Recording
from scoring.reviews.stored import digest_of, game_of
from tournament.core.changes import locked
from tournament.core.jobs import enqueue, job
from tournament.models import Event
from tournament.tokens import new_token

SECONDS_A_GAME = 60

_logger = logging.getLogger(__name__)


def queue_reviews(event: Event) -> None:
    """Has every recording of the event reviewed that lacks its review, or has outgrown it."""
    # A job that has begun may already have passed over the recording, so it does not count.
    waiting = event.jobs.filter(kind=_review_next.kind, attempts=0)
    if Recording.objects.filter(deal__round__event=event).exists() and not waiting.exists():
        enqueue(_review_next, event)


@job("review")
def _review_next(event: Event) -> None:
    """Reviews one game and queues itself again, so that mail is never kept waiting for a whole round."""
    recordings = Recording.objects.filter(deal__round__event=event, game__live=True)
    has_stopped = set(
        recordings.filter(Q(game__sheets__isnull=False) | Q(deal__round__state=RoundState.CLOSED))
    )
    failures = 0
    for recording in recordings.select_related("deal", "game").order_by("-deal__round__deals_released", "pk"):
        game = game_of(recording)
        if recording.reviewed != digest_of(game) and (game.end.ending or recording in has_stopped):
            try:
                _review(event, recording, game)
            except SubprocessError:
                _logger.exception("Recording %s could not be reviewed.", recording.pk)
                failures += 1
            else:
                queue_reviews(event)
                return
    if failures:
        raise SubprocessError(f"{failures} recordings could not be reviewed.")


def _review(event: Event, recording: Recording, game: RecordedGame) -> None:
    found = review_in_child(game, SECONDS_A_GAME)
    with locked(event):
        # Its row is another if the event was replaced meanwhile, as a lent one is every few seconds.
        row = Recording.objects.filter(
            deal__round__event=event, key=recording.key, game__key=recording.game.key
        )
        row.update(review=found, reviewed=digest_of(game))
        # Nobody did this, so it has no journal line. Only pages that show the deal need to know.
        if row.filter(deal__round__deals_released=True).exists():
            Event.objects.filter(pk=event.pk).update(revision=new_token())
