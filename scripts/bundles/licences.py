"""Gathers the licences of everything in a bundle into one folder."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from scripts.catalogues import ROOT


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    licence: str
    files: list[Path]


def vendored_components() -> list[Component]:
    """The styles, scripts and fonts in static/vendor."""
    files = sorted((ROOT / "static" / "vendor").glob("*/LICENSE"))
    return [Component(path.parent.name, "", "", [path]) for path in files]


def write_licences(components: list[Component], folder: Path) -> None:
    lines = [
        "Ce que Hanabi contient, et sous quelle licence. / What Hanabi bundles, and under which licence.",
        "",
    ]
    for component in sorted(components, key=lambda each: each.name.lower()):
        if not (component.files or component.licence):
            sys.exit(f"{component.name} states no licence, so it cannot be bundled.")
        where = f"{component.name}/" if component.files else "(it comes with no licence file)"
        lines.append(f"{component.name:22} {component.version:16} {component.licence:40} {where}")
        for path in component.files:
            shared = os.path.commonpath([each.parent for each in component.files])
            copy = folder / component.name / path.relative_to(shared)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
    (folder / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\r\n")
