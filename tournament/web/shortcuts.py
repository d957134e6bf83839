"""What staff views share: finding a team, an event's URLs, buttons, small forms and downloads."""

from collections.abc import Callable
from typing import Any

from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from tournament.core.changes import Actor, refuse_if_since
from tournament.core.submissions import StaleForm, seen
from tournament.models import Team
from tournament.web.access import View, organisers, way_back
from tournament.web.forms.pages import form_page

_MARK = "99999"


def team_of(actor: Actor, number: int) -> Team:
    team = actor.event.teams.filter(number=number).first()
    require_as_seen(
        actor, f"team {number}", team.identity.hex if team else None, "team.removed", "team.joined"
    )
    if team is None:
        raise Http404
    return team


def require_as_seen(actor: Actor, name: str, lasting_id: str | None, *causes: str) -> None:
    """Numbers move when a round is removed or the event replaced, so a form also says what it showed."""
    if seen().ids.get(name, lasting_id) != lasting_id:
        refuse_if_since(actor, [*causes, "event.replaced"], StaleForm)
        raise StaleForm(
            gettext_noop("Someone has just changed or removed this. Check the page and try again.")
        )


def event_url(actor: Actor, route: str, *path: object) -> str:
    return reverse(route, args=[actor.event.slug, *path])


def event_urls(actor: Actor, route: str) -> Callable[[object], str]:
    """`event_url` for a long list: reverses the route once. Its last value is a number or a game's key."""
    before, _mark, after = event_url(actor, route, _MARK).rpartition(_MARK)
    return lambda value: f"{before}{value}{after}"


def back(request: HttpRequest) -> HttpResponse:
    return redirect(way_back(request))


def button(act: Callable[..., object], look_up: Callable[..., object] | None = None) -> View:
    """The view of an organiser's button that runs one action, on the row that its URL names."""

    @organisers
    @require_POST
    def view(request: HttpRequest, actor: Actor, **path: object) -> HttpResponse:
        act(actor, *([look_up(actor, **path)] if look_up else []))
        return back(request)

    return view


def action_form(
    request: HttpRequest,
    actor: Actor,
    form: BaseForm,
    act: Callable[..., object],
    then: str,
    template: str = "form_page.html",
    **context: object,
) -> HttpResponse:
    """A desk page whose one form runs one action, with its fields as keywords, and `then` leads to a page."""

    def save(data: dict[str, Any]) -> str:
        act(**data)
        return then

    return form_page(request, form, save, template, **{"event": actor.event, "cancel": then} | context)


def download(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
