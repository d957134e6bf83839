"""Whether the laptop's site is open to the network: the state that views and the web server share."""

import ctypes
import mmap
import time

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
_SWITCH_SECONDS = 5


class _SharedState(ctypes.Structure):
    """What the views and the web server tell each other about the network."""

    _fields_ = (
        # This process is part of a running `serve` or `launch`.
        ("is_running", ctypes.c_bool),
        # It started on the loopback address, so the network can be opened and closed.
        ("has_switch", ctypes.c_bool),
        # A view sets the first, and the web server makes the second agree.
        ("is_wanted", ctypes.c_bool),
        ("is_open", ctypes.c_bool),
        # The machine's IPv4 address at which the first phone arrived, or 0.
        ("reached_at", ctypes.c_uint32),
    )


# Anonymous shared memory: gunicorn's workers inherit it, and it cannot outlive the run as a file would.
state = _SharedState.from_buffer(mmap.mmap(-1, ctypes.sizeof(_SharedState)))


def switch(*, on: bool) -> bool:
    """For a view: asks the web server to open or close the network, and waits. Says whether it did."""
    state.is_wanted = on
    deadline = time.monotonic() + _SWITCH_SECONDS
    while state.is_open != state.is_wanted and time.monotonic() < deadline:
        time.sleep(0.02)
    if not state.is_open:
        state.reached_at = 0
    return bool(state.is_open == on)
