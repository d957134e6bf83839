"""Who organises an event."""

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.core import limits
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal
from tournament.models import Role, Staff, User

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
