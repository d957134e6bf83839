from django.urls import include, path

from tournament.seasons.views import desk, letters, settings

_desk = [
    path("", desk.championship_desk, name="championship-desk"),
    path("new/", settings.new_championship_event, name="championship-event-new"),
    path("settings/", settings.edit, name="championship-settings"),
    path("write/", letters.write_to_season, name="championship-write"),
]

urlpatterns = [
    path("new/championship/", settings.new_championship, name="championship-new"),
    path("new/league/", settings.new_league, name="league-new"),
    path("championships/<slug:slug>/desk/", include(_desk)),
    path("events/<slug:slug>/desk/teams/write/", letters.write_to_teams, name="write-to-teams"),
]
