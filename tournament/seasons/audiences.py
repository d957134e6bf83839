"""The groups of people that an organiser can write to, each with a message to start from."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournament.models import Event, Party, Team, TeamStatus, User
from tournament.seasons.finalists import Contact
from tournament.seasons.progress import Progress, SeasonProgress, State
from tournament.tokens import hashed


@dataclass(frozen=True)
class Recipient:
    name: str
    # The event that the message is about. Its desk shows a failure.
    event: Event
    email: str = ""
    phone: str = ""
    note: str = ""

    @property
    def key(self) -> str:
        """Stands for the address in a form, so that no browser keeps addresses in its drafts."""
        return hashed(self.email.casefold())[:16]


@dataclass(frozen=True)
class Audience:
    code: str
    label: str
    recipients: list[Recipient]
    subject: str
    text: str = ""

    @property
    def by_mail(self) -> list[Recipient]:
        """One for each address."""
        found: dict[str, Recipient] = {}
        for each in self.recipients:
            if each.email:
                found.setdefault(each.key, each)
        return list(found.values())

    @property
    def without_mail(self) -> list[Recipient]:
        return [each for each in self.recipients if not each.email]


def season_audiences(season: SeasonProgress, only_event: str) -> list[Audience]:
    """`only_event` narrows the late organisers to those of the event with that slug."""
    name = season.championship.name
    late = [row for row in season.events if row.is_late and only_event in ("", row.event.slug)]
    reminder = _(
        "Hello,\n\nWe are still waiting for the results of your event. Please finish it on the site, or send"
        " me its event file if you played offline.\n\nThank you."
    )
    subject = _("%(name)s: your results are awaited") % {"name": name}
    going_ahead = [row for row in season.events if row.state != State.CANCELLED]
    audiences = [
        Audience("late", _("Late organisers"), _organisers(late), subject, reminder),
        Audience("organisers", _("All organisers"), _organisers(going_ahead), name),
    ]
    if not season.championship.is_league:
        audiences.append(Audience("finalists", _("Finalists"), _finalists(season), name))
    return audiences


def event_audiences(event: Event) -> list[Audience]:
    """Those who have a place, and the waiting list if there is one. Teams that left are in neither."""
    placed: list[Recipient] = []
    waiting: list[Recipient] = []
    parties = {party.pk: party for party in event.parties.prefetch_related("players")}
    teams = event.teams.filter(status__in=(TeamStatus.ACTIVE, TeamStatus.WAITING))
    seated = event.players.filter(replaced=False).order_by().values_list("pair__team", "party").distinct()
    parties_in = defaultdict(list)
    for team_pk, party_pk in seated:
        parties_in[team_pk].append(party_pk)
    for team in teams:
        holders = [parties.get(pk, team) for pk in parties_in[team.pk]]
        group = waiting if team.status == TeamStatus.WAITING else placed
        group += [_contact(team.name, event, holder) for holder in holders]
    for party in parties.values():
        if alone := party.without_team():
            group = waiting if party.on_waiting_list else placed
            group.append(_contact(", ".join(map(str, alone)), event, party))
    audiences = [Audience("teams", _("Teams"), placed, event.name)]
    if waiting:
        audiences += [
            Audience("waiting", _("Waiting list"), waiting, event.name),
            Audience("everyone", _("Everyone"), placed + waiting, event.name),
        ]
    return audiences


def _contact(name: str, event: Event, holder: Team | Party) -> Recipient:
    return Recipient(name, event, holder.contact_email, holder.contact_phone, holder.contact_name)


def _organisers(rows: Iterable[Progress]) -> list[Recipient]:
    events: dict[User, list[Event]] = defaultdict(list)
    for row in rows:
        for user in row.organisers:
            events[user].append(row.event)
    return [
        Recipient(user.name, theirs[0], user.email, note=", ".join(event.name for event in theirs))
        for user, theirs in events.items()
        if user.is_active
    ]


def _finalists(season: SeasonProgress) -> list[Recipient]:
    events, found = {row.event.pk: row.event for row in season.events}, []
    for finalist in season.finalists:
        event = season.final.event if season.final and finalist.number else events[finalist.regional or 0]
        if finalist.is_active:
            contacts = finalist.contacts or [Contact("", "")]
            found += [Recipient(finalist.name, event, email, phone) for email, phone in contacts]
    return found
