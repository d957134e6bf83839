"""A room of 5,000 phones behind the shipped nginx configuration, over TLS.

Python cannot play that many beside the server, so `wrk` plays most. The others time the wait for a sheet.
"""

import asyncio
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from time import monotonic

from scripts.benchmarks.crowd import Crowd, Endpoint
from scripts.benchmarks.room import judged, seconds
from scripts.benchmarks.stage import BOARD, played_final, size, usual_teams
from scripts.benchmarks.targets import at_least
from tests.nginx import SITE, nginx_before
from tests.servers import PATIENCE
from tournament.project.servers.open_files import allowed_connections

# Each asks for the whole board, every two seconds on average. A fixed pause would keep them all in step.
_PACE = "function delay() return math.random(1000, 3000) end"


class _LargeCrowd(Crowd):
    # It has nginx's access log.
    folder: Path
    # The phones that `wrk` plays.
    others: int
    polls_a_second: float

    async def run(self, referees: list[tuple[dict, dict]], processor_seconds: Callable[[], float]) -> float:
        (script := self.folder / "pace.lua").write_text(_PACE)
        command = ["wrk", "-t1", f"-c{self.others}", "-d10m", "-s", str(script)]
        command += ["-H", f"Host: {SITE}", "-H", "Accept-Encoding: gzip", "-H", "User-Agent: wrk"]
        command += [f"https://127.0.0.1:{self.endpoint.port}{BOARD}"]
        with subprocess.Popen(command) as wrk, (self.folder / "access.log").open() as log:
            try:
                # Their TLS handshakes take a while, and are no part of the measure.
                arrived, deadline = 0, monotonic() + 2 * PATIENCE
                while arrived < 3 * self.others and monotonic() < deadline:
                    await asyncio.sleep(1)
                    arrived += len(log.readlines())
                start, spent = monotonic(), await super().run(referees, processor_seconds)
                statuses = re.findall(r'" (\d+) \d+ "-" "wrk"', log.read())
                self.polls_a_second = len(statuses) / (monotonic() - start)
            finally:
                wrk.kill()
        self.failures.update(f"wrk: {status}" for status in statuses if status != "200")
        return spent


def measure() -> Iterator[str]:
    phones, timed = size(5000, quick=60), size(200, quick=10)
    assert allowed_connections(phones, threads=0) == phones, "Raise `ulimit -n`."
    name, headers = f"{phones} phones behind nginx", {"Host": SITE, "Origin": f"https://{SITE}"}
    with (
        played_final(usual_teams(), HANABI_URL=f"https://{SITE}") as server,
        nginx_before(server, server.folder) as nginx,
    ):
        upstream = Endpoint(server.port, headers | {"X-Forwarded-Proto": "https"})
        crowd = _LargeCrowd(Endpoint(nginx.port, headers, nginx.tls), timed, seconds(), upstream=upstream)
        crowd.folder, crowd.others = server.folder, phones - timed
        # The room's 3 s, and the 2 s for which nginx may answer from its copy.
        yield from judged(name, server, crowd, showing_seconds=5)
    # A phone that waits for its answer polls less often.
    yield at_least(f"{name}, wrk's share", crowd.polls_a_second, 0.9 * crowd.others / 2, "polls a second")
