"""Creating an event from its file, or swapping an event's contents for a corrected file's."""

import re
import uuid

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from scoring.models import Qualification, QualifiedPlayer, TieMethod
from scoring.qualification.selection import FINALISTS
from scoring.transfer.event_file import FORMAT
from scoring.transfer.event_file.nodes import Node
from scoring.transfer.event_file.play import read_rounds
from scoring.transfer.event_file.records import Records
from scoring.transfer.event_file.replacing import KeptReferences, empty
from scoring.transfer.event_file.roster import Roster
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.names import NAME_LENGTH, checked_name, tidy
from tournament.core.refusal import Phrase, Refusal
from tournament.events import EventDetails, check_room_for, checked_time_zone, open_event
from tournament.models import Authority, Championship, Event, FifthColour, JournalEntry, Phase, User

IMPORTED = EntryKind("event.imported", _("Imported the event from a file."))
REPLACED = EntryKind("event.replaced", _("Replaced the event’s contents with a file’s."))


def details_in(file: Node) -> EventDetails:
    if (format := file["format"].number(least=1)) != FORMAT:
        raise Refusal(
            "This file has format %(format)s, and this release reads format %(known)s. Upgrade to open it.",
            format=format,
            known=FORMAT,
        )
    if not re.fullmatch(r"[-\w]{1,80}", slug := file["slug"].text(), re.ASCII):
        raise file["slug"].wrong(Phrase("1 to 80 unaccented letters, digits, hyphens or underscores"))
    name = file["name"].text(most=NAME_LENGTH)
    with file["name"].blamed():
        name = checked_name(name)
    return EventDetails(
        name=name,
        phase=file["phase"].choice(Phase),
        date=file["date"].day(),
        venue=file["venue"].text("", NAME_LENGTH),
        time_zone=checked_time_zone(file["time_zone"].text("Europe/Paris")),
        slug=slug,
    )


def identity_in(file: Node) -> uuid.UUID | None:
    node = file["identity"]
    text = node.text("")
    try:
        return uuid.UUID(text) if node else None
    except ValueError:
        raise node.wrong(Phrase("a UUID")) from None


@transaction.atomic
def import_event(
    user: User | None, file: Node, details: EventDetails, championship: Championship | None = None
) -> Actor:
    """`details` are the file's, perhaps with another slug."""
    actor = open_event(user, details, championship)
    with change(actor) as log:
        if file["journal"].items():  # It tells of the event's true creation.
            actor.event.journal.all().delete()
        _fill(actor.event, file)
        log(IMPORTED)
    return actor


def replace_event(actor: Actor, file: Node) -> None:
    """The event keeps its row, address, championship, staff, cards and journal."""
    details, event = details_in(file), actor.event
    with change(actor) as log:
        if details.phase != event.phase:
            check_room_for(details.phase, event.championship)
        ties = KeptReferences(event)
        empty(event)
        event.name, event.phase, event.date = details.name, details.phase, details.date
        event.venue, event.time_zone = details.venue, details.time_zone
        _fill(event, file, ties)
        log(REPLACED)


def _fill(event: Event, file: Node, ties: KeptReferences | None = None) -> None:
    roster = Roster(event, file)
    records = Records(roster)
    read_rounds(file, roster, records)
    records.read_conflicts(file, None)
    records.save()
    _read_settings(event, file)
    _read_qualification(file, roster)
    if ties:
        ties.renew()
    _read_journal(file, roster)


def _read_settings(event: Event, file: Node) -> None:
    sign_up = file["sign_up"]
    event.identity = identity_in(file) or event.identity
    event.announcement = file["announcement"].text("", most=200)
    event.fifth_colour = file["fifth_colour"].choice(FifthColour, FifthColour.BLACK)
    # A file that does not mention it must not make names public again.
    event.hides_player_names = file["hides_player_names"].flag(event.hides_player_names)
    event.sign_up_open, event.sign_up_deadline = sign_up["open"].flag(), sign_up["deadline"].moment()
    event.capacity = sign_up["capacity"].number() if sign_up["capacity"] else None
    event.save()


def _read_qualification(file: Node, roster: Roster) -> None:
    event, node = roster.event, file["qualification"]
    for tie in file["tie_decisions"].items(most=500):
        order = [each.number() for each in tie["order"].items(most=500)]
        event.tie_decisions.create(order=order, method=tie["method"].choice(TieMethod))
    if not node:
        return
    players = [roster.player(each) for each in node["player_ids"].items(FINALISTS)]
    if len(set(players)) < len(players) or not all(
        p.pair and p.pair.team.status != "waiting" for p in players
    ):
        raise node["player_ids"].wrong(Phrase("different players of the file’s teams"))
    qualification = Qualification.objects.create(
        regional=event,
        winner=roster.team(node["winner"]) if node["winner"] else None,
        name=node["name"].text(most=NAME_LENGTH),
        reason=node["reason"].text(""),
    )
    QualifiedPlayer.objects.bulk_create(
        QualifiedPlayer(qualification=qualification, player=player, position=position)
        for position, player in enumerate(players)
    )


def _read_journal(file: Node, roster: Roster) -> None:
    """Entries that the event already has are not added again."""
    known = set(roster.event.journal.values_list("at", "code"))
    entries = [_journal_entry(node, roster) for node in file["journal"].items()]
    JournalEntry.objects.bulk_create(entry for entry in entries if (entry.at, entry.code) not in known)


def _journal_entry(node: Node, roster: Roster) -> JournalEntry:
    at, facts = node["at"].moment(), node["facts"]
    if at is None:
        raise node["at"].wrong(Phrase("a time such as 2027-04-10T14:00:00+02:00"))
    if not isinstance(facts.value, dict | None):
        raise facts.wrong(Phrase("an object"))
    return JournalEntry(
        event=roster.event,
        at=at,
        author=roster.member(node["author_id"]),
        authority=node["authority"].choice(Authority),
        code=node["code"].text(most=60),
        facts={tidy(name): roster.fact(facts[name]) for name in facts.value or ()},
    )
