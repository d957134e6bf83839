"""What waits for a referee or an organiser: tables' calls, second signs, reported scores and disputes."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.contrib import messages
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from games.models import Seat
from scoring.board.store import Cached, Store
from scoring.desk.lookups import back, game_of
from scoring.desk.referee.disputes import Details, Dispute, disputes, unsettled, with_details
from scoring.desk.referee.receipts import SETTLED_OUTCOMES
from scoring.models import Conflict, Offence, Penalty, RefereeCall
from scoring.penalties import log_as_repeated, second_sign
from scoring.reporting.calls import take_call
from scoring.reporting.reports import accept_reports
from tournament.core.changes import Actor
from tournament.core.compiled import compiled, compiled_models
from tournament.models import Event
from tournament.web.access import referees

# Each may list every table of its round, so the rest wait until these are settled.
_DISPUTES_AT_ONCE = 5
_MOST_CACHED_EVENTS = 64
_WAITING = (Conflict.Outcome.OPEN, Conflict.Outcome.CONFIRMED)


@dataclass(frozen=True)
class _Shared:
    """What is the same for all the staff. Every phone asks after every sheet, so it is cached by revision."""

    calls: list[RefereeCall]
    second_signs: list[Penalty]
    reports: list[tuple[Conflict, Details]]
    # The ids of the staff who have an entry to settle, with None for the tables, and of those who had one.
    waiting: set[int | None]
    settled: set[int | None]


@dataclass(frozen=True)
class _Attention:
    calls: list[RefereeCall]
    second_signs: list[Penalty]
    reports: list[tuple[Conflict, Details]]
    disputes: list[Dispute]
    more_disputes: int

    @property
    def report_ids(self) -> str:
        return " ".join(str(report.pk) for report, _details in self.reports)


_cache: Store[_Shared] = Store(capacity=_MOST_CACHED_EVENTS)


def attention(actor: Actor) -> _Attention:
    """The context of `referee/attention.html`."""
    shared = _shared(actor.event)
    own = {None, actor.staff.pk if actor.staff else None}
    is_concerned = shared.waiting and (actor.organises or shared.waiting & own)
    waiting = unsettled(actor) if is_concerned else []
    shown, more = disputes(actor, waiting[:_DISPUTES_AT_ONCE]), len(waiting[_DISPUTES_AT_ONCE:])
    return _Attention(shared.calls, shared.second_signs, shared.reports, shown, more)


def has_settled_entries(actor: Actor) -> bool:
    return actor.staff is not None and actor.staff.pk in _shared(actor.event).settled


def _shared(event: Event) -> _Shared:
    return _cache.get(event.pk, event.revision, lambda: Cached(event.revision, _load(event), 1)).value


def _load(event: Event) -> _Shared:
    outcomes = _outcomes(event.pk)
    reports = []
    if any(outcome == Conflict.Outcome.CONFIRMED for _author, outcome in outcomes):
        confirmed = event.conflicts.filter(outcome=Conflict.Outcome.CONFIRMED, game__live=True)
        seats = Prefetch("game__seats", Seat.objects.select_related("pair__team"))
        confirmed = confirmed.select_related("game").prefetch_related(seats)
        reports = with_details(confirmed.order_by("round_number", "table_number", "pk"))
    return _Shared(
        _open_calls(event.pk),
        _second_signs(event),
        reports,
        {author for author, outcome in outcomes if outcome in _WAITING},
        {author for author, outcome in outcomes if outcome in SETTLED_OUTCOMES},
    )


@compiled
def _outcomes(event: int) -> QuerySet[Any, Any]:
    return Conflict.objects.filter(event=event).order_by().values_list("author", "outcome").distinct()


@compiled_models
def _open_calls(event: int) -> QuerySet[RefereeCall]:
    return RefereeCall.objects.filter(event=event, closed_at=None)


@compiled
def _games_with_signs(event: int) -> QuerySet[Any, Any]:
    return Penalty.objects.filter(event=event, cancelled_at=None, offence=Offence.SIGN).values_list("game")


def _second_signs(event: Event) -> list[Penalty]:
    """Of the games that are still being played."""
    signs = Counter(game for (game,) in _games_with_signs(event.pk))
    games = [game for game, count in signs.items() if count > 1]
    if not games:
        return []
    penalties = event.penalties.filter(cancelled_at=None, game__in=games, game__live=True, game__sheets=None)
    ordered = penalties.select_related("game__table__round").order_by("game_id", "at", "pk")
    return [sign for _game, own in groupby(ordered, lambda each: each.game_id) if (sign := second_sign(own))]


@referees
@require_POST
def take(request: HttpRequest, actor: Actor, call_id: int) -> HttpResponse:
    call = get_object_or_404(actor.event.referee_calls, pk=call_id)
    take_call(actor, call)
    messages.success(request, _("Table %(table)s is expecting you.") % {"table": call.table_number})
    return back(request)


@referees
@require_POST
def repeated(request: HttpRequest, actor: Actor, key: str, penalty_id: int) -> HttpResponse:
    log_as_repeated(actor, get_object_or_404(game_of(actor, key).penalties, pk=penalty_id))
    return back(request)


@referees
@require_POST
def accept(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Accepts the reports that the page showed, and none that came since."""
    ids = [
        int(text) for text in request.POST.get("report", "").split() if text.isdecimal() and len(text) < 10
    ]
    outcomes = [report.outcome for report in accept_reports(actor, ids)]
    if saved := outcomes.count(Conflict.Outcome.ACCEPTED):
        messages.success(
            request, ngettext("%(count)s sheet saved.", "%(count)s sheets saved.", saved) % {"count": saved}
        )
    if Conflict.Outcome.OPEN in outcomes:
        messages.warning(request, _("The table or its round changed meanwhile, so this was set aside."))
    if not outcomes:
        messages.info(request, _("This entry has already been settled."))
    return back(request)
