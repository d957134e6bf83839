"""`scripts/benchmark [PART...] [--against DIR] [--quick]`"""

import argparse
import importlib
import subprocess
import sys
from pathlib import Path
from time import monotonic

from scripts.benchmarks import stage, targets

# Each is a module with a function `measure`, which yields the lines to print.
PARTS = (
    *("throughput", "pages", "paper", "room", "windows_room", "nginx_room"),
    *("large_import", "tuning", "draw", "par", "review"),
)


def _processor_ticks() -> tuple[int, int]:
    """All of them, and those that a virtual machine's host gave to someone else."""
    ticks = list(map(int, Path("/proc/stat").read_text().split()[1:9]))
    return sum(ticks), ticks[-1]


def _run(part: str) -> None:
    print(f"## {part}", flush=True)
    start, before = monotonic(), _processor_ticks()
    for line in importlib.import_module(f"scripts.benchmarks.{part}").measure():
        print(line, flush=True)
    elapsed, stolen = (now - then for now, then in zip(_processor_ticks(), before, strict=True))
    print(f"({monotonic() - start:.0f} s; the host withheld {stolen / elapsed:.0%} of the processor)\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description="See docs/performance.md.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"by default all: {', '.join(PARTS)}")
    parser.add_argument("--against", type=Path, metavar="DIR", help="a checkout of release 1.0.0")
    parser.add_argument("--quick", action="store_true", help="fewer passes: shows that it runs, and no more")
    parser.parse_args(namespace=stage.options)
    if unknown := set(stage.options.parts) - set(PARTS):
        parser.error(f"unknown part: {', '.join(unknown)}. Choose among: {', '.join(PARTS)}.")
    if other := stage.options.against:
        if not (other / "manage.py").is_file():
            parser.error(f"{other} is not a checkout of this project.")
        subprocess.run([sys.executable, "scripts/catalogues.py"], cwd=other, check=True)
    for part in stage.options.parts or PARTS:
        _run(part)
    print(*targets.summary(), sep="\n")


if __name__ == "__main__":
    main()
