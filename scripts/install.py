"""Makes .venv and installs a lock file and the project into it, unless that is already done.

`scripts/install` and `Hanabi.bat` run it with whichever Python they find. So it uses only the standard
library, and no syntax that an old Python would fail on before it could say that it is too old.
"""

import hashlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
_IS_WINDOWS = sys.platform == "win32"
_VENV_PYTHON = VENV / ("Scripts/python.exe" if _IS_WINDOWS else "bin/python")
# python-sat has no wheel for Windows on ARM. Windows runs an x64 Python there, and that one has every wheel.
IS_SUITABLE = (
    "import sys, sysconfig; "
    "sys.exit(sys.version_info < (3, 11) or sysconfig.get_platform() in ('win-arm64', 'win32'))"
)
_FAILED = """
L'installation a échoué (détails ci-dessus). Le premier lancement a besoin d'internet : vérifiez la connexion.
The installation failed (details above). The first start needs internet: check the connection.
"""


def install(lock: str) -> None:
    if not (_works(_VENV_PYTHON, "-c", IS_SUITABLE) and any(VENV.glob("*/pip*"))):
        _run(_suitable_python(), "-m", "venv", "--clear", VENV)
    # A venue has no internet, so nothing is fetched unless what is wanted has changed.
    stamp, wanted = VENV / f"{lock}.installed", _fingerprint()
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Installation dans .venv... / Installing into .venv...", file=sys.stderr)
        pip = [_VENV_PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        _run(*pip, "-r", lock)
        _run(*pip, "--no-deps", "--no-build-isolation", "-e", ".")
        if not _IS_WINDOWS:
            write_command(VENV / "bin" / "hanabi-tournament", _VENV_PYTHON)
        stamp.write_text(wanted)
    _run(_VENV_PYTHON, "scripts/catalogues.py")


def write_command(path: Path, python: Path) -> None:
    """Replaces pip's script with one that needs no .pth file: iCloud hides those, and Python skips them."""
    root, program = shlex.quote(str(ROOT)), shlex.quote(str(python))
    lines = [
        "#!/bin/sh",
        f"export PYTHONPATH={root}${{PYTHONPATH:+:$PYTHONPATH}}",
        f'exec {program} {root}/manage.py "$@"',
    ]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    path.chmod(0o755)


def listed_pythons(listing: str) -> "list[str]":
    """The paths in what Windows' `py --list-paths` prints."""
    return re.findall(r"[A-Za-z]:\\.*\.exe", listing)


def _suitable_python() -> str:
    # The base, since this may be running from the very .venv that is about to be cleared.
    candidates = [getattr(sys, "_base_executable", sys.executable)]
    if _IS_WINDOWS:
        candidates += listed_pythons(subprocess.getoutput("py --list-paths"))
    for python in candidates:
        if _works(python, "-c", IS_SUITABLE):
            return python
    sys.exit((ROOT / "scripts" / "get-python.txt").read_text(encoding="utf-8"))


def _fingerprint() -> str:
    files = [*sorted(ROOT.glob("requirements*.txt")), ROOT / "pyproject.toml"]
    return hashlib.sha256(bytes(ROOT) + b"".join(path.read_bytes() for path in files)).hexdigest()


def _works(*command: object) -> bool:
    try:
        return subprocess.run(list(map(str, command)), capture_output=True).returncode == 0
    except OSError:
        return False


def _run(*command: object) -> None:
    if subprocess.run(list(map(str, command)), cwd=ROOT).returncode:
        sys.exit(_FAILED)


if __name__ == "__main__":
    install(f"{sys.argv[1] if sys.argv[1:] else 'requirements'}.txt")
