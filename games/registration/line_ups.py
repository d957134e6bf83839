"""Editing, joining, splitting and removing teams, which may undo tables that were drawn for them."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from games.models import RoundState, Seat, Table
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.names import MOST_TEAMS, name_key, tidy
from tournament.core.refusal import Refusal
from tournament.models import Authority, Player, Team, TeamStatus
from tournament.teams import TeamDetails, checked_players, checked_team_name, next_team_number, substitute

EDITED = EntryKind("team.edited", _("Edited %(team)s."))
REMOVED = EntryKind("team.removed", _("Removed %(team)s."))
JOINED = EntryKind("team.joined", _("Joined %(other)s to %(team)s."))
SPLIT = EntryKind("team.split", _("Split %(other)s from %(team)s."))

_CONTACT = ("contact_name", "contact_email", "contact_phone")


def edit_team(actor: Actor, team: Team, details: TeamDetails) -> None:
    """A name moved to another place is the same player. Any other changed name is a correction."""
    with change(actor, team, also=Authority.TEAM) as log:
        _rename(actor, team, details.name)
        for field in ("club", *_CONTACT):
            setattr(team, field, tidy(getattr(details, field)))
        team.save()
        _set_players(team, details.players)
        log(EDITED, team=team)


def remove_team(actor: Actor, team: Team) -> None:
    with change(actor, team, also=Authority.TEAM) as log:
        _unseat(team)
        log(REMOVED, team=team)
        team.delete()


def join_teams(actor: Actor, team: Team, other: Team, name: str) -> None:
    """`other` becomes pair B of `team`."""
    with change(actor, team, other) as log:
        halves = [each.pairs.count() == 1 and each.status == TeamStatus.ACTIVE for each in (team, other)]
        if team == other or not all(halves):
            raise Refusal("Only two half-teams that are taking part can be joined.", field="other")
        _unseat(team)
        _unseat(other)
        other.pairs.update(team=team, letter="B")
        if not any(getattr(team, field) for field in _CONTACT):
            for field in _CONTACT:
                setattr(team, field, getattr(other, field))
        team.checked_in_at = team.checked_in_at and other.checked_in_at
        log(JOINED, team=team, other=other)
        other.delete()
        _rename(actor, team, name)
        team.save()


def split_team(actor: Actor, team: Team, name: str) -> Team:
    """Pair B becomes a half-team called `name`."""
    with change(actor, team) as log:
        if team.pairs.count() != 2:
            raise Refusal("“%(team)s” is already a half-team.", team=team.name)
        if actor.event.teams.count() >= MOST_TEAMS:
            raise Refusal("An event holds %(limit)s teams at most.", limit=MOST_TEAMS)
        _unseat(team)
        name = checked_team_name(actor.event, name)
        other = actor.event.teams.create(
            number=next_team_number(actor.event),
            name=name,
            name_key=name_key(name),
            **{field: getattr(team, field) for field in ("club", "status", "checked_in_at", *_CONTACT)},
        )
        team.pairs.filter(letter="B").update(team=other, letter="A")
        log(SPLIT, team=team, other=other)
    return other


def substitute_at_once(actor: Actor, player: Player, name: str) -> None:
    """The substitute also takes the player's seat in the round in play."""
    with change(actor):
        newcomer = substitute(actor, player, name)
        seats = Seat.objects.filter(pair=player.pair, live=True, round__state=RoundState.PLAYING)
        for place in ("first_player", "second_player"):
            seats.filter(**{place: player}).update(**{place: newcomer})


def has_played(team: Team) -> bool:
    return Seat.objects.filter(pair__team=team).exclude(round__state=RoundState.PLANNED).exists()


def _rename(actor: Actor, team: Team, name: str) -> None:
    team.name = checked_team_name(actor.event, name, renaming=team)
    team.name_key = name_key(team.name)


def _unseat(team: Team) -> None:
    """The desk then offers to repair the rounds that lost a table."""
    if has_played(team):
        raise Refusal(
            "“%(team)s” has played, so it can no longer be removed, joined, split or resized.", team=team.name
        )
    Table.objects.filter(games__seats__pair__team=team).delete()


def _set_players(team: Team, typed: Sequence[str]) -> None:
    spare = team.line_up()
    # An erased name stays empty.
    erased = {place for place, player in enumerate(spare) if not player.name}
    kept_empty = {place for place, name in enumerate(typed) if not name and place in erased}
    names = checked_players(team.name, ["?" if n in kept_empty else name for n, name in enumerate(typed)])
    names = ["" if place in kept_empty else name for place, name in enumerate(names)]
    if len(names) != len(spare):
        _unseat(team)
    pairs = [team.pairs.get_or_create(letter=letter)[0] for letter in "AB"[: len(names) // 2]]
    # Unmoved names first, or a namesake could be taken for someone who moved.
    unmoved = {n: player for n, player in enumerate(spare) if names[n : n + 1] == [player.name]}
    spare = [player for player in spare if player not in unmoved.values()]
    rows = [unmoved.get(place) or _take(spare, name) for place, name in enumerate(names)]
    for place, name in enumerate(names):
        player = rows[place] or (spare.pop(0) if spare else Player(event_id=team.event_id))
        player.name, player.pair, player.position = name, pairs[place // 2], place % 2
        player.save()
    Player.objects.filter(pk__in=[player.pk for player in spare]).delete()
    team.pairs.exclude(pk__in=[pair.pk for pair in pairs]).delete()


def _take(players: list[Player], name: str) -> Player | None:
    found = next((player for player in players if player.name == name), None)
    if found:
        players.remove(found)
    return found
