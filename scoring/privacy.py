"""Erases people from an event, from the other events that have the same person, and from kept copies.

Results stay as they are.
"""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.models import Game
from scoring.erasures import deletions_naming, erase_from_deletions, remember_erasure
from scoring.models import Deletion, Qualification
from tournament.core.changes import Actor, change, in_lock_order, locked
from tournament.core.journal import EntryKind
from tournament.core.names import name_key
from tournament.core.refusal import Phrase
from tournament.mail import drop_mail_naming
from tournament.models import Event, Party, Player, Staff, Team, Volunteer
from tournament.organisers import acting_in, also_organises
from tournament.people import same_person
from tournament.regulars import rows_in_league

PERSON_ERASED = EntryKind("privacy.person-erased", _("Erased a person’s name."))
CONTACTS_ERASED = EntryKind("privacy.contacts-erased", _("Erased all contact details."))

_NO_CONTACT = {"contact_name": "", "contact_email": "", "contact_phone": "", "link_hash": None}
_EVENT_TEXTS = ("announcement", "description", "programme", "public_contact")
_TYPED_FACTS = ("reason", "note", "text")

# A team or a party stands for its contact.
Contact = Team | Party
Person = Player | Staff | Contact


@dataclass(frozen=True)
class _Target:
    """What one erasure removes, in whichever event it is found."""

    names: set[str]
    players: list[Player]
    # The e-mail addresses and phone numbers that go.
    reached_at: set[str]


def erase_person(actor: Actor, person: Person, *, with_contact: bool = False) -> list[Phrase]:
    """Erases one person's name, here and in the events that share them.

    The name also goes from stand-ins' seats and typed remarks, with the contact that is this person.
    `with_contact` erases a player's contact whoever it names. Returns what it left that may still name them.
    """
    elsewhere = _rows_elsewhere(person) if isinstance(person, Player) else []
    # A file can quote a regular or an identity, so they reach only the events that this organiser runs too.
    reached = [row for row in elsewhere if also_organises(actor, row.event)]
    others = {*_tied_events(actor.event), *(row.event for row in reached)} - {actor.event}
    events = in_lock_order([actor.event, *others])
    with locked(*events), change(actor, person):
        players = [*same_person(person), *reached] if isinstance(person, Player) else []
        own = person.name if isinstance(person, Player | Staff) else person.contact_name
        names = {name for name in (own, *(player.name for player in players)) if name}
        contacts = [person] if isinstance(person, Contact) else []
        contacts += [each for each in _contacts(actor.event) if _among(each.contact_name, names)]
        contacts += [contact for player in players if (contact := _own_contact(player, with_contact))]
        target = _Target(names, players, {text for each in contacts for text in _reached_at(each)})
        if isinstance(person, Player):
            erase_from_deletions(_deletions_run_by(actor), person, target.reached_at)
        with_name = copy(person)
        for event in events:
            _erase_in(actor, event, person, target, contacts)
        beyond = {row.event.name for row in elsewhere if row.name and row not in reached}
        left = [*_left(events, target), *map(_out_of_reach, sorted(beyond))]
    # Outside the lock, since it reads every deleted event of the site.
    deleted = deletions_naming(with_name) if isinstance(with_name, Player) else []
    return [*left, *(_deleted_out_of_reach(each.name) for each in deleted)]


def erase_contacts(actor: Actor) -> None:
    """Erases the event's contact details.

    The private links stop working too. The final keeps its finalists' contacts, which it still needs.
    """
    event = actor.event
    with change(actor) as log:
        texts = [text for contact in _contacts(event) for text in _reached_at(contact)]
        _scrub(event, texts)
        event.teams.update(**_NO_CONTACT)
        event.parties.update(**_NO_CONTACT)
        event.sign_up_traces.all().delete()
        remember_erasure(event, texts, all_contacts=True)
        log(CONTACTS_ERASED)


def _rows_elsewhere(player: Player) -> list[Player]:
    """The same person in their league's other friendlies, and in copies of their event.

    In a copy the name must agree too, since another may have been typed over it.
    """
    copied = Player.objects.filter(identity=player.identity).exclude(pk__in=same_person(player))
    twins = [row for row in copied.select_related("event") if _among(row.name, [player.name])]
    return list(dict.fromkeys([*rows_in_league(player), *twins]))


def _deletions_run_by(actor: Actor) -> set[Deletion]:
    """The deleted events that this organiser ran, or can bring back."""
    user = actor.staff.user if actor.staff else None
    if user is None:
        return set(Deletion.objects.all())
    return {*Deletion.undoable_by(user), *Deletion.objects.filter(organisers__user=user)}


def _tied_events(event: Event) -> list[Event]:
    """A regional's final, or a final's regionals, where a finalist was entered."""
    ties = Player.objects.filter(Q(origin__event=event) | Q(event=event, origin__isnull=False))
    ids = {pk for pair in ties.values_list("event", "origin__event") for pk in pair}
    ids |= set(Event.objects.filter(teams__qualification__regional=event).values_list("pk", flat=True))
    return list(Event.objects.filter(pk__in=ids - {event.pk}))


def _erase_in(actor: Actor, event: Event, person: Person, target: _Target, known: list[Contact]) -> None:
    is_home = event == actor.event
    rows = [player for player in target.players if player.event_id == event.pk]
    # Elsewhere, only the copy that entering the finalist made: anyone can quote an address.
    copies = [] if is_home else _finalists_contacts(actor.event, event)
    contacts = [each for each in known if each.event_id == event.pk]
    contacts += [each for each in copies if target.reached_at & set(_reached_at(each))]
    if not (is_home or rows or contacts):
        return
    with change(actor if is_home else acting_in(event, actor)) as log:
        texts = [*target.names, *(text for contact in contacts for text in _reached_at(contact))]
        if is_home or rows:
            rows += [each for each in _other_rows(event, rows) if _among(each.name, target.names)]
        _scrub(event, texts)
        for contact in contacts:
            type(contact).objects.filter(pk=contact.pk).update(**_NO_CONTACT)
        event.players.filter(pk__in=[player.pk for player in rows]).update(name="")
        staff = [person] if is_home and isinstance(person, Staff) else []
        if any(player.volunteer == Volunteer.REFEREE for player in rows):
            staff += [member for member in event.staff.filter(user=None) if _among(member.name, target.names)]
        event.staff.filter(pk__in=[member.pk for member in staff]).update(name="")
        remember_erasure(event, texts, rows)
        log(PERSON_ERASED)
    if is_home and isinstance(person, Player | Staff):
        person.name = ""


def _contacts(event: Event) -> list[Contact]:
    return [*event.teams.all(), *event.parties.all()]


def _finalists_contacts(home: Event, other: Event) -> list[Contact]:
    """In `other`, the contacts of the players whom it shares with `home`."""
    shared = other.players.filter(Q(origin__event=home) | Q(finalists__event=home))
    return [
        contact for player in shared.select_related("party", "pair__team") if (contact := _contact(player))
    ]


def _contact(player: Player) -> Contact | None:
    return player.party or (player.pair.team if player.pair else None)


def _own_contact(player: Player, whoever_it_names: bool) -> Contact | None:
    """Their team's contact, if it is they: “Zoé” is Zoé Martin, unless a teammate is called so too."""
    contact = _contact(player)
    if contact is None or whoever_it_names:
        return contact
    named = [each for each in contact.line_up() if _alike(each.name, contact.contact_name)]
    is_alone = contact.line_up() == [player] and not contact.contact_name
    return (
        contact
        if is_alone or (_alike(player.name, contact.contact_name) and named in ([], [player]))
        else None
    )


def _reached_at(contact: Contact) -> list[str]:
    return [text for text in (contact.contact_email, contact.contact_phone) if text]


def _other_rows(event: Event, rows: list[Player]) -> QuerySet[Player]:
    """Where the same person may be again: as a stand-in or a volunteer, or around a substitution."""
    wanted = Q(pair=None) & (Q(party=None) | ~Q(volunteer=""))
    for player in rows:
        if player.pair:
            wanted |= Q(pair__team=player.pair.team_id) & (Q() if player.replaced else Q(replaced=True))
    return event.players.filter(wanted)


def _left(events: list[Event], target: _Target) -> Iterator[Phrase]:
    for player in target.players:
        player.refresh_from_db()
        if (contact := _contact(player)) and _reached_at(contact):
            yield Phrase(
                "The contact of “%(team)s” in “%(event)s” is kept, since it may be someone else.",
                team=player.pair.team.name if player.pair else contact,
                event=player.event.name,
            )
    for event in events:
        people = [*event.players.values_list("name", flat=True), *event.staff.values_list("name", flat=True)]
        if any(_among(name, target.names) for name in people):
            yield Phrase("Someone else has that name in “%(event)s”, and keeps it.", event=event.name)
        for name in event.teams.values_list("name", flat=True):
            if any(_words(each) <= _words(name) for each in target.names if _words(each)):
                yield Phrase(
                    "The team “%(team)s” in “%(event)s” keeps its name.", team=name, event=event.name
                )


def _out_of_reach(event: str) -> Phrase:
    return Phrase("They also played in “%(event)s”, which you do not run. Ask its organiser.", event=event)


def _deleted_out_of_reach(event: str) -> Phrase:
    return Phrase(
        "They also played in “%(event)s”, a deleted event that you did not run. It goes for good within"
        " 30 days, unless its organiser brings it back.",
        event=event,
    )


def _among(name: str, names: Iterable[str]) -> bool:
    return bool(name) and name_key(name) in map(name_key, names)


def _words(name: str) -> set[str]:
    return set(map(name_key, re.findall(r"\w+", name)))


def _alike(one: str, other: str) -> bool:
    shorter, longer = sorted((_words(one), _words(other)), key=len)
    return bool(shorter) and shorter <= longer


def _scrub(event: Event, texts: list[str]) -> None:
    wanted = "|".join(re.escape(text) for text in texts if text)
    if not wanted:
        return
    drop_mail_naming(event, texts)
    pattern = re.compile(rf"(?<!\w)(?:{wanted})(?!\w)", re.IGNORECASE)
    typed: list[tuple[QuerySet[Any], str]] = [
        *((Event.objects.filter(pk=event.pk), field) for field in _EVENT_TEXTS),
        (event.teams.all(), "status_reason"),
        (event.sheets.all(), "reason"),
        (event.sheets.all(), "withdrawal_reason"),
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
