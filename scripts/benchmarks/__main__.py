import importlib
import sys
from pathlib import Path

PARTS = ("throughput", "render", "room", "scaling", "draw", "par")


def processor_ticks() -> tuple[int, int]:
    """All of them, and those that a virtual machine's host gave to someone else."""
    ticks = list(map(int, Path("/proc/stat").read_text().split()[1:9]))
    return sum(ticks), ticks[-1]


if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown part: {', '.join(unknown)}. Choose among: {', '.join(PARTS)}.")
for part in sys.argv[1:] or PARTS:
    print(f"## {part}", flush=True)
    before = processor_ticks()
    for line in importlib.import_module(f"scripts.benchmarks.{part}").measure():
        print(line, flush=True)
    elapsed, stolen = (now - then for now, then in zip(processor_ticks(), before, strict=True))
    print(f"processor time withheld by the host: {stolen / elapsed:.0%}", flush=True)
