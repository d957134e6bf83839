"""The organiser's pages for teams."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.registration import line_ups, sign_up
from scoring.desk.lookups import action_form, address, back, team_of
from scoring.desk.teams import forms
from scoring.desk.teams.mail import tell_admitted
from tournament import teams
from tournament.championships import flagged_names
from tournament.core.changes import Actor
from tournament.core.names import name_key
from tournament.models import TeamStatus
from tournament.web.access import organisers
from tournament.web.addresses import reachable_url
from tournament.web.form_pages import ReasonForm, bound, form_page
from tournament.web.live import live


@organisers
@live
def team_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    listed, flagged = list(actor.event.teams.prefetch_related("pairs__players")), flagged_names(actor.event)
    active = [team for team in listed if team.status == TeamStatus.ACTIVE]
    rows = [
        (
            team,
            [
                (p, flagged[name_key(p.name)])
                for p in team.line_up()
                if flagged and name_key(p.name) in flagged
            ],
        )
        for team in listed
    ]
    counts = {"active": len(active), "present": sum(bool(team.checked_in_at) for team in active)}
    return render(request, "teams/list.html", {"event": actor.event, "rows": rows, **counts})


@organisers
def add(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = bound(forms.TeamForm, request)

    def register(data: dict[str, Any]) -> str:
        team = teams.register_team(actor, form.details())
        messages.success(request, _("Registered %(team)s.") % {"team": team})
        return address(actor, "team-add" if "another" in request.POST else "teams")

    return form_page(
        request,
        form,
        register,
        "teams/add.html",
        event=actor.event,
        title=_("Add a team"),
        cancel=address(actor, "teams"),
    )


@organisers
def edit(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = team_of(actor, number)
    form = bound(forms.TeamForm, request, team=team)

    def save(data: dict[str, Any]) -> str:
        line_ups.edit_team(actor, team_of(actor, number), form.details())
        return address(actor, "teams")

    return form_page(
        request,
        form,
        save,
        "teams/edit.html",
        event=actor.event,
        title=team.name,
        team=team,
        has_played=line_ups.has_played(team),
        cancel=address(actor, "teams"),
    )


@organisers
@require_POST
def check_in(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    teams.check_in(actor, team_of(actor, number), present=request.POST.get("present") != "no")
    return redirect(address(actor, "teams"))


@organisers
@require_POST
def no_shows(request: HttpRequest, actor: Actor) -> HttpResponse:
    named = request.POST.getlist("team")
    teams.mark_no_shows(actor, [team for team in actor.event.teams.all() if str(team.number) in named])
    return back(request)


@organisers
@require_POST
def admit(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = team_of(actor, number)
    sign_up.admit_team(actor, team)
    tell_admitted([team])
    return redirect(address(actor, "teams"))


@organisers
@require_POST
def remove(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    line_ups.remove_team(actor, team_of(actor, number))
    return redirect(address(actor, "teams"))


@organisers
@require_POST
def new_link(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = team_of(actor, number)
    link = reachable_url(request, reverse("team-link", args=[sign_up.issue_team_link(actor, team)]))
    return render(request, "teams/link.html", {"event": actor.event, "team": team, "link": link})


@organisers
def join(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = team_of(actor, number)
    return action_form(
        request,
        actor,
        bound(forms.JoinForm, request, team=team),
        lambda other, name: line_ups.join_teams(actor, team, other, name),
        address(actor, "teams"),
        title=_("Join %(team)s to another half-team") % {"team": team},
    )


@organisers
def split(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = team_of(actor, number)
    return action_form(
        request,
        actor,
        bound(forms.SplitForm, request),
        lambda name: line_ups.split_team(actor, team, name),
        address(actor, "teams"),
        title=_("Split %(team)s into two half-teams") % {"team": team},
    )


@organisers
def substitute(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = team_of(actor, number)
    form = bound(forms.SubstituteForm, request, team=team)

    def act(player: int, name: str, at_once: bool = False) -> None:
        (line_ups.substitute_at_once if at_once else teams.substitute)(actor, form.players[player], name)

    return action_form(
        request,
        actor,
        form,
        act,
        address(actor, "teams"),
        title=_("Substitute a player"),
        intro=_("From the next round on. Past sheets keep the names of those who played."),
    )


@organisers
def exclude(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = team_of(actor, number)
    title = _("Exclude %(team)s") % {"team": team}
    return action_form(
        request,
        actor,
        bound(ReasonForm, request),
        lambda reason: teams.exclude_team(actor, team, reason),
        address(actor, "teams"),
        title=title,
        intro=_("The team loses its rank, and its players are flagged throughout the championship."),
        submit=title,
        danger=True,
    )


@organisers
def reinstate(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = team_of(actor, number)
    form = bound(ReasonForm, request)
    form.fields["reason"].required = team.status == TeamStatus.EXCLUDED
    title = _("Reinstate %(team)s") % {"team": team}
    return action_form(
        request,
        actor,
        form,
        lambda reason: teams.reinstate_team(actor, team, reason),
        address(actor, "teams"),
        title=title,
        submit=title,
    )
