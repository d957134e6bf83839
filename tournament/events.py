"""Creates an event, and edits its settings and announcement. `games.rounds.create_event` adds the rounds."""

import datetime
from dataclasses import dataclass
from zoneinfo import available_timezones

from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.locks import exclusive
from tournament.core.names import checked_name, tidy
from tournament.core.refusal import Refusal
from tournament.models import Authority, Championship, Event, Phase, Role, User
from tournament.organisers import admit_owner
from tournament.people import finalists_following

ANNOUNCEMENT_LENGTH = 200

CREATED = EntryKind("event.created", _("Created the event."))
EDITED = EntryKind("event.edited", _("Changed the event’s settings."))
ANNOUNCED = EntryKind("event.announced", _("Announced: %(text)s"))
SILENCED = EntryKind("event.silenced", _("Took the announcement down."))


@dataclass(frozen=True)
class EventDetails:
    name: str
    phase: str
    date: datetime.date
    venue: str = ""
    time_zone: str = "Europe/Paris"
    slug: str = ""


def free_slug(name: str, model: type[Event | Championship] = Event) -> str:
    stem = slugify(name.replace("œ", "oe").replace("’", "-").replace("'", "-"))[:70].strip("-") or "hanabi"
    taken = set(model.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    candidates = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(taken) + 2))
    return next(slug for slug in candidates if slug not in taken)


def checked_time_zone(name: str) -> str:
    if name not in available_timezones():
        raise Refusal("“%(zone)s” is not a time zone, such as Europe/Paris.", field="time_zone", zone=name)
    return name


def check_room_for(phase: str, championship: Championship | None) -> None:
    if championship and phase == Phase.FINAL and championship.events.filter(phase=phase).exists():
        raise Refusal("“%(name)s” already has its final.", field="phase", name=championship.name)


@exclusive("addresses")
def open_event(user: User | None, details: EventDetails, championship: Championship | None = None) -> Actor:
    """An empty event, and its first organiser. Without a user, the command line acts."""
    if Event.objects.filter(slug=details.slug).exists():
        raise Refusal("An event already has the address “%(slug)s”.", field="slug", slug=details.slug)
    check_room_for(details.phase, championship)
    event = Event.objects.create(
        championship=championship,
        slug=details.slug or free_slug(details.name),
        name=checked_name(details.name, "name"),
        phase=details.phase,
        date=details.date,
        venue=tidy(details.venue),
        time_zone=checked_time_zone(details.time_zone),
    )
    actor = Actor.command_line(event)
    if user:
        organiser = event.staff.create(role=Role.ORGANISER, user=user, name=user.name)
        actor = Actor(event, Authority.ORGANISER, organiser)
    with change(actor) as log:
        log(CREATED)
        admit_owner(actor)
    return actor


def edit_event(
    actor: Actor,
    details: EventDetails,
    championship: Championship | None,
    *,
    fifth_colour: str,
    hides_player_names: bool,
) -> None:
    """The phase and the address stay, since results and printed QR codes rest on them."""
    event = actor.event
    with exclusive("addresses"), change(actor) as log, finalists_following(actor):
        if championship != event.championship:
            check_room_for(event.phase, championship)
        event.name, event.venue = checked_name(details.name, "name"), tidy(details.venue)
        event.date, event.time_zone = details.date, checked_time_zone(details.time_zone)
        event.championship = championship
        event.fifth_colour, event.hides_player_names = fifth_colour, hides_player_names
        event.save()
        log(EDITED)
        admit_owner(actor)


def announce(actor: Actor, text: str) -> None:
    with change(actor) as log:
        actor.event.announcement = tidy(text)
        if len(actor.event.announcement) > ANNOUNCEMENT_LENGTH:
            raise Refusal("Keep this to %(limit)s characters.", field="text", limit=ANNOUNCEMENT_LENGTH)
        actor.event.save(update_fields=["announcement"])
        log(ANNOUNCED if actor.event.announcement else SILENCED, text=actor.event.announcement)
