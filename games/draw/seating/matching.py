"""The cheapest way to seat one round's mixed tables."""

from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random

from games.draw.seating.meetings import FORBIDDEN, History, Meeting, Seat, Table, meetings_at, table_of

# The budget of a search, of which each matching spends the square of its number of seats. Only a crowded
# history of a dozen rounds gets near it, and the first matching already settles pairs and stand-ins.
_MATCHING_WORK = 40_000


def cheapest_round(seats: Sequence[Seat], history: History, random: Random) -> list[Table]:
    tables = quick_round(seats, history, random)
    if len(tables) < 2 or not history.cost_of_round(tables):
        return tables
    return _branch_and_bound(random.sample(seats, len(seats)), history, tables)


def quick_round(seats: Sequence[Seat], history: History, random: Random) -> list[Table]:
    """Draw lots, then mend by swaps. This breaks no policy in any event that has room to spare."""
    lots = random.sample(seats, len(seats))
    return _mend([table_of(*lots[i : i + 2]) for i in range(0, len(lots), 2)], history)


def cheapest_matching(seats: Sequence[Seat], cost: Callable[[Table], int]) -> list[Table]:
    """The seating with the least sum of costs. Cubic in the number of seats."""
    import networkx  # Large, and seldom needed: web workers stay small without it.

    graph = networkx.Graph()
    for i, j in combinations(range(len(seats)), 2):
        graph.add_edge(i, j, weight=-cost(table_of(seats[i], seats[j])))
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return [table_of(seats[i], seats[j]) for i, j in sorted(map(sorted, matching))]


def _mend(tables: list[Table], history: History) -> list[Table]:
    """Swap pairs between tables until no swap helps. Each one lowers the cost, so this ends."""
    history.add(*tables)
    while sum(_swap_from(index, tables, history) for index in range(len(tables))):
        pass
    history.remove(*tables)
    return tables


def _swap_from(index: int, tables: list[Table], history: History) -> bool:
    own = history.remove(tables[index])
    (a, b), better = tables[index], None
    for other in (*range(index + 1, len(tables)), *range(index)) if own else ():
        (c, d), saved = tables[other], own + history.remove(tables[other])
        for swap in ((a, c), table_of(b, d)), ((a, d), (c, b)):
            # The sum of two costs is a lower bound on their cost together, and quicker to find.
            if history.cost(swap[0]) + history.cost(swap[1]) < saved and history.cost_of_round(swap) < saved:
                better = tables[index], tables[other] = swap
                break
        history.add(tables[other])
        if better:
            break
    history.add(tables[index])
    return better is not None


def _branch_and_bound(seats: Sequence[Seat], history: History, best: list[Table]) -> list[Table]:
    """Improve on `best`, or show that nothing does.

    A matching prices tables one by one, so it cannot see two of them seating the same two teams. Its cost is
    still a lower bound. On such a clash, a better round lacks one table or the other, or pays for both.
    """
    least = history.cost_of_round(best)
    branches: list[tuple[int, list[Table], list[Table]]] = [(0, [], [])]
    for _ in range(1 + _MATCHING_WORK // len(seats) ** 2):
        branches = [branch for branch in branches if branch[0] < least]
        if not branches:
            break
        _, imposed, banned = branches.pop()
        bound, matched = _relax(seats, history, imposed, banned)
        mended = _mend([*imposed, *matched], history)
        if (cost := history.cost_of_round(mended)) < least:
            best, least = mended, cost
        if clash := _clash(matched):
            branches.append((bound, [*imposed, *clash], banned))
            branches.extend((bound, imposed, [*banned, table]) for table in clash)
    return best


def _relax(
    seats: Sequence[Seat], history: History, imposed: list[Table], banned: list[Table]
) -> tuple[int, list[Table]]:
    """Matches the seats that the `imposed` tables leave, and avoids the `banned` tables.

    Returns a lower bound on the cost of any such round, and the matched tables.
    """
    closed = set(banned)

    def cost(table: Table) -> int:
        return FORBIDDEN if table in closed else history.cost(table)

    taken = {seat for table in imposed for seat in table}
    matched = cheapest_matching([seat for seat in seats if seat not in taken], cost)
    return history.cost_of_round(imposed) + sum(map(cost, matched)), matched


def _clash(tables: Sequence[Table]) -> tuple[Table, Table] | None:
    seen: dict[Meeting, Table] = {}
    for table in tables:
        for meeting in meetings_at(table):
            if seen.setdefault(meeting, table) != table:
                return seen[meeting], table
    return None
