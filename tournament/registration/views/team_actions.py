"""The form page for an action on one team that may take or free a place."""

from collections.abc import Callable
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from tournament.core.changes import Actor
from tournament.models import Team
from tournament.registration.views.reports import reporting_places
from tournament.web.shortcuts import action_form, event_url


def team_action_form(
    request: HttpRequest,
    actor: Actor,
    team: Team,
    form: BaseForm,
    action: Callable[..., object],
    **context: Any,
) -> HttpResponse:
    """Runs `action(actor, team, **fields)`, says who got a place, and returns to the list of teams."""

    def act(**fields: object) -> None:
        with reporting_places(request, actor):
            action(actor, team, **fields)

    return action_form(request, actor, form, act, event_url(actor, "teams"), team=team, **context)
