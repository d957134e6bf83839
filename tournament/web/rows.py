"""Renders the rows of a long live list, where a change to the event usually alters one row."""

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

# The three lists of the largest event, in both languages. A row weighs 1 or 2 KB.
_MOST_ROWS = 4096


def render_rows(template: str, rows: Iterable[Hashable], **shared: Hashable) -> SafeString:
    """Renders `template` for each row, with `row` and `shared` as its whole context.

    The HTML is cached under that context, so it never needs invalidating. Pass immutable values, such as
    named tuples, and never a model: models compare by primary key.
    """
    language = get_language()
    return mark_safe("".join(_render_row(template, language, row, **shared) for row in rows))


@lru_cache(_MOST_ROWS)
def _render_row(template: str, language: str | None, row: Hashable, **shared: Hashable) -> str:
    """`language` is the active one, passed only to be part of the cache key."""
    # The template's indentation would be half of the page.
    return re.sub(r"\n\s*", "\n", render_to_string(template, {"row": row, **shared}))
