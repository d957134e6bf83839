"""A round's tables on a referee's phone. The page holds all that its script needs to go on offline."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.deals import may_see_deals
from games.models import Round
from games.rounds import current_round
from scoring.desk.lookups import address, round_of
from scoring.desk.referee.disputes import disputes
from scoring.desk.referee.forms import UnconfirmedExclusion, entry_form
from scoring.desk.referee.table_list import table_list, table_states
from scoring.models import Conflict, Ending, Offence, Penalty, Sanction, Sheet
from scoring.penalties import RULEBOOK
from tournament.core.changes import Actor
from tournament.core.language import say
from tournament.core.refusal import Refusal
from tournament.tokens import new_token
from tournament.web.access import referees
from tournament.web.live import live

_COMMON = [
    offence for offence, sanctions in RULEBOOK.items() if sanctions and Sanction.EXCLUSION not in sanctions
]


@referees
@live
def tables(request: HttpRequest, actor: Actor, number: int | None = None) -> HttpResponse:
    return render(
        request, "referee/room.html", _room(actor, None if number is None else round_of(actor, number))
    )


@referees
def table(request: HttpRequest, actor: Actor, number: int, table: int) -> HttpResponse:
    """Also the whole form for a phone without JavaScript."""
    context: dict[str, Any] = {"typed": request.POST, "kind": request.POST.get("kind")}
    if request.method == "POST":
        try:
            outcome = entry_form(request.POST).save(actor)
        except UnconfirmedExclusion as question:
            return render(request, "referee/exclusion.html", {"question": question, **context})
        except Refusal as refusal:
            context["error"] = refusal
        else:
            messages.add_message(
                request, messages.SUCCESS if _counts(outcome) else messages.WARNING, _receipt(outcome)
            )
            return redirect(
                request.path if isinstance(outcome, Penalty) else address(actor, "referee-tables")
            )
    round = round_of(actor, number)
    opened = table_states(round, [min(table, 9999)])
    if not opened:
        raise Http404
    return render(request, "referee/room.html", context | _room(actor, round) | {"opened": opened[0]})


@referees
def entries(request: HttpRequest, actor: Actor) -> HttpResponse:
    """The queue's other end. GET renews the CSRF token; POST answers with the key, once it is stored."""
    if request.method != "POST":
        return JsonResponse({"token": get_token(request)})
    try:
        outcome = entry_form(request.POST).save(actor)
    except Refusal as refusal:
        return JsonResponse({"refusal": say(refusal)}, status=422)
    return JsonResponse(
        {"key": request.POST["key"], "counts": _counts(outcome), "message": _receipt(outcome)}
    )


def _counts(outcome: Sheet | Penalty | Conflict) -> bool:
    return not isinstance(outcome, Conflict) or outcome.outcome in (
        Conflict.Outcome.AGREED,
        Conflict.Outcome.ACCEPTED,
    )


def _receipt(outcome: Sheet | Penalty | Conflict) -> str:
    if isinstance(outcome, Sheet):
        return _("Table %(table)s: the score of %(score)s is saved.") % {
            "table": outcome.game.table.number,
            "score": outcome.score,
        }
    if isinstance(outcome, Penalty):
        facts = {"table": outcome.game.table.number, "sanction": outcome.get_sanction_display()}
        return _("Table %(table)s: the penalty is saved. %(sanction)s.") % facts
    if _counts(outcome):
        return _("Table %(table)s: this score was already saved.") % {"table": outcome.table_number}
    return _("Table %(table)s: your entry arrived, and was set aside. It does not count yet.") % {
        "table": outcome.table_number
    }


def _room(actor: Actor, asked: Round | None) -> dict[str, Any]:
    drawn = list(actor.event.rounds.exclude(tables=None))
    current = current_round(drawn) or (drawn[-1] if drawn else None)
    round = asked or current
    return {
        "event": actor.event,
        "actor": actor,
        "round": round,
        "drawn": drawn,
        "current": current,
        # The current round's page moves on with the event.
        "source": address(actor, "referee-round", round.number)
        if round and round != current
        else address(actor, "referee-tables"),
        "tables": table_list(actor, round) if round else "",
        "disputes": disputes(actor),
        "sees_deals": may_see_deals(actor),
        "key": new_token(),
        "endings": Ending.choices,
        "offences": [(offence, RULEBOOK[offence]) for offence in Offence],
        "common_offences": [(offence, RULEBOOK[offence][0]) for offence in _COMMON],
        "sanctions": Sanction.choices,
        "staff": list(actor.event.staff.exclude(name="").values_list("pk", "name"))
        if actor.organises
        else [],
    }
