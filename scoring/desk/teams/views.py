"""The organiser's pages for teams."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.registration import contacts, line_ups, sign_up
from games.registration.amendments import revise_team
from games.registration.notices import repeat_notices
from games.registration.overview import registration_overview
from games.registration.parties import register_parties
from scoring.desk.lookups import action_form, address, back, team_of
from scoring.desk.teams import forms
from scoring.desk.teams.reports import reporting_places, warn
from tournament import teams
from tournament.championships import flagged_names
from tournament.core.changes import Actor, refuse_if_since
from tournament.core.names import name_key
from tournament.core.refusal import Refusal
from tournament.models import Party, Team, TeamStatus
from tournament.places import waiting_list
from tournament.web.access import organisers
from tournament.web.addresses import reachable_url
from tournament.web.form_pages import ReasonForm, bound, form_page
from tournament.web.handovers import hand_over, handed_over
from tournament.web.live import live


@organisers
@live
def team_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    event = actor.event
    listed, flagged = list(event.teams.prefetch_related("pairs__players")), flagged_names(event)
    active = [team for team in listed if team.status == TeamStatus.ACTIVE]
    parties = event.parties.filter(players__pair=None).distinct().prefetch_related("players")
    ranks = {line.who: rank for rank, line in enumerate(waiting_list(event), 1)}

    def flags(team: Team) -> list[tuple[object, str]]:
        players = team.line_up() if flagged else []
        return [(each, flagged[name_key(each.name)]) for each in players if name_key(each.name) in flagged]

    context = {
        "event": event,
        "rows": [(team, flags(team), ranks.get(team)) for team in listed],
        "parties": [(party, ranks.get(party)) for party in parties if party.without_team()],
        "registration": registration_overview(event),
        "active": len(active),
        "present": sum(bool(team.checked_in_at) for team in active),
    }
    return render(request, "teams/list.html", context)


@organisers
def add(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = bound(forms.TeamForm, request)

    def register(data: dict[str, Any]) -> str:
        details = form.details()
        with reporting_places(request, actor):
            repeats = repeat_notices(actor.event, [(details.name, details.players)])
            if len(details.players) in (2, 4):
                team = teams.register_team(actor, details)
                teams.check_in_on_the_day(actor.event, [team])
                messages.success(request, _("Registered %(team)s.") % {"team": team})
            else:
                [party] = register_parties(actor, [details])
                text = _("Registered, looking for partners: %(players)s.") % {"players": party}
                messages.success(request, text)
        warn(request, repeats)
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
        details = form.details()
        with reporting_places(request, actor):
            if any(field.startswith("player_") for field in form.changed_data):
                repeats = repeat_notices(actor.event, [(details.name, details.players)], form.players)
            else:
                repeats = []
            if revise_team(actor, team_of(actor, number), details) != team:
                messages.info(request, _("The team is broken up, and its players are looking for partners."))
        warn(request, repeats)
        return address(actor, "teams")

    joinable = line_ups.joinable_teams(actor.event)
    return form_page(
        request,
        form,
        save,
        "teams/edit.html",
        event=actor.event,
        title=team.name,
        team=team,
        has_played=line_ups.has_played(team),
        can_join=joinable.filter(pk=team.pk).exists() and joinable.count() > 1,
        own_players=contacts.own_players(team),
        parties=contacts.parties_in(team),
        cancel=address(actor, "teams"),
    )


def _listed_team(request: HttpRequest, actor: Actor, number: int) -> Team:
    """The list of teams is one form, so each button's address carries its team's identity."""
    team = team_of(actor, number)
    if request.GET.get("id", team.identity.hex) != team.identity.hex:
        raise Refusal("Someone has just changed or removed this. Check the page and try again.")
    return team


@organisers
@require_POST
def check_in(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = _listed_team(request, actor, number)
    with reporting_places(request, actor):
        if request.POST.get("present") == "yes":  # The tick was shown for a team that was taking part.
            refuse_if_since(actor, [teams.WITHDRAWN.code], team=team)
        teams.check_in(actor, team, present=request.POST.get("present") != "no")
    return redirect(address(actor, "teams"))


@organisers
@require_POST
def no_shows(request: HttpRequest, actor: Actor) -> HttpResponse:
    """A page names each team by its identity, and a program may name it by its number."""
    named = set(request.POST.getlist("team"))
    with reporting_places(request, actor):
        everyone = actor.event.teams.all()
        absent = [team for team in everyone if named & {str(team.identity), str(team.number)}]
        teams.mark_no_shows(actor, absent)
    return back(request)


@organisers
@require_POST
def admit(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = _listed_team(request, actor, number)
    with reporting_places(request, actor):
        sign_up.admit_team(actor, team)
    return redirect(address(actor, "teams"))


@organisers
@require_POST
def withdraw(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    with reporting_places(request, actor):
        teams.withdraw_team(actor, team_of(actor, number))
    return back(request)


@organisers
@require_POST
def remove(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    with reporting_places(request, actor):
        line_ups.remove_team(actor, team_of(actor, number))
    return redirect(address(actor, "teams"))


@organisers
def new_link(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    return link_page(request, actor, team_of(actor, number))


def link_page(request: HttpRequest, actor: Actor, who: Team | Party) -> HttpResponse:
    """A POST issues a new private link. The GET that follows shows it, in that browser only."""

    def show(secret: str) -> HttpResponse:
        if sign_up.holder_of_link(secret) != who:
            messages.warning(request, _("That link has since been replaced, and no longer works."))
            return redirect(address(actor, "teams"))
        link = reachable_url(request, reverse("team-link", args=[secret]))
        return render(request, "teams/link.html", {"event": actor.event, "holder": who, "link": link})

    if request.method == "POST":
        if isinstance(who, Team):
            return hand_over(request, sign_up.issue_team_link(actor, who), show)
        return hand_over(request, sign_up.issue_party_link(actor, who), show)
    if secret := handed_over(request):
        return show(secret)
    messages.info(request, _("A private link is shown only in the browser that asked for it."))
    return redirect(address(actor, "teams"))


@organisers
def join(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = team_of(actor, number)
    if request.method == "GET" and not line_ups.joinable_teams(actor.event).filter(pk=team.pk).exists():
        messages.error(request, _("Only two half-teams that are taking part can be joined."))
        return redirect(address(actor, "team-edit", number))

    def act(other: Team, name: str) -> None:
        with reporting_places(request, actor):
            line_ups.join_teams(actor, team, other, name)

    return action_form(
        request,
        actor,
        bound(forms.JoinForm, request, team=team),
        act,
        address(actor, "teams"),
        team=team,
        title=_("Join %(team)s to another half-team") % {"team": team},
        intro=_("Each pair keeps its own contact and private link."),
    )


@organisers
def split(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = team_of(actor, number)
    form, pair_b = bound(forms.SplitForm, request), team.line_up()[2:]
    party = contacts.whole_party(pair_b)
    if party and not actor.event.teams.filter(name_key=name_key(party.team_name)).exists():
        form.fields["name"].initial = party.team_name

    def act(name: str) -> None:
        with reporting_places(request, actor):
            line_ups.split_team(actor, team, name)

    return action_form(
        request,
        actor,
        form,
        act,
        address(actor, "teams"),
        team=team,
        title=_("Split %(team)s into two half-teams") % {"team": team},
        intro=_("Pair B: %(players)s.") % {"players": ", ".join(map(str, pair_b))} if pair_b else "",
    )


@organisers
def substitute(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = team_of(actor, number)
    form = bound(forms.SubstituteForm, request, team=team)

    def act(player: int, name: str, at_once: bool = False) -> None:
        leaving = form.players[player]
        line_up = [name, *(each.name for each in form.players.values() if each != leaving)]
        repeats = repeat_notices(actor.event, [(team.name, line_up)], form.players.values())
        (line_ups.substitute_at_once if at_once else teams.substitute)(actor, leaving, name)
        warn(request, repeats)

    return action_form(
        request,
        actor,
        form,
        act,
        address(actor, "teams"),
        team=team,
        title=_("Substitute a player"),
        intro=_("From the next round on. Past sheets keep the names of those who played."),
    )


@organisers
def exclude(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    team = team_of(actor, number)
    title = _("Exclude %(team)s") % {"team": team}

    def act(reason: str) -> None:
        with reporting_places(request, actor):
            teams.exclude_team(actor, team, reason)

    return action_form(
        request,
        actor,
        bound(ReasonForm, request),
        act,
        address(actor, "teams"),
        team=team,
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

    def act(reason: str) -> None:
        with reporting_places(request, actor):
            teams.reinstate_team(actor, team, reason)

    return action_form(
        request,
        actor,
        form,
        act,
        address(actor, "teams"),
        team=team,
        title=title,
        submit=title,
    )
