"""Whether the laptop's site is open to the network: the state that views and the web server share."""

import time
from dataclasses import dataclass

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
_SWITCH_SECONDS = 5


@dataclass
class _State:
    # This process is part of a running `serve` or `launch`.
    is_running: bool = False
    # waitress started on the loopback address, so the network can be opened and closed.
    has_switch: bool = False
    # A view sets the first, and the web server makes the second agree.
    is_wanted: bool = False
    is_open: bool = False
    # The machine's IP address at which the first phone arrived.
    reached_at: str = ""


state = _State()


def switch(*, on: bool) -> bool:
    """For a view: asks the web server to open or close the network, and waits. Says whether it did."""
    state.is_wanted = on
    deadline = time.monotonic() + _SWITCH_SECONDS
    while state.is_open != state.is_wanted and time.monotonic() < deadline:
        time.sleep(0.02)
    if not state.is_open:
        state.reached_at = ""
    return state.is_open == on
