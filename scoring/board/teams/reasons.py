"""The sentences of a team's page that explain its rank and its round scores."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scoring.standings.ranking import deciding_round
from scoring.standings.shapes import Cell, Mark, Results, Standing
from scoring.standings.standings import played_scores
from scoring.standings.wording import best_round, tie_outcome_text
from tournament.core.language import points
from tournament.templatetags.hanabi import named

_MOST_NAMES = 3


def rank_reasons(results: Results, own: Standing) -> list[SafeString]:
    """How the team compares with those on the same total: just ahead of it, level with it, just behind."""
    if not (own.rank and own.has_scored):
        return []
    rivals = [row for row in results.standings if row.rank and row.total == own.total and row is not own]
    ranks = {row.rank or 0 for row in rivals}
    ahead = max((rank for rank in ranks if rank < own.rank), default=None)
    behind = min((rank for rank in ranks if rank > own.rank), default=None)
    sentences = [
        _comparison(own, level)
        for rank in (ahead, own.rank, behind)
        if (level := [row for row in rivals if row.rank == rank])
    ]
    sentences += [tie_outcome_text(each, named) for each in results.tie_outcomes if own.team in each.teams]
    # The only text from users is the teams' names, which `named` has escaped.
    return list(map(SafeString, sentences))


def score_reason(row: Standing, cell: Cell) -> str:
    """How a round's score was worked out, unless it is simply that of one table."""
    if cell.mark is Mark.REST:
        if cell.score is None:
            return _("A rest scores the mean of the rounds that the team has played.")
        scores = " · ".join(map(points, played_scores(row.cells)))
        return _("A rest scores the mean of the rounds that the team has played: %(scores)s.") % {
            "scores": scores
        }
    if cell.score is None or cell.tables[0] is cell.tables[-1]:
        return ""
    first, second = (table.score if table else 0 for table in cell.tables)
    facts = {"first": first, "second": second, "score": points(cell.score)}
    mean = _("The mean of its two pairs’ scores: (%(first)s + %(second)s) ÷ 2 = %(score)s.") % facts
    return mean if all(cell.tables) else f"{mean} {_('A pair that had no table counts 0.')}"


def _comparison(own: Standing, others: list[Standing]) -> str:
    teams = named([row.team.name for row in others[:_MOST_NAMES]]) + "…" * (len(others) > _MOST_NAMES)
    deciding = deciding_round(own.scores, others[0].scores)
    if deciding is None:
        return _("Level with %(teams)s, on the total and on every tie-break.") % {"teams": teams}
    facts = {
        "teams": teams,
        "round": best_round(deciding.nth),
        "own": points(deciding.own),
        "other": points(deciding.other),
    }
    if deciding.own < deciding.other:
        return _("Same total as %(teams)s, but behind on the %(round)s: %(own)s against %(other)s.") % facts
    return _("Same total as %(teams)s, but ahead on the %(round)s: %(own)s against %(other)s.") % facts
