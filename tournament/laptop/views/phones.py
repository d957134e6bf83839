"""The page and the buttons of "Let phones connect". A hosted site has none of them."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.laptop.phones import access_for, note_url, phones_now
from tournament.models import User
from tournament.web import network
from tournament.web.access import administrators
from tournament.web.addresses import is_at_the_laptop


@administrators
def phones(request: HttpRequest, administrator: User) -> HttpResponse:
    _require_laptop()
    back = _local_path(request.GET.get("back")) or reverse("current-desk")
    template = "laptop/phones_summary.html" if "summary" in request.GET else "laptop/phones.html"
    return render(request, template, {"access": access_for(request), "back": back})


@administrators
@require_POST
def open_network(request: HttpRequest, administrator: User) -> HttpResponse:
    return _switch(request, on=True)


@administrators
@require_POST
def close_network(request: HttpRequest, administrator: User) -> HttpResponse:
    return _switch(request, on=False)


@administrators
@require_POST
def accept_address(request: HttpRequest, administrator: User) -> HttpResponse:
    """Ends the warning about a changed address, unless it has changed again since the page was shown."""
    _require_laptop()
    if (url := phones_now().url) and url == request.POST.get("url"):
        note_url(url)
    return _go_on(request)


def _switch(request: HttpRequest, *, on: bool) -> HttpResponse:
    _require_laptop()
    if not is_at_the_laptop(request):
        messages.error(request, _("Press this button on the laptop itself."))
    elif not network.state.has_switch:
        messages.error(request, _("The way Hanabi was started decides whether phones can connect."))
    elif not network.switch(on=on):
        messages.error(
            request, _("That did not work. Close Hanabi’s window, double-click Hanabi, and try again.")
        )
        return redirect("phones")
    return _go_on(request)


def _go_on(request: HttpRequest) -> HttpResponse:
    return redirect(_local_path(request.POST.get("next")) or reverse("phones"))


def _local_path(path: str | None) -> str:
    return path if path and path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def _require_laptop() -> None:
    if settings.SITE_URL:
        raise Http404
