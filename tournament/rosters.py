"""Loads teams with their pairs and players, by compiled queries."""

from collections.abc import Sequence

from django.db.models import QuerySet

from tournament.core.compiled import attach, compiled_models
from tournament.models import Pair, Player, Team


def teams_with_line_ups(events: Sequence[int]) -> list[Team]:
    """The teams of the events that have these ids, ready for `line_up()`."""
    teams = _teams(*events) if events else []
    if teams:
        _attach_line_ups(teams, _pairs_of_events(*events), _players_of_events(*events))
    return teams


def load_line_up(team: Team) -> None:
    _attach_line_ups([team], _pairs_of_team(team.pk), _players_of_team(team.pk))


def _attach_line_ups(teams: list[Team], pairs: list[Pair], players: list[Player]) -> None:
    attach(teams, "pairs", pairs)
    attach(pairs, "players", players)


@compiled_models
def _teams(*events: int) -> QuerySet[Team]:
    return Team.objects.filter(event__in=events)


_pairs_of_events = compiled_models(lambda *events: Pair.objects.filter(team__event__in=events))
_players_of_events = compiled_models(lambda *events: Player.objects.filter(event__in=events))
_pairs_of_team = compiled_models(lambda team: Pair.objects.filter(team=team))
_players_of_team = compiled_models(lambda team: Player.objects.filter(pair__team=team))
