"""Template tags for the includes of templates/laptop/."""

from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest

from tournament.accounts.links import has_administrator
from tournament.laptop.phones import access_for
from tournament.models import Event, Role, User
from tournament.web.addresses import offers_demo, phones_can_reach

register = template.Library()
register.filter(offers_demo)
register.simple_tag(has_administrator)


@register.simple_tag
def is_hosted() -> bool:
    return bool(settings.SITE_URL)


@register.simple_tag
def is_demo() -> bool:
    return bool(settings.DEMO)


@register.filter
def may_borrow(user: User) -> bool:
    return user.is_administrator and not settings.SITE_URL


@register.filter
def has_referee_cards(event: Event) -> bool:
    return event.staff.filter(role=Role.REFEREE, revoked_at=None, link_hash__isnull=False).exists()


@register.simple_tag
def phone_access(request: HttpRequest) -> dict[str, Any] | None:
    """None on a hosted site, and for a visitor with no account, who can do nothing about it."""
    if settings.SITE_URL or not isinstance(getattr(request, "user", None), User):
        return None
    access = access_for(request)
    # Behind a proxy that HANABI_URL does not name, links work as they are.
    return access if access["phones"].can_connect or not phones_can_reach(request) else None
