"""Which players each contact and private link stand for, when a team's players registered separately.

A party "speaks for" its own players: its contact is theirs, and its link edits them. The team's row speaks
for those who belong to no party.
"""

from collections.abc import Sequence
from typing import Any

from tournament.models import Party, Player, Team, TeamStatus
from tournament.models.teams import CONTACT_FIELDS


def own_players(who: Team | Party) -> list[Player]:
    return [player for player in who.line_up() if isinstance(who, Party) or player.party_id is None]


def players_ever(who: Team | Party) -> list[Player]:
    """Its own players, then those who were replaced, whose names are still on their sheets."""
    own = who.players if isinstance(who, Party) else Player.objects.filter(pair__team=who, party=None)
    return [*own_players(who), *own.filter(replaced=True)]


def shares_a_team(who: Team | Party) -> bool:
    """Whether its players are in a team with people who registered separately."""
    if isinstance(who, Team):
        return any(player.party_id for player in who.line_up())
    return any(player.pair_id for player in who.line_up())


def teams_of(who: Team | Party) -> list[Team]:
    """The teams that hold its players. A party may be in none, or in several if the organiser split it."""
    if isinstance(who, Team):
        return [who]
    return list(Team.objects.filter(pairs__players__party=who, pairs__players__replaced=False).distinct())


def parties_in(team: Team) -> list[Party]:
    return list(Party.objects.filter(players__pair__team=team, players__replaced=False).distinct())


def contacts_of(team: Team) -> list[Team | Party]:
    """The team and the parties that speak for its players.

    Prefetch `pairs__players__party` to list many teams.
    """
    return list(dict.fromkeys(player.party or team for player in team.line_up()))


def carried(who: Team | Party) -> dict[str, Any]:
    """The contact, link and rank in the queue, which follow people between a team and a party."""
    fields = (*CONTACT_FIELDS, "link_hash", "registered_at", "needs_approval")
    return {field: getattr(who, field) for field in fields}


def move_to_party(team: Team, players: Sequence[Player]) -> Party | None:
    """Before a team is deleted, makes its own `players` a party with its name, contact and link."""
    if not players:
        return None
    party = team.event.parties.create(
        identity=team.identity,
        team_name=team.name,
        on_waiting_list=team.status == TeamStatus.WAITING,
        **carried(team),
    )
    Player.objects.filter(pk__in=[player.pk for player in players]).update(party=party)
    return party


def whole_party(players: Sequence[Player]) -> Party | None:
    """The party made of exactly these players, if there is one."""
    party = players[0].party if players else None
    return party if party and set(party.line_up()) == set(players) else None


def settle_contacts(team: Team) -> None:
    """Saves a team whose players have moved. If it is now exactly one party, takes that contact and link."""
    players = team.line_up()
    if party := whole_party(players):
        for field, value in carried(party).items():
            setattr(team, field, value)
        party.delete()
    elif all(player.party_id for player in players):
        team.link_hash = None
    team.save()
    team.event.parties.filter(players=None).delete()
