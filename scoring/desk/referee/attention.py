"""What waits for a referee or an organiser: tables' calls, second signs, reported scores and disputes."""

from dataclasses import dataclass
from itertools import groupby

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from scoring.desk.lookups import back, game_of
from scoring.desk.referee.disputes import Details, Dispute, disputes, unsettled, with_details
from scoring.models import Conflict, Offence, Penalty, RefereeCall
from scoring.penalties import log_as_repeated, second_sign
from scoring.reporting.calls import take_call
from scoring.reporting.reports import accept_reports
from tournament.core.changes import Actor
from tournament.models import Event
from tournament.web.access import referees

# Each may list every table of its round, so the rest wait until these are settled.
_DISPUTES_AT_ONCE = 10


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


def attention(actor: Actor) -> _Attention:
    """The context of `referee/attention.html`."""
    event, shown = actor.event, disputes(actor, _DISPUTES_AT_ONCE)
    reports = event.conflicts.filter(outcome=Conflict.Outcome.CONFIRMED, game__live=True)
    return _Attention(
        list(event.referee_calls.filter(closed_at=None)),
        _second_signs(event),
        with_details(reports.order_by("round_number", "table_number", "pk")),
        shown,
        unsettled(actor).count() - len(shown) if len(shown) == _DISPUTES_AT_ONCE else 0,
    )


def _second_signs(event: Event) -> list[Penalty]:
    """Of the games that are still being played."""
    standing = event.penalties.filter(cancelled_at=None, game__live=True, game__sheets=None)
    signs = standing.filter(offence=Offence.SIGN).order_by().values("game").annotate(count=Count("pk"))
    penalties = standing.filter(game__in=signs.filter(count__gt=1).values("game"))
    ordered = penalties.select_related("game__table__round", "author").order_by("game_id", "at", "pk")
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
