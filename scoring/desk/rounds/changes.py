"""The pages that change the list of rounds, a round's state, or its draw."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import round_edits
from games.models import Hold
from scoring import reseating
from scoring.closing import reopen_round
from scoring.desk.lookups import action_form, address, back, game_of, round_of
from scoring.desk.rounds import forms
from scoring.desk.rounds.desk import listed_rounds
from scoring.replays import void_with_spare
from tournament.core.changes import Actor
from tournament.web.access import organisers
from tournament.web.form_pages import ReasonForm, bound, form_page


@organisers
def rounds(request: HttpRequest, actor: Actor) -> HttpResponse:
    listed = listed_rounds(actor)
    undrawn = actor.event.rounds.filter(tables=None).exists()
    return render(request, "desk/rounds.html", {"event": actor.event, "rounds": listed, "undrawn": undrawn})


@organisers
def round_format(request: HttpRequest, actor: Actor, number: int | None = None) -> HttpResponse:
    round = None if number is None else round_of(actor, number)
    form = bound(forms.FormatForm, request, initial=vars(round) if round else {})

    def save(data: dict[str, Any]) -> str:
        if round:
            round_edits.edit_round(actor, round, form.format())
        else:
            round_edits.add_round(actor, form.format())
        return address(actor, "rounds")

    title = _("Format of round %(round)s") % {"round": number} if round else _("Add a round")
    return form_page(request, form, save, event=actor.event, title=title, cancel=address(actor, "rounds"))


@organisers
@require_POST
def hold(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    if request.POST.get("hold") not in Hold.values:
        return HttpResponseBadRequest()
    round_edits.hold_scores(actor, round_of(actor, number), Hold(request.POST["hold"]))
    return back(request)


@organisers
@require_POST
def repair(request: HttpRequest, actor: Actor, number: int | None = None) -> HttpResponse:
    if number is None:
        changed = reseating.repair_coming_rounds(actor)
    else:
        changed = {number: reseating.repair_round(actor, round_of(actor, number))}
    for round, tables in changed.items():
        facts = {"round": round, "tables": ", ".join(map(str, tables)) or "–"}
        messages.success(request, _("Round %(round)s: repaired the draw at tables %(tables)s.") % facts)
    return back(request)


@organisers
def reopen(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    round = round_of(actor, number)
    return action_form(
        request,
        actor,
        bound(ReasonForm, request),
        lambda reason: reopen_round(actor, round, reason),
        address(actor, "round", number),
        title=_("Reopen round %(round)s") % {"round": number},
        intro=_("To correct a score you need not reopen the round: select the score."),
        submit=_("Reopen"),
    )


@organisers
def swap(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    round = round_of(actor, number)
    form = bound(forms.SwapForm, request, round=round)
    intro = _("Only at tables that have no sheet. In a round in play, both tables get a fresh clock.")
    seen = _("Do not move a pair that has begun the deal: void its game instead.")
    return action_form(
        request,
        actor,
        form,
        lambda one, other: reseating.swap_seats(actor, round, form.seats[one], form.seats[other]),
        address(actor, "round", number),
        title=_("Swap two pairs"),
        intro=f"{intro} {seen}" if round.duplicate and round.is_started else intro,
        submit=_("Swap"),
    )


@organisers
def new_table(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    round = round_of(actor, number)
    return action_form(
        request,
        actor,
        bound(forms.NewTableForm, request, round=round),
        lambda pair, other: reseating.add_table(actor, round, pair, other),
        address(actor, "round", number),
        title=_("Add a table"),
        intro=_("For pairs that have no seat. In a round in play, the table has its own clock."),
    )


@organisers
def assign(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    round = round_of(actor, number)
    form = bound(forms.AssignmentForm, request, round=round)
    return action_form(
        request,
        actor,
        form,
        lambda **data: round_edits.assign_referees(
            actor, round, {int(n): form.staff.get(pk) for n, pk in data.items()}
        ),
        address(actor, "round", number),
        title=_("Assign referees"),
        intro=_("Referees see their own tables first, and can still enter any other."),
    )


@organisers
def void(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    game = game_of(actor, key)

    def act(reason: str, leaving: int | None) -> None:
        if void_with_spare(actor, game, reason, leaving).spare_deal:
            messages.info(request, _("The replay uses a spare deal. Its diagram is on the Deals page."))

    return action_form(
        request,
        actor,
        bound(forms.VoidForm, request, game=game),
        act,
        address(actor, "round", game.round.number),
        title=_("Void the game at table %(table)s") % {"table": game.table.number},
        intro=_("The table plays again with a fresh clock. Only the replay counts, and the board marks it."),
        submit=_("Void and replay"),
        cancel_label=_("Keep the game"),
        danger=True,
    )
