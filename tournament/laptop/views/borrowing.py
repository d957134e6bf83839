"""The page that borrows an event from a site, and the desk's buttons that end the loan."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournament.laptop.borrowing import actions
from tournament.models import User
from tournament.web.access import administrators
from tournament.web.forms.pages import bound, form_page
from tournament.web.shortcuts import button


class LinkForm(forms.Form):
    link = forms.CharField(
        label=_("Link"),
        max_length=500,
        help_text=_("On the site, open the event’s Files, then “Play on a laptop”."),
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url", "autofocus": True}),
    )


@administrators
def borrow(request: HttpRequest, administrator: User) -> HttpResponse:
    if settings.SITE_URL:
        raise Http404

    def fetch(data: dict[str, Any]) -> str:
        return reverse("desk", args=[actions.borrow(administrator, data["link"]).slug])

    return form_page(
        request,
        bound(LinkForm, request),
        fetch,
        title=_("Borrow an event from a site"),
        intro=_("This step needs the internet. Afterwards the room plays with or without it."),
        submit=_("Borrow the event"),
        cancel="/",
    )


give_back = button(actions.give_back)
keep_here = button(actions.keep_here)
