"""Where registration stands, for the desk and the list of teams."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet, prefetch_related_objects

from games.registration.sign_up import is_open
from games.registration.team_making import group_parties
from tournament.core.compiled import compiled, compiled_models
from tournament.models import Event, JournalEntry, Party, Player, Team, TeamStatus
from tournament.places import ADMITTED, PARTY_ADMITTED, Places, play_has_begun

_parties = compiled_models(lambda event: Party.objects.filter(event=event))


@compiled
def _waiting_teams(event: int) -> QuerySet[Any]:
    return Team.objects.filter(event=event, status=TeamStatus.WAITING).values_list("pk")


@compiled
def _admissions(event: int) -> QuerySet[Any]:
    entries = JournalEntry.objects.filter(event=event, code__in=[ADMITTED.code, PARTY_ADMITTED.code])
    return entries.values_list("facts")


class Overview:
    """Each fact is read when a page first asks for it, so the desk of an event in play pays for few."""

    def __init__(self, event: Event) -> None:
        self._event = event

    @property
    def looking(self) -> list[Player]:
        """Those who are looking for partners."""
        return [player for party in self._looking_parties for player in party.looking()]

    @cached_property
    def can_make_teams(self) -> bool:
        return bool(group_parties(self._looking_parties))

    @property
    def left_over(self) -> list[Player]:
        """Those to offer as stand-ins or referees, once no more teams can be made of whole parties."""
        return [] if self.can_make_teams else self.looking

    @cached_property
    def volunteers(self) -> list[Player]:
        return list(self._event.players.exclude(volunteer="").order_by("pk")) if self._parties else []

    @cached_property
    def admitted(self) -> list[Team | Party]:
        """Those who got a place from the waiting list, and have not arrived yet."""
        return [] if self.play_has_begun else _admitted(self._event, self._looking_parties)

    @cached_property
    def waiting(self) -> int:
        teams = len(_waiting_teams(self._event.pk))
        return teams + sum(party.on_waiting_list for party in self._parties)

    @cached_property
    def places(self) -> Places | None:
        """None when the event has no capacity."""
        return None if self._event.capacity is None else Places(self._event)

    @cached_property
    def sign_up_is_open(self) -> bool:
        return is_open(self._event)

    @cached_property
    def play_has_begun(self) -> bool:
        return play_has_begun(self._event)

    @cached_property
    def _parties(self) -> list[Party]:
        parties = _parties(self._event.pk)
        prefetch_related_objects(parties, "players")
        return parties

    @cached_property
    def _looking_parties(self) -> list[Party]:
        return [party for party in self._parties if not party.on_waiting_list and party.looking()]


def registration_overview(event: Event) -> Overview:
    return Overview(event)


def _admitted(event: Event, parties: list[Party]) -> list[Team | Party]:
    facts = [row[0] for row in _admissions(event.pk)]
    if not facts:
        return []
    teams, players = [each.get("team") for each in facts], [each.get("players") for each in facts]
    people = [person for group in players if isinstance(group, list) for person in group]
    expected = event.teams.filter(status=TeamStatus.ACTIVE, checked_in_at=None)
    return [
        *(team for team in expected if {"team": team.number} in teams),
        *(party for party in parties if {"player": party.looking()[0].pk} in people),
    ]
