"""An event's teams, draws, sheets, penalties and standings as worksheets, in the active language."""

from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from games.formats import Variant
from games.models import Game
from games.registration.team_lists.team_sheet import EXPORT_ROLES, TEMPLATE_ROLES
from games.seats import with_seats
from scoring.results import organiser_results
from scoring.results.wording import status_text
from tournament.core.language import rounded, say
from tournament.models import Event, Staff
from tournament.spreadsheets.writers import Cell, Worksheet
from tournament.templatetags.hanabi import colour_name


def teams_template() -> Worksheet:
    return Worksheet(_("Teams"), [say(role.label) for role in TEMPLATE_ROLES])


def _teams(event: Event) -> Worksheet:
    header = [*(say(role.label) for role in EXPORT_ROLES[:-1]), _("Team number")]
    rows: list[list[Cell]] = [
        [
            team.name,
            *[*map(str, team.line_up()), "", ""][:4],
            *(team.club, team.contact_name, team.contact_email, team.contact_phone),
            team.get_status_display(),
            team.number,
        ]
        for team in event.teams.prefetch_related("pairs__players")
    ]
    return Worksheet(_("Teams"), header, rows)


def _draws(event: Event) -> Worksheet:
    rows: list[list[Cell]] = []
    for round in organiser_results(event).rounds:
        rows += [
            [
                round.number,
                table.number,
                seat.team.name if seat.team else _("Stand-ins"),
                seat.letter,
                *seat.players,
            ]
            for table in round.tables
            for seat in table.seats
        ]
        if round.resting:
            rows.append([round.number, _("rest"), round.resting.name, "A", *round.resting.players])
    players = [_("Player %(number)s") % {"number": n} for n in (1, 2)]
    return Worksheet(_("Draws"), [_("Round"), _("Table"), _("Team"), _("Pair"), *players], rows)


def _sheets(event: Event) -> Worksheet:
    """Every version of every sheet, with a column that says whether it counts."""
    colours = Variant.AVALANCHE.colours
    games = with_seats(Game.objects.filter(table__round__event=event))
    rows: list[list[Cell]] = []
    games = games.prefetch_related(
        *(f"{sheets}__{who}" for sheets in ("sheets", "withdrawn_sheets") for who in ("referee", "author"))
    )
    for game in games.order_by("table__round__number", "table__number", "attempt").iterator(chunk_size=100):
        sheets = list(game.sheets.all())
        rows += [
            [
                *(game.round.number, game.table.number, game.title),
                ", ".join(str(player) for seat in game.seats.all() for player in seat.players()),
                sheet.score,
                _("Yes") if game.live and sheet in sheets[-1:] else _("No"),
                *((sheet.stacks or {}).get(colour) for colour in colours),
                *(sheet.get_ending_display(), sheet.signature, sheet.version, _name(sheet.author)),
                *(_local(event, sheet.at), sheet.reason or game.void_reason),
                *(_local(event, sheet.withdrawn_at), sheet.withdrawal_reason),
            ]
            for sheet in [*game.withdrawn_sheets.all(), *sheets]
        ]
    header = [
        *(_("Round"), _("Table"), _("Teams"), _("Players"), _("Score"), _("Counts")),
        *(colour_name(colour, event) for colour in colours),
        *(_("How the game ended"), _("Referee"), _("Version"), _("Entered by"), _("Time"), _("Reason")),
        *(_("Sheet withdrawn at"), _("Reason for withdrawing it")),
    ]
    return Worksheet(_("Score sheets"), header, rows)


def _penalties(event: Event) -> Worksheet:
    rows: list[list[Cell]] = [
        [
            *(penalty.game.round.number, penalty.game.table.number),
            *(penalty.get_offence_display(), penalty.get_sanction_display()),
            *(penalty.team.name if penalty.team else "", penalty.note, _name(penalty.author)),
            *(_local(event, penalty.at), _local(event, penalty.cancelled_at), penalty.cancel_reason),
        ]
        for penalty in event.penalties.select_related("game__table__round", "team", "author")
    ]
    header = [
        *(_("Round"), _("Table"), _("What happened"), _("Sanction"), _("Team"), _("Note")),
        *(_("Entered by"), _("Time"), _("Cancelled"), _("Reason")),
    ]
    return Worksheet(_("Penalties"), header, rows)


def _standings(event: Event) -> Worksheet:
    results = organiser_results(event)
    rounds = [_("Round %(round)s") % {"round": round.number} for round in results.rounds]
    rests = [_("Rests in round")] if any(round.resting for round in results.rounds) else []
    rows: list[list[Cell]] = [
        [
            row.rank,
            row.team.name,
            *(None if score is None else rounded(score) for score in row.scores),
            rounded(row.total),
            status_text(row.team.status),
            *[", ".join(map(str, row.rests))] * len(rests),
        ]
        for row in results.standings
    ]
    return Worksheet(_("Standings"), [_("Rank"), _("Team"), *rounds, _("Total"), _("Status"), *rests], rows)


def _name(member: Staff | None) -> str:
    return str(member) if member else ""


def _local(event: Event, moment: datetime | None) -> str:
    return f"{moment.astimezone(ZoneInfo(event.time_zone)):%Y-%m-%d %H:%M:%S}" if moment else ""


WORKSHEETS: dict[str, Callable[[Event], Worksheet]] = {
    "teams": _teams,
    "draws": _draws,
    "sheets": _sheets,
    "penalties": _penalties,
    "standings": _standings,
}
