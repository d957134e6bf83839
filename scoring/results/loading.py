"""Loads an event's results from the database, in a fixed number of queries."""

from collections import defaultdict
from itertools import groupby

from games.formats import Seating, Variant
from games.models import Game, Rest, Round, RoundState, Seat, game_deadline
from scoring.models import QualifiedPlayer, Sheet
from scoring.results.shapes import (
    EventResult,
    Qualifier,
    Results,
    RoundResult,
    SeatResult,
    Standing,
    TableResult,
    TeamResult,
    TieOutcome,
)
from scoring.results.standings import standings
from tournament.core.reading import one_moment
from tournament.models import Event, Phase, TeamStatus

_STAND_INS = SeatResult(None, "", ())


def public_results(event: Event) -> Results:
    """The results without held scores or hidden names. Every public page and API response reads only this."""
    return _load(event.pk, public=True)


def organiser_results(event: Event) -> Results:
    """The results with nothing held or hidden."""
    return _load(event.pk, public=False)


def _load(event_id: int, *, public: bool) -> Results:
    with one_moment():
        event = Event.objects.select_related("championship").get(pk=event_id)
        roster = _Roster(event, public=public)
        rounds = _rounds(event, roster, public=public)
        ranked = standings(list(roster.teams.values()), rounds)
        provisional = not rounds or any(round.state != RoundState.CLOSED or round.held for round in rounds)
        is_regional = event.phase == Phase.REGIONAL
        ranked, tie_outcomes = (ranked, ()) if provisional else _settle_ties(event, ranked)
        return Results(
            event=_describe(event),
            rounds=rounds,
            standings=ranked,
            provisional=provisional,
            tie_outcomes=tie_outcomes,
            qualifier=_qualifier(event, roster) if is_regional and not provisional else None,
        )


class _Roster:
    """The event's teams, pairs and players' names, by primary key."""

    def __init__(self, event: Event, *, public: bool) -> None:
        self.names: dict[int, str] = {}
        line_ups: dict[int, dict[tuple[int, str], list[int]]] = defaultdict(lambda: defaultdict(list))
        for pk, name, hidden, replaced, pair, letter, team in event.players.order_by(
            "pair__letter", "position"
        ).values_list("pk", "name", "hidden", "replaced", "pair", "pair__letter", "pair__team"):
            if not (public and (hidden or event.hides_player_names)):
                self.names[pk] = name
            if pair and not replaced:
                line_ups[team][pair, letter].append(pk)

        self.teams: dict[int, TeamResult] = {}
        self.pairs: dict[int, SeatResult] = {}
        self.line_ups: dict[int, list[int]] = {}
        entered = event.teams.exclude(status=TeamStatus.WAITING)
        for pk, number, name, club, status in entered.values_list("pk", "number", "name", "club", "status"):
            pairs = line_ups[pk]
            players = self.players([player for pair in pairs.values() for player in pair])
            self.teams[pk] = TeamResult(number, name, club, status, len(pairs) == 1, players)
            for (pair, letter), line_up in pairs.items():
                self.pairs[pair] = SeatResult(self.teams[pk], letter, self.players(line_up))
                self.line_ups[pair] = line_up

    def players(self, ids: list[int]) -> tuple[str, ...]:
        return tuple([self.names[pk] for pk in ids if pk in self.names])

    def seat(self, pair: int | None, recorded: list[int]) -> SeatResult:
        today = self.pairs[pair] if pair else _STAND_INS
        if not recorded or (pair and recorded == self.line_ups[pair]):
            return today
        return SeatResult(today.team, today.letter, self.players(recorded))


def _rounds(event: Event, roster: _Roster, *, public: bool) -> tuple[RoundResult, ...]:
    rounds = {round.pk: round for round in event.rounds.all()}
    held = {pk for pk, round in rounds.items() if public and round.is_held}
    # Versions come in order, so the latest one stays.
    scores = dict(Sheet.objects.filter(event=event).order_by("version").values_list("game", "score"))
    seats: dict[int, list[SeatResult]] = defaultdict(list)
    for game, pair, first, second in Seat.objects.filter(round__event=event, live=True).values_list(
        "game", "pair", "first_player", "second_player"
    ):
        seats[game].append(roster.seat(pair, [player for player in (first, second) if player]))
    tables: dict[int, list[TableResult]] = defaultdict(list)
    voided = set()
    games = Game.objects.filter(table__round__event=event).order_by("table__number", "attempt")
    for game, round, number, void_reason, own_deadline, extra in games.values_list(
        "pk", "table__round", "table__number", "void_reason", "own_deadline", "extra_seconds"
    ):
        if void_reason:
            voided.add((round, number))
        if game not in seats:
            continue
        score = None if round in held else scores.get(game)
        deadline = game_deadline(rounds[round].deadline, own_deadline, extra)
        tables[round].append(
            TableResult(
                number, tuple(seats[game]), game in scores, score, (round, number) in voided, deadline
            )
        )
    rests = Rest.objects.filter(round__event=event).values_list("round", "pair__team")
    resting = {round: roster.teams.get(team) for round, team in rests}
    return tuple(_round(round, tables[pk], resting.get(pk), held=pk in held) for pk, round in rounds.items())


def _round(round: Round, tables: list[TableResult], resting: TeamResult | None, *, held: bool) -> RoundResult:
    return RoundResult(
        number=round.number,
        seating=Seating(round.seating),
        variant=Variant(round.variant),
        duplicate=round.duplicate,
        state=round.state,
        held=held,
        deals_released=round.deals_released and round.is_closed,
        minutes=round.minutes,
        deadline=round.deadline,
        paused_at=round.paused_at,
        tables=tuple(tables),
        resting=resting,
    )


def _settle_ties(
    event: Event, ranked: tuple[Standing, ...]
) -> tuple[tuple[Standing, ...], tuple[TieOutcome, ...]]:
    """Lists the teams of a shared rank in the order that the organiser recorded. The rank stays shared.

    A decision holds while it names every active team of that rank: a correction may have changed them.
    """
    decisions = list(event.tie_decisions.order_by("-pk").values_list("method", "order"))
    rows: list[Standing] = []
    outcomes = []
    for rank, same_rank in groupby(ranked, lambda row: row.rank):
        level = {row.team.number: row for row in same_rank}
        active = {number for number, row in level.items() if row.team.status == TeamStatus.ACTIVE}
        for method, order in decisions if rank else ():
            if active <= set(order) and len(level.keys() & set(order)) > 1:
                settled = [level.pop(number) for number in order if number in level]
                rows += settled
                outcomes.append(TieOutcome(method, tuple(row.team for row in settled)))
                break
        rows += level.values()
    return tuple(rows), tuple(outcomes)


def _qualifier(event: Event, roster: _Roster) -> Qualifier | None:
    chosen = list(
        QualifiedPlayer.objects.filter(qualification__regional=event).values_list(
            "qualification__name", "qualification__winner", "player", "player__pair__team"
        )
    )
    if not chosen or chosen[0][1] not in roster.teams:
        return None
    names, winners, players, teams = zip(*chosen, strict=True)
    suppliers = tuple(roster.teams[team] for team in dict.fromkeys(teams))
    return Qualifier(names[0], roster.teams[winners[0]], suppliers, roster.players(list(players)))


def _describe(event: Event) -> EventResult:
    championship = event.championship
    return EventResult(
        slug=event.slug,
        name=event.name,
        phase=event.phase,
        venue=event.venue,
        date=event.date,
        time_zone=event.time_zone,
        revision=event.revision,
        announcement=event.announcement,
        fifth_colour=event.fifth_colour,
        sign_up_open=event.sign_up_open,
        championship_slug=championship.slug if championship else None,
        championship_name=championship.name if championship else None,
    )
