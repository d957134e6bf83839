"""The listening sockets: the one that the site starts with, and the one that "Let phones connect" adds."""

import errno
import logging
import socket
import sys

from tournament.web.network import EVERY_INTERFACE, state

BACKLOG = 2000
_WSAEACCES = 10013

logger = logging.getLogger(__name__)


def listen(host: str, port: int, *, beside: socket.socket | None = None) -> socket.socket:
    """Opens a listening socket. `beside` is one of ours that has the same port on another address."""
    listener = _new_socket()
    try:
        if beside and sys.platform == "linux":
            # Only now, so that until then nothing else could have shared the port.
            for each in (beside, listener):
                each.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        listener.bind((host, port))
        listener.listen(BACKLOG)
    except OSError:
        listener.close()
        raise
    return listener


def check_free_on_network(port: int) -> None:
    """Raises OSError if another program has the port. It does not listen, so no firewall asks anything."""
    with _new_socket() as probe:
        probe.bind((EVERY_INTERFACE, port))


def is_port_taken(error: OSError) -> bool:
    # Windows answers "access denied" for a port that is reserved, or held exclusively.
    return error.errno == errno.EADDRINUSE or getattr(error, "winerror", None) == _WSAEACCES


def _new_socket() -> socket.socket:
    new = socket.socket()
    # On Windows, SO_REUSEADDR would let two sites share a port. Elsewhere it only allows a quick restart.
    new.setsockopt(socket.SOL_SOCKET, getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR), 1)
    # gunicorn may leave an inherited socket as it is, and a small page would wait 40 ms behind its headers.
    new.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return new


def listen_to_phones(local: socket.socket) -> socket.socket | None:
    """For the web server: opens the port of `local` on every interface. A failure withdraws the wish."""
    try:
        return listen(EVERY_INTERFACE, local.getsockname()[1], beside=local)
    except OSError as error:
        logger.error("The port could not be opened to the network: %s", error)
        state.is_wanted = False
        return None
