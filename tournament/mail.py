"""Sends e-mail after the request, through the job queue. A failure undoes nothing, and shows on the desk."""

import smtplib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet

from tournament.core.names import tidy
from tournament.jobs import FinalFailure, arguments_of, enqueue, job
from tournament.models import Event, Job


@dataclass(frozen=True)
class FailedMail:
    pk: int
    to: str
    subject: str
    cause: str
    next_try: datetime | None


def send_later(event: Event, to: str, subject: str, text: str, reply_to: str = "") -> bool:
    """Queues one message for one address. Returns False if there is no address, or the site has no mail."""
    if not (settings.SENDS_MAIL and to):
        return False
    enqueue(_send, event, to=to, subject=tidy(subject), text=text, reply_to=reply_to)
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


def drop_mail_naming(event: Event, texts: Iterable[str]) -> None:
    """For erasures: drops the unsent messages whose address or text holds one of `texts`."""
    wanted = [text.casefold() for text in texts if text]
    for queued in unsent_jobs(event):
        whole = " ".join((arguments_of(queued) or {}).values()).casefold()
        if any(text in whole for text in wanted):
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
