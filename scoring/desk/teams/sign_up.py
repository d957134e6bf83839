"""Public sign-up: its terms, its form, and a team's private page."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.registration import sign_up
from scoring.desk.lookups import address
from scoring.desk.teams.forms import SignUpForm, TermsForm
from scoring.desk.teams.mail import send_link, tell_admitted
from tournament.core.changes import Actor
from tournament.core.language import say
from tournament.core.refusal import Refusal
from tournament.models import Event, Team, TeamStatus
from tournament.web import clients
from tournament.web.access import anyone, organisers, secret_link
from tournament.web.addresses import reachable_url
from tournament.web.form_pages import bound, form_page


@organisers
def terms(request: HttpRequest, actor: Actor) -> HttpResponse:
    event = actor.event

    def save(data: dict[str, Any]) -> str:
        tell_admitted(sign_up.set_terms(actor, sign_up.SignUpTerms(**data)))
        messages.success(request, _("The settings are saved."))
        return request.path

    known = {"open": event.sign_up_open, "deadline": event.sign_up_deadline, "capacity": event.capacity}
    link = reachable_url(request, address(actor, "sign-up"))
    form = bound(TermsForm, request, initial=known)
    return form_page(
        request, form, save, "teams/terms.html", event=event, title=_("Public sign-up"), link=link
    )


@anyone
@never_cache
def public_form(request: HttpRequest, slug: str) -> HttpResponse:
    event, form = get_object_or_404(Event, slug=slug), bound(SignUpForm, request)

    def enter(data: dict[str, Any]) -> str:
        team, secret = sign_up.sign_up(event, form.details(), clients.address(request) or "")
        page = reverse("team-link", args=[secret])
        if send_link(team, reachable_url(request, page)):
            messages.success(
                request, _("We have also sent this link to %(address)s.") % {"address": team.contact_email}
            )
        return page

    return form_page(
        request, form, enter, "teams/sign_up.html", **_terms_of(event), places=sign_up.places_left(event)
    )


@secret_link
def private_page(request: HttpRequest, secret: str) -> HttpResponse:
    team = sign_up.team_of_link(secret)
    if team is None:
        return render(request, "teams/dead_link.html", status=404)
    if "cancel" in request.POST:
        return _cancel(request, team)
    form = bound(SignUpForm, request, team=team)

    def save(data: dict[str, Any]) -> str:
        sign_up.amend_sign_up(team, form.details())
        messages.success(request, _("Your changes are saved."))
        return request.path

    return form_page(
        request,
        form,
        save,
        "teams/private.html",
        **_terms_of(team.event),
        team=team,
        link=reachable_url(request, request.path),
        queue_place=team.event.teams.filter(status=TeamStatus.WAITING, number__lte=team.number).count(),
        can_cancel=not sign_up.play_has_begun(team.event),
    )


def _cancel(request: HttpRequest, team: Team) -> HttpResponse:
    try:
        tell_admitted(sign_up.cancel_sign_up(team))
    except Refusal as refusal:
        messages.error(request, say(refusal))
        return redirect(request.path)
    messages.success(request, _("Your sign-up is cancelled."))
    return redirect("sign-up", team.event.slug)


def _terms_of(event: Event) -> dict[str, Any]:
    return {"event": event, "is_open": sign_up.is_open(event)}
