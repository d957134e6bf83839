"""Installs the project and its pinned dependencies into a bundle, as wheels for the bundle's platform."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts.bundles.licences import Component
from scripts.bundles.targets import PYTHON, Target
from scripts.catalogues import ROOT

_BUILD_TOOLS_HEADING = "# To install the project"
# Every bundle serves with waitress.
_LEFT_OUT = {"gunicorn"}
# Explorer unzips a few dozen files a second, so thousands that nothing opens are worth removing.
_UNUSED = (
    "bin",
    "networkx/**/tests",
    "django/contrib/gis",
    "django/contrib/admindocs",
    "django/contrib/admin/static",
    # These are few but large. No logo may be an AVIF, and the API has a page of our own.
    "PIL/_avif.*",
    "pillow.libs/libavif-*",
    "ninja/static",
)
_LANGUAGES = {"en", "fr"}
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def runtime_pins(target: Target) -> list[str]:
    """The lock file, less its build tools. pip would read markers for this machine, not for the target."""
    text = (ROOT / "requirements.txt").read_text("utf-8").partition(_BUILD_TOOLS_HEADING)[0]
    pins = [Requirement(line) for line in text.splitlines() if line and not line.startswith("#")]
    return [f"{pin.name}{pin.specifier}" for pin in pins if _applies(pin, target)]


def add_packages(target: Target, scratch: Path, program: Path) -> list[Component]:
    site = program / target.standard_library / "site-packages"
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", str(scratch)]
    subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    options = ["--quiet", "--no-deps", "--no-compile", "--only-binary=:all:", f"--python-version={PYTHON}"]
    options += [f"--target={site}", *(f"--platform={each}" for each in target.wheel_platforms)]
    wanted = [*runtime_pins(target), *map(str, scratch.glob("*.whl"))]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, *wanted], check=True)
    installed = {canonicalize_name(each.name): each for each in distributions(path=[str(site)])}
    _check_complete(installed, target)
    # It records the path that the wheel had on this machine.
    next(site.glob("hanabi_tournament-*/direct_url.json")).unlink()
    components = [_component(each) for name, each in installed.items() if name != "hanabi-tournament"]
    _prune(site)
    return components


def _applies(requirement: Requirement, target: Target) -> bool:
    is_for_target = not requirement.marker or requirement.marker.evaluate(target.markers)
    return is_for_target and requirement.name not in _LEFT_OUT


def _check_complete(installed: dict, target: Target) -> None:
    """The lock file is made on Linux, and a package may need another one on Windows only."""
    for distribution in installed.values():
        for needed in map(Requirement, distribution.requires or ()):
            if _applies(needed, target) and canonicalize_name(needed.name) not in installed:
                sys.exit(
                    f"{distribution.name} needs {needed.name} on {target.name}: pin it in requirements.txt."
                )


def _prune(site: Path) -> None:
    unused = [path for pattern in _UNUSED for path in site.glob(pattern)]
    unused += [path for path in site.glob("django/**/locale/*/") if path.name not in _LANGUAGES]
    for path in unused:
        if path.is_file():
            path.unlink()
        else:
            shutil.rmtree(path, ignore_errors=True)


def _component(distribution: Distribution) -> Component:
    metadata = distribution.metadata
    classified = [
        each.split(" :: ")[-1] for each in metadata.get_all("Classifier", []) if "License ::" in each
    ]
    licence = metadata.get("License-Expression") or ", ".join(classified) or metadata.get("License", "")
    files = [
        Path(file.locate())
        for file in distribution.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search(str(file))
    ]
    return Component(distribution.name, distribution.version, licence.partition("\n")[0], files)
