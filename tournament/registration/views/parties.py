"""The organiser's pages for people who are not a team yet: the box for names, a party, a volunteer."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.draw.seats import has_played
from tournament.core.changes import Actor
from tournament.core.language import isolated
from tournament.core.refusal import changed_meanwhile
from tournament.models import Party, Volunteer
from tournament.registration import sign_up
from tournament.registration.amendments import revise_own, take_out
from tournament.registration.contacts import teams_of
from tournament.registration.forms import TeamForm
from tournament.registration.notices import repeat_notices
from tournament.registration.parties import set_volunteer
from tournament.registration.views.links import link_page
from tournament.registration.views.reports import reporting_places, warn
from tournament.templatetags.hanabi import named
from tournament.web.access import organisers
from tournament.web.forms.pages import bound, form_page
from tournament.web.shortcuts import back, event_url


@organisers
def edit(request: HttpRequest, actor: Actor, party: UUID) -> HttpResponse:
    stored = actor.event.parties.filter(identity=party).first()
    if stored is None or not stored.line_up():
        messages.error(request, _("Someone has just changed or removed this. Check the page and try again."))
        return redirect(event_url(actor, "teams"))
    form, teams = bound(TeamForm, request, team=stored), teams_of(stored)

    def save(data: dict[str, Any]) -> str:
        details = form.details()
        changed = [form.cleaned_data[field] for field in form.changed_data if field.startswith("player_")]
        with reporting_places(request, actor):
            repeats = repeat_notices(actor.event, [(details.name, details.players)], form.players)
            revise_own(actor, stored, details)
        warn(request, repeats if changed else [])
        return event_url(actor, "teams")

    return form_page(
        request,
        form,
        save,
        "registration/party.html",
        event=actor.event,
        title=str(stored),
        heading=named(stored.line_up()),
        party=stored,
        teams=teams,
        has_played=any(map(has_played, teams)),
        cancel=event_url(actor, "teams"),
    )


@organisers
@require_POST
def admit(request: HttpRequest, actor: Actor, party: UUID) -> HttpResponse:
    with reporting_places(request, actor):
        sign_up.admit_team(actor, _party(actor, party))
    return redirect(event_url(actor, "teams"))


@organisers
@require_POST
def remove(request: HttpRequest, actor: Actor, party: UUID) -> HttpResponse:
    with reporting_places(request, actor):
        take_out(actor, _party(actor, party))
    return redirect(event_url(actor, "teams"))


@organisers
def new_link(request: HttpRequest, actor: Actor, party: UUID) -> HttpResponse:
    return link_page(request, actor, _party(actor, party))


@organisers
@require_POST
def volunteer(request: HttpRequest, actor: Actor) -> HttpResponse:
    """`choice` is a player's identity and a role, as in "<identity> stand-in". With no role, it is undone."""
    identity, _space, role = request.POST.get("choice", "").partition(" ")
    players = actor.event.players.filter(party__isnull=False)
    player = next((each for each in players if each.identity.hex == identity), None)
    if player is None or role not in ("", *Volunteer.values):
        raise changed_meanwhile()
    with reporting_places(request, actor):
        set_volunteer(actor, player, Volunteer(role) if role else None)
    if role == Volunteer.REFEREE:
        text = _("%(player)s is now a referee. Print their card from the Referees page.")
        messages.success(request, text % {"player": isolated(player)})
    return back(request)


def _party(actor: Actor, identity: UUID) -> Party:
    party = actor.event.parties.filter(identity=identity).first()
    if party is None:
        raise changed_meanwhile()
    return party
