"""The rows of the organiser's list of teams: what each holds, and its cached HTML.

The list is rendered again after every check-in, which changes one row. A row's HTML depends on nothing but
what it is cached under, so the cache needs no invalidation.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from tournament.championships import flagged_names
from tournament.core.names import name_key
from tournament.models import Event, TeamStatus

# The largest event with its waiting list, in both languages. A row weighs about 1 KB.
_ROWS_CACHED = 2048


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
    def status_label(self) -> str:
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


def rows_html(event: Event, rows: Iterable[TeamListing]) -> SafeString:
    language = get_language()
    return mark_safe("".join([_row_html(row, event.slug, language) for row in rows]))


@lru_cache(maxsize=_ROWS_CACHED)
def _row_html(row: TeamListing, slug: str, language: str | None) -> str:
    names = [name or gettext("(name erased)") for name in row.players]
    context = {"team": row, "slug": slug, "pair_a": names[:2], "pair_b": names[2:]}
    return render_to_string("teams/team_row.html", context)
