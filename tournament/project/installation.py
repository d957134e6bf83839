"""Where this installation keeps its files, and which build it is. Read by the settings."""

import hashlib
import os
import secrets
import tomllib
from functools import cache
from importlib import metadata
from pathlib import Path

import django
import platformdirs
from filelock import FileLock

_CODE_DIR = Path(__file__).resolve().parents[2]


@cache
def version() -> str:
    """What `--version` prints. A checkout answers for itself, since it may not be installed."""
    if assets_dir() == _CODE_DIR:
        number = tomllib.loads((_CODE_DIR / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    else:
        number = metadata.version("hanabi-tournament")
    return f"hanabi-tournament {number}"


def assets_dir() -> Path:
    """The parent of templates, static, fixtures, locale and docs. A wheel has them inside the package."""
    packaged = _CODE_DIR / "tournament" / "assets"
    return packaged if packaged.is_dir() else _CODE_DIR


def data_dir(*, demo: bool) -> Path:
    chosen = os.environ.get("HANABI_DATA_DIR") or platformdirs.user_data_dir("hanabi-tournament", False)
    folder = Path(chosen).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if demo:
        folder /= "demo"
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Django's SECRET_KEY, generated once. Processes that start together all get the same, and whole."""
    path = folder / "secret-key"
    if key := _stored_key(path):
        return key
    with FileLock(folder / "secret-key.lock"):
        if not _stored_key(path):
            _write_privately(path, secrets.token_urlsafe(50))
    return _stored_key(path)


def _stored_key(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip() if path.exists() else ""


def _write_privately(path: Path, text: str) -> None:
    draft = path.with_suffix(".part")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def build() -> str:
    """A hash of the code and assets, for cache keys. It reads contents, so that two machines agree."""
    digest = hashlib.sha256(django.__version__.encode())
    sources = [(_CODE_DIR / name, "*.py") for name in ("tournament", "games", "scoring")]
    sources += [(assets_dir() / name, "[!.]*.*") for name in ("templates", "static")]
    for folder, pattern in [*sources, (assets_dir() / "locale", "*.mo")]:
        for path in sorted(folder.rglob(pattern)):
            if path.is_file():
                digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]
