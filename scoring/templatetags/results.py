"""The wording of results, for templates."""

from django import template

from scoring.results import wording

register = template.Library()
for _function in (
    wording.cell_text,
    wording.place_text,
    wording.player_names,
    wording.seat_name,
    wording.table_name,
    wording.round_format,
    wording.round_note,
    wording.standings_title,
    wording.status_text,
    wording.tie_break_text,
    wording.tie_outcome_text,
):
    register.filter(_function)
