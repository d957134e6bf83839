"""Passes an account's one-time link on: by the site's mail, or on a page that shows it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournament.accounts import links
from tournament.core.mail import send_later
from tournament.models import Event, User
from tournament.web.addresses import reachable_url
from tournament.web.mailto import mailto


def mail_link(request: HttpRequest, user: User, path: str, event: Event) -> bool:
    """Mails an account's link to its user. Returns whether a message was queued."""
    assert isinstance(request.user, User)
    subject, text = _letter(user, reachable_url(request, path), request.user, event)
    return send_later(event, user.email, subject, text, reply_to=request.user.email)


def link_page(
    request: HttpRequest, path: str, back: str, event: Event | None = None, *, is_mailed: bool = False
) -> HttpResponse:
    link, url = links.live_link(path.split("/")[-2]), reachable_url(request, path)
    if link is None or link.user is None:
        messages.info(request, _("That link has been used or replaced."))
        return redirect(back)
    assert isinstance(request.user, User)
    subject, text = _letter(link.user, url, request.user, event)
    context = {
        "invited": link.user,
        "link": url,
        "days": links.LINK_DAYS,
        "mailto": mailto(link.user.email, subject=subject, text=text),
        "is_mailed": is_mailed,
        "back": back,
    }
    return render(request, "accounts/link.html", context)


def _letter(user: User, url: str, sender: User, event: Event | None) -> tuple[str, str]:
    subject = _("Your Hanabi organiser’s account")
    if event:
        subject = _("You are invited to organise “%(event)s”") % {"event": event.name}
    steps = _("Open this link to choose your password. It works once, within %(days)s days.")
    paragraphs = [
        _("Hello %(name)s,") % {"name": user.name},
        *([f"{subject}."] if event else []),
        f"{steps % {'days': links.LINK_DAYS}}\n{url}",
        sender.name,
    ]
    return subject, "\n\n".join(paragraphs)
