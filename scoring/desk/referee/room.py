"""A round's tables on a referee's phone. The page holds all that its script needs to go on offline."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.deals import may_see_deals
from games.models import Round, RoundState, Table
from games.registration.parties import stand_in_names
from games.rounds import current_round
from scoring.board.store import Cached, Store
from scoring.closing import awaited_sheets
from scoring.desk.lookups import address, round_of
from scoring.desk.referee.attention import attention, has_settled_entries
from scoring.desk.referee.forms import UnconfirmedExclusion, entry_form
from scoring.desk.referee.receipts import answer_queue, receipt_for, settled_receipts
from scoring.desk.referee.recorder import receive_recording
from scoring.desk.referee.table_list import table_list, table_row
from scoring.models import Ending, Offence, Penalty, Sanction
from scoring.penalties import RULEBOOK
from tournament.core.changes import Actor
from tournament.core.compiled import compiled_models
from tournament.core.refusal import Refusal
from tournament.models import Event
from tournament.tokens import new_token
from tournament.web.access import referees
from tournament.web.live import live

_COMMON = [
    offence for offence, sanctions in RULEBOOK.items() if sanctions and Sanction.EXCLUSION not in sanctions
]


class _Plan(NamedTuple):
    """What the page needs of the event, the same for all the staff and cached by revision."""

    drawn: list[Round]
    # By round number, the tables that await their sheet.
    awaited: dict[int, list[int]]
    has_duplicate: bool
    volunteers: list[str]


_plans: Store[_Plan] = Store(capacity=64)


@referees
@live
def tables(request: HttpRequest, actor: Actor, number: int | None = None) -> HttpResponse:
    return render(
        request, "referee/room.html", _room(actor, None if number is None else round_of(actor, number))
    )


@referees
def table(request: HttpRequest, actor: Actor, number: int, table: int) -> HttpResponse:
    """The page with one table open. It also takes the plain forms of a phone without JavaScript."""
    context: dict[str, Any] = {"typed": request.POST, "kind": request.POST.get("kind")}
    if request.method == "POST":
        try:
            outcome = entry_form(request.POST).save(actor)
        except UnconfirmedExclusion as question:
            return render(request, "referee/exclusion.html", {"question": question, **context})
        except Refusal as refusal:
            context["error"] = refusal
        else:
            receipt_for(outcome).flash(request)
            return redirect(
                request.path if isinstance(outcome, Penalty) else address(actor, "referee-tables")
            )
    round = round_of(actor, number)
    opened = table_row(actor, round, table)
    if opened is None:
        raise Http404
    context["typed"] = request.POST if request.method == "POST" else opened.values
    return render(request, "referee/room.html", context | _room(actor, round) | {"opened": opened})


@referees
def entries(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Receives the entries that `static/js/referee/outbox.js` sends."""
    if request.POST.get("kind") == "recording":
        return answer_queue(request, lambda: receive_recording(actor, request.POST))
    return answer_queue(request, lambda: receipt_for(entry_form(request.POST).save(actor)))


@compiled_models
def _rounds(event: int) -> QuerySet[Round]:
    is_drawn = Exists(Table.objects.filter(round=OuterRef("pk")))
    return Round.objects.filter(event=event).annotate(is_drawn=is_drawn)


def _plan(event: Event) -> _Plan:
    def load() -> Cached[_Plan]:
        rounds = _rounds(event.pk)
        for each in rounds:
            each.event = event
        drawn = [each for each in rounds if each.is_drawn]  # type: ignore[attr-defined]
        has_open_earlier = any(each.state == RoundState.PLAYING for each in drawn[:-1])
        plan = _Plan(
            drawn,
            awaited_sheets(event) if has_open_earlier else {},
            any(each.duplicate for each in rounds),
            stand_in_names(event),
        )
        return Cached(event.revision, plan, 1)

    return _plans.get(event.pk, event.revision, load).value


def _room(actor: Actor, asked: Round | None) -> dict[str, Any]:
    drawn, awaited, has_duplicate, volunteers = _plan(actor.event)
    current = current_round(drawn) or (drawn[-1] if drawn else None)
    round = asked or current
    # An earlier round's awaited tables are listed too, so that their sheets do not land in this one.
    earlier = [each for each in drawn if round and each.number < round.number and each.number in awaited]
    return {
        "event": actor.event,
        "actor": actor,
        "round": round,
        "drawn": [(each, _page_of(actor, each, current)) for each in drawn],
        "current": current,
        "source": _page_of(actor, round, current),
        "tables": table_list(actor, round) if round else "",
        "earlier": [(each, table_list(actor, each, awaited[each.number])) for each in earlier],
        "pads": [(each, _pad_key(actor, each)) for each in (*earlier, round) if each],
        "attention": attention(actor),
        "settled": settled_receipts(actor) if has_settled_entries(actor) else [],
        "sees_deals": may_see_deals(actor) and has_duplicate,
        "volunteers": volunteers,
        "key": new_token(),
        "endings": Ending.choices,
        "offences": [(offence, RULEBOOK[offence]) for offence in Offence],
        "common_offences": [(offence, RULEBOOK[offence][0]) for offence in _COMMON],
        "sanctions": Sanction.choices,
        "staff": list(actor.event.staff.exclude(name="").values_list("pk", "name"))
        if actor.organises
        else [],
    }


def _page_of(actor: Actor, round: Round | None, current: Round | None) -> str:
    """The current round's address moves on with the event."""
    if round is None or round == current:
        return address(actor, "referee-tables")
    return address(actor, "referee-round", round.number)


def _pad_key(actor: Actor, round: Round) -> tuple[object, ...]:
    """All that a round's blank forms depend on, besides the language and the staff."""
    event = actor.event
    rights = actor.organises, may_see_deals(actor)
    return event.slug, event.fifth_colour, round.number, round.variant, round.duplicate, rights
