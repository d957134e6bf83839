"""The referees' page, their cards, and the link on a card."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.desk.lookups import back
from scoring.desk.setup.forms import NameForm
from tournament.core.changes import Actor
from tournament.models import Role, Staff
from tournament.referees import add_referee, allow_deals, card_holder, issue_cards
from tournament.web.access import organisers, secret_link, sign_in_referee
from tournament.web.addresses import phones_can_reach, reachable_url
from tournament.web.form_pages import Confirmation, bound, form_page


def referee_numbered(actor: Actor, staff_id: int) -> Staff:
    return get_object_or_404(actor.event.staff, pk=staff_id, role=Role.REFEREE)


@organisers
def referees(request: HttpRequest, actor: Actor) -> HttpResponse:
    def add(data: dict[str, Any]) -> HttpResponse:
        return _page(request, actor, NameForm(), _cards(request, actor, [add_referee(actor, data["name"])]))

    form = bound(NameForm, request)
    return form_page(request, form, add, "setup/referees.html", **_context(request, actor))


@organisers
@require_POST
def new_link(request: HttpRequest, actor: Actor, staff_id: int) -> HttpResponse:
    return _page(request, actor, NameForm(), _cards(request, actor, [referee_numbered(actor, staff_id)]))


@organisers
@require_POST
def print_cards(request: HttpRequest, actor: Actor, staff_id: int | None = None) -> HttpResponse:
    everyone = actor.event.staff.filter(role=Role.REFEREE, revoked_at=None).exclude(name="")
    cards = _cards(request, actor, [referee_numbered(actor, staff_id)] if staff_id else everyone)
    return render(request, "paper/cards.html", {"event": actor.event, "cards": cards})


@organisers
@require_POST
def deal_access(request: HttpRequest, actor: Actor, staff_id: int) -> HttpResponse:
    allow_deals(actor, referee_numbered(actor, staff_id), allowed=request.POST.get("allowed") == "yes")
    return back(request)


@secret_link
def referee_card(request: HttpRequest, secret: str) -> HttpResponse:
    referee = card_holder(secret)
    if referee is None:
        return render(request, "staff/dead_card.html", status=404)

    def enter(data: dict[str, Any]) -> str:
        sign_in_referee(request, referee)
        return reverse("referee-tables", args=[referee.event.slug])

    return form_page(
        request,
        bound(Confirmation, request),
        enter,
        title=_("Referee card of %(name)s") % {"name": referee},
        intro=referee.event.name,
        submit=_("Referee with this phone"),
    )


def _cards(request: HttpRequest, actor: Actor, referees: Iterable[Staff]) -> list[tuple[Staff, str]]:
    return [
        (referee, reachable_url(request, reverse("referee-card", args=[secret])))
        for referee, secret in issue_cards(actor, referees)
    ]


def _context(request: HttpRequest, actor: Actor) -> dict[str, Any]:
    return {
        "event": actor.event,
        "referees": actor.event.staff.filter(role=Role.REFEREE),
        "has_deals": actor.event.rounds.filter(duplicate=True).exists(),
        "reachable": phones_can_reach(request),
    }


def _page(request: HttpRequest, actor: Actor, form: NameForm, cards: list[tuple[Staff, str]]) -> HttpResponse:
    return render(request, "setup/referees.html", _context(request, actor) | {"form": form, "cards": cards})
