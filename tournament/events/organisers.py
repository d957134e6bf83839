"""Who organises an event."""

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.core import limits
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal
from tournament.models import Authority, Event, Role, Staff, User

ADDED = EntryKind("organiser.added", _("Added the organiser %(organiser)s."))
REMOVED = EntryKind("organiser.removed", _("Removed the organiser %(organiser)s."))


def add_organiser(actor: Actor, user: User) -> None:
    with change(actor) as log:
        staff = actor.event.staff
        if not staff.filter(user=user, role=Role.ORGANISER, revoked_at=None).exists():
            limits.STAFF.check_room(staff.exclude(user=user))
            duty = {"role": Role.ORGANISER, "name": user.name, "revoked_at": None}
            log(ADDED, organiser=staff.update_or_create(user=user, defaults=duty)[0])


def admit_owner(actor: Actor) -> None:
    """Makes the championship's owner an organiser of this event, as of all its events."""
    championship = actor.event.championship
    if championship and championship.owner:
        add_organiser(actor, championship.owner)


def remove_organiser(actor: Actor, organiser: Staff) -> None:
    with change(actor, organiser) as log:
        championship = actor.event.championship
        if organiser == actor.staff or (championship and championship.owner_id == organiser.user_id):
            raise Refusal("You can remove neither yourself nor the championship’s owner.")
        organiser.revoked_at = timezone.now()
        organiser.save(update_fields=["revoked_at"])
        log(REMOVED, organiser=organiser)


def guest_organiser(event: Event, user: User | None) -> Actor:
    """The actor in `event` for an action that the rules let reach it from another event.

    A user who has no part in `event` gets a revoked staff row, which signs the journal and grants nothing.
    """
    if user is None:
        return Actor.command_line(event)
    signature = {"role": Role.ORGANISER, "name": user.name, "revoked_at": timezone.now()}
    if user.is_administrator:
        signature = {"role": Role.ADMINISTRATOR, "name": user.name}
    return Actor(event, Authority.ORGANISER, event.staff.get_or_create(user=user, defaults=signature)[0])


def acting_in(event: Event, actor: Actor) -> Actor:
    """`guest_organiser`, for whoever acts in another event."""
    return guest_organiser(event, actor.staff.user if actor.staff else None)


def also_organises(actor: Actor, event: Event) -> bool:
    """Whether the person who acts in one event organises this other one too."""
    user = actor.staff.user if actor.staff else None
    if user is None:
        return actor.authority == Authority.COMMAND
    return (
        user.is_administrator or event.staff.filter(user=user, role=Role.ORGANISER, revoked_at=None).exists()
    )
