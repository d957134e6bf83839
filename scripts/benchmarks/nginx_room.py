"""A room of 5,000 phones behind the shipped nginx configuration, over TLS."""

from collections.abc import Iterator

from scripts.benchmarks.crowd import Crowd, Door
from scripts.benchmarks.room import judged, seconds
from scripts.benchmarks.stage import played_final
from tests.nginx import SITE, nginx_before

_PHONES = 5000
# Each phone's TLS handshake costs this script a few milliseconds.
_ARRIVAL_SECONDS = 20


def measure() -> Iterator[str]:
    headers = {"Host": SITE, "Origin": f"https://{SITE}"}
    with played_final(HANABI_URL=f"https://{SITE}") as server, nginx_before(server, server.folder) as nginx:
        behind = Door(server.port, headers | {"X-Forwarded-Proto": "https"})
        crowd = Crowd(Door(nginx.port, headers, nginx.tls), _PHONES, seconds(), _ARRIVAL_SECONDS, behind)
        # The room's 3 s, and the 2 s for which nginx may answer from its copy.
        yield from judged("behind nginx", server, crowd, showing_seconds=5)
