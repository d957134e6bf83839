"""Where registration stands, for the desk and the list of teams."""

from dataclasses import dataclass

from games.registration.parties import looking_parties
from games.registration.sign_up import is_open
from games.registration.team_making import group_parties
from tournament.models import Event, Party, Player, Team, TeamStatus
from tournament.places import ADMITTED, PARTY_ADMITTED, Places, play_has_begun, waiting_list


@dataclass(frozen=True)
class Overview:
    # Those who are looking for partners.
    looking: list[Player]
    can_make_teams: bool
    volunteers: list[Player]
    # Those who got a place from the waiting list, and have not arrived yet.
    admitted: list[Team | Party]
    waiting: int
    places: Places
    sign_up_is_open: bool
    play_has_begun: bool

    @property
    def left_over(self) -> list[Player]:
        """Those to offer as stand-ins or referees, once no more teams can be made of whole parties."""
        return [] if self.can_make_teams else self.looking


def registration_overview(event: Event) -> Overview:
    parties, begun = looking_parties(event), play_has_begun(event)
    return Overview(
        looking=[player for party in parties for player in party.looking()],
        can_make_teams=bool(group_parties(parties)),
        volunteers=list(event.players.exclude(volunteer="").order_by("pk")),
        admitted=[] if begun else _admitted(event, parties),
        waiting=len(waiting_list(event)),
        places=Places(event),
        sign_up_is_open=is_open(event),
        play_has_begun=begun,
    )


def _admitted(event: Event, parties: list[Party]) -> list[Team | Party]:
    entries = event.journal.filter(code__in=[ADMITTED.code, PARTY_ADMITTED.code])
    facts = list(entries.values_list("facts", flat=True))
    if not facts:
        return []
    teams, players = [each.get("team") for each in facts], [each.get("players") for each in facts]
    people = [person for group in players if isinstance(group, list) for person in group]
    expected = event.teams.filter(status=TeamStatus.ACTIVE, checked_in_at=None)
    return [
        *(team for team in expected if {"team": team.number} in teams),
        *(party for party in parties if {"player": party.looking()[0].pk} in people),
    ]
