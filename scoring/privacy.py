"""Erasing people. Results stay as they are."""

import re
from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.models import Game
from scoring.models import Qualification
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.names import name_key
from tournament.models import Event, Player, Staff, Team

PERSON_ERASED = EntryKind("privacy.person-erased", _("Erased a person’s name."))
CONTACTS_ERASED = EntryKind("privacy.contacts-erased", _("Erased all contact details."))

_NO_CONTACT = {"contact_name": "", "contact_email": "", "contact_phone": "", "link_hash": None}
_TYPED_FACTS = ("reason", "note", "text")


def erase_person(actor: Actor, person: Player | Staff | Team) -> None:
    """A team stands for its contact. The name also goes from stand-ins' seats and from typed remarks."""
    event = actor.event
    with change(actor, person) as log:
        name = person.contact_name if isinstance(person, Team) else person.name
        contacts = [team for team in event.teams.all() if team == person or _same(team.contact_name, name)]
        _scrub(
            event, [name, *(text for team in contacts for text in (team.contact_email, team.contact_phone))]
        )
        event.teams.filter(pk__in=[team.pk for team in contacts]).update(**_NO_CONTACT)
        also = [player.pk for player in _other_rows(event, person) if _same(player.name, name)]
        event.players.filter(pk__in=also).update(name="")
        if not isinstance(person, Team):
            person.name = ""
            person.save(update_fields=["name"])
        log(PERSON_ERASED)


def erase_contacts(actor: Actor) -> None:
    """The teams' private links stop working too."""
    event = actor.event
    with change(actor) as log:
        _scrub(
            event, [text for row in event.teams.values_list("contact_email", "contact_phone") for text in row]
        )
        event.teams.update(**_NO_CONTACT)
        event.sign_up_traces.all().delete()
        log(CONTACTS_ERASED)


def _other_rows(event: Event, person: Player | Staff | Team) -> QuerySet[Player]:
    """Where the same person may be again: as a stand-in, or in their team before or after a substitution."""
    rows = Q(pair=None)
    if isinstance(person, Player) and person.pair:
        rows |= Q(pair__team=person.pair.team_id) & (Q() if person.replaced else Q(replaced=True))
    return event.players.filter(rows)


def _same(one: str, other: str) -> bool:
    return bool(one) and name_key(one) == name_key(other)


def _scrub(event: Event, texts: Iterable[str]) -> None:
    wanted = "|".join(re.escape(text) for text in texts if text)
    if not wanted:
        return
    pattern = re.compile(rf"(?<!\w)(?:{wanted})(?!\w)", re.IGNORECASE)
    typed: list[tuple[QuerySet[Any], str]] = [
        (Event.objects.filter(pk=event.pk), "announcement"),
        (event.teams.all(), "status_reason"),
        (event.sheets.all(), "reason"),
        (event.penalties.all(), "note"),
        (event.penalties.all(), "cancel_reason"),
        (Game.objects.filter(table__round__event=event), "void_reason"),
        (Qualification.objects.filter(regional=event), "reason"),
        (event.conflicts.all(), "values"),
        (event.journal.all(), "facts"),
    ]
    for rows, field in typed:
        for pk, value in list(rows.values_list("pk", field)):
            if (scrubbed := _without(pattern, value)) != value:
                rows.filter(pk=pk).update(**{field: scrubbed})


def _without(pattern: re.Pattern[str], value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without(pattern, part) if key in _TYPED_FACTS else part for key, part in value.items()}
    return pattern.sub("…", value) if isinstance(value, str) else value
