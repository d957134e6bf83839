"""Who sends a request, for the limits on sign-ups and on failed sign-ins."""

from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.http import HttpRequest


def client_ip(request: HttpRequest) -> str | None:
    """The client's IP address. In IPv6, the first of its /64, since one subscriber has them all."""
    # Each of our proxies appends one entry to X-Forwarded-For. Earlier entries are the client's own word.
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    vouched = [forwarded[-settings.PROXIES]] if 0 < settings.PROXIES <= len(forwarded) else []
    for text in (*vouched, request.META.get("REMOTE_ADDR", "")):
        try:
            ip = ip_address(text.strip())
        except ValueError:
            continue
        if isinstance(ip, IPv6Address):
            return str(ip.ipv4_mapped or ip_network((ip.packed, 64), strict=False).network_address)
        return str(ip)
    return None


def username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """User names ignore case, so a change of case must not buy more attempts."""
    typed = (credentials or {}).get("username") or request.POST.get("username", "")
    return str(typed).replace("\0", "").strip().casefold()[:150]
