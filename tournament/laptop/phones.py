"""Whether phones can connect to the laptop, for the pages that show it."""

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from tournament.web import addresses, network


class PhoneStage(StrEnum):
    CLOSED = "closed"
    NO_NETWORK = "no-network"
    WAITING = "waiting"
    ARRIVED = "arrived"


@dataclass(frozen=True)
class Phones:
    stage: PhoneStage
    # What phones open, and the laptop's other addresses in case that one fails.
    url: str = ""
    other_urls: tuple[str, ...] = ()
    # What the codes printed earlier hold, if that no longer works.
    former_url: str = ""

    @property
    def can_connect(self) -> bool:
        return self.stage in (PhoneStage.WAITING, PhoneStage.ARRIVED)

    @property
    def has_lost_its_port(self) -> bool:
        """The network is the same, but another program had the port when the site started."""
        return bool(self.former_url) and urlsplit(self.former_url).hostname == urlsplit(self.url).hostname

    @property
    def summary(self) -> str:
        """Changes whenever a page that shows this state must be drawn again."""
        return " ".join([self.stage, self.url, *self.other_urls, self.former_url])


def phones_now() -> Phones:
    if not addresses.is_open_to_network():
        return Phones(PhoneStage.CLOSED)
    urls = [f"http://{host}:{settings.SERVE_PORT}/" for host in addresses.hosts_for_phones()]
    if not urls:
        return Phones(PhoneStage.NO_NETWORK)
    noted = _noted_url()
    if not noted:
        note_url(urls[0])
    # With two working addresses, the earlier codes are wrong only if phones are seen to use the other one.
    has_arrived = bool(network.state.reached_at)
    still_works = noted in (urls[:1] if has_arrived else urls)
    stage = PhoneStage.ARRIVED if has_arrived else PhoneStage.WAITING
    return Phones(stage, urls[0], tuple(urls[1:]), "" if still_works else noted)


def access_for(request: HttpRequest) -> dict[str, Any]:
    """The context of templates/laptop/: the state of the network, and what this user may do about it."""
    is_administrator = getattr(getattr(request, "user", None), "is_administrator", False)
    return {
        "phones": phones_now(),
        "is_administrator": is_administrator,
        "may_switch": is_administrator and network.state.has_switch and addresses.is_at_the_laptop(request),
    }


def note_url(url: str) -> None:
    """Remembers the address that is being handed out, across restarts: cards get printed the day before."""
    with suppress(OSError):
        _note().write_text(url, encoding="utf-8")


def printed_port() -> int | None:
    """The port in the QR codes that were handed out."""
    with suppress(ValueError):
        return urlsplit(_noted_url()).port
    return None


def _noted_url() -> str:
    try:
        return _note().read_text(encoding="utf-8").strip()
    except (OSError, UnicodeDecodeError):
        return ""


def _note() -> Path:
    return Path(settings.DATA_DIR) / "phones-address"
