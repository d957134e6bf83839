"""The rows of the desk's list of tables: reading them, and rendering each with a cache.

The desk is rendered again after every sheet, which changes one row. A row's HTML depends on nothing but the
two tuples that it is cached under, so the cache needs no invalidation.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import get_template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.models import Round
from games.table_plan import SeatedTable, table_plan
from scoring.models import Penalty, Sheet
from tournament.core.changes import Actor

# A round of the largest event in both languages, with room to spare. A row weighs about 1 KB.
_ROWS_CACHED = 2048


class TableRow(NamedTuple):
    table: SeatedTable
    # The sheet's score, and its referee.
    received: int | None
    signed_by: str | None
    penalties: int
    # The referee and the two stand-ins as stored, which the row sends back beside what was typed.
    stored: tuple[str, ...]
    # What the fields hold, and why that was refused.
    names: tuple[str, ...]
    score: str = ""
    error: str = ""

    @property
    def is_awaited(self) -> bool:
        return self.received is None or bool(self.score)


class _Frame(NamedTuple):
    """What the rows of one list have in common."""

    language: str | None
    slug: str
    round: int
    top_score: int
    has_deck_ticks: bool
    paused_at: datetime | None
    typist: str
    suffix: str


def stored_rows(round: Round, staff: Mapping[int, str]) -> list[TableRow]:
    """`staff` gives the event's referees' names by id."""
    if not (tables := table_plan(round)):
        return []
    sheets = Sheet.objects.filter(game__table__round=round).order_by("version")
    latest = {game: rest for game, *rest in sheets.values_list("game", "score", "referee")}
    standing = Penalty.objects.filter(game__table__round=round, cancelled_at=None)
    penalties, rows = Counter(standing.values_list("game", flat=True)), []
    for table in tables:
        score, referee = latest.get(table.game, (None, None))
        stand_ins = table.stand_ins
        names = (staff.get(table.referee or 0, ""), *(stand_ins.players if stand_ins else ()), "", "")[:3]
        rows.append(TableRow(table, score, staff.get(referee or 0), penalties[table.game], names, names))
    return rows


def rows_html(actor: Actor, round: Round, rows: Iterable[TableRow], suffix: str) -> SafeString:
    has_ticks, typist = round.duplicate and not round.is_closed, str(actor.staff or "")
    frame = _Frame(
        get_language(),
        actor.event.slug,
        round.number,
        round.top_score,
        has_ticks,
        round.paused_at,
        typist,
        suffix,
    )
    return mark_safe("".join([_row_html(row, frame) for row in rows]))


@lru_cache(maxsize=_ROWS_CACHED)
def _row_html(row: TableRow, frame: _Frame) -> str:
    table = row.table
    context = {
        "row": row,
        "table": table,
        "frame": frame,
        "key": table.key,
        "number": str(table.number),
        "teams": list(dict.fromkeys(side.team for side in table.sides if side.pair)),
        "shown": json.dumps(row.stored),
        "stand_ins": list(zip(row.names, row.stored, strict=True))[1:] if table.stand_ins else [],
    }
    # The template's indentation would be half of the page.
    return re.sub(r"\n\s*", "\n", get_template("desk/table_row.html").render(context))
