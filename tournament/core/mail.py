"""Sends e-mail after the request, through the job queue. A failure undoes nothing, and shows on the desk."""

import smtplib
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet

from tournament.core.jobs import FinalFailure, arguments_of, enqueue, job
from tournament.core.names import tidy
from tournament.models import Event, Job, Party, Team


@dataclass(frozen=True)
class FailedMail:
    pk: int
    to: str
    subject: str
    cause: str
    next_try: datetime | None


def send_later(
    event: Event, to: str, subject: str, text: str, reply_to: str = "", registration: UUID | None = None
) -> bool:
    """Queues one message for one address. Call it in the transaction that causes the message.

    `registration` is the identity of the team or party that it is for. Returns False if there is no address,
    or the site has no mail.
    """
    if not (settings.SENDS_MAIL and to):
        return False
    subject = tidy(subject)
    enqueue(_send, event, registration=registration, to=to, subject=subject, text=text, reply_to=reply_to)
    return True


def unsent_jobs(event: Event) -> QuerySet[Job]:
    """The messages that wait their turn, and those that failed."""
    return event.jobs.filter(kind=_send.kind)


def failed_jobs(event: Event) -> QuerySet[Job]:
    return event.jobs.filter(kind=_send.kind).exclude(error="")


def failed_mail(event: Event) -> list[FailedMail]:
    read = ((each, arguments_of(each) or {}) for each in failed_jobs(event))
    return [
        FailedMail(each.pk, mail.get("to", ""), mail.get("subject", ""), each.error, each.run_at)
        for each, mail in read
    ]


def drop_mail_for(who: Team | Party) -> None:
    """Drops the unsent messages for this registration's contact. Call it before the contact is erased.

    Another registration that gave the same address keeps its own messages.
    """
    event = who.event
    unsent = unsent_jobs(event)
    unsent.filter(registration=who.identity).delete()
    for others in (event.teams, event.parties):
        unsent = unsent.exclude(registration__in=others.values_list("identity", flat=True))
    drop_mail_to(who.contact_email, unsent)


def drop_mail_to(address: str, among: QuerySet[Job]) -> None:
    """Drops the messages to exactly this address, among `unsent_jobs(event)` for example."""
    for queued in among if address else ():
        if (arguments_of(queued) or {}).get("to", "").casefold() == address.casefold():
            queued.delete()


@job("mail")
def _send(event: Event, to: str, subject: str, text: str, reply_to: str) -> None:
    try:
        EmailMessage(subject, text, to=[to], reply_to=[reply_to] if reply_to else []).send()
    except smtplib.SMTPRecipientsRefused as error:
        # The cause is logged, so it must not quote the address.
        code, answer = next(iter(error.recipients.values()))
        cause = f"{code} {answer.decode(errors='replace').replace(to, '…')}"
        raise (FinalFailure(cause) if code >= 500 else OSError(cause)) from None
    except ValueError as error:
        raise FinalFailure(str(error).replace(to, "…")) from None
