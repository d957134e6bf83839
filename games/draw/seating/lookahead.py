"""Seating a round so that the rounds after it can still be drawn well.

Six half-teams can play five rounds without a repeat, but a careless third round leaves no fourth. So the
rounds ahead are planned too, and only the first is kept: the field may change before the next is drawn.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations, count
from math import comb
from random import Random
from typing import TYPE_CHECKING

from games.draw.seating.matching import cheapest_round, quick_round
from games.draw.seating.meetings import (
    History,
    Meeting,
    Policy,
    Seat,
    Table,
    is_one_team,
    meetings_at,
    table_of,
)

if TYPE_CHECKING:
    from pysat.solvers import Solver

# Limits on work rather than time, so that a seed gives the same draw on any machine.
_LOTS = 4
_ROUNDS_AHEAD = 4
_SMALL_FIELD = 8  # In seats. For so few, the solver plans every policy in a blink.
_POSSIBLE_TABLES = 3_000
_CONFLICTS_PER_WISH = 3_000
_CONFLICTS_PER_PLAN = 12_000
_TALLY_DEPTH = 3  # How many planned meetings of the same two pairs or teams are counted.


def plan_round(rounds: Sequence[Sequence[Seat]], history: History, random: Random) -> list[Table]:
    """Draws the first round's mixed tables, with the later rounds in view. A round is its seats to mix."""
    if len(rounds[0]) <= 2:
        return quick_round(rounds[0], history, random)
    # Once teams must meet again, planning how often would take seconds: each round spreads its own repeats.
    least = Policy.STAND_INS if _teams_must_meet_again(rounds, history) else Policy.TEAM_STAND_INS
    rounds = _worth_planning(rounds)
    for _ in range(_LOTS if least < Policy.STAND_INS else 0):
        tables, costs = _quick_plan(rounds, history, random)
        if not any(costs):
            return tables
    tables = cheapest_round(rounds[0], history, random)
    horizon = sum(size <= _POSSIBLE_TABLES for size in accumulate(comb(len(seats), 2) for seats in rounds))
    if horizon < 2:
        return tables
    after = history.including(tables, least)
    if not all(any(_quick_plan(rounds[1:], after, random)[1]) for _ in range(_LOTS)):
        return tables
    # Shuffled, because the solver favours whatever it is told first.
    return _solve([random.sample(seats, len(seats)) for seats in rounds[:horizon]], history, tables, least)


def _teams_must_meet_again(rounds: Sequence[Sequence[Seat]], history: History) -> bool:
    """Whether these rounds have more tables than there are teams yet to meet. False for a small field."""
    largest = max(rounds, key=len)
    teams = sorted({seat.team for seat in largest if seat})
    needed = sum((len(seats) - (None in seats)) // 2 for seats in rounds)
    met = sum(count > 0 for (policy, *_teams), count in history.counts.items() if policy is Policy.TEAMS)
    if len(largest) <= _SMALL_FIELD or needed + met <= comb(len(teams), 2):
        return False
    return needed > sum(not history.counts[Policy.TEAMS, *two] for two in combinations(teams, 2))


def _worth_planning(rounds: Sequence[Sequence[Seat]]) -> list[Sequence[Seat]]:
    """Keeps the next few rounds of each size. Today's choice almost never constrains a later one.

    Rounds that mix only the half-teams are all kept, up to as many as it takes them to meet one another.
    """
    largest, taken = max(map(len, rounds)), Counter[int]()
    kept = []
    for seats in rounds:
        taken[len(seats)] += 1
        if seats and taken[len(seats)] <= (_ROUNDS_AHEAD if len(seats) == largest else len(seats)):
            kept.append(seats)
    return kept


def _quick_plan(
    rounds: Sequence[Sequence[Seat]], history: History, random: Random
) -> tuple[list[Table], list[int]]:
    """Draws every round by lots. Returns the first round's tables, and each round's avoidable cost.

    Rounds with fewer seats have less choice, and are drawn first. A round of one table has no choice, so its
    cost is not avoidable.
    """
    planned = history.including((), history.least)
    tables, costs = {}, [0] * len(rounds)
    for index in sorted(range(len(rounds)), key=lambda index: len(rounds[index])):
        tables[index] = quick_round(rounds[index], planned, random)
        costs[index] = planned.add(*tables[index]) * (len(rounds[index]) > 2)
    return tables[0], costs


def _solve(
    rounds: Sequence[Sequence[Seat]], history: History, cheapest: list[Table], least: Policy
) -> list[Table]:
    """Plans the rounds with the SAT solver, and returns the first.

    For each policy, gravest first, it asks for a first round as good as `cheapest`, then for as few repeats
    as it can in each later one. The first round never takes a repeat of pairs or stand-ins for the sake of
    rounds that may not be played.
    """
    from pysat.solvers import Solver  # Seldom needed: web workers stay small without it.

    with Solver(name="glucose4") as solver:
        plan = _Plan(solver, rounds, history, cheapest)
        for policy in (Policy.PAIRS, Policy.STAND_INS):
            solver.add_clause([plan.as_good_as(cheapest, policy)])
        for policy in sorted(Policy, reverse=True):
            if policy < Policy.STAND_INS and not plan.wish(plan.as_good_as(cheapest, policy)):
                plan.spread(policy, 0)
            for index in range(1, len(rounds)) if policy >= least else ():
                plan.spread(policy, index)
        return plan.first_round


class _Plan:
    """Several rounds as a satisfiability problem, narrowed by one wish after another."""

    def __init__(
        self, solver: "Solver", rounds: Sequence[Sequence[Seat]], history: History, fallback: list[Table]
    ) -> None:
        self.solver = solver
        self.history = history
        self.first_round = fallback
        self.variables = count(1)
        self.sizes = [len(seats) for seats in rounds]
        self.has_stand_ins = [None in seats for seats in rounds]
        self.tables = [self._seat_everyone(seats) for seats in rounds]
        # For each round: (meeting, n) -> variables, one of which is true if it then takes place an nth time.
        self.repeats: list[dict[tuple[Meeting, int], list[int]]] = []
        tallies: dict[Meeting, list[int]] = defaultdict(list)
        for tables in self.tables:
            self.repeats.append(self._count_meetings(tables, tallies))

    def wish(self, variable: int) -> bool:
        """Requires `variable` from now on, if a plan is found that grants it and the earlier wishes."""
        left = _CONFLICTS_PER_PLAN - self.solver.accum_stats()["conflicts"]
        if left <= 0:
            return False
        self.solver.conf_budget(min(left, _CONFLICTS_PER_WISH))
        if not self.solver.solve_limited(assumptions=[variable]):
            self.solver.add_clause([-variable])
            return False
        model = self.solver.get_model()
        self.first_round = [table for table, chosen in self.tables[0].items() if model[chosen - 1] > 0]
        self.solver.add_clause([variable])
        return True

    def spread(self, policy: Policy, index: int) -> None:
        """Wish that round `index` holds no second meeting; failing that no third, and so on."""
        repeats = [(n, found) for (met, n), found in self.repeats[index].items() if met[0] is policy]
        for most in range(1, max((n for n, _ in repeats), default=0)):
            if self._has_room(policy, index, most):
                granted = next(self.variables)
                self.solver.append_formula([-granted, -v] for n, found in repeats if n > most for v in found)
                if self.wish(granted):
                    return

    def as_good_as(self, tables: Iterable[Table], policy: Policy) -> int:
        """A variable that allows the first round no more second, third... meetings than these tables have."""
        counts = self.history.counts.copy()
        allowed: Counter[int] = Counter()
        for meeting in (met for table in tables for met in meetings_at(table) if met[0] is policy):
            counts[meeting] += 1
            allowed[counts[meeting]] += 1
        levels: dict[int, list[int]] = defaultdict(list)
        for (meeting, n), found in self.repeats[0].items():
            if meeting[0] is policy:
                levels[n] += found
        granted = next(self.variables)
        for n, found in levels.items():
            tally: list[int] = []
            for variable in found:
                tally = self._increment(tally, variable)[: allowed[n] + 1]
            self.solver.append_formula([-granted, -excess] for excess in tally[allowed[n] :])
        return granted

    def _has_room(self, policy: Policy, index: int, most: int) -> bool:
        """Whether, by counting, the rounds up to `index` have room to hold no meeting over `most` times.

        This is checked here because SAT solvers are very bad at counting. An earlier round that had to go
        beyond `most` needs no special case: it found no room either.
        """
        open_now = self._meetings(policy, index)
        room = sum(max(0, most - self.history.counts[meeting]) for meeting in open_now)
        rivals = [i for i in range(index + 1) if self.sizes[i] == self.sizes[index]]
        stand_ins = sum(self.has_stand_ins[i] for i in rivals)
        mixed = len(rivals) * self.sizes[index] // 2 - stand_ins
        return room >= (mixed if policy in (Policy.PAIRS, Policy.TEAMS) else stand_ins)

    def _meetings(self, policy: Policy, index: int) -> set[Meeting]:
        return {met for table in self.tables[index] for met in meetings_at(table) if met[0] is policy}

    def _seat_everyone(self, seats: Sequence[Seat]) -> dict[Table, int]:
        possible = (table_of(one, other) for one, other in combinations(seats, 2))
        tables = {table: next(self.variables) for table in possible if not is_one_team(table)}
        choices: dict[Seat, list[int]] = defaultdict(list)
        for table, variable in tables.items():
            for seat in table:
                choices[seat].append(variable)
        for variables in choices.values():
            self.solver.add_clause(variables)
            self.solver.append_formula([-one, -other] for one, other in combinations(variables, 2))
        return tables

    def _count_meetings(
        self, tables: dict[Table, int], tallies: dict[Meeting, list[int]]
    ) -> dict[tuple[Meeting, int], list[int]]:
        repeats: dict[tuple[Meeting, int], list[int]] = defaultdict(list)
        for table, chosen in tables.items():
            for meeting in meetings_at(table):
                past = self.history.counts[meeting]
                if past:
                    repeats[meeting, past + 1].append(chosen)
                for planned, reached in enumerate(tallies[meeting], start=1):
                    repeats[meeting, past + planned + 1].append(both := next(self.variables))
                    self.solver.add_clause([-chosen, -reached, both])
                tallies[meeting] = self._increment(tallies[meeting], chosen)[:_TALLY_DEPTH]
        return repeats

    def _increment(self, tally: list[int], variable: int) -> list[int]:
        """Count in unary: item k of a tally is true once more than k of its variables are."""
        longer = [next(self.variables) for _ in range(len(tally) + 1)]
        self.solver.add_clause([-variable, longer[0]])
        for k, reached in enumerate(tally):
            self.solver.add_clause([-reached, longer[k]])
            self.solver.add_clause([-reached, -variable, longer[k + 1]])
        return longer
