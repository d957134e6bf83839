"""The limit on open files (RLIMIT_NOFILE), which every connection counts against. macOS starts at 256."""

import sys
from contextlib import suppress

_WANTED_LIMITS = (8192, 4096, 2048, 1024)
# For logs, locks and pipes.
_FILES_OF_A_PROCESS = 32
# For SQLite's three files, a template or a static file, and an upload.
_FILES_OF_A_THREAD = 5


def allowed_connections(wanted: int, *, threads: int, files_each: int = 1) -> int:
    """Raises the limit as far as the system allows, and gives how many of `wanted` connections fit in it."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    for limit in _WANTED_LIMITS:
        granted = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
        # macOS reports no hard limit, and still refuses a high one.
        with suppress(ValueError, OSError):
            if granted > soft:
                resource.setrlimit(resource.RLIMIT_NOFILE, (granted, hard))
                soft = granted
    spare = soft - _FILES_OF_A_PROCESS - _FILES_OF_A_THREAD * threads
    return max(min(wanted, spare // files_each), min(wanted, soft // 4))
