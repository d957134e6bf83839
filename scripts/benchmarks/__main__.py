import importlib
import sys

PARTS = ("throughput", "render", "room", "scaling", "draw", "par")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown part: {', '.join(unknown)}. Choose among: {', '.join(PARTS)}.")
for part in sys.argv[1:] or PARTS:
    print(f"## {part}", flush=True)
    for line in importlib.import_module(f"scripts.benchmarks.{part}").measure():
        print(line, flush=True)
