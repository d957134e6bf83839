"""Static files, hashed and compressed once for each build."""

import shutil
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock
from whitenoise.storage import CompressedManifestStaticFilesStorage

# During an upgrade, a process of the previous build may still be serving its own files.
KEPT_BUILDS = 3


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django's patterns also follow source-map comments, and fail on the maps that libraries leave out.
    patterns = tuple(
        (glob, tuple(rule for rule in rules if "sourceMappingURL" not in str(rule)))
        for glob, rules in CompressedManifestStaticFilesStorage.patterns
    )


def collect_static_files() -> None:
    """Runs `collectstatic` unless this build has. With DEBUG, the source files are served as they are."""
    if settings.DEBUG:
        return
    root = Path(settings.STATIC_ROOT)
    done = root.with_suffix(".done")
    with FileLock(settings.DATA_DIR / "static.lock"):
        if done.exists() and root.is_dir():
            return
        shutil.rmtree(root, ignore_errors=True)
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["*.map"])
        done.touch()
        _drop_old_builds(root.parent)


def _drop_old_builds(folder: Path) -> None:
    for done in sorted(folder.glob("*.done"), key=lambda path: path.stat().st_mtime)[:-KEPT_BUILDS]:
        done.unlink()
        shutil.rmtree(done.with_suffix(""), ignore_errors=True)
