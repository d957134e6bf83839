"""A round's draw as HTML, by table and by team. Like `rows`, it is written here for speed."""

from html import escape

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.board.seating import by_team
from scoring.results.shapes import Results, RoundResult, SeatResult, TableResult
from scoring.results.wording import player_names, seat_name, status_text
from tournament.models import TeamStatus
from tournament.templatetags.hanabi import named


def table_cards(results: Results, round: RoundResult) -> SafeString:
    """The items of "Where do I sit?"."""
    teams, lang = reverse("board", args=[results.event.slug]) + "teams/", f"?lang={get_language()}"
    word, score, replay = escape(_("Table")), escape(_("Score")), escape(_("Replay"))

    def side(seat: SeatResult, name: str) -> str:
        if seat.team is None:
            return f"<strong>{name}</strong>"
        return f'<a href="{teams}{seat.team.number}/{lang}">{name}</a>{_status(seat.team.status)}'

    def card(table: TableResult) -> str:
        one, other = table.seats
        if one.team and table.is_one_team:
            parts = [side(one, named(one.team.name)), _players(one.players), _players(other.players)]
        else:
            parts = [side(seat, seat_name(seat, named)) + _players(seat.players) for seat in table.seats]
        if table.replayed:
            parts.append(f'<span class="state state-drawn">{replay}</span>')
        if table.score is not None:
            parts.append(f'<span class="state state-ok">{score} {table.score}</span>')
        elif round.state == "playing" and not table.has_sheet and table.deadline != round.deadline:
            clock = {"deadline": table.deadline, "paused_at": round.paused_at, "silent": True}
            parts.append(render_to_string("parts/clock.html", clock))
        return (
            f'<li id="table-{table.number}" class="panel table-card"><b class="big-figure">'
            f'<span class="visually-hidden">{word}</span> {table.number}</b><div>{" ".join(parts)}</div></li>'
        )

    return mark_safe("".join(map(card, round.tables)))


def team_places(round: RoundResult) -> list[SafeString]:
    """The items of the projector's seating."""
    word = escape(_("Table"))
    return [
        mark_safe(
            f"<li><span>{named(place.name)}{_status(place.status)} {_players(place.players)}</span>"
            f" <b><small>{word}</small> {place.table.number}</b></li>"
        )
        for place in by_team(round)
    ]


def _players(names: tuple[str, ...]) -> str:
    return f"<small>{player_names(names, named)}</small>"


def _status(status: str) -> str:
    if status == TeamStatus.ACTIVE:
        return ""
    return f' <span class="state state-warning">{escape(status_text(status))}</span>'
