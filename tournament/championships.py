"""A season's championship, and what one of its events must know of the others."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.names import checked_name, name_key
from tournament.events import free_slug
from tournament.models import Authority, Championship, Event, Phase, Player, TeamStatus, User

RENAMED = EntryKind("championship.renamed", _("The championship is now called “%(name)s”."))


def create_championship(owner: User, name: str) -> Championship:
    name = checked_name(name, "name")
    return Championship.objects.create(owner=owner, name=name, slug=free_slug(name, Championship))


@transaction.atomic
def rename_championship(user: User, championship: Championship, name: str) -> None:
    championship.name = checked_name(name, "name")
    championship.save(update_fields=["name"])
    # Regionals before the final, the order in which qualifying locks them.
    for event in championship.events.order_by("-phase", "pk"):
        with change(guest_organiser(event, user)) as log:
            log(RENAMED, name=championship.name)


def guest_organiser(event: Event, user: User | None) -> Actor:
    """For an action in one event that the rules let reach another."""
    return Actor(event, Authority.ORGANISER, event.staff.filter(user=user).first() if user else None)


def final_of(event: Event) -> Event | None:
    return event.championship.events.filter(phase=Phase.FINAL).first() if event.championship else None


def flagged_names(event: Event) -> dict[str, str]:
    """By name key, the other event of the championship from which a player of that name was excluded.

    Names are all that clubs' files share, so this may be a namesake: it warns, and never refuses.
    """
    if event.championship_id is None:
        return {}
    excluded = Player.objects.filter(
        event__championship=event.championship_id, pair__team__status=TeamStatus.EXCLUDED, replaced=False
    )
    found = excluded.exclude(event=event).exclude(name="").values_list("name", "event__name")
    return {name_key(name): where for name, where in found}
