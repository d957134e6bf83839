from django.urls import include, path

from tournament.registration.views import (
    finalists,
    finding,
    line_ups,
    links,
    my_page,
    parties,
    sign_up,
    status,
    team_making,
    teams,
)

_teams = [
    path("", teams.team_list, name="teams"),
    path("add/", teams.add, name="team-add"),
    path("make/", team_making.make, name="make-teams"),
    path("volunteers/", parties.volunteer, name="volunteer"),
    path("parties/<uuid:party>/", parties.edit, name="party-edit"),
    path("parties/<uuid:party>/admit/", parties.admit, name="party-admit"),
    path("parties/<uuid:party>/remove/", parties.remove, name="party-remove"),
    path("parties/<uuid:party>/link/", parties.new_link, name="party-new-link"),
    path("coming/", finalists.links, name="finalist-links"),
    path("no-shows/", status.no_shows, name="no-shows"),
    path("approve/", status.approve, name="sign-ups-approve"),
    path("sign-up/", sign_up.terms, name="sign-up-settings"),
    path("<int:number>/", teams.edit, name="team-edit"),
    path("<int:number>/check-in/", status.check_in, name="check-in"),
    path("<int:number>/coming/", finalists.coming, name="team-coming"),
    path("<int:number>/admit/", status.admit, name="team-admit"),
    path("<int:number>/join/", line_ups.join, name="team-join"),
    path("<int:number>/split/", line_ups.split, name="team-split"),
    path("<int:number>/substitute/", line_ups.substitute, name="team-substitute"),
    path("<int:number>/withdraw/", status.withdraw, name="team-withdraw"),
    path("<int:number>/exclude/", status.exclude, name="team-exclude"),
    path("<int:number>/reinstate/", status.reinstate, name="team-reinstate"),
    path("<int:number>/remove/", teams.remove, name="team-remove"),
    path("<int:number>/link/", links.new_link, name="team-new-link"),
]

urlpatterns = [
    path("events/<slug:slug>/desk/teams/", include(_teams)),
    path("events/<slug:slug>/sign-up/", sign_up.public_form, name="sign-up"),
    path("links/team/<str:secret>/", sign_up.private_page, name="team-link"),
    path("links/teammate/<str:secret>/", my_page.reading_page, name="reading-link"),
    path("registrations/", finding.find, name="find-registrations"),
    path("links/registrations/<str:secret>/", finding.found, name="registrations-link"),
]
