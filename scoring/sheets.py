"""Entering, correcting and restoring score sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext_lazy as _

from games.formats import Variant
from games.models import Game
from games.rounds import begin
from scoring.entries import Address, obstacle, place, set_aside
from scoring.models import Conflict, Sheet
from scoring.scores import Score, checked_score
from tournament.core.changes import Actor, Log, change, checked_reason
from tournament.core.journal import EntryKind
from tournament.core.names import checked_name
from tournament.core.refusal import Refusal
from tournament.models import Authority, Event, Player, Staff
from tournament.referees import referee_named
from tournament.tokens import hashed, new_token

RECORDED = EntryKind("sheet.recorded", _("Round %(round)s, table %(table)s: entered a score of %(score)s."))
CORRECTED = EntryKind(
    "sheet.corrected", _("Round %(round)s, table %(table)s: corrected the score from %(was)s to %(score)s.")
)


@dataclass(frozen=True)
class SheetEntry:
    address: Address
    score: int | None = None
    stacks: Mapping[str, int] | None = None
    ending: str = ""
    # The version that the sender saw: 0 for a first sheet.
    amends: int = 0
    reason: str = ""
    # The table's referee, when that is not whoever types.
    referee: Staff | None = None
    stand_ins: Sequence[str] = ()
    key: str = field(default_factory=new_token)


def record_sheet(actor: Actor, entry: SheetEntry) -> Sheet | Conflict:
    """Saves the sheet, or keeps it as a conflict if it came too late. A resend returns the first result."""
    with change(actor, also=Authority.REFEREE) as log:
        game = entry.address.game(actor.event)
        score = checked_score(_variant(game, entry), entry.score, entry.stacks, entry.ending)
        earlier = _earlier(actor.event, entry.key)
        if earlier and not _repeats(earlier, entry, score):
            # A form sent again with other values, after the browser's Back button, is a new entry.
            entry = replace(entry, key=hashed(repr((entry.key, entry.address, score))))
            earlier = _earlier(actor.event, entry.key)
        return earlier or _enter(log, game, entry, score)


def record_paper_sheets(actor: Actor, typed: Sequence[tuple[SheetEntry, str]]) -> list[Sheet | Conflict]:
    """Each entry comes with its referee's name as written on the paper. All are saved, or none."""
    with change(actor):
        return [
            record_sheet(actor, replace(entry, referee=referee_named(actor, name))) for entry, name in typed
        ]


def restore_sheet(actor: Actor, sheet: Sheet, amends: int, reason: str) -> Sheet | Conflict:
    """Brings back an earlier version, as a new one."""
    address = Address.of(sheet.game)
    entry = SheetEntry(address, sheet.score, sheet.stacks, sheet.ending, amends, reason, sheet.referee)
    return record_sheet(actor, entry)


def current_sheet(game: Game) -> Sheet | None:
    """Costs no query when `sheets` is prefetched."""
    return max(game.sheets.all(), key=lambda sheet: sheet.version, default=None)


def _enter(log: Log, game: Game | None, entry: SheetEntry, score: Score) -> Sheet | Conflict:
    if game is None or not game.live:
        return _set_aside(log, entry, score, Conflict.Cause.REDRAWN)
    current = current_sheet(game)
    if entry.amends != (current.version if current else 0):
        agrees = current is not None and current.score == score.total
        outcome = Conflict.Outcome.AGREED if agrees else Conflict.Outcome.OPEN
        return _set_aside(log, entry, score, Conflict.Cause.OTHER_SHEET, outcome)
    if cause := obstacle(log.actor, game):
        return _set_aside(log, entry, score, cause)
    return _save(log, game, entry, score, current)


def _save(log: Log, game: Game, entry: SheetEntry, score: Score, current: Sheet | None) -> Sheet:
    actor = log.actor
    reason = checked_reason(entry.reason, required=current is not None)
    if entry.referee and entry.referee.event_id != actor.event.pk:
        raise Refusal("That referee belongs to another event.", field="referee")
    begin(log, game.round)
    _name_stand_ins(actor.event, game, entry.stand_ins)
    sheet = game.sheets.create(
        event=actor.event,
        key=entry.key,
        version=entry.amends + 1,
        score=score.total,
        stacks=score.stacks,
        ending=score.ending,
        referee=entry.referee or (current.referee if current else actor.staff),
        author=actor.staff,
        reason=reason,
    )
    if current:
        log(CORRECTED, **place(game), was=current.score, score=score.total, reason=reason)
    else:
        log(RECORDED, **place(game), score=score.total)
    return sheet


def _set_aside(
    log: Log,
    entry: SheetEntry,
    score: Score,
    cause: Conflict.Cause,
    outcome: Conflict.Outcome = Conflict.Outcome.OPEN,
) -> Conflict:
    values = {
        "score": score.total,
        "stacks": score.stacks,
        "ending": score.ending,
        "reason": checked_reason(entry.reason, required=False),
        "referee": {"staff": entry.referee.pk} if entry.referee else None,
        "stand_ins": [{"player": player.pk} for player in _stand_ins(log.actor.event, entry.stand_ins)],
    }
    return set_aside(log, entry.key, entry.address, Conflict.Kind.SHEET, cause, values, outcome)


def _variant(game: Game | None, entry: SheetEntry) -> Variant:
    if game:
        return Variant(game.round.variant)
    # The round may be gone or changed too: judge the entry by the widest variant that it fits.
    five_stacks = entry.stacks is not None and "M" not in entry.stacks
    perfect_25 = entry.ending == "perfect" and entry.score == Variant.FIVE_COLOURS.top_score
    return Variant.FIVE_COLOURS if five_stacks or perfect_25 else Variant.AVALANCHE


def _earlier(event: Event, key: str) -> Sheet | Conflict | None:
    return event.sheets.filter(key=key).first() or event.conflicts.filter(key=key).first()


def _repeats(earlier: Sheet | Conflict, entry: SheetEntry, score: Score) -> bool:
    if earlier.game and earlier.game.key != entry.address.game_key:
        return False
    if isinstance(earlier, Sheet):
        return Score(earlier.score, earlier.stacks, earlier.ending) == score
    values = earlier.values
    return (
        earlier.kind == Conflict.Kind.SHEET
        and Score(values["score"], values["stacks"], values["ending"]) == score
    )


def _name_stand_ins(event: Event, game: Game, names: Sequence[str]) -> None:
    seat = game.seats.filter(pair=None).first() if names else None
    if seat and [player.name for player in seat.players()] != list(names):
        seat.first_player, seat.second_player = [*_stand_ins(event, names), None, None][:2]
        seat.save(update_fields=["first_player", "second_player"])


def _stand_ins(event: Event, names: Sequence[str]) -> list[Player]:
    return [event.players.create(name=checked_name(name)) for name in names[:2]]
