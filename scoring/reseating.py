"""Changing a draw. Each change is all or nothing, and none loses a sheet or a penalty."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.clock import fresh_deadline
from games.draw import fresh_seating, tables_of_other_rounds
from games.formats import Seating
from games.models import Game, Round, RoundState, Seat
from games.seating import pairing
from games.seating.meetings import pairs_at, table_of
from games.seats import active_pairs, pair_in, retire, seat_games, seat_tables, seatings
from scoring.closing import has_records
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.refusal import Refusal
from tournament.models import Event

REDRAWN = EntryKind("round.redrawn", _("Redrew round %(round)s."))
SWAPPED = EntryKind("round.swapped", _("Round %(round)s: swapped two pairs between tables %(tables)s."))
TABLE_ADDED = EntryKind("round.table-added", _("Round %(round)s: added table %(table)s."))
REPAIRED = EntryKind("round.repaired", _("Round %(round)s: repaired the draw at tables %(tables)s."))

# By table number, who is to sit there. None clears the table.
Changes = Mapping[int, pairing.Table | None]


@dataclass(frozen=True)
class Misfit:
    """How a drawn round differs from the teams that take part now."""

    round: Round
    unseated: list[pairing.Pair]
    # Still at a table that can be reseated.
    gone: list[pairing.Pair]


def misfits(event: Event) -> Iterator[Misfit]:
    drawn, active = seatings(event), active_pairs(event)
    for round in event.rounds.filter(number__in=drawn).exclude(state=RoundState.CLOSED):
        tables, played, known = drawn[round.number], _fixed_tables(round), set(active)
        seated = {pair for table in tables.values() for pair in pairs_at(table)}
        waiting = [pair for n, table in tables.items() if n not in played for pair in pairs_at(table)]
        unseated = [pair for pair in _to_seat(round, active) if pair not in seated]
        misfit = Misfit(round, unseated, [pair for pair in waiting if pair not in known])
        if misfit.unseated or misfit.gone:
            yield misfit


def redraw_round(actor: Actor, round: Round) -> None:
    with change(actor, round) as log:
        if has_records(round):
            raise Refusal(
                "Round %(round)s has sheets or penalties, so it cannot be redrawn. Swap pairs instead.",
                round=round.number,
            )
        seed = secrets.randbits(32)
        seating = fresh_seating(actor.event, round, seed)
        referees = dict(round.tables.exclude(referee=None).values_list("number", "referee"))
        round.tables.all().delete()
        seat_tables(round, seating)
        for number, referee in referees.items():
            round.tables.filter(number=number).update(referee=referee)
        log(REDRAWN, round=round.number, seed=seed)


def swap_seats(actor: Actor, round: Round, one: Seat, other: Seat) -> None:
    with change(actor, round, one, other) as log:
        if one.game_id == other.game_id or not (one.live and other.live) or one.pair_id == other.pair_id:
            raise Refusal("Choose two pairs at two different tables.")
        tables = sorted(seat.game.table.number for seat in (one, other))
        _reseat(round, {a.game.table.number: _with(a, b) for a, b in ((one, other), (other, one))})
        log(SWAPPED, round=round.number, tables=tables)


def add_table(actor: Actor, round: Round, pair_id: int, other_id: int | None) -> None:
    """For late arrivals. With no second pair, stand-ins complete the table."""
    with change(actor, round) as log:
        seated = set(round.seats.filter(live=True).values_list("pair", flat=True))
        free = {pair.id: pair for pair in active_pairs(actor.event) if pair.id not in seated}
        if pair_id not in free or other_id == pair_id or (other_id and other_id not in free):
            raise Refusal("Choose two different pairs that have no seat in this round.")
        number = next(_free_numbers(round))
        _reseat(round, {number: (free[pair_id], free[other_id] if other_id else None)})
        log(TABLE_ADDED, round=round.number, table=number)


def plan_repair(event: Event, round: Round) -> Changes:
    """The same plan each time, so that what was previewed is what is done."""
    drawn = seatings(event)
    before, played = drawn.get(round.number, {}), _fixed_tables(round)
    after = pairing.repair(
        list(before.values()),
        _to_seat(round, active_pairs(event)),
        Seating(round.seating),
        tables_of_other_rounds(drawn, round),
        seed=round.pk,
        fixed={index for index, number in enumerate(before) if number in played},
    )
    free = _free_numbers(round)
    numbers = [*before, *(next(free) for _table in after[len(before) :])]
    return {n: table for n, table in zip(numbers, after, strict=True) if table != before.get(n)}


def repair_round(actor: Actor, round: Round) -> list[int]:
    """Returns the tables that changed."""
    with change(actor, round) as log:
        changes = plan_repair(actor.event, round)
        if changes:
            _reseat(round, changes)
            log(REPAIRED, round=round.number, tables=sorted(changes))
    return sorted(changes)


def repair_coming_rounds(actor: Actor) -> dict[int, list[int]]:
    """By round number, the tables that changed."""
    with change(actor):
        rounds = [misfit.round for misfit in misfits(actor.event) if not misfit.round.is_started]
        return {round.number: repair_round(actor, round) for round in rounds}


def _fixed_tables(round: Round) -> set[int]:
    """A replay stays put too: its players have seen the deal that the other tables play."""
    games = Game.objects.filter(Q(live=True, sheets__isnull=False) | ~Q(void_reason=""), table__round=round)
    return set(games.values_list("table__number", flat=True))


def _to_seat(round: Round, active: list[pairing.Pair]) -> list[pairing.Pair]:
    """A pair from a voided game has its replay, or was left out of it on purpose."""
    voided = set(round.seats.exclude(game__void_reason="").values_list("pair", flat=True))
    return [pair for pair in active if pair.id not in voided]


def _free_numbers(round: Round) -> Iterator[int]:
    taken = set(round.tables.values_list("number", flat=True))
    return (number for number in count(1) if number not in taken)


def _with(seat: Seat, newcomer: Seat) -> pairing.Table | None:
    """The seat's table once the newcomer has taken that seat."""
    pairs = [pair_in(newcomer if each == seat else each) for each in seat.game.seats.all()]
    return table_of(*pairs) if any(pairs) else None


def _reseat(round: Round, changes: Changes) -> None:
    """Every changed table gets a new game, so that an entry still on a phone cannot land on other players."""
    if round.is_closed:
        raise Refusal("Round %(round)s is closed. Reopen it first.", round=round.number)
    if played := sorted(_fixed_tables(round) & changes.keys()):
        raise Refusal(
            "These tables have a sheet or a replay, so they cannot be reseated: %(tables)s.", tables=played
        )
    earlier = {
        game.table.number: game
        for game in Game.objects.filter(table__round=round, table__number__in=changes, live=True)
    }
    for game in earlier.values():
        if game.penalties.exists():
            retire(game)
        else:
            Game.objects.filter(pk=game.pk).delete()
    seating = [(_next_game(round, n, earlier.get(n)), pairs) for n, pairs in changes.items() if pairs]
    seat_games(round, seating)
    round.tables.filter(games=None).delete()


def _next_game(round: Round, number: int, earlier: Game | None) -> Game:
    table = round.tables.get_or_create(number=number)[0]
    return table.games.create(
        attempt=table.games.count() + 1,
        own_deadline=fresh_deadline(round),
        spare_deal=earlier.spare_deal if earlier else None,
        deck_checked=bool(earlier and earlier.deck_checked and not round.is_started),
    )
