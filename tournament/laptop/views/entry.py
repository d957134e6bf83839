"""The pages that the launcher leads to: the first account, the desk, a forgotten password and the demo."""

import time

from django.conf import settings
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from tournament.accounts import links
from tournament.laptop import demo_process, tickets
from tournament.models import User
from tournament.web.access import accounts, anyone, events_of, secret_link
from tournament.web.addresses import offers_demo

_LAUNCHED_AT = "launched-at"
_RECOVERY_SECONDS = 15 * 60
_DEMO_WAIT_SECONDS = 120


@secret_link
def launcher_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Where the launcher opens the browser. It signs nobody in, except to the demo."""
    if settings.SITE_URL:
        return redirect("home")
    if tickets.redeem(secret):
        if settings.DEMO:
            _sign_in_to_demo(request)
            return redirect("home")
        request.session.cycle_key()
        request.session[_LAUNCHED_AT] = time.time()
    return redirect("current-desk") if links.has_administrator() else _first_account(request)


def _was_launched(request: HttpRequest) -> bool:
    return bool(0 <= time.time() - request.session.get(_LAUNCHED_AT, 0) < _RECOVERY_SECONDS)


def _first_account(request: HttpRequest) -> HttpResponse:
    if _was_launched(request):
        return redirect(links.first_administrator_link())
    return render(request, "laptop/no_account.html")


def _sign_in_to_demo(request: HttpRequest) -> None:
    """Keeps the CSRF cookie. Cookies ignore ports, so a new one would spoil the real site's open forms."""
    secret = request.META.get("CSRF_COOKIE")
    login(request, _administrators()[0], settings.AUTHENTICATION_BACKENDS[-1])
    if secret:
        request.META["CSRF_COOKIE"] = secret


@accounts
def current_desk(request: HttpRequest, user: User) -> HttpResponse:
    """Redirects to the desk of the user's only event, or only event of today, or else to their list."""
    events = events_of(user)
    for candidates in (events, events.filter(date=timezone.localdate())):
        if len(found := list(candidates[:2])) == 1:
            return redirect("desk", found[0].slug)
    return redirect("home")


@anyone
@never_cache
def forgotten_password(request: HttpRequest) -> HttpResponse:
    """Gives an administrator's password link to a browser that the launcher has just opened."""
    if settings.SITE_URL:
        raise Http404
    if not links.has_administrator():
        return _first_account(request)
    offered = _administrators() if _was_launched(request) else []
    if request.method != "POST":
        return render(request, "laptop/forgotten_password.html", {"administrators": offered})
    for user in offered:
        if str(user.pk) == request.POST.get("user"):
            del request.session[_LAUNCHED_AT]
            return redirect(links.password_link(user))
    return redirect("forgotten-password")


def _administrators() -> list[User]:
    return list(User.objects.filter(is_administrator=True, is_active=True).order_by("pk"))


@anyone
@never_cache
def demo(request: HttpRequest) -> HttpResponse:
    """A POST starts the demo. The page then reloads every second, until it can lead there."""
    if not offers_demo(request):
        return redirect("home")
    link = demo_process.entry_link()
    if request.method == "POST":
        if not link:
            demo_process.start()
        return redirect(f"{reverse('demo')}?waited=0")
    waited = request.GET.get("waited", "")
    seconds = int(waited) if waited.isdecimal() and len(waited) < 5 else _DEMO_WAIT_SECONDS
    is_coming = bool(link) or seconds < _DEMO_WAIT_SECONDS
    response = render(request, "laptop/demo.html", {"is_coming": is_coming, "has_failed": waited})
    # Not a redirect: the Content Security Policy forbids a form to lead to another port.
    if link:
        response["Refresh"] = f"0; url={link}"
    elif is_coming:
        response["Refresh"] = f"1; url={reverse('demo')}?waited={seconds + 1}"
    return response
