from django.urls import include, path

from scoring.desk.teams import parties, sign_up, team_making, views

_teams = [
    path("", views.team_list, name="teams"),
    path("add/", views.add, name="team-add"),
    path("names/", parties.names, name="team-names"),
    path("make/", team_making.make, name="make-teams"),
    path("volunteers/", parties.volunteer, name="volunteer"),
    path("parties/<uuid:party>/", parties.edit, name="party-edit"),
    path("parties/<uuid:party>/admit/", parties.admit, name="party-admit"),
    path("parties/<uuid:party>/remove/", parties.remove, name="party-remove"),
    path("parties/<uuid:party>/link/", parties.new_link, name="party-new-link"),
    path("no-shows/", views.no_shows, name="no-shows"),
    path("sign-up/", sign_up.terms, name="sign-up-settings"),
    path("<int:number>/", views.edit, name="team-edit"),
    path("<int:number>/check-in/", views.check_in, name="check-in"),
    path("<int:number>/admit/", views.admit, name="team-admit"),
    path("<int:number>/join/", views.join, name="team-join"),
    path("<int:number>/split/", views.split, name="team-split"),
    path("<int:number>/substitute/", views.substitute, name="team-substitute"),
    path("<int:number>/withdraw/", views.withdraw, name="team-withdraw"),
    path("<int:number>/exclude/", views.exclude, name="team-exclude"),
    path("<int:number>/reinstate/", views.reinstate, name="team-reinstate"),
    path("<int:number>/remove/", views.remove, name="team-remove"),
    path("<int:number>/link/", views.new_link, name="team-new-link"),
]

urlpatterns = [
    path("events/<slug:slug>/desk/teams/", include(_teams)),
    path("events/<slug:slug>/sign-up/", sign_up.public_form, name="sign-up"),
    path("links/team/<str:secret>/", sign_up.private_page, name="team-link"),
]
