"""The tabs above an event's organiser pages."""

from dataclasses import dataclass

from django import template
from django.urls import NoReverseMatch, reverse
from django.utils.translation import gettext as _

register = template.Library()


@dataclass(frozen=True)
class Tab:
    label: str
    url: str


@dataclass(frozen=True)
class Tabs:
    main: list[Tab]
    more: list[Tab]
    current: Tab | None


@register.simple_tag
def desk_tabs(slug: str, phase: str, path: str) -> Tabs:
    main, more = _tabs(_main_labels(phase), slug), _tabs(_more_labels(), slug)
    above_page = [tab for tab in main + more if path.startswith(tab.url)]
    return Tabs(main, more, max(above_page, key=lambda tab: len(tab.url), default=None))


def _main_labels(phase: str) -> dict[str, str]:
    return {
        "desk": _("Desk"),
        "teams": _("Teams"),
        "rounds": _("Rounds"),
        "referees": _("Referees"),
        "deals": _("Deals"),
        **({"qualification": _("Qualification")} if phase == "regional" else {}),
        "paper": _("Print"),
    }


def _more_labels() -> dict[str, str]:
    return {
        "files": _("Files"),
        "journal": _("Journal"),
        "event-settings": _("Settings"),
        "projector": _("Projector"),
        "referee-tables": _("Referee’s view"),
    }


def _tabs(labels: dict[str, str], slug: str) -> list[Tab]:
    return [Tab(label, url) for route, label in labels.items() if (url := _address(route, slug))]


def _address(route: str, slug: str) -> str:
    """Empty for an unknown route, as with `{% url ... as ... %}`."""
    try:
        return reverse(route, kwargs={"slug": slug})
    except NoReverseMatch:
        return ""
