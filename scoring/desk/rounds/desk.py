"""The desk, and the page of one round. Both take paper sheets."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from games.models import Hold, Round
from games.registration.attendance import attendance
from games.rounds import current_round
from scoring.closing import has_records
from scoring.desk.lookups import address, back, round_of
from scoring.desk.referee.disputes import disputes
from scoring.desk.rounds import notices
from scoring.desk.rounds.next_step import next_step
from scoring.desk.rounds.paper_pass import PaperPass
from scoring.models import Sheet
from scoring.qualification.proposals import flags
from scoring.reseating import misfits
from scoring.sheets import record_paper_sheets
from tournament.core.changes import Actor
from tournament.core.language import say
from tournament.core.refusal import Refusal
from tournament.events import announce
from tournament.web.access import organisers
from tournament.web.addresses import phones_can_reach, reachable_url
from tournament.web.live import live


def listed_rounds(actor: Actor) -> list[Round]:
    games = Q(tables__games__live=True)
    return list(
        actor.event.rounds.annotate(
            size=Count("tables", filter=games, distinct=True),
            sheets_in=Count("tables", filter=games & Q(tables__games__sheets__isnull=False), distinct=True),
        ).order_by("number")
    )


@organisers
@live
def desk(request: HttpRequest, actor: Actor) -> HttpResponse:
    event, rounds = actor.event, listed_rounds(actor)
    round = current_round(rounds) or rounds[-1]
    # The desk may have moved on to another round while someone typed.
    typed_for = next((each for each in rounds if str(each.number) == request.POST.get("round")), round)
    paper = PaperPass(typed_for, request.POST)
    if _saved(request, actor, paper):
        return redirect(request.path)
    stale, names = list(misfits(event)), notices.PairNames(event)
    return render(
        request,
        "desk/desk.html",
        _tables(actor, paper)
        | {
            "rounds": rounds,
            "step": next_step(actor, rounds, stale),
            "attendance": None if round.is_started else attendance(event, round),
            "misfits": [(m.round, names.of(m.unseated, ", "), names.of(m.gone, ", ")) for m in stale],
            "disputes": disputes(actor),
            "flags": list(flags(event)),
            "board_address": reachable_url(request, address(actor, "board")),
            "reachable": phones_can_reach(request),
        },
    )


@organisers
@live
def round_page(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    event, round = actor.event, round_of(actor, number)
    paper = PaperPass(round, request.POST)
    if _saved(request, actor, paper):
        return redirect(request.path)
    misfit = next((each for each in misfits(event) if each.round == round), None)
    context = {
        "warnings": notices.breach_warnings(event, round),
        "misfit": misfit,
        "repair": notices.repair_preview(event, round) if misfit else [],
    }
    return render(request, "desk/round.html", _tables(actor, paper) | context)


@organisers
@require_POST
def announcement(request: HttpRequest, actor: Actor) -> HttpResponse:
    announce(actor, "" if "clear" in request.POST else request.POST.get("text", "")[:200])
    return back(request)


def _tables(actor: Actor, paper: PaperPass) -> dict[str, Any]:
    lines = paper.lines()
    return {
        "event": actor.event,
        "round": paper.round,
        "paper": paper,
        "lines": lines,
        "awaited": sum(line.sheet is None or bool(line.score) for line in lines),
        "has_records": has_records(paper.round),
        "holds": Hold.choices,
        "staff": actor.event.staff.exclude(name=""),
        "typist": actor.staff,
    }


def _saved(request: HttpRequest, actor: Actor, paper: PaperPass) -> bool:
    if request.method != "POST":
        return False
    try:
        if paper.errors:
            raise Refusal("Nothing was saved: correct the marked scores.")
        if not paper.entries:
            raise Refusal("Type at least one score.")
        outcomes = record_paper_sheets(actor, paper.entries)
    except Refusal as refusal:
        messages.error(request, say(refusal))
        return False
    if saved := sum(isinstance(outcome, Sheet) for outcome in outcomes):
        messages.success(
            request, ngettext("%(count)s sheet saved.", "%(count)s sheets saved.", saved) % {"count": saved}
        )
    if any(not isinstance(outcome, Sheet) and outcome.outcome == "open" for outcome in outcomes):
        messages.warning(
            request, _("A table changed while you typed. Your entry was set aside: settle it on the desk.")
        )
    return True
