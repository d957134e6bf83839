"""Settling the entries that were set aside."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game, RoundState
from games.rounds import begin
from scoring.entries import Address
from scoring.models import Conflict, Offence, Sanction
from scoring.penalties import PenaltyEntry, record_penalty
from scoring.sheets import SheetEntry, record_sheet
from tournament.core.changes import Actor, Log, change
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal
from tournament.models import Authority

SETTLED = EntryKind(
    "conflict.settled",
    _("Round %(round)s, table %(table)s: an entry set aside. %(outcome)s."),
    outcome=Conflict.Outcome.choices,
)


def may_settle(actor: Actor, conflict: Conflict) -> bool:
    """A referee who was second to a table can choose, for as long as they could correct the sheet."""
    game = conflict.game
    open_table = game is not None and game.live and game.round.state == RoundState.PLAYING
    return actor.organises or (open_table and conflict.author == actor.staff)


def accept_conflict(actor: Actor, conflict: Conflict, game: Game, amends: int) -> None:
    """Applies the entry to `game`, over the version of its sheet that the actor was shown."""
    with change(actor, conflict, game, also=Authority.REFEREE) as log:
        _settle(log, conflict, Conflict.Outcome.ACCEPTED)
        if not actor.organises and game != conflict.game:
            raise Refusal("Only an organiser can do that.")
        begin(log, game.round)
        if conflict.kind == Conflict.Kind.SHEET:
            applied: object = record_sheet(actor, _sheet(conflict, Address.of(game), amends))
        else:
            applied = record_penalty(actor, _penalty(conflict, Address.of(game)))
        if isinstance(applied, Conflict):
            raise Refusal("Someone has just changed or removed this. Check the page and try again.")


def dismiss_conflict(actor: Actor, conflict: Conflict) -> None:
    with change(actor, conflict, also=Authority.REFEREE) as log:
        _settle(log, conflict, Conflict.Outcome.DISMISSED)


def _settle(log: Log, conflict: Conflict, outcome: Conflict.Outcome) -> None:
    if not may_settle(log.actor, conflict):
        raise Refusal("Only an organiser can do that.")
    if conflict.outcome != Conflict.Outcome.OPEN:
        raise Refusal("This entry has already been settled.")
    conflict.outcome = outcome
    conflict.save(update_fields=["outcome"])
    log(SETTLED, round=conflict.round_number, table=conflict.table_number, outcome=outcome)


def _sheet(conflict: Conflict, address: Address, amends: int) -> SheetEntry:
    values, event = conflict.values, conflict.event
    referee = event.staff.filter(pk=(values["referee"] or {}).get("staff", 0)).first()
    stand_ins = event.players.filter(pk__in=[each["player"] for each in values["stand_ins"]])
    return SheetEntry(
        address,
        values["score"],
        values["stacks"],
        values["ending"],
        amends,
        reason=values["reason"] or gettext("Accepted an entry that had been set aside."),
        referee=referee or conflict.author,
        stand_ins=[player.name for player in stand_ins if player.name],
    )


def _penalty(conflict: Conflict, address: Address) -> PenaltyEntry:
    values = conflict.values
    return PenaltyEntry(
        address, Offence(values["offence"]), Sanction(values["sanction"]), values["team"], values["note"]
    )
