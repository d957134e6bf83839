"""The page "Make teams". `static/js/make-teams.js` moves people between its cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.core.changes import Actor
from tournament.core.language import say
from tournament.core.names import tidy
from tournament.core.refusal import Refusal
from tournament.models import Party, Player
from tournament.registration.parties import looking_parties
from tournament.registration.team_making import PlannedTeam, free_names, make_teams, propose_teams
from tournament.registration.views.reports import reporting_places
from tournament.web.access import organisers
from tournament.web.shortcuts import event_url


@dataclass(frozen=True)
class _Person:
    player: Player
    # The number that marks those who came together, and 0 for someone who came alone.
    friends: int


@dataclass(frozen=True)
class _Card:
    name: str
    # Four of them. An empty seat is None.
    seats: list[_Person | None]


@organisers
def make(request: HttpRequest, actor: Actor) -> HttpResponse:
    parties = looking_parties(actor.event)
    people = _people(parties)
    if request.method != "POST":
        planned = propose_teams(actor.event, parties)
        cards = [_card(team.name, [people[str(each.pk)] for each in team.players]) for team in planned]
        return _page(request, actor, people, cards)
    cards, complete = _sent(request.POST, people)
    try:
        if not complete:
            raise Refusal(
                "Nothing was saved: some of these people have just cancelled or been put in a team."
                " Check the teams, then confirm again."
            )
        _save(request, actor, cards)
    except Refusal as refusal:
        messages.error(request, say(refusal))
        return _page(request, actor, people, cards)
    return redirect(event_url(actor, "desk"))


def _people(parties: Sequence[Party]) -> dict[str, _Person]:
    """By the value that the form sends for them."""
    groups = [party.looking() for party in parties]
    together = (players for players in groups if len(players) > 1)
    marks = {player: mark for mark, players in enumerate(together, 1) for player in players}
    return {str(each.pk): _Person(each, marks.get(each, 0)) for players in groups for each in players}


def _card(name: str, people: Sequence[_Person | None]) -> _Card:
    return _Card(name, [*people, None, None, None, None][:4])


def _sent(data: QueryDict, people: dict[str, _Person]) -> tuple[list[_Card], bool]:
    """The cards as they were sent, four `seat` values to a `name`, and whether everyone is still free."""
    free, values = dict(people), data.getlist("seat")
    seats = [free.pop(value, None) for value in values]
    cards = [_card(name, seats[4 * n : 4 * n + 4]) for n, name in enumerate(data.getlist("name"))]
    complete = all(seat or not value for seat, value in zip(seats, values, strict=True))
    return [card for card in cards if any(card.seats)], complete


def _save(request: HttpRequest, actor: Actor, cards: Sequence[_Card]) -> None:
    if not cards:
        raise Refusal("Put two or four people in a team first.")
    for card in cards:
        if not tidy(card.name):
            players = [str(seat.player) for seat in card.seats if seat]
            raise Refusal("Give a name to the team of %(players)s.", players=players)
    planned = [PlannedTeam(card.name, [seat.player for seat in card.seats if seat]) for card in cards]
    with reporting_places(request, actor):
        count = len(make_teams(actor, planned))
        text = ngettext("%(count)s team made.", "%(count)s teams made.", count)
        messages.success(request, text % {"count": count})


def _page(request: HttpRequest, actor: Actor, people: dict[str, _Person], cards: list[_Card]) -> HttpResponse:
    event = actor.event
    if not people:
        messages.info(request, _("Nobody is looking for partners."))
        return redirect(event_url(actor, "teams"))
    seated = {seat for card in cards for seat in card.seats}
    # As many empty cards as there could be more teams. The page shows one at a time.
    spare = free_names(event, [card.name for card in cards])
    empty = [_card(next(spare), []) for _number in range(len(people) // 2 - len(cards))]
    context = {
        "event": event,
        "cards": cards + empty,
        "shown": len(cards),
        "left_out": [person for person in people.values() if person not in seated],
        "has_friends": any(person.friends for person in people.values()),
    }
    return render(request, "registration/make.html", context)
