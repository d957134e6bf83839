"""Lending an event, renewing its link, and taking it back."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal
from tournament.event_files.copies import copy_of
from tournament.models import Borrowing, Event, Loan, LoanEnd, Writer
from tournament.tokens import hashed, new_secret

LENT = EntryKind("loan.lent", _("Lent the event to a laptop."))
RENEWED = EntryKind("loan.renewed", _("Made a new link for the laptop."))
TAKEN_BACK = EntryKind("loan.taken-back", _("Took the event back from the laptop."))


def lend(actor: Actor) -> str:
    """Lends the event, and returns its link's path. If it is lent already, that link replaces the last."""
    event, secret = actor.event, new_secret()
    with change(actor, while_lent=True) as log:
        log.refuse_if_since(LENT, RENEWED, TAKEN_BACK)
        if Borrowing.objects.filter(event=event).exists():
            raise Refusal("“%(name)s” is borrowed from a site, so it cannot be lent.", name=event.name)
        if event.writer == Writer.LAPTOP:
            Loan.objects.filter(event=event).update(link_hash=hashed(secret), laptop="")
            log(RENEWED)
        else:
            copy_of(event).save()
            Loan.objects.filter(event=event).delete()
            Loan.objects.create(event=event, link_hash=hashed(secret))
            set_writer(event, Writer.LAPTOP)
            log(LENT)
    return reverse("laptop-link", args=[secret])


def take_back(actor: Actor) -> None:
    """Unlocks the event as the last update left it. The laptop learns of it when it next asks."""
    with change(actor, while_lent=True) as log:
        log.refuse_if_since(LENT)
        if actor.event.writer != Writer.LAPTOP:
            raise Refusal("“%(name)s” is not lent to a laptop.", name=actor.event.name)
        end_loan(actor.event, LoanEnd.TAKEN_BACK)
        log(TAKEN_BACK)


def end_loan(event: Event, end: LoanEnd) -> None:
    """Inside the caller's `change()`, keeps an earlier version and unlocks the event."""
    copy_of(event).save()
    Loan.objects.filter(event=event).update(ended=end)
    set_writer(event, Writer.HERE)


def set_writer(event: Event, writer: Writer) -> None:
    event.writer, event.heard_at = writer, None
    event.save(update_fields=["writer", "heard_at"])


def loan_of_link(secret: str) -> Loan | None:
    loans = Loan.objects.filter(link_hash=hashed(secret), event__deleted_at=None)
    return loans.select_related("event").first()
