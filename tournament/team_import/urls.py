from django.urls import path

from tournament.team_import.views import upload

urlpatterns = [
    path("events/<slug:slug>/desk/teams/import/", upload.import_page, name="import-teams"),
    path("events/<slug:slug>/desk/teams/template.<slug:kind>", upload.template, name="teams-template"),
    path("events/<slug:slug>/desk/files/<slug:subject>.<slug:kind>", upload.export, name="export"),
]
