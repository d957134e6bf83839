"""What each row of the organiser's list of teams holds, as `render_rows` needs it."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext

from tournament.core.names import name_key
from tournament.models import Event, TeamStatus
from tournament.teams.people import flagged_names


class TeamListing(NamedTuple):
    number: int
    identity: UUID
    name: str
    club: str
    status: str
    is_present: bool
    is_coming: bool
    # Pair A first. An erased name is "".
    players: tuple[str, ...]
    # Each player whose name was excluded elsewhere in the championship, and where.
    flagged: tuple[tuple[str, str], ...]
    queue_place: int | None

    @property
    def shown_names(self) -> list[str]:
        return [name or gettext("(name erased)") for name in self.players]

    @property
    def status_label(self) -> str:
        if self.status == TeamStatus.WAITING and not self.queue_place:
            return gettext("To be accepted")
        return str(TeamStatus(self.status).label)


def team_rows(event: Event, queue: Mapping[UUID, int], *, play_has_begun: bool) -> list[TeamListing]:
    """`queue` gives the places on the waiting list, by identity."""
    players = event.players.filter(replaced=False, pair__isnull=False).order_by("pair__letter", "position")
    line_ups: dict[int, list[str]] = defaultdict(list)
    for team, name in players.values_list("pair__team", "name"):
        line_ups[team].append(name)
    flagged, rows = flagged_names(event), []
    columns = ("pk", "number", "identity", "name", "club", "status", "checked_in_at", "coming_confirmed_at")
    for pk, number, identity, name, club, status, present, confirmed in event.teams.values_list(*columns):
        names, coming = tuple(line_ups[pk]), bool(confirmed) and not play_has_begun
        flags = tuple(
            (each, flagged[key]) for each in names if flagged and (key := name_key(each)) in flagged
        )
        place = queue.get(identity)
        rows.append(
            TeamListing(number, identity, name, club, status, bool(present), coming, names, flags, place)
        )
    return rows
