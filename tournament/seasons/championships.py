"""Creates and edits championships and leagues, and looks across their events."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from tournament.core.changes import change
from tournament.core.journal import EntryKind
from tournament.core.locks import locked
from tournament.core.names import checked_name
from tournament.core.refusal import changed_meanwhile
from tournament.core.staff import guest_organiser
from tournament.events.events import free_slug, save_fields
from tournament.models import Championship, SeasonKind, User

RENAMED = EntryKind("championship.renamed", _("The championship is now called “%(name)s”."))
EDITED = EntryKind("championship.edited", _("Changed the settings of “%(name)s”."))


@locked("slugs")
def create_championship(owner: User, name: str) -> Championship:
    name = checked_name(name, "name")
    return Championship.objects.create(owner=owner, name=name, slug=free_slug(name, Championship))


@locked("slugs")
def create_league(owner: User, name: str, counted_results: int | None = None) -> Championship:
    league = create_championship(owner, name)
    save_fields(league, {"kind": SeasonKind.LEAGUE, "counted_results": counted_results})
    return league


def edit_championship(user: User, championship: Championship, changes: Mapping[str, Any]) -> None:
    """Takes `changes` as `edit_front_page` does, and renews each event's revision, since their pages show it.

    It is refused if one of those fields has changed since `championship` was read.
    """
    if "name" in changes:
        changes = {**changes, "name": checked_name(changes["name"], "name")}
    as_read = {name: championship.serializable_value(name) for name in changes}
    with locked(championship):
        if not Championship.objects.filter(pk=championship.pk, **as_read).exists():
            raise changed_meanwhile()
        save_fields(championship, {**changes, "edited_by": user} if changes else {})
        for event in championship.events.all() if changes else ():
            with change(guest_organiser(event, user)) as log:
                log(RENAMED if changes.keys() == {"name"} else EDITED, name=championship.name)
