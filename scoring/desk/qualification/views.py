"""The page where a regional's finalist is settled."""

from itertools import islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from scoring.desk.lookups import back
from scoring.desk.qualification.forms import FinalistForm, TieForm
from scoring.models import TieMethod
from scoring.qualification import finalists
from scoring.qualification.proposals import doubt_about, field_of, qualification_of
from scoring.qualification.selection import RULEBOOK_DEPTH
from scoring.results import public_results
from tournament.championships import final_of, flagged_names
from tournament.core.changes import Actor
from tournament.core.names import name_key
from tournament.core.refusal import Refusal
from tournament.models import Phase
from tournament.web.access import organisers
from tournament.web.form_pages import bound, form_page


@organisers
def qualification(request: HttpRequest, actor: Actor) -> HttpResponse:
    event = actor.event
    if event.phase != Phase.REGIONAL:
        raise Refusal("Only a regional has a finalist to settle.")
    field, confirmed, flagged = field_of(event), qualification_of(event), flagged_names(event)
    form = (
        bound(TieForm, request, field=field)
        if field.proposal.tie
        else bound(FinalistForm, request, field=field)
    )

    def save(data: dict[str, Any]) -> str:
        if isinstance(form, TieForm):
            finalists.settle_tie(actor, form.order(), TieMethod(data["method"]))
        else:
            finalists.confirm_finalist(actor, data["name"], form.chosen(), data["reason"])
        return request.path

    depth = max(RULEBOOK_DEPTH, field.proposal.depth + len(field.proposal.tie))
    shown = [(field.ranks[number], team) for number, team in islice(field.teams.items(), depth)]
    players = [player for _rank, team in shown for player in team.line_up()]
    return form_page(
        request,
        form,
        save,
        "desk/qualification.html",
        event=event,
        results=public_results(event),
        shown=shown,
        flagged=[(p, flagged[name_key(p.name)]) for p in players if name_key(p.name) in flagged],
        tie=[field.teams[number] for number in field.proposal.tie],
        proposal=field.proposal,
        confirmed=confirmed,
        doubt=confirmed and doubt_about(confirmed, field),
        final=final_of(event),
        can_enter=confirmed and finalists.can_enter(confirmed),
    )


@organisers
@require_POST
def travel(request: HttpRequest, actor: Actor) -> HttpResponse:
    known = {str(pk): pk for pk in actor.event.players.values_list("pk", flat=True)}
    shown, staying = (
        [known[pk] for pk in request.POST.getlist(name) if pk in known] for name in ("shown", "staying")
    )
    finalists.mark_who_cannot_travel(actor, shown, staying)
    return back(request)
