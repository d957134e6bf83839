"""The page of an event's journal."""

from collections.abc import Iterable, Iterator
from functools import cache

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import Truncator

from tournament.core.changes import Actor
from tournament.core.journal import WordedEntry, worded_entries
from tournament.core.language import written_date
from tournament.templatetags.hanabi import named
from tournament.web.access import organisers

_ENTRIES_A_PAGE = 100
_LONGEST_AUTHOR = 30


@organisers
def journal(request: HttpRequest, actor: Actor) -> HttpResponse:
    page = Paginator(actor.event.journal.all(), _ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    rows = list(_rows(worded_entries(actor.event, page)))
    return render(request, "events/journal.html", {"event": actor.event, "page": page, "rows": rows})


def _rows(entries: Iterable[WordedEntry]) -> Iterator[tuple[str, str, str]]:
    """Each entry's time, author and text. A page has few days and authors, so each is written once."""
    zone = timezone.get_current_timezone()
    day = cache(lambda date: written_date(date, "j N"))
    author = cache(lambda name: named(Truncator(name).chars(_LONGEST_AUTHOR)))
    for entry in entries:
        at = entry.at.astimezone(zone)
        yield f"{day(at.date())} {at:%H:%M:%S}", author(entry.author), entry.text
