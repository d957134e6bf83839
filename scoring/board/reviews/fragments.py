"""Caches the heavy parts of deal and review pages across revisions.

A page is rendered again whenever a sheet comes in anywhere, while a closed round's games hardly ever change.
"""

from collections.abc import Callable, Hashable
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from scoring.board.store import Cached, Store
from scoring.results.shapes import EventResult

_fragments: Store[SafeString] = Store(capacity=16 * 1024 * 1024)


def fragment(
    template: str, event: EventResult, facts: Hashable, context: Callable[[], dict[str, Any]]
) -> SafeString:
    """The rendered template. `facts` must hold everything that `context` is made from."""
    language = get_language()

    def render() -> Cached[SafeString]:
        text = render_to_string(template, {"event": event, "lang": f"?lang={language}", **context()})
        # Indentation is half of a viewer's length.
        text = SafeString("\n".join(filter(None, (line.lstrip(" ") for line in text.split("\n")))))
        return Cached("", text, 2 * len(text))

    return _fragments.get((template, language, event.slug, event.fifth_colour, facts), "", render).value
