"""From an address to a row of the actor's own event, and back to a page."""

from collections.abc import Callable
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from games.models import Game, Round
from games.seats import with_seats
from tournament.core.changes import Actor
from tournament.models import Team
from tournament.web.access import View, organisers, way_back
from tournament.web.form_pages import form_page


def round_of(actor: Actor, number: int) -> Round:
    return get_object_or_404(actor.event.rounds, number=number)


def team_of(actor: Actor, number: int) -> Team:
    return get_object_or_404(actor.event.teams, number=number)


def game_of(actor: Actor, key: str) -> Game:
    return get_object_or_404(with_seats(Game.objects.filter(table__round__event=actor.event)), key=key)


def address(actor: Actor, route: str, *path: object) -> str:
    return reverse(route, args=[actor.event.slug, *path])


def back(request: HttpRequest) -> HttpResponse:
    return redirect(way_back(request))


def button(act: Callable[..., object], look_up: Callable[..., object] | None = None) -> View:
    """The view of an organiser's button that runs one action, on the row that its address names."""

    @organisers
    @require_POST
    def view(request: HttpRequest, actor: Actor, **path: object) -> HttpResponse:
        act(actor, *([look_up(actor, **path)] if look_up else []))
        return back(request)

    return view


def action_form(
    request: HttpRequest,
    actor: Actor,
    form: BaseForm,
    act: Callable[..., object],
    then: str,
    **context: object,
) -> HttpResponse:
    """A desk page whose one form runs one action, with its fields as keywords, and `then` leads to a page."""

    def save(data: dict[str, Any]) -> str:
        act(**data)
        return then

    return form_page(
        request, form, save, "form_page.html", **{"event": actor.event, "cancel": then} | context
    )


def download(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
