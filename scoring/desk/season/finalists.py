"""A championship's finalists, with how to reach each and whether it is coming."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import QuerySet

from scoring.models import Qualification, QualifiedPlayer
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
    teams = Team.objects.filter(event__championship=championship, event__phase=Phase.FINAL)
    entered = {
        pk: Finalist(name, None, number, status == TeamStatus.ACTIVE, coming is not None)
        for pk, name, number, status, coming in teams.values_list(
            "pk", "name", "number", "status", "coming_confirmed_at"
        )
    }
    outside = {}
    for each in confirmed:
        if each.finalist_id in entered:
            entered[each.finalist_id].regional = each.regional_id
        else:
            outside[each.pk] = Finalist(each.name, each.regional_id, is_active=each.entered_in_id is None)
    playing = Player.objects.filter(pair__team__in=teams, replaced=False)
    chosen = QualifiedPlayer.objects.filter(qualification__regional__championship=championship)
    for found, contacts in (
        (entered, _contacts(playing, "pair__team", "")),
        (outside, _contacts(chosen, "qualification", "player__")),
    ):
        for pk, contact in contacts:
            if pk in found and any(contact) and contact not in found[pk].contacts:
                found[pk].contacts.append(contact)
    return [*entered.values(), *outside.values()]


def _contacts(rows: QuerySet[Any], key: str, player: str) -> Iterator[tuple[int, Contact]]:
    """Each player's contact: their party's, or else their team's."""
    columns = [
        f"{player}{holder}__contact_{way}" for holder in ("party", "pair__team") for way in Contact._fields
    ]
    for pk, *found in rows.order_by().values_list(key, *columns).distinct():
        yield pk, Contact(*(found[2:] if found[0] is None else found[:2]))
