"""What a list of events may know of them without loading their results. Unlisted events are left out."""

import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from games.models import Round, RoundState
from scoring.standings.queries import Row
from tournament.models import Championship, Event


class ListedEvent(NamedTuple):
    pk: int
    revision: str
    date: datetime.date
    time_zone: str
    status: str
    has_begun: bool
    has_rounds_left: bool
    championship: int | None
    # What a search reads.
    texts: tuple[str | None, ...]


def listed_events() -> list[ListedEvent]:
    """In date order."""
    rounds = Round.objects.filter(event=OuterRef("pk"))
    events = Event.objects.filter(unlisted=False).order_by("date", "starts_at", "pk")
    texts = "name", "venue", "town", "address", "championship__name"
    rows = events.values_list(
        *("pk", "revision", "date", "time_zone", "status"),
        Exists(rounds.exclude(state=RoundState.PLANNED)),
        Exists(rounds.exclude(state=RoundState.CLOSED)),
        "championship",
        *texts,
    )
    return [ListedEvent._make((*row[: -len(texts)], row[-len(texts) :])) for row in rows]


def listed_seasons() -> list[Championship]:
    """One whose events are all unlisted stays off the list too."""
    listed = Championship.objects.filter(Q(events=None) | Q(events__unlisted=False)).distinct()
    return list(listed.only("slug", "name", "kind", "logo"))


def event_versions() -> list[Row]:
    """Each event's revision, time zone and sign-up deadline: all that its entry in a list changes with."""
    return list(Event.objects.order_by("pk").values_list("revision", "time_zone", "sign_up_deadline"))


def season_versions() -> list[Row]:
    return list(Championship.objects.order_by("pk").values_list("slug", "name", "kind", "logo"))
