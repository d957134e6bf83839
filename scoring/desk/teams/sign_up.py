"""Public sign-up: its terms, its form, and a team's private page."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.registration import sign_up
from games.registration.attendance import confirm_coming, finalist_of
from games.registration.contacts import own_players, shares_a_team, teams_of
from scoring.desk.lookups import address
from scoring.desk.teams.forms import SignUpForm, TermsForm
from scoring.desk.teams.mail import send_link
from scoring.desk.teams.reports import reporting_places
from tournament.core.changes import Actor
from tournament.core.language import say
from tournament.core.refusal import Refusal
from tournament.core.sealed_notes import keep_note, read_note
from tournament.models import Authority, CapacityUnit, Event, Party, Team, TeamStatus
from tournament.places import play_has_begun
from tournament.teams import TeamDetails
from tournament.web import clients
from tournament.web.access import anyone, organisers, secret_link
from tournament.web.addresses import reachable_url
from tournament.web.forms.markers import FORM_KEY
from tournament.web.forms.pages import bound, form_page


@organisers
def terms(request: HttpRequest, actor: Actor) -> HttpResponse:
    event = actor.event

    def save(data: dict[str, Any]) -> str:
        with reporting_places(request, actor):
            sign_up.set_terms(actor, sign_up.SignUpTerms(**data))
            messages.success(request, _("The settings are saved."))
        return request.path

    known = {
        "open": event.sign_up_open,
        "deadline": event.sign_up_deadline,
        "capacity": event.capacity,
        "unit": event.capacity_unit,
    }
    return form_page(
        request,
        bound(TermsForm, request, initial=known),
        save,
        "teams/terms.html",
        **_terms_of(event),
        title=_("Public sign-up"),
        link=reachable_url(request, address(actor, "sign-up")),
    )


@anyone
@never_cache
def public_form(request: HttpRequest, slug: str) -> HttpResponse:
    event, form = get_object_or_404(Event, slug=slug), bound(SignUpForm, request)

    def enter(data: dict[str, Any]) -> str:
        details = form.details()
        action = sign_up.sign_up if len(details.players) in (2, 4) else sign_up.sign_up_party
        key = _resend_key(request, event, details)
        with reporting_places(request, Actor(event, Authority.TEAM)):
            if key and (earlier := read_note(key)) and sign_up.holder_of_link(earlier):
                messages.info(request, _("You had already signed up. Here is your page."))
                return reverse("team-link", args=[earlier])
            who, secret = action(event, details, clients.address(request) or "")
            if key:
                keep_note(key, secret)
        page = reverse("team-link", args=[secret])
        if send_link(who, reachable_url(request, page)):
            messages.success(
                request, _("We are also sending this link to %(address)s.") % {"address": who.contact_email}
            )
        return page

    return form_page(
        request,
        form,
        enter,
        "teams/sign_up.html",
        **_terms_of(event),
        places=sign_up.places_left(event),
        in_players=event.capacity_unit == CapacityUnit.PLAYERS,
    )


def _resend_key(request: HttpRequest, event: Event, details: TeamDetails) -> str:
    """The same for one browser that goes back and sends the same details from a fresh form."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return ascii(("sign-up", browser, event.pk, details)) if browser and request.POST.get(FORM_KEY) else ""


@secret_link
def private_page(request: HttpRequest, secret: str) -> HttpResponse:
    who = sign_up.holder_of_link(secret)
    if who is None or not own_players(who):
        return render(request, "teams/dead_link.html", status=404)
    if "cancel" in request.POST:
        return _cancel(request, who)
    if "coming" in request.POST:
        return _confirm(request, who)
    event, form = who.event, bound(SignUpForm, request, team=who)

    def save(data: dict[str, Any]) -> str:
        with reporting_places(request, Actor(event, Authority.TEAM)):
            sign_up.amend_sign_up(who, form.details())
        messages.success(request, _("Your changes are saved."))
        return request.path

    is_excluded, teams = sign_up.is_excluded(who), teams_of(who)
    waiting = next((team for team in teams if team.status == TeamStatus.WAITING), who)
    return form_page(
        request,
        form,
        save,
        "teams/private.html",
        **_terms_of(event),
        title=teams[0] if teams else who,
        teams=teams,
        party=who if isinstance(who, Party) else None,
        finalist=finalist_of(who),
        is_shared=shares_a_team(who),
        is_excluded=is_excluded,
        link=reachable_url(request, request.path),
        queue_place=sign_up.rank_in_queue(waiting),
        can_cancel=not (play_has_begun(event) or is_excluded),
    )


def _cancel(request: HttpRequest, who: Team | Party) -> HttpResponse:
    event = who.event
    try:
        with reporting_places(request, Actor(event, Authority.TEAM)):
            sign_up.cancel_sign_up(who)
    except Refusal as refusal:
        messages.error(request, say(refusal))
        return redirect(request.path)
    messages.success(request, _("Your sign-up is cancelled."))
    return redirect("sign-up", event.slug)


def _confirm(request: HttpRequest, who: Team | Party) -> HttpResponse:
    finalist, coming = finalist_of(who), request.POST["coming"] != "no"
    try:
        if finalist is None:
            raise Refusal("Only a team of a final that is still to come can confirm.")
        confirm_coming(Actor(finalist.event, Authority.TEAM), finalist, coming=coming)
    except Refusal as refusal:
        messages.error(request, say(refusal))
    return redirect(request.path)


def _terms_of(event: Event) -> dict[str, Any]:
    return {"event": event, "is_open": sign_up.is_open(event)}
