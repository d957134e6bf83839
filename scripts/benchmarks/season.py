"""Run inside the server's `shell`: puts the final in a season of twelve regionals, and lists every route."""

import json
import re
from random import Random

from django.urls import get_resolver

from games import deals
from games.formats import Variant
from games.hanabi.generation import generate
from games.models import DealRole
from scoring.qualification.finalists import confirm_finalist
from scoring.qualification.proposals import field_of
from tests.builders import game_at, make_event, make_referee, play
from tests.world import route_patterns
from tournament.championships import create_championship
from tournament.models import Event, User
from tournament.web.access import organiser_of

_REGIONALS = 12


def print_addresses() -> None:
    """Prints a JSON object: for each route an address, or null if this season has nothing for it to show."""
    user, event = User.objects.get(), Event.objects.get()
    event.championship = create_championship(user, "France")
    event.save()
    final = organiser_of(user, event)
    for n in range(_REGIONALS):
        # The one whose qualification page is measured is as large as the final.
        teams = [f"Club {n}-{each}" for each in range(event.teams.count() if n == 1 else 8)]
        regional = make_event(user, full=teams, slug=f"regional-{n}", championship=event.championship)
        scores = [25, *(24 - place % 11 for place in range(len(teams) - 1))]
        for number in (1, 2, 3):
            play(regional, number, scores)
        confirm_finalist(regional, teams[0], field_of(regional.event).proposal.players)
    for round in event.rounds.filter(duplicate=True):
        deck, par = generate(Variant(round.variant), Random(round.number))
        deal = deals.add_deal(final, round, DealRole.MAIN, deck, par)
    values = {
        "slug": "final",
        "number": 4,
        "table": 1,
        "key": game_at(final, 4, 1).key,
        "staff_id": make_referee(final).staff.pk,
        "mark": deals.mark_of(event, deal),
    }
    routes = dict(route_patterns(get_resolver().url_patterns))
    print(json.dumps({route: _address(route, values) for route in routes}))


def _address(route: str, values: dict[str, object]) -> str | None:
    if "championships/" in route:
        values = values | {"slug": "france"}
    elif "qualification" in route:
        values = values | {"slug": "regional-1"}
    try:
        return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values[found[1]]), route)
    except KeyError:
        return None
