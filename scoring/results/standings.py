"""From tables to standings."""

from collections.abc import Sequence

from scoring import ranking
from scoring.results.shapes import Cell, Mark, RoundResult, Standing, TableResult, TeamResult

_Seating = dict[tuple[int, str], TableResult]


def standings(teams: Sequence[TeamResult], rounds: Sequence[RoundResult]) -> tuple[Standing, ...]:
    seated = [(round, _seating(round)) for round in rounds]
    cells = {team.number: tuple(_cell(team, round, seating) for round, seating in seated) for team in teams}

    def places(rounds_counted: int) -> list[ranking.Place]:
        return ranking.rank(
            [
                ranking.Contender(
                    team.number,
                    [cell.score for cell in cells[team.number][:rounds_counted]],
                    excluded=team.status == "excluded",
                )
                for team in teams
            ]
        )

    scored = [n for n, round in enumerate(rounds) if any(table.score is not None for table in round.tables)]
    before = {place.number: place.rank for place in places(scored[-1])} if len(scored) > 1 else {}
    by_number = {team.number: team for team in teams}
    return tuple(
        Standing(
            team=by_number[place.number],
            rank=place.rank,
            shared=place.shared,
            cells=cells[place.number],
            total=place.total,
            tie_break=place.tie_break,
            climb=(before.get(place.number) or place.rank) - place.rank if place.rank else 0,
        )
        for place in places(len(rounds))
    )


def _seating(round: RoundResult) -> _Seating:
    return {
        (seat.team.number, seat.letter): table for table in round.tables for seat in table.seats if seat.team
    }


def _cell(team: TeamResult, round: RoundResult, seating: _Seating) -> Cell:
    tables = tuple(seating.get((team.number, letter)) for letter in ("A" if team.is_half else "AB"))
    scores = [table.score for table in tables if table]
    score = ranking.round_score(len(tables), scores)
    if score is not None:
        mark = Mark.SCORED
    elif round.state == "planned":
        mark = Mark.TO_COME
    elif not scores:
        mark = Mark.ABSENT
    else:
        mark = Mark.HELD if round.held and all(table.has_sheet for table in tables if table) else Mark.AWAITED
    return Cell(mark, score, tables)
