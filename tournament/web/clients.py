"""Who is trying to sign in, for the limit on failed attempts."""

from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest


def address(request: HttpRequest) -> str | None:
    """Each of our proxies appends one entry to X-Forwarded-For. Earlier entries are the client's own word."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    if 0 < settings.PROXIES <= len(forwarded):
        try:
            return str(ip_address(forwarded[-settings.PROXIES].strip()))
        except ValueError:
            pass
    return request.META.get("REMOTE_ADDR") or None


def username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """User names ignore case, so a change of case must not buy more attempts."""
    typed = (credentials or {}).get("username") or request.POST.get("username", "")
    return str(typed).replace("\0", "").strip().casefold()[:150]
