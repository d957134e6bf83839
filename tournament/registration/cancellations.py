"""What players undid by their private links, and the organiser has not dealt with yet."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Q
from django.utils.translation import gettext

from tournament.models import Authority, Event, Player
from tournament.registration.amendments import BROKEN_UP
from tournament.registration.line_ups import UNSEATED

# The journal codes after which the organiser has seen to the draw.
_RESEATED = ("round.drawn", "round.redrawn", "round.repaired", "round.table-added", "round.removed")


@dataclass
class Cancellation:
    """What became of one team."""

    team: str
    # Those of its players who still have no team, if it was broken up.
    stranded: list[Player] = field(default_factory=list)
    # The rounds in which it lost its table.
    rounds: list[int] = field(default_factory=list)


def cancellations(event: Event, looking: Sequence[Player]) -> list[Cancellation]:
    """Read from the journal. `looking` are the players who are looking for partners."""
    by_link = Q(authority=Authority.TEAM, code__in=[BROKEN_UP.code, UNSEATED.code])
    entries = event.journal.filter(by_link | Q(code__in=_RESEATED)).order_by("pk")
    rounds: dict[int, list[int]] = {}
    last_team: dict[Player, int] = {}
    for code, facts in entries.values_list("code", "facts"):
        match facts:
            case {"team": {"team": int(number)}, "rounds": list(numbers)}:
                rounds[number] = numbers
            case {"team": {"team": int(number)}, "players": list(players)}:
                last_team |= {player: number for player in looking if {"player": player.pk} in players}
            case _ if code in _RESEATED:
                rounds.clear()
    numbers = sorted({*rounds, *last_team.values()})
    names = dict(event.teams.filter(number__in=numbers).values_list("number", "name"))
    found = []
    for number in numbers:
        stranded = [player for player, team in last_team.items() if team == number]
        name = (
            names.get(number) or _former_name(stranded) or gettext("team no. %(number)s") % {"number": number}
        )
        found.append(Cancellation(name, stranded, rounds.get(number, [])))
    return found


def _former_name(stranded: Sequence[Player]) -> str:
    """A team that breaks up leaves its name with its lone players and trios."""
    parties = (player.party for player in stranded if player.party)
    return next((party.team_name for party in parties if len(party.line_up()) % 2), "")
