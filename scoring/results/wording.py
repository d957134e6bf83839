"""How results read, wherever they are shown."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.formats import Seating, Variant
from games.models import SEATINGS, VARIANTS
from scoring.models import TieMethod
from scoring.ranking import TieBreak
from scoring.results.shapes import Cell, Mark, Results, RoundResult, SeatResult, TableResult, TieOutcome
from tournament.core.language import points
from tournament.models import TeamStatus


def standings_title(results: Results) -> str:
    return _("Provisional standings") if results.provisional else _("Final standings")


def mark_words() -> dict[Mark, str]:
    return {Mark.AWAITED: _("awaited"), Mark.HELD: _("held"), Mark.ABSENT: _("absent"), Mark.TO_COME: "·"}


def cell_text(cell: Cell) -> str:
    return mark_words()[cell.mark] if cell.score is None else points(cell.score)


def round_note(round: RoundResult) -> str:
    """What sets the round's column apart, if anything."""
    notes = [_("mean")] * (round.seating is Seating.HALVES) + [_("avalanche")] * (
        round.variant is Variant.AVALANCHE
    )
    return ", ".join(notes)


def tie_break_text(tie_break: TieBreak) -> str:
    facts = {"score": points(tie_break.score), "nth": tie_break.nth}
    if tie_break.nth == 1:
        return _("tie-break: best round %(score)s") % facts
    if tie_break.nth == 2:
        return _("tie-break: second best round %(score)s") % facts
    return _("tie-break: best round no. %(nth)s, %(score)s") % facts


def status_text(status: str) -> str:
    return str(TeamStatus(status).label)


def player_names(names: Sequence[str]) -> str:
    return ", ".join(name or _("(name erased)") for name in names)


def round_format(round: RoundResult) -> str:
    return f"{SEATINGS[round.seating]} · {VARIANTS[round.variant]}"


def tie_outcome_text(outcome: TieOutcome) -> str:
    facts = {
        "method": TieMethod(outcome.method).label,
        "teams": ", ".join(team.name for team in outcome.teams),
    }
    return _("Tie settled (%(method)s), in this order: %(teams)s.") % facts


def seat_name(seat: SeatResult) -> str:
    if seat.team is None:
        return _("Stand-ins")
    return seat.team.name if seat.team.is_half else f"{seat.team.name} · {seat.letter}"


def table_name(table: TableResult) -> str:
    team = table.seats[0].team
    return team.name if team and table.is_one_team else " + ".join(map(seat_name, table.seats))


def place_text(rank: int) -> str:
    podium = {1: _("First place"), 2: _("Second place"), 3: _("Third place")}
    return podium.get(rank) or _("Place %(rank)s") % {"rank": rank}
