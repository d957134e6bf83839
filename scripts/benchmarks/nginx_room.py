"""A room of 5,000 phones behind the shipped nginx configuration, over TLS.

Python cannot play that many beside the server, so `wrk` plays most. The others time the wait for a sheet.
"""

import asyncio
import re
import signal
import subprocess
from collections.abc import Callable, Iterator

from scripts.benchmarks.crowd import Crowd, Door
from scripts.benchmarks.room import judged, seconds
from scripts.benchmarks.stage import BOARD, played_final
from scripts.benchmarks.targets import at_least
from tests.nginx import SITE, nginx_before
from tournament.project.servers.open_files import allowed_connections

_PHONES, _TIMED = 5000, 200
# For their TLS handshakes.
_ARRIVAL_SECONDS = 20
# Each asks for the whole board, every two seconds on average. A fixed pause would keep them all in step.
_PACE = "function delay() return math.random(1000, 3000) end"


class _LargeCrowd(Crowd):
    script: str
    polls_a_second: float

    async def run(self, referees: list[tuple[dict, dict]], processor_seconds: Callable[[], float]) -> float:
        options = ["-t1", f"-c{_PHONES - _TIMED}", "-d10m", "--timeout", "6s", "-s", self.script]
        options += ["-H", f"Host: {SITE}", "-H", "Accept-Encoding: gzip"]
        url = f"https://127.0.0.1:{self.door.port}{BOARD}"
        with subprocess.Popen(["wrk", *options, url], stdout=subprocess.PIPE, text=True) as wrk:
            try:
                await asyncio.sleep(_ARRIVAL_SECONDS)
                spent = await super().run(referees, processor_seconds)
            finally:
                wrk.send_signal(signal.SIGINT)
            report = wrk.communicate()[0]
        for kind, count in re.findall(r"(connect|read|write|timeout|3xx responses):? (\d+)", report):
            self.failures[f"wrk: {kind.replace('3xx responses', 'error status')}"] += int(count)
        self.polls_a_second = float(report.partition("Requests/sec:")[2].split()[0])
        return spent


def measure() -> Iterator[str]:
    assert allowed_connections(_PHONES, threads=0) == _PHONES, "Raise `ulimit -n`."
    headers = {"Host": SITE, "Origin": f"https://{SITE}"}
    with played_final(HANABI_URL=f"https://{SITE}") as server, nginx_before(server, server.folder) as nginx:
        behind = Door(server.port, headers | {"X-Forwarded-Proto": "https"})
        crowd = _LargeCrowd(Door(nginx.port, headers, nginx.tls), _TIMED, seconds(), behind=behind)
        (script := server.folder / "pace.lua").write_text(_PACE)
        crowd.script = str(script)
        # The room's 3 s, and the 2 s for which nginx may answer from its copy.
        yield from judged("behind nginx", server, crowd, showing_seconds=5)
    # Their arrival counts too. Far fewer than one every two seconds would mean that the room was never full.
    wanted = 0.8 * (_PHONES - _TIMED) / 2
    yield at_least("behind nginx, the other phones", crowd.polls_a_second, wanted, "polls a second")
