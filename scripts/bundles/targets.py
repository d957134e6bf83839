"""What differs between the Windows bundle and the Linux one."""

from dataclasses import dataclass

PYTHON = "3.12"


@dataclass(frozen=True)
class Target:
    name: str
    conda_platform: str
    wheel_platforms: tuple[str, ...]
    standard_library: str
    # What requirements' environment markers see there.
    markers: dict[str, str]


_PYTHON_MARKERS = {"python_version": PYTHON, "python_full_version": f"{PYTHON}.0", "extra": ""}
WINDOWS = Target(
    "windows",
    "win-64",
    ("win_amd64",),
    "Lib",
    _PYTHON_MARKERS
    | {"sys_platform": "win32", "os_name": "nt", "platform_system": "Windows", "platform_machine": "AMD64"},
)
LINUX = Target(
    "linux",
    "linux-64",
    ("manylinux2014_x86_64", *(f"manylinux_2_{minor}_x86_64" for minor in range(17, 29))),
    f"lib/python{PYTHON}",
    _PYTHON_MARKERS
    | {"sys_platform": "linux", "os_name": "posix", "platform_system": "Linux", "platform_machine": "x86_64"},
)
TARGETS = {target.name: target for target in (WINDOWS, LINUX)}
