"""Loads the recorded games that the public may see: those of a released deal whose scores are not held."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db import DatabaseError
from django.db.models import F, Q, QuerySet

from games.hanabi.cards import Card
from games.hanabi.engine import LineOfPlay, Play
from games.hanabi.recorded import RecordedGame, TokenTaken
from games.hanabi.review.losses import Loss, Review
from games.hanabi.review.reasons import Cause
from games.models import DealRole, Hold, RoundState
from scoring.models import Recording
from scoring.results.shapes import Results, TableResult
from scoring.reviews.computing import queue_reviews
from scoring.reviews.stored import digest_of, game_of, review_of
from tournament.core.reading import one_moment
from tournament.core.refusal import Refusal
from tournament.models import Event
from tournament.tokens import hashed

_ABOUT_THEIR_CARD = (Cause.LAST_COPY, Cause.LATE_COPY, Cause.HELD_COPY, Cause.LAST_TURN)


@dataclass(frozen=True)
class ReleasedGame:
    round: int
    table: TableResult
    game: RecordedGame
    # None while it is being computed.
    review: Review | None
    # Differs whenever any of the above does.
    version: str

    @property
    def differs_from_sheet(self) -> bool:
        return self.game.end.score != self.table.score

    @property
    def online_line(self) -> LineOfPlay | None:
        """The moves for hanab.live, which needs every clue, and knows nothing of penalties' tokens."""
        moves = tuple(step for step in self.game.steps if not isinstance(step, TokenTaken))
        with suppress(Refusal):
            if replace(self.game, steps=moves).has_every_clue:
                return LineOfPlay(self.game.first, moves)
        return None


class CostlyCard(NamedTuple):
    card: Card
    points: int
    tables: int


def reviewed_tables(results: Results) -> set[tuple[int, int]]:
    """The round and table numbers that have a page of route `review`. One query at most."""
    if not results.last_released:
        return set()
    numbers = _public_recordings(results).values_list("deal__round__number", "game__table__number")
    return set(numbers) & _scored_tables(results).keys()


def released_games(
    results: Results, round: int | None = None, table: int | None = None
) -> list[ReleasedGame]:
    """The recorded games that the public may see, in round and table order.

    A review that is missing, as after a restored backup, is queued.
    """
    if not results.last_released:
        return []
    recordings = _public_recordings(results).select_related("deal__round", "game__table")
    if round is not None:
        recordings = recordings.filter(deal__round__number=round)
    if table is not None:
        recordings = recordings.filter(game__table__number=table)
    scored, found = _scored_tables(results), []
    with one_moment():
        for recording in recordings.prefetch_related("game__penalties"):
            numbers = recording.deal.round.number, recording.game.table.number
            if numbers in scored:
                game = game_of(recording)
                review, result = review_of(recording, game), scored[numbers]
                version = hashed(repr((numbers, result, digest_of(game), review and recording.review)))
                found.append(ReleasedGame(numbers[0], result, game, review, version))
    if any(each.review is None for each in found):
        # On a full disk the replay is still shown.
        with suppress(DatabaseError):
            queue_reviews(Event(pk=results.event.pk))
    return found


def costliest_card(reviews: Iterable[Review]) -> CostlyCard | None:
    """The card whose losses add up to most. A loss of tempo or of a token is no card's."""
    points: Counter[Card] = Counter()
    tables: dict[Card, set[int]] = defaultdict(set)
    for number, found in enumerate(reviews):
        for loss in found.losses:
            if card := _card_behind(found, loss):
                points[card] += loss.points
                tables[card].add(number)
    cards = (CostlyCard(card, cost, len(tables[card])) for card, cost in sorted(points.items()))
    return max(cards, key=lambda costly: (costly.points, costly.tables), default=None)


def _card_behind(found: Review, loss: Loss) -> Card | None:
    step = found.game.steps[loss.step]
    if loss.reason.cause == Cause.THIRD_RED and isinstance(step, Play):
        return found.game.deck.cards[step.position]
    return loss.reason.card if loss.reason.cause in _ABOUT_THEIR_CARD else None


def _public_recordings(results: Results) -> QuerySet[Recording]:
    on_its_deal = Q(game__spare_deal=F("deal")) | Q(game__spare_deal=None, deal__role=DealRole.MAIN)
    return (
        Recording.objects.filter(on_its_deal, game__live=True, deal__round__event=results.event.pk)
        .filter(deal__round__state=RoundState.CLOSED, deal__round__deals_released=True)
        .exclude(deal__round__hold=Hold.UNTIL_REVEALED)
        .order_by("deal__round__number", "game__table__number")
    )


def _scored_tables(results: Results) -> dict[tuple[int, int], TableResult]:
    """The tables that have a public score, by round and table number.

    The public results have no score for a table that is held, or whose sheet was withdrawn.
    """
    return {
        (round.number, table.number): table
        for round in results.rounds
        for table in round.tables
        if table.score is not None
    }
