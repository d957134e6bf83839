"""A round's score sheets to print, against another checkout's."""

from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median

from scripts.benchmarks.stage import milliseconds, options, other_checkout, passes, played_final
from scripts.benchmarks.targets import at_most
from tests.servers import COMMAND, Visitor, first_administrator


def _print(desk: Visitor, round: int) -> float:
    return milliseconds(lambda: desk.arrive(f"/events/final/desk/paper/rounds/{round}/sheets/"))


def measure() -> Iterator[str]:
    with ExitStack() as stack:
        commands = [COMMAND, other_checkout()] if options.against else [COMMAND]
        servers = [stack.enter_context(played_final(command=each, HANABI_WORKERS="1")) for each in commands]
        desks = list(map(first_administrator, servers))
        for desk in desks:
            _print(desk, 4)
        # Each round is printed once, as in a real event: no QR code comes from a cache.
        times = [[_print(desk, round + 1) for desk in desks] for round in passes(3)]
    ours, *theirs = map(median, zip(*times, strict=True))
    yield f"88 sheets: {ours:.0f} ms"
    if theirs:
        yield at_most("printed sheets", ours / theirs[0], 1 / 3, "× the other checkout's time")
    else:
        yield "not judged: their time, which needs --against"
