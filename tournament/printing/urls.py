from django.urls import include, path

from tournament.printing import views

_paper = [
    path("", views.index, name="paper"),
    path("rounds/<int:number>/sheets/", views.sheets, name="print-sheets"),
    path("rounds/<int:number>/draw/", views.draw, name="print-draw"),
    path("signs/", views.signs, name="print-signs"),
    path("standings/", views.standings, name="print-standings"),
    path("diplomas/", views.diplomas, name="print-diplomas"),
]

urlpatterns = [
    path("events/<slug:slug>/desk/paper/", include(_paper)),
    path("events/<slug:slug>/teams/<int:number>/diploma/", views.team_diploma, name="team-diploma"),
]
