"""The standing job that keeps the site up to date. It holds no lock while it waits for an answer."""

import gzip
import json
from datetime import timedelta

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.core.changes import Actor, change
from tournament.core.encryption import decrypt
from tournament.core.jobs import job
from tournament.core.journal import EntryKind
from tournament.core.locks import locked
from tournament.core.refusal import Refusal
from tournament.event_files.format.exporting import export_event
from tournament.laptop.borrowing.client import ask
from tournament.lending.loans import set_writer
from tournament.lending.protocol import Answer, Wording, in_every_language
from tournament.models import Borrowing, Event, LoanEnd, Writer
from tournament.privacy.erasures import Erased, Eraser, contacts_of
from tournament.tokens import new_token

ERASED = EntryKind("loan.erased", _("Erased what was erased on the site."))
HIDDEN = EntryKind("loan.hidden", _("Hid names as the site did: %(players)s."))

# With nothing new to send, and after a failure.
_CHECK_EVERY, _RETRY_AFTER = timedelta(seconds=30), timedelta(seconds=10)
_CLOCK_TOLERANCE = timedelta(minutes=2)
_REMEMBERED_REVISIONS = 20


class _SiteRefusal(Exception):
    def __init__(self, wording: Wording) -> None:
        self.wording = wording


@job("lending", standing=True)
def send_changes(event: Event) -> None:
    borrowing = _borrowing_of(event)
    if borrowing.ended or not _is_due(borrowing):
        return
    problem: Wording = {}
    try:
        # After a failure, a check costs the room less than an export, and says what did arrive.
        if borrowing.problem or not borrowing.asked_at or not _is_ahead(borrowing):
            _exchange(borrowing, "check")
            borrowing = _borrowing_of(event)
        if _is_ahead(borrowing) and not borrowing.ended:
            _send(borrowing)
    except Refusal as refusal:
        problem = in_every_language(refusal)
    except _SiteRefusal as refusal:
        problem = refusal.wording
    same_link = Borrowing.objects.filter(pk=borrowing.pk, link_hash=borrowing.link_hash)
    same_link.update(problem=problem, asked_at=timezone.now())


def _borrowing_of(event: Event) -> Borrowing:
    return Borrowing.objects.select_related("event").get(event=event)


def _is_ahead(borrowing: Borrowing) -> bool:
    return borrowing.event.revision != borrowing.revision


def _is_due(borrowing: Borrowing) -> bool:
    if borrowing.asked_at is None or (_is_ahead(borrowing) and not borrowing.problem):
        return True
    # The clock may have been set back.
    waited = abs(timezone.now() - borrowing.asked_at)
    return waited >= (_RETRY_AFTER if borrowing.problem else _CHECK_EVERY)


def _send(borrowing: Borrowing) -> None:
    """The file is read after the revision, so a change in between is sent twice, and never missed."""
    event = borrowing.event
    file, logo = export_event(event) | {"exact": True}, event.logo_id or ""
    rows = Borrowing.objects.filter(pk=borrowing.pk)
    if logo == borrowing.logo:
        file.pop("logo", None)
    else:
        file.setdefault("logo", "")
        rows.update(logo=None)
    with locked(event):
        earlier = [each for each in rows.get().sent if each != event.revision]
        rows.update(sent=[*earlier, event.revision][-_REMEMBERED_REVISIONS:])
    body = gzip.compress(json.dumps(file, ensure_ascii=False, separators=(",", ":")).encode(), 6)
    answer = _exchange(borrowing, "give-back" if event.writer == Writer.SITE else "update", body)
    if answer.revision == event.revision and logo != borrowing.logo:
        rows.update(logo=logo)


def _exchange(borrowing: Borrowing, action: str, body: bytes = b"") -> Answer:
    try:
        link = decrypt(settings.SECRET_KEY, bytes(borrowing.link))
    except InvalidToken:
        raise Refusal("This copy comes from another computer. Paste the site’s link again.") from None
    facts = {"laptop": borrowing.laptop, "updates": borrowing.updates, "revision": borrowing.event.revision}
    answer = ask(link, action, body, **facts)
    if answer.refusal:
        raise _SiteRefusal(answer.refusal)
    with locked(borrowing.event):
        current = _borrowing_of(borrowing.event)
        # Or another process has had a later answer meanwhile.
        if current.updates == borrowing.updates and not current.ended:
            _note(current, answer)
        _follow_erasures(current.event, answer)
    return answer


def _note(borrowing: Borrowing, answer: Answer) -> None:
    borrowing.has_wrong_clock = abs(timezone.now() - answer.now) > _CLOCK_TOLERANCE
    borrowing.ended = answer.ended
    if answer.updates < borrowing.updates:  # The site was restored from a backup.
        borrowing.logo = None
    elif answer.revision not in (borrowing.revision, *borrowing.sent):
        # This laptop was restored from a backup, or another has taken its place.
        borrowing.ended = answer.ended or LoanEnd.OUTDATED
    borrowing.updates, borrowing.revision = answer.updates, answer.revision
    borrowing.save(update_fields=["has_wrong_clock", "ended", "logo", "updates", "revision"])
    event = borrowing.event
    if borrowing.ended:
        event.jobs.filter(kind=send_changes.kind).delete()
    site_has_it_all = borrowing.ended == LoanEnd.GIVEN_BACK and not _is_ahead(borrowing)
    if borrowing.ended and event.is_locked and not site_has_it_all:
        set_writer(event, Writer.HERE)
        Event.objects.filter(pk=event.pk).update(revision=new_token())


def _follow_erasures(event: Event, answer: Answer) -> None:
    """Erases and hides here whoever was erased or hidden on the site, where they stay so in any case."""
    news = set(answer.erased) - Erased(event.erasures.all()).identities
    players = list(event.players.filter(identity__in=news))
    # A contact may have been typed here since an earlier erasure. It goes only if the site has seen it.
    gone = set(answer.erased) if answer.revision == event.revision else news
    contacts = (
        [each for each in contacts_of(event) if each.identity in gone and each.has_contact] if gone else []
    )
    hidden = list(event.players.filter(identity__in=answer.hidden, hidden=False))
    if not (players or contacts or hidden):
        return
    with change(Actor.command_line(event), while_lent=True) as log:
        if players or contacts:
            names = {player.name for player in players} - {""}
            Eraser(
                event, players, contacts=contacts, names=names, edits_texts=bool(players), keeps_links=True
            ).run()
            log(ERASED)
        if hidden:
            event.players.filter(pk__in=[player.pk for player in hidden]).update(hidden=True)
            log(HIDDEN, players=hidden)
