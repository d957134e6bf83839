"""Words a figure against its target, and remembers the misses for the end of the run."""

_met: list[str] = []
missed: list[str] = []


def at_most(what: str, value: float, limit: float, unit: str = "") -> str:
    return _verdict(value <= limit, f"{what}: {_figure(value, unit)} (target: {_figure(limit)} at most)")


def at_least(what: str, value: float, limit: float, unit: str = "") -> str:
    return _verdict(value >= limit, f"{what}: {_figure(value, unit)} (target: {_figure(limit)} at least)")


def summary() -> list[str]:
    return [f"## {len(_met)} targets met, {len(missed)} missed", *missed]


def _figure(value: float, unit: str = "") -> str:
    return f"{value:.0f} {unit}".strip() if value >= 100 else f"{value:.3g} {unit}".strip()


def _verdict(is_met: bool, text: str) -> str:
    (_met if is_met else missed).append(line := f"{'met   ' if is_met else 'MISSED'} {text}")
    return line
