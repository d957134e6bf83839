"""Addresses that a phone can reach, for QR codes and links.

`serve` records where it listens in the settings SERVE_HOST and SERVE_PORT.
"""

from ipaddress import IPv4Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERY_INTERFACE = "0.0.0.0"

# Containers, virtual machines and VPNs have private addresses too, but no phone is on their network.
_VIRTUAL_PREFIXES = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "tap",
    "utun",
    "wg",
    "zt",
    "lx",
)
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn", "tailscale", "wireguard")


def reachable_url(request: HttpRequest, path: str) -> str:
    """An absolute URL for a phone, even if this request came to localhost."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    if _came_to_loopback(request) and _network_host():
        return f"{site_url()}{path}"
    return f"{request.scheme}://{request.get_host()}{path}"


def phones_can_reach(request: HttpRequest) -> bool:
    """False when the server was started without --lan, or the machine is on no network."""
    return bool(settings.SITE_URL or not _came_to_loopback(request) or _network_host())


def site_url() -> str:
    """The site's address with no final slash, for use outside a request."""
    return settings.SITE_URL or f"http://{_network_host() or '127.0.0.1'}:{settings.SERVE_PORT}"


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest first. Read each time, since a laptop changes network."""
    found = [
        (adapter.nice_name.lower(), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    # A link-local address is what an interface gives itself when no router answered.
    usable = [
        (name, ip) for name, ip in found if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    ]
    return [str(ip) for _, ip in sorted(usable, key=lambda entry: _unlikeliness(*entry))]


def _unlikeliness(name: str, address: IPv4Address) -> tuple[bool, bool, bool]:
    is_virtual = name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)
    is_wireless = name.startswith("wl") or "wi-fi" in name or "wireless" in name
    return is_virtual, not address.is_private, not is_wireless


def _network_host() -> str | None:
    if settings.SERVE_HOST == EVERY_INTERFACE:
        return next(iter(lan_addresses()), None)
    return None if _is_loopback(settings.SERVE_HOST) else settings.SERVE_HOST


def _came_to_loopback(request: HttpRequest) -> bool:
    return _is_loopback(split_domain_port(request.get_host())[0])


def _is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
