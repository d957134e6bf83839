"""A league's public table by player, derived from its friendlies' public results."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from games.models import Seat
from scoring.leagues.ranking import mean_score, rank_players
from scoring.results import Results
from tournament.core.names import name_key
from tournament.models import Championship, EventStatus, Phase, TeamStatus
from tournament.regulars import Regular, regulars_of


class Friendly(NamedTuple):
    date: datetime.date
    # Both are None for an unlisted friendly, which counts all the same.
    slug: str | None
    name: str | None
    provisional: bool


class LeagueResult(NamedTuple):
    # None for a friendly that the player missed.
    score: Fraction | None
    counts: bool


class LeagueRow(NamedTuple):
    rank: int
    shared: bool
    # None where one of their friendlies hides names, and "" once erased.
    name: str | None
    total: Fraction
    # One for each friendly of the table.
    results: tuple[LeagueResult, ...]

    @property
    def played(self) -> int:
        return sum(result.score is not None for result in self.results)


@dataclass(frozen=True, slots=True)
class LeagueTable:
    # Those that have a score, in date order.
    friendlies: tuple[Friendly, ...]
    rows: tuple[LeagueRow, ...]
    # How many results a total adds. None means all.
    counted_results: int | None

    @property
    def provisional(self) -> bool:
        return any(friendly.provisional for friendly in self.friendlies)


def league_table(league: Championship, events: Iterable[Results]) -> LeagueTable:
    """Builds a league's table by player.

    `events` are the public results of all the league's events, so held scores are already out.

    It makes two queries. Whatever changes their answers renews an event's revision.
    """
    friendlies = sorted(filter(_counts, events), key=lambda each: (each.event.date, each.event.pk))
    means = {each.event.pk: _team_means(each) for each in friendlies}
    seats = Seat.objects.filter(round__event__in=means, live=True, pair__isnull=False)
    seated = {pk for pair in seats.values_list("first_player", "second_player") for pk in pair}
    everyone = [(regular, _results(regular, means, seated)) for regular in regulars_of(league)]
    players = [(regular, row) for regular, row in everyone if any(score is not None for score in row)]
    # Level players follow their names. A hidden one goes last, where its place tells nothing of it.
    players.sort(key=lambda each: (True, "") if each[0].is_hidden else (False, name_key(each[0].name)))
    rows = []
    for place in rank_players([row for _regular, row in players], league.counted_results):
        regular, scores = players[place.index]
        results = tuple(LeagueResult(score, n in place.counted) for n, score in enumerate(scores))
        name = None if regular.is_hidden else regular.name
        rows.append(LeagueRow(place.rank, place.shared, name, place.total, results))
    return LeagueTable(tuple(map(_friendly, friendlies)), tuple(rows), league.counted_results or None)


def _counts(results: Results) -> bool:
    event = results.event
    return event.phase == Phase.FRIENDLY and event.status != EventStatus.CANCELLED and results.has_scores


def _team_means(results: Results) -> dict[int, Fraction]:
    """Each team's mean round score, by team number.

    An excluded team has no rank in its friendly, and brings its players nothing.
    """
    ranked = [row for row in results.standings if row.team.status != TeamStatus.EXCLUDED]
    return {row.team.number: mean for row in ranked if (mean := mean_score(row.scores)) is not None}


def _results(
    regular: Regular, means: dict[int, dict[int, Fraction]], seated: set[int]
) -> list[Fraction | None]:
    """A regular's result in each friendly.

    Someone who played in two teams of one friendly takes the better result.
    """
    best: dict[int, Fraction] = {}
    for row in regular.appearances:
        if row.player in seated and (mean := means.get(row.event, {}).get(row.team)) is not None:
            best[row.event] = max(mean, best.get(row.event, mean))
    return [best.get(event) for event in means]


def _friendly(results: Results) -> Friendly:
    event = results.event
    slug, name = (None, None) if event.unlisted else (event.slug, event.name)
    return Friendly(event.date, slug, name, results.provisional)
