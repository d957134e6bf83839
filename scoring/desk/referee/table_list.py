"""The list of a round's tables, with what the phone needs to open each one.

Every referee's phone asks for it again after every sheet. So each table's HTML is kept until that table gets
a record, or until anything but a record changes in the event.
"""

from collections import Counter
from dataclasses import dataclass

from django.core.cache import cache
from django.template.loader import get_template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.models import Game, Round
from games.seats import live_games
from scoring import entries, penalties, sheets
from scoring.models import Offence, Penalty, Sheet
from tournament.changes import Actor
from tournament.reading import one_moment

_RECORDS = [line.code for line in (sheets.RECORDED, sheets.CORRECTED, penalties.LOGGED, entries.SET_ASIDE)]


@dataclass(frozen=True)
class TableState:
    game: Game
    sheet: Sheet | None
    penalties: list[Penalty]

    @property
    def signs(self) -> int:
        return sum(penalty.offence == Offence.SIGN for penalty in self.penalties)


def table_states(round: Round, numbers: list[int]) -> list[TableState]:
    games = (
        live_games(round).filter(table__number__in=numbers).prefetch_related("sheets__author", "penalties")
    )
    return [
        TableState(
            game, sheets.current_sheet(game), [each for each in game.penalties.all() if not each.cancelled_at]
        )
        for game in games
    ]


def table_list(actor: Actor, round: Round) -> SafeString:
    """The actor's own tables first."""
    with one_moment():
        names, mine = _cache_names(actor, round)
        kept = cache.get_many(names.values())
        if missing := [number for number, name in names.items() if name not in kept]:
            template = get_template("referee/table.html")
            for state in table_states(round, missing):
                number = state.game.table.number
                context = {
                    "state": state,
                    "game": state.game,
                    "round": state.game.round,
                    "is_mine": number in mine,
                }
                kept[names[number]] = template.render(context | {"event": actor.event})
                cache.set(names[number], kept[names[number]])
    return mark_safe(
        "".join(kept[names[number]] for number in sorted(names, key=lambda n: (n not in mine, n)))
    )


def _cache_names(actor: Actor, round: Round) -> tuple[dict[int, str], set[int]]:
    """By table number, a name that changes with the table's HTML; and the actor's tables."""
    other_change = (
        actor.event.journal.exclude(code__in=_RECORDS).order_by("-pk").values_list("at", flat=True).first()
    )
    era = f"{other_change.timestamp() if other_change else 0}-{get_language()}"
    records = Counter(Sheet.objects.filter(game__table__round=round).values_list("game", flat=True))
    records.update(Penalty.objects.filter(game__table__round=round).values_list("game", flat=True))
    games = Game.objects.filter(table__round=round, live=True).order_by()
    rows = list(games.values_list("pk", "key", "table__number", "table__referee"))
    mine = {number for _, _, number, referee in rows if actor.staff and referee == actor.staff.pk}
    return {number: f"{key}-{records[pk]}-{number in mine}-{era}" for pk, key, number, _ in rows}, mine
