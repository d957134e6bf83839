"""The translated texts that describe results, shared by pages, paper and commands.

Those that quote users' names pass each one through `show`: templates give the `named` filter, and get markup.
"""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from games.formats import Seating, Variant
from games.models import SEATINGS, VARIANTS
from scoring.models import TieMethod
from scoring.ranking import TieBreak
from scoring.results.shapes import (
    Cell,
    Mark,
    Results,
    RoundResult,
    SeatResult,
    Standing,
    TableResult,
    TieOutcome,
)
from tournament.core.language import points
from tournament.models import Phase, TeamStatus


def standings_title(results: Results) -> str:
    return _("Provisional standings") if results.provisional else _("Final standings")


def mark_words() -> dict[Mark, str]:
    return {
        Mark.AWAITED: _("awaited"),
        Mark.HELD: _("held"),
        Mark.ABSENT: _("absent"),
        Mark.TO_COME: "·",
        Mark.REST: _("rest"),
    }


def cell_text(cell: Cell) -> str:
    if cell.score is None:
        return mark_words()[cell.mark]
    return f"{points(cell.score)} ({_('rest')})" if cell.mark is Mark.REST else points(cell.score)


def round_note(round: RoundResult) -> str:
    """The note under a round's column heading: "mean", "avalanche", both or nothing."""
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


def phase_text(phase: str) -> str:
    return str(Phase(phase).label)


def status_text(status: str) -> str:
    return str(TeamStatus(status).label)


def player_names(names: Sequence[str], show: Callable[[str], str] = str) -> str:
    return ", ".join(show(name) if name else _("(name erased)") for name in names)


def round_format(round: RoundResult) -> str:
    return f"{SEATINGS[round.seating]} · {VARIANTS[round.variant]}"


def tie_outcome_text(outcome: TieOutcome, show: Callable[[str], str] = str) -> str:
    facts = {
        "method": TieMethod(outcome.method).label,
        "teams": ", ".join(show(team.name) for team in outcome.teams),
    }
    return _("Tie settled (%(method)s), in this order: %(teams)s.") % facts


def seat_name(seat: SeatResult, show: Callable[[str], str] = str) -> str:
    if seat.team is None:
        return _("Stand-ins")
    return show(seat.team.name) if seat.team.is_half else f"{show(seat.team.name)} · {seat.letter}"


def table_name(table: TableResult, show: Callable[[str], str] = str) -> str:
    team = table.seats[0].team
    if team and table.is_one_team:
        return show(team.name)
    return " + ".join(seat_name(seat, show) for seat in table.seats)


def place_text(rank: int) -> str:
    podium = {1: _("First place"), 2: _("Second place"), 3: _("Third place")}
    return podium.get(rank) or _("Place %(rank)s") % {"rank": rank}


def rank_text(row: Standing) -> str:
    """A team's place in words, saying so when it is shared. An excluded team has none."""
    if row.rank is None:
        return ""
    return f"{place_text(row.rank)} · {_('shared')}" if row.shared else place_text(row.rank)


def finalist_notes(results: Results) -> dict[int, tuple[str, bool]]:
    """By team number, its part in the confirmed finalist, and whether it counts as going to the final.

    The best team that sends players goes, and so does one that sends them all, like the second of two
    half-teams. Winners of whom nobody travels do not.
    """
    if (qualifier := results.qualifier) is None:
        return {}
    notes = {qualifier.winner.number: (_("gives up its place"), False)}
    suppliers = [row.team for row in results.standings if row.team in qualifier.suppliers]
    for team in suppliers:
        goes = team is suppliers[0] or team in qualifier.whole_teams
        notes[team.number] = (_("to the final") if goes else _("completes the finalist"), goes)
    return notes


def footnotes(results: Results) -> list[str]:
    """Explains the scores of the standings that are means, if there are any."""
    notes = []
    if any(round.seating is Seating.HALVES or round.splits_a_team for round in results.rounds):
        notes.append(_("A split team scores the mean of its two tables."))
    if any(round.resting for round in results.rounds):
        notes.append(_("A rest scores the mean of the rounds that the team has played."))
    return notes
