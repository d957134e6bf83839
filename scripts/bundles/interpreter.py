"""Fetches conda-forge's Python with micromamba, and copies the part of it that a bundle needs."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from scripts.bundles.licences import Component
from scripts.bundles.targets import PYTHON, WINDOWS, Target

# Installers, toolkits, terminals and compilers. Windows 10 and later have ucrt; tzdata comes as a wheel.
_UNWANTED_PACKAGES = re.compile(
    r"pip|setuptools|wheel|packaging|tk|readline|ncurses|ld_impl.*|libgomp|vcomp14|ucrt|tzdata"
)
_UNWANTED_IN_LIBRARY = re.compile(
    r"(test|idlelib|tkinter|turtledemo|ensurepip|lib2to3|pydoc_data|venv|config-[^/]*)/.*|.*\.pyc"
)
_UNWANTED_BINARIES = re.compile(r"_tkinter|_test|_ctypes_test|_curses|readline|_?xx|vcamp|vccorlib")
_NO_MICROMAMBA = """\
Building a bundle needs micromamba, which fetches its Python from conda-forge, and it is not on the path.
Install it (it is one file; search for "micromamba installation"), then run this again.
Nothing else in this project needs it."""


def add_interpreter(target: Target, scratch: Path, program: Path) -> list[Component]:
    prefix = scratch / "conda"
    _create(target, prefix)
    packages = [json.loads(path.read_text("utf-8")) for path in sorted(prefix.glob("conda-meta/*.json"))]
    owners = {
        file: package["name"]
        for package in packages
        if not _UNWANTED_PACKAGES.fullmatch(package["name"])
        for file in package["files"]
    }
    places = {file: place for file in owners if (place := _place(target, file))}
    if target is not WINDOWS:
        places |= {file: file for file in _linked_libraries(prefix, list(places), list(owners))}
    for file, place in places.items():
        (program / place).parent.mkdir(parents=True, exist_ok=True)
        # This follows symbolic links, which not every unzipper restores.
        shutil.copy(prefix / file, program / place)
    shipped = {owners[file] for file in places}
    return [_component(package) for package in packages if package["name"] in shipped]


def _create(target: Target, prefix: Path) -> None:
    micromamba = shutil.which("micromamba") or sys.exit(_NO_MICROMAMBA)
    options = ["--yes", "--quiet", "--no-pyc", "--override-channels", "--channel", "conda-forge"]
    where = ["--prefix", str(prefix), "--platform", target.conda_platform]
    subprocess.run([micromamba, "create", *options, *where, f"python={PYTHON}"], check=True)


def _place(target: Target, file: str) -> str | None:
    """Where one of conda's files goes in the bundle, if it does."""
    folder, _, name = file.rpartition("/")
    if name.endswith((".dll", ".pyd", ".so")) and _UNWANTED_BINARIES.match(name):
        return None
    if file.startswith(f"{target.standard_library}/"):
        inner = file.removeprefix(f"{target.standard_library}/")
        return None if _UNWANTED_IN_LIBRARY.fullmatch(inner) else file
    if target is not WINDOWS:
        return file if file in ("bin/python", "ssl/cacert.pem") else None
    # conda has SQLite's and OpenSSL's DLLs in Library/bin. Beside python.exe, Windows always finds them.
    if name.endswith(".dll") and folder in ("", "Library/bin"):
        return name
    return file if file == "python.exe" or (folder == "DLLs" and name.endswith((".pyd", ".dll"))) else None


def _linked_libraries(prefix: Path, kept: list[str], available: list[str]) -> set[str]:
    """The shared libraries that the kept binaries name, and those that these name in turn."""
    libraries = {file for file in available if re.fullmatch(r"lib/[^/]+\.so\.[\d.]+", file)}
    found: set[str] = set()
    binaries = [file for file in kept if file.endswith((".so", "bin/python"))]
    while binaries:
        content = (prefix / binaries.pop()).read_bytes()
        named = {file for file in libraries - found if f"\0{Path(file).name}\0".encode() in content}
        found |= named
        binaries += named
    return found


def _component(package: dict) -> Component:
    folder = Path(package["extracted_package_dir"]) / "info" / "licenses"
    files = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    return Component(package["name"], package["version"], package["license"], files)
