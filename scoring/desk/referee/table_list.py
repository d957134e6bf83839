"""The list of a round's tables, with what the phone needs to open each one.

Every referee's phone asks for it again after every sheet. So the list is kept, and the journal says what to
write anew: the tables that got a record since, or all of them after any other change to the event.
"""

from dataclasses import dataclass
from datetime import datetime
from threading import Lock
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Prefetch
from django.template.loader import get_template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.models import Game, Round
from games.seats import live_games
from scoring import entries, penalties, sheets
from scoring.models import Offence, Penalty, Sheet
from tournament.core.changes import Actor
from tournament.core.reading import one_moment
from tournament.models import Event

_RECORDS = {line.code for line in (sheets.RECORDED, sheets.CORRECTED, penalties.LOGGED, entries.SET_ASIDE)}
# Phones that ask together wait for one thread's list, and do not each write their own.
_writing = Lock()


@dataclass(frozen=True)
class TableState:
    game: Game
    sheet: Sheet | None
    penalties: list[Penalty]

    @property
    def signs(self) -> int:
        return sum(penalty.offence == Offence.SIGN for penalty in self.penalties)


class _Item(NamedTuple):
    referee: int | None
    for_its_referee: str
    for_others: str


class _Listing(NamedTuple):
    # The journal's latest entry when this was written. After a restore, an id alone may name another.
    entry: tuple[int, datetime] | None
    items: dict[int, _Item]


def table_states(round: Round, numbers: list[int] | None = None) -> list[TableState]:
    games = live_games(round) if numbers is None else live_games(round).filter(table__number__in=numbers)
    signed_sheets = Prefetch("sheets", Sheet.objects.select_related("author"))
    return [
        TableState(
            game, sheets.current_sheet(game), [each for each in game.penalties.all() if not each.cancelled_at]
        )
        for game in games.prefetch_related(signed_sheets, "penalties")
    ]


def table_list(actor: Actor, round: Round) -> SafeString:
    """The actor's own tables first."""
    name = f"tables-{round.pk}-{get_language()}"
    with _writing, one_moment():
        kept = cache.get(name)
        listing = _caught_up(kept, actor.event, round) or _written(actor.event, round)
        if listing is not kept:
            cache.set(name, listing)
    mine, others = [], []
    for item in listing.items.values():
        if actor.staff and item.referee == actor.staff.pk:
            mine.append(item.for_its_referee)
        else:
            others.append(item.for_others)
    return mark_safe("".join(mine + others))


def _written(event: Event, round: Round) -> _Listing:
    entry = event.journal.order_by("-pk").values_list("pk", "at").first()
    return _Listing(entry, _items(event, table_states(round)))


def _caught_up(kept: _Listing | None, event: Event, round: Round) -> _Listing | None:
    """None when more than records has changed."""
    if kept is None or kept.entry is None:
        return None
    since = list(
        event.journal.filter(pk__gte=kept.entry[0]).order_by("pk").values_list("pk", "at", "code", "facts")
    )
    if not since or since[0][:2] != kept.entry or any(code not in _RECORDS for _, _, code, _ in since[1:]):
        return None
    if len(since) == 1:
        return kept
    numbers = [facts["table"] for *_, facts in since[1:] if facts["round"] == round.number]
    return _Listing(since[-1][:2], kept.items | _items(event, table_states(round, numbers)))


def _items(event: Event, states: list[TableState]) -> dict[int, _Item]:
    template, items = get_template("referee/table.html"), {}
    for state in states:
        table = state.game.table
        context = {"event": event, "state": state, "game": state.game, "round": table.round}
        own = template.render(context | {"is_mine": True}) if table.referee_id else ""
        items[table.number] = _Item(table.referee_id, own, template.render(context))
    return items
