"""One game's records: its sheet's versions, its penalties and its extra time."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.clock import MOST_EXTRA_MINUTES, set_extra_time
from games.seats import with_seats
from scoring.desk.lookups import address, back, game_of
from scoring.models import Conflict
from scoring.penalties import cancel_penalty
from scoring.sheets import restore_sheet
from tournament.core.changes import Actor
from tournament.web.access import referees
from tournament.web.form_pages import ReasonForm, bound, form_page


@referees
def history(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    game = game_of(actor, key)
    attempts = with_seats(game.table.games.order_by("-attempt")).prefetch_related(
        "sheets__author", "sheets__referee", "penalties__author", "penalties__team"
    )
    context = {
        "event": actor.event,
        "actor": actor,
        "game": game,
        "attempts": attempts,
        "minutes": game.extra_seconds // 60,
    }
    return render(request, "referee/history.html", context | {"most_minutes": MOST_EXTRA_MINUTES})


@referees
@require_POST
def extra_time(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    typed = request.POST.get("minutes", "").strip()
    set_extra_time(actor, game_of(actor, key), int(typed[:4]) if typed.isdecimal() else -1)
    return back(request)


@referees
def restore(request: HttpRequest, actor: Actor, key: str, version: int, latest: int) -> HttpResponse:
    sheet, page = get_object_or_404(game_of(actor, key).sheets, version=version), address(actor, "game", key)

    def act(data: dict[str, Any]) -> str:
        if isinstance(restore_sheet(actor, sheet, latest, data["reason"]), Conflict):
            messages.warning(request, _("The table or its round changed meanwhile, so this was set aside."))
        return page

    title = _("Restore the score of %(score)s") % {"score": sheet.score}
    return form_page(request, bound(ReasonForm, request), act, title=title, submit=title, cancel=page)


@referees
def cancel(request: HttpRequest, actor: Actor, key: str, penalty_id: int) -> HttpResponse:
    penalty = get_object_or_404(game_of(actor, key).penalties, pk=penalty_id)
    page = address(actor, "game", key)

    def act(data: dict[str, Any]) -> str:
        cancel_penalty(actor, penalty, data["reason"])
        return page

    title = _("Cancel the penalty")
    return form_page(
        request,
        bound(ReasonForm, request),
        act,
        title=title,
        intro=penalty.get_offence_display(),
        submit=title,
        cancel=page,
        cancel_label=_("Keep the penalty"),
    )
