"""`scripts/benchmark [PART...] [--quick]`"""

import argparse
import sys
from pathlib import Path
from time import monotonic

from scripts.benchmarks import (
    draw,
    large_import,
    lending,
    nginx_room,
    pages,
    par,
    review,
    room,
    stage,
    targets,
    throughput,
)

# Each yields the lines to print.
PARTS = {
    "board": throughput.measure,
    "pages": pages.measure,
    "laptop": room.measure,
    "site": nginx_room.measure,
    "lending": lending.measure,
    "import": large_import.measure,
    "draw": draw.measure,
    "par": par.measure,
    "review": review.measure,
}


def _processor_ticks() -> tuple[int, int]:
    """All of them, and those that a virtual machine's host gave to someone else."""
    ticks = list(map(int, Path("/proc/stat").read_text().split()[1:9]))
    return sum(ticks), ticks[-1]


def _run(part: str) -> None:
    print(f"## {part}", flush=True)
    start, before = monotonic(), _processor_ticks()
    for line in PARTS[part]():
        print(line, flush=True)
    elapsed, stolen = (now - then for now, then in zip(_processor_ticks(), before, strict=True))
    print(f"({monotonic() - start:.0f} s; the host withheld {stolen / elapsed:.0%} of the processor)\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description="See docs/performance.md.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"by default all: {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="small sizes: shows that it runs, and no more")
    parser.parse_args(namespace=stage.options)
    if unknown := set(stage.options.parts) - set(PARTS):
        parser.error(f"unknown part: {', '.join(unknown)}. Choose among: {', '.join(PARTS)}.")
    for part in stage.options.parts or PARTS:
        _run(part)
    print(*targets.summary(), sep="\n")
    sys.exit(bool(targets.missed) and not stage.options.quick)


if __name__ == "__main__":
    main()
