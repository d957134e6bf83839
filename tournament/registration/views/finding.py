"""The form of Find my registrations, and the page that its mailed link opens."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournament.core.language import say
from tournament.core.refusal import Refusal
from tournament.registration import finding
from tournament.registration.forms import FindForm
from tournament.web.access import anyone, secret_link
from tournament.web.forms.pages import bound, form_page


@anyone
@never_cache
def find(request: HttpRequest) -> HttpResponse:
    def send(data: dict[str, Any]) -> str:
        finding.mail_list(data["email"])
        text = _(
            "If that address has signed up here, a link is on its way to it. It works for an hour."
            " An address is sent three a day at most."
        )
        messages.success(request, text)
        return request.path

    if not settings.SENDS_MAIL:
        return render(request, "registration/no_mail.html")
    return form_page(
        request,
        bound(FindForm, request),
        send,
        title=_("Find my registrations"),
        intro=_("We will e-mail you a link to all the events that you signed up for with this address."),
        submit=_("Send me the link"),
    )


@secret_link
def found(request: HttpRequest, secret: str) -> HttpResponse:
    email = finding.email_of_link(secret)
    if email is None:
        messages.warning(request, _("That link has expired. Ask for a new one."))
        return redirect("find-registrations")
    # An event's copy keeps its teams' identities.
    rows = {f"{who.event_id}-{who.identity.hex}": who for who in finding.registrations_of(email)}
    if who := rows.get(request.POST.get("open", "")):
        try:
            return redirect("team-link", finding.secret_for(who))
        except Refusal as refusal:
            messages.error(request, say(refusal))
    return render(request, "registration/found.html", {"email": email, "rows": rows})
