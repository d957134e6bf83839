"""The full room under the server that Windows uses, with its cap of 500 connections."""

from collections.abc import Iterator

from scripts.benchmarks.crowd import Crowd, Door
from scripts.benchmarks.room import PHONES, judged, seconds
from scripts.benchmarks.stage import played_final


def measure() -> Iterator[str]:
    with played_final(HANABI_SERVER="waitress") as server:
        yield from judged("Windows' server", server, Crowd(Door(server.port), PHONES, seconds()))
