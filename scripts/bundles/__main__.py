"""`scripts/bundle windows|linux`"""

import argparse
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.bundles.interpreter import add_interpreter
from scripts.bundles.licences import vendored_components, write_licences
from scripts.bundles.packages import add_packages
from scripts.bundles.targets import TARGETS, Target
from scripts.catalogues import ROOT

LARGEST = 60_000_000

_HERE = Path(__file__).parent


def build(target: Target, folder: Path) -> Path:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        bundle = scratch / "Hanabi"
        shutil.copytree(_HERE / target.name, bundle)
        # With the mark and the line ends that every Notepad understands.
        guide = (_HERE / "README.txt").read_text("utf-8")
        (bundle / "LISEZMOI-README.txt").write_text(guide, encoding="utf-8-sig", newline="\r\n")
        components = add_interpreter(target, scratch, bundle / "program")
        components += add_packages(target, scratch, bundle / "program")
        write_licences(components + vendored_components(), bundle / "licences")
        archive = _zipped(bundle, scratch / f"Hanabi-{target.name}.zip")
        if (size := archive.stat().st_size) >= LARGEST:
            sys.exit(f"The bundle has {size / 1e6:.1f} MB, and must stay under {LARGEST / 1e6:.0f}.")
        folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.move(archive, folder / archive.name))


def _zipped(bundle: Path, path: Path) -> Path:
    with zipfile.ZipFile(
        path, "w", zipfile.ZIP_DEFLATED, compresslevel=9, strict_timestamps=False
    ) as archive:
        for file in sorted(bundle.rglob("*")):
            if file.is_file():
                archive.write(file, file.relative_to(bundle.parent))
    return path


def main() -> None:
    description = "Builds a zip that runs with nothing installed. It needs micromamba and internet."
    parser = argparse.ArgumentParser(prog="scripts/bundle", description=description)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--folder", type=Path, default=ROOT / "dist", help="where it goes: dist by default")
    options = parser.parse_args()
    try:
        path = build(TARGETS[options.target], options.folder)
    except subprocess.CalledProcessError as error:
        sys.exit(f"This step failed, as it says above: {' '.join(error.cmd[:4])}")
    print(f"{path} ({path.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
