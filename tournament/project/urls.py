from django.urls import include, path

from tournament.project.health import health
from tournament.web import outages
from tournament.web.access import anyone
from tournament.web.pictures import picture

urlpatterns = [
    # First, because polls are most of the traffic.
    path("", include("scoring.board.urls")),
    path("", include("scoring.desk.referee.urls")),
    path("", include("scoring.api.urls")),
    path("", include("scoring.desk.rounds.urls")),
    path("", include("scoring.desk.teams.urls")),
    path("", include("scoring.desk.deals.urls")),
    path("", include("scoring.desk.qualification.urls")),
    path("", include("scoring.desk.paper.urls")),
    path("", include("scoring.desk.publishing.urls")),
    path("", include("scoring.desk.leagues.urls")),
    path("", include("scoring.desk.files.urls")),
    path("", include("scoring.desk.spreadsheets.urls")),
    path("", include("scoring.desk.setup.urls")),
    path("", include("tournament.accounts.urls")),
    path("", include("tournament.help.urls")),
    path("pictures/<slug:digest>.png", picture, name="picture"),
    path("", include("tournament.project.launcher.urls")),
    path("health/", anyone(health), name="health"),
]

handler400 = outages.bad_request
handler500 = outages.server_error
