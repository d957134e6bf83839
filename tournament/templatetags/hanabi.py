"""Template tags and filters for names, scores, phrases, colours, cards and QR codes."""

import re
from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from html import escape
from typing import Protocol

import segno
from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, gettext_lazy

from tournament.core import language
from tournament.web.entity_tags import entity_tag

register = template.Library()
register.filter("say", language.say)

# W is no colour of the rules: it is K as printed in boxes whose fifth colour is white.
SYMBOLS = {"K": "◆", "W": "◇", "R": "●", "B": "■", "Y": "★", "G": "▲", "M": "✚"}
NAMES = {
    "K": gettext_lazy("Black"),
    "W": gettext_lazy("White"),
    "R": gettext_lazy("Red"),
    "B": gettext_lazy("Blue"),
    "Y": gettext_lazy("Yellow"),
    "G": gettext_lazy("Green"),
    "M": gettext_lazy("Multicolour"),
}

_DARK_RUN = re.compile(rb"\x01+")
_USUAL_MASK = 2


class HasFifthColour(Protocol):
    @property
    def fifth_colour(self) -> str: ...


@register.filter
def named(name: object) -> SafeString:
    """Escapes a name that a user typed, isolates its text direction, and keeps it from browser translation.

    A list or a tuple gives its names with commas between. The result is markup: it suits a `blocktranslate`
    variable, but not an attribute, a `<title>` or an `<option>`.
    """
    if isinstance(name, list | tuple):
        return SafeString(", ".join(map(named, name)))
    text = "" if name is None else escape(str(name))
    return SafeString(f'<bdi translate="no">{text}</bdi>' if text else "")


@register.filter
def isolated_title(element: str) -> str:
    """For `{% filter %}` around a `<title>`, which takes no markup: isolates each part's text direction."""
    return "".join(map(language.isolated, re.split("(</?title>| · )", element)))


@register.filter
def points(score: Fraction | int | str | None) -> str:
    """Formats a score. `None` gives "", so that `|default:` can replace it while a real 0 stays "0"."""
    return language.points(score) if isinstance(score, Fraction | int) else ""


@register.filter(expects_localtime=True)
def written_date(day: date | str | None, format: str = "DATE_FORMAT") -> str:
    """For any date that people read: Django's `date` filter has no French “1er”."""
    return language.written_date(day, format) if isinstance(day, date) else ""


@register.simple_tag
def written_now() -> str:
    return language.written_date(timezone.localtime(), "DATETIME_FORMAT")


@register.filter
def item(mapping: Mapping[str, object] | None, key: str) -> object:
    return mapping.get(key) if mapping else None


@register.filter
def shown_colour(code: str, event: HasFifthColour | None = None) -> str:
    """The code of the colour that players see on the cards of this event."""
    return "W" if code == "K" and event and event.fifth_colour == "white" else code


@register.filter
def colour_name(code: str, event: HasFifthColour | None = None) -> str:
    return str(NAMES[shown_colour(code, event)])


@register.filter
def colour_symbol(code: str, event: HasFifthColour | None = None) -> str:
    return SYMBOLS[shown_colour(code, event)]


@register.simple_tag
def colour(code: str, event: HasFifthColour | None = None) -> SafeString:
    shown = shown_colour(code, event)
    return format_html('<span class="colour suit-{}">{}</span>', shown, _symbol_and_name(shown))


@register.simple_tag
def card(code: object, event: HasFifthColour | None = None) -> SafeString:
    """`code` is a card code such as R3, or anything that prints as one."""
    suit, value = str(code)[0], str(code)[1]
    shown = shown_colour(suit, event)
    return format_html(
        '<span class="playing-card suit-{}">{} <b class="card-value">{}</b></span>',
        shown,
        _symbol_and_name(shown),
        value,
    )


@register.simple_tag
def qr(url: str, label: str = "", *, one_of_many: bool = False) -> SafeString:
    """An inline SVG QR code, black on white with its margin whatever the page behind: cameras need both.

    The default label leaves the URL out, since it may hold a secret. `one_of_many` skips the search for
    the most even of the eight masks, which is nine tenths of the work. Any mask gives a valid code.
    """
    rows = segno.make_qr(url, error="m", mask=_USUAL_MASK if one_of_many else None).matrix
    strokes = "".join(
        f"M{run.start()} {y}.5H{run.end()}" for y, row in enumerate(rows) for run in _DARK_RUN.finditer(row)
    )
    side = len(rows) + 8
    drawing = (
        f'<svg viewBox="-4 -4 {side} {side}"><path fill="#fff" d="M-4 -4h{side}v{side}H-4z"/>'
        f'<path stroke="#000" d="{strokes}"/></svg>'
    )
    return format_html(
        '<span class="qr" role="img" aria-label="{}">{}</span>',
        label or gettext("QR code"),
        mark_safe(drawing),
    )


@register.simple_tag
def page_tag(revision: str) -> str:
    """The ETag of the page being rendered, which its script sends back when it polls."""
    return entity_tag(revision, get_language() or "")


def _symbol_and_name(shown: str) -> SafeString:
    return format_html(
        '<span class="suit-symbol" aria-hidden="true">{}</span><span class="suit-name">{}</span>',
        SYMBOLS[shown],
        NAMES[shown],
    )
