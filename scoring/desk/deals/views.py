"""The organiser's deals, and their diagrams for the referees who may see them."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from games import dealing, deals
from games.hanabi.cards import Deck
from games.hanabi.deal_file import MAX_BYTES
from games.hanabi.stacking import stacking_order
from games.models import Deal, DealRole, Round
from scoring.desk.lookups import address, back, game_of, round_of
from tournament.core.changes import Actor
from tournament.web.access import organisers, referees
from tournament.web.form_pages import bound, form_page
from tournament.web.live import live
from tournament.web.uploads import uploaded_content


@dataclass(frozen=True)
class Listed:
    deal: Deal
    mark: str
    deck: Deck
    # The tables that replay on this spare.
    tables: list[int]


def deal_marked(actor: Actor, mark: str) -> Deal:
    known = Deal.objects.filter(round__event=actor.event).select_related("round")
    deal = next((deal for deal in known if deals.mark_of(actor.event, deal) == mark), None)
    if deal is None:
        raise Http404
    return deal


def _listed(actor: Actor, deal: Deal) -> Listed:
    tables = list(deal.games.filter(live=True).values_list("table__number", flat=True))
    return Listed(deal, deals.mark_of(actor.event, deal), deals.deck_of(deal), tables)


def _by_round(actor: Actor) -> list[tuple[Round, list[Listed]]]:
    rounds = actor.event.rounds.filter(duplicate=True)
    return [
        (round, [_listed(actor, deal) for deal in round.deals.order_by("role", "pk")]) for round in rounds
    ]


@organisers
def deal_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    rounds = _by_round(actor)
    missing = any(
        not round.is_started and dealing.next_role(round) == DealRole.MAIN for round, _deals in rounds
    )
    return render(request, "deals/list.html", {"event": actor.event, "rounds": rounds, "missing": missing})


@organisers
@require_POST
def generate(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    round = round_of(actor, number)
    dealing.generate_deal(actor, round, dealing.next_role(round), perfect="any" not in request.POST)
    return back(request)


class DealForm(forms.Form):
    pasted = forms.CharField(
        label=gettext_lazy("Card codes, or hanab.live JSON"),
        required=False,
        widget=forms.Textarea({"rows": 6}),
        help_text=gettext_lazy(
            "Four cards for each seat in turn, then the pile from the top: R1 K3 B5… K is black, R red, "
            "B blue, Y yellow, G green, M multicolour."
        ),
    )
    file = forms.FileField(label=gettext_lazy("Or a file"), required=False, allow_empty_file=True)


@organisers
def enter(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    round, page = round_of(actor, number), address(actor, "deals")

    def save(data: dict[str, Any]) -> str:
        dealing.enter_deal(actor, round, uploaded_content(request, MAX_BYTES) if any(data.values()) else b"")
        return page

    title = _("Enter a deal for round %(round)s") % {"round": number}
    return form_page(
        request,
        bound(DealForm, request),
        save,
        "deals/enter.html",
        event=actor.event,
        title=title,
        cancel=page,
    )


@organisers
@require_POST
def release(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    deals.release_deals(actor, round_of(actor, number), released="withhold" not in request.POST)
    return back(request)


@referees
@require_POST
def check_deck(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    stacked = deal_marked(actor, request.POST["deal"]) if "deal" in request.POST else None
    deals.check_deck(actor, game_of(actor, key), request.POST.get("checked") == "yes", stacked)
    return back(request)


@referees
def referee_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    if not deals.may_see_deals(actor):
        raise PermissionDenied
    return render(request, "deals/for_referees.html", {"event": actor.event, "rounds": _by_round(actor)})


def _opened(actor: Actor, mark: str) -> dict[str, Any]:
    if not deals.may_see_deals(actor):
        raise PermissionDenied
    deal = deal_marked(actor, mark)
    deals.note_opening(actor, deal)
    listed = _listed(actor, deal)
    return {
        "event": actor.event,
        "actor": actor,
        "listed": listed,
        "round": deal.round,
        "batches": stacking_order(listed.deck),
    }


@referees
def diagram(request: HttpRequest, actor: Actor, mark: str) -> HttpResponse:
    return render(request, "paper/diagram.html", _opened(actor, mark))


@referees
@live
def stacking(request: HttpRequest, actor: Actor, mark: str) -> HttpResponse:
    context = _opened(actor, mark)
    games = deals.games_on(context["listed"].deal).select_related("table")
    return render(request, "deals/stacking.html", context | {"games": games})
