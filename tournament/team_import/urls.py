from django.urls import path

from tournament.team_import.views import names_box, upload

urlpatterns = [
    path("events/<slug:slug>/desk/teams/import/", upload.import_page, name="import-teams"),
    path("events/<slug:slug>/desk/teams/names/", names_box.names, name="team-names"),
]
