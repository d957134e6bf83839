"""Registering teams, and changing whether they take part."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.core.changes import Actor, Log, change, checked_reason
from tournament.core.journal import EntryKind
from tournament.core.names import MOST_TEAMS, checked_name, name_key, tidy
from tournament.core.refusal import Refusal
from tournament.models import Event, Player, Team, TeamStatus

REGISTERED = EntryKind("team.registered", _("Registered %(team)s."))
WITHDRAWN = EntryKind("team.withdrawn", _("Withdrew %(team)s."))
EXCLUDED = EntryKind("team.excluded", _("Excluded %(team)s."))
NO_SHOW = EntryKind("team.no-show", _("Withdrew %(team)s, which did not turn up."))
CHECKED_IN = EntryKind("team.checked-in", _("Checked in %(team)s."))
CHECKED_OUT = EntryKind("team.checked-out", _("Undid the check-in of %(team)s."))
SUBSTITUTED = EntryKind("player.substituted", _("In %(team)s, %(substitute)s replaces %(player)s."))
REINSTATED = EntryKind("team.reinstated", _("Reinstated %(team)s."))


@dataclass(frozen=True)
class TeamDetails:
    name: str
    # Two or four names. The first two are pair A.
    players: Sequence[str]
    club: str = ""
    contact_name: str = ""
    contact_email: str = ""
    contact_phone: str = ""


def register_team(actor: Actor, details: TeamDetails) -> Team:
    with change(actor) as log:
        team = add_team(actor.event, details)
        log(REGISTERED, team=team)
    return team


def withdraw_team(actor: Actor, team: Team, reason: str = "") -> None:
    with change(actor, team) as log:
        if team.status != TeamStatus.ACTIVE:
            raise Refusal("“%(team)s” is not taking part, so it cannot withdraw.", team=team.name)
        _set_status(log, WITHDRAWN, team, TeamStatus.WITHDRAWN, checked_reason(reason, required=False))


def exclude_team(actor: Actor, team: Team, reason: str) -> None:
    with change(actor, team) as log:
        exclude(log, team, checked_reason(reason))


def mark_no_shows(actor: Actor, teams: Sequence[Team]) -> None:
    """Withdraws those that have still not checked in."""
    with change(actor, *teams) as log:
        for team in teams:
            if team.status == TeamStatus.ACTIVE and not team.checked_in_at:
                _set_status(log, NO_SHOW, team, TeamStatus.WITHDRAWN, "")


def check_in(actor: Actor, team: Team, *, present: bool = True) -> None:
    """A withdrawn team that turns up after all takes part again."""
    with change(actor, team) as log:
        if present and team.status == TeamStatus.WITHDRAWN:
            reinstate_team(actor, team)
        if present != bool(team.checked_in_at):
            team.checked_in_at = timezone.now() if present else None
            team.save(update_fields=["checked_in_at"])
            log(CHECKED_IN if present else CHECKED_OUT, team=team)


def substitute(actor: Actor, player: Player, name: str) -> Player:
    """From the next round on. The seats that the player filled keep their name."""
    with change(actor, player) as log:
        if player.replaced or player.pair is None:
            raise Refusal("%(player)s is no longer in this team.", player=str(player))
        player.replaced = True
        player.save(update_fields=["replaced"])
        newcomer = actor.event.players.create(
            pair=player.pair, position=player.position, name=checked_name(name, "name")
        )
        log(SUBSTITUTED, team=player.pair.team, player=player, substitute=newcomer)
    return newcomer


def reinstate_team(actor: Actor, team: Team, reason: str = "") -> None:
    with change(actor, team) as log:
        if team.status not in (TeamStatus.WITHDRAWN, TeamStatus.EXCLUDED):
            raise Refusal("“%(team)s” is neither withdrawn nor excluded.", team=team.name)
        reason = checked_reason(reason, required=team.status == TeamStatus.EXCLUDED)
        _set_status(log, REINSTATED, team, TeamStatus.ACTIVE, reason)


def exclude(log: Log, team: Team, reason: str) -> None:
    """A step, so that a referee's penalty can exclude too."""
    if team.status != TeamStatus.EXCLUDED:
        _set_status(log, EXCLUDED, team, TeamStatus.EXCLUDED, reason)


def add_team(event: Event, details: TeamDetails, status: TeamStatus = TeamStatus.ACTIVE) -> Team:
    """A step for any action that holds the event's lock."""
    name, players = checked_team_name(event, details.name), checked_players(details.name, details.players)
    if event.teams.count() >= MOST_TEAMS:
        raise Refusal("An event holds %(limit)s teams at most.", limit=MOST_TEAMS)
    team = event.teams.create(
        number=next_team_number(event),
        name=name,
        name_key=name_key(name),
        status=status,
        club=tidy(details.club),
        contact_name=tidy(details.contact_name),
        contact_email=tidy(details.contact_email),
        contact_phone=tidy(details.contact_phone),
    )
    pairs = [team.pairs.create(letter=letter) for letter in "AB"[: len(players) // 2]]
    Player.objects.bulk_create(
        Player(event=event, pair=pairs[place // 2], position=place % 2, name=player)
        for place, player in enumerate(players)
    )
    return team


def next_team_number(event: Event) -> int:
    """Numbers are never reused: paper and the journal may still carry a removed team's."""
    event.last_team_number += 1
    event.save(update_fields=["last_team_number"])
    return event.last_team_number


def checked_team_name(event: Event, text: str, renaming: Team | None = None) -> str:
    name = checked_name(text, "name")
    other = event.teams.filter(name_key=name_key(name)).first()
    if other and other != renaming:
        raise too_close(name, other)
    return name


def too_close(name: str, other: Team) -> Refusal:
    return Refusal(
        "“%(name)s” is too close to “%(other)s”, which is already registered: team names must differ by"
        " more than case, accents or spacing.",
        field="name",
        name=name,
        other=other.name,
    )


def checked_players(team: str, players: Sequence[str]) -> list[str]:
    if len(players) not in (2, 4):
        raise Refusal(
            "A team has 4 players and a half-team 2, but “%(team)s” has %(count)s.",
            team=team,
            count=len(players),
        )
    try:
        return [checked_name(player) for player in players]
    except Refusal as refusal:
        raise Refusal("A player of “%(team)s”: %(cause)s", team=team, cause=refusal.phrase) from None


def _set_status(log: Log, line: EntryKind, team: Team, status: TeamStatus, reason: str) -> None:
    team.status, team.status_reason = status, "" if status == TeamStatus.ACTIVE else reason
    team.save(update_fields=["status", "status_reason"])
    log(line, team=team, reason=reason)
