"""The entries that were set aside: showing them beside what stands, and settling them."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from games.models import Game
from games.seats import with_seats
from scoring.conflicts import accept_conflict, dismiss_conflict, may_settle
from scoring.desk.lookups import back
from scoring.models import Conflict, Offence, Sanction, Sheet
from scoring.sheets import current_sheet
from tournament.core.changes import Actor
from tournament.core.refusal import Refusal
from tournament.web.access import referees


@dataclass(frozen=True)
class Target:
    game: Game
    sheet: Sheet | None

    @property
    def code(self) -> str:
        """Names the sheet's version too, so that accepting never overwrites one that was not shown."""
        return f"{self.game.key} {self.sheet.version if self.sheet else 0}"


@dataclass(frozen=True)
class Dispute:
    conflict: Conflict
    may_settle: bool
    # Its own table, or when that is gone, every table of its round.
    own: Target | None
    others: list[Target]

    @property
    def penalty(self) -> str:
        values = self.conflict.values
        return f"{Offence(values['offence']).label} · {Sanction(values['sanction']).label}"


def disputes(actor: Actor) -> list[Dispute]:
    """An organiser sees them all, and a referee their own."""
    conflicts = actor.event.conflicts.filter(outcome=Conflict.Outcome.OPEN)
    conflicts = conflicts if actor.organises else conflicts.filter(author=actor.staff)
    if not conflicts.exists():
        return []
    conflicts = conflicts.select_related("author", "game__table__round")
    games = Game.objects.filter(
        table__round__event=actor.event,
        live=True,
        table__round__number__in={c.round_number for c in conflicts},
    )
    targets = [
        Target(game, current_sheet(game))
        for game in with_seats(games).prefetch_related("sheets__author").order_by("table__number")
    ]
    return [
        Dispute(
            conflict,
            may_settle(actor, conflict),
            next((target for target in targets if target.game == conflict.game), None),
            [target for target in targets if target.game.round.number == conflict.round_number],
        )
        for conflict in conflicts
    ]


@referees
@require_POST
def settle(request: HttpRequest, actor: Actor, conflict_id: int) -> HttpResponse:
    conflict = get_object_or_404(actor.event.conflicts, pk=conflict_id)
    if "accept" not in request.POST:
        dismiss_conflict(actor, conflict)
        return back(request)
    key, _, version = request.POST.get("target", "").partition(" ")
    game = Game.objects.filter(table__round__event=actor.event, key=key).first() if key.isalnum() else None
    if game is None or not version.isdecimal():
        raise Refusal("Choose the table that this entry belongs to.")
    accept_conflict(actor, conflict, game, int(version[:4]))
    return back(request)
