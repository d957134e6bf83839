"""Borrowing an event, giving it back, and keeping it after all."""

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from scoring.models import Erasure
from tournament.core.changes import Actor, change
from tournament.core.encryption import encrypt
from tournament.core.jobs import enqueue
from tournament.core.journal import EntryKind
from tournament.core.locks import locked
from tournament.core.refusal import Refusal, changed_meanwhile
from tournament.core.staff import guest_organiser
from tournament.event_files.format.importing import details_in, import_event
from tournament.event_files.format.nodes import parse
from tournament.laptop.borrowing.client import ask, checked_link
from tournament.laptop.borrowing.sending import send_changes
from tournament.lending.loans import set_writer
from tournament.lending.protocol import Answer, in_this_language
from tournament.models import Borrowing, Event, User, Writer
from tournament.tokens import hashed, new_token

BORROWED = EntryKind("loan.borrowed", _("Borrowed the event from the site."))
GIVEN_BACK = EntryKind("loan.given-back", _("Gave the event back to the site."))
KEPT = EntryKind("loan.kept", _("Unlocked the event on the laptop."))


def borrow(user: User | None, text: str) -> Event:
    """Fetches the event of a link. A renewed link reconnects the copy that is here, which stays as it is."""
    link = checked_link(text)
    running = Borrowing.objects.filter(ended="", event__deleted_at=None)
    known = running.filter(link_hash=hashed(link)).first()
    answer = ask(link, "borrow", laptop=known.laptop if known else "")
    if answer.refusal:
        raise Refusal("The site refused. %(cause)s", "link", cause=in_this_language(answer.refusal))
    with locked("slugs"):
        borrowing = running.filter(key=answer.key).first() or _import(user, answer)
        Borrowing.objects.filter(pk=borrowing.pk).update(
            link=encrypt(settings.SECRET_KEY, link), link_hash=hashed(link), asked_at=None
        )
    return borrowing.event


def _import(user: User | None, answer: Answer) -> Borrowing:
    """Always as a new event: an older copy may hold results that never reached the site."""
    file, erasures = parse(answer.file.encode()), [Erasure(identity=each) for each in answer.erased]
    # The borrower joins the staff after the file's, as they will on the site.
    event = import_event(None, file, details_in(file), erasures=erasures, any_slug=True).event
    with change(guest_organiser(event, user)) as log:
        enqueue(send_changes, event)
        log(BORROWED)
    return Borrowing.objects.create(
        event=event,
        key=answer.key,
        laptop=new_token(),
        updates=answer.updates,
        revision=answer.revision,
        logo=event.logo_id or "",
    )


def give_back(actor: Actor) -> None:
    """Locks this copy at once, so that the last update misses nothing. The standing job sends it."""
    with change(actor) as log:
        if not Borrowing.objects.filter(event=actor.event, ended="").update(asked_at=None):
            raise Refusal("“%(name)s” is not borrowed from a site.", name=actor.event.name)
        set_writer(actor.event, Writer.SITE)
        log(GIVEN_BACK)


def keep_here(actor: Actor) -> None:
    """Unlocks a copy that was given back. If the site has not heard of that yet, the loan goes on."""
    with change(actor, while_lent=True) as log:
        if actor.event.writer != Writer.SITE:
            raise changed_meanwhile()
        set_writer(actor.event, Writer.HERE)
        log(KEPT)
