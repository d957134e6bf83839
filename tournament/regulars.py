"""A league's regulars: the people behind the player rows of its friendlies, tied by `Player.regular`.

A spelling only proposes that tie, when a player enters a team. The tie is then stored, so it outlasts a
correction, and two people can share a name. No name is stored here: erasing the rows erases the regular.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db.models import QuerySet

from tournament.core.names import name_key
from tournament.models import Championship, Event, Phase, Player, SeasonKind, TeamStatus


class Appearance(NamedTuple):
    """One player row, in a team of one friendly."""

    player: int
    # None while the organiser has not said which of several namesakes this is.
    regular: UUID | None
    identity: UUID
    name: str
    replaced: bool
    event: int
    event_name: str
    date: datetime.date
    is_hidden: bool
    team: int
    team_name: str
    team_status: str
    teammates: tuple[str, ...] = ()

    @property
    def holds_a_seat(self) -> bool:
        return not self.replaced and self.team_status != TeamStatus.WITHDRAWN


@dataclass(frozen=True)
class Regular:
    identity: UUID
    # In the order in which they were entered.
    appearances: list[Appearance]

    @cached_property
    def name(self) -> str:
        """The usual spelling, or else the first, so one file cannot rename them. Empty once erased."""
        spellings = Counter(each.name for each in self.appearances if each.name)
        return max(spellings, key=spellings.__getitem__, default="")

    @cached_property
    def name_keys(self) -> set[str]:
        return {name_key(each.name) for each in self.appearances if each.name}

    @property
    def events(self) -> set[int]:
        return {each.event for each in self.appearances}

    @property
    def seated_in(self) -> set[int]:
        return {each.event for each in self.appearances if each.holds_a_seat}

    @property
    def latest(self) -> Appearance:
        return max(self.appearances, key=lambda each: each.date)

    @property
    def is_hidden(self) -> bool:
        return any(each.is_hidden for each in self.appearances)

    @property
    def is_undecided(self) -> bool:
        return self.appearances[0].regular is None


def league_of(event: Event) -> Championship | None:
    season = event.championship if event.phase == Phase.FRIENDLY else None
    return season if season and season.kind == SeasonKind.LEAGUE else None


def _league_players(league: Championship) -> QuerySet[Player]:
    return Player.objects.filter(event__championship=league, event__phase=Phase.FRIENDLY, pair__isnull=False)


def regulars_of(league: Championship) -> list[Regular]:
    """A league's regulars, in one query.

    A player who is tied to nobody yet stands alone, under their own identity.
    """
    columns = (
        *("pk", "regular", "identity", "name", "replaced"),
        *("event", "event__name", "event__date", "event__hides_player_names"),
        *("pair__team__number", "pair__team__name", "pair__team__status"),
    )
    people: dict[UUID, list[Appearance]] = defaultdict(list)
    rows = [Appearance(*values) for values in _league_players(league).order_by("pk").values_list(*columns)]
    teams: dict[tuple[int, int], list[Appearance]] = defaultdict(list)
    for row in rows:
        teams[row.event, row.team].append(row)
    for row in rows:
        teammates = tuple(each.name for each in teams[row.event, row.team] if each.name and each is not row)
        people[row.regular or row.identity].append(row._replace(teammates=teammates))
    return [Regular(identity, appearances) for identity, appearances in people.items()]


def candidates(event: Event, regulars: Iterable[Regular]) -> dict[str, list[Regular]]:
    """By name key, the regulars whom that name could mean. Nobody has two seats in one friendly."""
    found: dict[str, list[Regular]] = defaultdict(list)
    for regular in regulars:
        if not regular.is_undecided and event.pk not in regular.seated_in:
            for key in regular.name_keys:
                found[key].append(regular)
    return found


def link_players(event: Event) -> None:
    """Ties each new player of a league's friendly to the one regular of that name, or makes them a regular.

    Where namesakes leave a doubt it ties nothing, and the desk asks. The caller holds the event's lock.
    """
    league = league_of(event)
    new = list(event.players.filter(regular=None, pair__isnull=False)) if league else []
    if not (league and new):
        return
    known = candidates(event, regulars_of(league))
    typed = Counter(name_key(player.name) for player in new)
    for player in new:
        key = name_key(player.name)
        if not known[key]:
            player.regular = uuid4()
        elif len(known[key]) == typed[key] == 1:
            player.regular = known[key][0].identity
    # Two spellings of one regular, in one friendly, are two people.
    claims = Counter(player.regular for player in new)
    Player.objects.bulk_update([player for player in new if claims[player.regular] == 1], ["regular"])


def relink_event(event: Event) -> None:
    """Ties afresh the players of a friendly that has just joined a league, perhaps from another."""
    if league := league_of(event):
        known = _league_players(league).exclude(event=event).exclude(regular=None).values("regular")
        event.players.exclude(regular__in=known).update(regular=None)
        link_players(event)


@contextmanager
def regulars_following(event: Event) -> Iterator[None]:
    """Wraps an edit of names. A corrected spelling keeps its regular, and another person's name does not."""
    league = league_of(event)
    before = dict(event.players.exclude(regular=None).values_list("pk", "name")) if league else {}
    yield
    if league is None:
        return
    renamed = [each for each in event.players.exclude(name="") if before.get(each.pk, each.name) != each.name]
    known = candidates(event, regulars_of(league)) if renamed else {}
    for player in renamed:
        if _is_someone_else(league, player, before[player.pk], known):
            event.players.filter(pk=player.pk).update(regular=None)
    link_players(event)


def _is_someone_else(league: Championship, player: Player, was: str, known: dict[str, list[Regular]]) -> bool:
    old, new = name_key(was), name_key(player.name)
    elsewhere = _league_players(league).filter(regular=player.regular).exclude(pk=player.pk)
    if old == new or new in map(name_key, elsewhere.values_list("name", flat=True)):
        return False
    if known.get(new):
        return True
    # Seats belong to `games`, which this app does not import.
    played = Player.objects.filter(pk=player.pk, pair__seats__round__state__in=("playing", "closed"))
    is_alike = old in new or new in old or SequenceMatcher(None, old, new).ratio() >= 0.8
    return not (is_alike or played.exists())


def rows_in_league(player: Player) -> QuerySet[Player]:
    """The same person's rows in the league's other friendlies."""
    league = league_of(player.event)
    if league is None or player.regular is None:
        return Player.objects.none()
    rows = Player.objects.filter(event__championship=league, regular=player.regular)
    return rows.exclude(pk=player.pk).select_related("event")
