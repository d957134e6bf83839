"""What the projector shows in turn, at each moment of an event."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.standings.shapes import Results, RoundResult, Standing
from scoring.standings.wording import standings_title

_PODIUM_PLACES = 3
_PODIUM_STEPS = 6


class _Slide(NamedTuple):
    kind: str
    title: str
    # How long each of its pages stays.
    seconds: int


def slides_of(results: Results) -> list[_Slide]:
    """The rulebook has the scores shown after each round, so they come before the next round's seating."""
    round = results.current_round
    title = standings_title(results)
    if podium_of(results):
        return [_Slide("podium", title, 20), _Slide("standings", title, 12)]
    if round and round.state == "planned" and round.tables:
        seating = _Slide("seating", _("Tables of round %(round)s") % {"round": round.number}, 12)
        if not results.has_scores:
            return [seating]
        after = _("Standings after round %(round)s") % {"round": round.number - 1}
        return [_Slide("standings", after, 12), seating]
    return [_Slide("standings", title if results.has_begun else _("Welcome"), 9)]


def podium_of(results: Results) -> list[Standing]:
    """The first three places of final standings. One shared by too many teams to fit is left off whole."""
    if results.provisional:
        return []
    rows = [row for row in results.standings if row.place and row.place <= _PODIUM_PLACES and row.has_scored]
    return [row for row in rows if row.place != rows[-1].place] if len(rows) > _PODIUM_STEPS else rows


def next_round(results: Results) -> RoundResult | None:
    return next((round for round in results.rounds if round.state == "planned"), None)
