"""The line on a laptop's desk that says whether the site is up to date."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tournament.lending.protocol import in_this_language
from tournament.models import Borrowing, Event, LoanEnd
from tournament.tokens import hashed


class SiteStatus(NamedTuple):
    text: str
    # The end of an alert's CSS class.
    look: str
    has_ended: bool = False
    is_cut_off: bool = False


def site_status(event: Event) -> SiteStatus | None:
    """None unless the event was borrowed."""
    borrowing: Borrowing | None = getattr(event, "borrowing", None)
    if borrowing is None:
        return None
    if borrowing.ended:
        return SiteStatus(_why_it_ended(borrowing, event), "success" if event.is_locked else "warning", True)
    if cause := in_this_language(borrowing.problem):
        text = _("The site is not up to date. %(cause)s Nothing is lost, and Hanabi keeps trying.")
        return SiteStatus(text % {"cause": cause}, "warning", is_cut_off=True)
    if event.is_locked:
        return SiteStatus(_("Giving the event back to the site…"), "info")
    is_current = borrowing.revision == event.revision
    text = _("The site is up to date.") if is_current else _("Sending to the site…")
    if borrowing.has_wrong_clock:
        advice = _("This laptop’s clock is wrong, so the site shows wrong times. Set it between two rounds.")
        return SiteStatus(f"{text} {advice}", "warning")
    return SiteStatus(text, "success" if is_current else "info")


def _why_it_ended(borrowing: Borrowing, event: Event) -> str:
    if event.is_locked:
        return _("Given back. The site has everything, and any correction is made there.")
    if borrowing.ended == LoanEnd.OUTDATED:
        return _("The site has later results than this copy, so changes made here no longer reach it.")
    if borrowing.ended == LoanEnd.TAKEN_BACK:
        return _("The site has taken the event back. This copy stays, but its changes no longer reach it.")
    return _("The event was given back, so changes made here no longer reach the site.")


def desk_version(event: Event, status: SiteStatus | None) -> str:
    """The line changes without the revision, which would have every phone in the room reload its page."""
    return f"{event.revision}~{hashed(status.text)[:8]}" if status else event.revision
