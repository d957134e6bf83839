"""The rows of the standings and of the list of teams, as HTML.

They are written here because a template takes many times longer over hundreds of cells, and this runs after
every sheet. Whatever comes from a user goes through `named`.
"""

from fractions import Fraction
from functools import cache
from html import escape

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.results.shapes import Cell, Mark, Results, Standing, TeamResult
from scoring.results.wording import finalist_notes, mark_words, player_names, status_text, tie_break_text
from tournament.core.language import points
from tournament.templatetags.hanabi import named


def standings_rows(results: Results, *, linked: bool = True) -> SafeString:
    return mark_safe("".join(map(_RowWriter(results, linked=linked).row, results.standings)))


def coming_list(results: Results, teams: list[TeamResult]) -> SafeString:
    """The items of the front page's list of teams."""
    board, lang = reverse("board", args=[results.event.slug]), f"?lang={get_language()}"
    half = escape(_("half-team"))

    def item(team: TeamResult) -> str:
        notes = [half] * team.is_half + [player_names(team.players, named)]
        if origin := results.origins.get(team.number):
            address = reverse("board", args=[origin.slug])
            notes.append(f'<a href="{address}{lang}" target="_top">{named(origin.name)}</a>')
        else:
            notes.append(named(team.club))
        return (
            f'<li id="team-{team.number}"><a href="{board}teams/{team.number}/{lang}" target="_top">'
            f"{named(team.name)}</a> <small>{' · '.join(filter(None, notes))}</small></li>"
        )

    return mark_safe("".join(map(item, teams)))


class _RowWriter:
    def __init__(self, results: Results, *, linked: bool) -> None:
        self.teams_url = reverse("board", args=[results.event.slug]) + "teams/" if linked else ""
        self.language = get_language()
        self.begun = results.has_scores
        self.qualified = {
            number: f"<strong>{escape(text)}</strong>" if goes else escape(text)
            for number, (text, goes) in finalist_notes(results).items()
        }
        self.marks = {mark: f'<td class="{mark}">{escape(word)}</td>' for mark, word in mark_words().items()}
        self.half, self.replay = escape(_("half-team")), escape(_("replayed"))
        self.rest = escape(_("rest"))
        self.up, self.down = escape(_("up")), escape(_("down"))
        self.points = cache(lambda numerator, denominator: points(Fraction(numerator, denominator)))

    def row(self, row: Standing) -> str:
        team, total = row.team, row.total
        name: str = named(team.name)
        if self.teams_url:
            name = f'<a href="{self.teams_url}{team.number}/?lang={self.language}">{name}</a>'
        leads = ' class="leader"' if row.rank == 1 and self.begun else ""
        return (
            f'<tr id="team-{team.number}"{leads}><td class="rank">{self._rank(row)}</td>'
            f'<th scope="row" class="name">{name}{self._notes(row)}</th>'
            f"{''.join(map(self._cell, row.cells))}"
            f'<td class="total">{self.points(total.numerator, total.denominator)}</td></tr>'
        )

    def _rank(self, row: Standing) -> str:
        if row.rank is None or not self.begun:
            return "<b>–</b>"
        rank = f"<b>{row.rank}{'=' * row.shared}</b>"
        if not row.climb:
            return rank
        way, sign, word = ("up", "▲", self.up) if row.climb > 0 else ("down", "▼", self.down)
        return (
            f'{rank}<small class="{way}"><i role="img" aria-label="{word}">{sign}</i>{abs(row.climb)}</small>'
        )

    def _notes(self, row: Standing) -> str:
        notes = [self.half] if row.team.is_half else []
        if row.team.status != "active":
            notes.append(f"<em>{escape(status_text(row.team.status))}</em>")
        if row.team.number in self.qualified:
            notes.append(self.qualified[row.team.number])
        # Beside a shared rank, it would seem to separate teams that it does not.
        if row.tie_break and not row.shared:
            notes.append(escape(tie_break_text(row.tie_break)))
        return f" <small>{' · '.join(notes)}</small>" if notes else ""

    def _cell(self, cell: Cell) -> str:
        score, tables = cell.score, cell.tables
        if score is None:
            return self.marks[cell.mark]
        notes = f"<small>{self.rest}</small>" if cell.mark is Mark.REST else ""
        if tables[0] is not tables[-1]:
            notes = f"<small>{' + '.join([str(table.score) if table else '0' for table in tables])}</small>"
        if any(table and table.replayed for table in tables):
            notes += f"<small>{self.replay}</small>"
        return f"<td>{self.points(score.numerator, score.denominator)}{notes}</td>"
