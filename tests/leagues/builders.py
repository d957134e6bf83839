"""Builds a league's friendlies, and reads its table."""

import datetime

from scoring.leagues.table import league_table
from scoring.standings import public_results_by_event
from tests.builders import play
from tournament.events.events import EventDetails, create_event
from tournament.models import Championship
from tournament.teams.regulars import regulars_of
from tournament.teams.teams import TeamDetails, register_team


def make_league(owner):
    return Championship.objects.create(owner=owner, name="Les jeudis", slug="jeudis", kind="league")


def friendly(league, month, *line_ups, scores=(), user=None):
    """At /events/month-N/. A line-up is "Ana Bob Cid Dan", and `scores` has a list for each round."""
    details = EventDetails(f"Month {month}", "friendly", datetime.date(2055, month, 7), slug=f"month-{month}")
    actor = create_event(user or league.owner, details, league)
    for number, names in enumerate(line_ups, 1):
        register_team(actor, TeamDetails(f"Team {month}.{number}", names.split()))
    for number, tables in enumerate(scores, 1):
        play(actor, number, tables)
    return actor


def table_of(league):
    league.refresh_from_db()
    return league_table(league, public_results_by_event(league.events.all()).values())


def totals(league):
    return [(row.name, row.total) for row in table_of(league).rows]


def regulars_called(league, name):
    return [regular for regular in regulars_of(league) if regular.name == name]
