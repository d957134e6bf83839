"""The rows of the desk's list of tables: what each holds, and its cached HTML.

The desk is rendered again after every sheet, which changes one row. A row's HTML depends on nothing but the
two tuples that it is cached under, so the cache needs no invalidation.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import get_template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.models import Round
from scoring.desk.referee.table_rows import TableRow, table_rows
from tournament.core.changes import Actor

# A round of the largest event in both languages, with room to spare. A row weighs about 1 KB.
_ROWS_CACHED = 2048


class DeskRow(NamedTuple):
    table: TableRow
    # The referee and the two stand-ins as stored, which the row sends back beside what was typed.
    stored: tuple[str, ...]
    # What the fields hold, and why that was refused.
    names: tuple[str, ...]
    score: str = ""
    error: str = ""

    @property
    def is_awaited(self) -> bool:
        return self.table.sheet is None or bool(self.score)


class _Frame(NamedTuple):
    """What the rows of one list have in common."""

    language: str | None
    slug: str
    round: int
    top_score: int
    has_deck_ticks: bool
    typist: str
    suffix: str


def stored_rows(round: Round, staff: Mapping[int, str]) -> Iterator[DeskRow]:
    """`staff` gives the event's referees' names by id."""
    for table in table_rows(round):
        stand_ins = [name for seat in table.seats if seat.team is None for name in seat.players]
        names = (staff.get(table.referee or 0, ""), *stand_ins, "", "")[:3]
        yield DeskRow(table, names, names)


def rows_html(actor: Actor, round: Round, rows: Iterable[DeskRow], suffix: str) -> SafeString:
    has_ticks, typist = round.duplicate and not round.is_closed, str(actor.staff or "")
    frame = _Frame(
        get_language(),
        actor.event.slug,
        round.number,
        round.top_score,
        has_ticks,
        typist,
        suffix,
    )
    return mark_safe("".join([_row_html(row, frame) for row in rows]))


@lru_cache(maxsize=_ROWS_CACHED)
def _row_html(row: DeskRow, frame: _Frame) -> str:
    table = row.table
    context = {
        "row": row,
        "table": table,
        "frame": frame,
        "key": table.key,
        "number": str(table.number),
        "shown": json.dumps(row.stored),
        "stand_ins": list(zip(row.names, row.stored, strict=True))[1:] if table.has_stand_ins else [],
    }
    # The template's indentation would be half of the page.
    return re.sub(r"\n\s*", "\n", get_template("desk/table_row.html").render(context))
