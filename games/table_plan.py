"""A round's tables and who sits there, as plain tuples, for the pages that list them all.

`games.seats.live_games` gives the same as model instances, which cost ten times as much to load.
"""

from collections import defaultdict
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.utils.translation import gettext

from games.models import Game, Round, Seat
from games.models.tables import game_deadline
from tournament.models import Player


class Side(NamedTuple):
    # None and "" for stand-ins.
    pair: int | None
    team: str
    # Who sat here, or before play, who will. An erased name is empty.
    players: tuple[str, ...]

    @property
    def team_name(self) -> str:
        return self.team or gettext("Stand-ins")

    @property
    def player_names(self) -> list[str]:
        return [name or gettext("(name erased)") for name in self.players]


class SeatedTable(NamedTuple):
    number: int
    game: int
    key: str
    referee: int | None
    deck_checked: bool
    is_replay: bool
    # Set only for a table that does not follow the round's clock.
    own_deadline: datetime | None
    sides: tuple[Side, ...]

    @property
    def title(self) -> str:
        return " + ".join(dict.fromkeys(side.team_name for side in self.sides))

    @property
    def stand_ins(self) -> Side | None:
        return next((side for side in self.sides if side.pair is None), None)


def table_plan(round: Round) -> list[SeatedTable]:
    """The round's live games, by table number."""
    games = list(
        Game.objects.filter(table__round=round)
        .order_by("table__number", "attempt")
        .values_list(
            *("table__number", "pk", "key", "table__referee", "deck_checked"),
            *("own_deadline", "extra_seconds", "live", "void_reason"),
        )
    )
    sides, voided, tables = _sides(round) if games else {}, set(), []
    for number, pk, key, referee, checked, own, extra, live, void_reason in games:
        if void_reason:
            voided.add(number)
        if live and pk in sides:  # A game may be reseated between the two queries.
            deadline = game_deadline(round.deadline, own, extra) if own or extra else None
            tables.append(
                SeatedTable(number, pk, key, referee, checked, number in voided, deadline, sides[pk])
            )
    return tables


def _sides(round: Round) -> dict[int, tuple[Side, ...]]:
    seats = list(
        Seat.objects.filter(round=round, live=True)
        .order_by("game_id", "side")
        .values_list("game", "pair", "pair__team__name", "first_player__name", "second_player__name")
    )
    unrecorded = any(pair and first is None for _game, pair, _team, first, _second in seats)
    line_ups = _line_ups(round) if unrecorded else {}

    def side(pair: int | None, team: str | None, *recorded: str | None) -> Side:
        players = [name for name in recorded if name is not None] or line_ups.get(pair, ())
        return Side(pair, team or "", tuple(players))

    return {game: tuple(side(*seat[1:]) for seat in own) for game, own in groupby(seats, itemgetter(0))}


def _line_ups(round: Round) -> dict[int | None, list[str]]:
    players = Player.objects.filter(event=round.event_id, pair__isnull=False, replaced=False)
    line_ups: dict[int | None, list[str]] = defaultdict(list)
    for pair, name in players.order_by("position").values_list("pair", "name"):
        line_ups[pair].append(name)
    return line_ups
