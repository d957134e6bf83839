"""Pages to print."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.formats import Variant
from games.models import Table
from games.seats import live_games
from scoring.board.seating import by_team
from scoring.desk.lookups import address, round_of
from scoring.models import Ending
from scoring.penalties import RULEBOOK
from scoring.results import organiser_results, public_results
from tournament.core.changes import Actor
from tournament.core.refusal import Refusal
from tournament.web.access import organisers
from tournament.web.addresses import reachable_url


@organisers
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    return render(
        request, "paper/index.html", {"event": actor.event, "drawn": actor.event.rounds.exclude(tables=None)}
    )


@organisers
def sheets(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    round = round_of(actor, number)
    games = [
        (game, reachable_url(request, address(actor, "referee-table", number, game.table.number)))
        for game in live_games(round)
    ]
    if not games:
        raise Refusal("Round %(round)s has not been drawn yet.", round=number)
    context = {
        "event": actor.event,
        "round": round,
        "games": games,
        "colours": Variant(round.variant).colours,
        "endings": Ending.labels,
        "rulebook": RULEBOOK.items(),
    }
    return render(request, "paper/sheets.html", context)


@organisers
def draw(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    """It goes on a wall, so it shows what the public may see."""
    round = public_results(actor.event).rounds[round_of(actor, number).number - 1]
    return render(
        request, "paper/draw.html", {"event": actor.event, "round": round, "places": by_team(round)}
    )


@organisers
def signs(request: HttpRequest, actor: Actor) -> HttpResponse:
    numbers = sorted(set(Table.objects.filter(round__event=actor.event).values_list("number", flat=True)))
    if not numbers:
        raise Refusal("Round %(round)s has not been drawn yet.", round=1)
    board = reachable_url(request, address(actor, "board"))
    return render(request, "paper/signs.html", {"event": actor.event, "numbers": numbers, "board": board})


@organisers
def standings(request: HttpRequest, actor: Actor) -> HttpResponse:
    return render(
        request, "paper/standings.html", {"event": actor.event, "results": public_results(actor.event)}
    )


@organisers
def diplomas(request: HttpRequest, actor: Actor) -> HttpResponse:
    """With held scores too, since they are printed before the podium."""
    results = organiser_results(actor.event)
    if results.provisional:
        raise Refusal("Diplomas can be printed once every round is closed.")
    rows = [
        row for row in results.standings if row.rank and any(cell.score is not None for cell in row.cells)
    ]
    return render(request, "paper/diplomas.html", {"event": actor.event, "rows": rows})
