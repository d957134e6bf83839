"""Run inside the server's `shell`: puts the final in a season of twelve regionals, and visits every route."""

import json
import re
from random import Random

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver

from games.deals import deals
from games.hanabi.generation import generate
from games.models import DealRole
from games.rounds.formats import Variant
from scoring.models import Recording
from scoring.qualification.finalists import confirm_finalist
from scoring.qualification.proposals import field_of
from tests.builders import client_of, game_at, make_event, make_referee, play
from tests.servers import eventually
from tests.world import record, route_patterns
from tournament.models import Event, User
from tournament.seasons.championships import create_championship
from tournament.tokens import new_token
from tournament.web.access import organiser_of

_REGIONALS = 12


def print_survey() -> None:
    """Prints, in JSON, an address for each route that has one, and the queries of those that are pages."""
    values, client = _play_season(), client_of(User.objects.get())
    routes = dict(route_patterns(get_resolver().url_patterns))
    # Round 4 is in play, and round 1 is closed and released. A regional's desk also checks its finalist.
    found = [_address(route, values | {"number": number}) for route in routes for number in (4, 1)]
    addresses = list(dict.fromkeys(filter(None, [*found, "/events/regional-1/desk/"])))
    queries = {address: _queries(client, address) for address in addresses if _is_page(client, address)}
    print(json.dumps({"addresses": addresses, "queries": queries}))


def _is_page(client: Client, address: str) -> bool:
    """Leaves out buttons, downloads and paper."""
    if "/paper/" in address.removesuffix("/paper/"):
        return False
    response = client.get(address)
    return response.status_code == 200 and response["Content-Type"].startswith("text/html")


def _queries(client: Client, address: str) -> int:
    Event.objects.filter(slug__in=["final", "regional-1"]).update(revision=new_token())
    with CaptureQueriesContext(connection) as queries:
        client.get(address)
    return len(queries)


def _play_season() -> dict[str, object]:
    """Gives the values of the routes' parameters."""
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
    record(final, game_at(final, 1, 1))
    deals.release_deals(final, event.rounds.get(number=1))
    # Until the server has computed the review, its page may cost one more query, to ask for it.
    eventually(lambda: Recording.objects.get().review)
    return {
        "slug": "final",
        "table": 1,
        "spare": 0,
        "subject": "standings",
        "kind": "xlsx",
        "guide_name": "regional",
        "key": game_at(final, 4, 1).key,
        "staff_id": make_referee(final).staff.pk,
        "mark": deals.mark_of(event, deal),
    }


def _address(route: str, values: dict[str, object]) -> str | None:
    if "championships/" in route:
        values = values | {"slug": "france"}
    elif "qualification" in route:
        values = values | {"slug": "regional-1"}
    try:
        return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values[found[1]]), route)
    except KeyError:
        return None
