"""Lets the draw and the repair choose a resting pair.

They already share out the seat beside the stand-ins, so that no pair has it twice while another could. A
rest follows the same policy, so they are shown each rest as that seat, and their choice is read back.
"""

from collections.abc import Iterable, Sequence

from games.formats import Seating
from games.seating.meetings import Pair, Table, pairs_at, split_full_teams


def pairs_that_may_rest(pairs: Iterable[Pair], seating: Seating) -> list[Pair]:
    """The half-teams of a `teams` round. An only half-team would rest every round, so it never does."""
    half_teams = split_full_teams(pairs)[1]
    return half_teams if seating is Seating.TEAMS and len(half_teams) > 1 else []


def history_of_rests(others: Sequence[Sequence[Table]], rested: Iterable[Pair]) -> list[list[Table]]:
    """The other rounds' tables, with their rests in place of their tables with stand-ins."""
    return [*([table for table in tables if table[1]] for tables in others), [(p, None) for p in rested]]


def left_to_rest(pairs: Iterable[Pair], tables: Iterable[Table | None]) -> Pair | None:
    """The one of `pairs` that these tables do not seat."""
    seated = {pair for table in tables if table for pair in pairs_at(table)}
    return next((pair for pair in pairs if pair not in seated), None)
