"""The list of a round's tables, with what the phone needs to open each one.

Every referee's phone asks for it again after every sheet, so it has two caches in this process's memory: a
round's rows are loaded once a revision, and a row is rendered again only when its values change.
"""

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.models import Round
from scoring.board.store import Cached, Store
from scoring.desk.referee.table_rows import TableRow, table_rows
from tournament.core.changes import Actor
from tournament.core.compiled import compiled_models
from tournament.core.reading import one_moment

_MOST_CACHED_TABLES = 4096


class _Item(NamedTuple):
    row: TableRow
    html: str


_lists: Store[list[_Item]] = Store(capacity=_MOST_CACHED_TABLES)


def table_list(actor: Actor, round: Round, only: Container[int] | None = None) -> SafeString:
    """The list's items, the actor's own tables first. `only` keeps some table numbers."""
    slug, language, staff = actor.event.slug, get_language(), actor.staff.pk if actor.staff else 0
    items = [item for item in _items(actor, round) if only is None or item.row.number in only]
    mine = [_html(item.row, slug, language, is_mine=True) for item in items if item.row.referee == staff]
    return mark_safe("".join(mine + [item.html for item in items if item.row.referee != staff]))


def table_row(actor: Actor, round: Round, number: int) -> TableRow | None:
    return next((item.row for item in _items(actor, round) if item.row.number == number), None)


def _items(actor: Actor, round: Round) -> list[_Item]:
    language = get_language()

    def load() -> Cached[list[_Item]]:
        with one_moment():
            fresh = next(iter(_rounds_with_id(round.pk)), None)
            rows = table_rows(fresh) if fresh else []
        event = fresh.event if fresh else actor.event
        items = [_Item(row, _html(row, event.slug, language, is_mine=False)) for row in rows]
        return Cached(event.revision, items, len(items) + 1)

    return _lists.get((round.pk, language), actor.event.revision, load).value


@compiled_models
def _rounds_with_id(pk: int) -> QuerySet[Round]:
    return Round.objects.filter(pk=pk).select_related("event")


@lru_cache(_MOST_CACHED_TABLES)
def _html(row: TableRow, slug: str, language: str | None, *, is_mine: bool) -> str:
    """`language` is the active one, given as part of the cache's key."""
    html = render_to_string("referee/table.html", {"row": row, "slug": slug, "is_mine": is_mine})
    return " ".join(filter(None, map(str.strip, html.split("\n"))))
