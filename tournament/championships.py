"""Creates and edits championships and leagues, and looks across their events."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from tournament.core.changes import change, in_lock_order
from tournament.core.compiled import compiled, compiled_models
from tournament.core.journal import EntryKind
from tournament.core.locks import exclusive
from tournament.core.names import checked_name, name_key
from tournament.core.refusal import changed_meanwhile
from tournament.events import free_slug, save_fields
from tournament.models import Championship, Event, Phase, Player, SeasonKind, Team, TeamStatus, User
from tournament.organisers import guest_organiser

RENAMED = EntryKind("championship.renamed", _("The championship is now called “%(name)s”."))
EDITED = EntryKind("championship.edited", _("Changed the settings of “%(name)s”."))


@exclusive("addresses")
def create_championship(owner: User, name: str) -> Championship:
    name = checked_name(name, "name")
    return Championship.objects.create(owner=owner, name=name, slug=free_slug(name, Championship))


@exclusive("addresses")
def create_league(owner: User, name: str, counted_results: int | None = None) -> Championship:
    league = create_championship(owner, name)
    save_fields(league, {"kind": SeasonKind.LEAGUE, "counted_results": counted_results})
    return league


def rename_championship(user: User, championship: Championship, name: str) -> None:
    edit_championship(user, championship, {"name": name})


@exclusive("addresses")
def edit_championship(user: User, championship: Championship, changes: Mapping[str, Any]) -> None:
    """Takes `changes` as `edit_front_page` does, and renews each event's revision, since their pages show it.

    It is refused if one of those fields has changed since `championship` was read.
    """
    if "name" in changes:
        changes = {**changes, "name": checked_name(changes["name"], "name")}
    as_read = {name: championship.serializable_value(name) for name in changes}
    if not Championship.objects.filter(pk=championship.pk, **as_read).exists():
        raise changed_meanwhile()
    save_fields(championship, {**changes, "edited_by": user} if changes else {})
    for event in in_lock_order(championship.events.all()) if changes else ():
        with change(guest_organiser(event, user)) as log:
            log(RENAMED if changes.keys() == {"name"} else EDITED, name=championship.name)


@compiled_models
def championships_by_slug(slug: str) -> QuerySet[Championship]:
    return Championship.objects.filter(slug=slug)


def final_of(event: Event) -> Event | None:
    return next(iter(_finals(event.championship_id)), None) if event.championship_id else None


@compiled_models
def _finals(championship: int) -> QuerySet[Event]:
    # Asked for `phase=FINAL`, SQLite would plan the query again at each call, because of the partial index.
    others = [phase for phase in Phase.values if phase != Phase.FINAL]
    return Event.objects.filter(championship=championship).exclude(phase__in=others)


def flagged_names(event: Event) -> dict[str, str]:
    """By name key, the other event of the championship from which a player of that name was excluded.

    Names are all that clubs' files share, so this may be a namesake: it warns, and never refuses.
    """
    if event.championship_id is None:
        return {}
    return {name_key(name): where for name, where in _excluded_elsewhere(event.championship_id, event.pk)}


@compiled
def _excluded_elsewhere(championship: int, event: int) -> QuerySet[Any, Any]:
    teams = Team.objects.filter(event__championship=championship, status=TeamStatus.EXCLUDED)
    excluded = Player.objects.filter(pair__team__in=teams, replaced=False)
    return excluded.exclude(event=event).exclude(name="").values_list("name", "event__name")
