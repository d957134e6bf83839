"""Creates and renames championships, and looks across their events."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from tournament.core.changes import change
from tournament.core.journal import EntryKind
from tournament.core.locks import exclusive
from tournament.core.names import checked_name, name_key
from tournament.events import free_slug
from tournament.models import Championship, Event, Phase, Player, TeamStatus, User
from tournament.organisers import guest_organiser

RENAMED = EntryKind("championship.renamed", _("The championship is now called “%(name)s”."))


@exclusive("addresses")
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
