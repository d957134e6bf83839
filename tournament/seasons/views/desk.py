"""The season's desk: each event's organiser, state and next step."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tournament.events.forms import NameForm
from tournament.models import Championship, User
from tournament.seasons.championships import rename_championship
from tournament.seasons.progress import season_progress
from tournament.seasons.steps import event_step, season_step
from tournament.web.access import championship_owner
from tournament.web.forms.pages import bound, form_page


@championship_owner
def championship_desk(request: HttpRequest, user: User, championship: Championship) -> HttpResponse:
    if request.method == "POST":
        return _rename(request, user, championship)
    season = season_progress(championship)
    finalists = [each for each in season.finalists if each.is_active]
    context = {
        "championship": championship,
        "step": season_step(season),
        "rows": [(row, event_step(season, row)) for row in season.events],
        "final": season.final,
        "finalists": len(finalists),
        "coming": sum(each.is_coming for each in finalists),
        "out_of_reach": [each.name for each in finalists if not each.contacts],
    }
    return render(request, "seasons/desk.html", context)


def _rename(request: HttpRequest, user: User, championship: Championship) -> HttpResponse:
    """For programs. People rename it in its settings."""

    def rename(data: dict[str, Any]) -> str:
        rename_championship(user, championship, data["name"])
        return request.path

    form = bound(NameForm, request, initial={"name": championship.name})
    return form_page(request, form, rename, title=_("Rename the championship"))
