"""Public sign-up and its waiting list. The event's lock decides who gets the last place."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.models import RoundState
from games.registration.line_ups import edit_team, remove_team
from tournament.core.changes import Actor, Log, change
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal
from tournament.models import Authority, Event, Team, TeamStatus
from tournament.places import ADMITTED
from tournament.teams import TeamDetails, add_team
from tournament.tokens import hashed, new_secret

# Enough for a whole club behind one address, and too few to fill an event.
MOST_AN_HOUR = 30

SETTLED = EntryKind("sign-up.settled", _("Changed the sign-up settings."))
SIGNED_UP = EntryKind("sign-up.entered", _("%(team)s signed up."))
WAITING = EntryKind("sign-up.waiting", _("%(team)s joined the waiting list."))
LINK_ISSUED = EntryKind("sign-up.link-issued", _("Issued a private link for %(team)s."))


@dataclass(frozen=True)
class SignUpTerms:
    open: bool
    deadline: datetime | None = None
    capacity: int | None = None


def set_terms(actor: Actor, terms: SignUpTerms) -> list[Team]:
    """Returns the waiting teams that a larger capacity let in."""
    event = actor.event
    with change(actor) as log:
        event.sign_up_open, event.sign_up_deadline, event.capacity = (
            terms.open,
            terms.deadline,
            terms.capacity,
        )
        event.save(update_fields=["sign_up_open", "sign_up_deadline", "capacity"])
        log(SETTLED)
        return _fill_places(log)


def is_open(event: Event) -> bool:
    in_time = event.sign_up_deadline is None or timezone.now() < event.sign_up_deadline
    return event.sign_up_open and in_time and not play_has_begun(event)


def play_has_begun(event: Event) -> bool:
    return event.rounds.exclude(state=RoundState.PLANNED).exists()


def places_left(event: Event) -> int | None:
    if event.capacity is None:
        return None
    return max(0, event.capacity - event.teams.filter(status=TeamStatus.ACTIVE).count())


def sign_up(event: Event, details: TeamDetails, address: str) -> tuple[Team, str]:
    """The team, and the secret of its private link."""
    with change(Actor(event, Authority.TEAM), also=Authority.TEAM) as log:
        _require_open(event)
        _count_sender(event, address)
        waits = places_left(event) == 0 or event.teams.filter(status=TeamStatus.WAITING).exists()
        team = add_team(event, details, TeamStatus.WAITING if waits else TeamStatus.ACTIVE)
        log(WAITING if waits else SIGNED_UP, team=team)
        return team, _new_link(team)


def team_of_link(secret: str) -> Team | None:
    return Team.objects.filter(link_hash=hashed(secret)).select_related("event").first()


def issue_team_link(actor: Actor, team: Team) -> str:
    with change(actor, team) as log:
        log(LINK_ISSUED, team=team)
        return _new_link(team)


def amend_sign_up(team: Team, details: TeamDetails) -> None:
    actor = Actor(team.event, Authority.TEAM)
    with change(actor, also=Authority.TEAM):
        _require_open(actor.event)
        edit_team(actor, team, details)


def cancel_sign_up(team: Team) -> list[Team]:
    """Possible until play begins, even past the deadline. Returns the team that takes the place, if any."""
    actor = Actor(team.event, Authority.TEAM)
    with change(actor, team, also=Authority.TEAM) as log:
        if play_has_begun(actor.event) or team.status == TeamStatus.EXCLUDED:
            raise Refusal("It is too late to cancel here. Tell the organiser.")
        remove_team(actor, team)
        return _fill_places(log)


def admit_team(actor: Actor, team: Team) -> None:
    """An organiser may go past the capacity."""
    with change(actor, team) as log:
        if team.status != TeamStatus.WAITING:
            raise Refusal("“%(team)s” is not on the waiting list.", team=team.name)
        _admit(log, team)


def _require_open(event: Event) -> None:
    if not is_open(event):
        raise Refusal("Sign-up is closed. Ask the organiser.")


def _count_sender(event: Event, address: str) -> None:
    event.sign_up_traces.filter(at__lt=timezone.now() - timedelta(hours=1)).delete()
    sender = salted_hmac("sign-up", address, algorithm="sha256").hexdigest()
    if event.sign_up_traces.filter(sender=sender).count() >= MOST_AN_HOUR:
        raise Refusal("Many teams have just signed up from your network. Try again in an hour.")
    event.sign_up_traces.create(sender=sender)


def _new_link(team: Team) -> str:
    secret = new_secret()
    team.link_hash = hashed(secret)
    team.save(update_fields=["link_hash"])
    return secret


def _fill_places(log: Log) -> list[Team]:
    event = log.actor.event
    if play_has_begun(event):
        return []
    admitted = list(event.teams.filter(status=TeamStatus.WAITING)[: places_left(event)])
    for team in admitted:
        _admit(log, team)
    return admitted


def _admit(log: Log, team: Team) -> None:
    team.status = TeamStatus.ACTIVE
    team.save(update_fields=["status"])
    log(ADMITTED, team=team)
