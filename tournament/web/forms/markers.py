"""The hidden fields of every POST form: `form_key`, for idempotency, and `seen`, what the page showed.

`{% form_markers %}` renders them. The settings load it in every template, and a test checks that no POST form
lacks it.
"""

import json
from functools import cached_property
from typing import Any

from django import template
from django.db.models import Subquery
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.html import format_html

from tournament.core.submissions import Seen
from tournament.models import Event, JournalEntry, Team
from tournament.tokens import new_secret
from tournament.web.forms.merging import stored_values

FORM_KEY, SEEN = "form_key", "seen"

register = template.Library()


class _Page:
    """What all the forms of one response share."""

    def __init__(self, event: Event | None) -> None:
        self.event, self.key = event, new_secret()

    @cached_property
    def state(self) -> dict[str, Any]:
        if self.event is None:
            return {"ids": {}}
        latest = JournalEntry.objects.filter(event=self.event).order_by("-pk").values("pk")[:1]
        rounds = Event.objects.filter(pk=self.event.pk).order_by("rounds__number")
        rows = rounds.values_list("rounds__number", "rounds", Subquery(latest))
        return {
            "journal": next((entry for _number, _pk, entry in rows if entry), 0),
            "ids": {f"round {number}": str(pk) for number, pk, _entry in rows if pk},
        }


def note_event_state(request: HttpRequest, event: Event) -> None:
    """Reads the event's latest journal entry and its rounds' ids, for the page's `seen` fields.

    Call it before the view reads, so that the markers are never newer than the data on the page.
    """
    _page(request, event).state  # noqa: B018


def _page(request: HttpRequest, event: object) -> _Page:
    if not hasattr(request, "page_markers"):
        request.page_markers = _Page(event if isinstance(event, Event) else None)  # type: ignore[attr-defined]
    page: _Page = request.page_markers  # type: ignore[attr-defined]
    return page


@register.simple_tag(takes_context=True)
def form_markers(context: template.Context) -> str:
    """The hidden fields `form_key` and `seen`, which describes the context's `event`, `team` and `form`."""
    request = context.get("request")
    if request is None:
        return ""
    page, team, form = _page(request, context.get("event")), context.get("team"), context.get("form")
    shown = dict(page.state)
    if isinstance(team, Team):
        shown["ids"] = shown["ids"] | {f"team {team.number}": team.identity.hex}
    if isinstance(form, BaseForm):
        shown["fields"] = stored_values(form)
    return format_html(
        '<input type="hidden" name="{}" value="{}"><input type="hidden" name="{}" value="{}">',
        *(FORM_KEY, page.key, SEEN, json.dumps(shown, separators=(",", ":"))),
    )


def read_seen(text: str) -> Seen:
    """Parses the hidden field `seen`.

    An invalid marker is treated as absent. Markers are unsigned, so never use them for authorisation.
    """
    try:
        found = json.loads(text)
        journal, fields = found.get("journal"), found.get("fields")
        return Seen(
            None if journal is None else min(max(int(journal), 0), 2**62),
            {name: str(id) for name, id in found["ids"].items()},
            None if fields is None else {name: list(map(str, texts)) for name, texts in fields.items()},
        )
    except (AttributeError, KeyError, OverflowError, RecursionError, TypeError, ValueError):
        return Seen()
