"""A championship's finalists, with how to reach each and whether it is coming."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import QuerySet

from scoring.models import Qualification, QualifiedPlayer
from tournament.core.compiled import compiled
from tournament.models import Championship, Phase, Player, Team, TeamStatus


class Contact(NamedTuple):
    email: str
    phone: str


@dataclass
class Finalist:
    name: str
    # Its regional's primary key. None for a team that was entered in the final directly.
    regional: int | None = None
    # Its number in the final, once it is there.
    number: int | None = None
    is_active: bool = True
    is_coming: bool = False
    contacts: list[Contact] = field(default_factory=list)


def finalists_of(championship: Championship, confirmed: Sequence[Qualification]) -> list[Finalist]:
    """The final's teams, then those that a regional has confirmed and that are not in it."""
    entered = {
        pk: Finalist(name, None, number, status == TeamStatus.ACTIVE, coming is not None)
        for pk, name, number, status, coming in _teams_of_final(championship.pk)
    }
    outside = {}
    for each in confirmed:
        if each.finalist_id in entered:
            entered[each.finalist_id].regional = each.regional_id
        else:
            outside[each.pk] = Finalist(each.name, each.regional_id, is_active=each.entered_in_id is None)
    for found, contacts in ((entered, _contacts_in_final), (outside, _contacts_of_chosen)):
        for pk, *ways in contacts(championship.pk) if found else ():
            # A player's contact is their party's, or else their team's.
            contact = Contact(*(ways[2:] if ways[0] is None else ways[:2]))
            if pk in found and any(contact) and contact not in found[pk].contacts:
                found[pk].contacts.append(contact)
    return [*entered.values(), *outside.values()]


@compiled
def _teams_of_final(championship: int) -> QuerySet[Any, Any]:
    teams = Team.objects.filter(event__championship=championship, event__phase=Phase.FINAL)
    return teams.values_list("pk", "name", "number", "status", "coming_confirmed_at")


@compiled
def _contacts_in_final(championship: int) -> QuerySet[Any, Any]:
    playing = Player.objects.filter(
        event__championship=championship, event__phase=Phase.FINAL, replaced=False
    )
    return _contacts(playing, "pair__team", "")


@compiled
def _contacts_of_chosen(championship: int) -> QuerySet[Any, Any]:
    chosen = QualifiedPlayer.objects.filter(qualification__regional__championship=championship)
    return _contacts(chosen, "qualification", "player__")


def _contacts(rows: QuerySet[Any], key: str, player: str) -> QuerySet[Any, Any]:
    """Each player's `key`, then the contact of their party, then that of their team."""
    columns = [
        f"{player}{holder}__contact_{way}" for holder in ("party", "pair__team") for way in Contact._fields
    ]
    return rows.order_by().values_list(key, *columns).distinct()
