"""The page "Play on a laptop", and the link that a laptop talks to."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from tournament.core.changes import Actor, change
from tournament.core.refusal import Refusal
from tournament.event_files.format import MOST_UPLOAD_BYTES
from tournament.lending import loans, updates
from tournament.lending.protocol import Answer, Question, in_every_language
from tournament.web.access import organisers, secret_link
from tournament.web.forms.handovers import hand_over, handed_over
from tournament.web.shortcuts import event_url


@organisers
def lending(request: HttpRequest, actor: Actor) -> HttpResponse:
    """A POST lends the event or renews its link. The GET that follows shows it, in that browser only."""
    if request.method == "POST":
        with change(actor, while_lent=True):
            return hand_over(request, loans.lend(actor))
    path, link = handed_over(request), ""
    if path and (loan := loans.loan_of_link(path.split("/")[-2])) and not loan.ended:
        link = settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
    return render(request, "lending/page.html", {"event": actor.event, "link": link})


@organisers
@require_POST
def take_back(request: HttpRequest, actor: Actor) -> HttpResponse:
    loans.take_back(actor)
    return redirect(event_url(actor, "desk"))


@csrf_exempt
@secret_link
def laptop_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Whoever opens the link in a browser is told where to paste it, and sees nothing of the event."""
    if request.method != "POST":
        return render(request, "lending/link_opened.html")
    try:
        answer = updates.answer(secret, _question(request), request.read(MOST_UPLOAD_BYTES + 1))
    except Refusal as refusal:
        answer = Answer(now=timezone.now(), refusal=in_every_language(refusal))
    return HttpResponse(answer.model_dump_json(), "application/json", status=409 if answer.refusal else 200)


def _question(request: HttpRequest) -> Question:
    try:
        return Question.model_validate(request.GET.dict())
    except ValidationError:
        raise Refusal("The site did not understand this laptop. Both need the same version.") from None
