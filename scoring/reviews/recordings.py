"""Saving and removing the recording of a game. Journal lines say nothing of its cards or its score."""

from dataclasses import dataclass
from urllib.parse import quote

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.deals import deal_for, deck_of, mark_of, may_see_deals
from games.hanabi.recorded import RecordedGame, TokenTaken, read_steps, step_codes
from games.models import Deal, Game
from scoring.entries import Address, place
from scoring.models import Recording
from scoring.reviews.computing import queue_reviews
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal
from tournament.models import Authority

SAVED = EntryKind("recording.saved", _("Round %(round)s, table %(table)s: recorded the game's moves."))
REMOVED = EntryKind("recording.removed", _("Round %(round)s, table %(table)s: removed the recorded moves."))

# For all the penalties' keys of one game, as an event file writes them. A phone's keys have about 45 each.
_MOST_KEY_CHARACTERS = 4_000


@dataclass(frozen=True)
class RecordingEntry:
    """The whole game so far, as a phone sends it. `deal_mark` names the deal that was on its screen."""

    address: Address
    deal_mark: str
    first_seat: int
    steps: object


def save_recording(actor: Actor, entry: RecordingEntry) -> Recording:
    """Stores the moves in place of the earlier ones. A resend changes nothing.

    No score depends on it, so a closed round takes a first recording too: a phone may come back online late.
    """
    with change(actor, also=Authority.REFEREE) as log:
        game, deal = _game_and_deal(actor, entry)
        played = RecordedGame(deck_of(deal), entry.first_seat, read_steps(entry.steps))
        steps = step_codes(played.steps)
        if not steps:
            raise Refusal("There is no move to record.")
        keys = "".join(step.key for step in played.steps if isinstance(step, TokenTaken))
        if len(quote(keys)) > _MOST_KEY_CHARACTERS:
            raise Refusal("This recording is too long.")
        earlier = Recording.objects.filter(game=game, deal=deal).first()
        if earlier and (earlier.first_seat, earlier.steps) == (entry.first_seat, steps):
            return earlier
        if earlier and (earlier.first_seat, earlier.steps) != (entry.first_seat, steps[: len(earlier.steps)]):
            _require_right_to_undo(actor, earlier)
        moves = {"deal": deal, "first_seat": entry.first_seat, "steps": steps}
        recording, _created = Recording.objects.update_or_create(
            game=game, defaults={**moves, "author": actor.staff, "at": timezone.now()}
        )
        # A phone may send after every move. No page shows those moves until the deal is released.
        if earlier is None or game.round.is_closed:
            log(SAVED, **place(game))
        if played.end.ending or game.sheets.exists():
            queue_reviews(actor.event)
    return recording


def remove_recording(actor: Actor, game: Game) -> None:
    with change(actor, game, also=Authority.REFEREE) as log:
        if recording := Recording.objects.filter(game=game).first():
            _require_right_to_undo(actor, recording)
            recording.delete()
            log(REMOVED, **place(game))


def _game_and_deal(actor: Actor, entry: RecordingEntry) -> tuple[Game, Deal]:
    if not may_see_deals(actor):
        raise Refusal("Only a referee who may see the deals can record a game.")
    game, table = entry.address.game(actor.event), entry.address.table_number
    if game is None or not game.live:
        raise Refusal(
            "Table %(table)s was redrawn or its game voided, so its moves are not kept.", table=table
        )
    deal = deal_for(game)
    if deal is None or mark_of(actor.event, deal) != entry.deal_mark:
        raise Refusal("Table %(table)s no longer plays this deal.", table=table)
    return game, deal


def _require_right_to_undo(actor: Actor, recording: Recording) -> None:
    if actor.organises:
        return
    if recording.author != actor.staff:
        raise Refusal("Someone else has recorded this game. An organiser can remove their recording.")
    if recording.game.round.deals_released:
        raise Refusal("Round %(round)s is closed: ask an organiser.", round=recording.game.round.number)
