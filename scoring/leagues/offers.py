"""Which regulars to offer to an organiser who types names."""

from collections.abc import Sequence

from tournament.core.changes import Actor
from tournament.core.names import name_key
from tournament.models import Event, TeamStatus
from tournament.organisers import also_organises
from tournament.regulars import Regular, league_of, regulars_of


def names_to_offer(actor: Actor) -> list[str]:
    """The names of the regulars who are not in this friendly yet, the most faithful first."""
    event, league = actor.event, league_of(actor.event)
    if league is None:
        return []
    teamless = event.players.filter(pair=None, party__isnull=False).values_list("name", flat=True)
    here = {"", *map(name_key, teamless)}
    absent = [each for each in known_to(actor, regulars_of(league)) if event.pk not in each.seated_in]
    absent.sort(key=lambda each: (-len(each.events), name_key(each.name)))
    return list(
        dict.fromkeys(each.name for each in absent if _came(each) and name_key(each.name) not in here)
    )


def known_to(actor: Actor, regulars: Sequence[Regular]) -> list[Regular]:
    """The regulars, without those whose name is hidden by a friendly that this organiser does not run."""
    hiding = {row.event for each in regulars for row in each.appearances if row.is_hidden}
    closed = {event.pk for event in Event.objects.filter(pk__in=hiding) if not also_organises(actor, event)}
    return [each for each in regulars if not each.events & closed]


def _came(regular: Regular) -> bool:
    """Whether the regular was ever more than a name on a waiting list, which anyone can add."""
    return any(row.team_status != TeamStatus.WAITING for row in regular.appearances)
