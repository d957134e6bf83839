"""The season's desk: each event's organiser, state and next step."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournament.models import Championship, User
from tournament.seasons.progress import season_progress
from tournament.seasons.steps import event_step, season_step
from tournament.web.access import championship_owner


@championship_owner
def championship_desk(request: HttpRequest, user: User, championship: Championship) -> HttpResponse:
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
