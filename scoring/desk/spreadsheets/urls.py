from django.urls import path

from scoring.desk.spreadsheets import views

urlpatterns = [
    path("events/<slug:slug>/desk/teams/import/", views.import_page, name="import-teams"),
    path("events/<slug:slug>/desk/teams/template.<slug:kind>", views.template, name="teams-template"),
    path("events/<slug:slug>/desk/files/<slug:subject>.<slug:kind>", views.export, name="export"),
]
