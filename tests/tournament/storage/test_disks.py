"""A data folder on a disk that is really full or read-only: a small tmpfs in a private mount namespace."""

import os
import shlex
import shutil
import subprocess

import pytest

from tests.servers import COMMAND, PATIENCE, ROOT, Server

PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]
FAILURES = {
    "is full": "cat /dev/zero >data/filler 2>/dev/null",
    "is read-only": "mount -o remount,bind,ro data",
}

pytestmark = pytest.mark.slow


@pytest.fixture
def on_small_disk(tmp_path):
    """Runs shell lines with an 8 MB disk at `data`, which holds release 1.0.0's database."""
    if not os.environ.get("TEST_WITH_MOUNTS"):
        pytest.skip("It mounts a file system, which not every sandbox survives: set TEST_WITH_MOUNTS=1.")
    if not shutil.which("unshare") or subprocess.run([*PRIVATE_MOUNTS, "true"]).returncode:
        pytest.skip("It needs Linux's mount namespaces.")
    server = Server(tmp_path)
    server.data_dir.mkdir()
    shutil.copy(ROOT / "tests" / "stored" / "format-1.sqlite3", tmp_path / "hanabi.sqlite3")

    def run(*lines):
        start = [
            f'hanabi() {{ {shlex.join(COMMAND)} "$@"; }}',
            "mount -t tmpfs -o size=8m tmpfs data && cp hanabi.sqlite3 data || exit",
        ]
        return subprocess.run(
            [*PRIVATE_MOUNTS, "sh", "-c", "\n".join([*start, *lines])],
            env=server.environment,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    return run


@pytest.mark.parametrize("state", FAILURES)
def test_the_disk_is_named_and_a_backup_to_another_one_works(tmp_path, on_small_disk, state):
    done = on_small_disk(
        "hanabi export_event final >before.json",
        FAILURES[state],
        "hanabi import_event before.json --replace",
        "hanabi backup",
        "hanabi backup rescued.sqlite3",
    )
    assert done.stderr.count(f"“{tmp_path / 'data'}” {state}") == 2, done.stderr
    assert done.stderr.count("backup FILE") == 2
    assert (done.returncode, done.stdout) == (0, "rescued.sqlite3\n")
    spare = Server(tmp_path / "spare")
    spare.run("restore", tmp_path / "rescued.sqlite3")
    assert spare.run("export_event", "final").stdout == (tmp_path / "before.json").read_text("utf-8")


def test_a_backup_onto_a_full_disk_names_that_disk_and_leaves_nothing(tmp_path, on_small_disk):
    done = on_small_disk(
        "mkdir stick && mount -t tmpfs -o size=64k tmpfs stick", "hanabi backup stick", "ls stick"
    )
    assert done.stderr == f"The disk that holds “{tmp_path / 'stick'}” is full. Free some space on it.\n"
    assert done.stdout == ""
