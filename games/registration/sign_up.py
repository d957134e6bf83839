"""Public sign-up and its waiting list. The event's lock decides who gets the last place."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.registration.amendments import revise_own, take_out
from games.registration.contacts import own_players, shares_a_team, teams_of
from games.registration.parties import create_parties, unsaved_party
from tournament.core.changes import Actor, Log, change
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal
from tournament.models import Authority, CapacityUnit, Event, EventStatus, Party, Team, TeamStatus
from tournament.places import Places, fill_places, give_place, next_in, play_has_begun, waiting_list
from tournament.teams import TeamDetails, add_team, check_together, local_today
from tournament.tokens import hashed, new_secret

# Sign-ups from one network address: enough for a whole club, and too few to fill an event.
MOST_AN_HOUR = 30

SETTLED = EntryKind("sign-up.settled", _("Changed the sign-up settings."))
SIGNED_UP = EntryKind("sign-up.entered", _("%(team)s signed up."))
WAITING = EntryKind("sign-up.waiting", _("%(team)s joined the waiting list."))
LINK_ISSUED = EntryKind("sign-up.link-issued", _("Issued a private link for %(team)s."))
PARTY_SIGNED_UP = EntryKind("sign-up.party-entered", _("Signed up, looking for partners: %(players)s."))
PARTY_WAITING = EntryKind("sign-up.party-waiting", _("Joined the waiting list: %(players)s."))
PARTY_LINK_ISSUED = EntryKind("sign-up.party-link", _("Issued a private link for %(players)s."))


@dataclass(frozen=True)
class SignUpTerms:
    open: bool
    deadline: datetime | None = None
    capacity: int | None = None
    # What `capacity` counts. Empty leaves that as it is.
    unit: str = ""


def set_terms(actor: Actor, terms: SignUpTerms) -> list[Team]:
    """Saves the sign-up settings. Returns the waiting teams that a larger capacity let in."""
    event = actor.event
    with change(actor) as log:
        event.sign_up_open, event.sign_up_deadline = terms.open, terms.deadline
        event.capacity, event.capacity_unit = terms.capacity, CapacityUnit(terms.unit or event.capacity_unit)
        event.save(update_fields=["sign_up_open", "sign_up_deadline", "capacity", "capacity_unit"])
        log(SETTLED)
        return [who for who in fill_places(log) if isinstance(who, Team)]


def is_open(event: Event) -> bool:
    """Whether sign-up is open. It closes at its deadline, when play begins, or when the event's day ends.

    A cancelled event takes nobody. A postponed one may not have its new day yet, so the old one is ignored.
    """
    if not event.sign_up_open or event.status == EventStatus.CANCELLED:
        return False
    in_time = event.sign_up_deadline is None or timezone.now() < event.sign_up_deadline
    is_ahead = event.status == EventStatus.POSTPONED or local_today(event) <= event.date
    return in_time and is_ahead and not play_has_begun(event)


def places_left(event: Event) -> int | None:
    """The places open to a newcomer, in the event's unit, once those who wait and fit have theirs."""
    places = Places(event)
    next_in(event, places)
    return places.left


def sign_up(event: Event, details: TeamDetails, address: str) -> tuple[Team, str]:
    """Signs up two or four players. Returns the team, and the secret of its private link."""
    with change(Actor(event, Authority.TEAM), also=Authority.TEAM) as log:
        waits = _must_wait(log, details, address)
        team = add_team(event, details, TeamStatus.WAITING if waits else TeamStatus.ACTIVE)
        log(WAITING if waits else SIGNED_UP, team=team)
        return team, _new_link(team)


def sign_up_party(event: Event, details: TeamDetails, address: str) -> tuple[Party, str]:
    """Like `sign_up`, for one or three players, who then look for partners."""
    with change(Actor(event, Authority.TEAM), also=Authority.TEAM) as log:
        party, players = unsaved_party(details)
        party.on_waiting_list = _must_wait(log, details, address)
        create_parties(event, [(party, players)])
        log(PARTY_WAITING if party.on_waiting_list else PARTY_SIGNED_UP, players=players)
        return party, _new_link(party)


def team_of_link(secret: str) -> Team | None:
    return Team.objects.filter(link_hash=hashed(secret)).select_related("event").first()


def holder_of_link(secret: str) -> Team | Party | None:
    parties = Party.objects.filter(link_hash=hashed(secret)).select_related("event")
    return team_of_link(secret) or parties.first()


def issue_team_link(actor: Actor, team: Team) -> str:
    with change(actor, team) as log:
        log.refuse_if_since(LINK_ISSUED, team=team)
        log(LINK_ISSUED, team=team)
        return _new_link(team)


def issue_link(actor: Actor, who: Team | Party) -> str:
    """Issues a new private link, and returns its secret. The earlier link stops working."""
    if isinstance(who, Team):
        return issue_team_link(actor, who)
    with change(actor, who) as log:
        log.refuse_if_since(PARTY_LINK_ISSUED, players=who.line_up())
        log(PARTY_LINK_ISSUED, players=who.line_up())
        return _new_link(who)


def is_excluded(who: Team | Party) -> bool:
    return any(team.status == TeamStatus.EXCLUDED for team in teams_of(who))


def amend_sign_up(team: Team | Party, details: TeamDetails) -> None:
    """Saves what a team or a party changed by its link, which reaches only its own players."""
    actor = Actor(team.event, Authority.TEAM)
    with change(actor, team, also=Authority.TEAM):
        _require_open(actor.event)
        if is_excluded(team):
            raise Refusal("This team is excluded, so it cannot be changed here. Ask the organiser.")
        before, after = len(own_players(team)), len(details.players)
        grows = after > before and _has_place(team) and not shares_a_team(team)
        if grows and not Places(actor.event).fits(after, instead_of=before):
            raise Refusal("There is no place left for more players. Ask the organiser.")
        revise_own(actor, team, details)


def cancel_sign_up(team: Team | Party) -> list[Team]:
    """Takes out the link's own players, until play begins. Returns the teams that got in as a result."""
    event = team.event
    actor = Actor(event, Authority.TEAM)
    with change(actor, team, also=Authority.TEAM):
        if play_has_begun(event) or is_excluded(team):
            raise Refusal("It is too late to cancel here. Tell the organiser.")
        waited = list(event.teams.filter(status=TeamStatus.WAITING).values_list("pk", flat=True))
        take_out(actor, team)
        return list(event.teams.filter(pk__in=waited, status=TeamStatus.ACTIVE))


def admit_team(actor: Actor, team: Team | Party) -> None:
    """Gives a place to a team or a party that waits. An organiser may go past the capacity."""
    with change(actor, team) as log:
        if not rank_in_queue(team):
            raise Refusal("“%(team)s” is not on the waiting list.", team=str(team))
        give_place(log, team)
        check_together(actor.event.teams.all())


def rank_in_queue(who: Team | Party) -> int:
    """1 for the first on the waiting list, and 0 for someone who is not on it."""
    return next((n for n, line in enumerate(waiting_list(who.event), 1) if line.who == who), 0)


def _has_place(who: Team | Party) -> bool:
    return who.status == TeamStatus.ACTIVE if isinstance(who, Team) else not who.on_waiting_list


def _must_wait(log: Log, details: TeamDetails, address: str) -> bool:
    event = log.actor.event
    _require_open(event)
    _count_sender(event, address)
    # An imported event may hold both a free place and someone who was waiting for it.
    fill_places(log)
    return not Places(event).fits(len(details.players))


def _require_open(event: Event) -> None:
    if event.status == EventStatus.CANCELLED:
        raise Refusal("This event is cancelled, so sign-up is closed.")
    if not is_open(event):
        raise Refusal("Sign-up is closed. Ask the organiser.")


def _count_sender(event: Event, address: str) -> None:
    event.sign_up_traces.filter(at__lt=timezone.now() - timedelta(hours=1)).delete()
    sender = salted_hmac("sign-up", address, algorithm="sha256").hexdigest()
    if event.sign_up_traces.filter(sender=sender).count() >= MOST_AN_HOUR:
        raise Refusal("Many teams have just signed up from your network. Try again in an hour.")
    event.sign_up_traces.create(sender=sender)


def _new_link(who: Team | Party) -> str:
    secret = new_secret()
    who.link_hash = hashed(secret)
    who.save(update_fields=["link_hash"])
    return secret
