"""Sorts the listed events into now, coming and past, and searches them, without loading any results."""

from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.models import Round, RoundState
from scoring.board.stages import today_in
from tournament.core.names import name_key
from tournament.models import Championship, Event, EventStatus
from tournament.tokens import hashed

GROUPS = ("now", "coming", "past")

# After this many days, an event that nobody closed is no longer "now", nor a postponed one "coming".
_DAYS_IN_PLAY = 2
_DAYS_POSTPONED = 180


class ListedEvent(NamedTuple):
    pk: int
    revision: str
    date: date
    time_zone: str
    status: str
    has_begun: bool
    has_rounds_left: bool
    championship: int | None


def directory_version() -> str:
    """Changes with any event or season, with the date wherever there is an event, and at each deadline."""
    now = timezone.now()
    states = Event.objects.order_by("pk").values_list("revision", "time_zone", "sign_up_deadline")
    events = [(revision, zone, deadline and deadline <= now) for revision, zone, deadline in states]
    days = sorted((zone, today_in(zone)) for zone in {row[1] for row in events})
    seasons = list(Championship.objects.order_by("pk").values_list("slug", "name", "kind", "logo"))
    return hashed(repr((events, days, seasons)))[:16]


def directory(search: str = "") -> dict[str, list[ListedEvent]]:
    """Each group's events, the nearest first. Every word searched must be in a name, a venue or a town."""
    size, today = len(ListedEvent._fields), lru_cache(today_in)
    groups: dict[str, list[ListedEvent]] = {group: [] for group in GROUPS}
    for row in _listed_events():
        if not search or matches(search, *row[size:]):
            event = ListedEvent._make(row[:size])
            groups[_group(event, (event.date - today(event.time_zone)).days)].append(event)
    groups["coming"].sort(key=lambda event: event.status == EventStatus.POSTPONED)
    groups["past"].reverse()
    return groups


def _listed_events() -> QuerySet[Any, Any]:
    """The fields of `ListedEvent`, then the texts that a search reads."""
    rounds = Round.objects.filter(event=OuterRef("pk"))
    rows = Event.objects.filter(unlisted=False).order_by("date", "starts_at", "pk")
    return rows.values_list(
        *("pk", "revision", "date", "time_zone", "status"),
        Exists(rounds.exclude(state=RoundState.PLANNED)),
        Exists(rounds.exclude(state=RoundState.CLOSED)),
        "championship",
        *("name", "venue", "town", "address", "championship__name"),
    )


def matches(search: str, *texts: str | None) -> bool:
    searched = "|".join(_plain(text) for text in texts if text)
    return all(_plain(word) in searched for word in search.split())


@lru_cache(maxsize=8192)
def _plain(text: str) -> str:
    """Without case, accents or punctuation, so that "saint etienne" finds Saint-Étienne."""
    key = name_key(text)
    return "".join(filter(str.isalnum, key)) or key


def _group(event: ListedEvent, days: int) -> str:
    if event.status == EventStatus.POSTPONED:
        return "coming" if days >= -_DAYS_POSTPONED else "past"
    if event.status == EventStatus.CANCELLED:
        return "coming" if days >= 0 else "past"
    if event.has_begun:
        return "now" if event.has_rounds_left and days >= -_DAYS_IN_PLAY else "past"
    if days == 0:
        return "now"
    return "coming" if days > 0 else "past"
